#pragma once

#include "core/simulation/frame.h"

namespace throng::ui {

/// The frame shown at time 0. Single people are where the scene has them, so that they follow the
/// mouse at once. Crowd members, headings and activities come from a frame that may lag behind.
/// After a pre-roll or in a loop nobody is at their start, so then it is that frame as it is.
Frame openingFrame(const Scene& scene, const Frame& simulated);

} // namespace throng::ui
