#pragma once

// What one person makes of the people around them, at every step. Nobody senses through a wall.

#include "core/steering/crowd_view.h"

namespace throng {

struct Surroundings {
    double densityAhead = 0; ///< Persons to the square metre.
    double freeSpeed = 0;    ///< The most at which a safe distance is kept to those ahead.
    Vec2 crowding;           ///< The push of those within personal space, in m/s².
    Vec2 anticipation;       ///< The push away from collisions to come.

    bool called = false;               ///< Whether anyone within earshot asks for way.
    std::vector<BodyIndex> withinStep; ///< Those whom one step might touch, behind a wall or not.
};

/// How far an observer has to look. Gaps are between bodies, and the reach between centres.
struct Ranges {
    double stepGap = 0;
    double earshot = 0;
    double reach = 0; ///< Nobody beyond is within either gap.
};

void sense(const CrowdView& view, const WallIndex& walls, const Observer& observer, const Ranges& ranges,
           Surroundings& surroundings);

/// Lists those in sight and within earshot. Most people have no need to know, most of the time.
void listClose(const CrowdView& view, const WallIndex& walls, const Observer& observer, const Ranges& ranges,
               std::vector<BodyIndex>& close);

} // namespace throng
