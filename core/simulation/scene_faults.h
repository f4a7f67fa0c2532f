#pragma once

#include "core/scene/problem.h"
#include "core/simulation/script.h"

namespace throng {

/// What is wrong with a scene whatever happens in its run: shapes, queues, places and circles of followers.
std::vector<Problem> faultsIn(const Script& script);

} // namespace throng
