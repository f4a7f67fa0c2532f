#include "ui/document/goal_edits.h"

#include "core/scene/visiting.h"
#include "geometry/portable_math.h"
#include "ui/document/actor_shapes.h"

namespace throng::ui {
namespace {

/// Between a goal and the head of its queue, in metres.
constexpr double headRoom = 0.5;

constexpr int placeDirections = 24;

Vec2 borderPointNear(const Actor& goal, Vec2 point) {
    if (const auto circle = circleOf(goal))
        return circle->centre + unit(point - circle->centre, {1, 0}) * circle->radius;
    return nearestPointOnBorder(*polygonOf(goal), point);
}

double distanceTo(const Actor& goal, Vec2 point) {
    if (const auto circle = circleOf(goal))
        return std::max(distance(circle->centre, point) - circle->radius, 0.0);
    return contains(*polygonOf(goal), point) ? 0 : distance(borderPointNear(goal, point), point);
}

double distanceToPlaces(const Goal& goal, Vec2 point) {
    double least = infinity;
    for (const Place& place : goal.places)
        least = std::min(least, distance(place.position, point));
    return least;
}

Vec2 toCentimetres(Vec2 point) {
    return Vec2{std::round(point.x * 100), std::round(point.y * 100)} / 100;
}

/// Nobody would ever queue for a goal that serves all at once.
void limitCapacity(Goal& goal) {
    if (!goal.capacity && goal.places.empty())
        goal.capacity = 1;
}

} // namespace

const Actor* goalNearest(const Document& document, Vec2 point) {
    const Actor* nearest = nullptr;
    double least = infinity;
    for (const Actor& actor : document.scene().actors) {
        if (!actor.as<Goal>() || actor.hidden || actor.locked || !document.isInHand(actor))
            continue;
        const double gap = std::min(distanceTo(actor, point), distanceToPlaces(*actor.as<Goal>(), point));
        if (gap <= least) {
            least = gap;
            nearest = &actor;
        }
    }
    return nearest;
}

Box extentOf(const Actor& actor) {
    Box box = boundsOf(actor);
    byKind(
        actor,
        [&](const Goal& goal) {
            box.add(throng::boundsOf(goal.queue));
            for (const Place& place : goal.places)
                box.add(place.position);
        },
        [&](const Agent& agent) {
            for (const PathKey& key : agent.path.keys())
                box.add(key.position);
        },
        [](const OneOf<Obstacle, Area, Crowd, Underlay, Source, Door, Cue, Gauge, Level, Link, Lift, Camera,
                       Zone> auto&) {});
    return box;
}

Ring queueOutside(const Actor& goal, Ring line) {
    if (line.size() < 2 || distanceTo(goal, line[0]) > 0)
        return line;
    while (line.size() > 2 && distanceTo(goal, line[1]) <= headRoom)
        line.erase(line.begin());
    Vec2 outside = line[1];
    if (distanceTo(goal, outside) <= headRoom + leastSize)
        return line;
    for (Vec2 inside = line[0]; distance(inside, outside) > 0.001;) {
        const Vec2 middle = lerp(inside, outside, 0.5);
        (distanceTo(goal, middle) < headRoom ? inside : outside) = middle;
    }
    line[0] = toCentimetres(outside);
    return line;
}

Edit queueGiven(const Document& document, const Actor& goal, Ring line) {
    Edit edit =
        document.isSelected(goal.id) ? queueShared(document.scene(), document.selection(), goal.id) : Edit{};
    std::erase_if(edit.put, [&](const Edit::Put& put) { return put.actor.id == goal.id; });
    Goal& holder = *edit.put.emplace_back(Edit::Put{goal}).actor.as<Goal>();
    holder.queue = std::move(line);
    holder.sharesQueueOf = 0;
    limitCapacity(holder);
    return edit;
}

Edit queueShared(const Scene& scene, const std::vector<ActorId>& goals, ActorId holder) {
    std::unordered_set<ActorId> joining(goals.begin(), goals.end());
    joining.erase(holder);
    Edit edit;
    for (const Actor& actor : scene.actors) {
        const auto* before = actor.as<Goal>();
        if (!before || !(joining.contains(actor.id) || joining.contains(before->sharesQueueOf)))
            continue;
        Goal& goal = *edit.put.emplace_back(Edit::Put{actor}).actor.as<Goal>();
        goal.queue.clear();
        goal.sharesQueueOf = holder;
        if (holder != 0)
            limitCapacity(goal);
    }
    return edit;
}

Place freePlaceAt(const Actor& goal) {
    const Box box = boundsOf(goal);
    Place best;
    double most = -1;
    for (int i = 0; i < placeDirections; ++i) {
        const Vec2 way = directionAt(2 * pi * i / placeDirections);
        const Vec2 point =
            borderPointNear(goal, box.centre() + Vec2{way.x * box.size().x, way.y * box.size().y} / 2);
        if (const double room = distanceToPlaces(*goal.as<Goal>(), point); room > most + 1e-6) {
            most = room;
            best.position = toCentimetres(point);
        }
    }
    return best;
}

} // namespace throng::ui
