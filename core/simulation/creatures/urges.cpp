#include "core/simulation/creatures/urges.h"

#include "core/simulation/staying.h"
#include "core/steering/open_ground.h"

#include <utility>

namespace throng {
namespace {

/// Seconds for which a pursuer can tell where its prey has gone, once that is out of sight.
constexpr double hunch = 1.5;

/// A pursuer that is held up at its prey for the first of these backs off for the second, to charge again.
constexpr double leaningSeconds = 0.4;
constexpr double wheelingSeconds = 0.9;

constexpr double roamingRange = 20;

void takeRoute(World& world, BodyIndex creature) {
    const Disk body = world.diskOf(creature);
    const Route& route = world.routes[creature];
    Stance& stance = world.stances[creature];
    stance = {};
    stance.wish = directionAlong(route, world.graph(), body);
    stance.toGo = static_cast<float>(remainingLength(route, world.graph(), body.centre));
    stance.futile = Patience::limit;
    // Those who run go first, and those who stroll after everyone who has somewhere to be.
    stance.precedence = {world.instincts[creature].isRunning() ? 0 : ~0U - 1, 0, creature};
    world.gaits[creature].importance = 1;
    world.gaits[creature].approachSpeed = easing * stance.toGo;
}

bool isTimeToPlan(World& world, BodyIndex creature, int period) {
    return std::exchange(world.progress[creature].needsRoute, false) || world.isTurnOf(creature, period);
}

void dashFrom(World& world, BodyIndex creature, Vec2 threat) {
    const Disk body = world.diskOf(creature);
    Route& route = world.routes[creature];
    const bool nearlyThere = distance(body.centre, route.end) < 0.7 * world.gaits[creature].maxSpeed;
    if (isTimeToPlan(world, creature, nearlyThere ? lookPeriod : 2 * lookPeriod))
        route = {{},
                 escapeFrom(threat, world.floor(), body, world.stances[creature].wish,
                            world.gaits[creature].dice)};
    takeRoute(world, creature);
}

/// Leaning on someone is no impact, so a pursuer that has run its prey to a stand turns away for a moment.
bool wheels(World& world, BodyIndex pursuer) {
    Mind& mind = world.instincts[pursuer].mind.edit();
    const Bodies& bodies = world.bodies;
    const BodyIndex prey = mind.other.body;
    const double gap = distance(bodies.position[pursuer], bodies.position[prey]) - bodies.radius[pursuer] -
                       bodies.radius[prey];
    mind.leaning = gap < 0.1 && world.steps >= mind.until ? mind.leaning + 1 : 0;
    if (mind.leaning >= stepsIn(leaningSeconds))
        mind.until = world.steps + stepsIn(wheelingSeconds);
    if (mind.leaning >= stepsIn(leaningSeconds) || world.steps == mind.until)
        world.progress[pursuer].needsRoute = true;
    return world.steps < mind.until;
}

/// Where the prey will be when the pursuer gets there, looking no more than a second ahead.
Vec2 interceptionOf(const World& world, BodyIndex pursuer, BodyIndex prey) {
    const Disk body = world.diskOf(pursuer);
    const Vec2 there = world.bodies.position[prey];
    const double seconds = std::min(1.0, distance(body.centre, there) / world.gaits[pursuer].maxSpeed);
    const Vec2 ahead = there + world.bodies.velocity[prey] * seconds;
    return world.floor().isOpen(body.centre, ahead, body.width()) ? ahead : there;
}

bool isStrollOver(const World& world, BodyIndex walker, Vec2 end) {
    const Disk body = world.diskOf(walker);
    return distance(body.centre, end) < 0.6 || world.gaits[walker].patience.stalled() > 1.5 ||
           (world.isTurnOf(walker, lookPeriod) && !world.floor().isOpen(body.centre, end, body.width()));
}

} // namespace

bool chase(World& world, BodyIndex pursuer) {
    Sighting& prey = world.instincts[pursuer].mind.edit().other;
    const bool fresh = world.steps <= prey.seenAt + stepsIn(hunch);
    if (fresh)
        prey.place = world.bodies.position[prey.body];
    if (wheels(world, pursuer)) {
        dashFrom(world, pursuer, prey.place);
        return true;
    }
    const Disk body = world.diskOf(pursuer);
    Route& route = world.routes[pursuer];
    const bool planning = isTimeToPlan(world, pursuer, lookPeriod);
    if (world.floor().isOpen(body.centre, prey.place, body.width())) {
        route = {{}, fresh ? interceptionOf(world, pursuer, prey.body) : prey.place};
    } else if (planning) {
        const auto planned =
            world.planner().plan(body, Circle{prey.place, body.radius + world.bodies.radius[prey.body]});
        if (!planned)
            return false;
        route = *planned;
    } else {
        popPassed(route, world.graph(), body, false);
    }
    takeRoute(world, pursuer);
    if (fresh)
        world.gaits[pursuer].approachSpeed = infinity;
    return fresh || world.stances[pursuer].toGo > 2 * body.radius;
}

void flee(World& world, BodyIndex creature) {
    dashFrom(world, creature, world.instincts[creature].mind->other.place);
}

void wander(World& world, BodyIndex walker) {
    Mind& mind = world.instincts[walker].mind.edit();
    Gait& gait = world.gaits[walker];
    const Disk body = world.diskOf(walker);
    std::optional<Vec2>& end = mind.strollsTo;
    if (world.steps >= mind.until || (end && isStrollOver(world, walker, *end))) {
        const bool goesOn = gait.dice.uniform() < world.behaviourOf(walker).wander;
        const Vec2 onward = unit(homewardFor(world, walker), world.postures[walker].heading);
        end = goesOn ? strollFrom(world.floor(), body, onward, gait.dice) : std::nullopt;
        const double seconds =
            end ? 2 * distance(body.centre, *end) / gait.maxSpeed + 1 : gait.dice.uniform(2, 8);
        mind.until = world.steps + stepsIn(seconds);
        gait.patience = {};
    }
    world.routes[walker] = {{}, end.value_or(body.centre)};
    if (end)
        takeRoute(world, walker);
    else
        world.stances[walker] = {};
}

Vec2 homewardFor(const World& world, BodyIndex wanderer) {
    const Vec2 back = world.agentOf(wanderer).position - world.bodies.position[wanderer];
    return world.script->area() == nullptr && length(back) > roamingRange ? unit(back) : Vec2{};
}

} // namespace throng
