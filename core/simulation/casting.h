#pragma once

// Who is in a run: giving bodies their roles, at the start, after a live edit and as people enter.

#include "core/simulation/world.h"

namespace throng {

/// Makes all the arrays by body this long.
void provideBodies(World& world, std::size_t count);

/// Gives a body its role, or what has changed in it. Returns whether the body was put down anew.
bool recast(World& world, BodyIndex person, const Agent& agent);

/// Brings someone on stage where their body is, facing the way that they are about to go.
void enter(World& world, BodyIndex person);

/// Whether someone's start time, and so many seconds more, have come.
bool isDue(const World& world, BodyIndex person, double late = 0);

} // namespace throng
