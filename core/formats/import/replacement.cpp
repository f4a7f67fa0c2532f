#include "core/formats/import/replacement.h"

#include "core/scene/actor_parts.h"

#include <map>
#include <set>
#include <utility>

namespace throng {
namespace {

constexpr double usualStorey = 3;

/// The level of the scene that one of a plan stands for, or null.
const Actor* counterpartOf(const Actor& level, const Scene& scene, std::span<const Actor> plan) {
    const Actor* asHigh = nullptr;
    for (const Actor& actor : scene.actors) {
        if (actor.as<Level>() && actor.name == level.name)
            return &actor;
        if (!asHigh && level.imported && actor.body == level.body &&
            std::ranges::none_of(
                plan, [&](const Actor& other) { return other.as<Level>() && other.name == actor.name; }))
            asHigh = &actor;
    }
    return asHigh;
}

/// Whether the plan's first level becomes that of all that a scene with no levels has.
bool takesOverGround(const Scene& scene, std::span<const Actor> plan) {
    const auto first = std::ranges::find_if(plan, [](const Actor& actor) { return actor.as<Level>(); });
    return firstLevelOf(scene) == 0 && first != plan.end() &&
           (first->as<Level>()->elevation == 0 || first->name == groundName || scene.actors.empty());
}

/// The plans of two storeys mostly have the same layers. Where names would repeat, the obstacles of a level
/// get its name after their own.
void tellLevelsApart(std::span<Actor> plan, const Scene& scene, std::span<const ActorId> replaced) {
    const std::set<ActorId> gone(replaced.begin(), replaced.end());
    std::set<std::string> taken;
    for (const Actor& actor : scene.actors)
        if (actor.as<Obstacle>() && !gone.contains(actor.id))
            taken.insert(actor.name);
    for (const Actor& level : plan) {
        if (!level.as<Level>())
            continue;
        std::vector<std::string*> names;
        for (Actor& actor : plan)
            if (actor.as<Obstacle>() && actor.level == level.id)
                names.push_back(&actor.name);
        const bool repeats = std::ranges::any_of(names, [&](auto* name) { return taken.contains(*name); });
        for (std::string* name : names)
            taken.insert(*name += repeats ? " (" + level.name + ')' : "");
    }
}

} // namespace

Actor levelNamed(const Scene& scene, const std::string& name, std::optional<double> elevation, ActorId id) {
    Actor level{id, name, Level{}};
    if (const Actor* known = counterpartOf(level, scene, {})) {
        level = *known;
    } else if (!scene.actors.empty() && (firstLevelOf(scene) != 0 || name != groundName)) {
        std::optional<double> highest;
        for (const Actor& actor : scene.actors)
            if (const auto* other = actor.as<Level>())
                highest = std::max(highest.value_or(-infinity), other->elevation);
        level.body = Level{highest.value_or(0) + usualStorey};
    }
    if (elevation)
        level.body = Level{*elevation};
    return level;
}

std::vector<Actor> onLevel(std::vector<Actor> actors, Actor level) {
    for (Actor& actor : actors)
        actor.level = level.id;
    actors.insert(actors.begin(), std::move(level));
    return actors;
}

std::vector<const Actor*> replacedBy(const Scene& scene, std::span<const Actor> actors) {
    const ActorId first = firstLevelOf(scene);
    std::map<ActorId, ActorId> counterparts; // by the plan's level
    bool hasLevels = false;
    for (const Actor& actor : actors) {
        if (!actor.as<Level>())
            continue;
        if (const Actor* known = counterpartOf(actor, scene, actors))
            counterparts[actor.id] = known->id;
        else if (!hasLevels && takesOverGround(scene, actors))
            counterparts[actor.id] = 0;
        hasLevels = true;
    }
    if (!hasLevels)
        counterparts[0] = first;

    std::map<ActorId, bool> bringsArea; // by the scene's level
    for (const auto& entry : counterparts)
        bringsArea[entry.second] = false;
    for (const Actor& actor : actors)
        if (actor.as<Area>() && counterparts.contains(actor.level))
            bringsArea[counterparts[actor.level]] = true;

    std::vector<const Actor*> old;
    for (const Actor& actor : scene.actors)
        if (const auto level = bringsArea.find(actor.level != 0 ? actor.level : first);
            isOnOneLevel(actor) && level != bringsArea.end() &&
            (actor.imported || (actor.as<Area>() && level->second)))
            old.push_back(&actor);
    return old;
}

Edit replacingPlan(const Scene& scene, std::vector<Actor> actors, ActorId firstId) {
    std::vector<ActorId> old;
    for (const Actor* actor : replacedBy(scene, actors))
        old.push_back(actor->id);
    Edit edit = removalOf(scene, old);
    tellLevelsApart(actors, scene, old);

    // New levels go to the end, so that the first stays the first.
    std::map<ActorId, ActorId> levels;
    bool needsGround = firstLevelOf(scene) == 0 && !takesOverGround(scene, actors);
    for (const Actor& level : actors) {
        if (!level.as<Level>())
            continue;
        if (std::exchange(needsGround, false))
            edit.put.push_back({{firstId++, groundName, Level{}}});
        const Actor* known = counterpartOf(level, scene, actors);
        Actor& put =
            edit.put.emplace_back(Edit::Put{known ? *known : Actor{firstId++, level.name, level.body}}).actor;
        if (!level.imported)
            put.body = level.body;
        levels[level.id] = put.id;
    }
    std::size_t index = 0;
    for (Actor& actor : actors) {
        if (actor.as<Level>())
            continue;
        actor.id = firstId++;
        actor.level = levels[actor.level];
        edit.put.push_back({std::move(actor), index++});
    }
    return edit;
}

bool replacesOwnArea(const Scene& scene, std::span<const Actor> actors) {
    return std::ranges::any_of(replacedBy(scene, actors),
                               [](const Actor* actor) { return !actor->imported; });
}

} // namespace throng
