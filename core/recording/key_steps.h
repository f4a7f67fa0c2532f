#pragma once

// A frame of a large crowd costs a good part of a step. So takes and measures have whole frames of it only at
// key steps, and make do with bare frames in between.

#include "core/simulation/simulation.h"

namespace throng {

inline constexpr std::size_t largeCrowd = 1000; ///< A crowd of more people than this is large.
inline constexpr std::int64_t stepsBetweenKeys = 5;

/// Whether a step at which about so many are present gets a whole frame.
constexpr bool isKeyStep(std::int64_t step, std::size_t present, std::int64_t period = stepsBetweenKeys) {
    return present <= largeCrowd || step % period == 0;
}

/// A frame with nothing but the time and the impacts.
inline Frame bareFrameOf(const Simulation& simulation) {
    return {.time = simulation.time(),
            .cast = {},
            .poses = {},
            .impacts = simulation.lastImpacts(),
            .impactLevels = simulation.lastImpactLevels()};
}

inline bool isBare(const Frame& frame) {
    return !frame.cast;
}

} // namespace throng
