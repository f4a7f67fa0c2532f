#pragma once

#include "core/scene/scene.h"

namespace throng {

/// Rooms, doors, passages and clutter at any rotation, with people of mixed size and speed on errands
/// all over it. By construction everyone has a way to each of their goals, and each room has space to pass.
Scene randomFloor(std::uint64_t seed);

} // namespace throng
