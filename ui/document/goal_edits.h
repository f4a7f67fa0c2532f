#pragma once

// The queues and places of goals.

#include "ui/document/document.h"

namespace throng::ui {

/// The goal on the level in hand that can be edited and is nearest, counting its places. Null if there is
/// none.
const Actor* goalNearest(const Document& document, Vec2 point);

/// The bounds of any actor, with all that it has: a queue, places or a path.
Box extentOf(const Actor& actor);

/// The line without the part at its head that would stand in the way of whoever the goal serves.
Ring queueOutside(const Actor& goal, Ring line);

/// Gives the goal this queue. If it is one of the selected goals, the others share it.
Edit queueGiven(const Document& document, const Actor& goal, Ring line);

/// Makes those among `goals` take their people from the queue of `holder`, or from none if that is 0.
/// Their own queues go, and whoever shared one of those follows.
Edit queueShared(const Scene& scene, const std::vector<ActorId>& goals, ActorId holder);

/// On the goal's border, as far as can be from the places that it has.
Place freePlaceAt(const Actor& goal);

} // namespace throng::ui
