#pragma once

#include "core/animation/transform.h"

#include <algorithm>

namespace throng::animation {

struct LimbTurns {
    Quat upper;
    Quat lower;
};

/// How to turn two bones that hang straight down so that their end is at `span` from their root, or as near
/// as `reach` allows. The joint between them points along the z of `facing`, or with `bendsBack` against it.
inline LimbTurns solveLimb(Vec3 span, float upper, float lower, float reach, Quat facing,
                           bool bendsBack = false) {
    const float given = std::max(length(span), 1e-6F);
    const float distance = std::clamp(given, std::abs(upper - lower) + 0.1F * lower, reach);
    const Quat aim = turnBetween(-upward, span * (1 / given)) * facing;

    // The law of cosines gives each bone's angle to the span, and its half makes a quaternion.
    const auto turned = [&](float own, float other, float way) {
        const float cosine =
            std::clamp((own * own + distance * distance - other * other) / (2 * own * distance), -1.F, 1.F);
        const float sine = way * std::sqrt((1 - cosine) / 2);
        const float w = std::sqrt((1 + cosine) / 2);
        return Quat{aim.w * sine + aim.x * w, aim.y * w + aim.z * sine, aim.z * w - aim.y * sine,
                    aim.w * w - aim.x * sine};
    };
    const float way = bendsBack ? 1 : -1;
    return {turned(upper, lower, way), turned(lower, upper, -way)};
}

} // namespace throng::animation
