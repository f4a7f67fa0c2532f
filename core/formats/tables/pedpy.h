#pragma once

#include "core/formats/export.h"

namespace throng {

/// The text trajectories that PedPy loads: id, frame, x, y and z.
std::unique_ptr<FrameWriter> makePedPyWriter(const std::filesystem::path& path, const ExportOptions& options);

} // namespace throng
