#pragma once

// The rule for the end of a run. docs/command-line.md states it for users.

#include "core/simulation/simulation.h"
#include "core/state/access.h"

namespace throng {

/// The last stage of a step. Once a second it notes who is still to finish, and whether they have gained.
void watchHeadway(WorldReader::With<Findings> world);

/// Whether someone who is present has goals that they can finish, and has yet to.
bool isAwaited(WorldReader world, BodyIndex body);

/// Whether nothing more will happen: all have left, or stand still having arrived or being unable to.
bool isQuiet(WorldReader world);

std::optional<Ending> endingOf(WorldReader world);

} // namespace throng
