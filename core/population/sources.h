#pragma once

// Regions where people keep entering. They take over the bodies of those who have left, so a run's memory
// follows the people present.

#include "core/state/access.h"

namespace throng {

/// Null if the scene has no such source.
const Actor* sourceWith(const CompiledScene& compiled, ActorId id);

/// When one of a source's people is due, live edits included.
double dueTimeOf(const Actor& entrant, const Emitter& emitter);

/// Brings the sources' timetables into line with a new scene. `earlier` is null at the start.
void updateSources(WorldWriter world, const CompiledScene* earlier);

/// Someone who is present, as a new scene has them; null if it has no more part for them.
std::shared_ptr<const Actor> entrantIn(const CompiledScene& compiled,
                                       const std::shared_ptr<const Actor>& entrant);

/// Whether an agent is a source's pinned person, and so belongs in `Direction::unlisted` at first.
bool isPinnedEntrant(const CompiledScene& compiled, const Agent& agent);

/// Lets in those who are due, where there is room. Returns whether anyone came.
bool admitEntrants(WorldWriter world);

/// Puts pinned people in the cast whose path has begun before their source came to them.
void listEarlyStandIns(WorldWriter world);

bool areEntrantsToCome(WorldReader world);

/// The same, of the sources that have an end time.
bool areFiniteSourcesActive(WorldReader world);
double lastEntranceAtFiniteSources(WorldReader world);

/// Whether there is a spot in the source's region with room for anyone.
bool hasAnyRoom(const CompiledScene& compiled, const Actor& source);

} // namespace throng
