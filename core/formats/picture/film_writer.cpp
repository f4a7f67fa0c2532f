#include "core/formats/picture/film_writer.h"

#include "core/formats/studio/studio.h"
#include "core/recording/camera_operator.h"

#include <deque>

namespace throng::picture {
namespace {

/// With more people than this they walk by cycles, as their paths would take too much memory.
constexpr std::size_t mostPlanned = 2000;

constexpr int usualStillSide = 1920;

const Camera& cameraOf(const ExportOptions& options) {
    if (options.document)
        for (const Actor& actor : options.document->actors)
            if (const auto* camera = actor.as<Camera>(); camera && actor.id == options.camera)
                return *camera;
    throw InputError("the scene has no such camera");
}

PixelSize sizeFor(const ExportOptions& options, int usualSide, int grain) {
    const double aspect = options.camera != 0 ? cameraOf(options).aspect : Camera().aspect;
    const auto side = [&](double share) {
        return static_cast<int>(std::lround(usualSide * std::min(share, 1.0)));
    };
    const PixelSize size = options.size.value_or(PixelSize{side(aspect), side(1 / aspect)});
    return {(size.width + grain - 1) / grain * grain, (size.height + grain - 1) / grain * grain};
}

class StillWriter : public FilmWriter {
public:
    StillWriter(const std::filesystem::path& path, const ExportOptions& options)
        : FilmWriter(options, usualStillSide, 1), _file(path) {}

    bool needsSteps() const override { return !_isWritten; }

    void follow(const Frame& frame) override {
        if (!_isWritten)
            FilmWriter::follow(frame);
    }

    void add(std::int64_t number, const Frame& frame) override {
        if (number == 0)
            FilmWriter::add(number, frame);
    }

protected:
    void write(const QImage& image) override {
        writePng(image, _file);
        _isWritten = true;
    }

    void finish() override { _file.commit(); }

private:
    AtomicFile _file;
    bool _isWritten = false;
};

} // namespace

struct FilmWriter::Shooting {
    explicit Shooting(const ExportOptions& given)
        : options(given), camera(cameraOf(options)), studio(options.sceneFolder, mostPlanned) {}

    ExportOptions options;
    Camera camera;
    CameraOperator crew;
    Viewpoint view; ///< Of the frame that is about to be added.
    studio::Studio studio;
    std::shared_ptr<const Scene> built;
    std::optional<double> lastStep;
    std::deque<std::pair<Frame, Viewpoint>> waiting;

    /// A pose depends on the path after it.
    bool isNextReady() const {
        return !waiting.empty() &&
               (!lastStep || *lastStep > waiting.front().first.time + animation::foresight);
    }
};

FilmWriter::FilmWriter(const ExportOptions& options, int usualSide, int grain)
    : _size(sizeFor(options, usualSide, grain)) {
    if (options.camera != 0)
        _shooting = std::make_unique<Shooting>(options);
    else
        _plan.emplace(options, _size);
}

FilmWriter::~FilmWriter() = default;

bool FilmWriter::needsSteps() const {
    return _shooting != nullptr;
}

void FilmWriter::follow(const Frame& frame) {
    if (!_shooting)
        return;
    _shooting->studio.trails().follow(frame);
    _shooting->lastStep = frame.time;
    while (_shooting->isNextReady())
        drawWaiting();
}

void FilmWriter::aim(std::int64_t /*number*/, const Frame& frame) {
    if (_shooting)
        _shooting->view = _shooting->crew.viewpointIn(_shooting->camera, frame);
}

void FilmWriter::add(std::int64_t /*number*/, const Frame& frame) {
    if (_plan)
        return write(_plan->shoot(frame));
    _shooting->waiting.emplace_back(frame, _shooting->view);
    if (frame.poses.size() > mostPlanned || _shooting->isNextReady())
        drawWaiting();
}

bool FilmWriter::drawWaiting() {
    if (!_shooting || _shooting->waiting.empty())
        return false;
    Shooting& shooting = *_shooting;
    const auto& [frame, view] = shooting.waiting.front();
    const Scene& document = *shooting.options.document;
    if (std::exchange(shooting.built, frame.scene) != frame.scene)
        shooting.studio.build(*frame.scene, document.set, document.characters);
    const raster::Picture picture = shooting.studio.shoot(
        frame, {view, _size.width, _size.height, raster::Quality::Final, false, shooting.options.level});
    write(QImage(reinterpret_cast<const uchar*>(picture.pixels.data()), picture.width, picture.height,
                 QImage::Format_RGB32));
    shooting.waiting.pop_front();
    return true;
}

void FilmWriter::commit() {
    while (drawWaiting()) {
    }
    finish();
}

std::vector<std::string> FilmWriter::warnings() const {
    return _plan ? _plan->warnings() : _shooting->studio.warnings();
}

std::unique_ptr<FrameWriter> makeStillWriter(const std::filesystem::path& path,
                                             const ExportOptions& options) {
    return std::make_unique<StillWriter>(path, options);
}

} // namespace throng::picture
