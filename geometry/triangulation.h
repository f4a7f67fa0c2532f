#pragma once

#include "geometry/mesh.h"
#include "geometry/polygon.h"

namespace throng {

/// The constrained Delaunay triangulation of rings that may touch but do not cross. It reaches far
/// beyond any place on Earth. Where rounding has made two sides cross, one bends round the other's end.
Mesh triangulate(std::span<const Ring> rings);

} // namespace throng
