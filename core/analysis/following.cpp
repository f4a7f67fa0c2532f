#include "core/analysis/following.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

namespace throng {

Roster::Roster(const Scene& scene) {
    for (const Actor& actor : scene.actors)
        if (intentOf(actor) != nullptr)
            _actors.push_back(actor.id);
    std::ranges::sort(_actors);
}

bool Roster::has(const CastMember& member) const {
    return std::ranges::binary_search(_actors, ownerOf(member.id));
}

} // namespace throng
