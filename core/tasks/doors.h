#pragma once

// Doors and barriers that open and shut on the timeline.

#include "core/state/access.h"

namespace throng {

using DoorWork = TaskWriter::With<Environment, Collisions>;

/// Opens and shuts doors, and stops people short of those that are about to shut.
/// Returns whether any is other than it was.
bool workDoors(DoorWork world);

/// Laying the floor replans everyone. So where doors switch in quick succession, those that nobody is near
/// wait, and are laid together.
bool isTimeToLayDoors(TaskReader world);

/// Makes the route maps from the scene, its shut doors and its fallen.
void buildMaps(Access<Environment, const Creatures> world);

/// The map as it is now, with these obstacles as well.
SharedMap mapAlsoWith(Access<const Environment, const Creatures> world, std::span<const Blocker> more);

/// Whether someone is on a level, or on a link at about its height.
bool isAtLevel(Situation world, BodyIndex body, PatchIndex level);

/// The unit normal of a door on the side of that point.
Vec2 normalToward(const Door& door, Vec2 point);

/// Has someone note the shut doors in sight. Returns whether any is news to them.
bool lookAtDoors(TaskWriter world, BodyIndex body);

/// If the way that someone expects to take has a door on it that they do not know to be shut: the route
/// there.
std::optional<Route> routeToUnseenDoor(TaskReader world, BodyIndex body, const Target& target);

/// For someone with no way to their goal: the route to a shut door that will open one, if there is such.
std::optional<Route> routeToDoorstep(TaskWriter world, BodyIndex body);

} // namespace throng
