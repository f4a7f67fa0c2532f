#include "core/tasks/attention.h"

#include "core/steering/personal_space.h"
#include "core/tasks/sidling.h"

namespace throng {
namespace {

/// People are alert from so many seconds before a corner or a goal, as their way or their pace changes there.
constexpr double forewarning = 0.75;

/// In a lane further out than this, the way round a corner bends too gently to need it.
constexpr float tightLane = 0.5F;

/// Nearer to a wall than this, in metres, may be a door, whose flow needs people to react promptly.
constexpr double openGround = 3;

/// People in a jam at a link decide when they may have gone about this far, in metres.
constexpr double dozingStride = 0.2;
constexpr double mostDozedTurns = dozesInPlace - 1;

/// Further than this from a queue or a seat, in metres, people walk to it as to any goal.
constexpr double queueInSight = 14;

bool isFarFromTurn(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.is(Task::Walking) && task.way.doorstep == Doorstep::None &&
           world.stanceOf(body).toGo > queueInSight;
}

bool isDirected(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return (task.isPlacedByQueueOrDoor() && !isFarFromTurn(world, body)) ||
           task.visit.appointment->goal != 0 || task.target.body != nobody ||
           world.identityOf(body).group != 0;
}

/// Whether someone's instinct could take over at any moment, or has.
bool isWatchful(TaskReader world, BodyIndex body) {
    const Instinct& instinct = world.instinctOf(body);
    const auto isAbout = [&](KindIndex kind) { return kind != noKind && world.creatures().kinds[kind].cast; };
    return instinct.inCharge || isAbout(instinct.chases) || isAbout(instinct.flees);
}

bool isTimeUpWithin(int steps, TaskReader world, const Task& task) {
    return task.visit.endsAt <= world.time() + steps * TimeStep::seconds ||
           (task.is(Task::AtGoal) && task.visit.waitsUntil > world.steps() &&
            task.visit.waitsUntil <= world.steps() + steps);
}

/// A stair is all corners, but people get no further on it between two decisions than half a step.
bool isSlowOnLink(TaskReader world, BodyIndex body) {
    return !world.map()->isSingle() && !world.building().isLevel(world.patchOf(body)) &&
           lengthSquared(world.velocityOf(body)) < squared(0.75);
}

/// Whether someone comes to one within so many seconds.
bool isNearGoalOrCorner(TaskReader world, BodyIndex body, double seconds) {
    const Stance& stance = world.stanceOf(body);
    const double reach = seconds * std::max(0.3, length(world.velocityOf(body)));
    if (stance.turn.exists() && !isSlowOnLink(world, body) &&
        distance(world.positionOf(body), world.graphOf(body).cornerOf(stance.turn).position) <
            world.radiusOf(body) + std::min(stance.lane, tightLane) + reach)
        return true;
    return stance.toGo < reach + (stance.settled ? 0 : rimOf(world.taskOf(body).target));
}

/// Whether they have sat down for good, if they are to.
bool isDoneSitting(const Task& task) {
    const std::optional<Segment>& seen = task.sitting->seen;
    return seen ? seen->from == seen->to
                : Vec2(task.ticket.toSeat) == Vec2{} &&
                      (task.sitting || task.ticket.place < 0 || !task.target.goal->seats);
}

/// Whether only a call, a cue or the end of their wait could give someone who stands something to do.
bool restsInPlace(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const SteeringState& steering = world.steeringOf(body);
    return task.stay.resting && !task.stay.hiding && !task.needsGoal() && !steering.called &&
           !steering.courtesy.isWary() && steering.carried == 0 &&
           (!steering.lively || world.mannerOf(body).rests) &&
           (!task.isPlacedByQueueOrDoor() || (task.ticket.place >= 0 && task.is(Task::AtGoal))) &&
           task.target.body == nobody && !(task.visit.facesAsTold && task.agenda.entry().faceToward != 0) &&
           task.agenda.orders->time >= world.orders().time && isDoneSitting(task) &&
           !isSlimmed(world, body) && !isWatchful(world, body);
}

std::uint8_t turnsToDozeAtLink(TaskReader world, BodyIndex body) {
    const SteeringState& steering = world.steeringOf(body);
    const double speed =
        std::max(length(world.velocityOf(body)), steering.crowdPace * steering.maxSpeed * 0.7);
    const double turns = dozingStride / (speed * decisionPeriod * TimeStep::seconds + 1e-9);
    return static_cast<std::uint8_t>(std::clamp(turns - 1, 0.0, mostDozedTurns));
}

/// Whether nothing but other walkers could change someone's way or pace before their next turn but one.
bool isCruising(TaskReader world, BodyIndex body) {
    const SteeringState& steering = world.steeringOf(body);
    return !steering.called && !steering.reactive && !steering.courtesy.isWary() &&
           steering.patience.stalled() == 0 && !world.instinctOf(body).inCharge &&
           !world.stanceOf(body).turn.exists() && !isNearGoalOrCorner(world, body, 2 * forewarning) &&
           world.floorOf(body).walls().clearance(world.positionOf(body), openGround) >= openGround;
}

void stopDozingInPlace(Access<Tasks> world, BodyIndex body) {
    if (isDozingInPlace(world, body))
        world.dozes()[body] = 0;
}

} // namespace

bool isHurrying(TaskReader world, BodyIndex body) {
    return lengthSquared(world.velocityOf(body)) > squared(2) && !world.instinctOf(body).isRunning();
}

bool hasToStayAlert(TaskReader world, BodyIndex body) {
    if (isDozingInPlace(world, body))
        return false;
    return world.instinctOf(body).inCharge || world.bodies().bounce[body] > 0 || isHurrying(world, body) ||
           isDirected(world, body) || isTimeUpWithin(periodOf(world, body), world, world.taskOf(body)) ||
           (world.stanceOf(body).wish != Vec2{} && world.dozes()[body] == 0 &&
            isNearGoalOrCorner(world, body, forewarning));
}

std::uint8_t turnsToDoze(TaskReader::With<const Propulsion> world, BodyIndex body, bool keepsCourse) {
    if (world.stanceOf(body).settled && world.motors()[body].isIdle() && world.velocityOf(body) == Vec2{} &&
        restsInPlace(world, body))
        if (const std::uint8_t dozes = world.taskOf(body).sitting ? dozesInSeat : dozesInPlace;
            !isTimeUpWithin((2 + dozes) * decisionPeriod, world, world.taskOf(body)))
            return dozes;
    const SteeringState& steering = world.steeringOf(body);
    if (steering.courtesy.isGivingWay())
        return 0;
    if (steering.crowdPace > 0.5F)
        return keepsCourse && isCruising(world, body) ? 1 : 0;
    return !world.map()->isSingle() && world.routeOf(body).gate != noGate ? turnsToDozeAtLink(world, body)
                                                                          : 0;
}

void wakeThoseCalled(Situation::With<const Perception, Tasks> world) {
    if (world.steered().empty() || !world.view().isAnySettled)
        return;
    for (const auto* callers :
         std::array<const std::vector<BodyIndex>*, 2>{&world.deciding(), &world.pinned()})
        for (const BodyIndex caller : *callers)
            if (world.requestOf(caller).urgent)
                world.view().forEachNear(
                    boxAround(world.positionOf(caller),
                              earshot + world.radiusOf(caller) + world.compiled()->largestRadius()),
                    caller, [&](BodyIndex other) { stopDozingInPlace(world, other); });
}

void listDeciders(Access<const Environment, const Population, const Propulsion, Tasks> world) {
    std::vector<BodyIndex>& deciding = world.deciding();
    deciding.resize(world.steered().size());
    std::size_t count = 0;
    for (const BodyIndex body : world.steered()) {
        deciding[count] = body;
        count += static_cast<int>(world.isTurnOf(body, decisionPeriod)) | world.alert()[body];
    }
    deciding.resize(count);
    std::erase_if(deciding, [&](BodyIndex body) {
        if (world.dozes()[body] == 0)
            return false;
        if (world.alert()[body] != 0 || world.still()[body] == 0)
            stopDozingInPlace(world, body);
        return world.alert()[body] == 0 && !world.isTurnOf(body, periodOf(world, body));
    });
    std::ranges::fill(world.alert(), 0);
}

} // namespace throng
