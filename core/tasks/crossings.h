#pragma once

// Going from patch to patch: which stair, escalator or lift to take, with the queues at each.

#include "core/navigation/journey_planner.h"
#include "core/state/whereabouts.h"

namespace throng {

Traveller travellerOf(TaskReader world, BodyIndex body);

/// The first leg of a journey, by the gate that is expected to be the quickest.
std::optional<Route> firstLegOf(TaskReader world, BodyIndex body, const Journey& journey, const RouteMap& map,
                                const Traveller& from);

/// To a small circle on a patch, from wherever someone is.
std::optional<Route> routeToSpot(TaskReader world, BodyIndex body, const Circle& spot, PatchIndex patch);

/// For someone who has just walked or been pushed on to another patch.
void crossSeam(Placing world, BodyIndex body, PatchIndex patch);

/// Notes who is how far from which gate.
void countQueuesAtGates(TaskWriter world);

/// For someone whose route leads to a gate: cuts across to its nearest part, and has them choose again now
/// and then.
void reviewLeg(TaskWriter world, BodyIndex body);

} // namespace throng
