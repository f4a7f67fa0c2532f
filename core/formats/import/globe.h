#pragma once

#include "geometry/vec2.h"

namespace throng {

/// How many metres east and north of `origin` a place is, on the plane that touches the WGS 84 ellipsoid
/// there. Both are longitude and latitude in degrees.
Vec2 projectedAbout(Vec2 origin, Vec2 place);

} // namespace throng
