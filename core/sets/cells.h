#pragma once

// A set as a grid of columns. A column has a cell for each height at which someone could stand in it.

#include "core/sets/facets.h"

#include <functional>

struct rcHeightfield;

namespace throng::survey {

using Cell = std::int32_t;
inline constexpr Cell noCell = -1;

/// Its axes follow the set's walls. Places in it are in metres from its corner.
struct Grid {
    Vec2 corner = {};
    Vec2 turn = {1, 0};
    double size = 1; ///< Of a cell.
    int width = 0;
    int depth = 0;

    Vec2 toScene(Vec2 place) const { return corner + rotated(place, turn); }
    Vec2 fromScene(Vec2 point) const { return rotated(point - corner, {turn.x, -turn.y}); }

    /// The columns on the grid's border are empty, and a place outside it gives one of those.
    int columnAt(Vec2 place) const {
        return static_cast<int>(std::clamp(place.y / size, 0.0, depth - 1.0)) * width +
               static_cast<int>(std::clamp(place.x / size, 0.0, width - 1.0));
    }

    Vec2 middleOf(int column) const {
        const int row = column / width;
        return Vec2{column % width + 0.5, row + 0.5} * size;
    }

    /// To the next column toward each of the `sides`.
    std::array<int, 4> strides() const { return {1, width, -1, -width}; }

    /// How many cells make up a length.
    int cellsIn(double metres) const { return static_cast<int>(metres / size); }
};

inline constexpr std::array<Vec2, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

class Cells {
public:
    /// A range of cells that skips those which are not kept.
    class Kept {
    public:
        Kept(const Cells& cells, Cell first, Cell end) : _cells(&cells), _cell(first - 1), _end(end) {
            ++*this;
        }
        Kept begin() const { return *this; }
        Cell end() const { return _end; }
        Cell operator*() const { return _cell; }
        bool operator!=(Cell end) const { return _cell < end; }
        void operator++() {
            do
                ++_cell;
            while (_cell < _end && !_cells->isKept(_cell));
        }

    private:
        const Cells* _cells;
        Cell _cell;
        Cell _end;
    };

    /// `progress` is called now and then with the share that is done.
    Cells(std::span<const SetFacet> facets, std::span<const std::optional<ObjectRole>> roles, const Set& set,
          const Grid& grid, const std::function<void(double)>& progress);

    const Grid& grid() const { return _grid; }
    double step() const { return _step; }
    double headroom() const { return _headroom; }
    std::size_t count() const { return _cells.size(); }

    /// Those that have not been removed: all, or those of one column from the lowest up.
    Kept all() const { return {*this, 0, _firsts.back()}; }
    Kept in(int column) const { return {*this, _firsts[column], _firsts[column + 1]}; }

    /// The cell at a place within `reach` of a height, or `noCell`.
    Cell near(Vec2 place, double z, double reach) const;

    bool isKept(Cell cell) const { return _cells[cell].isKept; }
    int columnOf(Cell cell) const { return _cells[cell].column; }
    Vec2 placeOf(Cell cell) const { return _grid.middleOf(columnOf(cell)); }
    float z(Cell cell) const { return _cells[cell].z; }
    bool isMarkedAsFloor(Cell cell) const { return _cells[cell].isMarkedAsFloor; }
    bool isRoofed(Cell cell) const { return std::isfinite(_cells[cell].ceiling); }

    /// Where one can step to, toward each of the `sides`.
    const std::array<Cell, 4>& beside(Cell cell) const { return _cells[cell].beside; }

    void remove(Cell cell);
    void restore(Cell cell);

    /// The top of the highest thing in a column that reaches between two heights.
    std::optional<double> solidTop(int column, double low, double high) const;

    /// Whether something that is marked as solid has its top within a step of a height.
    bool isMarkedAsSolid(int column, double z) const;

private:
    struct Record {
        std::array<Cell, 4> beside = {noCell, noCell, noCell, noCell};
        int column = 0;
        float z = -HUGE_VALF;
        float top = 0; ///< Of its span.
        float ceiling = 0;
        bool isMarkedAsFloor = false;
        bool isKept = false;
    };

    void listCells();
    void measureHeights(const SetFacet& facet);
    double heightOf(unsigned notch) const;

    Grid _grid;
    double _step;
    double _headroom;
    std::shared_ptr<rcHeightfield> _solids;
    std::vector<Cell> _firsts; ///< By column, and one more.
    std::vector<Record> _cells;
};

/// Numbers the sets of cells that hang together.
struct Regions {
    static constexpr int none = -1;

    std::vector<int> of; ///< By cell.
    std::vector<std::vector<Cell>> members;
};

/// Two cells side by side are in one region if `joins` holds for them. It is asked of each cell with itself
/// too, and one for which it fails is in none.
Regions regionsOf(const Cells& cells, const std::function<bool(Cell, Cell)>& joins = {});

/// By cell: how many steps it is from the nearest source, up to `most`.
std::vector<std::uint8_t> stepsFrom(const Cells& cells, const std::function<bool(Cell)>& isSource, int most);

/// By cell: how many steps it is from a border, up to `most`.
std::vector<std::uint8_t> depthsOf(const Cells& cells, int most);

} // namespace throng::survey
