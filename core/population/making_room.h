#pragma once

// Moving people who are on top of each other or in a wall to the nearest free place.

#include "core/population/occupancy.h"
#include "core/state/access.h"

namespace throng {

/// Moves someone to the nearest free place, or out of the run if there is none.
void mendPlace(WorldWriter world, BodyIndex body, const Occupancy& occupancy, bool warn);

/// Mends all places. Of two who overlap, one of those `putDown` just now gives way.
void makeRoom(WorldWriter world, const std::vector<bool>& putDown);

} // namespace throng
