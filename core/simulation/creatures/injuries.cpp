// Injuries, deaths, and the bodies that become part of the floor.

#include "core/simulation/creatures/senses.h"
#include "core/simulation/itinerary.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"

namespace throng {
namespace {

/// Laying the floor anew replans everyone. So there is a second between two, and a second more for each so
/// many people and walls.
constexpr double relayedPerSecond = 2000;

int injuryTo(const World& world, BodyIndex victim, BodyIndex by) {
    const Instinct& hurt = world.instincts[victim];
    const Instinct& other = world.instincts[by];
    const auto runsAway = [&](BodyIndex body) {
        return world.instincts[body].urge == Urge::Flee &&
               world.behaviourOf(body).locomotion == Locomotion::Walks;
    };
    if (other.dead || world.bodies.drive[victim] != Drive::Steered)
        return 0;
    if (isOfKind(hurt, other.chases, other))
        return world.settings().pursuerInjury;
    return runsAway(victim) && runsAway(by) ? world.settings().runnerInjury : 0;
}

void layDown(World& world, BodyIndex body) {
    Instinct& instinct = world.instincts[body];
    instinct.dead = instinct.inCharge = true;
    instinct.urge = Urge::None;
    world.bodies.drive[body] = Drive::Fixed;
    world.bodies.velocity[body] = world.work.velocities[body] = {};
    world.bodies.bounce[body] = 0;
    leaveItinerary(world, body);
    standHere(world, body);
    Progress& progress = world.progress[body];
    progress.errands.clear();
    progress.target = {};
    progress.hiding.reset();
    progress.reached = progress.arrived = progress.unreachable = false;
    world.postures[body].facing = {};
    world.stances[body] = {};
    world.requests[body] = {};
    world.wildlife.anyDied = true;
}

/// Each lies within its body's disk, so that nobody who touches that finds themselves in a wall.
std::vector<Polygon> outlinesOfTheDead(const World& world) {
    std::vector<Polygon> outlines;
    for (const BodyIndex body : world.present)
        if (world.instincts[body].dead)
            outlines.push_back(
                regularPolygon(world.bodies.position[body], world.bodies.radius[body] - 0.004, 8));
    return outlines;
}

/// Compares and does not count, as an edit may move or remove the dead.
void updateFloor(World& world) {
    Wildlife& wildlife = world.wildlife;
    if (!wildlife.anyDied || world.steps < wildlife.nextRelay)
        return;
    wildlife.nextRelay = world.steps + stepsIn(0.25);
    std::vector<Polygon> outlines = outlinesOfTheDead(world);
    if (outlines == wildlife.fallen)
        return;
    wildlife.fallen = std::move(outlines);
    relayFloor(world);
    const auto work = static_cast<double>(world.steered.size() + world.floor().walls().walls().size());
    wildlife.nextRelay = world.steps + stepsIn(1 + work / relayedPerSecond);
}

} // namespace

void injure(World& world) {
    constexpr int mostInjuries = 1'000'000'000;
    if (world.steered.empty() && !world.wildlife.anyDied) // as in a gas, with its many impacts
        return;
    for (const Impact& impact : world.lastImpacts)
        for (const auto& [victim, by] :
             {std::pair(impact.one, impact.other), std::pair(impact.other, impact.one)}) {
            int& injuries = world.instincts[victim].injuries;
            injuries = std::min(mostInjuries, injuries + injuryTo(world, victim, by));
        }
    bool anyFell = false;
    for (const Impact& impact : world.lastImpacts)
        for (const BodyIndex body : {impact.one, impact.other})
            if (world.bodies.drive[body] == Drive::Steered &&
                world.instincts[body].injuries > world.settings().fatalInjury) {
                layDown(world, body);
                anyFell = true;
            }
    if (anyFell)
        listPeople(world);
    updateFloor(world);
}

} // namespace throng
