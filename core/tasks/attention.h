#pragma once

// Who decides in which step. People think five times a second, a quarter of them at a time, and their motors
// carry on in between. Where a fifth of a second would show, they are alert, and think at every step.
// Where nothing can change for longer, they doze, and let turns go by.

#include "core/state/access.h"

namespace throng {

/// Steps between two decisions of someone who is not alert.
inline constexpr int decisionPeriod = 4;

/// Steps between two times that a walker weighs their choice of goal or stair. Those who doze are awake then.
inline constexpr int rethinkingPeriod = 16 * decisionPeriod;

/// Those who rest in a place let so many turns go by, and so think once a second. Walkers let fewer.
inline constexpr std::uint8_t dozesInPlace = 4;

/// Those who sit think once in four seconds.
inline constexpr std::uint8_t dozesInSeat = 19;

inline int periodOf(Access<const Tasks> world, BodyIndex body) {
    return (1 + world.dozes()[body]) * decisionPeriod;
}

inline bool isDozingInPlace(Access<const Tasks> world, BodyIndex body) {
    return world.dozes()[body] >= dozesInPlace;
}

inline bool isDozingInSeat(Access<const Tasks> world, BodyIndex body) {
    return world.dozes()[body] == dozesInSeat;
}

/// Whether someone barely moves. One who cruises lets no more than one turn go by.
inline bool isDozingDeeply(Access<const Tasks> world, BodyIndex body) {
    return world.dozes()[body] > 1;
}

/// For news that concerns everyone: each thinks at their next turn.
inline void endAllDozes(Access<Tasks> world) {
    std::ranges::fill(world.dozes(), 0);
}

/// Whether someone walks so fast that they have to look round at every step. Those who chase or flee do not
/// care.
bool isHurrying(TaskReader world, BodyIndex body);

/// Whether someone who has just decided needs to again in the next step.
bool hasToStayAlert(TaskReader world, BodyIndex body);

/// How many turns someone who has just decided can let go by, as they rest in a place, creep along in a jam
/// or keep their course far from any corner. Their reflexes still follow those ahead.
std::uint8_t turnsToDoze(TaskReader::With<const Propulsion> world, BodyIndex body, bool keepsCourse);

/// The stage in which those who ask for way are heard by those who doze in a place.
void wakeThoseCalled(Situation::With<const Perception, Tasks> world);

/// The stage that lists those who think in this step. The stages down to `steer` concern them alone.
void listDeciders(Access<const Environment, const Population, const Propulsion, Tasks> world);

} // namespace throng
