#pragma once

// What has become of each person. Frames, the report and the problems all go by this, and so agree.

#include "core/simulation/simulation.h"
#include "core/state/access.h"

namespace throng {

enum class Outcome : std::uint8_t {
    None,     ///< They are on their way, have no goal, or are dead.
    Arrived,  ///< They have what their last goal offers.
    Unserved, ///< They wait for a turn or a seat.
    Unreachable,
    Stuck,
};

Outcome outcomeOf(WorldReader world, BodyIndex body);

Report reportOf(WorldReader world);

/// Takes out of the report whom and what no frame shows. Call it at time 0.
void forgetPreRoll(WorldWriter world);

} // namespace throng
