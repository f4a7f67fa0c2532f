#pragma once

// Lifts under collective control: a car serves the calls in its direction of travel, and then turns.

#include "core/state/access.h"

namespace throng {

using LiftWork = TaskWriter::With<Environment, Bodies, Collisions>;

/// The stage that moves the cars and their doors, and lets people out and then in.
void workLifts(LiftWork world);

/// Gives each lift of a new building its car. One that had a car keeps it.
void adoptCars(Access<Environment> world);

} // namespace throng
