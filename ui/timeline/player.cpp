#include "ui/timeline/player.h"

#include "core/scene/duration.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/text.h"
#include "ui/document/waiting.h"
#include "ui/timeline/live_edits.h"
#include "ui/timeline/opening.h"
#include "ui/timeline/run.h"

#include <QDeadlineTimer>

namespace throng::ui {
namespace {

/// In milliseconds: between pictures, of simulating ahead between requests, and between looks at the
/// achieved speed and the problems.
constexpr int tickTime = 16;
constexpr int aheadSlice = 30;
constexpr int reviewTime = 500;

/// However late a picture is, playback goes no further than this for it, in seconds at full speed.
constexpr double longestTick = Simulation::stepSeconds;

} // namespace

struct Player::Request {
    std::optional<Scene> restart;
    std::vector<std::pair<Edit, std::int64_t>> edits;
    Job job;
    double time = 0;
    bool goesAhead = false;
    std::optional<double> aheadTo;
    Detail detail;
    bool mayReplay = false;
    bool wantsProblems = false;
};

struct Player::Reply {
    Moment moment;
    std::shared_ptr<const Take> take; ///< Null if the request came to nothing.
    std::optional<std::vector<Problem>> problems;
    double recorded = 0;
    bool hasEnded = false;
    bool isPastEnding = false;
    Sequel sequel;
    QString failure;
};

Player::Player(Document& document)
    : _document(document), _liveEdits(std::make_unique<LiveEdits>()), _next(std::make_unique<Request>()),
      _run(std::make_unique<Run>(_preRoll)) {
    _worker.setMaxThreadCount(1);
    _ticker.setTimerType(Qt::PreciseTimer);
    _ticker.setInterval(tickTime);
    _sinceProblems.start();
    connect(&_ticker, &QTimer::timeout, this, &Player::tick);
    connect(&document, &Document::edited, this, &Player::takeEdit);
    connect(&document, &Document::selectionChanged, this, &Player::ask);
    connect(&document, &Document::replaced, this, [this] {
        _opening = {};
        _problems.clear();
        emit problemsChanged();
        setRange(0, {});
        const bool dropsExport = _next->job && _task == Task::Exporting;
        if (std::exchange(_next->job, {}))
            _task = Task::None;
        else if (_task != Task::Exporting)
            _progress.cancelled = true;
        reset();
        if (dropsExport)
            emit failed(
                tr("Nothing was exported, because the scene was closed before the export could begin."));
    });
    reset();
}

Player::~Player() {
    _progress.cancelled = _preRoll.cancelled = true;
    _worker.waitForDone();
}

void Player::play() {
    if (_hasEnded && _time >= _recorded)
        _time = 0;
    _sinceTick.start();
    _sinceRate.start();
    _timeAtRate = _time;
    _achieved.reset();
    _ticker.start();
    emit stateChanged();
}

void Player::pause() {
    _ticker.stop();
    ask();
}

void Player::reset() {
    _ticker.stop();
    if (_task == Task::SimulatingAhead)
        _task = Task::None;
    restartRun();
    _time = _recorded = 0;
    _hasEnded = _isPastEnding = false;
    _liveEdits->clear();
    show(_opening);
    ask();
}

void Player::seek(double time) {
    _timeAtRate = _time = std::clamp(time, 0.0, std::max(_recorded, length().value_or(0)));
    _sinceRate.start();
    ask();
}

void Player::stepFrames(int count) {
    _time = std::max(0.0, (std::round(_time * frameRate()) + count) / frameRate());
    pause();
}

void Player::setSpeed(double speed) {
    _speed = speed;
    _achieved.reset();
    seek(_time);
}

void Player::setFrameRate(double fps) {
    Settings settings = _document.scene().settings;
    settings.frameRate = fps;
    _document.apply(tr("Change Frame Rate"), {.settings = std::move(settings)});
}

void Player::showRoutesAndTrails(bool allRoutes, bool trails) {
    _next->detail = {{}, allRoutes, trails};
    ask();
}

void Player::setRange(double from, std::optional<double> to) {
    _rangeFrom = std::max(from, 0.0);
    _rangeTo = to && *to > _rangeFrom ? to : std::nullopt;
    emit stateChanged();
}

void Player::simulateAhead() {
    if (_task != Task::None)
        return;
    _task = Task::SimulatingAhead;
    _taskText = tr("Simulating %p%");
    _progress.share = 0;
    _aheadTo = _isPastEnding ? std::optional(_recorded + Schedule::endlessRun) : std::nullopt;
    ask();
}

void Player::start(Task task, const QString& progressText, Job job) {
    if (!canStartJob())
        return;
    _document.commit();
    _task = task;
    _taskText = progressText;
    _progress.share = 0;
    _progress.cancelled = false;
    _next->job = std::move(job);
    pause();
}

std::optional<double> Player::preRollShare() const {
    return _isBusy && _preRoll.share > 0 ? std::optional<double>(_preRoll.share) : std::nullopt;
}

void Player::cancelTask() {
    _progress.cancelled = true;
    if (!canStartJob())
        _preRoll.cancelled = true;
    if (_task == Task::SimulatingAhead)
        _task = Task::None;
    ask();
}

void Player::takeEdit(const Edit& edit, const Edit& inverse) {
    if (!altersRun(edit, inverse)) {
        _runLacksEdits = true;
        emit stateChanged();
        return;
    }
    // A change of plan acts from just before the time that it is about, if that has passed.
    const std::int64_t playhead = stepAt(_time);
    const Scene& scene = _document.scene();
    // A loop and an approved take are changed as a whole. The user looks at that, or through a camera, at one
    // moment.
    const bool isWhole = scene.settings.loop || std::ranges::any_of(scene.actors, isApproved);
    const double planned = isWhole ? 0 : firstTimeAltered(edit, inverse);
    const bool staysAtMoment = playhead > 0 && (isWhole || isOfCamerasAlone(edit, inverse));
    const std::int64_t step =
        planned < timeOf(playhead) ? std::max<std::int64_t>(stepAt(planned) - 1, 0) : playhead;
    if (!_next->edits.empty() && _next->edits.back().second == step &&
        supersedes(edit, _next->edits.back().first))
        _next->edits.pop_back();
    _next->edits.emplace_back(edit, step);
    // Edits place actors by their index in the document, and the order of actors decides the take.
    if (step == 0 && _runLacksEdits)
        restartRun();
    _recorded = timeOf(step);
    _hasEnded = _isPastEnding = false;
    // An edit lands between steps, and a paused picture must be from after it.
    if (!staysAtMoment && (step < playhead || !isPlaying())) {
        _timeAtRate = _time = _recorded;
        _sinceRate.start();
    }
    if (step == 0) {
        _liveEdits->clear();
        if (!staysAtMoment)
            show(_opening);
    } else {
        _liveEdits->add(step, inverse);
    }
    ask();
}

void Player::restartRun() {
    _next->restart = _document.scene();
    _next->edits.clear();
    _runLacksEdits = false;
}

void Player::tick() {
    if (_isBusy)
        return;
    _time += _speed * std::min(static_cast<double>(_sinceTick.nsecsElapsed()) / 1e9, longestTick);
    _sinceTick.start();
    if (_sinceRate.elapsed() >= reviewTime) {
        const double rate =
            (_time - std::exchange(_timeAtRate, _time)) * 1000 / static_cast<double>(_sinceRate.restart());
        _achieved = rate < 0.9 * _speed ? std::optional(rate) : std::nullopt;
    }
    ask();
}

void Player::ask() {
    _hasNews = _isBusy;
    // Nobody waits for the pre-roll of a scene that has changed since.
    if ((_next->restart || !_next->edits.empty()) && canStartJob())
        _preRoll.cancelled = true;
    if (!std::exchange(_isBusy, true)) {
        _preRoll.cancelled = false;
        const auto request = std::make_shared<Request>(std::exchange(*_next, {}));
        _next->detail = request->detail;
        request->time = _time;
        for (const ActorId id : _document.selection())
            if (intentOf(*_document.find(id)))
                request->detail.routesOf.insert(id);
        request->goesAhead = _task == Task::SimulatingAhead;
        request->aheadTo = _aheadTo;
        request->mayReplay = request->mayReplay || isPlaying();
        request->wantsProblems =
            (!isPlaying() && !request->goesAhead) || _sinceProblems.elapsed() >= reviewTime;
        _worker.start([this, request] {
            const auto reply = std::make_shared<Reply>(serve(*request));
            QMetaObject::invokeMethod(
                this, [this, request, reply] { receive(*request, std::move(*reply)); }, Qt::QueuedConnection);
        });
    }
    emit stateChanged();
}

void Player::goAhead(std::optional<double> to) {
    const QDeadlineTimer slice(aheadSlice);
    const auto goOn = [&] { return !slice.hasExpired(); };
    if (to)
        _run->advance(*to, goOn);
    else
        _run->advanceToEnding(goOn);
    _progress.share = to ? 1 - (*to - _run->recorded()) / Schedule::endlessRun : _run->shareDone();
}

Player::Reply Player::serve(Request& request) {
    Reply reply;
    try {
        if (request.restart)
            _run->restart(std::move(*request.restart));
        for (const auto& [edit, step] : request.edits)
            _run->apply(edit, step);
        _run->preRoll();
        _run->advance(request.time);
        if (request.goesAhead)
            goAhead(request.aheadTo);
        reply.moment = _run->momentAt(request.time, request.detail, request.mayReplay);
        reply.recorded = _run->recorded();
        reply.take = _run->take();
        if (request.job)
            reply.sequel = request.job(*_run, _progress);
        reply.recorded = _run->recorded();
        reply.hasEnded = _run->hasEnded();
        reply.isPastEnding = _run->ending().has_value();
        if (request.wantsProblems || reply.hasEnded ||
            (request.goesAhead && reply.isPastEnding && !request.aheadTo))
            reply.problems = _run->problems();
    } catch (const PreRollCancelled&) {
        reply = {};
    } catch (const std::exception& error) {
        reply.failure = toQt(error.what());
    }
    return reply;
}

void Player::receive(const Request& request, Reply reply) {
    _isBusy = false;
    if (request.job || !reply.failure.isEmpty())
        _task = Task::None;
    if (!reply.failure.isEmpty())
        _ticker.stop();
    const bool lacksRoutes = reply.moment.routes.empty() && !request.mayReplay &&
                             request.time < reply.recorded &&
                             (request.detail.allRoutes || !request.detail.routesOf.empty());

    // What the worker says of a run that has been edited or reset since is out of date.
    if (reply.take && !_next->restart && _next->edits.empty()) {
        _recorded = reply.recorded;
        _hasEnded = reply.hasEnded;
        _isPastEnding = reply.isPastEnding;
        if (_task == Task::SimulatingAhead &&
            (_hasEnded || (_aheadTo ? _recorded >= *_aheadTo - sameMoment : _isPastEnding)))
            _task = Task::None;
        if (_hasEnded && _time >= _recorded && isPlaying() && _document.scene().settings.loop &&
            _recorded > 0) {
            _timeAtRate = _time = std::fmod(_time, _recorded);
            _sinceRate.start();
        } else if (_hasEnded && _time >= _recorded) {
            _time = _recorded;
            _ticker.stop();
        }
    }
    if (reply.take && !_next->restart) {
        if (reply.moment.frame->time == 0)
            _opening = reply.moment;
        show(std::move(reply.moment));
        if (reply.problems)
            _sinceProblems.start();
        if (reply.problems && *reply.problems != _problems) {
            _problems = std::move(*reply.problems);
            emit problemsChanged();
        }
    }

    followTake(request, reply);

    // Scrubbing shows the people first, and their routes once the playhead rests.
    _next->mayReplay = lacksRoutes && !_hasNews;
    if (isPlaying() && _sinceTick.elapsed() >= tickTime) {
        tick();
    } else if (_hasNews || _next->mayReplay || _task == Task::SimulatingAhead) {
        ask();
    }
    emit stateChanged();
    if (reply.sequel)
        afterAwaiting(this, reply.sequel);
    if (!reply.failure.isEmpty())
        emit failed(reply.failure);
}

void Player::followTake(const Request& request, const Reply& reply) {
    if (!reply.take)
        return;
    std::int64_t kept = stepAt(std::exchange(_takeEnd, reply.recorded));
    if (std::exchange(_take, reply.take) != reply.take) {
        kept = 0;
        emit takeReplaced();
    } else if (!request.edits.empty()) {
        for (const auto& timed : request.edits)
            kept = std::min(kept, timed.second);
        emit takeRewound(kept);
    }
    if (stepAt(_takeEnd) > kept)
        emit takeGrew();
}

void Player::show(Moment moment) {
    _moment = std::move(moment);
    if (_moment.frame->time == 0)
        _moment.frame = std::make_shared<Frame>(openingFrame(_document.scene(), *_moment.frame));
    else
        _moment.formerly = _liveEdits->shapesAt(stepAt(_moment.frame->time));
    emit momentChanged();
}

} // namespace throng::ui
