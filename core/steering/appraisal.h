#pragma once

// What a walker makes of the people in sight: how dense they are, and whom to keep an eye on.

#include "core/steering/perception.h"

namespace throng {

struct Walker {
    Vec2 velocity;
    Vec2 wish;   ///< The unit direction of the route.
    Vec2 course; ///< That of travel.
};

/// The crowd that a walker is behind.
struct CrowdAhead {
    double density = 0; ///< Persons to the square metre.
    double flow = 0;    ///< That times their speed along the walker's course.
};

/// Also fills the watch.
CrowdAhead appraise(const Sight& sight, const Walker& walker, Watch& watch);

} // namespace throng
