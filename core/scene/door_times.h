#pragma once

// A door as the timeline has it. In a run it really shuts once nobody is in it.

#include "core/scene/scene.h"

#include <algorithm>

namespace throng {

/// The number of switches up to that time.
inline std::size_t switchesBy(const Door& door, double time) {
    return std::ranges::upper_bound(door.switches, time + sameMoment) - door.switches.begin();
}

inline bool isMeantShut(const Door& door, double time) {
    return door.open == (switchesBy(door, time) % 2 == 1);
}

} // namespace throng
