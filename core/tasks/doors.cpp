#include "core/tasks/doors.h"

#include "core/scene/door_times.h"
#include "core/scene/shapes.h"
#include "core/steering/retreat.h"
#include "core/tasks/wayfinding.h"

namespace throng {
namespace {

/// Whoever is still in a door so many seconds after its time is moved aside.
constexpr double longestGrace = 8;

/// Stops those who walk up to the door. Returns whether anyone is in it.
bool clearDoorway(DoorWork world, const Door& door) {
    bool occupied = false;
    for (const BodyIndex body : world.present()) {
        const Disk disk = world.diskOf(body);
        const Vec2 toward = nearestPoint(door.span, disk.centre) - disk.centre;
        const double gap = length(toward) - disk.radius - door.thickness / 2;
        if (gap < 0 && !world.instinctOf(body).dead) {
            occupied = true;
            continue;
        }
        if (gap >= 1 || world.driveOf(body) != Drive::Steered)
            continue;
        // Those who have all but stopped are not pushed in from behind.
        if (dot(world.velocityOf(body), unit(toward)) < 0.6)
            world.contacts().thresholds.push_back({body, ContactSolver::Contact::wall, unit(toward),
                                                   std::max(0.0, gap - ContactSolver::touchingGap)});
        if (dot(world.stanceOf(body).wish, unit(toward)) > 0.3) {
            world.taskOf(body).way.pacing.limit = static_cast<float>(std::max(0.0, 1.5 * (gap - 0.25)));
            world.wake(body);
        }
    }
    return occupied;
}

bool shutsNow(DoorWork world, const Door& door) {
    const std::size_t switches = switchesBy(door, world.time());
    return switches == 0 || world.steps() == 0 || world.time() > door.switches[switches - 1] + longestGrace ||
           !clearDoorway(world, door);
}

/// The first shut door on a route, and the spot before it.
std::optional<Vec2> doorstepOn(TaskReader world, const std::vector<Vec2>& points, const Disk& walker) {
    Vec2 from = walker.centre;
    for (const Vec2 to : points) {
        std::optional<Vec2> nearest;
        for (const Actor* actor : world.compiled()->doors()) {
            const Door& door = *actor->as<Door>();
            if (std::ranges::count(world.doors().shut, actor->id, &ShutDoor::door) == 0 ||
                distance(door.span, Segment{from, to}) > walker.radius + door.thickness / 2)
                continue;
            const Vec2 along = door.span.to - door.span.from;
            const Vec2 inset = unit(along) * std::min(length(along) / 2, 1.0);
            const Vec2 threshold = nearestPoint({door.span.from + inset, door.span.to - inset},
                                                nearestPoint({from, to}, nearestPoint(door.span, from)));
            const double side = sideOf(door.span.from, door.span.to, from) > 0 ? 1 : -1;
            const Vec2 spot =
                threshold + leftOf(unit(along)) * (side * (door.thickness / 2 + walker.radius + 0.5));
            if (!nearest || distance(from, spot) < distance(from, *nearest))
                nearest = spot;
        }
        if (nearest)
            return nearest;
        from = to;
    }
    return std::nullopt;
}

} // namespace

bool workDoors(DoorWork world) {
    std::vector<ShutDoor> shut;
    std::vector<ActorId> forGood;
    world.contacts().thresholds.clear();
    for (const Actor* actor : world.compiled()->doors()) {
        const Door& door = *actor->as<Door>();
        if (!isMeantShut(door, world.time()) ||
            (std::ranges::count(world.doors().shut, actor->id, &ShutDoor::door) == 0 &&
             !shutsNow(world, door)))
            continue;
        shut.push_back({actor->id, piecesOf(door)});
        if (switchesBy(door, world.time()) == door.switches.size())
            forGood.push_back(actor->id);
    }
    const bool changed = shut != world.doors().shut || forGood != world.doors().shutForGood;
    world.doors().shut = std::move(shut);
    world.doors().shutForGood = std::move(forGood);
    return changed;
}

void buildMaps(Access<Environment, const Creatures> world) {
    const auto mapWith = [&](bool allShutDoors) {
        std::vector<Polygon> blockers = world.creatures().fallen;
        for (const ShutDoor& shut : world.doors().shut)
            if (allShutDoors || std::ranges::count(world.doors().shutForGood, shut.door) > 0)
                blockers.insert(blockers.end(), shut.pieces.begin(), shut.pieces.end());
        return world.compiled()->mapWith(blockers);
    };
    world.map() = mapWith(true);
    world.doors().eventualMap =
        world.doors().shutForGood.size() == world.doors().shut.size() ? world.map() : mapWith(false);
}

std::optional<Route> routeToDoorstep(TaskReader world, BodyIndex body) {
    const RouteMap& eventualMap = world.doors().eventualMap;
    if (eventualMap.graph == world.map().graph)
        return std::nullopt;
    const Disk walker = world.diskOf(body);
    const auto through = shortestRoute(world, body, world.taskOf(body).target, eventualMap);
    if (!through)
        return std::nullopt;
    const auto doorstep = doorstepOn(world, pointsOf(*through, *eventualMap.graph, walker.radius), walker);
    const auto route = doorstep ? world.planner().plan(walker, Circle{*doorstep, 0.5}) : std::nullopt;
    return route.value_or(Route{{}, walker.centre});
}

void waitAtDoorstep(TaskWriter world, BodyIndex body, std::span<const BodyIndex> close) {
    const Stance& stance = world.stanceOf(body);
    const double stoppingWay = 0.3 * length(world.velocityOf(body));
    const auto waitsAhead = [&](BodyIndex other) {
        const Stance& theirs = world.stanceOf(other);
        return theirs.wish == Vec2{} && !theirs.settled &&
               LanePlace(world.bodies(), body, stance.wish, other).blocks(0.25 + stoppingWay, 0);
    };
    if (stance.toGo < 0.1 + stoppingWay || std::ranges::any_of(close, waitsAhead))
        world.taskOf(body).way.doorstep = Doorstep::Waiting;
}

} // namespace throng
