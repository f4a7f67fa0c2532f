#include "core/simulation/wayfinding.h"

#include "core/simulation/gathering.h"

namespace throng {
namespace {

/// Persons a second for each metre of a door's width.
constexpr double doorFlow = 1.9;

/// Steps between two looks at whether a route still holds.
constexpr int reviewPeriod = 4;

/// A goal's own shape, or the ground within talking distance of a person.
GoalShape shapeOf(const World& world, BodyIndex person, const Target& target) {
    if (target.person == nobody)
        return *target.shape;
    const Disk other = world.diskOf(target.person);
    return Circle{other.centre, world.bodies.radius[person] + other.radius + talkingGap / 2};
}

double expectedSeconds(const World& world, BodyIndex person, const Target& target, const Route& route,
                       double wait) {
    const double toGo = remainingLength(route, world.graph(), world.bodies.position[person]);
    const auto rank = [&](double metres) {
        return std::ranges::lower_bound(world.queues, std::pair{target.key, static_cast<float>(metres)});
    };
    const double walking = toGo / world.gaits[person].maxSpeed;
    const double radius = world.bodies.radius[person];
    const double tightest = std::min(route.narrowest, 2 * (target.bounds.radius + radius));
    const double secondsEach = std::max(1 / (doorFlow * tightest), wait / roomIn(target, radius));
    const double queueing = static_cast<double>(rank(toGo) - rank(0)) * secondsEach;
    // The queue shortens while they walk, but a detour still has its price.
    return std::max(walking, queueing) + walking / 2;
}

std::optional<Route> planAnew(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const Disk walker = world.diskOf(person);
    if (progress.phase == Phase::Staying) {
        std::optional<Route> back = world.planner().plan(walker, Circle{progress.place, 0.1});
        if (back)
            progress.place = back->end;
        return back;
    }
    const Target& target = progress.target;
    if (target.person != nobody)
        progress.targetWas = world.bodies.position[target.person];
    std::optional<Route> route = shortestRoute(world, person, target);
    const Intent& intent = world.agentOf(person).intent;
    if (route && !route->stack.empty() && intent.navigation == Navigation::Reactive) {
        const GoalShape goal = shapeOf(world, person, target);
        if (auto guess = progress.stranger.plan(world.graph(), walker, goal, intent.edgeChoice))
            route = std::move(guess);
    }
    return route;
}

/// Follows a goal that moves, cuts across to a region's nearest part, and lets a stranger look about.
void review(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    Route& route = world.routes[person];
    const Target& target = progress.target;
    const Disk walker = world.diskOf(person);
    if (target.person != nobody) {
        const double drift = distance(progress.targetWas, world.bodies.position[target.person]);
        if (drift > (route.stack.empty() ? 0.05 : 0.5 + 0.1 * world.stances[person].toGo)) {
            progress.needsRoute = true;
            if (world.isUnderway(target.person)) // being jostled about does not count
                world.gaits[person].patience.forgetRecord();
        }
    } else if (route.stack.size() <= 1 && std::holds_alternative<Polygon>(*target.shape)) {
        if (const auto spot = spotInSight(*target.shape, world.floor(), walker))
            route.end = *spot;
    }
    const Intent& intent = world.agentOf(person).intent;
    if (intent.navigation != Navigation::Reactive)
        return;
    const GoalShape goal = shapeOf(world, person, target);
    if (progress.stranger.explore(route, world.graph(), walker, goal, intent.edgeChoice))
        world.gaits[person].patience.forgetRecord();
}

} // namespace

std::optional<Route> shortestRoute(const World& world, BodyIndex person, const Target& target) {
    const RoutePlanner& planner = world.planner();
    if (target.person != nobody)
        return planner.plan(world.diskOf(person), shapeOf(world, person, target));
    return planner.plan(world.diskOf(person), *target.shape,
                        planner.isWorthSharing(target.walkers) ? target.id : 0);
}

std::optional<Target> chooseTarget(const World& world, BodyIndex person, const StackEntry& entry) {
    std::optional<Target> best;
    double soonest = infinity;
    for (const ActorId id : entry.anyOf) {
        const auto target = world.script->targetWith(id);
        if (!target || target->person == person)
            continue;
        const auto route = entry.anyOf.size() > 1 ? shortestRoute(world, person, *target) : std::nullopt;
        double seconds = route ? expectedSeconds(world, person, *target, *route, entry.wait) : infinity;
        if (id == world.progress[person].target.id)
            seconds = 0.85 * seconds - 2;
        if (!best || seconds < soonest) {
            best = target;
            soonest = seconds;
        }
    }
    return best;
}

void countQueues(World& world) {
    world.queues.clear();
    for (const BodyIndex person : world.present)
        if (const Stance& stance = world.stances[person]; stance.goal >= 0)
            world.queues.emplace_back(stance.goal, stance.toGo);
    std::ranges::sort(world.queues);
}

bool keepRoute(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    Route& route = world.routes[person];
    const CornerGraph& graph = world.graph();
    const Disk walker = world.diskOf(person);
    const bool thorough = world.isTurnOf(person, reviewPeriod);
    if (!progress.needsRoute) {
        route.lane = world.gaits[person].lane;
        popPassed(route, graph, walker, thorough);
        if (thorough && progress.phase == Phase::Walking)
            review(world, person);
        if (!progress.needsRoute && (!thorough || canFollow(route, graph, walker)))
            return true;
    }
    progress.needsRoute = false;
    const std::optional<Route> planned = planAnew(world, person);
    route = planned.value_or(Route{{}, walker.centre});
    route.lane =
        route.stack.empty() || route.stack.back().turn.onLeft() != world.stances[person].turn.onLeft()
            ? 0
            : world.gaits[person].lane;
    return planned.has_value();
}

} // namespace throng
