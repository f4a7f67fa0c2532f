#pragma once

// The free ground of each patch, as a flat `Floor`.
//
// A floor reaches a little beyond its patch's seams. So whoever walks up to a seam finds the ground and the
// walls on the other side, and changes over to that patch's floor as they cross.

#include "core/levels/building.h"
#include "geometry/floor.h"

namespace throng {

/// For each level.
using Obstacles = std::vector<std::vector<Polygon>>;

/// The pieces of all obstacles in the scene's layout.
Obstacles obstaclesIn(const Scene& scene, const Building& building);

Floor floorOf(PatchIndex patch, const Building& building, const Obstacles& obstacles, double widestBody);

/// That of a level, with its links and lifts closed off.
Floor closedFloorOf(PatchIndex level, const Building& building, const Obstacles& obstacles,
                    double widestBody);

/// The levels whose obstacles have a part in a patch's floor.
std::vector<PatchIndex> levelsInFloorOf(PatchIndex patch, const Building& building);

} // namespace throng
