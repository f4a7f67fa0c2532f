#pragma once

// The ground that actors cover.

#include "core/scene/scene.h"

namespace throng {

/// Polygons, which may overlap, whose union is the obstacle.
std::vector<Polygon> piecesOf(const Obstacle& obstacle);

/// What a door covers while it is shut.
std::vector<Polygon> piecesOf(const Door& door);

/// The pieces of all obstacles on a level that are in the scene's layout. 0 is the first level.
std::vector<Polygon> obstaclePieces(const Scene& scene, ActorId level = 0);

/// A level's walkable area, or null if that is the whole plane.
const Polygon* areaIn(const Scene& scene, ActorId level = 0);

} // namespace throng
