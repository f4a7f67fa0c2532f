#pragma once

#include "core/formats/export.h"

namespace throng {

/// JuPedSim's SQLite trajectories, version 2, with a table of names beside its own.
std::unique_ptr<FrameWriter> makeJuPedSimWriter(const std::filesystem::path& path,
                                                const ExportOptions& options);

} // namespace throng
