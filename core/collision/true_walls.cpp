#include "core/collision/true_walls.h"

#include "geometry/wall_index.h"

namespace throng {
namespace {

/// The end of the side if that is near, since snapping also moves a corner along its sides.
Vec2 ontoSide(Vec2 corner, const Segment& side) {
    for (const Vec2 end : {side.from, side.to})
        if (distance(corner, end) < snappingError)
            return end;
    return nearestPoint(side, corner);
}

/// One end of a wall, put on the side that best lies along the wall there. A wall may span several sides.
Vec2 restored(Vec2 end, Vec2 otherEnd, const WallIndex& sides) {
    Vec2 best = end;
    double leastError = snappingError;
    sides.forEachWithin(end, snappingError, [&](WallIndex::Id id, Vec2 nearest) {
        const Segment& side = sides.walls()[id];
        const Vec2 along = unit(side.to - side.from);
        const double error = std::max(distance(end, nearest), std::abs(cross(along, otherEnd - side.from)));
        if (error < leastError && along != Vec2{}) {
            leastError = error;
            best = ontoSide(end, side);
        }
    });
    return best;
}

} // namespace

std::vector<Segment> trueWalls(std::span<const Segment> walls, std::span<const Polygon> shapes) {
    std::vector<Segment> sides;
    for (const Polygon& shape : shapes)
        forEachSide(shape, [&](const Segment& side) { sides.push_back(side); });
    const WallIndex index(std::move(sides));

    std::vector<Segment> result;
    for (const Segment& wall : walls) {
        const Segment drawn{restored(wall.from, wall.to, index), restored(wall.to, wall.from, index)};
        result.push_back(dot(drawn.to - drawn.from, wall.to - wall.from) > 0 ? drawn : wall);
    }
    return result;
}

} // namespace throng
