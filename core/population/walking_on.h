#pragma once

// Pinned people who are free again when their path ends.

#include "core/state/access.h"

namespace throng {

/// Whether someone who is present, and has this agent in the scene, has got so far.
bool hasWalkedOn(Situation world, const Agent& agent);

/// The same agent with no path, and with the goals that were left at its end.
Agent freedAgentOf(const Agent& pinned);

/// The stage that frees them.
void freePins(WorldWriter world);

} // namespace throng
