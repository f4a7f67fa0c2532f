#pragma once

// What a lively person does while they wait: every few seconds they glance aside or shift their feet.

#include "core/motion/stages.h"
#include "core/steering/perception.h"

namespace throng {

/// For someone who stands undisturbed. Returns the velocity at which they shift, which is mostly null.
/// `seconds` have passed since their last decision.
Vec2 fidget(Deciding world, const Observer& observer, float seconds);

/// Amends the step's turn for the lively among these bodies. Those who rest turn to where they glance, and
/// those who shuffle hold their heading.
void steadyHeadings(Moving::With<const Tasks> world, std::span<const BodyIndex> bodies);

} // namespace throng
