#pragma once

// Goals of limited capacity: counters with their queues, seats and standing places.

#include "core/state/access.h"

namespace throng {

/// Lets people join queues, moves these up, and calls their heads to the places that are free.
/// It reads all that it knows from the people's tickets, so edits and departures need no bookkeeping.
void serveQueues(TaskWriter world);

/// The heading of someone who has reached the place that they were called to; null if it has none.
Vec2 facingAtPlace(TaskReader world, BodyIndex body);

/// Whether someone is on the seat or the standing place that they were called to.
bool isAtPlace(TaskReader world, BodyIndex body);

/// Whether someone who was called to a place has settled elsewhere, as others bar the way to it.
bool hasGivenUpPlace(TaskReader world, BodyIndex body);

} // namespace throng
