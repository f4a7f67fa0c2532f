#pragma once

#include "core/scene/scene.h"

namespace throng {

/// Rooms, doors that open and shut, passages, clutter, rows of seats and roped queues at any rotation, with
/// plain and lively people of mixed size and speed on errands all over it. By construction everyone has a way
/// to each of their goals, and each room has space to pass.
Scene randomFloor(std::uint64_t seed);

} // namespace throng
