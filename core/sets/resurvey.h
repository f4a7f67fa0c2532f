#pragma once

#include "core/scene/edit.h"

namespace throng {

/// The edit that gives a scene the set, the ground and the cameras of a survey, in place of all that was
/// imported before. Its levels keep their names, and the rest stays at its height or on its level.
Edit takingOver(const Scene& scene, const Scene& surveyed, ActorId firstId);

} // namespace throng
