#include "core/simulation/itinerary.h"

#include "core/simulation/gathering.h"
#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"
#include "core/simulation/wayfinding.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

/// Seconds by which the body trails the wanted speed. Stopping without overshoot has to allow for them.
constexpr double brakingLag = 0.17;

/// Those on their way back to a place rank behind all who still have somewhere to go.
constexpr std::uint32_t returningTier = 1U << 20U;

const StackEntry& entryOf(const World& world, BodyIndex person, std::size_t depth = 0) {
    return world.agentOf(person).intent.goals[world.progress[person].errands.rbegin()[depth]];
}

/// Whether someone's goal is a person who has yet to enter.
bool awaitsEntrance(const World& world, BodyIndex person) {
    const BodyIndex other = world.progress[person].target.person;
    return other != nobody && std::ranges::binary_search(world.due, other);
}

void walkTo(World& world, BodyIndex person, const Target& target) {
    Progress& progress = world.progress[person];
    progress.target = target;
    progress.phase = Phase::Walking;
    progress.home.reset();
    progress.needsRoute = true;
    progress.reached = progress.unreachable = false;
    progress.stopsThere = !target.exit && (progress.errands.size() == 1 || entryOf(world, person).wait > 0);
    world.gaits[person].facing = {};
    world.gaits[person].patience.forgetRecord();
}

/// As the crow flies through the later goals that stand still.
float distanceBeyond(const World& world, BodyIndex person, const Target& current) {
    Vec2 from = current.shape != nullptr ? current.bounds.centre : world.bodies.position[current.person];
    double total = 0;
    for (std::size_t depth = 1; depth < std::min<std::size_t>(world.progress[person].errands.size(), 32);
         ++depth) {
        const auto& goals = entryOf(world, person, depth).anyOf;
        const auto next = goals.empty() ? std::nullopt : world.script->targetWith(goals.front());
        if (next && next->shape != nullptr)
            total += distance(std::exchange(from, next->bounds.centre), next->bounds.centre);
    }
    return static_cast<float>(total);
}

void takeUpTopGoal(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    progress.needsTarget = progress.arrived = progress.reached = progress.unreachable = false;
    progress.waitsUntil = 0;
    progress.evictions = 0;
    progress.stuckSince.reset();
    progress.target = {};
    progress.stranger.startAfresh();
    world.gaits[person].patience = {};
    for (; !progress.errands.empty(); progress.errands.pop_back())
        if (const auto target = chooseTarget(world, person, entryOf(world, person))) {
            progress.beyond = distanceBeyond(world, person, *target);
            walkTo(world, person, *target);
            return;
        }
    standHere(world, person);
}

bool hasReached(const World& world, BodyIndex person) {
    const Target& target = world.progress[person].target;
    const Bodies& bodies = world.bodies;
    const Vec2 position = bodies.position[person];
    if (target.person != nobody)
        return distance(position, bodies.position[target.person]) <=
                   bodies.radius[person] + bodies.radius[target.person] + talkingGap &&
               world.routes[person].stack.empty() && !world.progress[person].needsRoute;
    // A stride can be longer than a goal is wide.
    const Segment stride{position - bodies.velocity[person] * Simulation::stepSeconds, position};
    return lengthSquared(nearestPoint(stride, target.bounds.centre) - target.bounds.centre) <=
               squared(target.bounds.radius) &&
           touches(*target.shape, stride);
}

void finishEntry(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    if (progress.target.exit) {
        progress.phase = Phase::Gone;
        progress.arrived = true;
        progress.stuckSince.reset();
    } else {
        progress.errands.pop_back();
        takeUpTopGoal(world, person);
    }
}

void walkOn(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const BodyIndex other = progress.target.person;
    if (hasReached(world, person)) {
        if (!progress.stopsThere)
            finishEntry(world, person);
        else if (other != nobody && progress.errands.size() == 1 &&
                 length(world.bodies.velocity[other]) > 0.3 && world.isUnderway(other))
            progress.arrived = true; // and keeps up with them
        else
            settle(world, person, placeIn(world, person));
    } else if (world.script->offersChoices() && world.isTurnOf(person, stepsIn(3)) &&
               entryOf(world, person).anyOf.size() > 1) {
        if (const auto target = chooseTarget(world, person, entryOf(world, person));
            target && target->id != progress.target.id)
            walkTo(world, person, *target);
    }
}

/// For someone who stands because the person whom they seek was here, absent or out of reach.
bool shouldFollowAgain(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (!progress.reached && !progress.unreachable)
        return !awaitsEntrance(world, person);
    return world.isTurnOf(person, stepsIn(progress.reached ? 0.2 : 2)) &&
           distance(world.bodies.position[progress.target.person], progress.targetWas) > 0.5;
}

void stay(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const BodyIndex other = progress.target.person;
    const bool last = progress.errands.size() <= 1;
    if (progress.reached && !last && world.steps >= progress.waitsUntil)
        finishEntry(world, person);
    else if (other != nobody && (last || !progress.reached) && shouldFollowAgain(world, person))
        walkTo(world, person, progress.target);
}

/// So that they stop at a place, and do not overshoot a small goal.
double approachSpeed(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    const Target& target = progress.target;
    const double toGo = world.stances[person].toGo;
    if (progress.phase == Phase::Staying)
        return std::max(0.0, 1.3 * easing * (toGo - brakingLag * length(world.bodies.velocity[person]))) +
               0.02;
    if (target.person != nobody) {
        // The route ends short of someone who stands in a niche.
        const double beyondRoute = distance(world.routes[person].end, progress.targetWas);
        const double gap =
            toGo + beyondRoute - world.bodies.radius[person] - world.bodies.radius[target.person];
        const double theirs = dot(world.bodies.velocity[target.person], world.stances[person].wish);
        return std::max(0.0, theirs + easing * (gap - 0.8 * talkingGap) + (progress.arrived ? 0 : 0.3));
    }
    if (toGo < 3 && std::holds_alternative<Polygon>(*target.shape))
        return 1.5 + 4 * toGo;
    return (progress.stopsThere ? easing : 2 * easing) * toGo + 0.05;
}

void noteIfStuck(World& world, BodyIndex person) {
    const float futile = world.gaits[person].patience.futile();
    std::optional<double>& stuckSince = world.progress[person].stuckSince;
    if (futile >= Patience::limit && !stuckSince)
        stuckSince = world.time() - Patience::limit;
    else if (futile == 0 && world.progress[person].evictions < mostEvictions)
        stuckSince.reset();
}

void publishStance(World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    const Patience& patience = world.gaits[person].patience;
    const bool staying = progress.phase == Phase::Staying;
    Stance& stance = world.stances[person];
    stance = {};
    stance.goal = progress.target.key;
    stance.shared = progress.target.walkers > 1;
    stance.settled = staying;
    stance.gone = progress.phase == Phase::Gone;
    if (stance.gone || (staying && progress.resting))
        return;
    const Disk walker = world.diskOf(person);
    stance.wish = directionAlong(world.routes[person], world.graph(), walker);
    stance.toGo = static_cast<float>(remainingLength(world.routes[person], world.graph(), walker.centre));
    stance.precedence = {patience.concessions() + (staying && !progress.home ? returningTier : 0),
                         progress.home ? 0 : stance.toGo + progress.beyond, person};
    // Returning and following can go on for ever, so such progress gives others no hope.
    stance.futile = staying || progress.target.person != nobody ? Patience::limit : patience.futile();
    world.gaits[person].approachSpeed = approachSpeed(world, person);
    world.gaits[person].importance = staying ? 1 : progress.target.importance;
    if (const Route& route = world.routes[person]; !route.stack.empty()) {
        stance.turn = route.stack.back().turn;
        stance.lane = static_cast<float>(route.lane);
    }
}

} // namespace

void takeBearings(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    if (progress.needsTarget)
        takeUpTopGoal(world, person);
    if (progress.phase == Phase::Walking && awaitsEntrance(world, person))
        standHere(world, person);
    if (progress.phase == Phase::Staying)
        keepPlace(world, person);
    const bool walking = progress.phase == Phase::Walking;
    if ((walking || (progress.phase == Phase::Staying && !progress.resting)) && !keepRoute(world, person)) {
        progress.unreachable = progress.unreachable || walking;
        standHere(world, person);
    }
    noteIfStuck(world, person);
    publishStance(world, person);
}

void settle(World& world, BodyIndex person, Vec2 place) {
    Progress& progress = world.progress[person];
    if (progress.phase == Phase::Walking) {
        const StackEntry& entry = entryOf(world, person);
        progress.phase = Phase::Staying;
        progress.reached = true;
        progress.arrived = progress.errands.size() == 1;
        progress.stuckSince.reset();
        progress.waitsUntil = world.steps + stepsIn(entry.wait);
        if (progress.target.person != nobody) {
            progress.targetWas = world.bodies.position[progress.target.person];
            world.gaits[person].facing = unit(progress.targetWas - place);
        } else if (!contains(*progress.target.shape, place)) {
            world.gaits[person].facing = unit(progress.target.bounds.centre - place);
        }
        if (entry.face)
            world.gaits[person].facing = directionAt(toRadians(*entry.face));
    }
    progress.place = place;
    progress.resting = false;
    progress.needsRoute = true;
    world.gaits[person].patience = {};
}

void resumeItinerary(World& world, BodyIndex person) {
    world.progress[person].needsTarget = true;
}

void navigate(World& world) {
    if (world.script->offersChoices() && world.steps % stepsIn(0.5) == 0)
        countQueues(world);
    forEachInParallel(world.steered, [&](BodyIndex person) {
        if (world.instincts[person].inCharge)
            return;
        if (world.progress[person].phase == Phase::Walking)
            walkOn(world, person);
        else
            stay(world, person);
        takeBearings(world, person);
    });
    const auto isGone = [&](BodyIndex person) { return world.stances[person].gone; };
    for (const BodyIndex person : world.steered)
        if (isGone(person)) {
            world.bodies.velocity[person] = {}; // whoever follows them stops where they left
        }
    if (std::erase_if(world.steered, isGone) > 0) {
        std::erase_if(world.present, isGone);
        restartFlight(world);
    }
}

} // namespace throng
