#pragma once

// Reads one actor of a scene file, apart from what its names stand for.

#include "core/formats/scene/draft.h"

namespace throng {

/// Fills in a draft whose actor is its section's blank.
void readActor(Fields& fields, ActorDraft& draft);

} // namespace throng
