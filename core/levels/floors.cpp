#include "core/levels/floors.h"

#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"
#include "geometry/boolean.h"

namespace throng {
namespace {

using Pieces = std::vector<Polygon>;

/// A railing has to be this thick to survive the grid that shapes are merged on.
constexpr double railing = 0.004;

/// From a flight, one sees so far to either side of where it ends.
constexpr double sideView = 1.5;

void append(Pieces& pieces, const Pieces& more) {
    pieces.insert(pieces.end(), more.begin(), more.end());
}

Pieces solidsOf(PatchIndex level, const Building& building, const Obstacles& obstacles) {
    Pieces solids = obstacles[level];
    append(solids, building.storeys()[level].wells);
    append(solids, building.storeys()[level].solids);
    return solids;
}

class FloorPlanner {
public:
    FloorPlanner(const Building& building, const Obstacles& obstacles)
        : _building(building), _obstacles(obstacles) {}

    /// What a level's floor has of its links and lifts.
    Pieces apronsOf(PatchIndex level) const {
        Pieces ground;
        for (const std::size_t index : _building.seamsOf(level))
            append(ground, apronOf(_building.seams()[index]));
        for (const Shaft& shaft : _building.shafts())
            if (shaft.stopAt(level) >= 0)
                append(ground, carOf(shaft, level));
        return ground;
    }

    Pieces groundOf(PatchIndex flight) const {
        const Linkway& link = *_building.linkOf(flight);
        const double back = _building.seams()[_building.seamsOf(flight).front()].reach;
        const double forth = _building.seams()[_building.seamsOf(flight).back()].reach;
        Pieces ground{link.shape.outline(back, forth, railing)};
        for (const std::size_t end : {0, 1})
            if (const double depth = end == 0 ? -back : forth - link.shape.length(); depth > 0) {
                const Polygon view =
                    bandBeside(extended(exitOf(link, end), sideView), 0, std::max(depth, 1.0));
                append(ground, sillOf(exitOf(link, end), link.levels.at(end)));
                append(ground, groundWithin(view, link.levels.at(end)));
                append(ground, apronsWithin(view, link.levels.at(end), link));
            }
        return ground;
    }

private:
    /// The edge at one end of a link, with the level on its left.
    static Segment exitOf(const Linkway& link, std::size_t end) {
        return end == 0 ? reversed(link.shape.rungs().front().edge) : link.shape.rungs().back().edge;
    }

    /// Joins what is on the right of an edge to the level on its left.
    Pieces sillOf(const Segment& edge, PatchIndex level, double overlap = railing) const {
        return subtracted(Pieces{bandBeside(extended(edge, -railing), -overlap, sill)}, _obstacles[level]);
    }

    Pieces groundWithin(const Polygon& frame, PatchIndex level) const {
        const Storey& storey = _building.storeys()[level];
        Pieces ground = storey.area ? clipped({&*storey.area, 1}, frame) : Pieces{frame};
        for (const Pieces* solids : {&_obstacles[level], &storey.wells, &storey.solids})
            ground = ground.empty() ? ground : subtracted(ground, *solids);
        return ground;
    }

    Pieces apronOf(const Seam& seam) const {
        const Linkway& link = _building.links()[seam.link];
        const auto [from, to] = std::minmax(seam.along, seam.reach);
        Pieces ground = sillOf(reversed(seam.span), seam.patch);
        ground.push_back(link.shape.outline(from, to, railing));
        if (const double depth = std::max(-from, to - link.shape.length()); depth > 0) {
            const std::size_t end = from < 0 ? 0 : 1;
            append(ground, sillOf(exitOf(link, end), link.levels.at(end)));
            append(ground, groundWithin(bandBeside(extended(exitOf(link, end), -railing), 0, depth),
                                        link.levels.at(end)));
        }
        return ground;
    }

    /// Those of the other links, which matter where a landing is small.
    Pieces apronsWithin(const Polygon& frame, PatchIndex level, const Linkway& own) const {
        Pieces ground;
        for (const std::size_t index : _building.seamsOf(level))
            if (const Seam& seam = _building.seams()[index];
                &_building.links()[seam.link] != &own && seam.bounds.overlaps(boundsOf(frame.outline)))
                append(ground, clipped(apronOf(seam), frame));
        return ground;
    }

    Pieces carOf(const Shaft& shaft, PatchIndex level) const {
        Ring walls = shaft.outline.outline;
        walls.push_back(walls.front());
        Pieces ground = subtracted({&shaft.outline, 1}, wallPieces(walls, 2 * railing));
        append(ground, sillOf(reversed(shaft.door), level, sill));
        return ground;
    }

    const Building& _building;
    const Obstacles& _obstacles;
};

Floor floorOfLevel(PatchIndex level, const Building& building, const Obstacles& obstacles, double widestBody,
                   const Pieces& aprons) {
    const Storey& storey = building.storeys()[level];
    const Polygon* area = storey.area ? &*storey.area : nullptr;
    if (storey.wells.empty() && storey.solids.empty())
        return {area, obstacles[level], widestBody, aprons};
    return {area, solidsOf(level, building, obstacles), widestBody, aprons};
}

} // namespace

Obstacles obstaclesIn(const Scene& scene, const Building& building) {
    Obstacles obstacles(building.storeys().size());
    for (const Actor& actor : scene.actors)
        if (const auto* obstacle = actor.as<Obstacle>();
            obstacle != nullptr && isInLayout(actor, scene.settings))
            for (Polygon& piece : piecesOf(*obstacle))
                obstacles[building.patchOf(actor.level)].push_back(std::move(piece));
    return obstacles;
}

Floor floorOf(PatchIndex patch, const Building& building, const Obstacles& obstacles, double widestBody) {
    const FloorPlanner planner(building, obstacles);
    if (building.isLevel(patch))
        return floorOfLevel(patch, building, obstacles, widestBody, planner.apronsOf(patch));
    const Pieces ground = planner.groundOf(patch);
    return {ground.data(), {}, widestBody, std::span(ground).subspan(1)};
}

Floor closedFloorOf(PatchIndex level, const Building& building, const Obstacles& obstacles,
                    double widestBody) {
    return floorOfLevel(level, building, obstacles, widestBody, {});
}

std::vector<PatchIndex> levelsInFloorOf(PatchIndex patch, const Building& building) {
    if (const Linkway* link = building.linkOf(patch))
        return {link->levels.begin(), link->levels.end()};
    std::vector<PatchIndex> levels{patch};
    for (const std::size_t index : building.seamsOf(patch)) {
        const Seam& seam = building.seams()[index];
        if (const Linkway& link = building.links()[seam.link];
            seam.reach < 0 || seam.reach > link.shape.length())
            levels.push_back(link.levels[seam.reach < 0 ? 0 : 1]);
    }
    return levels;
}

} // namespace throng
