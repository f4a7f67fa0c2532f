#pragma once

// How a lively person's walk differs from an exact one's.

#include "core/motion/stages.h"
#include "core/steering/perception.h"

namespace throng {

/// Whether someone who has a way to go stands still for now: they have yet to react, or they wait in a jam.
/// `seconds` have passed since they were last asked.
bool pauses(TaskWriter world, BodyIndex body, float seconds);

/// Sets the pace, the veer, the berth and the strength in the `Manner` of a walker who has just looked round.
void walkAsTheyLike(Deciding world, BodyIndex body, const Sight& sight, double seconds);

} // namespace throng
