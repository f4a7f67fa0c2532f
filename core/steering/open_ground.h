#pragma once

// Ways for those who have no goal to route to: where there is room to run, or to stroll.

#include "core/navigation/route.h"
#include "core/scene/random_stream.h"
#include <functional>

namespace throng {

/// How far a body can go in a unit direction before a wall or too narrow a gap stops it, up to `limit`.
double clearRun(const Floor& floor, const Disk& body, Vec2 direction, double limit);

/// The end of the best straight dash away from some threats, the nearest first: a trade between heading away,
/// and the room that the way leaves to run on. They keep to their `present` direction among equals.
/// `leadsOn` tells the places where the floor ends but the ground goes on, as it does up a stair.
Vec2 escapeFrom(std::span<const Vec2> threats, const Floor& floor, const Disk& body, Vec2 present,
                RandomStream& dice, const std::function<bool(Vec2)>& leadsOn = {});

/// The end of a stroll of a few metres, more likely `onward` than back. None for someone hemmed in.
std::optional<Vec2> strollFrom(const Floor& floor, const Disk& body, Vec2 onward, RandomStream& dice);

} // namespace throng
