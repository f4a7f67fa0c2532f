#pragma once

#include "core/formats/export.h"

namespace throng {

/// A table with one row for each person present at each frame.
std::unique_ptr<FrameWriter> makeCsvWriter(AtomicFile& file, const Scene& scene, double fps);

} // namespace throng
