#pragma once

#include "core/animation/foot.h"

namespace throng::animation {

/// Puts a footprint on the ground. On a stair it is moved to where it lies on one tread.
Footprint footprintOn(const Ground& ground, Vec2 position, double yaw, const Spot& from, const Sole& sole);

} // namespace throng::animation
