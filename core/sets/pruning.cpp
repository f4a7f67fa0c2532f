#include "core/sets/stages.h"

namespace throng::survey {
namespace {

/// In square metres. Less ground that nobody can walk to is furniture.
constexpr double smallestIsland = 12;
constexpr std::size_t mostIslands = 40;

/// Whether nothing stands in it and it is level, by Euler's count of its corners, sides and squares.
bool isBare(std::span<const Cell> island, const Cells& cells) {
    int pieces = 0;
    for (const Cell cell : island) {
        const Cell east = cells.beside(cell)[0];
        const Cell north = cells.beside(cell)[1];
        const bool isSquare = east != noCell && north != noCell && cells.beside(east)[1] != noCell &&
                              cells.beside(east)[1] == cells.beside(north)[0];
        pieces += 1 - (east != noCell ? 1 : 0) - (north != noCell ? 1 : 0) + (isSquare ? 1 : 0);
        if (std::abs(cells.z(cell) - cells.z(island.front())) > 0.5 && cells.isRoofed(cell))
            return false;
    }
    return pieces == 1;
}

/// Whether nearly all of an island sees the back of a face: that over it, or with `above` false that under
/// it.
bool seesBacks(std::span<const Cell> island, bool above, const Cells& cells, const SetSurfaces& surfaces) {
    constexpr std::size_t probes = 16;
    std::size_t backs = 0;
    for (std::size_t i = 0; i < probes; ++i) {
        const Cell cell = island[(2 * i + 1) * island.size() / (2 * probes)];
        const Vec2 point = cells.grid().toScene(cells.placeOf(cell));
        const double z = cells.z(cell) + cells.headroom() / 2;
        const SetFacet* facet = above ? surfaces.above(point, z) : surfaces.below(point, z);
        backs += facet != nullptr && (facet->area() > 0) == above ? 1 : 0;
    }
    return backs >= probes - 2;
}

} // namespace

void removeLedges(Cells& cells) {
    const int radius = cells.grid().cellsIn(0.13);
    const std::vector<std::uint8_t> depths = depthsOf(cells, radius);
    // Twice as far back, to reach into corners.
    const std::vector<std::uint8_t> steps = stepsFrom(
        cells, [&](Cell cell) { return depths[cell] == radius; }, 2 * radius + 1);
    for (const Cell cell : cells.all())
        if (steps[cell] > 2 * radius)
            cells.remove(cell);
}

void removeIslands(Cells& cells, const SetSurfaces& surfaces) {
    std::vector<std::vector<Cell>> islands = regionsOf(cells).members;
    std::ranges::stable_sort(islands, std::greater(), [](const auto& island) { return island.size(); });
    const auto areaOf = [&](const auto& island) {
        return static_cast<double>(island.size()) * squared(cells.grid().size);
    };
    const auto middleHeightOf = [&](const auto& island) { return cells.z(island[island.size() / 2]); };
    const auto mostly = [&](const auto& island, bool (Cells::*holds)(Cell) const) {
        return 2 * std::ranges::count_if(island, [&](Cell cell) { return (cells.*holds)(cell); }) >
               std::ssize(island);
    };
    const std::vector<Cell>* main = nullptr;
    std::size_t kept = 0;
    const auto isGround = [&](const std::vector<Cell>& island) {
        if (mostly(island, &Cells::isMarkedAsFloor))
            return areaOf(island) > 0.2;
        if (areaOf(island) < (main != nullptr ? smallestIsland : 1) || kept >= mostIslands ||
            (islands.size() > 1 && seesBacks(island, true, cells, surfaces) && isBare(island, cells)))
            return false;
        const bool isRoof = main != nullptr && !mostly(island, &Cells::isRoofed) &&
                            middleHeightOf(island) > middleHeightOf(*main) + cells.headroom();
        // The back of a ceiling is no terrace.
        return !isRoof ||
               (areaOf(island) > 0.1 * areaOf(*main) && !seesBacks(island, false, cells, surfaces));
    };
    for (const std::vector<Cell>& island : islands)
        if (isGround(island)) {
            main = main != nullptr ? main : &island;
            ++kept;
        } else {
            for (const Cell cell : island)
                cells.remove(cell);
        }
}

void removeCliffEdges(Cells& cells) {
    std::vector<Cell> edges;
    for (const Cell cell : cells.all())
        for (int side = 0; side < 4; ++side)
            if (cells.beside(cell)[side] == noCell)
                for (const Cell other : cells.in(cells.columnOf(cell) + cells.grid().strides()[side]))
                    if (std::abs(cells.z(other) - cells.z(cell)) < cells.headroom())
                        edges.push_back(cell);
    for (const Cell cell : edges)
        cells.remove(cell);
}

} // namespace throng::survey
