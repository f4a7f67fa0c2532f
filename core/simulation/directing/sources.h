#pragma once

// Regions where people keep entering. They take over the bodies of those who have left, so a run's memory
// follows the people present.

#include "core/simulation/world.h"

namespace throng {

/// Brings the sources' timetables into line with a new script. `earlier` is null at the start.
void retuneSources(World& world, const Script* earlier);

/// Someone who is present, as a new script has them; null if their source is gone.
std::shared_ptr<const Actor> guestUnder(const Script& script, const std::shared_ptr<const Actor>& guest);

/// Lets in those who are due, where there is room. Returns whether anyone came.
bool admitGuests(World& world);

bool areGuestsToCome(const World& world);

/// Tells of sources that have no room.
void addChokedSources(const World& world, std::vector<Problem>& problems);

} // namespace throng
