#pragma once

// Goals of limited capacity: counters with their queues, seats and standing places.

#include "core/state/access.h"

namespace throng {

/// Lets people join queues, moves these up, and calls their heads to the places that are free.
/// It reads all that it knows from the people's tickets, so edits and departures need no bookkeeping.
void serveQueues(TaskWriter world);

} // namespace throng
