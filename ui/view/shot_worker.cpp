#include "ui/view/shot_worker.h"

#include "core/formats/studio/studio.h"
#include "ui/document/text.h"

#include <QDeadlineTimer>

namespace throng::ui {
namespace {

/// In milliseconds for each picture. After a leap in time, cycles stand in until the paths have been
/// followed.
constexpr int catchUpSlice = 100;

} // namespace

QImage imageOf(const raster::Picture& picture) {
    return picture.pixels.empty() ? QImage()
                                  : QImage(reinterpret_cast<const uchar*>(picture.pixels.data()),
                                           picture.width, picture.height, QImage::Format_RGB32)
                                        .copy();
}

ShotWorker::ShotWorker(const Document& document, const Player& player)
    : _document(document), _player(player) {
    _thread.setMaxThreadCount(1);
    const auto rewind = [this](qint64 step) {
        _next.rewind = std::min<std::int64_t>(step, _next.rewind.value_or(step));
    };
    connect(&player, &Player::takeRewound, this, rewind);
    connect(&player, &Player::takeReplaced, this, [rewind] { rewind(0); });
    connect(&document, &Document::changed, this, [this] { _isSceneryStale = true; });
    connect(&document, &Document::replaced, this, [this] { _folder.reset(); });
}

ShotWorker::~ShotWorker() {
    _isCancelled = true;
    _closing.request_stop();
    _thread.waitForDone();
}

void ShotWorker::ask(std::shared_ptr<const Frame> frame, shot::Shot shot) {
    _next.frame = std::move(frame);
    _next.shot = std::move(shot);
    if (!_isBusy)
        startNext();
    else if (_isRefining)
        _isCancelled = true;
}

void ShotWorker::startNext() {
    const auto request = std::make_shared<Request>(std::exchange(_next, {}));
    request->take = _player.take();
    if (const auto folder = toPath(_document.file()).parent_path(); std::exchange(_folder, folder) != folder)
        request->folder = folder;
    if (std::exchange(_isSceneryStale, false) || request->folder) {
        const Scene& scene = _document.scene();
        Scene scenery{scene.settings, {}, {}, scene.characters, scene.set};
        std::ranges::copy_if(scene.actors, std::back_inserter(scenery.actors), studio::isScenery);
        request->scenery = std::move(scenery);
    }
    _isBusy = true;
    _isRefining = request->shot.quality == raster::Quality::Final;
    _isCancelled = false;
    _thread.start([this, request] {
        const auto reply = std::make_shared<Reply>(serve(*request));
        QMetaObject::invokeMethod(
            this, [this, request, reply] { receive(*request, std::move(*reply)); }, Qt::QueuedConnection);
    });
}

ShotWorker::Reply ShotWorker::serve(const Request& request) {
    Reply reply{{{}, request.shot, request.frame, {}, {}}};
    try {
        if (request.folder)
            _studio = std::make_unique<studio::Studio>(*request.folder, mostPlanned);
        if (request.rewind)
            _studio->trails().rewind(*request.rewind);
        if (const std::optional<Scene>& scene = request.scenery)
            _studio->build(*scene, scene->set, scene->characters, _closing.get_token());
        const QDeadlineTimer slice(catchUpSlice);
        if (request.take && request.frame->poses.size() <= mostPlanned)
            reply.isPosed = _studio->trails().catchUp(*request.take, request.frame->time,
                                                      [&] { return !slice.hasExpired() && !_isCancelled; });
        const raster::Picture picture = _studio->shoot(*request.frame, request.shot, _isCancelled);
        if (picture.pixels.empty())
            return reply;
        reply.rendering.image = imageOf(picture);
        reply.rendering.picks = _studio->pickMap();
        for (const std::string& warning : _studio->warnings())
            reply.rendering.warnings.append(capitalised(toQt(warning)));
    } catch (const std::exception& error) {
        reply.rendering.warnings.append(tr("The view cannot be drawn: %1").arg(toQt(error.what())));
    }
    return reply;
}

void ShotWorker::receive(const Request& request, Reply reply) {
    _isBusy = false;
    if (!reply.rendering.image.isNull() || !reply.rendering.warnings.isEmpty())
        _latest = std::move(reply.rendering);
    if (_next.frame)
        startNext();
    else if (!reply.isPosed)
        ask(request.frame, request.shot);
    emit drawn();
}

} // namespace throng::ui
