#pragma once

#include "core/analysis/stride.h"
#include "geometry/box.h"

#include <vector>

namespace throng {

/// Sums of what happened in each square of the floor. It grows to hold wherever people go, and doubles the
/// size of its cells when there would be too many. Their corners are multiples of that size.
class HeatGrid {
public:
    static constexpr double usualCellSize = 0.5;
    static constexpr double leastCellSize = 0.05;
    static constexpr double mostCellSize = 1000;
    static constexpr std::int64_t mostCells = 1 << 20;
    static constexpr std::int64_t mostInARow = 4096;

    struct Cell {
        double seconds = 0; ///< Spent here, by everyone together.
        double metres = 0;
        double waited = 0;
        double impacts = 0;
    };

    /// A block of cells, numbered from the origin.
    struct Block {
        std::int64_t west = 0;
        std::int64_t south = 0;
        std::int64_t columns = 0;
        std::int64_t rows = 0;
    };

    HeatGrid() = default;
    explicit HeatGrid(double cellSize) : _cellSize(cellSize) {}

    /// Strides that took so many seconds.
    void add(std::span<const Stride> strides, double seconds);
    void addImpacts(std::span<const Vec2> places);

    double cellSize() const { return _cellSize; }

    /// The least block that holds all that happened.
    Block used() const { return blockOf(_bounds); }

    /// A cell of that block.
    const Cell& at(std::int64_t column, std::int64_t row) const { return _cells[indexOf(column, row)]; }

private:
    std::int64_t numberOf(double coordinate) const;
    Block blockOf(const Box& box) const;
    Cell& cellAt(Vec2 place);
    void cover(const Box& box);

    std::size_t indexOf(std::int64_t column, std::int64_t row) const {
        return static_cast<std::size_t>((row - _block.south) * _block.columns + column - _block.west);
    }

    double _cellSize = usualCellSize;
    Box _bounds;
    Block _block;
    std::vector<Cell> _cells;
};

} // namespace throng
