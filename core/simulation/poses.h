#pragma once

// How those present look from outside.

#include "core/simulation/simulation.h"
#include "core/state/access.h"

namespace throng {

/// In the order of the cast, so many seconds before the end of the last step.
std::vector<Pose> posesIn(WorldReader world, double early);

/// See `Simulation::lastBounces`.
std::vector<TimedPose> bouncesIn(WorldReader world);

} // namespace throng
