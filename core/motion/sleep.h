#pragma once

// An ordinary walker who stands still, and means to, falls asleep: their motor stops, and nothing looks for
// their contacts. To whoever touches them they are a wall for that one step, and then they are awake.

#include "core/motion/ordinary.h"

namespace throng {

/// Has someone take part in this step, or in the next if the awake have been listed.
inline void rouse(Access<Propulsion> world, BodyIndex body) {
    world.still()[body] = 0;
}

/// Those who decide take part in the step, and sleep on after it if it has changed nothing.
void rouseDeciders(Access<const Tasks, Propulsion> world);

/// The stage that rouses those who are about to be moved, and lists all who are awake.
void listAwake(Situation::With<const Perception, const Collisions, Propulsion> world);

/// Counts one more still step for someone who has just taken theirs, or none if they have stirred.
inline void noteStillness(Situation::With<Propulsion> world, BodyIndex body) {
    const Posture& posture = world.postureOf(body);
    const bool isStill = world.velocityOf(body) == Vec2{} && world.driveOf(body) == Drive::Steered &&
                         Vec2(posture.heading) == Vec2(posture.lastHeading) &&
                         world.positionOf(body) == world.bodies().lastPosition[body] &&
                         Vec2(posture.acceleration) == Vec2{} && world.motors()[body].isIdle() &&
                         Ordinary(world).includes(body);
    world.still()[body] = isStill ? std::min<int>(world.still()[body] + 1, stepsToSleep) : 0;
}

} // namespace throng
