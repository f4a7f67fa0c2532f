#include "core/raster/tile.h"

namespace throng::raster {
namespace {

/// No edge's value changes by more than this within a tile.
constexpr std::int64_t largestEdgeValue = 1 << 30;

/// In cells. For a wider triangle it pays to find where each row starts and ends.
constexpr int widestUntrimmed = 8;

/// To set a triangle up takes as long as to draw about so many cells.
constexpr int cellsForSetUp = 12;

/// It is negative outside.
struct Edge {
    Int4 values; ///< At the first cell of the row.
    std::int32_t stepX;
    std::int32_t stepY;
    std::int32_t greatest; ///< Of the values.

    void nextRow() {
        values += stepY;
        greatest += stepY;
    }

    /// Narrows a row to the cells that may be inside. Both ends count from its first cell.
    void trim(int& first, int& last) const {
        if (greatest < 0)
            first = stepX > 0 ? std::max(first, -greatest / stepX) : last + 1;
        else if (stepX < 0)
            last = std::min(last, greatest / -stepX);
    }
};

} // namespace

Tile::Tile(const Bins& bins, int number, const SamplePattern& pattern)
    : _pattern(pattern), _left(number % bins.columns() * tileSide * gridSteps),
      _top(number / bins.columns() * tileSide * gridSteps), _side(tileSide * gridSteps >> pattern.shift) {
    thread_local std::vector<Cell> cells(std::size_t{tileSide} * tileSide);
    _cells = cells.data();
    std::fill_n(_cells, _side * _side, Cell{splat(-endless), Int4{} + Bins::none});
    for (auto& row : _furthest)
        row.fill(-endless);
    bins.forEachIn(number, [&](Bins::Id id) {
        const Triangle& triangle = bins[id];
        if (bins.pieceOf(triangle).surface.isOpaque)
            draw(triangle, id, [](int /*column*/, int /*row*/, Int4 mask) { return mask; });
        else
            drawSeeThrough(bins, id);
    });
}

void Tile::survey() {
    _cellsSinceSurvey = 0;
    constexpr int size = 1 << patchShift;
    for (int top = 0; top < _side; top += size)
        for (int left = 0; left < _side; left += size) {
            Float4 least = splat(endless);
            for (int y = top; y < std::min(top + size, _side); ++y)
                for (int x = left; x < std::min(left + size, _side); ++x)
                    least = lesser(least, at(x, y).nearness);
            _furthest[top / size][left / size] = std::min({least[0], least[1], least[2], least[3]});
        }
}

/// It covers as many of each cell's samples as its opacity says.
void Tile::drawSeeThrough(const Bins& bins, Bins::Id id) {
    const Facet facet = bins.facetOf(bins[id]);
    const float cutoff = facet.surface().cutoff;
    const Float4 thresholds = cutoff > 0        ? splat(cutoff)
                              : _pattern.blends ? Float4{0.04F, 0.625F, 0.875F, 0.375F}
                                                : splat(0.8F);
    draw(bins[id], id, [&](int column, int row, Int4 mask) {
        if (all(~mask))
            return mask;
        const int half = 1 << (_pattern.shift - 1);
        const Vec3 point = bins.projection().pointAt(
            static_cast<float>(_left + (column << _pattern.shift) + half) / gridSteps,
            static_cast<float>(_top + (row << _pattern.shift) + half) / gridSteps);
        return mask & (facet.colourAt(point, facet.spotAt(point))[3] >= thresholds);
    });
}

template <class Cover>
void Tile::draw(const Triangle& triangle, Bins::Id id, const Cover& coverAt) {
    const auto& x = triangle.x;
    const auto& y = triangle.y;
    const int shift = _pattern.shift;
    const int left = std::max((std::min({x[0], x[1], x[2]}) - _left) >> shift, 0);
    const int right = std::min((std::max({x[0], x[1], x[2]}) - _left) >> shift, _side - 1);
    const int top = std::max((std::min({y[0], y[1], y[2]}) - _top) >> shift, 0);
    const int bottom = std::min((std::max({y[0], y[1], y[2]}) - _top) >> shift, _side - 1);
    if (_cellsSinceSurvey > _side * _side)
        survey();
    bool isHidden = true;
    for (int row = top >> patchShift; isHidden && row <= bottom >> patchShift; ++row)
        for (int column = left >> patchShift; column <= right >> patchShift; ++column)
            isHidden &= triangle.mostNearness <= _furthest[row][column];
    if (isHidden)
        return;
    _cellsSinceSurvey += cellsForSetUp + (right - left + 1) * (bottom - top + 1) / 2;
    const int startX = _left + (left << shift);
    const int startY = _top + (top << shift);

    const auto edgeBetween = [&](int from, int to) {
        const std::int32_t a = y[from] - y[to];
        const std::int32_t b = x[to] - x[from];
        // A sample on an edge belongs to just one of the two triangles that share it.
        const int bias = a > 0 || (a == 0 && b > 0) ? 0 : 1;
        const std::int64_t value =
            std::int64_t{a} * (startX - x[from]) + std::int64_t{b} * (startY - y[from]) - bias;
        const auto start = static_cast<std::int32_t>(std::clamp(value, -largestEdgeValue, largestEdgeValue));
        const std::int32_t cell = 1 << shift;
        return Edge{start + a * _pattern.x + b * _pattern.y, a * cell, b * cell,
                    start + (std::max(a, 0) + std::max(b, 0)) * cell};
    };
    std::array edges{edgeBetween(0, 1), edgeBetween(1, 2), edgeBetween(2, 0)};

    const auto cellSide = static_cast<float>(1 << shift);
    const Float4 startNearness = triangle.nearnessAt(static_cast<float>(startX), static_cast<float>(startY)) +
                                 triangle.slopeX * floatsOf(_pattern.x) +
                                 triangle.slopeY * floatsOf(_pattern.y);
    const float nearnessStep = triangle.slopeX * cellSide;
    const Float4 least = splat(triangle.leastNearness);
    const Float4 most = splat(triangle.mostNearness);
    const Int4 stepA = Int4{} + edges[0].stepX;
    const Int4 stepB = Int4{} + edges[1].stepX;
    const Int4 stepC = Int4{} + edges[2].stepX;
    for (int row = top; row <= bottom; ++row) {
        int first = 0;
        int last = right - left;
        if (last >= widestUntrimmed) {
            edges[0].trim(first, last);
            edges[1].trim(first, last);
            edges[2].trim(first, last);
        }
        if (first <= last) {
            Int4 a = edges[0].values + edges[0].stepX * first;
            Int4 b = edges[1].values + edges[1].stepX * first;
            Int4 c = edges[2].values + edges[2].stepX * first;
            Float4 unclamped = startNearness + (triangle.slopeY * cellSide * static_cast<float>(row - top) +
                                                nearnessStep * static_cast<float>(first));
            Cell* cells = &_cells[row * _side + left];
            for (int i = first; i <= last;
                 ++i, a += stepA, b += stepB, c += stepC, unclamped += nearnessStep) {
                const Float4 nearness = lesser(greater(unclamped, least), most);
                const Cell before = cells[i];
                const Int4 wins = coverAt(left + i, row, ~((a | b | c) >> 31) & (nearness > before.nearness));
                const auto bits = std::bit_cast<Int4>(before.nearness);
                cells[i] = {std::bit_cast<Float4>(bits ^ ((bits ^ std::bit_cast<Int4>(nearness)) & wins)),
                            before.ids ^ ((before.ids ^ id) & wins)};
            }
        }
        edges[0].nextRow();
        edges[1].nextRow();
        edges[2].nextRow();
    }
}

} // namespace throng::raster
