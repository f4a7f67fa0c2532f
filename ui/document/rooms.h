#pragma once

#include "core/scene/scene.h"

namespace throng::ui {

/// The floor round a place, as far as walls, doorways and the edge of the area. Furniture does not end it.
/// Nothing in the open, or within a wall.
std::optional<Polygon> roomAround(const Scene& scene, Vec2 place, ActorId level = 0);

} // namespace throng::ui
