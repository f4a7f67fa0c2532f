#pragma once

// How much stairs and slopes slow people down.

#include "core/levels/building.h"
#include <algorithm>

namespace throng {

/// The share of their speed, in plan, that someone keeps on a slope: above 0 uphill, and below 0 downhill. On
/// a usual stair it gives Weidmann's 0.61 m/s up and 0.69 down.
inline double paceOnSlope(double slope, bool hasSteps) {
    if (hasSteps)
        return 1 / (1 + (slope > 0 ? 2.04 : -1.6) * slope);
    return 1 / (1 + 1.3 * std::max({0.0, slope, -slope - 0.15}));
}

inline bool hasSteps(const Building& building, PatchIndex patch) {
    const Linkway* link = building.linkOf(patch);
    return link != nullptr ? link->hasSteps() : building.storeys()[patch].riser > 0;
}

} // namespace throng
