#pragma once

#include "core/simulation/frame.h"

namespace throng {

/// Whom each looks at and whether it is their turn to speak, in the order of the frame's poses. It depends on
/// that frame alone. The pinned do as they did in their take.
std::vector<Glance> glancesIn(const Frame& frame);

} // namespace throng
