#pragma once

// What one actor may name another for.

#include "core/scene/scene.h"

#include <functional>

namespace throng {

/// What a key wants of the actor or the profile that it names.
enum class Reference : std::uint8_t { Target, Acquaintance, Signal, QueueOwner, Member, Kind, Level };

/// For a member, `actor` is their crowd or source.
bool mayName(const Actor& owner, const Actor& actor, Reference reference);

/// "goal or person" and so on.
std::string_view wantedFor(Reference reference);

/// The goal at the end of a chain of goals that share queues. Null if the chain runs in a circle or breaks.
const Actor* queueOwnerOf(const Actor& goal, const std::function<const Actor*(ActorId)>& actorWith);

} // namespace throng
