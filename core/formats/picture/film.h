#pragma once

// The run from above, one picture for each frame.

#include "core/formats/export.h"

namespace throng::picture {

std::unique_ptr<FrameWriter> makeVideoWriter(const std::filesystem::path& path, const ExportOptions& options);
std::unique_ptr<FrameWriter> makeSequenceWriter(const std::filesystem::path& path,
                                                const ExportOptions& options);

/// Whether the file's name has a place for a frame number: two or more #, or the like of %04d.
bool namesSequence(const std::filesystem::path& path);
std::filesystem::path pathInSequence(const std::filesystem::path& pattern, std::int64_t number);

} // namespace throng::picture
