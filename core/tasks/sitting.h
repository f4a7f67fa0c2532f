#pragma once

#include "core/tasks/sidling.h"

namespace throng {

/// The stage after `navigate`. It keeps the seated in their seats, moves them on to benches and off again,
/// and has others sidle past.
/// Returns whether it has moved anyone.
bool seatPeople(SeatWork world);

} // namespace throng
