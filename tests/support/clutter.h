#pragma once

#include "core/scene/random_stream.h"
#include "geometry/polygon.h"
#include "geometry/portable_math.h"

namespace throng {

/// Convex shapes all over a square of this side, overlapping as they fall.
inline std::vector<Polygon> clutter(int count, double side, RandomStream& dice) {
    std::vector<Polygon> shapes;
    for (int shape = 0; shape < count; ++shape) {
        const Vec2 centre{dice.uniform(0, side), dice.uniform(0, side)};
        const Vec2 size{dice.uniform(0.3, 2.5), dice.uniform(0.05, 0.8)};
        const Vec2 turn = directionAt(dice.uniform(0, 2 * pi));
        shapes.push_back(regularPolygon({}, 1, 3 + static_cast<int>(dice.bits() % 5)));
        for (Vec2& corner : shapes.back().outline)
            corner = centre + rotated({corner.x * size.x, corner.y * size.y}, turn);
    }
    return shapes;
}

/// The distance to the nearest shape, negative inside one. By brute force.
inline double clearanceAmong(const std::vector<Polygon>& shapes, Vec2 point) {
    double least = infinity;
    for (const Polygon& shape : shapes)
        least = std::min(least, distance(point, nearestPointOnBorder(shape, point)) *
                                    (contains(shape, point) ? -1 : 1));
    return least;
}

} // namespace throng
