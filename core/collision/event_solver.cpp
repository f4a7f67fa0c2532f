#include "core/collision/event_solver.h"

#include "core/collision/impact_time.h"
#include "core/collision/true_walls.h"
#include <algorithm>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t fewFlyers = 16;

/// So many no longer stay in a core's cache from one step to the next.
constexpr std::size_t manyFlyers = 3000;

/// Wide enough to be crossed seldom, and narrow enough to hold few.
double goodCellSize(std::span<const Flyer> flyers, double seconds) {
    Box bounds;
    double speeds = 0;
    for (const Flyer& flyer : flyers) {
        bounds.add(flyer.motion.position);
        speeds += length(flyer.motion.velocity);
    }
    const auto count = static_cast<double>(flyers.size());
    const double spacing = std::sqrt(bounds.size().x * bounds.size().y / count);
    return std::min(0.6 * spacing, 10 * seconds * speeds / count);
}

/// Until a point that moves along an axis leaves the span from `low` to `high`.
double timeToLeave(double low, double high, double at, double speed) {
    const double ends[] = {low, high};
    return std::abs(speed) < leastClosingSpeed / 2 ? infinity : (ends[speed > 0 ? 1 : 0] - at) / speed;
}

} // namespace

/// One call of `fly`.
class EventSolver::Step {
public:
    Step(EventSolver& solver, const Arena& arena, double seconds, FlightLog& log)
        : _solver(solver), _disks(solver._disks), _outlooks(solver._outlooks), _cells(solver._cells),
          _calendar(solver._calendar), _arena(arena), _seconds(seconds),
          _rebounds(solver._disks, solver._bounce, arena.restitution, solver._origin, log) {}

    void run() {
        _calendar.open(_seconds, _disks.size() / 2);
        for (const FlyerIndex flyer : listDue()) {
            if (_outlooks[flyer].impact == Outlook::unknown)
                predict(flyer);
            else
                _calendar.add(_outlooks[flyer].time(), flyer);
        }
        while (_calendar.turnPage()) {
            if (_disks.size() > manyFlyers)
                prefetchPage();
            for (Calendar::Entry entry{}; _calendar.take(entry);)
                if (entry.time == _outlooks[entry.owner].time()) {
                    _now = entry.time;
                    handle(entry.owner);
                }
        }
        finish();
    }

private:
    /// Finds the first impact of one flyer with those that it is shown.
    class Lookout {
    public:
        Lookout(const EventSolver& solver, FlyerIndex flyer, double now)
            : _disks(solver._disks.data()), _decks(solver._decks.empty() ? nullptr : solver._decks.data()),
              _self(_disks[flyer]), _flyer(flyer), _now(now) {
            _self.position = _self.positionAt(now);
        }

        Motion motion() const { return {_self.position, _self.velocity}; }

        void operator()(FlyerIndex partner) {
            const FlyingDisk& other = _disks[partner];
            const Pass pass(other.positionAt(_now) - _self.position, other.velocity - _self.velocity,
                            _self.radius + other.radius);
            if (const double time = pass.timeToTouch();
                time < _time && !(_self.immovable && other.immovable) &&
                (_decks == nullptr || _decks[_flyer].meets(_decks[partner]))) {
                _time = time;
                _partner = partner;
            }
        }

        /// Puts it in the outlook, if it comes before what is there.
        void report(Outlook& outlook) const {
            const double time = _now + _time;
            if (time < outlook.impact) {
                outlook.impact = time;
                outlook.partner = _partner;
                outlook.detail = _disks[_partner].bounces;
            }
        }

    private:
        const FlyingDisk* _disks;
        const Deck* _decks;
        FlyingDisk _self;
        FlyerIndex _flyer;
        double _now;
        double _time = infinity;
        FlyerIndex _partner = 0;
    };

    /// Those with an event in this step or no outlook. Without a branch, which would be hard to guess.
    std::span<const FlyerIndex> listDue() {
        _solver._due.resize(_disks.size());
        FlyerIndex* end = _solver._due.data();
        for (FlyerIndex flyer = 0; flyer < _disks.size(); ++flyer) {
            *end = flyer;
            end += static_cast<int>(_outlooks[flyer].time() < _seconds);
        }
        return {_solver._due.data(), end};
    }

    const Enclosure& enclosureOf(FlyerIndex flyer) const {
        return _arena.enclosures[_solver._decks.empty() ? 0 : _solver._decks[flyer].chart];
    }

    void prefetchOwn(FlyerIndex flyer) const {
        prefetch(&_outlooks[flyer]);
        prefetch(&_disks[flyer]);
        _cells.prefetchHome(flyer);
    }

    [[gnu::flatten]] void prefetchPage() {
        for (const Calendar::Entry& entry : _calendar.page())
            prefetchOwn(entry.owner);
        _bouncing.clear();
        _shifting.clear();
        for (const Calendar::Entry& entry : _calendar.page()) {
            const Outlook& outlook = _outlooks[entry.owner];
            if (outlook.crossing == entry.time) {
                _shifting.push_back({entry.owner, outlook.right, outlook.up});
            } else if (outlook.impact == entry.time && outlook.partner != Outlook::wall &&
                       (_bouncing.empty() || _bouncing.back() != entry.owner)) { // both may foresee it
                _bouncing.push_back(entry.owner);
                _bouncing.push_back(outlook.partner);
                prefetchOwn(outlook.partner);
            }
        }
        _cells.prefetchAround(_bouncing, _shifting, _disks);
    }

    void handle(FlyerIndex flyer) {
        const Outlook& outlook = _outlooks[flyer];
        if (outlook.crossing < outlook.impact) {
            changeCell(flyer);
            return;
        }
        if (outlook.partner == Outlook::wall) {
            _rebounds.offWall(flyer, enclosureOf(flyer).wallFor(_disks[flyer].drive, outlook.detail), _now);
        } else if (_disks[outlook.partner].bounces == outlook.detail) {
            _rebounds.apart(flyer, outlook.partner, _now);
            predict(outlook.partner);
        }
        predict(flyer);
    }

    [[gnu::flatten, gnu::noinline]] void predict(FlyerIndex flyer) {
        Lookout lookout(_solver, flyer, _now);
        if (_solver._usesCells)
            _cells.forEachNeighbour(flyer, _disks[flyer].radius, _solver._scratch, lookout);
        else
            for (FlyerIndex partner = 0; partner < _disks.size(); ++partner)
                lookout(partner);
        _outlooks[flyer].impact = infinity;
        schedule(flyer, lookout);
    }

    /// The flyer goes on as it did, so what it foresaw still holds and only its new neighbours need a look.
    [[gnu::flatten, gnu::noinline]] void changeCell(FlyerIndex flyer) {
        Lookout lookout(_solver, flyer, _now);
        Outlook& outlook = _outlooks[flyer];
        const CellLists::Shift shift{flyer, outlook.right, outlook.up};
        _cells.shift(shift);
        _cells.forEachNewNeighbour(shift, _disks[flyer].radius, _solver._scratch, lookout);
        if (!outlook.clearing.holdsAfter(shift))
            findClearing(flyer);
        schedule(flyer, lookout);
    }

    void findClearing(FlyerIndex flyer) {
        constexpr double halfDiagonal = 0.71;
        const Box cell = _cells.cellOf(flyer);
        const double room =
            enclosureOf(flyer).walls->clearance(_solver._origin + cell.centre(), WallIndex::quickReach) -
            _disks[flyer].radius - snappingError;
        const double cells = std::clamp(room / cell.size().x - halfDiagonal, 0.0, 15.0);
        _outlooks[flyer].clearing = {static_cast<std::uint8_t>(std::ceil(cells * cells))};
    }

    /// Completes the outlook with the edge of the cell and the walls.
    void schedule(FlyerIndex flyer, const Lookout& lookout) {
        Outlook& outlook = _outlooks[flyer];
        const Motion motion = lookout.motion();
        lookout.report(outlook);
        outlook.crossing = 2 * _seconds;
        if (_solver._usesCells) {
            const Box cell = _cells.cellOf(flyer);
            const double column = timeToLeave(cell.low.x, cell.high.x, motion.position.x, motion.velocity.x);
            const double row = timeToLeave(cell.low.y, cell.high.y, motion.position.y, motion.velocity.y);
            outlook.crossing = _now + std::max(0.0, std::min(column, row));
            const auto way = [](bool taken, double speed) {
                return static_cast<std::int16_t>(static_cast<int>(taken) *
                                                 (2 * static_cast<int>(speed > 0) - 1));
            };
            outlook.right = way(column <= row, motion.velocity.x);
            outlook.up = way(column > row, motion.velocity.y);
        }
        if (!outlook.clearing.exists()) {
            const FlyingDisk& disk = _disks[flyer];
            const WallAhead ahead = firstWallAhead(enclosureOf(flyer), disk.drive, motion, disk.radius,
                                                   outlook.time() - _now, _solver._origin);
            if (ahead.time < infinity) {
                outlook.impact = std::min(_now + ahead.time, outlook.time());
                outlook.partner = Outlook::wall;
                outlook.detail = ahead.wall;
            }
        }
        _calendar.add(outlook.time(), flyer);
    }

    /// Brings everyone up to the end of the step, which becomes time 0.
    void finish() {
        const std::vector<FlyerIndex> released = _rebounds.release(_seconds);
        for (FlyerIndex flyer = 0; flyer < _disks.size(); ++flyer) {
            FlyingDisk& disk = _disks[flyer];
            disk.position = disk.positionAt(_seconds);
            disk.since = 0;
            disk.strain = 0;
            _outlooks[flyer].impact =
                _solver._usesCells ? _outlooks[flyer].impact - _seconds : Outlook::unknown;
            _outlooks[flyer].crossing -= _seconds;
        }
        for (const FlyerIndex flyer : released)
            _outlooks[flyer].impact = Outlook::unknown;
    }

    EventSolver& _solver;
    std::span<FlyingDisk> _disks;
    std::span<Outlook> _outlooks;
    CellLists& _cells;
    Calendar& _calendar;
    const Arena& _arena;
    double _seconds;
    Rebounds _rebounds;
    double _now = 0;
    std::vector<FlyerIndex> _bouncing; ///< On the open page.
    std::vector<CellLists::Shift> _shifting;
};

void EventSolver::load(std::span<const Flyer> flyers, double seconds) {
    const Vec2 first = flyers.empty() ? Vec2{} : flyers.front().motion.position;
    const auto coarse = [](double coordinate) {
        return static_cast<double>(static_cast<std::int64_t>(coordinate / 1024)) * 1024;
    };
    _origin = {coarse(first.x), coarse(first.y)};
    _disks.clear();
    _bounce.clear();
    for (const Flyer& flyer : flyers) {
        _disks.push_back({.position = flyer.motion.position - _origin,
                          .velocity = flyer.motion.velocity,
                          .radius = flyer.radius,
                          .inverseMass = 1 / flyer.mass,
                          .drive = flyer.drive,
                          .immovable = flyer.drive == Drive::Fixed});
        _bounce.push_back(flyer.bounce);
    }
    _decks.clear();
    if (std::ranges::any_of(flyers, [](const Flyer& flyer) { return flyer.deck.chart != 0; }))
        std::ranges::transform(flyers, std::back_inserter(_decks), &Flyer::deck);
    _outlooks.assign(flyers.size(), {});
    _usesCells = flyers.size() > fewFlyers;
    if (!_usesCells)
        return;
    std::vector<CellLists::Thing> things;
    things.reserve(_disks.size());
    for (const FlyingDisk& disk : _disks)
        things.push_back({disk.position, disk.radius});
    _cells.lay(things, goodCellSize(flyers, seconds));
}

void EventSolver::redirect(FlyerIndex flyer, const Motion& motion, float bounce, float height) {
    FlyingDisk& disk = _disks[flyer];
    _bounce[flyer] = bounce;
    const bool climbs = !_decks.empty() && std::exchange(_decks[flyer].height, height) != height;
    const Motion before = motionOf(flyer);
    if (motion == before && !climbs)
        return;
    if (motion.position != before.position) {
        disk.position = motion.position - _origin;
        _outlooks[flyer].clearing = {};
        if (_usesCells)
            _cells.move(flyer, {disk.position, disk.radius});
    }
    disk.velocity = motion.velocity;
    ++disk.bounces;
    _outlooks[flyer].impact = Outlook::unknown;
}

void EventSolver::fly(const Arena& arena, double seconds, FlightLog& log) {
    Step(*this, arena, seconds, log).run();
}

} // namespace throng
