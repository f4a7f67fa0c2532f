#include "ui/canvas/stage.h"

#include "core/render/plan.h"
#include "core/scene/crowd_members.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/paths.h"

namespace throng::ui {
namespace {

/// How near the pointer must come, in pixels.
constexpr double pickReach = 5;

/// No body is larger, in metres.
constexpr double largestRadius = 16;

/// Picking goes on while a run plays, so it looks at no more keys of pinned paths than this.
constexpr std::size_t mostPickedKeys = 30'000;

bool hasPlace(const Actor& actor) {
    return !std::holds_alternative<std::monostate>(shapeOf(actor));
}

bool isNear(const Ring& line, Vec2 place, double reach) {
    for (std::size_t i = 0; i < line.size(); ++i)
        if (distance(Segment{line[i > 0 ? i - 1 : 0], line[i]}, place) <= reach)
            return true;
    return false;
}

bool isAt(const Underlay& underlay, const Box& box, Vec2 place, double reach) {
    if (underlay.lines.empty())
        return !box.grown(-reach).contains(place);
    return std::ranges::any_of(
        underlay.lines, [&](const Ring& line) { return isNear(line, place - underlay.position, reach); });
}

/// What lies under or over everything is picked by its lines, which leaves its inside to the rubber band.
bool isAt(const Actor& actor, Vec2 place, double reach, bool selected) {
    const Box box = boundsOf(actor);
    reach += thicknessOf(actor) / 2;
    if (!box.grown(reach).contains(place))
        return false;
    if (const auto circle = circleOf(actor))
        return distance(circle->centre, place) <= circle->radius + reach;
    bool near = false;
    forEachEdge(actor, [&](const Segment& side) { near = near || distance(side, place) <= reach; });
    return near ||
           byKind(
               actor, [&](const Underlay& underlay) { return selected || isAt(underlay, box, place, reach); },
               [&](const OneOf<Goal, Obstacle, Crowd, Source> auto&) {
                   return polygonOf(actor) && contains(*polygonOf(actor), place);
               },
               [](const OneOf<Area, Gauge, Door, Agent, Cue> auto&) { return false; });
}

bool isAtQueueOrPlace(const Goal& goal, Vec2 point, double reach) {
    reach = std::max(reach, placeRadius);
    return isNear(goal.queue, point, reach) || std::ranges::any_of(goal.places, [&](const Place& place) {
               return distance(place.position, point) <= reach;
           });
}

/// Of those that overlap, the least is picked.
double sizeOf(const Actor& actor) {
    const Vec2 size = boundsOf(actor).size();
    const double area = polygonOf(actor) ? areaOf(*polygonOf(actor)) : size.x * size.y;
    return byKind(
        actor, [&](const Underlay& underlay) { return underlay.lines.empty() ? area : infinity; },
        [&](const Obstacle&) { return wallOf(actor) ? 0 : area; },
        [](const OneOf<Door, Gauge> auto&) { return -1.0; },
        [&](const OneOf<Agent, Goal, Area, Crowd, Source, Cue> auto&) { return area; });
}

using Test = std::function<bool(const Actor*)>;

const Pose* poseAt(const Stage& stage, Vec2 place, double reach, const Test& counts) {
    const Box near = boxAround(place, largestRadius + reach);
    const Pose* best = nullptr;
    for (const Pose& pose : stage.frame().poses) {
        if (!near.contains(pose.position))
            continue;
        const CastMember& member = (*stage.frame().cast)[pose.member];
        const double gap = distance(pose.position, place) - member.radius;
        if (gap < reach && counts(stage.document.find(ownerOf(member.id)))) {
            reach = gap;
            best = &pose;
        }
    }
    return best;
}

const Actor* shapeAt(const Stage& stage, Vec2 place, double reach, const Test& counts) {
    const Actor* best = nullptr;
    double least = infinity;
    std::size_t keys = 0;
    for (const Actor& actor : stage.document.scene().actors) {
        const Path* path = pathOf(actor);
        if ((actor.as<Agent>() && !path && !stage.isPreRolled()) || !counts(&actor))
            continue;
        const bool selected = stage.document.isSelected(actor.id);
        bool isHit = false;
        if (path)
            isHit = (selected || stage.options.pinnedPaths) &&
                    (keys += path->keys().size()) <= mostPickedKeys && isNear(lineOf(*path), place, reach);
        else
            isHit = isAt(actor, place, reach, selected) ||
                    (actor.as<Goal>() && isAtQueueOrPlace(*actor.as<Goal>(), place, reach));
        // Many paths end in one goal, which must stay within reach.
        if (const double size = !isHit              ? 0
                                : path && !selected ? 1e3
                                                    : sizeOf(actor);
            isHit && size <= least) {
            least = size;
            best = &actor;
        }
    }
    return best;
}

} // namespace

bool Stage::shows(const Actor& actor) const {
    return !actor.hidden && hasPlace(actor) && isInLayout(actor, document.scene().settings);
}

const Pose* Stage::poseOf(ActorId person) const {
    if (const Actor* actor = document.find(person); person == 0 || (actor && !actor->as<Agent>()))
        return nullptr;
    // A cast that grows keeps its numbers, so the index is mostly still right.
    const Cast& cast = *frame().cast;
    const auto numberOf = [&]() -> std::optional<std::uint32_t> {
        const auto found = _members.find(person);
        return found != _members.end() && found->second < cast.size() && cast[found->second].id == person
                   ? std::optional(found->second)
                   : std::nullopt;
    };
    const auto present = [&] { return numberOf() ? poseIn(frame(), *numberOf()) : nullptr; };
    if (!present() && std::exchange(_indexedCast, frame().cast) != frame().cast) {
        _members.clear();
        cast.forEach([&](std::uint32_t number, const CastMember& member) { _members[member.id] = number; });
    }
    return present();
}

std::optional<Vec2> Stage::placeOf(ActorId id) const {
    const Actor* actor = document.find(id);
    if (const Pose* pose = poseOf(id))
        return pose->position;
    if (!actor || !hasPlace(*actor) || (actor->as<Agent>() && isLive()))
        return {};
    return boundsOf(*actor).centre();
}

std::vector<Actor> Stage::movableSelection() const {
    std::vector<Actor> actors = document.selectedActors();
    std::erase_if(actors, [&](const Actor& actor) { return actor.locked || !shows(actor); });
    for (Actor& actor : actors)
        if (auto* agent = actor.as<Agent>(); agent && isLive() && agent->path.empty())
            agent->position = placeOf(actor.id).value_or(agent->position);
    return actors;
}

ActorId Stage::pick(Vec2 place, Pick which) const {
    const Test counts = [&](const Actor* actor) {
        return actor && shows(*actor) && (which != Pick::Unlocked || !actor->locked) &&
               (which != Pick::NewGoals || (canBeGoal(*actor) && !document.isSelected(actor->id)));
    };
    const double reach = pickReach / camera.scale;
    const Pose* pose = poseAt(*this, place, reach, counts);
    const ActorId person = pose ? (*frame().cast)[pose->member].id : 0;
    if (pose && (pose->activity != Activity::Flying || ownerOf(person) == person))
        return person;
    // A target can be grabbed through the swarm that chases it. A path is no place to send anyone.
    const Actor* shape = shapeAt(*this, place, reach, [&](const Actor* actor) {
        return counts(actor) && (!pose || (actor->as<Goal>() && circleOf(*actor))) &&
               !(which == Pick::NewGoals && pathOf(*actor));
    });
    return shape ? shape->id : person;
}

std::vector<ActorId> Stage::within(const Box& box) const {
    std::vector<ActorId> found;
    for (const Actor& actor : document.scene().actors) {
        if (!shows(actor) || actor.locked)
            continue;
        Box bounds;
        if (!actor.as<Agent>() || (isPreRolled() && box.contains(boundsOf(actor).centre())))
            bounds = boundsOf(actor);
        else if (const auto place = placeOf(actor.id))
            bounds.add(*place);
        if (!bounds.empty() && box.contains(bounds.low) && box.contains(bounds.high))
            found.push_back(actor.id);
    }
    return found;
}

} // namespace throng::ui
