#pragma once

#include "core/animation/foot.h"

namespace throng::animation {

/// Puts a footprint on the ground near a height. On a stair it is moved to where it lies on one tread.
Footprint footprintOn(const Ground& ground, Vec2 position, double yaw, double near, const Sole& sole);

} // namespace throng::animation
