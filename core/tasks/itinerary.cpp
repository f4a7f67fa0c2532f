#include "core/tasks/itinerary.h"

#include "core/state/prefetching.h"
#include "core/tasks/attention.h"
#include "core/tasks/crossings.h"
#include "core/tasks/cues.h"
#include "core/tasks/gathering.h"
#include "core/tasks/groups.h"
#include "core/tasks/offstage.h"
#include "core/tasks/publishing.h"
#include "core/tasks/seats.h"
#include "core/tasks/staying.h"
#include "core/tasks/timing.h"
#include "core/tasks/wayfinding.h"
#include "geometry/portable_math.h"

#include <bit>
#include <utility>

namespace throng {
namespace {

/// Whether someone's goal is a person who has yet to enter.
bool awaitsEntrance(TaskReader world, BodyIndex body) {
    const BodyIndex other = world.taskOf(body).target.body;
    return other != nobody && std::ranges::binary_search(world.due(), other);
}

/// As the crow flies through the later goals that stand still.
float distanceBeyond(TaskReader world, BodyIndex body, const Target& current) {
    const Task& task = world.taskOf(body);
    Vec2 from = current.goal != nullptr ? current.bounds.centre : world.positionOf(current.body);
    double total = 0;
    for (std::size_t depth = 1; depth < std::min<std::size_t>(task.agenda.toDo.size(), 32); ++depth) {
        const auto& goals = task.agenda.entry(depth).anyOf;
        const auto next = goals.empty() ? std::nullopt : world.compiled()->targetWith(goals.front());
        if (next && next->goal != nullptr)
            total += distance(std::exchange(from, next->bounds.centre), next->bounds.centre);
    }
    return static_cast<float>(total);
}

double endOfEntry(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.agenda.entry().until != 0 && !task.agenda.isOnLastEntry()
               ? endOfWaitFor(world, body, task.agenda.entry().until)
               : infinity;
}

void takeUpTopGoal(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    task.dropGoal();
    world.steeringOf(body).patience = {};
    // A stack that repeats may hold nothing that can be done.
    for (std::size_t tried = 0; !task.agenda.toDo.empty() && tried <= task.agenda.stack->size();
         ++tried, task.agenda.pop()) {
        const StackEntry& entry = task.agenda.entry();
        task.visit.endsAt = endOfEntry(world, body);
        const auto target =
            task.visit.endsAt > world.time() ? chooseTarget(world, body, entry) : std::nullopt;
        if (!target)
            continue;
        task.visit.wait = static_cast<float>(
            entry.longestWait ? lotsOf(world, body, Lot::Wait).uniform(entry.wait, *entry.longestWait)
                              : entry.wait);
        task.visit.beyond = distanceBeyond(world, body, *target);
        walkTo(world, body, *target);
        return;
    }
    task.agenda.toDo.clear();
    task.visit.endsAt = infinity;
    standHere(world, body);
}

bool hasReached(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const Target& target = task.target;
    const Bodies& bodies = world.bodies();
    const Vec2 position = bodies.position[body];
    if (task.ticket.state == Ticket::State::Coming || task.way.doorstep != Doorstep::None)
        return false;
    // On another patch, only a last leg across a seam leads there.
    if (!world.map()->isSingle() && world.patchOf(body) != patchOf(world, target) &&
        (task.way.needsRoute || world.routeOf(body).beyond > 0))
        return false;
    // Someone may stand on the place that they were called to, and be unable to leave it.
    const bool makesDo = task.ticket.state == Ticket::State::Called &&
                         world.steeringOf(body).patience.futile() > 15 &&
                         world.stanceOf(body).toGo < nearEnough;
    if (task.way.spot || makesDo)
        return makesDo || (world.routeOf(body).stack.empty() && world.routeOf(body).gate == noGate &&
                           distance(position, world.routeOf(body).end) < 0.25);
    if (target.body != nobody)
        return distance(position, bodies.position[target.body]) <=
                   bodies.radius[body] + bodies.radius[target.body] + talkingGap &&
               world.routeOf(body).stack.empty() && world.routeOf(body).beyond == 0 && !task.way.needsRoute &&
               areLevel(world.heightOf(body), world.heightOf(target.body));
    const Route& route = world.routeOf(body);
    if (route.stack.empty() && route.beyond == 0 && !task.way.needsRoute &&
        distance(position, route.end) < 0.6 &&
        !contains(target.goal->shape, route.end)) // it has no room for anyone's centre
        return isTouching(target.goal->shape, world.diskOf(body));
    // A stride can be longer than a goal is wide.
    const Segment stride{position - bodies.velocity[body] * TimeStep::seconds, position};
    return lengthSquared(nearestPoint(stride, target.bounds.centre) - target.bounds.centre) <=
               squared(target.bounds.radius) &&
           touches(target.goal->shape, stride);
}

void finishEntry(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (!task.target.exit)
        passGoal(world, body);
    else if (!task.is(Task::Walking) || !headOffstage(world, body))
        task.exit();
}

Vec2 placeOnArrival(TaskWriter world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (task.ticket.state == Ticket::State::Called && world.steeringOf(body).patience.futile() > 15)
        return world.positionOf(body);
    return task.way.spot ? world.routeOf(body).end : placeIn(world, body);
}

void thinkAgain(TaskWriter world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (task.agenda.entry().anyOf.size() > 1 && !task.group.follows &&
        task.ticket.state != Ticket::State::Called)
        if (const auto target = chooseTarget(world, body, task.agenda.entry());
            target && target->id != task.target.id)
            walkTo(world, body, *target);
}

/// For someone who has just found that there is no way to their goal. False if their entry offers no other.
bool turnToAnotherGoal(TaskWriter world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const auto target = chooseTarget(world, body, task.agenda.entry());
    if (!target || target->id == task.target.id)
        return false;
    walkTo(world, body, *target);
    return keepRoute(world, body);
}

void walkOn(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const BodyIndex other = task.target.body;
    if (task.way.isLeaving) {
        if (!isOnScreen(world, body) || (!task.way.needsRoute && hasReached(world, body)))
            task.exit();
    } else if (hasReached(world, body) && !(task.way.spot && task.way.needsRoute)) {
        if (!task.hasArrived())
            noteArrival(world, body);
        if (!task.visit.stopsThere)
            finishEntry(world, body);
        else if (other != nobody && task.agenda.isOnLastEntry() && length(world.velocityOf(other)) > 0.3 &&
                 world.isUnderway(other))
            task.catchUp();
        else
            settle(world, body, placeOnArrival(world, body));
    } else if (world.compiled()->offersChoices() && world.isTurnOf(body, rethinkingPeriod)) {
        thinkAgain(world, body);
    }
}

/// For someone who stands because the person whom they seek was here, absent or out of reach.
bool shouldFollowAgain(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (!task.is(Task::AtGoal) && !task.is(Task::NoRoute))
        return !awaitsEntrance(world, body);
    return world.isTurnOf(body, stepsIn(task.is(Task::AtGoal) ? 0.2 : 2)) &&
           (distance(world.positionOf(task.target.body), *task.way.targetWas) > 0.5 ||
            (task.is(Task::AtGoal) && !areLevel(world.heightOf(body), world.heightOf(task.target.body))));
}

void lookAtActor(TaskWriter world, BodyIndex body, ActorId actor) {
    if (const auto target = world.compiled()->targetWith(actor))
        world.facingOf(body) =
            unit((target->body != nobody ? world.positionOf(target->body) : target->bounds.centre) -
                 world.taskOf(body).stay.place);
}

void stay(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const BodyIndex other = task.target.body;
    const bool last = task.agenda.isOnLastEntry() && !task.target.exit;
    const bool served = task.is(Task::AtGoal) && world.steps() >= task.visit.waitsUntil;
    if (served && !last)
        finishEntry(world, body);
    else if (other != nobody && (last || !task.is(Task::AtGoal)) && shouldFollowAgain(world, body))
        walkTo(world, body, task.target);
    else if (served && task.visit.wait > 0 && task.ticket.place < 0)
        task.ticket = {}; // they stay beside the counter, and it is the next one's turn
    else if (task.ticket.state == Ticket::State::Queueing && world.isTurnOf(body, stepsIn(3)) &&
             task.target.hasPlaces && task.target.goal->queue.empty())
        thinkAgain(world, body); // another table may have come free
    if (task.is(Task::AtGoal) && task.visit.facesAsTold && world.isTurnOf(body, decisionPeriod))
        lookAtActor(world, body, task.agenda.entry().faceToward);
}

void noteIfStuck(TaskWriter world, BodyIndex body) {
    const float futile = world.steeringOf(body).patience.futile();
    Rare<double>& stuckSince = world.taskOf(body).way.stuckSince;
    if (futile >= Patience::limit && !stuckSince)
        stuckSince.edit() = world.time() - Patience::limit;
    else if (futile == 0 && world.taskOf(body).stay.evictions < Stay::mostEvictions)
        stuckSince.reset();
}

void faceOnArrival(TaskWriter world, BodyIndex body, Vec2 place) {
    Task& task = world.taskOf(body);
    const StackEntry& entry = task.agenda.entry();
    const Target& target = task.target;
    Vec2 facing = facingAtPlace(world, body);
    if (target.body != nobody)
        facing = unit(*task.way.targetWas - place);
    else if (facing == Vec2{} && (task.ticket.place >= 0 || !contains(target.goal->shape, place)))
        facing = unit(target.bounds.centre - place);
    if (entry.face)
        facing = directionAt(toRadians(*entry.face));
    world.facingOf(body) = facing;
    task.visit.facesAsTold = entry.face || entry.faceToward != 0;
}

void advanceTask(TaskWriter world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (world.orders().cue != 0)
        heedOrders(world, body);
    if (world.instinctOf(body).inCharge)
        return;
    if (task.needsGoal())
        takeUpTopGoal(world, body);
    else if (task.visit.endsAt < infinity && world.time() >= task.visit.endsAt)
        passGoal(world, body);
    else if (task.is(Task::Walking))
        walkOn(world, body);
    else
        stay(world, body);
    updateRoute(world, body);
}

} // namespace

RandomStream lotsOf(TaskReader world, BodyIndex body, Lot lot) {
    const Task& task = world.taskOf(body);
    const std::uint64_t group = world.identityOf(body).group;
    const std::uint64_t occasion = RandomStream(std::bit_cast<std::uint64_t>(task.agenda.orders->time),
                                                task.agenda.stage(), static_cast<std::uint64_t>(lot))
                                       .bits();
    return RandomStream(world.settings().seed, group != 0 ? group : world.memberOf(body).id, occasion);
}

void walkTo(TaskWriter world, BodyIndex body, const Target& target) {
    Task& task = world.taskOf(body);
    task.setOut(world.glides(body) ? target.withoutService() : target);
    task.visit.appointment = nextAppointmentOf(world, body, target);
    world.facingOf(body) = {};
    world.steeringOf(body).patience.forgetRecord();
    if (isDozingInPlace(world, body))
        world.wake(body);
}

void passGoal(TaskWriter world, BodyIndex body) {
    world.taskOf(body).agenda.pop();
    takeUpTopGoal(world, body);
}

void retime(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    // A cue that has just sounded still holds for those who have yet to react.
    if (const double end = endOfEntry(world, body); task.visit.endsAt > world.time() + 2)
        task.visit.endsAt = end;
    if (task.is(Task::Walking))
        task.visit.appointment = nextAppointmentOf(world, body, task.target);
}

void updateRoute(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (task.needsGoal())
        takeUpTopGoal(world, body);
    if (task.is(Task::Walking) && awaitsEntrance(world, body))
        standHere(world, body);
    if (task.keepsPlace())
        keepPlace(world, body);
    const bool walking = task.is(Task::Walking);
    if ((walking || (task.keepsPlace() && !task.stay.resting)) && !keepRoute(world, body)) {
        if (!walking || !turnToAnotherGoal(world, body)) {
            if (walking)
                task.loseRoute();
            standHere(world, body);
        }
    }
    noteIfStuck(world, body);
    publishStance(world, body);
}

void settle(TaskWriter world, BodyIndex body, Vec2 place) {
    Task& task = world.taskOf(body);
    if (task.is(Task::Walking)) {
        const bool waitsForCue = task.visit.wait == 0 && task.visit.endsAt < infinity;
        task.reachGoal(waitsForCue ? std::numeric_limits<std::int64_t>::max()
                                   : world.steps() + stepsIn(task.visit.wait));
        if (task.target.body != nobody)
            task.way.targetWas.edit() = world.positionOf(task.target.body);
        faceOnArrival(world, body, place);
    }
    goToPlace(world, body, place, world.patchOf(body));
}

bool navigate(TaskWriter world) {
    if (world.compiled()->offersChoices() && world.steps() % stepsIn(0.5) == 0)
        countQueues(world);
    if (!world.map()->gates().empty() && world.steps() % stepsIn(0.5) == 0)
        countQueuesAtGates(world);
    const auto prefetchStateOf = [&](BodyIndex body) {
        prefetchAll(world.taskOf(body), world.routeOf(body), world.stanceOf(body), world.steeringOf(body),
                    world.instinctOf(body), world.identityOf(body), world.requestOf(body));
        prefetchAll(world.positionOf(body), world.velocityOf(body), world.radiusOf(body));
    };
    std::atomic<bool> anyLeft = false;
    forEachDecider(world, prefetchStateOf, prefetchWaysOf, [&](std::size_t i) {
        const BodyIndex body = world.deciding()[i];
        advanceTask(world, body);
        if (world.stanceOf(body).gone)
            anyLeft.store(true, std::memory_order_relaxed);
    });
    return anyLeft;
}

} // namespace throng
