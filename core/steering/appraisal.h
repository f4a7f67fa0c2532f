#pragma once

// What a walker makes of the people in sight: how dense they are, and whom to keep an eye on.

#include "core/steering/perception.h"

namespace throng {

struct Walker {
    Vec2 velocity;
    Vec2 wish;   ///< The unit direction of the route.
    Vec2 course; ///< That of travel.
};

/// Fills the watch, and returns the density ahead in persons to the square metre.
double appraise(const Sight& sight, const Walker& walker, Watch& watch);

} // namespace throng
