#include "core/sets/stages.h"
#include "geometry/contours.h"

#include <utility>

namespace throng::survey {
namespace {

/// In metres: how far into a wall a level's area reaches. It reaches so many times as far under furniture.
constexpr double wallDepth = 0.8;
constexpr int furnitureDepths = 3;

/// The columns that one deck after another takes up.
class DeckMaker {
public:
    DeckMaker(const Cells& cells, const Sheets& sheets)
        : _cells(cells), _grid(cells.grid()), _sheets(sheets), _isTaken(sheets.overlaps.size()),
          _columns(static_cast<std::size_t>(_grid.width) * _grid.depth) {}

    bool isTaken(int sheet) const { return _isTaken[sheet]; }

    Deck make(int sheet) {
        _deck = {};
        take(sheet);
        spread();
        blockCliffs();
        Box bounds;
        for (const int column : _used)
            bounds.add(_grid.middleOf(column));
        // Two columns more on each side: one for what is outside, and the empty border of a mask.
        _corner = bounds.low / _grid.size - Vec2{2.5, 2.5};
        _width = static_cast<int>(std::lround(bounds.size().x / _grid.size)) + 5;
        _depth = static_cast<int>(std::lround(bounds.size().y / _grid.size)) + 5;
        fillSolidHoles();
        traceSolids();
        const Mask mask = maskOf([](const Column& column) { return column.use != Use::None; });
        const std::vector<Blob> blobs = blobsOf(mask);
        _deck.area = shapeOf(
            *std::ranges::max_element(blobs, {}, [](const Blob& blob) { return blob.pixels.size(); }), mask);
        for (const int column : std::exchange(_used, {}))
            _columns[column] = {};
        return std::move(_deck);
    }

private:
    enum class Use : std::uint8_t { None, Ground, Blocked };

    struct Column {
        Cell cell = noCell; ///< Its own, or that of the nearest ground.
        Use use = Use::None;
        std::uint8_t steps = 0;
        bool isInWall = false; ///< Whether something stands between it and that cell.
    };

    void take(int sheet) {
        _isTaken[sheet] = true;
        _deck.sheets.push_back(sheet);
        for (const Cell cell : _sheets.regions.members[sheet]) {
            _columns[_cells.columnOf(cell)] = {cell, Use::Ground};
            _used.push_back(_cells.columnOf(cell));
        }
    }

    /// The top of what is in a column from a step below a cell to the headroom over it.
    std::optional<double> topOver(int column, Cell cell) const {
        return _cells.solidTop(column, _cells.z(cell) - _cells.step(), _cells.z(cell) + _cells.headroom());
    }

    Cell cellNear(int column, Cell cell) const {
        return _cells.near(_grid.middleOf(column), _cells.z(cell), 0.99 * _cells.headroom());
    }

    bool isOnBorder(int column) const {
        const int x = column % _grid.width;
        return x == 0 || x == _grid.width - 1 || column < _grid.width ||
               column / _grid.width == _grid.depth - 1;
    }

    /// Into what stands round the ground, and on to the rooms behind it.
    void spread() {
        const int most = furnitureDepths * _grid.cellsIn(wallDepth);
        for (std::size_t i = 0; i < _used.size(); ++i) {
            const Column from = _columns[_used[i]];
            for (const int stride : _grid.strides()) {
                const int column = _used[i] + stride;
                if (_columns[column].use != Use::None || isOnBorder(column))
                    continue;
                if (const Cell other = cellNear(column, from.cell); other != noCell) {
                    if (from.isInWall && belongs(other, from.cell))
                        take(_sheets.regions.of[other]);
                } else if (const auto top = topOver(column, from.cell); top && from.steps < most) {
                    const double height = *top - _cells.z(from.cell);
                    const int steps = from.steps + (height > _cells.headroom() ? furnitureDepths : 1);
                    _columns[column] = {from.cell, Use::Blocked, static_cast<std::uint8_t>(steps),
                                        from.isInWall || height > _cells.step() ||
                                            _cells.isMarkedAsSolid(column, _cells.z(from.cell))};
                    _used.push_back(column);
                }
            }
        }
    }

    bool belongs(Cell behind, Cell own) const {
        const int sheet = _sheets.regions.of[behind];
        return !_isTaken[sheet] && std::abs(_cells.z(behind) - _cells.z(own)) < _cells.step() &&
               std::ranges::none_of(_deck.sheets,
                                    [&](int taken) { return _sheets.overlaps[sheet].contains(taken); });
    }

    /// Those that are higher than the headroom, which `removeCliffEdges` leaves as they may part two decks.
    void blockCliffs() {
        std::vector<int> edges;
        for (const int column : _used)
            for (int side = 0; side < 4 && _columns[column].use == Use::Ground; ++side)
                if (const Column& next = _columns[column + _grid.strides()[side]];
                    next.use == Use::Ground && next.cell != _cells.beside(_columns[column].cell)[side])
                    edges.push_back(column);
        for (const int column : edges)
            _columns[column] = {_columns[column].cell, Use::Blocked, 0, true};
    }

    /// The pixels beyond the grid give its border.
    int columnOf(int pixel) const {
        const int row = pixel / _width;
        return _grid.columnAt((_corner + Vec2{pixel % _width + 0.5, row + 0.5}) * _grid.size);
    }

    template <class Test>
    Mask maskOf(Test isSet) const {
        Mask mask{_width, std::vector<std::uint8_t>(static_cast<std::size_t>(_width) * _depth)};
        for (int y = 1; y + 1 < _depth; ++y)
            for (int pixel = y * _width + 1; pixel + 1 < (y + 1) * _width; ++pixel)
                mask.pixels[pixel] = isSet(_columns[columnOf(pixel)]) ? 1 : 0;
        return mask;
    }

    Polygon shapeOf(const Blob& blob, const Mask& mask) const {
        Polygon shape = contourOf(blob, mask);
        const auto place = [&](Ring& ring) {
            for (Vec2& corner : ring)
                corner = (corner + _corner) * _grid.size;
        };
        place(shape.outline);
        std::ranges::for_each(shape.holes, place);
        return shape;
    }

    /// The inside of a pillar or of a house is no hole in the floor.
    void fillSolidHoles() {
        const std::vector<Blob> holes =
            blobsOf(maskOf([](const Column& column) { return column.use == Use::None; }));
        for (const Blob& hole : std::span(holes).subspan(1)) { // the first is the outside
            const Cell rim = _columns[columnOf(hole.pixels.front() - _width)].cell;
            const auto isWalledIn = [&](int pixel) {
                return cellNear(columnOf(pixel), rim) == noCell &&
                       std::ranges::all_of(std::array{1, -1, _width, -_width}, [&](int stride) {
                           const Column& next = _columns[columnOf(pixel + stride)];
                           return next.use == Use::None || (next.steps > 1 && next.isInWall) ||
                                  (next.use == Use::Blocked && topOver(columnOf(pixel), next.cell));
                       });
            };
            const auto isCovered = [&](int pixel) { return topOver(columnOf(pixel), rim).has_value(); };
            if (!std::ranges::all_of(hole.pixels, isWalledIn) ||
                2 * std::ranges::count_if(hole.pixels, isCovered) < std::ssize(hole.pixels))
                continue;
            for (const int pixel : hole.pixels) {
                _columns[columnOf(pixel)] = {rim, Use::Blocked};
                _used.push_back(columnOf(pixel));
            }
        }
    }

    /// What is blocked but has nothing standing on it is left out of the area.
    void traceSolids() {
        const Mask mask = maskOf([](const Column& column) { return column.use == Use::Blocked; });
        for (const Blob& blob : blobsOf(mask)) {
            std::vector<std::pair<double, int>> heights;
            for (const int pixel : blob.pixels)
                if (const Column& column = _columns[columnOf(pixel)]; column.isInWall)
                    heights.emplace_back(topOver(columnOf(pixel), column.cell).value_or(0) -
                                             _cells.z(column.cell),
                                         columnOf(pixel));
            if (heights.empty()) {
                for (const int pixel : blob.pixels)
                    _columns[columnOf(pixel)].use = Use::None;
                continue;
            }
            // Inside a hollow wall there is only the floor.
            if (const auto isLow = [&](const auto& height) { return height.first <= _cells.step(); };
                !std::ranges::all_of(heights, isLow))
                std::erase_if(heights, isLow);
            const auto usual = heights.begin() + std::ssize(heights) * 9 / 10;
            std::ranges::nth_element(heights, usual);
            _deck.solids.push_back({shapeOf(blob, mask), std::clamp(usual->first, 0.02, 1000.0),
                                    _grid.middleOf(usual->second),
                                    _cells.z(_columns[usual->second].cell) + usual->first});
        }
    }

    const Cells& _cells;
    const Grid& _grid;
    const Sheets& _sheets;
    std::vector<bool> _isTaken; ///< By sheet.
    std::vector<Column> _columns;
    std::vector<int> _used;

    Deck _deck;
    Vec2 _corner; ///< Of its masks, in cells.
    int _width = 0;
    int _depth = 0;
};

} // namespace

std::vector<Deck> decksOf(const Cells& cells, const Sheets& sheets, std::vector<int> wanted) {
    std::ranges::stable_sort(wanted, std::greater(),
                             [&](int sheet) { return sheets.regions.members[sheet].size(); });
    DeckMaker maker(cells, sheets);
    std::vector<Deck> decks;
    for (const int sheet : wanted)
        if (!maker.isTaken(sheet))
            decks.push_back(maker.make(sheet));
    return decks;
}

} // namespace throng::survey
