#pragma once

// Moments that the whole scene hears of.

#include "core/state/access.h"

namespace throng {

/// Everyone has heeded a cue so many seconds after it.
inline constexpr double slowestReaction = 2;

/// Notes the last cue with goals that has sounded.
void soundCues(Access<const Environment, Tasks> world);

/// Gives someone that cue's goals, once they have taken it in.
void heedOrders(TaskWriter world, BodyIndex body);

/// When an entry that lasts until this cue ends for someone. In the past if it will not sound again.
double endOfWaitFor(TaskReader world, BodyIndex body, ActorId cue);

/// Null if there is no such cue.
const Cue* cueWith(const CompiledScene& compiled, ActorId id);

bool areOrdersToCome(TaskReader world);

/// Whether a cue with goals has yet to sound for the first time, or has only just.
bool isAnyCueUnheeded(TaskReader world);

} // namespace throng
