#pragma once

// Where to step in order to get out of someone's way.

#include "core/steering/stance.h"

namespace throng {

/// Where someone stands in the lane that another means to take.
struct LanePlace {
    double ahead;
    double left;
    double touching; ///< The distance between their centres in contact.
    double gap;

    LanePlace(const Bodies& bodies, BodyIndex walker, Vec2 direction, BodyIndex other) {
        const Vec2 offset = bodies.position[other] - bodies.position[walker];
        ahead = dot(direction, offset);
        left = cross(direction, offset);
        touching = bodies.radius[walker] + bodies.radius[other];
        gap = length(offset) - touching;
    }

    bool blocks(double reach, double margin) const {
        return std::min({ahead, reach - gap, touching + margin - std::abs(left)}) > 0;
    }
};

struct Retreat {
    Vec2 direction;              ///< Null for someone cornered.
    double freeSpeed = infinity; ///< The most at which they only nudge those in that direction.
};

/// Aside if there is room beside the caller's lane, else back along it. The `previous` direction is preferred
/// among equals.
Retreat retreatFrom(const Company& company, BodyIndex self, BodyIndex caller,
                    std::span<const BodyIndex> close, Vec2 previous);

} // namespace throng
