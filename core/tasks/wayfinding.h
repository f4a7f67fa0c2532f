#pragma once

// Routes for the people of a run: which goal of several, by which way, and when to think again.

#include "core/navigation/journey_planner.h"
#include "core/state/access.h"

namespace throng {

/// Someone as a goal is reached across this gap between the bodies.
inline constexpr double talkingGap = 0.6;

/// The shortest route, whatever the walker knows of the floor. None if the target is out of reach.
std::optional<Route> shortestRoute(TaskReader world, BodyIndex body, const Target& target,
                                   const RouteMap& map);

inline std::optional<Route> shortestRoute(TaskReader world, BodyIndex body, const Target& target) {
    return shortestRoute(world, body, target, *world.map());
}

/// The same from anywhere. A goal with places is reached at the nearest.
std::optional<Route> shortestRoute(TaskReader world, BodyIndex body, const Target& target,
                                   const RouteMap& map, const Traveller& from);

/// The patch that a goal or a person is on.
inline PatchIndex patchOf(Situation world, const Target& target) {
    return target.body != nobody ? world.patchOf(target.body) : target.patch;
}

/// Of the goals of a stack entry, the one that is expected to be reached soonest, queues included, or else
/// the one that their lot falls on. The one that they are already walking to has to be beaten by a margin.
std::optional<Target> chooseTarget(TaskReader world, BodyIndex body, const StackEntry& entry);

/// Notes who is how far from which goal, for `chooseTarget`.
void countQueues(TaskWriter world);

/// Pops subgoals, and plans anew where needed. False if there is no way to their goal or place.
bool keepRoute(TaskWriter world, BodyIndex body);

/// Where a body of this radius can reach a goal: at its places if it has any, else anywhere in it.
std::vector<Vec2> spotsOf(const Target& target, const Floor& floor, double radius);

} // namespace throng
