#include "core/simulation/ending.h"

#include "core/population/sources.h"
#include "core/scene/crowd_members.h"
#include "core/simulation/outcomes.h"
#include "core/tasks/cues.h"
#include "core/tasks/manners.h"
#include "core/tasks/pins.h"
#include "core/tasks/places.h"
#include "core/tasks/staying.h"

namespace throng {
namespace {

/// Seconds without any gain before a run is given up, on top of the longest wait that the scene asks for.
constexpr double patience = 300;

/// An endless run goes on for so long after the last has finished, who can then come to a halt.
constexpr double afterglow = 2;

/// Whether someone has goals left and a hope of reaching them, or is still being served at their last.
bool hasGoalsLeft(WorldReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (task.agenda.toDo.empty() || task.way.stuckSince || task.ticket.neverServed)
        return false;
    if (task.hasArrived() && !task.needsGoal())
        return task.visit.waitsUntil > world.steps() || outcomeOf(world, body) == Outcome::None;
    return !task.is(Task::NoRoute) || task.visit.endsAt < infinity;
}

bool isBusy(WorldReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (world.isPinned(body))
        return world.agentOf(body).leavesAtEnd || world.agentOf(body).walksOn || !isAtEndOfPath(world, body);
    if (world.driveOf(body) != Drive::Steered)
        return world.velocityOf(body) != Vec2{};
    if (task.way.stuckSince || task.ticket.neverServed)
        return false;
    return task.is(Task::Walking) || task.needsGoal() || world.instinctOf(body).inCharge ||
           hasGoalsLeft(world, body) || awaitsKnot(world, body);
}

bool canFinish(WorldReader world, BodyIndex body) {
    const CompiledScene& compiled = *world.compiled();
    const auto& entrant = world.identityOf(body).entrant;
    if (const Actor* source =
            sourceWith(compiled, crowdOf(entrant ? entrant->id : world.agentOf(body).standsFor));
        source != nullptr && !source->as<Source>()->endTime)
        return false;
    return world.taskOf(body).agenda.rounds != 0 ||
           !isPatrol(compiled.intentFor(world.agentOf(body)), [&](ActorId id) {
               const auto target = compiled.targetWith(id);
               return target && target->exit;
           });
}

bool isAnyoneAwaited(WorldReader world) {
    const auto awaited = [&](BodyIndex body) { return isAwaited(world, body); };
    return std::ranges::any_of(world.steered(), awaited) || std::ranges::any_of(world.due(), awaited) ||
           std::ranges::any_of(world.pinned(),
                               [&](BodyIndex body) {
                                   const Agent& agent = world.agentOf(body);
                                   return agent.walksOn && !agent.intent.goals.empty() &&
                                          canFinish(world, body);
                               }) ||
           areFiniteSourcesActive(world);
}

Headway::Mark markOf(WorldReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const bool queues = task.ticket.state == Ticket::State::Queueing;
    const bool isCalled = task.ticket.state == Ticket::State::Called;
    const double toGo = task.is(Task::AtGoal) ? 0
                        : queues              ? task.ticket.along
                                 : world.stanceOf(body).toGo + (task.way.ride ? task.way.awaited->beyond : 0);
    return {.member = world.identityOf(body).member,
            .stage = task.agenda.stage(),
            .service = task.is(Task::AtGoal) ? 3
                       : isCalled            ? 2
                       : queues              ? 1
                                             : 0,
            .explored = task.way.stranger->cornersKnown(),
            .nearness = -std::llround(10 * toGo)};
}

/// Standing with no route, or on one that instinct has chosen, tells nothing of how near the goal is.
bool hasMark(WorldReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return !world.instinctOf(body).inCharge && !task.needsGoal() &&
           (task.is(Task::Walking) ? !task.way.needsRoute
                                   : task.is(Task::AtGoal) || task.isPlacedByQueueOrDoor());
}

} // namespace

void watchHeadway(WorldReader::With<Findings> world) {
    const Schedule& schedule = world.compiled()->schedule();
    if (schedule.fixed || world.steps() % TimeStep::perSecond != 0)
        return;
    Headway& headway = world.headway();
    if (schedule.endless != 0 && isAnyoneAwaited(world))
        headway.lastAwaited = world.time();
    // Up to its last event, the scene itself may set anyone back. After it, each can gain only so often.
    if (world.time() <= schedule.lastEvent + slowestReaction) {
        headway.lastGain = world.time();
        return;
    }
    headway.best.resize(world.bodyCount());
    for (const BodyIndex body : world.steered()) {
        if (!hasMark(world, body) || !isAwaited(world, body))
            continue;
        const Headway::Mark mark = markOf(world, body);
        if (Headway::Mark& best = headway.best[body]; mark.member != best.member || mark > best) {
            best = mark;
            headway.lastGain = world.time();
        }
    }
    headway.lastGain = std::max(headway.lastGain, lastEntranceAtFiniteSources(world));
}

bool isAwaited(WorldReader world, BodyIndex body) {
    return world.driveOf(body) == Drive::Steered && hasGoalsLeft(world, body) && canFinish(world, body);
}

bool isQuiet(WorldReader world) {
    bool still = true;
    bool stuck = false;
    for (const BodyIndex body : world.present()) {
        if (isBusy(world, body))
            return false;
        stuck = stuck || world.taskOf(body).way.stuckSince;
        still = still &&
                (world.driveOf(body) != Drive::Steered || isAtRest(world, body) || onlyFidgets(world, body));
    }
    // Those who are stuck keep trying, and jostle whoever stands beside them.
    return world.due().empty() && (still || stuck) && !areEntrantsToCome(world) &&
           (world.present().empty() || !areOrdersToCome(world));
}

std::optional<Ending> endingOf(WorldReader world) {
    const Schedule& schedule = world.compiled()->schedule();
    const double now = world.time() + sameMoment;
    if (now < schedule.fixed.value_or(schedule.shortest))
        return std::nullopt;
    if (world.settings().duration)
        return Ending::Duration;
    if (isQuiet(world))
        return Ending::AllDone;
    if (schedule.fixed || (schedule.endless != 0 && now >= world.headway().lastAwaited + afterglow &&
                           !isAnyCueUnheeded(world) && !isAnyoneAwaited(world)))
        return Ending::Endless;
    if (now < std::min(world.headway().lastGain + patience + schedule.longestWait, Schedule::longestRun))
        return std::nullopt;
    return isAnyoneAwaited(world) ? Ending::NoProgress : Ending::AllDone;
}

} // namespace throng
