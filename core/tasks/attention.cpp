#include "core/tasks/attention.h"

namespace throng {
namespace {

/// People are alert from so many seconds before a corner or a goal, as their way or their pace changes there.
constexpr double forewarning = 0.75;

/// In a lane further out than this, the way round a corner bends too gently to need it.
constexpr float tightLane = 0.5F;

/// People in a jam at a link decide when they may have gone about this far, in metres.
constexpr double dozingStride = 0.2;
constexpr double mostDozedTurns = 5;

bool isDirected(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.isPlacedByQueueOrDoor() || task.visit.appointment->goal != 0 || task.target.body != nobody ||
           world.identityOf(body).group != 0;
}

bool isTimeNearlyUp(TaskReader world, const Task& task) {
    return task.visit.endsAt <= world.time() + decisionPeriod * TimeStep::seconds ||
           (task.is(Task::AtGoal) && task.visit.waitsUntil > world.steps() &&
            task.visit.waitsUntil <= world.steps() + decisionPeriod);
}

/// A stair is all corners, but people get no further on it between two decisions than half a step.
bool isSlowOnLink(TaskReader world, BodyIndex body) {
    return !world.map()->isSingle() && !world.building().isLevel(world.patchOf(body)) &&
           lengthSquared(world.velocityOf(body)) < squared(0.75);
}

bool isNearGoalOrCorner(TaskReader world, BodyIndex body) {
    const Stance& stance = world.stanceOf(body);
    const double reach = forewarning * std::max(0.3, length(world.velocityOf(body)));
    if (stance.turn.exists() && !isSlowOnLink(world, body) &&
        distance(world.positionOf(body), world.graphOf(body).cornerOf(stance.turn).position) <
            world.radiusOf(body) + std::min(stance.lane, tightLane) + reach)
        return true;
    return stance.toGo < reach + (stance.settled ? 0 : rimOf(world.taskOf(body).target));
}

} // namespace

bool isHurrying(TaskReader world, BodyIndex body) {
    return lengthSquared(world.velocityOf(body)) > squared(2) && !world.instinctOf(body).isRunning();
}

bool hasToStayAlert(TaskReader world, BodyIndex body) {
    return world.instinctOf(body).inCharge || world.bodies().bounce[body] > 0 || isHurrying(world, body) ||
           isDirected(world, body) || isTimeNearlyUp(world, world.taskOf(body)) ||
           (world.stanceOf(body).wish != Vec2{} && world.steeringOf(body).dozes == 0 &&
            isNearGoalOrCorner(world, body));
}

std::uint8_t turnsToDoze(TaskReader world, BodyIndex body) {
    const SteeringState& steering = world.steeringOf(body);
    if (world.map()->isSingle() || world.routeOf(body).gate == noGate || steering.crowdPace > 0.5F ||
        steering.courtesy.isGivingWay())
        return 0;
    const double speed =
        std::max(length(world.velocityOf(body)), steering.crowdPace * steering.maxSpeed * 0.7);
    const double turns = dozingStride / (speed * decisionPeriod * TimeStep::seconds + 1e-9);
    return static_cast<std::uint8_t>(std::clamp(turns - 1, 0.0, mostDozedTurns));
}

void listDeciders(Access<const Environment, const Population, Tasks> world) {
    std::vector<BodyIndex>& deciding = world.deciding();
    deciding.resize(world.steered().size());
    std::size_t count = 0;
    for (const BodyIndex body : world.steered()) {
        deciding[count] = body;
        count += static_cast<int>(world.isTurnOf(body, decisionPeriod)) | world.alert()[body];
    }
    deciding.resize(count);
    if (!world.map()->isSingle())
        std::erase_if(deciding, [&](BodyIndex body) {
            return world.alert()[body] == 0 && !world.isTurnOf(body, periodOf(world.steeringOf(body)));
        });
    std::ranges::fill(world.alert(), 0);
}

} // namespace throng
