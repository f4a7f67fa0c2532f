#pragma once

#include "core/simulation/world.h"

namespace throng {

/// Tells the others what someone is about, and leaves the most speed that their errand allows in their gait.
void publishStance(World& world, BodyIndex person);

} // namespace throng
