#pragma once

#include "core/animation/ground.h"
#include "core/sets/facets.h"

namespace throng {

/// The ground of a scene, with the heights of its set wherever that has a floor near by. `surfaces` must
/// outlive it.
std::unique_ptr<animation::Ground> laidOver(std::unique_ptr<animation::Ground> ground,
                                            const SetSurfaces& surfaces);

} // namespace throng
