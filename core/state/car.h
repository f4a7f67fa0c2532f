#pragma once

#include "core/steering/stance.h"

#include <vector>

namespace throng {

/// The car of a lift. In the plan it is a pocket in the floor of each level that it stops at. See lifts.h.
struct Car {
    enum class Phase : std::uint8_t { Shut, Opening, Open, Closing, Moving };

    ActorId lift = 0;
    double z = 0;
    double lastZ = 0; ///< At the start of the last step.
    double speed = 0;
    double opening = 0; ///< Of its door, from 0 to 1.
    Phase phase = Phase::Shut;
    int stop = 0;              ///< The one that it is at or bound for.
    int direction = 0;         ///< 1 for up, -1 for down, and 0 while nobody wants it.
    std::int64_t busyAt = 0;   ///< The step at which its door opened, or it last called someone in.
    BodyIndex pinned = nobody; ///< Who is in it or soon will be, and whose path it has to follow.
    double pinnedFrom = 0;     ///< The time from which they are in it.
    std::vector<BodyIndex> passengers = {}; ///< Empty while it is open.
};

} // namespace throng
