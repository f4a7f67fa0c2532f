#pragma once

// Joins a file's actors into one scene, once all are read.

#include "core/formats/scene/draft.h"

namespace throng {

/// Gives each actor an id and a name if it has none, and turns mentions into ids. Fails where a name
/// is taken twice or is nobody's. `scene` has the settings and the profiles.
void linkActors(Drafts& drafts, const Scene& scene, SourceText& source);

} // namespace throng
