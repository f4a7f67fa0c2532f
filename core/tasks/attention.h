#pragma once

// Who decides in which step. People think five times a second, a quarter of them at a time, and their motors
// carry on in between. Where a fifth of a second would show, they are alert, and think at every step.

#include "core/state/access.h"

namespace throng {

/// Steps between two decisions of someone who is not alert.
inline constexpr int decisionPeriod = 4;

inline int periodOf(const SteeringState& steering) {
    return (1 + steering.dozes) * decisionPeriod;
}

/// Whether someone walks so fast that they have to look round at every step. Those who chase or flee do not
/// care.
bool isHurrying(TaskReader world, BodyIndex body);

/// Whether someone who has just decided needs to again in the next step.
bool hasToStayAlert(TaskReader world, BodyIndex body);

/// How many turns someone can let go by as they creep along in the queue for a link, or on one. Their
/// reflexes still follow those ahead.
std::uint8_t turnsToDoze(TaskReader world, BodyIndex body);

/// The stage that lists those who think in this step. The stages down to `steer` concern them alone.
void listDeciders(Access<const Environment, const Population, Tasks> world);

} // namespace throng
