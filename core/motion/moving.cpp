// The stages that deal with bodies: setting them going, keeping them apart and moving them.

#include "core/motion/bounces.h"
#include "core/motion/fidgeting.h"
#include "core/motion/sleep.h"
#include "core/motion/stages.h"
#include "core/threads/parallel.h"

#include <utility>

namespace throng {
namespace {

/// Has the bodies take on the velocities that the step has left them with.
void takeSteps(Moving::With<const Tasks> world, std::span<const BodyIndex> bodies) {
    std::array<BodyIndex, batchSize> driven;
    thread_local std::array<Tread, batchSize> treads;
    std::size_t count = 0;
    for (const BodyIndex body : bodies) {
        if (world.driveOf(body) == Drive::Free)
            continue;
        const Vec2 velocity = world.intended()[body];
        world.postureOf(body).acceleration =
            (velocity - std::exchange(world.velocityOf(body), velocity)) * TimeStep::perSecond;
        const Stance& stance = world.stanceOf(body);
        treads[count] = Vec2(stance.sidlesFacing) == Vec2{}
                            ? Tread{velocity, stance.wish}
                            : Tread{Vec2(stance.sidlesFacing) * 0.2, stance.sidlesFacing};
        driven[count++] = body;
    }
    turnHeadings({driven.data(), count}, {treads.data(), count}, TimeStep::seconds, world.postures());
    if (!world.manners().empty())
        steadyHeadings(world, {driven.data(), count});
    for (const BodyIndex body : std::span(driven).first(count))
        noteStillness(world, body);
}

} // namespace

void propel(Access<const Environment, const Population, const Tasks, const Perception, Propulsion> world) {
    rouseDeciders(world);
    const Settings& settings = world.settings();
    const Controller controller{settings.kp, settings.kv, settings.epsilon, TimeStep::seconds};
    const Motors everyone{world.view().kinematics, world.watches(), world.motors(), world.intended()};
    forEachBatch(world.walkers().size(), [&](std::size_t first, std::size_t end) {
        std::array<BodyIndex, batchSize> awake;
        std::size_t count = 0;
        for (const BodyIndex body : std::span(world.walkers()).subspan(first, end - first)) {
            awake[count] = body;
            count += world.isAsleep(body) ? 0 : 1;
        }
        runMotors({awake.data(), count}, controller, everyone);
    });
}

void collide(Colliding world) {
    noteMeetings(world);
    world.contacts().solver.resolve(world.bodies(), world.contacts().constraints, TimeStep::seconds,
                                    world.intended());
}

void move(Moving::With<const Tasks> world) {
    fly(world);
    forEachBatch(world.awake().size(), [&](std::size_t first, std::size_t end) {
        takeSteps(world, std::span(world.awake()).subspan(first, end - first));
    });
}

} // namespace throng
