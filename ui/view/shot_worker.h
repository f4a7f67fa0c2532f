#pragma once

#include "core/shot/shot.h"
#include "ui/timeline/player.h"

#include <QImage>

#include <filesystem>
#include <stop_token>

namespace throng::studio {
class Studio;
}

namespace throng::ui {

/// A picture of the 3-D view, and what is in it.
struct Rendering {
    QImage image;
    shot::Shot shot;
    std::shared_ptr<const Frame> frame;
    raster::PickMap picks;
    QStringList warnings;
};

/// Draws on a thread of its own, one picture at a time. Of those that are asked for meanwhile, only the last
/// is drawn.
class ShotWorker : public QObject {
    Q_OBJECT

public:
    /// With more people present than this they walk by cycles, as planned footsteps need the run simulated
    /// again.
    static constexpr std::size_t mostPlanned = 300;

    ShotWorker(const Document& document, const Player& player);
    ~ShotWorker() override;

    /// A draft breaks off a final picture that is under way.
    void ask(std::shared_ptr<const Frame> frame, shot::Shot shot);

    bool isIdle() const { return !_isBusy; }
    const Rendering& latest() const { return _latest; }

signals:
    void drawn();

private:
    struct Request {
        std::shared_ptr<const Frame> frame;
        shot::Shot shot;
        std::optional<Scene> scenery;
        std::optional<std::filesystem::path> folder; ///< If set, the studio starts afresh.
        std::shared_ptr<const Take> take;
        std::optional<std::int64_t> rewind;
    };

    struct Reply {
        Rendering rendering;
        bool isPosed = true; ///< If not, the paths are yet to be followed up to its time.
    };

    void startNext();
    Reply serve(const Request& request);
    void receive(const Request& request, Reply reply);

    const Document& _document;
    const Player& _player;
    Request _next;
    Rendering _latest;
    std::optional<std::filesystem::path> _folder;
    bool _isSceneryStale = true;
    bool _isBusy = false;
    bool _isRefining = false;
    std::atomic<bool> _isCancelled = false;
    std::stop_source _closing;
    std::unique_ptr<studio::Studio> _studio; ///< The thread's alone.
    QThreadPool _thread;
};

QImage imageOf(const raster::Picture& picture);

} // namespace throng::ui
