#pragma once

// Threading through a crowd: which way to walk, given where the route points and who is ahead.

#include "core/steering/crowd_view.h"

namespace throng {

struct Outlook {
    double speed = 0;
    double horizon = 0;   ///< Seconds beyond which nothing matters.
    Vec2 present;         ///< The direction that they walk in now.
    double keepRight = 1; ///< -1 to keep left.
};

/// The best angle to walk at, in radians left of the observer's course: a trade between progress and the
/// near misses that each direction of a fan would lead to.
double chooseDeviation(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                       const Outlook& outlook);

} // namespace throng
