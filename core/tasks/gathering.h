#pragma once

// Where people stop when they share a goal: inside it while there is room, then round it.

#include "core/state/access.h"

namespace throng {

using GatheringReader = TaskReader::With<const Perception>;

/// Someone who cannot get to their place makes do with one this near.
inline constexpr double nearEnough = 1.5;

/// Whether others have settled at someone's goal, and so many that they could be near.
/// Those who wait at a door gather too.
inline bool isAtGathering(GatheringReader world, BodyIndex body) {
    const Stance& stance = world.stanceOf(body);
    const std::uint32_t settled = stance.shared ? world.gatherings().at(stance.goal).count : 0;
    return world.taskOf(body).way.doorstep == Doorstep::Approaching ||
           (settled > (stance.settled ? 1U : 0U) && stance.toGo < 6 + settled); // even in single file
}

/// How many people of this radius can stand in a goal.
std::uint32_t roomIn(const Target& target, double radius);

/// The place that someone makes for on reaching a goal to stay at.
Vec2 placeIn(TaskReader world, BodyIndex body);

/// Stops someone short of their goal or place, if the people who have settled there leave no room.
void joinGathering(GatheringReader::With<Tasks> world, BodyIndex body, std::span<const BodyIndex> close);

/// The angle by which someone turns aside to go round a gathering to where it is thinner; 0 if they need not.
double skirtGathering(GatheringReader world, BodyIndex body);

/// The slow drift of someone at rest away from those of their gathering who stand too close.
Vec2 easeApart(GatheringReader world, BodyIndex body, std::span<const BodyIndex> close);

} // namespace throng
