#include "core/simulation/attention.h"

#include "core/simulation/stages.h"

namespace throng {
namespace {

/// People are alert from so many seconds before a corner or a goal, as their way or their pace changes there.
constexpr double forewarning = 0.75;

/// In a lane further out than this, the way round a corner bends too gently to need it.
constexpr float tightLane = 0.5F;

bool isDirected(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    return progress.isUshered() || progress.appointment->goal != 0 || progress.target.person != nobody ||
           world.roles[person].group != 0;
}

bool isTimeNearlyUp(const World& world, const Progress& progress) {
    return progress.endsAt <= world.time() + decisionPeriod * Simulation::stepSeconds ||
           (progress.reached && progress.waitsUntil > world.steps &&
            progress.waitsUntil <= world.steps + decisionPeriod);
}

bool isNearGoalOrCorner(const World& world, BodyIndex person) {
    const Stance& stance = world.stances[person];
    const double reach = forewarning * std::max(0.3, length(world.bodies.velocity[person]));
    if (stance.turn.exists() &&
        distance(world.bodies.position[person], world.graph().cornerOf(stance.turn).position) <
            world.bodies.radius[person] + std::min(stance.lane, tightLane) + reach)
        return true;
    return stance.toGo < reach + (stance.settled ? 0 : rimOf(world.progress[person].target));
}

} // namespace

bool isHurrying(const World& world, BodyIndex person) {
    return lengthSquared(world.bodies.velocity[person]) > squared(2) && !world.instincts[person].isRunning();
}

bool hasToStayAlert(const World& world, BodyIndex person) {
    return world.instincts[person].inCharge || world.bodies.bounce[person] > 0 || isHurrying(world, person) ||
           isDirected(world, person) || isTimeNearlyUp(world, world.progress[person]) ||
           (world.stances[person].wish != Vec2{} && isNearGoalOrCorner(world, person));
}

void listDeciders(World& world) {
    std::vector<BodyIndex>& deciding = world.work.deciding;
    deciding.resize(world.steered.size());
    std::size_t count = 0;
    for (const BodyIndex person : world.steered) {
        deciding[count] = person;
        count += static_cast<int>(world.isTurnOf(person, decisionPeriod)) | world.alert[person];
    }
    deciding.resize(count);
    std::ranges::fill(world.alert, 0);
}

} // namespace throng
