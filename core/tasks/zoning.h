#pragma once

// Keeping to pavements and lanes, and off lawns.

#include "core/state/access.h"

namespace throng {

/// Whether someone is on a level that has zones.
inline bool isAmongZones(Situation world, BodyIndex body) {
    return world.compiled()->hasZones() && !world.compiled()->zonesOn(world.bodies().chart[body]).empty();
}

/// The next leg of the way that the zones ask for, in place of the shortest route to their goal or gate. None
/// if that will do, or has to.
std::optional<Route> legAmongZones(TaskReader world, BodyIndex body, const Route& shortest);

/// Whether a spot of a level is one that people keep off, by the last zone there or by lying off the
/// pavement.
bool isShunned(Situation world, PatchIndex level, Vec2 spot);

/// A force, as that of a wall is.
Vec2 leaningAmongZones(Situation world, BodyIndex body, Vec2 course);

} // namespace throng
