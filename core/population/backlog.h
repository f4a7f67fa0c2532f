#pragma once

// Those whom a source has no room for.

#include "core/state/access.h"

namespace throng {

/// How many are due at all the sources, and have not entered.
std::size_t waitingToEnter(WorldReader world);

/// Tells of sources that have no room or cannot keep their rate, and once the run is over of all with a
/// backlog.
void addBacklogs(WorldReader world, bool isOver, std::vector<Problem>& problems);

} // namespace throng
