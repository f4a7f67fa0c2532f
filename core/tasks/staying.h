#pragma once

// People who have a place: how they rest there, leave it for others, and return.

#include "core/state/access.h"

namespace throng {

/// The speed for each metre left, on coming to a stop.
inline constexpr double easing = 1.9;

/// Makes the spot where someone would come to a halt their place.
void standHere(TaskWriter world, BodyIndex body);

/// Gives someone who stays another place, and starts them toward it.
void goToPlace(TaskWriter world, BodyIndex body, Vec2 place, PatchIndex patch);

/// Starts someone back to their place once they are off it and the way is calm, and stops them there.
void keepPlace(TaskWriter world, BodyIndex body);

/// Sends someone who stands cornered in another's way out to where there is room to pass, for a while.
void comeOutIfCornered(TaskWriter world, BodyIndex body);

/// Whether someone stands still, with no reason of their own to move again.
bool isAtRest(TaskReader world, BodyIndex body);

} // namespace throng
