#pragma once

// What creatures do of themselves: chase, flee and wander.

#include "core/creatures/urges.h"
#include "core/scene/activity.h"

namespace throng {

/// Called when someone is given a body, and for everyone after a live edit. Not from several threads.
void assignBehaviour(Reacting world, BodyIndex body);

/// None if their itinerary says what they are doing.
std::optional<Activity> instinctiveActivityOf(TaskReader world, BodyIndex body);

/// The stage before `navigate`: notices pursuers and prey, and leaves the stance of those whom they move.
void react(Reacting world);

} // namespace throng
