#pragma once

// Writes motion to a file, frame by frame, in the format that the file's suffix names:
//
//     Export file(path, scene, fps);
//     if (take.replay(from, to, fps, [&](const Frame& frame) { file.add(frame); return !cancelled; }))
//         file.commit();

#include "core/formats/errors.h"
#include "core/simulation/frame.h"

#include <filesystem>
#include <string_view>

namespace throng {

class AtomicFile;

/// One format's side of an export.
class FrameWriter {
public:
    virtual ~FrameWriter() = default;

    /// `number` counts up from 0.
    virtual void add(std::int64_t number, const Frame& frame) = 0;
    virtual void finish() = 0;
};

struct ExportFormat {
    std::string_view suffix; ///< In lower case, with the dot.
    std::string_view label;
    std::unique_ptr<FrameWriter> (*makeWriter)(AtomicFile& file, const Scene& scene, double fps);
};

std::span<const ExportFormat> exportFormats();

/// The format that the path's suffix names. Throws InputError.
const ExportFormat& exportFormatOf(const std::filesystem::path& path);

/// An export under way. The old file stays as it was until `commit`, so destroying this cancels.
/// All its functions throw WriteError.
class Export {
public:
    /// `scene` gives the floor and the obstacles for frames that bring none, and is not used after this call.
    /// Throws InputError if the suffix names no format.
    Export(const std::filesystem::path& path, const Scene& scene, double fps);
    Export(Export&& other) noexcept;
    ~Export();

    /// The next frame. The first one becomes frame 0 at time 0, whatever its own time.
    void add(const Frame& frame);
    void commit();

private:
    std::unique_ptr<AtomicFile> _file;
    std::unique_ptr<FrameWriter> _writer;
    std::int64_t _frames = 0;
};

} // namespace throng
