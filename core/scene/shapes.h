#pragma once

// The ground that actors cover.

#include "core/scene/scene.h"

namespace throng {

/// Polygons, which may overlap, whose union is the obstacle.
std::vector<Polygon> piecesOf(const Obstacle& obstacle);

/// What a door covers while it is shut.
std::vector<Polygon> piecesOf(const Door& door);

/// The pieces of all obstacles in the scene's layout.
std::vector<Polygon> obstaclePieces(const Scene& scene);

/// The scene's walkable area, or null if that is the whole plane.
const Polygon* areaIn(const Scene& scene);

} // namespace throng
