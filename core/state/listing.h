#pragma once

#include "core/state/access.h"

namespace throng {

using Listing = Access<const Environment, Population, const Bodies, const Tasks, const Creatures, Collisions>;

/// Lists anew who is present, steered, pinned, due and in which group, after a task or a drive has changed.
void listPeople(Listing world);

/// Takes those who have just left by an exit off the lists, which is quicker than making them anew.
void dismissLeavers(Access<Population, Bodies, Tasks, Collisions> world);

} // namespace throng
