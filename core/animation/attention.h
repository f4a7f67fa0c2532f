#pragma once

#include "core/animation/animator.h"
#include "core/simulation/frame.h"

namespace throng::animation {

/// Everyone's sample of their path, in the order of the frame's poses, with whom they look at and whether it
/// is their turn to speak. It depends on that frame alone.
std::vector<PathSample> samplesOf(const Frame& frame);

} // namespace throng::animation
