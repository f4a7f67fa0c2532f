#include "core/motion/sleep.h"

#include <algorithm>
#include <cstring>

namespace throng {
namespace {

/// Above this radius or this speed, a body would be jolted by a sleeper who stood firm for a step.
constexpr double bulkyRadius = 0.35;
constexpr double rushingSpeed = 2;

bool sweepsOthersAside(Situation::With<const Propulsion> world, BodyIndex body) {
    const double speedSquared = lengthSquared(world.intended()[body]);
    const bool isHeavy = world.driveOf(body) == Drive::Fixed || world.radiusOf(body) > bulkyRadius;
    return speedSquared > (isHeavy ? 0 : squared(rushingSpeed));
}

} // namespace

void rouseDeciders(Access<const Tasks, Propulsion> world) {
    for (const BodyIndex body : world.deciding())
        world.still()[body] = std::min<std::uint8_t>(world.still()[body], stepsToSleep - 1);
}

void listAwake(Situation::With<const Perception, const Collisions, Propulsion> world) {
    std::vector<BodyIndex>& awake = world.awake();
    if (world.present().empty() ||
        std::memchr(world.still().data(), stepsToSleep, world.still().size()) == nullptr) {
        awake = world.present();
        return;
    }
    for (const ContactSolver::Contact& threshold : world.contacts().thresholds)
        rouse(world, threshold.body);
    const double reach =
        world.compiled()->largestRadius() + 0.5 + 2 * world.compiled()->topSpeed() * TimeStep::seconds;
    for (const BodyIndex body : world.present()) {
        if (world.isAsleep(body) &&
            (world.intended()[body] != Vec2{} || world.driveOf(body) != Drive::Steered))
            rouse(world, body);
        if (sweepsOthersAside(world, body))
            world.view().forEachNear(boxAround(world.positionOf(body), world.radiusOf(body) + reach), body,
                                     [&](BodyIndex other) { rouse(world, other); });
    }
    awake.resize(world.present().size());
    std::size_t count = 0;
    for (const BodyIndex body : world.present()) {
        awake[count] = body;
        count += world.isAsleep(body) ? 0 : 1;
    }
    awake.resize(count);
}

} // namespace throng
