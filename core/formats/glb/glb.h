#pragma once

#include "core/formats/export.h"

namespace throng::glb {

/// Binary glTF: the scenery, and a figure for each person in one animation.
std::unique_ptr<FrameWriter> makeWriter(const std::filesystem::path& path, const ExportOptions& options);

} // namespace throng::glb
