#include "core/collision/true_walls.h"

#include "geometry/wall_index.h"

namespace throng {
namespace {

/// The end of the side if that is near, since snapping also moves a corner along its sides.
Vec2 restored(Vec2 corner, const Segment& side) {
    for (const Vec2 end : {side.from, side.to})
        if (distance(corner, end) < snappingError)
            return end;
    return nearestPoint(side, corner);
}

} // namespace

std::vector<Segment> trueWalls(std::span<const Segment> walls, std::span<const Polygon> shapes) {
    std::vector<Segment> sides;
    for (const Polygon& shape : shapes)
        forEachSide(shape, [&](const Segment& side) { sides.push_back(side); });
    const WallIndex index(std::move(sides));

    std::vector<Segment> result;
    for (const Segment& wall : walls) {
        Segment best = wall;
        double leastError = snappingError;
        index.forEachWithin(lerp(wall.from, wall.to, 0.5), snappingError, [&](WallIndex::Id id, Vec2) {
            const Segment& side = index.walls()[id];
            const double error = std::max(distance(side, wall.from), distance(side, wall.to));
            const Segment onSide{restored(wall.from, side), restored(wall.to, side)};
            if (error < leastError && dot(onSide.to - onSide.from, wall.to - wall.from) > 0) {
                leastError = error;
                best = onSide;
            }
        });
        result.push_back(best);
    }
    return result;
}

} // namespace throng
