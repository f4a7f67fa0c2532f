#include "ui/canvas/stage.h"

#include "core/scene/crowd_members.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/actor_shapes.h"

namespace throng::ui {
namespace {

/// How near the pointer must come, in pixels.
constexpr double pickReach = 5;

/// What lies under everything is picked by its border, which leaves its inside to the rubber band.
bool isAt(const Actor& actor, Vec2 place, double reach, bool selected) {
    const Wall* wall = wallOf(actor);
    const Box box = boundsOf(actor);
    reach += wall ? wall->thickness / 2 : 0;
    if (!box.grown(reach).contains(place))
        return false;
    if (const auto circle = circleOf(actor))
        return distance(circle->centre, place) <= circle->radius + reach;
    if (actor.as<Underlay>())
        return selected || !box.grown(-reach).contains(place);
    bool near = false;
    forEachEdge(actor, [&](const Segment& side) { near = near || distance(side, place) <= reach; });
    return near || (polygonOf(actor) && !actor.as<Area>() && contains(*polygonOf(actor), place));
}

} // namespace

ActorId ownerOf(ActorId id) {
    return crowdOf(id) != 0 ? crowdOf(id) : id;
}

bool Stage::shows(const Actor& actor) const {
    return !actor.hidden && !actor.as<Cue>() && isInLayout(actor, document.scene().settings);
}

const Pose* Stage::poseOf(ActorId person) const {
    if (_indexedCast != frame().cast) {
        _indexedCast = frame().cast;
        _members.clear();
        for (std::uint32_t member = 0; member < _indexedCast->size(); ++member)
            _members[(*_indexedCast)[member].id] = member;
    }
    const auto found = _members.find(person);
    return found == _members.end() ? nullptr : poseIn(frame(), found->second);
}

std::optional<Vec2> Stage::placeOf(ActorId id) const {
    const Actor* actor = document.find(id);
    if (actor && !actor->as<Agent>())
        return boundsOf(*actor).centre();
    const Pose* pose = poseOf(id);
    return pose ? std::optional(pose->position) : std::nullopt;
}

std::vector<Actor> Stage::movableSelection() const {
    std::vector<Actor> actors = document.selectedActors();
    std::erase_if(actors, [](const Actor& actor) { return actor.locked || actor.hidden; });
    for (Actor& actor : actors)
        if (auto* agent = actor.as<Agent>(); agent && isLive())
            agent->position = placeOf(actor.id).value_or(agent->position);
    return actors;
}

ActorId Stage::pick(Vec2 place, Pick which) const {
    const auto counts = [&](const Actor* actor) {
        return actor && !actor->hidden && (which != Pick::Unlocked || !actor->locked) &&
               (which != Pick::NewGoals || (canBeGoal(*actor) && !document.isSelected(actor->id)));
    };
    const double reach = pickReach / camera.scale;
    ActorId best = 0;
    double least = reach;
    for (const Pose& pose : frame().poses) {
        const CastMember& member = (*frame().cast)[pose.member];
        const double gap = distance(pose.position, place) - member.radius;
        if (gap < least && counts(document.find(ownerOf(member.id)))) {
            least = gap;
            best = member.id;
        }
    }
    if (best != 0)
        return best;
    least = infinity;
    for (const Actor& actor : document.scene().actors) {
        if (actor.as<Agent>() || !counts(&actor) || !shows(actor) ||
            !isAt(actor, place, reach, document.isSelected(actor.id)))
            continue;
        const Polygon* polygon = polygonOf(actor);
        const Vec2 size = wallOf(actor) ? Vec2{} : boundsOf(actor).size();
        const double area = polygon ? areaOf(*polygon) : size.x * size.y;
        if (area <= least) {
            least = area;
            best = actor.id;
        }
    }
    return best;
}

std::vector<ActorId> Stage::within(const Box& box) const {
    std::vector<ActorId> found;
    for (const Actor& actor : document.scene().actors) {
        if (actor.hidden || actor.locked)
            continue;
        Box bounds;
        if (!actor.as<Agent>())
            bounds = boundsOf(actor);
        else if (const auto place = placeOf(actor.id))
            bounds.add(*place);
        if (!bounds.empty() && box.contains(bounds.low) && box.contains(bounds.high))
            found.push_back(actor.id);
    }
    return found;
}

} // namespace throng::ui
