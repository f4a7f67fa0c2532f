#pragma once

#include "core/formats/export.h"

namespace throng::glb {

/// Binary glTF: the floor, the obstacles and the goals, and a figure for each person in one animation.
std::unique_ptr<FrameWriter> makeWriter(AtomicFile& file, const Scene& scene, double fps);

} // namespace throng::glb
