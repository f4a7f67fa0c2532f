#pragma once

#include "core/simulation/frame.h"
#include "ui/document/document.h"

namespace throng::ui {

/// Replaces the crowds among `actors` with their members, as single people. Those who are in `start`, the
/// frame at time 0, stand where it has them: a run moves members out of other people's way.
Edit brokenUp(const Document& document, std::span<const Actor> actors, const Frame& start);

} // namespace throng::ui
