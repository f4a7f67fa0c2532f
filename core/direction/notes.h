#pragma once

// A director's notes on an approved take. The people whom a note names do as it says, those whom they would
// now run into make way, and nobody else changes at all.

#include "core/scene/edit.h"

namespace throng {

/// Whether an edit, which these are the inverses of, could have left approved people in anyone's way.
bool needsMending(const Scene& scene, std::span<const Edit> inverses);

/// The edit that gives new paths to those of the approved who overlap someone pinned, a wall or an eyeline.
/// Whoever the inverses name makes way only if the other cannot. What cannot be mended is left, and the run
/// tells of it.
Edit mendingOf(const Scene& scene, std::span<const Edit> inverses = {});

} // namespace throng
