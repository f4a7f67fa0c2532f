#pragma once

#include "core/simulation/simulation.h"
#include "core/state/access.h"

namespace throng {

/// What the user should know of a run as it stands, in plain words.
std::vector<Problem> problemsIn(WorldReader world);

} // namespace throng
