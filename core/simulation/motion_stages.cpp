// The stages that deal with bodies: setting them going, keeping them apart and moving them.

#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"

#include <utility>

namespace throng {
namespace {

constexpr double seconds = Simulation::stepSeconds;

/// Has the bodies take on the velocities that the step has left them with.
void takeSteps(World& world, std::span<const BodyIndex> bodies) {
    std::array<BodyIndex, batchSize> driven;
    thread_local std::array<Tread, batchSize> treads;
    std::size_t count = 0;
    for (const BodyIndex body : bodies) {
        if (world.bodies.drive[body] == Drive::Free)
            continue;
        const Vec2 velocity = world.work.velocities[body];
        world.postures[body].acceleration =
            (velocity - std::exchange(world.bodies.velocity[body], velocity)) * Simulation::stepsPerSecond;
        treads[count] = {velocity, world.stances[body].wish};
        driven[count++] = body;
    }
    turnHeadings({driven.data(), count}, {treads.data(), count}, seconds, world.postures);
}

} // namespace

void propel(World& world) {
    const Settings& settings = world.settings();
    const Controller controller{settings.kp, settings.kv, settings.epsilon, seconds};
    const Motors everyone{world.work.view.glimpses, world.watches, world.motors, world.work.velocities};
    forEachBatch(world.walkers.size(), [&](std::size_t first, std::size_t end) {
        runMotors(std::span(world.walkers).subspan(first, end - first), controller, everyone);
    });
}

void collide(World& world) {
    Workspace& work = world.work;
    sortOutContacts(world);
    if (!work.contacts.empty())
        work.solver.resolve(world.bodies, work.contacts, seconds, work.velocities);
}

void move(World& world) {
    fly(world);
    forEachBatch(world.present.size(), [&](std::size_t first, std::size_t end) {
        takeSteps(world, std::span(world.present).subspan(first, end - first));
    });
    ++world.steps;
}

} // namespace throng
