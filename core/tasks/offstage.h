#pragma once

// Appearing and vanishing where the main camera does not see it.

#include "core/scene/viewpoint.h"
#include "core/state/access.h"

namespace throng {

/// A camera so many seconds from now. Whomever it follows is taken to be where they are.
Viewpoint viewpointIn(Situation world, const Camera& camera, double seconds = 0);

/// Whether the main camera would see someone who stood there now. It sees nothing of the pre-roll.
bool isOnScreen(Situation world, const Vec3d& feet);
bool isOnScreen(Situation world, BodyIndex body);

/// For someone who has reached their exit in view: sends them on to a spot that is not. False if there is
/// none.
bool headOffstage(TaskWriter world, BodyIndex body);

// These two list who has just done so in view, once for each source and for each exit.
void noteAppearances(TaskReader::With<Findings> world);
void noteVanishings(TaskReader::With<Findings> world);

} // namespace throng
