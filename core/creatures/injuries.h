#pragma once

#include "core/state/access.h"

namespace throng {

using Injuring = Situation::With<const Collisions, Bodies, Tasks, Creatures, Propulsion>;

/// The stage after `move`: counts the injuries of the step's impacts, and lays down the dead. Returns
/// whether any fell.
bool injure(Injuring world);

} // namespace throng
