#include "core/collision/event_solver.h"

#include "core/collision/impact_time.h"
#include "core/collision/true_walls.h"

#include <numeric>

namespace throng {
namespace {

constexpr std::size_t fewFlyers = 16;

/// So many no longer fit in a core's cache.
constexpr std::size_t manyFlyers = 20'000;

// Each bounce strains a body, and no body takes more than `stallingStrain` in a step. That bounds the
// events of a step, whatever collapses, is wedged or is squeezed.
constexpr int ballStrain = 1;
constexpr int instantStrain = 16; ///< Of a ball that has flown for less than `instant` seconds.
constexpr int steeredStrain = 32;
constexpr double instant = 1e-6;

constexpr int elasticStrain = 64;    ///< From here on a ball loses no energy, which ends a collapse.
constexpr int wedgedStrain = 960;    ///< It stops rattling between walls, and slides along them.
constexpr int stallingStrain = 1024; ///< It is held still, and others bounce off it.

/// Balls that close in slower than this, in m/s, bounce elastically.
constexpr double creepingSpeed = 1e-3;

/// Steered bodies part at up to this speed however dull they are, so that a knock passes through a crowd in
/// few bounces.
constexpr double partingSpeed = 0.2;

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
    return std::min(0.7 * spacing, 10 * seconds * speeds / count);
}

} // namespace

/// One call of `fly`.
class EventSolver::Step {
public:
    Step(EventSolver& solver, const Arena& arena, double seconds, FlightLog& log)
        : _solver(solver), _disks(solver._disks), _events(solver._events), _arena(arena), _seconds(seconds),
          _log(log) {}

    void run() {
        Calendar& calendar = _solver._calendar;
        calendar.open(_seconds, _solver._usesCells ? _disks.size() / 2 : 1);
        for (FlyerIndex flyer = 0; flyer < _disks.size(); ++flyer) {
            if (_events[flyer].time == Event::unknown || !_solver._usesCells)
                predict(flyer);
            else
                schedule(flyer);
        }
        for (Calendar::Entry entry{}; calendar.take(entry);) {
            if (_disks.size() > manyFlyers && calendar.preview(_upcoming))
                prefetchUpcoming();
            if (entry.time == _events[entry.owner].time) {
                _now = entry.time;
                handle(entry.owner);
            }
        }
        _now = _seconds;
        finish();
    }

private:
    [[gnu::flatten]] void prefetchUpcoming() {
        for (const FlyerIndex owner : _upcoming)
            prefetch(&_events[owner]);
        for (std::size_t i = _upcoming.size(); i-- > 0;)
            if (const FlyerIndex partner = _events[_upcoming[i]].partner; partner < Event::nextRow) {
                _upcoming.push_back(partner);
                prefetch(&_events[partner]);
            }
        _solver._cells.prefetchAround(_upcoming, _disks);
    }

    void schedule(FlyerIndex flyer) {
        if (_events[flyer].time < _seconds)
            _solver._calendar.add(_events[flyer].time, flyer);
    }

    /// With its time counted from now.
    Event nextCrossing(FlyerIndex flyer, const Motion& motion) const {
        const Box cell = _solver._cells.cellOf(flyer);
        const auto timeToLeave = [](double low, double high, double at, double speed) {
            return std::abs(speed) < leastClosingSpeed / 2
                       ? infinity
                       : std::max((low - at) / speed, (high - at) / speed);
        };
        const double column = timeToLeave(cell.low.x, cell.high.x, motion.position.x, motion.velocity.x);
        const double row = timeToLeave(cell.low.y, cell.high.y, motion.position.y, motion.velocity.y);
        return {std::max(0.0, std::min(column, row)),
                Event::nextColumn - static_cast<FlyerIndex>(row < column)};
    }

    [[gnu::flatten]] void predict(FlyerIndex flyer) {
        const Disk& disk = _disks[flyer];
        const Motion motion{disk.positionAt(_now), disk.velocity};
        Event first{2 * _seconds};
        const auto passOf = [&](FlyerIndex partner) {
            const Disk& other = _disks[partner];
            return Pass(other.positionAt(_now) - motion.position, other.velocity - motion.velocity,
                        disk.radius + other.radius);
        };
        std::span<const FlyerIndex> partners = _solver._scratch;
        if (_solver._usesCells) {
            first = nextCrossing(flyer, motion);
            partners =
                _solver._cells.neighboursOf(flyer, disk.radius, _solver._scratch,
                                            [&](FlyerIndex partner) { return passOf(partner).willTouch(); });
        }
        for (const FlyerIndex partner : partners)
            if (const double time = passOf(partner).timeToTouch();
                time < first.time && !(disk.immovable && _disks[partner].immovable))
                first = {time, partner, _disks[partner].bounces};
        if (_solver._openCells[flyer] == 0)
            if (const WallAhead ahead =
                    firstWallAhead(_arena, disk.drive, motion, disk.radius, first.time, _solver._origin);
                ahead.time < infinity)
                first = {ahead.time, Event::wall, ahead.wall};
        first.time += _now;
        _events[flyer] = first;
        schedule(flyer);
    }

    void changeCell(FlyerIndex flyer, bool sideways) {
        const Disk& disk = _disks[flyer];
        const int way = (sideways ? disk.velocity.x : disk.velocity.y) > 0 ? 1 : -1;
        _solver._cells.shift(flyer, sideways ? way : 0, sideways ? 0 : way);
        std::uint8_t& open = _solver._openCells[flyer];
        if (open > 1) {
            --open;
            return;
        }
        // A cell reaches 0.71 widths from its middle, and each further one a width more.
        const Box cell = _solver._cells.cellOf(flyer);
        const double room = _arena.walls.clearance(_solver._origin + cell.centre(), WallIndex::quickReach) -
                            disk.radius - snappingError;
        open = static_cast<std::uint8_t>(std::max(0.0, room / cell.size().x + 0.29));
    }

    void handle(FlyerIndex flyer) {
        const Event event = _events[flyer];
        if (event.partner == Event::wall) {
            bounceOffWall(flyer, _arena.wallFor(_disks[flyer].drive, event.detail));
        } else if (event.partner >= Event::nextRow) {
            changeCell(flyer, event.partner == Event::nextColumn);
        } else if (_disks[event.partner].bounces == event.detail) {
            bounceApart(flyer, event.partner);
            predict(event.partner);
        }
        predict(flyer);
    }

    /// Brings a flyer up to now, before its velocity changes.
    void endLeg(FlyerIndex flyer) {
        Disk& disk = _disks[flyer];
        ++disk.bounces;
        if (disk.since == _now && disk.strain > 0) // it has only just bounced
            return;
        disk.position = disk.positionAt(_now);
        disk.since = _now;
        _log.legs.push_back({flyer, _now, _solver.motionOf(flyer)});
    }

    int strainOfBounce(const Disk& disk, bool withBall) const {
        return !withBall ? steeredStrain : _now - disk.since < instant ? instantStrain : ballStrain;
    }

    void addStrain(FlyerIndex flyer, int strain) {
        Disk& disk = _disks[flyer];
        disk.strain = static_cast<std::uint16_t>(disk.strain + strain);
        if (disk.strain >= stallingStrain) {
            holdBack(flyer, disk.velocity);
            disk.immovable = true;
        }
    }

    void holdBack(FlyerIndex flyer, Vec2 velocity) {
        _solver._pent.push_back({flyer, velocity});
        _disks[flyer].velocity -= velocity;
    }

    double ballsPartingSpeed(double closing, int strain) const {
        return strain >= elasticStrain || closing < creepingSpeed ? closing : closing * _arena.restitution;
    }

    static double steeredPartingSpeed(double closing, double bounce) {
        return std::max(closing > leaningSpeed ? closing * bounce : 0, std::min(closing, partingSpeed));
    }

    void bounceOffWall(FlyerIndex flyer, const Segment& wall) {
        Disk& disk = _disks[flyer];
        const bool ball = disk.drive == Drive::Free;
        const int strain = strainOfBounce(disk, ball);
        endLeg(flyer);
        const Segment nearby{wall.from - _solver._origin, wall.to - _solver._origin};
        const Vec2 nearest = nearestPoint(nearby, disk.position);
        const Vec2 normal = nearest == nearby.from || nearest == nearby.to
                                ? unit(nearest - disk.position)
                                : leftOf(unit(nearby.from - nearby.to));
        const double closing = std::max(0.0, dot(disk.velocity, normal));
        if (ball && disk.strain >= wedgedStrain)
            holdBack(flyer, normal * closing);
        else
            disk.velocity -=
                normal * (closing + (ball ? ballsPartingSpeed(closing, disk.strain)
                                          : steeredPartingSpeed(closing, _solver._bounce[flyer])));
        addStrain(flyer, strain);
    }

    double partingSpeedOf(FlyerIndex one, FlyerIndex other, double closing) const {
        const Disk& a = _disks[one];
        const Disk& b = _disks[other];
        if (a.drive != Drive::Free && b.drive != Drive::Free) {
            const auto bounceOf = [&](FlyerIndex flyer) {
                return _disks[flyer].drive == Drive::Steered ? _solver._bounce[flyer] : 0;
            };
            return steeredPartingSpeed(closing, std::max(bounceOf(one), bounceOf(other)));
        }
        const int strain =
            std::max(a.drive == Drive::Free ? a.strain : 0, b.drive == Drive::Free ? b.strain : 0);
        const auto pushes = [](const Disk& disk) {
            return disk.drive == Drive::Fixed && disk.velocity != Vec2{};
        };
        if (strain >= elasticStrain && (pushes(a) || pushes(b)))
            return 0; // or a ball that it squeezes would gain speed without end
        return ballsPartingSpeed(closing, strain);
    }

    void bounceApart(FlyerIndex one, FlyerIndex other) {
        Disk& a = _disks[one];
        Disk& b = _disks[other];
        // A giant takes many small hits in a step and is none the worse.
        const auto strainOf = [&](const Disk& disk, const Disk& partner) {
            const bool spared = disk.immovable || (disk.radius > 2 * partner.radius && !partner.immovable);
            return spared ? 0 : strainOfBounce(disk, a.drive == Drive::Free || b.drive == Drive::Free);
        };
        const int strainOfOne = strainOf(a, b);
        const int strainOfOther = strainOf(b, a);
        endLeg(one);
        endLeg(other);
        const Vec2 normal = unit(b.position - a.position);
        if (const double closing = dot(a.velocity - b.velocity, normal); closing > 0) {
            const double yieldOfOne = a.immovable ? 0 : a.inverseMass;
            const double yieldOfOther = b.immovable ? 0 : b.inverseMass;
            const double impulse =
                (closing + partingSpeedOf(one, other, closing)) / (yieldOfOne + yieldOfOther);
            a.velocity -= normal * (impulse * yieldOfOne);
            b.velocity += normal * (impulse * yieldOfOther);
            _log.hits.push_back({{one, other, _solver._origin + a.position + normal * a.radius}, closing});
        }
        if (strainOfOne > 0)
            addStrain(one, strainOfOne);
        if (strainOfOther > 0)
            addStrain(other, strainOfOther);
    }

    /// Brings everyone up to the end of the step, which becomes time 0.
    void finish() {
        for (const Pent& pent : _solver._pent) {
            Disk& disk = _disks[pent.flyer];
            endLeg(pent.flyer);
            const double speed = std::sqrt(lengthSquared(disk.velocity) + lengthSquared(pent.velocity));
            disk.velocity = unit(disk.velocity + pent.velocity, unit(pent.velocity)) * speed;
            disk.immovable = false;
        }
        for (FlyerIndex flyer = 0; flyer < _disks.size(); ++flyer) {
            Disk& disk = _disks[flyer];
            disk.position = disk.positionAt(_now);
            disk.since = 0;
            disk.strain = 0;
            _events[flyer].time -= _now;
        }
        for (const Pent& pent : _solver._pent)
            _events[pent.flyer] = {};
        _solver._pent.clear();
    }

    EventSolver& _solver;
    std::span<Disk> _disks;
    std::span<Event> _events;
    const Arena& _arena;
    double _seconds;
    FlightLog& _log;
    double _now = 0;
    std::vector<FlyerIndex> _upcoming;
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
    _events.assign(flyers.size(), {});
    _openCells.assign(flyers.size(), 0);
    _usesCells = flyers.size() > fewFlyers;
    if (!_usesCells) {
        _scratch.resize(flyers.size());
        std::iota(_scratch.begin(), _scratch.end(), 0);
        return;
    }
    std::vector<CellLists::Thing> things;
    things.reserve(_disks.size());
    for (const Disk& disk : _disks)
        things.push_back({disk.position, disk.radius});
    _cells.lay(things, goodCellSize(flyers, seconds));
}

void EventSolver::redirect(FlyerIndex flyer, const Motion& motion, float bounce) {
    Disk& disk = _disks[flyer];
    _bounce[flyer] = bounce;
    const Motion before = motionOf(flyer);
    if (motion == before)
        return;
    if (motion.position != before.position) {
        disk.position = motion.position - _origin;
        _openCells[flyer] = 0;
        if (_usesCells)
            _cells.move(flyer, {disk.position, disk.radius});
    }
    disk.velocity = motion.velocity;
    ++disk.bounces;
    _events[flyer] = {};
}

void EventSolver::fly(const Arena& arena, double seconds, FlightLog& log) {
    Step(*this, arena, seconds, log).run();
}

} // namespace throng
