#pragma once

#include "core/formats/scene/actor_reader.h"

#include <deque>
#include <memory_resource>

namespace throng {

/// Gives each actor an id and a name if it has none, and turns mentions into ids. Fails where a name
/// is taken twice or is nobody's. `scene` has the settings and the profiles.
void linkActors(std::pmr::deque<ActorDraft>& drafts, const Scene& scene, SourceText& source);

} // namespace throng
