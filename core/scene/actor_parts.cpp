#include "core/scene/actor_parts.h"

#include "core/scene/visiting.h"

#include <utility>

namespace throng {
namespace {

using IdMap = std::function<ActorId(ActorId)>;

void mapIfSet(ActorId& id, const IdMap& map) {
    if (id != 0)
        id = map(id);
}

void mapEntry(StackEntry& entry, const IdMap& map) {
    for (std::size_t i = entry.anyOf.size(); i-- > 0;) {
        entry.anyOf[i] = map(entry.anyOf[i]);
        if (entry.anyOf[i] != 0)
            continue;
        entry.anyOf.erase(entry.anyOf.begin() + static_cast<std::ptrdiff_t>(i));
        if (i < entry.weights.size())
            entry.weights.erase(entry.weights.begin() + static_cast<std::ptrdiff_t>(i));
    }
    mapIfSet(entry.faceToward, map);
    mapIfSet(entry.until, map);
}

void mapPath(Path& path, const IdMap& map) {
    std::vector states(path.states().begin(), path.states().end());
    for (PathState& state : states)
        mapIfSet(state.goal, map);
    if (!std::ranges::equal(states, path.states()))
        path = Path({path.keys().begin(), path.keys().end()}, std::move(states),
                    {path.glances().begin(), path.glances().end()});
}

/// A part of the kinds that stand for many people, else null.
template <class Part>
Part* ofMembers(const Actor& actor, const auto& partOf) {
    return byKind(
        actor, [&](const OneOf<Crowd, Source> auto& people) { return partOf(people); },
        [](const OneOf<Agent, Goal, Obstacle, Area, Underlay, Door, Cue, Gauge, Level, Link, Lift, Camera,
                       Zone> auto&) -> Part* { return nullptr; });
}

} // namespace

const Intent* intentOf(const Actor& actor) {
    return byKind(
        actor, [](const OneOf<Agent, Crowd, Source> auto& people) { return &people.intent; },
        [](const OneOf<Goal, Obstacle, Area, Underlay, Door, Cue, Gauge, Level, Link, Lift, Camera,
                       Zone> auto&) -> const Intent* { return nullptr; });
}

const std::vector<StackEntry>* stackOf(const Actor& actor) {
    return byKind(
        actor, [](const OneOf<Agent, Crowd, Source> auto& people) { return &people.intent.goals; },
        [](const Cue& cue) { return &cue.goals; },
        [](const OneOf<Goal, Obstacle, Area, Underlay, Door, Gauge, Level, Link, Lift, Camera, Zone> auto&)
            -> const std::vector<StackEntry>* { return nullptr; });
}

const std::vector<ProfileShare>* mixOf(const Actor& actor) {
    return ofMembers<const std::vector<ProfileShare>>(actor, [](const auto& people) { return &people.mix; });
}

const std::vector<CharacterShare>* charactersOf(const Actor& actor) {
    return ofMembers<const std::vector<CharacterShare>>(
        actor, [](const auto& people) { return &people.characters; });
}

const std::vector<std::uint32_t>* omittedOf(const Actor& actor) {
    return ofMembers<const std::vector<std::uint32_t>>(actor,
                                                       [](const auto& people) { return &people.omitted; });
}

const Polygon* polygonOf(const Actor& actor) {
    return byKind(
        actor,
        [](const OneOf<Obstacle, Goal, Gauge> auto& body) { return std::get_if<Polygon>(&body.shape); },
        [](const Area& area) { return &area.shape; },
        [](const OneOf<Crowd, Source, Zone> auto& body) { return &body.region; },
        [](const Lift& lift) { return &lift.shaft; },
        [](const OneOf<Agent, Underlay, Door, Cue, Level, Link, Camera> auto&) -> const Polygon* {
            return nullptr;
        });
}

Intent* intentOf(Actor& actor) {
    return const_cast<Intent*>(intentOf(std::as_const(actor)));
}

std::vector<StackEntry>* stackOf(Actor& actor) {
    return const_cast<std::vector<StackEntry>*>(stackOf(std::as_const(actor)));
}

std::vector<ProfileShare>* mixOf(Actor& actor) {
    return const_cast<std::vector<ProfileShare>*>(mixOf(std::as_const(actor)));
}

std::vector<CharacterShare>* charactersOf(Actor& actor) {
    return const_cast<std::vector<CharacterShare>*>(charactersOf(std::as_const(actor)));
}

std::vector<std::uint32_t>* omittedOf(Actor& actor) {
    return const_cast<std::vector<std::uint32_t>*>(omittedOf(std::as_const(actor)));
}

Polygon* polygonOf(Actor& actor) {
    return const_cast<Polygon*>(polygonOf(std::as_const(actor)));
}

void forEachReference(const Actor& actor, const std::function<void(ActorId)>& visit) {
    const auto visitIfSet = [&](ActorId id) {
        if (id != 0)
            visit(id);
    };
    if (const auto* stack = stackOf(actor))
        for (const StackEntry& entry : *stack) {
            std::ranges::for_each(entry.anyOf, visit);
            visitIfSet(entry.faceToward);
            visitIfSet(entry.until);
        }
    byKind(
        actor,
        [&](const Agent& agent) {
            for (const Acquaintance& known : agent.knows)
                visit(known.person);
            for (const PathState& state : agent.path.states())
                visitIfSet(state.goal);
        },
        [&](const Goal& goal) { visitIfSet(goal.sharesQueueOf); },
        [&](const Link& link) {
            visitIfSet(link.from.level);
            visitIfSet(link.to.level);
        },
        [&](const Lift& lift) { std::ranges::for_each(lift.levels, visit); },
        [&](const Camera& camera) {
            visitIfSet(camera.follows);
            std::ranges::for_each(camera.keepClear, visit);
        },
        [](const OneOf<Obstacle, Area, Crowd, Underlay, Source, Door, Cue, Gauge, Level, Zone> auto&) {});
    visitIfSet(actor.level);
}

void mapReferences(Actor& actor, const IdMap& map) {
    if (auto* stack = stackOf(actor)) {
        for (StackEntry& entry : *stack)
            mapEntry(entry, map);
        std::erase_if(*stack, [](const StackEntry& entry) { return entry.anyOf.empty(); });
    }
    byKind(
        actor,
        [&](Agent& agent) {
            for (Acquaintance& known : agent.knows)
                known.person = map(known.person);
            std::erase_if(agent.knows, [](const Acquaintance& known) { return known.person == 0; });
            mapPath(agent.path, map);
        },
        [&](Goal& goal) { mapIfSet(goal.sharesQueueOf, map); },
        [&](Link& link) {
            mapIfSet(link.from.level, map);
            mapIfSet(link.to.level, map);
        },
        [&](Lift& lift) {
            std::ranges::transform(lift.levels, lift.levels.begin(), map);
            std::erase(lift.levels, 0);
        },
        [&](Camera& camera) {
            mapIfSet(camera.follows, map);
            std::ranges::transform(camera.keepClear, camera.keepClear.begin(), map);
            std::erase(camera.keepClear, 0);
        },
        [](OneOf<Obstacle, Area, Crowd, Underlay, Source, Door, Cue, Gauge, Level, Zone> auto&) {});
    mapIfSet(actor.level, map);
}

bool canBeGoal(const Actor& actor) {
    return actor.as<Goal>() || actor.as<Agent>();
}

bool isOnOneLevel(const Actor& actor) {
    return byKind(
        actor, [](const OneOf<Cue, Level, Link, Lift, Camera> auto&) { return false; },
        [](const OneOf<Agent, Goal, Obstacle, Area, Crowd, Underlay, Source, Door, Gauge, Zone> auto&) {
            return true;
        });
}

ActorId firstLevelOf(const Scene& scene) {
    const auto first =
        std::ranges::find_if(scene.actors, [](const Actor& actor) { return actor.as<Level>(); });
    return first != scene.actors.end() ? first->id : 0;
}

bool isOn(const Actor& actor, ActorId level, ActorId firstLevel) {
    const auto isIt = [&](ActorId id) {
        return (id != 0 ? id : firstLevel) == (level != 0 ? level : firstLevel);
    };
    if (const auto* link = actor.as<Link>())
        return isIt(link->from.level) || isIt(link->to.level);
    if (const auto* lift = actor.as<Lift>())
        return lift->levels.empty() || std::ranges::any_of(lift->levels, isIt);
    return isOnOneLevel(actor) && isIt(actor.level);
}

const Actor* mainCameraOf(const Scene& scene) {
    const auto main = std::ranges::find_if(
        scene.actors, [](const Actor& actor) { return actor.as<Camera>() && actor.as<Camera>()->isMain; });
    return main != scene.actors.end() ? &*main : nullptr;
}

bool isApproved(const Actor& actor) {
    const auto* agent = actor.as<Agent>();
    return agent != nullptr && agent->approved && !agent->path.empty();
}

bool isInLayout(const Actor& actor, const Settings& settings) {
    const auto* obstacle = actor.as<Obstacle>();
    return obstacle == nullptr || obstacle->layout.empty() || obstacle->layout == settings.layout;
}

Agent agentOfKind(const Profile& profile, Vec2 position) {
    return {
        .position = position, .radius = profile.radius, .maxSpeed = profile.maxSpeed, .kind = profile.name};
}

} // namespace throng
