#pragma once

#include "core/state/access.h"

namespace throng {

/// Tells the others what someone is about, and leaves the most speed that their goal allows in their steering
/// state.
void publishStance(TaskWriter world, BodyIndex body);

} // namespace throng
