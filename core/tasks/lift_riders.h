#pragma once

// Taking a lift, from the rider's side: they wait at its door as at any that is shut, until it calls them in.

#include "core/state/access.h"

namespace throng {

/// Whether a leg leads to a lift, and someone is near enough to wait for it.
bool isTimeToCallLift(TaskReader world, BodyIndex body, const Route& leg);

/// Makes a ride of that leg. Returns the route to where they wait.
Route routeToLift(TaskWriter world, BodyIndex body, const Route& leg);

/// Has someone who waits for a lift get into that one, to ride to that stop. False if it has no room for
/// them beside the `others`, who are in it or on their way.
bool callIn(TaskWriter world, BodyIndex body, const Ride& ride, std::span<const BodyIndex> others);

/// For someone who has been called in.
Route routeIntoCar(TaskWriter world, BodyIndex body);

/// Has someone choose their way anew.
void endRide(TaskWriter world, BodyIndex body);

} // namespace throng
