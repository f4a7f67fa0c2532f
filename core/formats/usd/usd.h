#pragma once

#include "core/formats/export.h"

namespace throng::usd {

/// A USD stage as text: the scenery, and a prim for each person or one PointInstancer for all.
std::unique_ptr<FrameWriter> makeWriter(const std::filesystem::path& path, const ExportOptions& options);

} // namespace throng::usd
