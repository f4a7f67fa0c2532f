#include "core/scene/references.h"

#include "core/scene/actor_parts.h"

#include <array>
#include <set>

namespace throng {

bool mayName(const Actor& owner, const Actor& actor, Reference reference) {
    // What a cue sets going may last until it sounds again.
    if (&actor == &owner && reference != Reference::Signal)
        return false;
    switch (reference) {
    case Reference::Target:
        return canBeGoal(actor);
    case Reference::Acquaintance:
        return actor.as<Agent>();
    case Reference::Signal:
        return actor.as<Cue>();
    case Reference::QueueOwner:
        return actor.as<Goal>();
    case Reference::Member:
        return mixOf(actor) != nullptr;
    case Reference::Level:
        return actor.as<Level>();
    default:
        return false;
    }
}

std::string_view wantedFor(Reference reference) {
    static constexpr std::array words{"goal or person",  "person",  "cue",  "goal",
                                      "crowd or source", "profile", "level"};
    return words.at(static_cast<std::size_t>(reference));
}

const Actor* queueOwnerOf(const Actor& goal, const std::function<const Actor*(ActorId)>& actorWith) {
    std::set<const Actor*> seen;
    for (const Actor* next = &goal; next && next->as<Goal>() && seen.insert(next).second;) {
        if (next->as<Goal>()->sharesQueueOf == 0)
            return next;
        next = actorWith(next->as<Goal>()->sharesQueueOf);
    }
    return nullptr;
}

} // namespace throng
