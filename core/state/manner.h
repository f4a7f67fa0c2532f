#pragma once

#include "core/steering/float2.h"

#include <cstdint>

namespace throng {

/// How a lively person differs from an exact one just now.
struct alignas(64) Manner {
    std::uint64_t key = 0; ///< Of their own traits and whims.
    float liveliness = 0;  ///< As their profile has it.

    /// Seconds for which they still stand before they walk. Below 0, how long they have been walking.
    float pause = 0;

    // While they walk.
    float ease = 1;     ///< From 0 in a crowd to 1 where there is room to walk as they like.
    float veer = 0;     ///< Radians to the left of the route.
    float dodge = 0;    ///< How much further left they would have to turn for those far ahead.
    float pace = 1;     ///< The share of their speed that they feel like walking at.
    float berth = 0;    ///< How much wider than they have to they take the next corner.
    float strength = 0; ///< As `Motor` has it.

    // While they wait.
    bool rests = false;  ///< Whether they have come to rest, and only fidget.
    bool shifts = false; ///< Whether they are moving to `footing`.
    float calm = 0;      ///< Seconds until they next shift or glance.
    float glance = 0;    ///< The slope by which they look left of where they would face.
    Float2 footing = {}; ///< From their place to where they like to stand.
};

} // namespace throng
