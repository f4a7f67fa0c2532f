#pragma once

// What the ground does to those on it: it slows them, carries them, and takes them from patch to patch.

#include "core/motion/stages.h"
#include "core/steering/perception.h"

namespace throng {

/// Shares of someone's speed.
struct GroundPace {
    double alone = 1;
    double inCrowd = 1; ///< Of what the crowd ahead would allow on the level.
};

/// People slow down a step before a stair or a belt.
GroundPace groundPaceOf(TaskReader world, BodyIndex body);

/// Whether someone is on a link, or in the queue for one that stands still. Unlike at a door, people do not
/// press on there.
bool walksInFile(TaskReader world, BodyIndex body);

/// The speed at which they leave room to those ahead.
double speedInFile(TaskReader world, BodyIndex body, const Sight& sight);

/// In a file that has come to a stop: the one just ahead for whom someone stands and waits, or nobody.
BodyIndex awaitedInFile(TaskReader world, BodyIndex body, const Sight& sight);

/// The velocity of someone on an escalator or a moving walkway, who stands on one side or walks on the other.
Vec2 rideBelt(TaskReader world, BodyIndex body, std::span<const BodyIndex> close);

/// The stage that keeps people from being pushed into a lift's shaft, or onto a link that they cannot use or
/// could not get back from.
void guardThresholds(TaskReader::With<const Perception, Collisions> world);

/// The stage that finds the patch and the height that each has come to.
void followGround(Situation::With<const Propulsion, Bodies, Tasks, Collisions> world);

} // namespace throng
