#pragma once

// Waiting before a shut door: people gather round it, leave a way clear, and let others out first.

#include "core/state/access.h"

namespace throng {

/// The stage that gives those who come up to a shut door a place to wait, and that holds those who are to go
/// in until the others have come out.
void waitAtDoors(TaskWriter world);

/// Sends those who have waited at a door through it as it opens, and decides which side goes first.
void noteOpening(TaskWriter::With<Environment> world, ActorId door, PatchIndex level);

/// Stops someone who is bound for a doorstep at their place, or where those who already wait bar the way.
void waitAtDoorstep(TaskWriter world, BodyIndex body, std::span<const BodyIndex> close);

} // namespace throng
