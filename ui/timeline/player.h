#pragma once

#include "ui/document/document.h"
#include "ui/timeline/live_edits.h"
#include "ui/timeline/run.h"

#include <QElapsedTimer>
#include <QThreadPool>
#include <QTimer>

namespace throng::ui {

/// The playhead, and the window's side of the run. It keeps one request at a time with the worker
/// thread and gathers what happens meanwhile for the next, so that nothing here ever waits.
class Player : public QObject {
    Q_OBJECT

public:
    enum class Task { None, SimulatingAhead, Exporting };

    explicit Player(Document& document);
    ~Player() override;

    void play();
    void pause();

    /// Returns to time 0 and forgets the take. The edits stay.
    void reset();

    /// Within what is recorded.
    void seek(double time);

    /// Pauses, and moves by whole frames of the frame rate.
    void stepFrames(int count);

    void setSpeed(double speed);
    void setFrameRate(double fps);
    void showRoutesAndTrails(bool allRoutes, bool trails);

    /// The part of the run to export. Unset, `to` is its end.
    void setRange(double from, std::optional<double> to);

    void simulateAhead();
    void exportTo(const QString& file);
    void cancelTask();

    bool isPlaying() const { return _ticker.isActive(); }
    double time() const { return _time; }
    double recorded() const { return _recorded; }
    bool hasEnded() const { return _hasEnded; }
    double speed() const { return _speed; }
    double frameRate() const { return _job.fps; }
    double rangeFrom() const { return _job.from; }
    std::optional<double> rangeTo() const { return _job.to; }

    /// The speed that playback achieves, if the machine cannot keep up with the one asked for.
    std::optional<double> achievedSpeed() const { return isPlaying() ? _achieved : std::nullopt; }

    Task task() const { return _task; }
    double taskShare() const { return _progress.share; }

    /// Whether the moment and the problems are those of the present scene and playhead.
    bool isSettled() const { return !_isBusy; }

    const Moment& moment() const { return _moment; }
    const std::vector<Problem>& problems() const { return _problems; }
    const LiveEdits& liveEdits() const { return _liveEdits; }

signals:
    void momentChanged();
    void problemsChanged();
    /// Anything else that the functions above tell.
    void stateChanged();
    /// `isCutShort` if it was to reach the end of the run, and that did not come.
    void exported(const QString& file, bool isCutShort);
    void failed(const QString& message);

private:
    struct Request {
        std::optional<Scene> restart;
        std::vector<std::pair<Edit, std::int64_t>> edits;
        std::optional<ExportJob> job;
        double time = 0;
        std::optional<double> aheadTo;
        Detail detail;
        bool mayReplay = false;
        bool wantsProblems = false;
    };

    struct Reply {
        Moment moment;
        std::optional<std::vector<Problem>> problems;
        double recorded = 0;
        bool hasEnded = false;
        bool wrote = false;
        QString failure;
    };

    void takeEdit(const Edit& edit, const Edit& inverse);
    void tick();
    void ask();
    Reply serve(Request& request);
    void receive(const Request& request, Reply reply);
    void show(Moment moment);

    Document& _document;
    double _time = 0;
    double _recorded = 0;
    bool _hasEnded = false;
    double _speed = 1;
    ExportJob _job;
    Task _task = Task::None;
    double _aheadTo = 0;
    Moment _moment;
    Moment _opening; ///< The latest that the worker gave for time 0.
    std::vector<Problem> _problems;
    LiveEdits _liveEdits;

    QTimer _ticker;
    QElapsedTimer _sinceTick;
    QElapsedTimer _sinceRate;
    QElapsedTimer _sinceProblems;
    double _timeAtRate = 0;
    std::optional<double> _achieved;

    Request _next;
    bool _isBusy = false;
    bool _hasNews = false;
    Progress _progress;
    Run _run; ///< The worker's alone.
    QThreadPool _worker;
};

} // namespace throng::ui
