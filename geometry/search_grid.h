#pragma once

#include "geometry/box.h"

#include <cstdint>
#include <vector>

namespace throng {

/// Sorts points by the cells of a uniform grid, so that those near a place are a few runs of slots.
/// The cells wrap round a table that grows with the number of points and not with their spread, so a
/// run may also hold points from far away.
class SearchGrid {
public:
    /// Sorts `points[i]` for each i in `which`.
    void sort(std::span<const Vec2> points, std::span<const std::uint32_t> which);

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
        for (std::int64_t row = firstRow; row < firstRow + rows; ++row) {
            const std::int64_t first = keyOf(firstColumn, row);
            visit(_starts[first], _starts[std::min(first + columns, _cells)]);
            if (first + columns > _cells)
                visit(std::uint32_t{0}, _starts[first + columns - _cells]);
        }
    }

private:
    // Flat cells would make more runs, and wide ones would waste the ends of each.
    static constexpr double cellWidth = 1;
    static constexpr double cellHeight = 2;

    /// Rounds down without the cost of `floor`.
    static std::int64_t cellOf(double coordinate, double size) {
        return static_cast<std::int64_t>(coordinate / size + 0x1p32);
    }

    std::int64_t keyOf(std::int64_t column, std::int64_t row) const {
        return (row * _stride + column) & (_cells - 1);
    }

    std::int64_t _cells = 0; ///< A power of two.
    std::int64_t _stride = 0;
    std::vector<std::uint32_t> _keys;
    std::vector<std::uint32_t> _starts;
    std::vector<std::uint32_t> _order;
};

} // namespace throng
