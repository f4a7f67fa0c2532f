#pragma once

#include "core/scene/problem.h"
#include "ui/canvas/moment.h"
#include "ui/document/document.h"
#include "ui/timeline/progress.h"

#include <QElapsedTimer>
#include <QThreadPool>
#include <QTimer>

#include <array>

namespace throng {
class Take;
} // namespace throng

namespace throng::ui {

class LiveEdits;
class Run;

inline constexpr std::array playbackSpeeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
inline constexpr std::array frameRates{24.0, 25.0, 30000.0 / 1001, 30.0, 50.0, 60.0};

/// The playhead, and the window's side of the run. It keeps one request at a time with the worker
/// thread and gathers what happens meanwhile for the next, so that nothing here ever waits.
class Player : public QObject {
    Q_OBJECT

public:
    enum class Task { None, SimulatingAhead, Exporting, Pinning };

    /// A job runs on the worker thread, after the edits made so far. What it throws is told by `failed`.
    /// What it returns, unless that is empty, is then called on the window's thread.
    using Sequel = std::function<void()>;
    using Job = std::function<Sequel(Run&, Progress&)>;

    explicit Player(Document& document);
    ~Player() override;

    void play();
    void pause();

    /// Returns to time 0 and forgets the take. The edits stay.
    void reset();

    /// Within what is recorded, or the length of the shot.
    void seek(double time);

    /// Pauses, and moves by whole frames of the frame rate.
    void stepFrames(int count);

    void setSpeed(double speed);

    /// The frame rate belongs to the scene, so this is an edit.
    void setFrameRate(double fps);
    void showRoutesAndTrails(bool allRoutes, bool trails);

    /// The part of the run to export and to measure. Unset, `to` is its end.
    void setRange(double from, std::optional<double> to);

    /// Up to the run's ending. One that can go on past it is then taken a minute further each time.
    void simulateAhead();

    /// Pauses, and shows a progress bar with this text, in which %p is the percentage. One job at a time.
    void start(Task task, const QString& progressText, Job job);
    bool canStartJob() const { return _task == Task::None || _task == Task::SimulatingAhead; }
    void cancelTask();

    bool isPlaying() const { return _ticker.isActive(); }
    double time() const { return _time; }
    double recorded() const { return _recorded; }
    bool hasEnded() const { return _hasEnded; }
    double speed() const { return _speed; }
    double frameRate() const { return _document.scene().settings.frameRate; }
    /// The length of the shot, if the scene states one.
    std::optional<double> length() const {
        const Settings& settings = _document.scene().settings;
        return settings.duration ? settings.duration : settings.loop;
    }
    double rangeFrom() const { return _rangeFrom; }
    std::optional<double> rangeTo() const { return _rangeTo; }

    /// The speed that playback achieves, if the machine cannot keep up with the one asked for.
    std::optional<double> achievedSpeed() const { return isPlaying() ? _achieved : std::nullopt; }

    Task task() const { return _task; }
    const QString& taskText() const { return _taskText; }
    double taskShare() const { return _progress.share; }

    /// How much of the pre-roll is done, while the worker is at it.
    std::optional<double> preRollShare() const;

    /// Whether the moment and the problems are those of the present scene and playhead.
    bool isSettled() const { return !_isBusy; }

    const Moment& moment() const { return _moment; }
    const std::vector<Problem>& problems() const { return _problems; }
    const LiveEdits& liveEdits() const { return *_liveEdits; }

    /// Any thread may keep it and call its functions, while it grows or is rewound. Null at first.
    const std::shared_ptr<const Take>& take() const { return _take; }

signals:
    void momentChanged();
    void problemsChanged();
    /// Anything else that the functions above tell.
    void stateChanged();
    void failed(const QString& message);

    /// These come after the fact, so what another thread was reading meanwhile may be a mix of old and new.
    void takeReplaced();
    /// An edit was made at this step, and all motion after it is new.
    void takeRewound(qint64 step);
    void takeGrew();

private:
    struct Request;
    struct Reply;

    void takeEdit(const Edit& edit, const Edit& inverse);
    void restartRun();
    void tick();
    void ask();
    void goAhead(std::optional<double> to);
    Reply serve(Request& request);
    void receive(const Request& request, Reply reply);
    void followTake(const Request& request, const Reply& reply);
    void show(Moment moment);

    Document& _document;
    double _time = 0;
    double _recorded = 0;
    bool _hasEnded = false;
    bool _isPastEnding = false;
    double _speed = 1;
    double _rangeFrom = 0;
    std::optional<double> _rangeTo;
    Task _task = Task::None;
    QString _taskText;
    std::optional<double> _aheadTo; ///< Unset, up to the ending.
    Moment _moment;
    Moment _opening; ///< The latest that the worker gave for time 0.
    std::vector<Problem> _problems;
    std::unique_ptr<LiveEdits> _liveEdits;
    std::shared_ptr<const Take> _take;
    double _takeEnd = 0;

    QTimer _ticker;
    QElapsedTimer _sinceTick;
    QElapsedTimer _sinceRate;
    QElapsedTimer _sinceProblems;
    double _timeAtRate = 0;
    std::optional<double> _achieved;

    std::unique_ptr<Request> _next;
    bool _isBusy = false;
    bool _hasNews = false;
    bool _runLacksEdits = false; ///< Those that do not alter it, such as a new gauge.
    Progress _progress;
    Progress _preRoll;
    std::unique_ptr<Run> _run; ///< The worker's alone.
    QThreadPool _worker;
};

} // namespace throng::ui
