#include "core/tasks/doors.h"

#include "core/scene/door_times.h"
#include "core/scene/shapes.h"
#include "core/tasks/crossings.h"
#include "core/tasks/waiting.h"
#include "core/tasks/wayfinding.h"
#include <utility>

namespace throng {
namespace {

/// Whoever is still in a door so many seconds after its time is moved aside.
constexpr double longestGrace = 8;

/// For so many seconds after the others have ceased to wait, those who get out still have the right of way.
constexpr double lateAlighting = 12;

/// A door that has switched is laid into the floor at once if anyone is so near it, in metres.
constexpr double doorReach = 0.75;

/// Stops those who walk up to the door. Returns whether anyone is in it.
bool clearDoorway(DoorWork world, const Door& door, PatchIndex level) {
    bool occupied = false;
    for (const BodyIndex body : world.present()) {
        const Disk disk = world.diskOf(body);
        const Vec2 toward = nearestPoint(door.span, disk.centre) - disk.centre;
        const double gap = length(toward) - disk.radius - door.thickness / 2;
        if (gap >= 1 || !isAtLevel(world, body, level))
            continue;
        if (gap < 0 && !world.instinctOf(body).dead) {
            occupied = true;
            continue;
        }
        if (world.driveOf(body) != Drive::Steered)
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

bool shutsNow(DoorWork world, const Door& door, PatchIndex level) {
    const std::size_t switches = switchesBy(door, world.time());
    return switches == 0 || world.steps() == 0 || world.time() > door.switches[switches - 1] + longestGrace ||
           !clearDoorway(world, door, level);
}

/// Whether any of the door can be seen from there.
bool isInSight(const Door& door, const Floor& floor, Vec2 eye) {
    return distance(door.span, eye) < 1.5 ||
           std::ranges::any_of(std::array{0.2, 0.5, 0.8}, [&](double share) {
               const Vec2 point = lerp(door.span.from, door.span.to, share);
               return floor.isOpen(eye, point + normalToward(door, eye) * (door.thickness / 2 + 0.02), 1e-3);
           });
}

bool knowsOf(const Way& way, const ShutDoor& shut) {
    return shut.expected || std::ranges::count(*way.doorsSeenShut, shut.door) > 0;
}

std::vector<Blocker> blockersIn(Access<const Environment, const Creatures> world, auto counts) {
    std::vector<Blocker> blockers = world.creatures().fallen;
    for (const ShutDoor& shut : world.doors().shut)
        if (std::invoke(counts, shut))
            for (const Polygon& piece : shut.pieces)
                blockers.push_back({shut.level, piece});
    return blockers;
}

/// Where a route over another map first comes to a door that is shut.
struct DoorAhead {
    const ShutDoor* shut;
    Vec2 step; ///< Just before it.
    double beyond;
};

std::optional<DoorAhead> firstShutDoorOnLeg(TaskReader world, const Traveller& traveller, const Route& route,
                                            const RouteMap& map) {
    const Disk& walker = traveller.disk;
    const CornerGraph& graph = *map.chart(traveller.chart).graph;
    double left = remainingLength(route, graph, walker.centre);
    Vec2 from = walker.centre;
    for (const Vec2 to : pointsOf(route, graph, walker.radius)) {
        std::optional<DoorAhead> nearest;
        const Box leg = boundsOf(std::array{from, to});
        for (const ShutDoor& shut : world.doors().shut) {
            if (shut.level != map.patchOf(traveller.chart) || !shut.bounds.overlaps(leg))
                continue;
            const Door& door = world.compiled()->doorWith(shut.door);
            if (!crosses(door.span, {from, to}) &&
                distance(door.span, Segment{from, to}) > door.thickness / 2)
                continue;
            const Vec2 along = door.span.to - door.span.from;
            const Vec2 inset = unit(along) * std::min(length(along) / 2, 1.0);
            const Vec2 threshold = nearestPoint({door.span.from + inset, door.span.to - inset},
                                                nearestPoint({from, to}, nearestPoint(door.span, from)));
            const Vec2 step =
                threshold + normalToward(door, from) * (door.thickness / 2 + walker.radius + 0.5);
            if (!nearest || distance(from, step) < distance(from, nearest->step))
                nearest = {&shut, step, std::max(0.1, left - distance(from, step))};
        }
        if (nearest)
            return nearest;
        left -= distance(std::exchange(from, to), to);
    }
    return std::nullopt;
}

/// Follows the journey that begins with this route from patch to patch.
std::optional<DoorAhead> firstShutDoorOn(TaskReader world, BodyIndex body, const Target& target,
                                         std::optional<Route> leg, const RouteMap& map) {
    Traveller traveller = travellerOf(world, body);
    for (std::size_t legs = 0; leg && legs <= map.gates().size(); ++legs) {
        if (const auto ahead = firstShutDoorOnLeg(world, traveller, *leg, map); ahead || leg->gate == noGate)
            return ahead;
        traveller = map.journeys().after(*leg, traveller);
        leg = shortestRoute(world, body, target, map, traveller);
    }
    return std::nullopt;
}

} // namespace

bool isAtLevel(Situation world, BodyIndex body, PatchIndex level) {
    return world.patchOf(body) == level ||
           (!world.building().isLevel(world.patchOf(body)) &&
            std::abs(world.heightOf(body) - world.building().heightAt(level, world.positionOf(body))) <
                headroom / 2);
}

Vec2 normalToward(const Door& door, Vec2 point) {
    return leftOf(unit(door.span.to - door.span.from)) *
           (sideOf(door.span.from, door.span.to, point) > 0 ? 1 : -1);
}

bool workDoors(DoorWork world) {
    std::erase_if(world.doors().alighting, [&](const Alighting& each) {
        return world.time() >= each.until + lateAlighting ||
               std::ranges::count(world.compiled()->doors(), each.door, &Actor::id) == 0;
    });
    std::vector<ShutDoor> shut;
    world.contacts().thresholds.clear();
    for (const Actor* actor : world.compiled()->doors()) {
        const Door& door = *actor->as<Door>();
        const PatchIndex level = world.compiled()->levelOf(*actor);
        const bool wasShut = world.doors().find(actor->id) != nullptr;
        const std::size_t switches = switchesBy(door, world.time());
        const bool isShut = isMeantShut(door, world.time()) && (wasShut || shutsNow(world, door, level));
        if (isShut != wasShut)
            world.doors().unlaid.push_back(actor->id);
        if (isShut)
            shut.push_back({actor->id, level, piecesOf(door),
                            boundsOf(std::array{door.span.from, door.span.to}).grown(door.thickness),
                            switches == door.switches.size(), switches == 0});
        else if (wasShut)
            noteOpening(world, actor->id, level);
    }
    std::ranges::sort(shut, {}, &ShutDoor::door);
    return std::exchange(world.doors().shut, shut) != shut;
}

bool isTimeToLayDoors(TaskReader world) {
    const auto isApproached = [&](ActorId id) {
        const Door& door = world.compiled()->doorWith(id);
        return std::ranges::any_of(world.present(), [&](BodyIndex body) {
            return world.driveOf(body) == Drive::Free ||
                   distance(door.span, world.positionOf(body)) <
                       doorReach + door.thickness + world.radiusOf(body) +
                           world.bodies().speedLimit[body] * TimeStep::seconds;
        });
    };
    const Doors& doors = world.doors();
    return !doors.unlaid.empty() &&
           (world.steps() >= doors.nextLaying || std::ranges::any_of(doors.unlaid, isApproached));
}

void buildMaps(Access<Environment, const Creatures> world) {
    const std::vector<Blocker> all = blockersIn(world, [](const ShutDoor&) { return true; });
    const std::vector<Blocker> lasting = blockersIn(world, &ShutDoor::forGood);
    const std::vector<Blocker> expected = blockersIn(world, &ShutDoor::expected);
    Doors& doors = world.doors();
    doors.unlaid.clear();
    world.map() = world.compiled()->mapWith(all, world.map().get());
    doors.eventualMap =
        lasting == all ? world.map() : world.compiled()->mapWith(lasting, doors.eventualMap.get());
    doors.expectedMap = expected == all       ? world.map()
                        : expected == lasting ? doors.eventualMap
                                              : world.compiled()->mapWith(expected, doors.expectedMap.get());
}

SharedMap mapAlsoWith(Access<const Environment, const Creatures> world, std::span<const Blocker> more) {
    std::vector<Blocker> blockers = blockersIn(world, [](const ShutDoor&) { return true; });
    blockers.insert(blockers.end(), more.begin(), more.end());
    return world.compiled()->mapWith(blockers, world.map().get());
}

bool lookAtDoors(TaskWriter world, BodyIndex body) {
    Way& way = world.taskOf(body).way;
    const std::vector<ShutDoor>& doors = world.doors().shut;
    if (way.doorsSeenShut)
        std::erase_if(way.doorsSeenShut.edit(),
                      [&](ActorId door) { return world.doors().find(door) == nullptr; });
    const std::size_t known = way.doorsSeenShut->size();
    for (const ShutDoor& shut : doors)
        if (!knowsOf(way, shut) && isAtLevel(world, body, shut.level) &&
            isInSight(world.compiled()->doorWith(shut.door), world.floorOf(body), world.positionOf(body)))
            way.doorsSeenShut.edit().push_back(shut.door);
    return way.doorsSeenShut->size() > known;
}

std::optional<Route> routeToUnseenDoor(TaskReader world, BodyIndex body, const Target& target) {
    const Way& way = world.taskOf(body).way;
    if (std::ranges::all_of(world.doors().shut, [&](const ShutDoor& shut) { return knowsOf(way, shut); }))
        return std::nullopt;
    const RouteMap& map = *world.doors().expectedMap;
    const auto expected = shortestRoute(world, body, target, map);
    const auto ahead = firstShutDoorOn(world, body, target, expected, map);
    if (!ahead || knowsOf(way, *ahead->shut))
        return std::nullopt;
    std::optional<Route> route = routeToSpot(world, body, {ahead->step, 0.5}, ahead->shut->level);
    if (route) {
        route->narrowest = expected->narrowest;
        route->beyond += static_cast<float>(ahead->beyond);
    }
    return route;
}

std::optional<Route> routeToDoorstep(TaskWriter world, BodyIndex body) {
    const RouteMap& map = *world.doors().eventualMap;
    if (map.hasFloorsOf(*world.map()))
        return std::nullopt;
    const Disk walker = world.diskOf(body);
    Task& task = world.taskOf(body);
    const auto through = shortestRoute(world, body, task.target, map);
    if (!through)
        return std::nullopt;
    const auto ahead = firstShutDoorOn(world, body, task.target, through, map);
    if (!ahead)
        return Route{{}, walker.centre};
    if (auto leg =
            map.isSingle() ? std::nullopt : routeToSpot(world, body, {ahead->step, 0.5}, ahead->shut->level);
        leg && leg->gate != noGate) {
        leg->beyond += static_cast<float>(ahead->beyond);
        return leg;
    }
    AwaitedDoor& awaited = task.way.awaited.edit();
    if (std::exchange(awaited.door, ahead->shut->door) != ahead->shut->door)
        awaited.place.reset();
    awaited.beyond = ahead->beyond;
    return world.plannerOf(body)
        .plan(walker, awaited.place ? Circle{*awaited.place, 0.2} : Circle{ahead->step, 0.5})
        .value_or(Route{{}, walker.centre});
}

} // namespace throng
