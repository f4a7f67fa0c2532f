#include "core/analysis/heat_grid.h"

namespace throng {
namespace {

/// A long stride is shared out among the cells on its way, in no more pieces than this.
constexpr double mostPieces = 64;

bool holds(const HeatGrid::Block& outer, const HeatGrid::Block& inner) {
    return outer.west <= inner.west && inner.west + inner.columns <= outer.west + outer.columns &&
           outer.south <= inner.south && inner.south + inner.rows <= outer.south + outer.rows;
}

bool isTooLarge(const HeatGrid::Block& block) {
    return std::max(block.columns, block.rows) > HeatGrid::mostInARow ||
           block.columns * block.rows > HeatGrid::mostCells;
}

/// With room to spread, so that the cells are seldom moved.
HeatGrid::Block withMargin(const HeatGrid::Block& block) {
    const std::int64_t across = 2 + block.columns / 8;
    const std::int64_t up = 2 + block.rows / 8;
    return {block.west - across, block.south - up, block.columns + 2 * across, block.rows + 2 * up};
}

} // namespace

void HeatGrid::add(std::span<const Stride> strides, double seconds) {
    Box box;
    for (const Stride& stride : strides)
        if (!stride.leaves) {
            box.add(stride.way.from);
            box.add(stride.way.to);
        }
    cover(box);

    for (const Stride& stride : strides) {
        if (stride.leaves)
            continue;
        const int pieces = 1 + static_cast<int>(std::min(2 * stride.metres / _cellSize, mostPieces));
        const double share = 1.0 / pieces;
        for (int piece = 0; piece < pieces; ++piece) {
            Cell& cell = cellAt(lerp(stride.way.from, stride.way.to, (piece + 0.5) * share));
            cell.seconds += seconds * share;
            cell.metres += stride.metres * share;
            cell.waited += stride.waits ? seconds * share : 0;
        }
    }
}

void HeatGrid::addImpacts(std::span<const Vec2> places) {
    cover(boundsOf(places));
    for (const Vec2 place : places)
        ++cellAt(place).impacts;
}

std::int64_t HeatGrid::numberOf(double coordinate) const {
    const double cells = coordinate / _cellSize;
    const auto whole = static_cast<std::int64_t>(cells);
    return cells < static_cast<double>(whole) ? whole - 1 : whole;
}

HeatGrid::Block HeatGrid::blockOf(const Box& box) const {
    if (box.empty())
        return {};
    const std::int64_t west = numberOf(box.low.x);
    const std::int64_t south = numberOf(box.low.y);
    return {west, south, numberOf(box.high.x) - west + 1, numberOf(box.high.y) - south + 1};
}

HeatGrid::Cell& HeatGrid::cellAt(Vec2 place) {
    return _cells[indexOf(numberOf(place.x), numberOf(place.y))];
}

void HeatGrid::cover(const Box& box) {
    const Block old = used();
    _bounds.add(box);
    int doublings = 0;
    for (; isTooLarge(used()); ++doublings)
        _cellSize *= 2;
    if (doublings == 0 && holds(_block, used()))
        return;

    HeatGrid grown(_cellSize);
    grown._bounds = _bounds;
    grown._block = withMargin(used());
    grown._cells.resize(static_cast<std::size_t>(grown._block.columns * grown._block.rows));
    for (std::int64_t row = old.south; row < old.south + old.rows; ++row)
        for (std::int64_t column = old.west; column < old.west + old.columns; ++column) {
            const Cell& part = at(column, row);
            Cell& sum = grown._cells[grown.indexOf(column >> doublings, row >> doublings)];
            sum = {sum.seconds + part.seconds, sum.metres + part.metres, sum.waited + part.waited,
                   sum.impacts + part.impacts};
        }
    *this = std::move(grown);
}

} // namespace throng
