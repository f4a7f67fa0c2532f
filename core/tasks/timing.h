#pragma once

// Reaching a goal at a given time, by pacing the whole walk.

#include "core/state/access.h"

namespace throng {

/// The first time that is set among the entries that someone has left, as seen from their current goal.
Rare<Appointment> nextAppointmentOf(TaskReader world, BodyIndex body, const Target& current);

/// The speed at which they will be on time. It also decides whether they stand because they are too early.
double paceToKeep(TaskWriter world, BodyIndex body);

/// Tells of a time that someone cannot keep, or has missed.
std::optional<Problem> missedAppointmentOf(TaskReader world, BodyIndex body);

/// Keeps a problem for later if someone has just reached their goal too late.
void noteArrival(TaskWriter world, BodyIndex body);

} // namespace throng
