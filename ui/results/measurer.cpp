#include "ui/results/measurer.h"

#include "core/analysis/meter.h"
#include "core/scene/shapes.h"
#include "ui/timeline/player.h"
#include "ui/timeline/run.h"

#include <QDeadlineTimer>

#include <atomic>

namespace throng::ui {
namespace {

/// In milliseconds: the rest between two stints of work, and the time between results within a long one.
constexpr int pauseTime = 100;
constexpr int newsTime = 400;

bool putsGauge(const Edit& edit) {
    return std::ranges::any_of(edit.put,
                               [](const Edit::Put& put) { return put.actor.as<Gauge>() != nullptr; });
}

void addMaps(Results& results) {
    const bool hadLevel = results.level == 0 || results.measures.on(results.level).id == results.level;
    if (!results.obstacles)
        results.obstacles =
            std::make_shared<std::vector<Polygon>>(obstaclePieces(*results.scene, results.level));
    for (const HeatKind& kind : heatKinds()) {
        results.maps.push_back(hadLevel ? heatMapOf(results.measures, kind, results.level)
                                        : heatMapOf({}, kind));
        results.topsOfScales.push_back(topOfScale(results.maps.back()));
    }
}

} // namespace

std::shared_ptr<const Results> onLevel(std::shared_ptr<const Results> results, ActorId level) {
    if (!results || results->level == level)
        return results;
    auto other = std::make_shared<Results>(Results{results->scene, results->measures, level});
    addMaps(*other);
    return other;
}

ActorId levelOfResults(const Document& document) {
    return document.level() == document.levelMeant(0) ? 0 : document.level();
}

/// One reading of a take from the start of the range on. All but `cancel` is for the worker thread.
class Measurer::Pass {
public:
    Pass(std::shared_ptr<const Take> take, const Scene& scene, std::int64_t first)
        : _take(std::move(take)), _scene(std::make_shared<Scene>(scene)), _next(first) {}

    void cancel() { _isCancelled = true; }

    std::shared_ptr<const Results> readUpTo(std::int64_t last, ActorId level,
                                            const std::function<void(std::shared_ptr<const Results>)>& tell) {
        if (!_meter)
            _meter.emplace(*_scene);
        if (std::exchange(_level, level) != level)
            _obstacles.reset();
        QDeadlineTimer news(newsTime);
        const auto visit = [&](const Frame& frame) {
            _meter->add(frame);
            if (_next++ == last) {
                _meter->catchUp(frame);
            } else if (news.hasExpired()) {
                tell(results());
                news.setRemainingTime(newsTime);
            }
        };
        _take->review(_next, last, visit, [this] { return !_isCancelled; });
        return _isCancelled ? nullptr : results();
    }

private:
    std::shared_ptr<const Results> results() {
        auto results = std::make_shared<Results>(Results{_scene, _meter->measures(), _level, _obstacles});
        if (results->measures.to <= results->measures.from)
            return nullptr;
        addMaps(*results);
        _obstacles = results->obstacles;
        return results;
    }

    std::shared_ptr<const Take> _take;
    std::shared_ptr<const Scene> _scene;
    std::shared_ptr<const std::vector<Polygon>> _obstacles;
    ActorId _level = 0;
    std::int64_t _next;
    std::optional<Meter> _meter;
    std::atomic<bool> _isCancelled = false;
};

Measurer::Measurer(Document& document, Player& player)
    : _document(document), _player(player), _range(stepsOfRange()) {
    _worker.setMaxThreadCount(1);
    _pause.setSingleShot(true);
    _pause.setInterval(pauseTime);
    connect(&_pause, &QTimer::timeout, this, &Measurer::work);
    connect(&player, &Player::takeGrew, this, &Measurer::schedule);
    connect(&player, &Player::takeReplaced, this, &Measurer::startOver);
    connect(&player, &Player::takeRewound, this, &Measurer::startOver);
    connect(&player, &Player::stateChanged, this, [this] {
        if (std::exchange(_range, stepsOfRange()) != stepsOfRange())
            startOver();
    });
    connect(&document, &Document::levelChanged, this, [this] {
        _results = onLevel(_results, levelOfResults(_document));
        emit changed();
    });
    connect(&document, &Document::edited, this, [this](const Edit& edit, const Edit& inverse) {
        if (putsGauge(edit) || putsGauge(inverse))
            startOver();
    });
}

Measurer::~Measurer() {
    if (_pass)
        _pass->cancel();
    _worker.waitForDone();
}

void Measurer::setActive(bool isActive) {
    if (std::exchange(_isActive, isActive) == isActive)
        return;
    if (!isActive && _isBusy)
        startOver();
    schedule();
}

bool Measurer::isUpToDate() const {
    return !_player.take() ||
           (_pass && !_isBusy && _askedUpTo == std::min(_range.second, _player.take()->steps()));
}

std::pair<std::int64_t, std::int64_t> Measurer::stepsOfRange() const {
    return {stepAt(_player.rangeFrom()), _player.rangeTo() ? stepAt(*_player.rangeTo()) : INT64_MAX};
}

void Measurer::startOver() {
    if (_pass)
        std::exchange(_pass, nullptr)->cancel();
    if (!_isActive || !_player.take())
        _results.reset();
    schedule();
    emit changed();
}

void Measurer::schedule() {
    if (_isActive && !_isBusy && !_pause.isActive() && !isUpToDate())
        _pause.start();
}

void Measurer::work() {
    if (!_isActive || isUpToDate())
        return;
    if (!_pass)
        _pass = std::make_shared<Pass>(_player.take(), _document.scene(), _range.first);
    _isBusy = true;
    _askedUpTo = std::min(_range.second, _player.take()->steps());
    _worker.start([this, pass = _pass, last = _askedUpTo, level = levelOfResults(_document)] {
        const auto tell = [&](const std::shared_ptr<const Results>& results, bool isLast = false) {
            QMetaObject::invokeMethod(
                this, [this, pass, results, isLast] { receive(pass, results, isLast); },
                Qt::QueuedConnection);
        };
        try {
            tell(pass->readUpTo(last, level, tell), true);
        } catch (const std::bad_alloc&) {
            pass->cancel();
            tell(nullptr, true);
            emit _player.failed(tr("There is not enough memory to measure this run."));
        }
    });
}

void Measurer::receive(const std::shared_ptr<Pass>& pass, std::shared_ptr<const Results> results,
                       bool isLast) {
    _isBusy = !isLast;
    if (pass == _pass)
        _results = onLevel(std::move(results), levelOfResults(_document));
    schedule();
    emit changed();
}

} // namespace throng::ui
