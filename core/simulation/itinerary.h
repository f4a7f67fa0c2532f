#pragma once

// One person's way through their goal stack: walking, reaching, waiting, staying and leaving.

#include "core/simulation/world.h"

namespace throng {

/// Brings someone's goal, route and stance up to date, without letting any time pass.
void takeBearings(World& world, BodyIndex person);

/// Hands someone back to their goal stack, wherever instinct has taken them.
void resumeItinerary(World& world, BodyIndex person);

/// Makes someone stay at a place, their current goal counting as reached.
void settle(World& world, BodyIndex person, Vec2 place);

} // namespace throng
