#include "core/simulation/itinerary.h"

#include "core/simulation/attention.h"
#include "core/simulation/directing/cues.h"
#include "core/simulation/directing/groups.h"
#include "core/simulation/directing/timing.h"
#include "core/simulation/directing/venues.h"
#include "core/simulation/gathering.h"
#include "core/simulation/prefetching.h"
#include "core/simulation/publishing.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"
#include "core/simulation/wayfinding.h"
#include "geometry/portable_math.h"

#include <bit>
#include <numeric>
#include <utility>

namespace throng {
namespace {

/// Whether someone's goal is a person who has yet to enter.
bool awaitsEntrance(const World& world, BodyIndex person) {
    const BodyIndex other = world.progress[person].target.person;
    return other != nobody && std::ranges::binary_search(world.due, other);
}

/// As the crow flies through the later goals that stand still.
float distanceBeyond(const World& world, BodyIndex person, const Target& current) {
    const Progress& progress = world.progress[person];
    Vec2 from = current.goal != nullptr ? current.bounds.centre : world.bodies.position[current.person];
    double total = 0;
    for (std::size_t depth = 1; depth < std::min<std::size_t>(progress.errands.size(), 32); ++depth) {
        const auto& goals = progress.entry(depth).anyOf;
        const auto next = goals.empty() ? std::nullopt : world.script->targetWith(goals.front());
        if (next && next->goal != nullptr)
            total += distance(std::exchange(from, next->bounds.centre), next->bounds.centre);
    }
    return static_cast<float>(total);
}

void listAllErrands(Progress& progress) {
    progress.errands.resize(progress.stack->size());
    std::iota(progress.errands.rbegin(), progress.errands.rend(), 0);
}

void popErrand(Progress& progress) {
    const bool anotherRound = progress.errands.size() == 1 && !progress.isOnLastErrand();
    progress.errands.pop_back();

    if (anotherRound) {
        ++progress.round;
        listAllErrands(progress);
    }
}

double endOfEntry(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    return progress.entry().until != 0 && !progress.isOnLastErrand()
               ? endOfWaitFor(world, person, progress.entry().until)
               : infinity;
}

void takeUpTopGoal(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    leaveItinerary(world, person);
    progress.needsTarget = progress.arrived = progress.reached = progress.unreachable = false;
    progress.waitsUntil = 0;
    progress.evictions = 0;
    progress.target = {};
    if (progress.stranger)
        progress.stranger.edit().startAfresh();
    world.gaits[person].patience = {};
    // A stack that repeats may hold nothing that can be done.
    for (std::size_t tried = 0; !progress.errands.empty() && tried <= progress.stack->size();
         ++tried, popErrand(progress)) {
        const StackEntry& entry = progress.entry();
        progress.endsAt = endOfEntry(world, person);
        const auto target =
            progress.endsAt > world.time() ? chooseTarget(world, person, entry) : std::nullopt;
        if (!target)
            continue;
        progress.wait = static_cast<float>(
            entry.longestWait ? lotsOf(world, person, Lot::Wait).uniform(entry.wait, *entry.longestWait)
                              : entry.wait);
        progress.beyond = distanceBeyond(world, person, *target);
        walkTo(world, person, *target);
        return;
    }
    progress.errands.clear();
    progress.endsAt = infinity;
    standHere(world, person);
}

bool hasReached(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    const Target& target = progress.target;
    const Bodies& bodies = world.bodies;
    const Vec2 position = bodies.position[person];
    if (progress.ticket.state == Ticket::State::Coming || progress.doorstep != Doorstep::None)
        return false;
    // Someone may stand on the place that they were called to, and be unable to leave it.
    const bool makesDo = progress.ticket.state == Ticket::State::Called &&
                         world.gaits[person].patience.futile() > 15 &&
                         world.stances[person].toGo < nearEnough;
    if (progress.spot || makesDo)
        return makesDo ||
               (world.routes[person].stack.empty() && distance(position, world.routes[person].end) < 0.25);
    if (target.person != nobody)
        return distance(position, bodies.position[target.person]) <=
                   bodies.radius[person] + bodies.radius[target.person] + talkingGap &&
               world.routes[person].stack.empty() && !progress.needsRoute;
    // A stride can be longer than a goal is wide.
    const Segment stride{position - bodies.velocity[person] * Simulation::stepSeconds, position};
    return lengthSquared(nearestPoint(stride, target.bounds.centre) - target.bounds.centre) <=
               squared(target.bounds.radius) &&
           touches(target.goal->shape, stride);
}

void finishEntry(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    if (progress.target.exit) {
        leaveItinerary(world, person);
        progress.phase = Phase::Gone;
        progress.arrived = true;
    } else {
        passGoal(world, person);
    }
}

Vec2 placeOnArrival(World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (progress.ticket.state == Ticket::State::Called && world.gaits[person].patience.futile() > 15)
        return world.bodies.position[person];
    return progress.spot ? world.routes[person].end : placeIn(world, person);
}

void thinkAgain(World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (progress.entry().anyOf.size() > 1 && !progress.follows &&
        progress.ticket.state != Ticket::State::Called)
        if (const auto target = chooseTarget(world, person, progress.entry());
            target && target->id != progress.target.id)
            walkTo(world, person, *target);
}

void walkOn(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const BodyIndex other = progress.target.person;
    if (hasReached(world, person) && !(progress.spot && progress.needsRoute)) {
        if (!progress.arrived)
            noteArrival(world, person);
        if (!progress.stopsThere)
            finishEntry(world, person);
        else if (other != nobody && progress.isOnLastErrand() && length(world.bodies.velocity[other]) > 0.3 &&
                 world.isUnderway(other))
            progress.arrived = true; // and keeps up with them
        else
            settle(world, person, placeOnArrival(world, person));
    } else if (world.script->offersChoices() && world.isTurnOf(person, stepsIn(3))) {
        thinkAgain(world, person);
    }
}

/// For someone who stands because the person whom they seek was here, absent or out of reach.
bool shouldFollowAgain(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (!progress.reached && !progress.unreachable)
        return !awaitsEntrance(world, person);
    return world.isTurnOf(person, stepsIn(progress.reached ? 0.2 : 2)) &&
           distance(world.bodies.position[progress.target.person], *progress.targetWas) > 0.5;
}

void lookAtActor(World& world, BodyIndex person, ActorId actor) {
    if (const auto target = world.script->targetWith(actor))
        world.postures[person].facing =
            unit((target->person != nobody ? world.bodies.position[target->person] : target->bounds.centre) -
                 world.progress[person].place);
}

void stay(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const BodyIndex other = progress.target.person;
    const bool last = progress.isOnLastErrand() && !progress.target.exit;
    const bool served = progress.reached && world.steps >= progress.waitsUntil;
    if (served && !last)
        finishEntry(world, person);
    else if (other != nobody && (last || !progress.reached) && shouldFollowAgain(world, person))
        walkTo(world, person, progress.target);
    else if (served && progress.wait > 0 && progress.ticket.place < 0)
        progress.ticket = {}; // they stay beside the counter, and it is the next one's turn
    else if (progress.ticket.state == Ticket::State::Queueing && world.isTurnOf(person, stepsIn(3)) &&
             progress.target.hasPlaces && progress.target.goal->queue.empty())
        thinkAgain(world, person); // another table may have come free
    if (progress.reached && progress.facesAsTold && world.isTurnOf(person, decisionPeriod))
        lookAtActor(world, person, progress.entry().faceToward);
}

void noteIfStuck(World& world, BodyIndex person) {
    const float futile = world.gaits[person].patience.futile();
    Rare<double>& stuckSince = world.progress[person].stuckSince;
    if (futile >= Patience::limit && !stuckSince)
        stuckSince.edit() = world.time() - Patience::limit;
    else if (futile == 0 && world.progress[person].evictions < mostEvictions)
        stuckSince.reset();
}

void faceOnArrival(World& world, BodyIndex person, Vec2 place) {
    Progress& progress = world.progress[person];
    const StackEntry& entry = progress.entry();
    const Target& target = progress.target;
    Vec2 facing = facingAtPlace(world, person);
    if (target.person != nobody)
        facing = unit(*progress.targetWas - place);
    else if (facing == Vec2{} && (progress.ticket.place >= 0 || !contains(target.goal->shape, place)))
        facing = unit(target.bounds.centre - place);
    if (entry.face)
        facing = directionAt(toRadians(*entry.face));
    world.postures[person].facing = facing;
    progress.facesAsTold = entry.face || entry.faceToward != 0;
}

void getOn(World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (world.direction.orders != 0)
        heedOrders(world, person);
    if (world.instincts[person].inCharge)
        return;
    if (progress.needsTarget)
        takeUpTopGoal(world, person);
    else if (progress.endsAt < infinity && world.time() >= progress.endsAt)
        passGoal(world, person);
    else if (progress.phase == Phase::Walking)
        walkOn(world, person);
    else
        stay(world, person);
    takeBearings(world, person);
}

void dismissLeavers(World& world) {
    const auto isGone = [&](BodyIndex person) { return world.stances[person].gone; };
    for (const BodyIndex person : world.work.deciding)
        if (isGone(person)) {
            world.bodies.velocity[person] = {}; // whoever follows them stops where they left
            world.requests[person] = {};
        }
    for (auto* list : {&world.work.deciding, &world.present, &world.steered, &world.walkers})
        std::erase_if(*list, isGone);
    std::erase_if(world.direction.friends, [&](const auto& entry) { return isGone(entry.second); });
    restartFlight(world);
}

} // namespace

RandomStream lotsOf(const World& world, BodyIndex person, Lot lot) {
    const Progress& progress = world.progress[person];
    const std::uint64_t group = world.roles[person].group;
    const std::uint64_t occasion = RandomStream(std::bit_cast<std::uint64_t>(progress.orders->time),
                                                progress.stage(), static_cast<std::uint64_t>(lot))
                                       .bits();
    return RandomStream(world.settings().seed, group != 0 ? group : world.memberOf(person).id, occasion);
}

void beginStack(World& world, BodyIndex person, const std::vector<StackEntry>& stack) {
    Progress& progress = world.progress[person];
    progress.stack = &stack;
    progress.rounds = 1;
    progress.round = 0;

    progress.needsTarget = true;
    listAllErrands(progress);
}

void walkTo(World& world, BodyIndex person, const Target& target) {
    Progress& progress = world.progress[person];
    progress.target = target;
    progress.phase = Phase::Walking;
    progress.hiding.reset();
    progress.spot.reset();
    progress.needsRoute = true;
    progress.reached = progress.unreachable = progress.neverServed = progress.inRing = false;
    progress.arrived = progress.arrived && target.person != nobody;
    progress.doorstep = Doorstep::None;
    progress.ticket = {target.venue >= 0 ? Ticket::State::Coming : Ticket::State::None};
    progress.stopsThere = target.exit
                              ? target.venue >= 0 && progress.wait > 0
                              : progress.isOnLastErrand() || progress.wait > 0 || progress.endsAt < infinity;
    progress.appointment = nextAppointmentOf(world, person, target);
    world.postures[person].facing = {};
    world.gaits[person].patience.forgetRecord();
}

void passGoal(World& world, BodyIndex person) {
    popErrand(world.progress[person]);
    takeUpTopGoal(world, person);
}

void retime(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    // A cue that has just sounded still holds for those who have yet to react.
    if (const double end = endOfEntry(world, person); progress.endsAt > world.time() + 2)
        progress.endsAt = end;
    if (progress.phase == Phase::Walking)
        progress.appointment = nextAppointmentOf(world, person, progress.target);
}

void leaveItinerary(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    progress.ticket = {};
    progress.appointment.reset();
    progress.spot.reset();
    progress.stuckSince.reset();
    progress.doorstep = Doorstep::None;
    progress.neverServed = progress.waitsForFriends = false;
}

void resumeItinerary(World& world, BodyIndex person) {
    world.progress[person].needsTarget = true;
}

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
        if (walking)
            progress.ticket = {};
        standHere(world, person);
    }
    noteIfStuck(world, person);
    publishStance(world, person);
}

void settle(World& world, BodyIndex person, Vec2 place) {
    Progress& progress = world.progress[person];
    if (progress.phase == Phase::Walking) {
        progress.phase = Phase::Staying;
        progress.reached = true;
        progress.arrived = progress.isOnLastErrand() && !progress.target.exit;
        progress.stuckSince.reset();
        progress.spot.reset();
        progress.waitsUntil = progress.wait == 0 && progress.endsAt < infinity
                                  ? std::numeric_limits<std::int64_t>::max()
                                  : world.steps + stepsIn(progress.wait);
        if (progress.target.person != nobody)
            progress.targetWas.edit() = world.bodies.position[progress.target.person];
        faceOnArrival(world, person, place);
    }
    goToPlace(world, person, place);
}

void navigate(World& world) {
    if (world.script->offersChoices() && world.steps % stepsIn(0.5) == 0)
        countQueues(world);
    const auto prefetchStateOf = [&](BodyIndex person) {
        prefetchAll(world.progress[person], world.routes[person], world.stances[person], world.gaits[person],
                    world.instincts[person], world.roles[person], world.requests[person]);
        prefetchAll(world.bodies.position[person], world.bodies.velocity[person],
                    world.bodies.radius[person]);
    };
    std::atomic<bool> anyLeft = false;
    forEachDecider(world, prefetchStateOf, prefetchWaysOf, [&](std::size_t i) {
        const BodyIndex person = world.work.deciding[i];
        getOn(world, person);
        if (world.stances[person].gone)
            anyLeft.store(true, std::memory_order_relaxed);
    });
    if (anyLeft)
        dismissLeavers(world);
}

} // namespace throng
