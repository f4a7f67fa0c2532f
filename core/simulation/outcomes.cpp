#include "core/simulation/outcomes.h"

#include "core/population/backlog.h"
#include "core/simulation/ending.h"
#include "core/tasks/pins.h"
#include "core/tasks/seats.h"

namespace throng {
namespace {

Outcome outcomeOf(const PathState& state) {
    if (state.arrived)
        return Outcome::Arrived;
    if (state.activity == Activity::Queueing)
        return Outcome::Unserved;
    if (state.activity == Activity::Unreachable)
        return Outcome::Unreachable;
    return state.activity == Activity::Stuck ? Outcome::Stuck : Outcome::None;
}

void countInjuries(WorldReader world, BodyIndex body, Report& report) {
    int injuries = world.instinctOf(body).injuries;
    bool isDead = world.instinctOf(body).dead;
    if (world.isPinned(body)) {
        const PathState state = pinnedStateOf(world, body);
        injuries = state.injuries;
        isDead = state.activity == Activity::Dead;
    }
    if (injuries > 0)
        ++(isDead ? report.dead : report.injured);
}

} // namespace

Outcome outcomeOf(WorldReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (task.is(Task::Gone))
        return task.hasArrived() ? Outcome::Arrived : Outcome::None;
    if (world.isPinned(body))
        return outcomeOf(pinnedStateOf(world, body));
    if (task.is(Task::NoRoute))
        return Outcome::Unreachable;
    if (task.ticket.state == Ticket::State::Queueing && !task.way.stuckSince)
        return Outcome::Unserved;
    if (task.is(Task::AtGoal) && task.target.hasPlaces && !isAtPlace(world, body))
        return hasGivenUpPlace(world, body) ? Outcome::Unserved : Outcome::None;
    if (task.way.stuckSince)
        return Outcome::Stuck;
    return task.hasArrived() ? Outcome::Arrived : Outcome::None;
}

Report reportOf(WorldReader world) {
    Report report;
    report.simulatedSeconds = world.time();
    report.collisions = world.impacts();
    report.people = report.arrived = world.sources().gone;
    report.injured = world.sources().goneInjured;
    report.waitingToEnter = waitingToEnter(world);
    report.ending = endingOf(world);
    for (BodyIndex body = 0; body < world.bodyCount(); ++body) {
        if (world.identityOf(body).isVacant() || world.taskOf(body).log.leftInPreRoll)
            continue;
        ++report.people;
        countInjuries(world, body, report);
        const std::string& name = world.memberOf(body).name;
        switch (outcomeOf(world, body)) {
        case Outcome::None:
            break;
        case Outcome::Arrived:
            ++report.arrived;
            break;
        case Outcome::Unserved:
            report.unserved.push_back(name);
            break;
        case Outcome::Unreachable:
            report.unreachable.push_back(name);
            break;
        case Outcome::Stuck:
            report.stuck.push_back(name);
            break;
        }
    }
    return report;
}

void forgetPreRoll(WorldWriter world) {
    world.impacts() = 0;
    world.sources().gone = world.sources().goneInjured = 0;
    for (Task& task : world.whole().tasks)
        task.log.leftInPreRoll = task.is(Task::Gone) && task.hasArrived();
}

} // namespace throng
