#include "core/tasks/wayfinding.h"

#include "core/navigation/gaps.h"
#include "core/tasks/attention.h"
#include "core/tasks/crossings.h"
#include "core/tasks/detours.h"
#include "core/tasks/doors.h"
#include "core/tasks/gathering.h"
#include "core/tasks/groups.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/lift_riders.h"
#include "core/tasks/ropes.h"
#include "core/tasks/seats.h"
#include "core/tasks/zoning.h"

#include <numeric>
#include <utility>

namespace throng {
namespace {

/// Seconds that someone is expected to keep a place for, if no wait says.
constexpr double longStay = 600;

/// A seat or the tail of a queue that is too near a wall is taken this much further off.
constexpr double spotRadius = 0.3;
constexpr std::size_t mostPlacesTried = 8;

/// A goal's own shape, or the ground within talking distance of a person.
GoalShape shapeOf(TaskReader world, BodyIndex body, const Target& target) {
    if (target.body == nobody)
        return target.goal->shape;
    const Disk other = world.diskOf(target.body);
    return Circle{other.centre, world.radiusOf(body) + other.radius + talkingGap / 2};
}

/// A chart reaches up the stairs and into the lifts, but a region on a level does not.
SpotTest groundOf(const RouteMap& map, const Target& target) {
    if (!target.region || map.gates().empty())
        return {};
    return [&floor = map.closedFloorOf(target.patch)](Vec2 spot) { return floor.isFree(spot); };
}

std::optional<Route> routeToGoal(TaskReader world, const RouteMap& map, const RoutePlanner& planner,
                                 const Disk& walker, const Target& target) {
    if (!target.hasPlaces)
        return planner.plan(walker, target.goal->shape,
                            planner.isWorthSharing(target.walkers) ? target.id : 0, groundOf(map, target));
    for (const std::size_t place : placesOf(world, target).nearest(walker.centre, mostPlacesTried)) {
        const GoalShape spot = Circle{
            approachTo(target.goal->places[place], *target.goal, planner.floor(), walker.radius), spotRadius};
        if (auto route = planner.plan(walker, spot);
            route && contains(spot, route->end)) // to touch it will not do
            return route;
    }
    return std::nullopt;
}

double expectedSeconds(TaskReader world, BodyIndex body, const Target& target, const Route& route,
                       const StackEntry& entry) {
    const double toGo = remainingLength(route, world.graphOf(body), world.positionOf(body));
    const auto rank = [&](double metres) {
        return std::ranges::lower_bound(world.queues().byGoal,
                                        std::pair{target.key, static_cast<float>(metres)});
    };
    const double walking = toGo / world.steeringOf(body).maxSpeed;
    if (target.service >= 0) {
        const double wait = entry.until != 0 || world.taskOf(body).agenda.isOnLastEntry()
                                ? std::max(entry.wait, longStay)
                                : (entry.wait + entry.longestWait.value_or(entry.wait)) / 2;

        // Friends who are nearer are in the count already.
        const Group group = groupOf(world, body);
        const auto isCounted = [&](const auto& mate) {
            return mate.second < world.queues().byBody.size() &&
                   world.queues().byBody[mate.second].first == target.key &&
                   world.queues().byBody[mate.second].second < static_cast<float>(toGo);
        };
        const auto wanting =
            static_cast<double>(rank(toGo) - rank(0) + std::max<std::ptrdiff_t>(1, std::ssize(group)) -
                                std::ranges::count_if(group, isCounted));
        const auto capacity = static_cast<double>(world.compiled()->services()[target.service].capacity);
        return walking + std::max(0.0, wanting - capacity) * (wait + 3) / capacity;
    }
    const double radius = world.radiusOf(body);
    const double tightest = std::min(route.narrowest, 2 * (target.bounds.radius + radius));
    const double secondsEach = std::max(1 / (doorFlow * tightest), entry.wait / roomIn(target, radius));
    const double queueing = static_cast<double>(rank(toGo) - rank(0)) * secondsEach;
    // The queue shortens while they walk, but a detour still has its price.
    return std::max(walking, queueing) + walking / 2;
}

/// The shortest route that someone knows of.
std::optional<Route> knownRoute(TaskReader world, BodyIndex body, const Target& target) {
    const std::optional<Route> route = routeToUnseenDoor(world, body, target);
    return route ? route : shortestRoute(world, body, target);
}

/// To their spot if they have one, and else to their goal, by the gap that they have chosen.
std::optional<Route> routeOnward(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (task.way.spot) {
        const Circle spot{*task.way.spot, spotRadius};
        const std::optional<Route> route = task.ticket.roped && world.patchOf(body) == task.target.patch
                                               ? routeRoundRopes(world, body, spot)
                                               : std::nullopt;
        return route ? route : routeToSpot(world, body, spot, task.target.patch);
    }
    lookAtDoors(world, body);
    std::optional<Route> route = knownRoute(world, body, task.target);
    if (std::optional<Route> detour =
            route && task.way.gap ? routeThroughGap(world, body, *route) : std::nullopt)
        return detour;
    task.way.gap.reset();
    return route;
}

/// Strangers know the ways between levels, and do not try a stair or a lift in search of another.
bool keepsToPatch(TaskReader world, BodyIndex body, const Route& guess) {
    if (world.map()->isSingle())
        return true;
    const Floor& own = world.map()->closedFloorOf(world.patchOf(body));
    std::vector<Vec2> points = pointsOf(guess, world.graphOf(body), world.radiusOf(body));
    points.resize(points.size() - (guess.guessed ? 1 : 0));
    return world.patchOf(body) == patchOf(world, world.taskOf(body).target) &&
           world.building().isLevel(world.patchOf(body)) &&
           std::ranges::all_of(points, [&](Vec2 point) { return own.isFree(point); });
}

std::optional<Route> planAnew(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const Disk walker = world.diskOf(body);
    if (task.keepsPlace()) {
        std::optional<Route> back = routeToSpot(world, body, {task.stay.place, 0.1}, task.stay.patch);
        if (back && back->gate == noGate)
            task.stay.place = back->end;
        return back;
    }
    const Target& target = task.target;
    if (target.body != nobody)
        task.way.targetWas.edit() = world.positionOf(target.body);
    if (task.way.ride->isCalledIn)
        return routeIntoCar(world, body);
    std::optional<Route> route = routeOnward(world, body);
    const bool isBarred = !route;
    if (isBarred)
        route = routeToDoorstep(world, body);
    if (route && route->gate != noGate) {
        if (const GateIndex last = std::exchange(task.way.gate, route->gate);
            last != noGate && last != route->gate)
            world.steeringOf(body).patience.forgetRecord();
        if (isTimeToCallLift(world, body, *route))
            return routeToLift(world, body, *route);
    } else if (!task.way.gap) {
        task.way.gate = noGate;
    }
    task.way.ride.reset();
    if (isBarred && (!route || route->gate == noGate)) {
        task.way.doorstep = !route ? Doorstep::None : std::max(task.way.doorstep, Doorstep::Approaching);
        return route;
    }
    task.way.doorstep = Doorstep::None;
    task.way.awaited.reset();
    const Intent& intent = world.agentOf(body).intent;
    if (!task.isPlacedByQueueOrDoor() && !route->stack.empty() && route->beyond == 0 &&
        intent.navigation == Navigation::Reactive) {
        const GoalShape goal = shapeOf(world, body, target);
        if (auto guess = task.way.stranger.edit().plan(world.graphOf(body), walker, goal, intent.edgeChoice);
            guess && keepsToPatch(world, body, *guess))
            route = std::move(guess);
    }
    if (std::optional<Route> leg =
            isAmongZones(world, body) ? legAmongZones(world, body, *route) : std::nullopt)
        return leg;
    return route;
}

/// Follows a goal that moves, cuts across to a region's nearest part, and lets a stranger look about.
void review(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    Route& route = world.routeOf(body);
    const Target& target = task.target;
    const Disk walker = world.diskOf(body);
    if (isAmongZones(world, body) && !task.way.ride && !task.isPlacedByQueueOrDoor() &&
        world.isTurnOf(body, std::int64_t{8} * decisionPeriod)) { // a leg reaches only so far
        task.way.needsRoute = true;
        return;
    }
    if (route.gate != noGate || task.way.ride) {
        task.way.needsRoute =
            lookAtDoors(world, body) || (!task.way.ride && isTimeToCallLift(world, body, route));
        if (task.way.gate != noGate)
            reviewLeg(world, body);
        return;
    }
    if (route.beyond > 0) {
        task.way.needsRoute = distance(walker.centre, route.end) < 1.5 ||
                              (task.way.gap && isPast(*task.way.gap, walker.centre)) ||
                              lookAtDoors(world, body);
        return;
    }
    if (task.way.spot || task.way.doorstep != Doorstep::None || target.hasPlaces)
        return;
    if (target.body != nobody) {
        const double drift = distance(*task.way.targetWas, world.positionOf(target.body));
        if (drift > (route.stack.empty() ? 0.05 : 0.5 + 0.1 * world.stanceOf(body).toGo)) {
            task.way.needsRoute = true;
            if (world.isUnderway(target.body)) // being jostled about does not count
                world.steeringOf(body).patience.forgetRecord();
        }
    } else if (route.stack.size() <= 1 && target.region) {
        const SpotTest allows = groundOf(*world.map(), target);
        if (const auto spot = spotInSight(target.goal->shape, world.floorOf(body), walker);
            spot && (!allows || allows(*spot)))
            route.end = *spot;
    }
    if (!world.steeringOf(body).reactive)
        return;
    const Intent& intent = world.agentOf(body).intent;
    const GoalShape goal = shapeOf(world, body, target);
    if (!task.way.stranger.edit().explore(route, world.graphOf(body), walker, goal, intent.edgeChoice))
        return;
    world.steeringOf(body).patience.forgetRecord();
    task.way.needsRoute = task.way.needsRoute || !keepsToPatch(world, body, route);
}

/// Whether someone knows that doors bar every way to a goal for good.
bool isShutOff(TaskReader world, BodyIndex body, const Target& target) {
    return std::ranges::any_of(world.doors().shut, &ShutDoor::forGood) && !knownRoute(world, body, target) &&
           !shortestRoute(world, body, target, *world.doors().eventualMap);
}

/// None if the weights are all 0.
std::optional<Target> drawTarget(TaskReader world, BodyIndex body, const StackEntry& entry) {
    double lot = lotsOf(world, body, Lot::Goal)
                     .uniform(0, std::accumulate(entry.weights.begin(), entry.weights.end(), 0.0));
    for (std::size_t i = 0; i < std::min(entry.weights.size(), entry.anyOf.size()); ++i)
        if (lot -= entry.weights[i]; lot < 0)
            return world.compiled()->targetWith(entry.anyOf[i]);
    return std::nullopt;
}

} // namespace

std::optional<Route> shortestRoute(TaskReader world, BodyIndex body, const Target& target,
                                   const RouteMap& map) {
    return shortestRoute(world, body, target, map, travellerOf(world, body));
}

std::optional<Route> shortestRoute(TaskReader world, BodyIndex body, const Target& target,
                                   const RouteMap& map, const Traveller& from) {
    const auto lastLeg = [&](const Chart& chart, const Disk& walker) {
        return target.body != nobody ? chart.planner->plan(walker, shapeOf(world, body, target))
                                     : routeToGoal(world, map, *chart.planner, walker, target);
    };
    Journey journey{patchOf(world, target), std::ref(lastLeg)};
    if (target.body != nobody)
        journey.point = world.positionOf(target.body);
    else if (!target.region && !target.hasPlaces)
        journey.point = target.bounds.centre;
    journey.goal = target.body == nobody ? target.id : 0;
    journey.walkers = target.walkers;
    return firstLegOf(world, body, journey, map, from);
}

std::vector<Vec2> spotsOf(const Target& target, const Floor& floor, double radius) {
    if (!target.hasPlaces)
        return spotsThroughout(target.goal->shape, floor, radius);
    std::vector<Vec2> spots;
    for (const Place& place : target.goal->places) {
        const GoalShape round = Circle{approachTo(place, *target.goal, floor, radius), spotRadius};
        std::ranges::copy_if(preferredSpots(round, floor, radius), std::back_inserter(spots),
                             [&](Vec2 spot) { return contains(round, spot); });
    }
    return spots;
}

std::optional<Target> chooseTarget(TaskReader world, BodyIndex body, const StackEntry& entry) {
    if (!entry.weights.empty())
        if (const auto drawn = drawTarget(world, body, entry);
            drawn && drawn->body != body && !isShutOff(world, body, *drawn))
            return drawn;
    std::optional<Target> best;
    double soonest = infinity;
    for (const ActorId id : entry.anyOf) {
        const auto target = world.compiled()->targetWith(id);
        if (!target || target->body == body)
            continue;
        const auto route = entry.anyOf.size() > 1 ? knownRoute(world, body, *target) : std::nullopt;
        double seconds = route ? expectedSeconds(world, body, *target, *route, entry) : infinity;
        if (!route && entry.anyOf.size() > 1 && !world.doors().shut.empty()) {
            // A door that will open is a last resort, and the nearest such is the best.
            const RouteMap& map = *world.doors().eventualMap;
            if (const auto later = shortestRoute(world, body, *target, map))
                seconds = longStay + remainingLength(*later, *map.chart(world.bodies().chart[body]).graph,
                                                     world.positionOf(body));
        }
        if (id == world.taskOf(body).target.id)
            seconds = 0.85 * seconds - 2;
        if (!best || seconds < soonest) {
            best = target;
            soonest = seconds;
        }
    }
    return best;
}

void countQueues(TaskWriter world) {
    world.queues().byGoal.clear();
    world.queues().byBody.assign(world.bodyCount(), {-1, 0});
    for (const BodyIndex body : world.steered())
        if (const Stance& stance = world.stanceOf(body); stance.goal >= 0) {
            // Whoever has been called is ahead of all, however far they have to go.
            world.queues().byBody[body] = world.queues().byGoal.emplace_back(
                stance.goal, world.taskOf(body).ticket.state == Ticket::State::Called ? 0 : stance.toGo);
        }
    std::ranges::sort(world.queues().byGoal);
}

bool keepRoute(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    Route& route = world.routeOf(body);
    const CornerGraph& graph = world.graphOf(body);
    const Disk walker = world.diskOf(body);
    const bool thorough = world.isTurnOf(body, decisionPeriod);
    if (!task.way.needsRoute) {
        route.lane = world.steeringOf(body).lane;
        popPassed(route, graph, walker, thorough);
        if (thorough && task.is(Task::Walking))
            review(world, body);
        if (!task.way.needsRoute && (!thorough || canFollow(route, graph, walker)))
            return true;
    }
    task.way.needsRoute = false;
    const std::optional<Route> planned = planAnew(world, body);
    route = planned.value_or(Route{{}, walker.centre});
    route.lane = route.stack.empty() || route.stack.back().turn.onLeft() != world.stanceOf(body).turn.onLeft()
                     ? 0
                     : world.steeringOf(body).lane;
    return planned.has_value();
}

} // namespace throng
