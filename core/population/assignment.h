#pragma once

// Who is in a run: giving bodies their agents, at the start, after a live edit and as people enter.

#include "core/state/access.h"

namespace throng {

/// Gives a body its agent, or what has changed in it. Returns whether the body was put down anew.
bool assignAgent(WorldWriter world, BodyIndex body, const Actor& actor);

/// Brings someone into the scene where their body is, facing the way that they are about to go.
void enter(WorldWriter world, BodyIndex body);

/// Whether someone's start time, and so many seconds more, have come.
bool isDue(WorldReader world, BodyIndex body, double late = 0);

/// Takes on a new scene: at the start, and after each live edit.
void adopt(WorldWriter world, std::shared_ptr<const CompiledScene> compiled);

/// Rebuilds the floor with the doors that are shut and the bodies that have fallen, and replans everyone.
void rebuildFloor(WorldWriter world);

/// Makes the dead a part of the floor, but not so often that it slows the run.
void addTheDeadToFloor(WorldWriter world);

} // namespace throng
