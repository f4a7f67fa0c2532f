#include "core/collision/cell_lists.h"

#include <bit>

namespace throng {
namespace {

/// Each grid is for things up to this many times as large as those of the one before.
constexpr double sizeRatio = 3;

constexpr std::size_t slotsPerThing = 8;

/// With fewer, the cells either side of one would be the same.
constexpr std::int64_t leastSide = 4;

} // namespace

std::uint32_t CellLists::gridFor(double extent) const {
    std::uint32_t grid = 0;
    double limit = _smallest * sizeRatio;
    for (; extent > limit; ++grid)
        limit *= sizeRatio;
    return grid;
}

void CellLists::addGrid(double cellSize, std::size_t count, const Box& bounds) {
    const auto slots = static_cast<std::int64_t>(slotsPerThing * count);
    const auto sideFor = [&](double span) {
        const double cells = std::min(span / cellSize + 3, static_cast<double>(slots));
        return std::max(leastSide, static_cast<std::int64_t>(std::bit_ceil(static_cast<std::size_t>(cells))));
    };
    Grid grid{0, cellSize, sideFor(bounds.size().x), sideFor(bounds.size().y), _heads.size()};
    while (grid.columns * grid.rows > std::max(slots, leastSide * leastSide))
        (grid.columns > grid.rows ? grid.columns : grid.rows) /= 2;
    _heads.resize(_heads.size() + grid.columns * grid.rows, none);
    _grids.push_back(grid);
}

void CellLists::lay(std::span<const Thing> things, double leastCellSize) {
    Box bounds;
    _smallest = infinity;
    for (const Thing& thing : things) {
        bounds.add(thing.centre);
        _smallest = std::min(_smallest, thing.extent);
    }
    _smallest = std::max(_smallest, leastCellSize / 4);

    struct SizeClass {
        std::size_t count = 0;
        double largest = 0;
    };
    std::vector<SizeClass> classes;
    for (const Thing& thing : things) {
        const std::size_t grid = gridFor(thing.extent);
        if (grid >= classes.size())
            classes.resize(grid + 1);
        ++classes[grid].count;
        classes[grid].largest = std::max(classes[grid].largest, thing.extent);
    }
    _grids.clear();
    _heads.clear();
    double limit = _smallest;
    for (const SizeClass& sizes : classes) {
        limit *= sizeRatio;
        addGrid(std::max(leastCellSize, 2.001 * (sizes.count > 0 ? sizes.largest : limit)), sizes.count,
                bounds);
    }
    _next.resize(things.size());
    _homes.resize(things.size());
    for (Id id = 0; id < things.size(); ++id)
        insert(id, things[id]);
}

void CellLists::insert(Id id, const Thing& thing) {
    const std::uint32_t number = gridFor(thing.extent);
    while (number >= _grids.size())
        addGrid(_grids.back().cellSize * sizeRatio, _next.size() / 64, boxAround({}, infinity));
    Grid& grid = _grids[number];
    grid.largest = std::max(grid.largest, thing.extent);
    _homes[id] = {grid.indexOf(thing.centre.x), grid.indexOf(thing.centre.y), number};
    link(id);
}

void CellLists::move(Id id, const Thing& thing) {
    unlink(id);
    insert(id, thing);
}

CellLists::Id* CellLists::addHeads(const Grid& grid, const Box& box, Id* end) const {
    if (grid.largest == 0)
        return end;
    const Box reach = box.grown(grid.largest);
    const std::int64_t firstColumn = grid.indexOf(reach.low.x);
    const std::int64_t firstRow = grid.indexOf(reach.low.y);
    const std::int64_t lastColumn = std::min(grid.indexOf(reach.high.x), firstColumn + grid.columns - 1);
    const std::int64_t lastRow = std::min(grid.indexOf(reach.high.y), firstRow + grid.rows - 1);
    for (std::int64_t row = firstRow; row <= lastRow; ++row)
        for (std::int64_t column = firstColumn; column <= lastColumn; ++column)
            end = add(_heads[grid.slotOf(column, row)], end);
    return end;
}

} // namespace throng
