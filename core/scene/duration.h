#pragma once

// How long a run lasts. The editor and the command line agree on it.

#include "core/scene/scene.h"

namespace throng {

/// Whether the moment never comes at which all are done: balls, flocks, endless sources and itineraries.
bool isEndless(const Scene& scene);

/// The stated duration, or a minute for an endless scene. None if the run ends once all are done.
std::optional<double> fixedDurationOf(const Scene& scene);

/// The fixed duration, or else when to give up: long after the last entrance, cue and wait could be over.
double timeLimitOf(const Scene& scene);

} // namespace throng
