#pragma once

// A queue between ropes is entered at its tail alone.

#include "core/state/access.h"

namespace throng {

/// Makes the map on which the heads of such queues are shut, if there is none.
void closeRopes(TaskWriter world);

/// Nobody can pass between ropes. So if someone in this queue is held up, those who are between them take the
/// first turns, in the order in which they stand.
void reorderBetweenRopes(TaskWriter world, const QueueLine& line, std::span<BodyIndex> queue);

/// The next stretch of the way to the tail of a roped queue that does not lead through its head. None once
/// the tail is in sight.
std::optional<Route> routeRoundRopes(TaskReader world, BodyIndex body, const Circle& tail);

} // namespace throng
