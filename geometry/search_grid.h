#pragma once

#include "geometry/box.h"
#include "geometry/layers.h"

#include <cstdint>
#include <vector>

namespace throng {

/// Sorts points by the cells of a uniform grid, so that those near a place are a few runs of slots.
/// The cells wrap round a table that grows with the number of points and not with their spread, so a
/// run may also hold points from far away.
class SearchGrid {
public:
    /// Points that are no further apart than this are in the same cell or in adjacent ones.
    static constexpr double adjacency = 1;

    /// Sorts `points[i]` for each i in `which`. With `heights`, each layer gets cells of its own.
    void sort(std::span<const Vec2> points, std::span<const std::uint32_t> which,
              std::span<const double> heights = {});

    bool isLayered() const { return _layered; }

    /// Where the cells of a layer have that box.
    static Box inLayer(const Box& box, int layer) {
        return {inLayer(box.low, layer), inLayer(box.high, layer)};
    }

    /// Calls `visit(i)` once for each point in the box that is level with `height`, and for some outside the
    /// box. `heights` are those that were sorted by, if any.
    template <class Visit>
    void forEachNear(const Box& box, double height, std::span<const double> heights, Visit&& visit) const {
        const int last = _layered ? layerOf(height + verticalReach) : 0;
        for (int layer = _layered ? layerOf(height - verticalReach) : 0; layer <= last; ++layer)
            forEachRun(inLayer(box, layer), [&](std::uint32_t first, std::uint32_t end) {
                for (const std::uint32_t point : std::span(_order).subspan(first, end - first))
                    if (!_layered || (areLevel(heights[point], height) && layerOf(heights[point]) == layer))
                        visit(point);
            });
    }

    /// The point in each slot.
    const std::vector<std::uint32_t>& order() const { return _order; }

    /// Calls `visit(first, end)` for runs of slots that hold each point in the box once.
    template <class Visit>
    void forEachRun(const Box& box, Visit&& visit) const {
        const std::int64_t firstRow = cellOf(box.low.y, cellHeight);
        const std::int64_t rows = cellOf(box.high.y, cellHeight) - firstRow + 1;
        const std::int64_t firstColumn = cellOf(box.low.x, cellWidth);
        const std::int64_t columns = cellOf(box.high.x, cellWidth) - firstColumn + 1;
        if (columns > _stride || rows * _stride > _cells) { // the rows would overlap in the table
            visit(std::uint32_t{0}, static_cast<std::uint32_t>(_order.size()));
            return;
        }
        for (std::int64_t row = firstRow; row < firstRow + rows; ++row)
            visitCells(row * _stride + firstColumn, columns, visit);
    }

    /// The same for the cells in and round those of the slots from `first` to `last`.
    template <class Visit>
    void forEachRunBeside(std::uint32_t first, std::uint32_t last, Visit&& visit) const {
        const std::int64_t low = _sortedKeys[first] - std::int64_t{1};
        const std::int64_t columns = _sortedKeys[last] + 2 - low;
        if (columns + 2 * _stride >= _cells)
            visit(std::uint32_t{0}, static_cast<std::uint32_t>(_order.size()));
        else if (columns >= _stride)
            visitCells(low - _stride, columns + 2 * _stride, visit);
        else
            for (std::int64_t row = -1; row <= 1; ++row)
                visitCells(low + row * _stride, columns, visit);
    }

private:
    // Flat cells would make more runs, and wide ones would waste the ends of each.
    static constexpr double cellWidth = adjacency;
    static constexpr double cellHeight = 2;

    /// A prime number of rows apart, which scatters the layers over the table.
    static Vec2 inLayer(Vec2 point, int layer) { return {point.x, point.y + layer * (9973 * cellHeight)}; }

    /// Rounds down without the cost of `floor`.
    static std::int64_t cellOf(double coordinate, double size) {
        return static_cast<std::int64_t>(coordinate / size + 0x1p32);
    }

    template <class Visit>
    void visitCells(std::int64_t first, std::int64_t count, Visit& visit) const {
        for (first &= _cells - 1; count > 0; count -= _cells - first, first = 0)
            visit(_starts[first], _starts[std::min(first + count, _cells)]);
    }

    std::int64_t _cells = 0; ///< A power of two.
    std::int64_t _stride = 0;
    bool _layered = false;
    std::vector<std::uint32_t> _keys;
    std::vector<std::uint32_t> _sortedKeys; ///< The cell of each slot.
    std::vector<std::uint32_t> _starts;
    std::vector<std::uint32_t> _order;
};

} // namespace throng
