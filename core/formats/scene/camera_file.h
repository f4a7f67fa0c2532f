#pragma once

// A camera in the scene file, where the heights of its two points are their third numbers.

#include "core/formats/json_parts.h"
#include "core/formats/scene/draft.h"

namespace throng {

/// Comes after the plain properties, from which the first key takes what it leaves out.
void readCamera(Fields& fields, ActorDraft& draft);

/// Its viewpoint and its keys.
void addViewpoints(json_parts::Parts& members, const Camera& camera);

} // namespace throng
