#pragma once

#include "core/scene/scene.h"

namespace throng {

/// How someone moved between two looks at a run. The measures of places are sums over these.
struct Stride {
    std::uint32_t member = 0;
    bool waits = false;

    /// They are gone at the second look, so the way's end is where they were heading.
    bool leaves = false;
    Segment way;
    double metres = 0;
    double z = 0; ///< Where they were last seen, as is the level.
    ActorId level = 0;
};

} // namespace throng
