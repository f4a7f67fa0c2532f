#pragma once

// The places where people can come into a region and leave it.

#include "core/navigation/route_map.h"

namespace throng {

struct Gateway {
    Polygon ground; ///< Where people appear and vanish.
    ActorId level = 0;
    Vec2 threshold;      ///< Where their way meets the region.
    double width = 0;    ///< Of the narrowest place on the way there.
    ActorId exit = 0;    ///< If the scene has one there.
    bool takesIn = true; ///< An escalator leads one way only.
    bool letsOut = true;
};

/// The region's exits, the gaps in its border, and the far ends of the links that meet it. If those are few,
/// its ends are added. They lie out of the main camera's view where they can.
std::vector<Gateway> gatewaysOf(const Polygon& region, ActorId level, const Scene& scene,
                                const RouteMap& map);

} // namespace throng
