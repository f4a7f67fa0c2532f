#pragma once

// Threading through a crowd: which way to walk, given where the route points and who is ahead.

#include "core/steering/perception.h"

namespace throng {

struct Outlook {
    Vec2 route;   ///< The unit direction that they would take if they were alone.
    Vec2 present; ///< That in which they walk now.
    double radius = 0;
    double speed = 0;
    double horizon = 0;   ///< Seconds beyond which nothing matters.
    double keepRight = 1; ///< -1 to keep left.
};

/// The best angle to walk at, in radians left of the route: a trade between progress and the near misses
/// that each direction of a fan would lead to.
double chooseDeviation(const Sight& sight, const Outlook& outlook);

} // namespace throng
