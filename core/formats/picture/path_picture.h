#pragma once

// One picture of everyone's path over the plan.

#include "core/formats/export.h"

namespace throng::picture {

std::unique_ptr<FrameWriter> makeSvgWriter(const std::filesystem::path& path, const ExportOptions& options);
std::unique_ptr<FrameWriter> makePngWriter(const std::filesystem::path& path, const ExportOptions& options);

} // namespace throng::picture
