#include "core/creatures/injuries.h"

#include "core/creatures/senses.h"
#include "core/tasks/staying.h"

namespace throng {
namespace {

int injuryTo(TaskReader world, BodyIndex victim, BodyIndex by) {
    const Instinct& hurt = world.instinctOf(victim);
    const Instinct& other = world.instinctOf(by);
    const auto runsAway = [&](BodyIndex body) {
        return world.instinctOf(body).urge == Urge::Flee &&
               world.behaviourOf(body).locomotion == Locomotion::Walks;
    };
    if (other.dead || world.driveOf(victim) != Drive::Steered)
        return 0;
    if (isOfKind(hurt, other.chases, other))
        return world.settings().pursuerInjury;
    return runsAway(victim) && runsAway(by) ? world.settings().runnerInjury : 0;
}

void layDown(Injuring world, BodyIndex body) {
    Instinct& instinct = world.instinctOf(body);
    instinct.dead = instinct.inCharge = true;
    instinct.urge = Urge::None;
    world.driveOf(body) = Drive::Fixed;
    world.velocityOf(body) = world.intended()[body] = {};
    world.bodies().bounce[body] = 0;
    Task& task = world.taskOf(body);
    task.dropGoal();
    task.agenda.toDo.clear();
    task.stay.hiding.reset();
    task.sitting.reset();
    standHere(world, body);
    world.facingOf(body) = {};
    world.stanceOf(body) = {};
    world.requestOf(body) = {};
    world.creatures().anyDied = true;
}

} // namespace

bool injure(Injuring world) {
    constexpr int mostInjuries = 1'000'000'000;
    if (world.steered().empty() && !world.creatures().anyDied) // as in a gas, with its many impacts
        return false;
    for (const Impact& impact : world.lastImpacts())
        for (const auto& [victim, by] :
             {std::pair(impact.one, impact.other), std::pair(impact.other, impact.one)}) {
            int& injuries = world.instinctOf(victim).injuries;
            injuries = std::min(mostInjuries, injuries + injuryTo(world, victim, by));
        }
    bool anyFell = false;
    for (const Impact& impact : world.lastImpacts())
        for (const BodyIndex body : {impact.one, impact.other})
            if (world.driveOf(body) == Drive::Steered &&
                world.instinctOf(body).injuries > world.settings().fatalInjury) {
                layDown(world, body);
                anyFell = true;
            }
    return anyFell;
}

} // namespace throng
