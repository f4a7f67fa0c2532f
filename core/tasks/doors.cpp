#include "core/tasks/doors.h"

#include "core/scene/door_times.h"
#include "core/scene/shapes.h"
#include "core/tasks/waiting.h"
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

std::vector<Polygon> blockersIn(Access<const Environment, const Creatures> world, auto counts) {
    std::vector<Polygon> blockers = world.creatures().fallen;
    for (const ShutDoor& shut : world.doors().shut)
        if (std::invoke(counts, shut))
            blockers.insert(blockers.end(), shut.pieces.begin(), shut.pieces.end());
    return blockers;
}

/// Where a route over another map first comes to a door that is shut.
struct DoorAhead {
    const ShutDoor* shut;
    Vec2 step; ///< Just before it.
    double beyond;
};

std::optional<DoorAhead> firstShutDoorOn(TaskReader world, BodyIndex body, const Route& route,
                                         const CornerGraph& graph) {
    const Disk walker = world.diskOf(body);
    double left = remainingLength(route, graph, walker.centre);
    Vec2 from = walker.centre;
    for (const Vec2 to : pointsOf(route, graph, walker.radius)) {
        std::optional<DoorAhead> nearest;
        for (const ShutDoor& shut : world.doors().shut) {
            const Door& door = doorWith(*world.compiled(), shut.door);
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

} // namespace

const Door& doorWith(const CompiledScene& compiled, ActorId id) {
    return *(*std::ranges::find(compiled.doors(), id, &Actor::id))->as<Door>();
}

Vec2 normalToward(const Door& door, Vec2 point) {
    return leftOf(unit(door.span.to - door.span.from)) *
           (sideOf(door.span.from, door.span.to, point) > 0 ? 1 : -1);
}

bool workDoors(DoorWork world) {
    std::erase_if(world.doors().alighting, [&](const Alighting& each) {
        return world.time() >= each.until ||
               std::ranges::count(world.compiled()->doors(), each.door, &Actor::id) == 0;
    });
    std::vector<ShutDoor> shut;
    world.contacts().thresholds.clear();
    for (const Actor* actor : world.compiled()->doors()) {
        const Door& door = *actor->as<Door>();
        const bool wasShut = std::ranges::count(world.doors().shut, actor->id, &ShutDoor::door) > 0;
        const std::size_t switches = switchesBy(door, world.time());
        if (isMeantShut(door, world.time()) && (wasShut || shutsNow(world, door)))
            shut.push_back({actor->id, piecesOf(door), switches == door.switches.size(), switches == 0});
        else if (wasShut)
            noteOpening(world, actor->id);
    }
    return std::exchange(world.doors().shut, shut) != shut;
}

void buildMaps(Access<Environment, const Creatures> world) {
    const std::vector<Polygon> all = blockersIn(world, [](const ShutDoor&) { return true; });
    const std::vector<Polygon> lasting = blockersIn(world, &ShutDoor::forGood);
    const std::vector<Polygon> expected = blockersIn(world, &ShutDoor::expected);
    Doors& doors = world.doors();
    world.map() = world.compiled()->mapWith(all);
    doors.eventualMap = lasting == all ? world.map() : world.compiled()->mapWith(lasting);
    doors.expectedMap = expected == all       ? world.map()
                        : expected == lasting ? doors.eventualMap
                                              : world.compiled()->mapWith(expected);
}

RouteMap mapAlsoWith(Access<const Environment, const Creatures> world, std::span<const Polygon> more) {
    std::vector<Polygon> blockers = blockersIn(world, [](const ShutDoor&) { return true; });
    blockers.insert(blockers.end(), more.begin(), more.end());
    return world.compiled()->mapWith(blockers);
}

bool lookAtDoors(TaskWriter world, BodyIndex body) {
    Way& way = world.taskOf(body).way;
    const std::vector<ShutDoor>& doors = world.doors().shut;
    if (way.doorsSeenShut)
        std::erase_if(way.doorsSeenShut.edit(),
                      [&](ActorId door) { return std::ranges::count(doors, door, &ShutDoor::door) == 0; });
    const std::size_t known = way.doorsSeenShut->size();
    for (const ShutDoor& shut : doors)
        if (!knowsOf(way, shut) &&
            isInSight(doorWith(*world.compiled(), shut.door), world.floor(), world.positionOf(body)))
            way.doorsSeenShut.edit().push_back(shut.door);
    return way.doorsSeenShut->size() > known;
}

std::optional<Route> routeToUnseenDoor(TaskReader world, BodyIndex body, const Target& target) {
    const Way& way = world.taskOf(body).way;
    if (std::ranges::all_of(world.doors().shut, [&](const ShutDoor& shut) { return knowsOf(way, shut); }))
        return std::nullopt;
    const RouteMap& map = world.doors().expectedMap;
    const auto expected = shortestRoute(world, body, target, map);
    const auto ahead = expected ? firstShutDoorOn(world, body, *expected, *map.graph) : std::nullopt;
    if (!ahead || knowsOf(way, *ahead->shut))
        return std::nullopt;
    std::optional<Route> route = world.planner().plan(world.diskOf(body), Circle{ahead->step, 0.5});
    if (route) {
        route->narrowest = expected->narrowest;
        route->beyond = static_cast<float>(ahead->beyond);
    }
    return route;
}

std::optional<Route> routeToDoorstep(TaskWriter world, BodyIndex body) {
    const RouteMap& map = world.doors().eventualMap;
    if (map.graph == world.map().graph)
        return std::nullopt;
    const Disk walker = world.diskOf(body);
    Task& task = world.taskOf(body);
    const auto through = shortestRoute(world, body, task.target, map);
    if (!through)
        return std::nullopt;
    const auto ahead = firstShutDoorOn(world, body, *through, *map.graph);
    if (!ahead)
        return Route{{}, walker.centre};
    AwaitedDoor& awaited = task.way.awaited.edit();
    if (std::exchange(awaited.door, ahead->shut->door) != ahead->shut->door)
        awaited.place.reset();
    awaited.beyond = ahead->beyond;
    return world.planner()
        .plan(walker, awaited.place ? Circle{*awaited.place, 0.2} : Circle{ahead->step, 0.5})
        .value_or(Route{{}, walker.centre});
}

} // namespace throng
