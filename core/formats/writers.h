#pragma once

// One writer for each format that `exportFormats` lists.

#include "core/formats/export.h"

namespace throng {

/// A table with one row for each person present at each frame.
std::unique_ptr<FrameWriter> makeCsvWriter(const std::filesystem::path& path, const ExportOptions& options);

/// The CSV's table as an Excel workbook.
std::unique_ptr<FrameWriter> makeXlsxWriter(const std::filesystem::path& path, const ExportOptions& options);

/// The text trajectories that PedPy loads: id, frame, x, y and z.
std::unique_ptr<FrameWriter> makePedPyWriter(const std::filesystem::path& path, const ExportOptions& options);

/// JuPedSim's SQLite trajectories, version 2, with a table of names beside its own.
std::unique_ptr<FrameWriter> makeJuPedSimWriter(const std::filesystem::path& path,
                                                const ExportOptions& options);

/// The skeleton and the motion of the first person.
std::unique_ptr<FrameWriter> makeBvhWriter(const std::filesystem::path& path, const ExportOptions& options);

/// A table with one row for each time that a foot lands.
std::unique_ptr<FrameWriter> makeFootfallWriter(const std::filesystem::path& path,
                                                const ExportOptions& options);

namespace glb {
/// Binary glTF: the scenery, and a figure for each person in one animation.
std::unique_ptr<FrameWriter> makeWriter(const std::filesystem::path& path, const ExportOptions& options);
} // namespace glb

namespace usd {
/// A USD stage as text: the scenery, and a prim for each person or one PointInstancer for all.
std::unique_ptr<FrameWriter> makeWriter(const std::filesystem::path& path, const ExportOptions& options);
} // namespace usd

namespace picture {

// One picture of everyone's path over the plan. With a camera, a PNG is the first frame as that sees it.
std::unique_ptr<FrameWriter> makeSvgWriter(const std::filesystem::path& path, const ExportOptions& options);
std::unique_ptr<FrameWriter> makePngWriter(const std::filesystem::path& path, const ExportOptions& options);

// The run from above or through a camera, one picture for each frame.
std::unique_ptr<FrameWriter> makeVideoWriter(const std::filesystem::path& path, const ExportOptions& options);
std::unique_ptr<FrameWriter> makeSequenceWriter(const std::filesystem::path& path,
                                                const ExportOptions& options);

/// Whether the file's name has a place for a frame number: two or more #, or the like of %04d.
bool namesSequence(const std::filesystem::path& path);
std::filesystem::path pathInSequence(const std::filesystem::path& pattern, std::int64_t number);

} // namespace picture

} // namespace throng
