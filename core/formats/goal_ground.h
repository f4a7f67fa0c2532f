#pragma once

#include "core/scene/scene.h"

namespace throng {

/// The goal's shape, with corners for a circle.
inline Polygon groundOf(const Goal& goal) {
    if (const auto* circle = std::get_if<Circle>(&goal.shape))
        return regularPolygon(circle->centre, circle->radius, 32);
    return std::get<Polygon>(goal.shape);
}

} // namespace throng
