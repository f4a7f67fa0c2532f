#pragma once

// What creatures do of themselves: chase, flee, wander, get hurt and die.

#include "core/collision/bodies.h"
#include "core/simulation/frame.h"

namespace throng {

struct World;

/// One creature's.
struct Instinct {
    bool inCharge = false; ///< While it is, `navigate` leaves their goals, route and stance alone.
    int injuries = 0;
    bool dead = false;
};

/// What the instincts of a run share.
struct Wildlife {
    std::vector<Polygon> fallen; ///< Bodies that are part of the floor, from the next `relayFloor` on.
};

/// Called when someone is given a role, and for everyone after a live edit.
void attune(World& world, BodyIndex creature);

/// None if their itinerary says what they are doing.
std::optional<Activity> instinctiveActivityOf(const World& world, BodyIndex creature);

/// The stage before `navigate`: notices pursuers and prey, and leaves the stance of those whom they move.
void react(World& world);

/// The stage after `move`: counts the injuries of the step's impacts, and lays down the dead.
void injure(World& world);

} // namespace throng
