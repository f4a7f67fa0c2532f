#pragma once

#include "geometry/polygon.h"

namespace throng {

/// Merging shapes into a floor moves their sides by less than this, in metres.
inline constexpr double snappingError = 0.0015;

/// The walls of a floor, each put back on the side of `shapes` that it came from. A walker never notices
/// the difference, but a bounce doubles it and carries it on.
std::vector<Segment> trueWalls(std::span<const Segment> walls, std::span<const Polygon> shapes);

} // namespace throng
