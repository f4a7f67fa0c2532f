#pragma once

#include "core/formats/export.h"
#include "core/formats/picture/film.h"

namespace throng::picture {

/// What all writers of frames as pictures share: they show the plan from above, or the view through a camera.
class FilmWriter : public FrameWriter {
public:
    /// With no size in the options, the longer side has `usualSide` pixels. Each is a multiple of `grain`.
    FilmWriter(const ExportOptions& options, int usualSide, int grain);
    ~FilmWriter() override;

    bool needsSteps() const override;
    void follow(const Frame& frame) override;
    void aim(std::int64_t number, const Frame& frame) override;
    void add(std::int64_t number, const Frame& frame) override;
    bool drawWaiting() override;
    void commit() override;
    std::vector<std::string> warnings() const override;

protected:
    PixelSize size() const { return _size; }

    virtual void write(const QImage& image) = 0;

    /// After the last picture.
    virtual void finish() = 0;

private:
    struct Shooting;

    PixelSize _size;
    std::optional<Filming> _plan;
    std::unique_ptr<Shooting> _shooting;
};

/// The first frame, through the options' camera.
std::unique_ptr<FrameWriter> makeStillWriter(const std::filesystem::path& path, const ExportOptions& options);

} // namespace throng::picture
