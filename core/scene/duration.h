#pragma once

// What a scene says beforehand of how long its run lasts. `Simulation::ending` decides the rest.

#include "core/scene/scene.h"

#include <functional>

namespace throng {

/// The times that a scene sets for its run, in seconds.
struct Schedule {
    static constexpr double endlessRun = 60; ///< How long those who never finish are shown for, at least.
    static constexpr double longestRun = 1e6;

    std::optional<double> fixed = {}; ///< The whole length, if it does not depend on how people fare.
    ActorId endless = 0;              ///< The first actor that goes on for ever, if any does.
    double shortest = 0; ///< By then each cue has sounded, and each source and path has ended that ever does.
    double lastEvent = 0;   ///< The same with entrances, marks and the switches of doors.
    double longestWait = 0; ///< At any one goal.
};

/// With a stated duration or a loop, only `fixed` is set.
Schedule scheduleOf(const Scene& scene);

/// Whether someone starts their goal stack over for ever, as there is no exit on it that they come to.
bool isPatrol(const Intent& intent, const std::function<bool(ActorId)>& isExit);

/// Whether some never come to rest: balls, gliders, pursuers, wanderers, patrols and endless sources.
bool isEndless(const Scene& scene);

/// The stated duration, or the length of an endless scene in which nobody has anything to finish.
std::optional<double> fixedDurationOf(const Scene& scene);

/// No run is longer. Without a fixed duration, `Simulation::finished` comes true by then.
double timeLimitOf(const Scene& scene);

} // namespace throng
