#pragma once

#include "core/animation/ground.h"

#include <memory>

namespace throng {
class Building;
}

namespace throng::animation {

/// The floors, treads, belts and lifts of a building, which has to outlive it. With none the ground is level.
std::unique_ptr<Ground> groundOf(const Building* building);

} // namespace throng::animation
