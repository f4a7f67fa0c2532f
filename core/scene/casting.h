#pragma once

// Which character plays each member of a crowd or a source. The weights hold, and neighbours differ as far as
// the weights allow.

#include "core/scene/scene.h"

namespace throng {

/// `members` are agents, who stand at `places`.
void castCrowd(std::span<Actor> members, std::span<const Vec2> places, std::span<const CharacterShare> shares,
               std::uint64_t seed);

std::string characterOfEntrant(std::size_t number, std::span<const CharacterShare> shares,
                               std::uint64_t seed);

} // namespace throng
