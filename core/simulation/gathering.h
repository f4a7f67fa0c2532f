#pragma once

// Where people stop when they share a goal: inside it while there is room, then round it.

#include "core/simulation/world.h"

namespace throng {

/// The place that someone makes for on reaching a goal to stay at.
Vec2 placeIn(World& world, BodyIndex person);

/// Stops someone short of their goal or place, if the people who have settled there leave no room.
void joinGathering(World& world, BodyIndex person, std::span<const BodyIndex> close);

/// Sends someone who stands cornered in another's way out to where there is room to pass, for a while.
void comeOutIfCornered(World& world, BodyIndex person);

/// The slow drift of someone at rest away from those of their gathering who stand too close.
Vec2 easeApart(const World& world, BodyIndex person, std::span<const BodyIndex> close);

} // namespace throng
