#pragma once

#include "core/state/access.h"

namespace throng {

using Dodging = Situation::With<const Tasks, const Perception, Propulsion>;

/// Before `steer`: turns people aside from pinned ones who stand in their way. Those never make room, so two
/// of them can be a trap.
void skirtStandingPins(TaskWriter::With<const Perception> world);

/// After `steer`: bends the velocities of those whom a pinned person is about to run into.
///
/// Ordinary steering counts on others to do their half, and to go on as they are. The pinned do neither, and
/// two or three of them can close in on someone. But their future is known, so a way out can be searched for.
void dodgePins(Dodging world);

} // namespace throng
