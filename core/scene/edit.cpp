#include "core/scene/edit.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace throng {
namespace {

using IdSet = std::unordered_set<ActorId>;

void removeActors(std::vector<Actor>& actors, const IdSet& ids, Edit& inverse) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (ids.contains(actors[i].id))
            inverse.put.push_back({std::move(actors[i]), i});
        else if (kept++ != i)
            actors[kept - 1] = std::move(actors[i]);
    }
    actors.resize(kept);
}

/// Returns the puts that found nothing to replace, in order. Of several for one id the last counts.
std::vector<const Edit::Put*> replaceActors(std::vector<Actor>& actors, std::span<const Edit::Put> puts,
                                            Edit& inverse) {
    std::unordered_map<ActorId, const Edit::Put*> pending;
    for (const Edit::Put& put : puts)
        pending[put.actor.id] = &put;
    for (auto actor = actors.begin(); actor != actors.end() && !pending.empty(); ++actor)
        if (const auto found = pending.extract(actor->id))
            inverse.put.push_back({std::exchange(*actor, found.mapped()->actor)});

    std::vector<const Edit::Put*> unmatched;
    for (const Edit::Put& put : puts)
        if (const auto found = pending.find(put.actor.id); found != pending.end() && found->second == &put)
            unmatched.push_back(&put);
    return unmatched;
}

void addActors(std::vector<Actor>& actors, std::vector<const Edit::Put*> puts) {
    const auto placeOf = [](const Edit::Put* put) { return put->index.value_or(SIZE_MAX); };
    std::stable_sort(puts.begin(), puts.end(), [&](auto* a, auto* b) { return placeOf(a) < placeOf(b); });

    // Filling from the back moves each actor once at most.
    std::size_t unmoved = actors.size();
    actors.resize(actors.size() + puts.size());
    for (std::size_t place = actors.size() - 1; !puts.empty(); --place) {
        if (unmoved == 0 || placeOf(puts.back()) >= place) {
            actors[place] = puts.back()->actor;
            puts.pop_back();
        } else {
            actors[place] = std::move(actors[--unmoved]);
        }
    }
}

bool refersToAny(const Actor& actor, const IdSet& ids) {
    bool found = false;
    forEachReference(actor, [&](ActorId id) { found = found || ids.contains(id); });
    return found;
}

/// Adds what cannot stay without the levels among them: all that is on those, and their links and lifts.
void addDependants(const Scene& scene, IdSet& ids) {
    const ActorId first = firstLevelOf(scene);
    const auto isGone = [&](ActorId level) { return first != 0 && ids.contains(level != 0 ? level : first); };
    for (const Actor& actor : scene.actors) {
        const auto* link = actor.as<Link>();
        const auto* lift = actor.as<Lift>();
        if ((isOnOneLevel(actor) && isGone(actor.level)) ||
            (link != nullptr && (isGone(link->from.level) || isGone(link->to.level))) ||
            (lift != nullptr && !lift->levels.empty() && std::ranges::all_of(lift->levels, isGone)))
            ids.insert(actor.id);
    }
}

} // namespace

Edit applyEdit(Scene& scene, const Edit& edit) {
    Edit inverse;
    if (!edit.remove.empty())
        removeActors(scene.actors, {edit.remove.begin(), edit.remove.end()}, inverse);
    std::vector<const Edit::Put*> additions = replaceActors(scene.actors, edit.put, inverse);
    for (const Edit::Put* put : additions)
        inverse.remove.push_back(put->actor.id);
    addActors(scene.actors, std::move(additions));
    if (edit.settings)
        inverse.settings = std::exchange(scene.settings, *edit.settings);
    if (edit.profiles)
        inverse.profiles = std::exchange(scene.profiles, *edit.profiles);
    if (edit.characters)
        inverse.characters = std::exchange(scene.characters, *edit.characters);
    if (edit.set)
        inverse.set = std::exchange(scene.set, *edit.set);
    return inverse;
}

Edit removalOf(const Scene& scene, std::span<const ActorId> actors) {
    IdSet ids(actors.begin(), actors.end());
    addDependants(scene, ids);
    std::unordered_map<ActorId, std::vector<std::uint32_t>> members; // by crowd or source
    const auto noteIfMember = [&](ActorId id) {
        if (crowdOf(id) != 0)
            members[crowdOf(id)].push_back(numberOf(id));
    };
    std::ranges::for_each(actors, noteIfMember);
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>(); agent != nullptr && ids.contains(actor.id))
            noteIfMember(agent->standsFor);

    Edit edit;
    for (const Actor& actor : scene.actors) {
        const bool losesMembers = omittedOf(actor) != nullptr && members.contains(actor.id);
        if (ids.contains(actor.id)) {
            edit.remove.push_back(actor.id);
        } else if (losesMembers || refersToAny(actor, ids)) {
            Actor& changed = edit.put.emplace_back(Edit::Put{actor}).actor;
            mapReferences(changed, [&](ActorId id) { return ids.contains(id) ? 0 : id; });
            if (losesMembers)
                omit(changed, members.at(actor.id));
        }
    }
    return edit;
}

ActorId unusedId(const Scene& scene) {
    ActorId highest = 0;
    for (const Actor& actor : scene.actors) {
        // A pinned member outlives their crowd, and must not take the place of someone in a new one.
        const auto* agent = actor.as<Agent>();
        highest = std::max({highest, actor.id, agent != nullptr ? crowdOf(agent->standsFor) : 0});
    }
    return highest + 1;
}

} // namespace throng
