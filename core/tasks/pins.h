#pragma once

// Pinned people, who repeat a path whatever else happens. The others go round them.

#include "core/tasks/dodging.h"

namespace throng {

using Pinning = Situation::With<const Perception, Bodies, Tasks, Findings>;

/// Before `navigate`: shows the others where the pinned are going, and lets those leave whose path has ended.
/// Returns whether any left.
bool announcePins(Situation::With<Bodies, Tasks> world);

/// Before `collide`: gives them the velocity of their path, and makes the others dodge them.
void drivePins(Dodging world);

/// After `move`: puts them on their path to the bit, and notes whom they have trapped.
void pinDown(Pinning world);

/// Puts someone on their path at the present time.
void placeOnPath(Situation::With<Bodies, Tasks> world, BodyIndex body);

/// A pinned person holds their spot unseen for a moment before they enter, so that it is free.
bool isYetToAppear(Situation world, BodyIndex body, double time);

bool isAtEndOfPath(Situation world, BodyIndex body);

/// What they were doing in their take or, where the path does not say, what its motion shows. It has an
/// activity.
PathState pinnedStateOf(Situation world, BodyIndex body);

/// Tells of the first wall or shut door across someone's path, from time 0 on.
std::optional<Problem> blockedPathOf(Situation world, BodyIndex body);

} // namespace throng
