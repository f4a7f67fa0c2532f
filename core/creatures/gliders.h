#pragma once

// Flocks and chasers. Their itinerary or their instinct says where they are bound, and this how they fly.

#include "core/state/access.h"

namespace throng {

using Gliding = Situation::With<const Perception, Tasks, Creatures>;

/// Neighbours beyond this gap are left for later, however fast they come.
inline constexpr double farthestDodge = 2;

/// Lets a glider pass a goal on the way once a flockmate has, or the flock would tear. Part of `react`.
void keepUpWithFlock(TaskWriter::With<Creatures> world, BodyIndex glider);

/// The velocity that a glider means to take. Part of `steer`. `largestNear` bounds the radii round about.
Vec2 glide(Gliding world, BodyIndex glider, double largestNear);

} // namespace throng
