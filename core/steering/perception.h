#pragma once

// What one person makes of the people around them, at every step. Nobody senses through a wall.

#include "core/steering/crowd_view.h"

namespace throng {

struct Surroundings {
    double densityAhead = 0; ///< Persons to the square metre.
    double freeSpeed = 0;    ///< The most at which a safe distance is kept to those ahead.
    Vec2 crowding;           ///< The push of those within personal space, in m/s².
    Vec2 anticipation;       ///< The push away from collisions to come.

    std::vector<BodyIndex> withinReach; ///< Those within the gap asked for, behind a wall or not.
    std::vector<BodyIndex> close;       ///< Those of them in sight.
};

/// `reach` is the distance between centres beyond which nobody can be within `gap`.
void sense(const CrowdView& view, const WallIndex& walls, const Observer& observer, double gap, double reach,
           Surroundings& surroundings);

} // namespace throng
