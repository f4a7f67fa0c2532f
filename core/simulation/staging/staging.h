#pragma once

// What cannot be decided step by step is rehearsed first, and then runs as pinned paths.

#include "core/scene/problem.h"

namespace throng {

/// Whether the two below would change anything.
bool needsStaging(const Scene& scene);

/// Whether it is a free person who is to pass a mark at their own pace.
bool hasMarkAtOwnPace(const Actor& actor);

/// Pins each of those to the walk that they take when they are alone, timed by their marks.
void stageMarks(Scene& scene, std::vector<Problem>& problems);

/// If the scene loops, replaces its people with pinned ones who repeat.
void stageLoop(Scene& scene, std::vector<Problem>& problems);

} // namespace throng
