#pragma once

// Writes motion to a file, frame by frame, in the format that the file's suffix names:
//
//     Export file(path, options);
//     const auto write = [&](const Frame& frame) { file.add(frame); return !cancelled; };
//     if (take.replay(from, to, file.sampleRate(), write))
//         file.commit();

#include "core/formats/errors.h"
#include "core/formats/export_options.h"
#include "core/simulation/frame.h"

#include <filesystem>
#include <string_view>

namespace throng {

/// One format's side of an export. Destroyed before `commit`, it leaves no trace.
class FrameWriter {
public:
    virtual ~FrameWriter() = default;

    /// As in `Export`.
    virtual bool needsSteps() const { return false; }
    virtual void follow(const Frame& /*frame*/) {}
    virtual void foresee(const Frame& frame) { follow(frame); }
    virtual bool drawWaiting() { return false; }

    /// Comes before `add`, with those too whom the options leave out. A camera may follow one of them.
    virtual void aim(std::int64_t /*number*/, const Frame& /*frame*/) {}

    /// `number` counts up from 0. The frame has a scene and a building, and only those whom the options
    /// include.
    virtual void add(std::int64_t number, const Frame& frame) = 0;

    /// Comes after one frame at least.
    virtual void commit() = 0;
    virtual std::vector<std::string> warnings() const { return {}; }
};

struct ExportFormat {
    enum class Kind : std::uint8_t { Table, Spatial, Still, Film, Motion };

    std::string_view suffix; ///< In lower case.
    std::string_view label;
    Kind kind;
    std::unique_ptr<FrameWriter> (*makeWriter)(const std::filesystem::path& path,
                                               const ExportOptions& options);
    std::size_t units = 1; ///< How many of `exportUnits` it allows.
    bool isUsd = false;    ///< Which alone has a choice of up axis.

    bool isPicture() const { return kind == Kind::Still || kind == Kind::Film; }
    bool takesCamera() const { return isPicture() && suffix != ".svg"; }
    bool hasAllLevels() const { return kind == Kind::Spatial || kind == Kind::Motion; }

    /// Whether it has no place for heights, so that it always holds a single level.
    bool isFlat() const { return isPicture() || suffix == ".sqlite"; }
};

std::span<const ExportFormat> exportFormats();

/// The format that the path's suffix names. Throws InputError.
const ExportFormat& exportFormatOf(const std::filesystem::path& path);

/// The time of the first step that is no earlier than the end of a range.
double lastStepTimeFor(double end);

/// The time of the last step that a pose within that range depends on.
double lastStepTimeToForesee(double end);

/// An export under way. The old file stays as it was until `commit`, so destroying this cancels.
/// All its functions throw WriteError.
class Export {
public:
    /// Throws InputError if the suffix names no format.
    Export(const std::filesystem::path& path, ExportOptions options);

    /// How many frames to add for each second of the run, which is fewer in a time-lapse.
    double sampleRate() const { return _options.fps / _options.timeLapse; }

    /// Whether it has bodies, whose poses follow from the whole path. It may turn false on the way.
    bool needsSteps() const { return _writer->needsSteps(); }

    /// The frame of each step of the run, from time 0 to `lastStepTimeFor` the range. Each comes before the
    /// frames to add that lead up to it. Without these, poses depend on the range and on the frame rate.
    void follow(const Frame& frame) { _writer->follow(frame); }

    /// The same for the steps after those, up to `lastStepTimeToForesee`, even past the end of the run.
    /// Without them, the last poses depend on where the range ends.
    void foresee(const Frame& frame) { _writer->foresee(frame); }

    /// The next frame. The first one becomes frame 0 at time 0, whatever its own time.
    void add(const Frame& frame);

    /// A picture through a camera waits for the steps that come after it. Once no more will, this draws one,
    /// and returns false if none waits. `commit` draws all that are left, which may take long.
    bool drawWaiting() { return _writer->drawWaiting(); }

    bool hasFrames() const { return _frames > 0; }
    void commit();

    /// What the user should know of the committed file.
    std::vector<std::string> warnings() const;

private:
    /// With a scene and a building.
    Frame completed(Frame frame);

    std::filesystem::path _path;
    const ExportFormat* _format;
    ExportOptions _options;
    std::unique_ptr<FrameWriter> _writer;
    std::int64_t _frames = 0;
    bool _hasAnyone = false;
    std::shared_ptr<const Scene> _scene; ///< That `_building` was made from.
    std::shared_ptr<const Building> _building;
};

} // namespace throng
