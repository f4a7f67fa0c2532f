#pragma once

#include "core/state/access.h"

namespace throng {

/// Persons a second for each metre of a door's width.
inline constexpr double doorFlow = 1.9;

/// The stage that prices routes by their queues. Where a gap is jammed, it sends people through another that
/// they can see, if they expect to reach their goal sooner so. They choose one after the other, and each
/// counts those who have just changed, so that a crowd does not swing to and fro.
void chooseDetours(TaskWriter world);

/// The route to the gap that someone has chosen. None once they are through it, or it is on their shortest
/// way.
std::optional<Route> routeThroughGap(TaskReader world, BodyIndex body, const Route& shortest);

} // namespace throng
