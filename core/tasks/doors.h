#pragma once

// Doors and barriers that open and shut on the timeline.

#include "core/state/access.h"

namespace throng {

using DoorWork = TaskWriter::With<Environment, Collisions>;

/// Opens and shuts doors, and stops people short of those that are about to shut.
/// Returns whether the floor has to be laid anew.
bool workDoors(DoorWork world);

/// Makes the route maps from the scene, its shut doors and its fallen.
void buildMaps(Access<Environment, const Creatures> world);

/// For someone with no way to their goal: the route to a shut door that will open one, if there is such.
std::optional<Route> routeToDoorstep(TaskReader world, BodyIndex body);

/// Stops someone who is bound for a doorstep at it, or behind those who already wait there.
void waitAtDoorstep(TaskWriter world, BodyIndex body, std::span<const BodyIndex> close);

} // namespace throng
