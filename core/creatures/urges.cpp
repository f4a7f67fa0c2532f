#include "core/creatures/urges.h"

#include "core/state/whereabouts.h"
#include "core/steering/open_ground.h"
#include "core/tasks/crossings.h"
#include "core/tasks/staying.h"

#include <utility>

namespace throng {
namespace {

/// Seconds for which a pursuer can tell where its prey has gone, once that is out of sight.
constexpr double hunch = 1.5;

/// A pursuer that is held up at its prey for the first of these backs off for the second, to charge again.
constexpr double leaningSeconds = 0.4;
constexpr double wheelingSeconds = 0.9;

constexpr double roamingRange = 20;

void takeRoute(Reacting world, BodyIndex body) {
    const Disk disk = world.diskOf(body);
    const Route& route = world.routeOf(body);
    Stance& stance = world.stanceOf(body);
    stance = {};
    stance.wish = directionAlong(route, world.graphOf(body), disk);
    stance.toGo = static_cast<float>(remainingLength(route, world.graphOf(body), disk.centre));
    stance.futile = Patience::limit;
    // Those who run go first, and those who stroll after everyone who has somewhere to be.
    stance.precedence = {world.instinctOf(body).isRunning() ? 0 : ~0U - 1, 0, body};
    world.steeringOf(body).importance = 1;
    world.steeringOf(body).approachSpeed = easing * stance.toGo;
}

bool isTimeToPlan(Reacting world, BodyIndex body, int period) {
    return std::exchange(world.taskOf(body).way.needsRoute, false) || world.isTurnOf(body, period);
}

void dashFrom(Reacting world, BodyIndex body, std::span<const Vec2> threats) {
    const Disk disk = world.diskOf(body);
    Route& route = world.routeOf(body);
    const bool nearlyThere = distance(disk.centre, route.end) < 0.7 * world.steeringOf(body).maxSpeed;
    if (isTimeToPlan(world, body, nearlyThere ? lookPeriod : 2 * lookPeriod))
        route = {{},
                 escapeFrom(threats, world.floorOf(body), disk, world.stanceOf(body).wish,
                            world.steeringOf(body).dice)};
    takeRoute(world, body);
}

/// Leaning on someone is no impact, so a pursuer that has run its prey to a stand turns away for a moment.
bool wheels(Reacting world, BodyIndex pursuer) {
    Mind& mind = world.instinctOf(pursuer).mind.edit();
    const Bodies& bodies = world.bodies();
    const BodyIndex prey = mind.other.body;
    const double gap = distance(bodies.position[pursuer], bodies.position[prey]) - bodies.radius[pursuer] -
                       bodies.radius[prey];
    mind.leaning = gap < 0.1 && world.steps() >= mind.until ? mind.leaning + 1 : 0;
    if (mind.leaning >= stepsIn(leaningSeconds))
        mind.until = world.steps() + stepsIn(wheelingSeconds);
    if (mind.leaning >= stepsIn(leaningSeconds) || world.steps() == mind.until)
        world.taskOf(pursuer).way.needsRoute = true;
    return world.steps() < mind.until;
}

/// Where the prey will be when the pursuer gets there, looking no more than a second ahead.
Vec2 interceptionOf(TaskReader world, BodyIndex pursuer, BodyIndex prey) {
    const Disk disk = world.diskOf(pursuer);
    const Vec2 there = world.positionOf(prey);
    const double seconds = std::min(1.0, distance(disk.centre, there) / world.steeringOf(pursuer).maxSpeed);
    const Vec2 ahead = there + world.velocityOf(prey) * seconds;
    return world.floorOf(pursuer).isOpen(disk.centre, ahead, disk.width()) ? ahead : there;
}

bool isStrollOver(TaskReader world, BodyIndex walker, Vec2 end) {
    const Disk disk = world.diskOf(walker);
    return distance(disk.centre, end) < 0.6 || world.steeringOf(walker).patience.stalled() > 1.5 ||
           (world.isTurnOf(walker, lookPeriod) &&
            !world.floorOf(walker).isOpen(disk.centre, end, disk.width()));
}

} // namespace

bool chase(Reacting world, BodyIndex pursuer) {
    Sighting& prey = world.instinctOf(pursuer).mind.edit().other;
    const bool fresh = world.steps() <= prey.seenAt + stepsIn(hunch);
    if (fresh) {
        prey.place = world.positionOf(prey.body);
        prey.patch = world.patchOf(prey.body);
    }
    if (wheels(world, pursuer)) {
        dashFrom(world, pursuer, {&prey.place, 1});
        return true;
    }
    const Disk disk = world.diskOf(pursuer);
    Route& route = world.routeOf(pursuer);
    const bool planning = isTimeToPlan(world, pursuer, lookPeriod);
    if (isInView(world, pursuer, prey.place, prey.patch, disk.width())) {
        route = {{}, fresh ? interceptionOf(world, pursuer, prey.body) : prey.place};
    } else if (planning) {
        const auto planned =
            routeToSpot(world, pursuer, {prey.place, disk.radius + world.radiusOf(prey.body)}, prey.patch);
        if (!planned)
            return false;
        route = *planned;
    } else {
        popPassed(route, world.graphOf(pursuer), disk, false);
    }
    takeRoute(world, pursuer);
    if (fresh)
        world.steeringOf(pursuer).approachSpeed = infinity;
    return fresh || world.stanceOf(pursuer).toGo > 2 * disk.radius;
}

void flee(Reacting world, BodyIndex body) {
    dashFrom(world, body, world.instinctOf(body).mind->threats);
}

void wander(Reacting world, BodyIndex walker) {
    Mind& mind = world.instinctOf(walker).mind.edit();
    SteeringState& steering = world.steeringOf(walker);
    const Disk disk = world.diskOf(walker);
    std::optional<Vec2>& end = mind.strollsTo;
    if (world.steps() >= mind.until || (end && isStrollOver(world, walker, *end))) {
        const bool goesOn = steering.dice.uniform() < world.behaviourOf(walker).wander;
        const Vec2 onward = unit(homewardFor(world, walker), world.postureOf(walker).heading);
        end = goesOn
                  ? strollFrom(world.map()->closedFloorOf(world.patchOf(walker)), disk, onward, steering.dice)
                  : std::nullopt;
        const double seconds =
            end ? 2 * distance(disk.centre, *end) / steering.maxSpeed + 1 : steering.dice.uniform(2, 8);
        mind.until = world.steps() + stepsIn(seconds);
        steering.patience = {};
    }
    world.routeOf(walker) = {{}, end.value_or(disk.centre)};
    if (end)
        takeRoute(world, walker);
    else
        world.stanceOf(walker) = {};
}

Vec2 homewardFor(TaskReader world, BodyIndex wanderer) {
    const Vec2 back = world.agentOf(wanderer).position - world.positionOf(wanderer);
    const PatchIndex patch = world.patchOf(wanderer);
    return world.building().isLevel(patch) && !world.building().storeys()[patch].area &&
                   length(back) > roamingRange
               ? unit(back)
               : Vec2{};
}

} // namespace throng
