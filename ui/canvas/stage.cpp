#include "ui/canvas/stage.h"

#include "core/render/level_plan.h"
#include "core/render/plan.h"
#include "core/scene/crowd_members.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"
#include "ui/document/links.h"
#include "ui/document/paths.h"

namespace throng::ui {
namespace {

/// How near the pointer must come, in pixels.
constexpr double pickReach = 5;

/// No body is larger, in metres.
constexpr double largestRadius = 16;

/// Picking goes on while a run plays, so it looks at no more keys of pinned paths than this.
constexpr std::size_t mostPickedKeys = 30'000;

/// The paths of more approved people than this would be a tangle.
constexpr std::size_t mostApprovedPaths = 20;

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
               [&](const OneOf<Goal, Obstacle, Crowd, Source, Lift> auto&) {
                   return polygonOf(actor) && contains(*polygonOf(actor), place);
               },
               [&](const Link& link) { return contains(outlineOf(link), place); },
               [](const OneOf<Area, Gauge, Door, Agent, Cue, Level, Camera, Zone> auto&) { return false; });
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
        [](const OneOf<Door, Gauge, Camera> auto&) { return -1.0; },
        [&](const OneOf<Agent, Goal, Area, Crowd, Source, Cue, Level, Link, Lift, Zone> auto&) {
            return area;
        });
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
        if (gap < reach && stage.shows(pose) && counts(stage.document.find(ownerOf(member.id)))) {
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
        if ((actor.as<Agent>() && !path && !stage.isPreRolled()) ||
            (!path && !stage.document.isInHand(actor)) || !counts(&actor))
            continue;
        const bool selected = stage.document.isSelected(actor.id);
        bool isHit = false;
        if (path)
            isHit = stage.showsPathOf(actor) && (keys += path->keys().size()) <= mostPickedKeys &&
                    std::ranges::any_of(stage.pathInHand(actor),
                                        [&](const Path& part) { return isNear(lineOf(part), place, reach); });
        else if (actor.as<Camera>())
            isHit = distance(stage.viewpointOf(actor).position, place) <= 2.4 * reach;
        else if (const auto* crowd = actor.as<Crowd>();
                 crowd && !selected && stage.document.scene().settings.preRoll > 0)
            // They have long left it, and it may cover the whole floor.
            isHit = distance(nearestPointOnBorder(crowd->region, place), place) <= reach;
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

bool Stage::isInPlay(const Actor& actor) const {
    return !actor.hidden && hasPlace(actor) && isInLayout(actor, document.scene().settings);
}

bool Stage::shows(const Actor& actor) const {
    const Pose* pose = actor.as<Agent>() && document.levels().size() > 1 && (pathOf(actor) || !isPreRolled())
                           ? poseOf(actor.id)
                           : nullptr;
    return isInPlay(actor) && (pose ? shows(*pose) : document.isInHand(actor));
}

bool Stage::shows(const Pose& pose) const {
    return document.levels().size() < 2 || document.plan().opacityOf(pose) > 0;
}

ActorId Stage::levelOf(ActorId id) const {
    if (const Pose* pose = poseOf(id))
        return document.levelMeant(pose->level);
    const Actor* actor = document.find(ownerOf(id));
    if (!actor || actor->as<Level>())
        return actor ? id : 0;
    if (document.isInHand(*actor))
        return document.level();
    const auto* link = actor->as<Link>();
    const auto* lift = actor->as<Lift>();
    return document.levelMeant(link ? link->from.level : lift ? lift->levels.front() : actor->level);
}

bool Stage::showsPathOf(const Actor& pinned) const {
    if (!isApproved(pinned))
        return options.pinnedPaths || document.isSelected(pinned.id);
    return document.isMended(pinned.id) ||
           (document.isSelected(pinned.id) && document.selection().size() <= mostApprovedPaths);
}

std::vector<Path> Stage::pathInHand(const Actor& pinned) const {
    if (document.levels().size() < 2)
        return {*pathOf(pinned)};
    // The level has all that is nearer to its ground than halfway to the next.
    const Storey& storey = document.plan().storey();
    double below = -infinity;
    double above = infinity;
    for (const Storey& other : document.building().storeys()) {
        const double halfway = (other.elevation - storey.elevation) / 2;
        below = halfway < 0 ? std::max(below, halfway) : below;
        above = halfway > 0 ? std::min(above, halfway) : above;
    }
    std::vector<Path> parts;
    std::vector<PathKey> keys;
    bool isHere = document.isInHand(pinned);
    for (const PathKey& key : pathOf(pinned)->keys()) {
        if (const double height = key.z ? *key.z - storey.heightAt(key.position) : 0; key.z)
            isHere = height >= below && height <= above;
        if (isHere)
            keys.push_back(key);
        else if (!keys.empty())
            parts.emplace_back(std::exchange(keys, {}));
    }
    if (!keys.empty())
        parts.emplace_back(std::move(keys));
    return parts;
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

Viewpoint Stage::viewpointOf(const Actor& camera) const {
    return _operators[camera.id].viewpointIn(*camera.as<Camera>(), frame());
}

std::optional<Vec2> Stage::placeOf(ActorId id) const {
    const Actor* actor = document.find(id);
    if (const Pose* pose = poseOf(id))
        return pose->position;
    if (!actor || !hasPlace(*actor) || (actor->as<Agent>() && isLive()) || isApproved(*actor))
        return {};
    return actor->as<Camera>() ? viewpointOf(*actor).position : boundsOf(*actor).centre();
}

std::vector<Actor> Stage::movableSelection() const {
    std::vector<Actor> actors = document.selectedActors();
    std::erase_if(actors, [&](const Actor& actor) {
        return actor.locked || !(intentOf(actor) ? isInPlay(actor) : shows(actor));
    });
    for (Actor& actor : actors) {
        const Pose* pose = isLive() && !pathOf(actor) ? poseOf(actor.id) : nullptr;
        if (pose)
            actor.as<Agent>()->position = pose->position;
        if (pose && document.levelMeant(pose->level) != document.levelMeant(actor.level))
            actor.level = levelOf(actor.id);
    }
    return actors;
}

ActorId Stage::pick(Vec2 place, Pick which) const {
    const Test counts = [&](const Actor* actor) {
        return actor && isInPlay(*actor) && (which != Pick::Unlocked || !actor->locked) &&
               (which != Pick::NewGoals || (canBeGoal(*actor) && !document.isSelected(actor->id)));
    };
    const double reach = pickReach / framing.scale;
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
        if (!(actor.as<Agent>() || actor.as<Camera>()) ||
            (isPreRolled() && !pathOf(actor) && box.contains(boundsOf(actor).centre())))
            bounds = boundsOf(actor);
        else if (const auto place = placeOf(actor.id))
            bounds.add(*place);
        if (!bounds.empty() && box.contains(bounds.low) && box.contains(bounds.high))
            found.push_back(actor.id);
    }
    return found;
}

} // namespace throng::ui
