#include "ui/document/actor_edits.h"

#include "core/levels/building.h"
#include "core/scene/crowd_members.h"
#include "core/scene/shapes.h"
#include "geometry/floor.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

UniqueNames groupLabelsOf(const Scene& scene) {
    UniqueNames labels;
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>(); agent && !agent->group.empty())
            labels.take(agent->group);
    return labels;
}

Vec2 directionOf(Axis axis) {
    return axis == Axis::X ? Vec2{1, 0} : Vec2{0, 1};
}

/// Where nobody can stand on a level.
std::vector<Polygon> solidsOn(const Document& document, ActorId level) {
    std::vector<Polygon> solids = obstaclePieces(document.scene(), level);
    const Storey& storey = document.building().storeys()[document.building().patchOf(level)];
    for (const auto* cuts : {&storey.wells, &storey.solids})
        solids.insert(solids.end(), cuts->begin(), cuts->end());
    return solids;
}

} // namespace

Actor newActor(const Document& document, const QString& noun, decltype(Actor::body) body) {
    Actor actor{document.freshId(), Namer(document.scene()).take(noun.toStdString() + " 1"), std::move(body)};
    actor.level = isOnOneLevel(actor) ? document.level() : 0;
    return actor;
}

Edit copiesOf(const Document& document, std::vector<Actor> actors,
              const std::function<ActorId(ActorId)>& outsider, ActorId firstId) {
    std::unordered_map<ActorId, ActorId> copies;
    Namer namer(document.scene());
    ActorId id = std::max(firstId, document.freshId());
    for (Actor& actor : actors) {
        actor.id = copies[actor.id] = id++;
        actor.name = namer.take(actor.name);
        actor.hidden = actor.locked = false;
    }
    UniqueNames labels = groupLabelsOf(document.scene());
    std::unordered_map<std::string, std::string> groups;
    for (Actor& actor : actors) {
        mapReferences(actor, [&](ActorId old) { return copies.contains(old) ? copies[old] : outsider(old); });
        auto* agent = actor.as<Agent>();
        if (!agent)
            continue;
        const auto owner = copies.find(crowdOf(agent->standsFor));
        agent->standsFor = owner == copies.end() ? 0 : memberId(owner->second, numberOf(agent->standsFor));
        // Copies walk with each other, and not with the originals.
        if (!agent->group.empty() && !groups.contains(agent->group))
            groups[agent->group] = labels.takeLike(agent->group);
        agent->group = groups[agent->group];
    }
    return putting(std::move(actors));
}

Edit moved(std::vector<Actor> actors, Vec2 offset) {
    for (Actor& actor : actors)
        move(actor, offset);
    return putting(std::move(actors));
}

Edit aligned(std::vector<Actor> actors, Axis axis, double share) {
    const auto placeOf = [&](const Box& box) {
        return dot(lerp(box.low, box.high, share), directionOf(axis));
    };
    const double line = placeOf(boundsOf(actors));
    for (Actor& actor : actors)
        move(actor, directionOf(axis) * (line - placeOf(boundsOf(actor))));
    return putting(std::move(actors));
}

Edit distributed(std::vector<Actor> actors, Axis axis) {
    if (actors.size() < 3)
        return {};
    const auto placeOf = [&](const Actor& actor) { return dot(boundsOf(actor).centre(), directionOf(axis)); };
    std::stable_sort(actors.begin(), actors.end(),
                     [&](const Actor& a, const Actor& b) { return placeOf(a) < placeOf(b); });
    const double first = placeOf(actors.front());
    const double spacing = (placeOf(actors.back()) - first) / static_cast<double>(actors.size() - 1);
    for (std::size_t i = 1; i + 1 < actors.size(); ++i)
        move(actors[i], directionOf(axis) * (first + spacing * static_cast<double>(i) - placeOf(actors[i])));
    return putting(std::move(actors));
}

Edit sentTo(std::vector<Actor> actors, ActorId goal, StackEnd end) {
    std::erase_if(actors, [&](const Actor& actor) { return !stackOf(actor) || actor.id == goal; });
    const std::vector<ActorId> only{goal};
    for (Actor& actor : actors) {
        std::vector<StackEntry>& stack = *stackOf(actor);
        if (stack.empty() || (end == StackEnd::Top ? stack.front() : stack.back()).anyOf != only)
            stack.insert(end == StackEnd::Top ? stack.begin() : stack.end(), {only});
    }
    return putting(std::move(actors));
}

Edit grouped(const Document& document, bool together) {
    const std::string label =
        together ? groupLabelsOf(document.scene()).takeNumbered(Text::tr("Group").toStdString(), 1) : "";
    std::vector<Actor> actors = document.selectedActors();
    std::erase_if(actors, [](const Actor& actor) { return !actor.as<Agent>(); });
    for (Actor& actor : actors)
        actor.as<Agent>()->group = label;
    return putting(std::move(actors));
}

Edit introduced(std::vector<Actor> actors) {
    std::erase_if(actors, [](const Actor& actor) { return !actor.as<Agent>(); });
    for (Actor& actor : actors) {
        std::vector<Acquaintance>& knows = actor.as<Agent>()->knows;
        std::unordered_set<ActorId> known{actor.id};
        for (const Acquaintance& acquaintance : knows)
            known.insert(acquaintance.person);
        for (const Actor& other : actors)
            if (!known.contains(other.id))
                knows.push_back({other.id});
    }
    return putting(std::move(actors));
}

Edit brokenUp(const Document& document, std::span<const Actor> actors, const Frame& start) {
    const Scene& scene = document.scene();
    std::map<ActorId, Floor> floors; // by level
    std::unordered_map<ActorId, Vec2> places;
    for (const Pose& pose : start.poses)
        places[(*start.cast)[pose.member].id] = pose.position;

    std::unordered_set<ActorId> pinned;
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>())
            pinned.insert(agent->standsFor);

    std::vector<ActorId> crowds;
    std::vector<Actor> people;
    for (const Actor& actor : actors) {
        if (!actor.as<Crowd>())
            continue;
        crowds.push_back(actor.id);
        if (!floors.contains(actor.level))
            floors.try_emplace(actor.level, areaIn(scene, actor.level), solidsOn(document, actor.level));
        const RoomTest hasRoom = [&floor = floors.at(actor.level)](Vec2 centre, double radius) {
            return floor.hasRoom(centre, radius);
        };
        for (Actor& member : membersOf(actor, scene, hasRoom)) {
            member.level = actor.level;
            if (const auto place = places.find(member.id); place != places.end())
                member.as<Agent>()->position = place->second;
            if (!pinned.contains(member.id) && !isOmitted(member.id, actor))
                people.push_back(std::move(member));
        }
    }
    Edit edit = copiesOf(document, std::move(people), [](ActorId id) { return id; });
    edit.remove = std::move(crowds);
    return edit;
}

} // namespace throng::ui
