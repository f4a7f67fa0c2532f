#pragma once

// What one person makes of the people around them. Nobody senses through a wall.
// These are the engine's inner loops. They are vectorised, and give the same bits at any vector width.

#include "core/steering/crowd_view.h"
#include "geometry/wall_index.h"

namespace throng {

struct Observer {
    std::uint32_t slot = 0; ///< In the view.
    Vec2 position;
    Vec2 course; ///< The unit direction of travel.
};

struct Surroundings {
    double densityAhead = 0; ///< Persons to the square metre.
    double freeSpeed = 0;    ///< The most at which nobody in the lane ahead is run into.
    Vec2 crowding;           ///< The push of those within personal space.
    Vec2 anticipation;       ///< The push away from collisions to come.

    std::vector<BodyIndex> withinReach; ///< Those within the gap asked for, behind a wall or not.
    std::vector<BodyIndex> close;       ///< Those of them in sight.
};

/// Those whose centres are further off than `range` are left out of the lists.
void sense(const CrowdView& view, const WallIndex& walls, const Observer& observer, double gap, double range,
           Surroundings& surroundings);

struct Outlook {
    double speed = 0;
    double horizon = 0;   ///< Seconds beyond which nothing matters.
    double deviation = 0; ///< The present one.
    double keepRight = 1; ///< -1 to keep left.
};

/// The best angle to walk at, in radians left of the observer's course: a trade between progress and the
/// near misses that each direction of a fan would lead to.
double chooseDeviation(const CrowdView& view, const WallIndex& walls, const Observer& observer,
                       const Outlook& outlook);

} // namespace throng
