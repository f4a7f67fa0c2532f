#pragma once

// Where each urge takes a creature. These leave a route and a stance, as an itinerary would.

#include "core/tasks/attention.h"

namespace throng {

using Reacting = Situation::With<Bodies, Tasks, Creatures>;

/// Steps between two looks round, and so between two plans.
inline constexpr int lookPeriod = decisionPeriod;

/// False if there is no way to the prey.
bool chase(Reacting world, BodyIndex pursuer);

void flee(Reacting world, BodyIndex body);

/// Strolls and pauses by turns. It is for walkers; gliders wander as they steer.
void wander(Reacting world, BodyIndex walker);

/// On a floor with no area, the direction back for a wanderer who has strayed far from their start. Else
/// null.
Vec2 homewardFor(TaskReader world, BodyIndex wanderer);

} // namespace throng
