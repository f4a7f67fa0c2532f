#pragma once

#include "core/formats/scene/actor_reader.h"

#include <deque>

namespace throng {

/// Gives each actor an id and a name if it has none, and turns mentions into ids. Fails where a name
/// is taken twice or is nobody's.
void linkActors(std::deque<ActorDraft>& drafts, std::span<const Mention> mentions,
                std::span<const Profile> ownProfiles, const SourceText& source);

} // namespace throng
