#pragma once

// Motion with bounces: of balls, of those who run, and of everyone under the event-driven engine.

#include "core/collision/bodies.h"

#include <optional>

namespace throng {

struct World;

/// What the collision engines carry from one step to the next.
struct Flight {};

struct Motion {
    Vec2 position;
    Vec2 velocity;
};

/// Tells the engines that bodies or walls were added, removed or changed from outside.
void restartFlight(World& world);

/// Where a body was `early` seconds before the end of the last step, if it bounced in that step.
std::optional<Motion> bentMotionOf(const World& world, BodyIndex body, double early);

} // namespace throng
