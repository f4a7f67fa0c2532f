#pragma once

#include "core/analysis/measures.h"
#include "core/simulation/frame.h"

namespace throng {

/// Replaces `worst` if two of the living are deeper in each other in this frame.
void noteOverlaps(const Frame& frame, Incident& worst);

} // namespace throng
