#pragma once

#include "core/state/access.h"

namespace throng {

/// The stage that lets in those whose time has come, if there is room.
void admit(WorldWriter world);

} // namespace throng
