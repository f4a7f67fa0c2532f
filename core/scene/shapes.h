#pragma once

// The ground that actors cover.

#include "core/scene/scene.h"

namespace throng {

/// Polygons, which may overlap, whose union is the obstacle.
std::vector<Polygon> piecesOf(const Obstacle& obstacle);

/// The pieces of all obstacles.
std::vector<Polygon> obstaclePieces(const Scene& scene);

/// The scene's walkable area, or null if that is the whole plane.
const Polygon* areaIn(const Scene& scene);

} // namespace throng
