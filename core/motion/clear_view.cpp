#include "core/motion/clear_view.h"

#include "core/state/whereabouts.h"
#include "core/tasks/pins.h"
#include "core/tasks/staying.h"
#include "core/threads/parallel.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>
#include <utility>

namespace throng {
namespace {

// In metres from a line: what people plan to keep, what they ease off to, and what no push takes from them.
constexpr double plannedGap = eyelineClearance + 0.35;
constexpr double easedGap = eyelineClearance + 0.2;
constexpr double guardedGap = eyelineClearance + 0.04;

constexpr double forecastSeconds = EyelineForecast::samples * EyelineForecast::interval;

/// Where a way first comes too near a line.
struct Clash {
    const EyelineForecast* forecast;
    int sample;
    double way;
};

/// One walker's choice among the ways past the lines.
class Skirting {
public:
    Skirting(TaskWriter world, const Eyelines& eyelines, BodyIndex body)
        : _world(world), _body(body), _walker(world.diskOf(body)), _z(world.heightOf(body)),
          _speed(world.steeringOf(body).maxSpeed) {
        for (const EyelineForecast& forecast : eyelines)
            if (forecast.bounds().grown(_speed * forecastSeconds).contains(_walker.centre) &&
                forecast.binds(world, body))
                _forecasts.push_back(&forecast);
    }

    void choose() {
        if (_forecasts.empty())
            return;
        _route = pointsOf(_world.routeOf(_body), _world.graphOf(_body), _walker.radius);
        _route.insert(_route.begin(), _walker.centre);
        const std::optional<Clash> clash = clashOn(_route, _speed);
        if (!clash)
            return;
        tryLingering(*clash);
        for (const bool behindHero : {true, false})
            for (const double depth : {1.0, 1.8})
                tryRound(*clash, behindHero, depth);

        Stance& stance = _world.stanceOf(_body);
        SteeringState& steering = _world.steeringOf(_body);
        if (_delay == infinity) // there is no way past for now
            _pace = std::clamp(0.4 * (clash->way - 0.4), 0.0, _speed);
        if (_pace < 0.05)
            stance.wish = {};
        else if (_via)
            stance.wish = unit(*_via - _walker.centre, stance.wish);
        steering.approachSpeed = _via ? _pace : std::min(steering.approachSpeed, _pace);
        steering.patience.forgetRecord();
    }

    /// For someone who stands: takes the nearest place that no line will sweep, if their own will be.
    void stepOutOfSweep() const {
        if (!isSwept(_walker.centre))
            return;
        const Floor& floor = _world.map()->closedFloorOf(_world.patchOf(_body));
        const double turn = _world.steeringOf(_body).dice.uniform();
        for (int ring = 1; ring <= 16; ++ring)
            for (int ray = 0; ray < 16; ++ray)
                if (const Vec2 place = _walker.centre + directionAt(pi * (ray + turn) / 8) * (0.6 * ring);
                    !isSwept(place, 2) && floor.hasRoom(place, _walker.radius + 0.1) &&
                    floor.isOpen(_walker.centre, place, _walker.width()) && !isTaken(place)) {
                    goToPlace(_world, _body, place, _world.patchOf(_body));
                    return _world.wake(_body);
                }
    }

private:
    bool isSwept(Vec2 place, double gaps = 1) const {
        for (const EyelineForecast* forecast : _forecasts)
            for (int sample = 0; sample < EyelineForecast::samples; ++sample)
                if (const auto line = lineAt(*forecast, sample);
                    line && distance(*line, place) < gaps * easedGap)
                    return true;
        return false;
    }

    bool isTaken(Vec2 place) const {
        return std::ranges::any_of(_world.present(), [&](BodyIndex other) {
            return _world.stanceOf(other).settled && distance(_world.taskOf(other).stay.place, place) < 0.8;
        });
    }

    std::optional<Segment> lineAt(const EyelineForecast& forecast, int sample) const {
        return forecast.at(sample) ? forecast.at(sample)->partAt(_z) : std::nullopt;
    }

    std::optional<Clash> clashOn(std::span<const Vec2> points, double speed) const {
        std::optional<Clash> first;
        for (const EyelineForecast* forecast : _forecasts) {
            // Someone who is too near already has only to get no nearer.
            const std::optional<Segment> now = lineAt(*forecast, 0);
            const double gapNow = now ? distance(*now, _walker.centre) : infinity;
            for (int sample = 1; sample < (first ? first->sample : EyelineForecast::samples); ++sample) {
                const double seconds = sample * EyelineForecast::interval;
                const std::optional<Vec2> place = pointAlong(points, speed * seconds);
                if (!place)
                    break;
                if (const auto line = lineAt(*forecast, sample);
                    line && distance(*line, *place) < std::min(plannedGap, gapNow - 0.05 + 0.1 * seconds))
                    first = {forecast, sample, speed * seconds};
            }
        }
        return first;
    }

    void consider(double delay, double pace, std::optional<Vec2> via) {
        // To hold on to a choice is worth something.
        const Vec2 direction = via ? unit(*via - _walker.centre) : _world.stanceOf(_body).wish;
        delay += 1 - dot(direction, unit(_world.velocityOf(_body), direction));
        if (delay >= _delay)
            return;
        _delay = delay;
        _pace = pace;
        _via = via;
    }

    void tryLingering(const Clash& clash) {
        const double way = clash.way + 2 * plannedGap;
        for (const double share : {0.85, 0.7, 0.55, 0.4})
            if (way < share * _speed * forecastSeconds && !clashOn(_route, share * _speed))
                return consider(way / _speed * (1 / share - 1), share * _speed, std::nullopt);
    }

    /// By two points beyond an end of the line, as it will be when they get there.
    void tryRound(const Clash& clash, bool behindHero, double depth) {
        std::vector<Vec2> points;
        const Segment crossed = *lineAt(*clash.forecast, clash.sample);
        const Vec2 before = pointAlong(_route, std::max(0.0, clash.way - 0.5)).value_or(_walker.centre);
        const double side = sideOf(crossed.from, crossed.to, before) > 0 ? 1 : -1;
        for (int sample = 0; sample < EyelineForecast::samples; ++sample) {
            const std::optional<Segment> line = lineAt(*clash.forecast, sample);
            if (!line)
                continue;
            const Vec2 along = unit(line->to - line->from, {0, 1});
            const Vec2 beyond = behindHero ? line->to + along * depth : line->from - along * depth;
            const Vec2 aside = leftOf(along) * (side * plannedGap);
            points = {_walker.centre, beyond + aside, beyond - aside};
            if (dot(_walker.centre - beyond, behindHero ? along : -along) > -0.35) // they are far enough out
                points.erase(points.begin() + 1);
            if (distance(_walker.centre, beyond) <= _speed * sample * EyelineForecast::interval)
                break;
        }
        const Floor& floor = _world.floorOf(_body);
        const Vec2 rejoined = pointAlong(_route, clash.way + 10).value_or(_route.back());
        double way = points.empty() ? infinity : distance(points.back(), rejoined);
        for (std::size_t i = 1; i < points.size(); ++i) {
            if (!floor.hasRoom(points[i], _walker.radius) ||
                !floor.isOpen(points[i - 1], points[i], _walker.width()))
                return;
            way += distance(points[i - 1], points[i]);
        }
        for (const double share : {1.0, 0.7})
            if (way < infinity && !clashOn(points, share * _speed))
                return consider((way - distance(_walker.centre, rejoined)) / _speed + 4 * (1 - share) +
                                    (behindHero ? 0 : 2),
                                share * _speed, points[1]);
    }

    TaskWriter _world;
    BodyIndex _body;
    Disk _walker;
    double _z;
    double _speed;
    std::vector<const EyelineForecast*> _forecasts;
    std::vector<Vec2> _route;

    // Of the best choice so far.
    double _delay = infinity;
    double _pace = 0;
    std::optional<Vec2> _via;
};

/// Visits those whom a line binds, and who are within reach of it.
void forEachNearLine(Situation world, const EyelineForecast& forecast, const Eyeline& line, double reach,
                     const std::function<void(BodyIndex, const Segment&)>& visit) {
    const Box box = boundsOf(std::array{line.eye.plan, line.feet.plan}).grown(reach);
    for (const BodyIndex body : world.present())
        if (const auto part =
                box.contains(world.positionOf(body)) ? line.partAt(world.heightOf(body)) : std::nullopt;
            part && distance(*part, world.positionOf(body)) < reach && forecast.binds(world, body))
            visit(body, *part);
}

/// Adds to a velocity until it has at least that speed in a direction, if need be at the cost of the rest.
void ensureSpeed(Vec2& velocity, Vec2 direction, double least, double topSpeed) {
    least = std::min(least, topSpeed);
    if (dot(velocity, direction) >= least)
        return;
    const double across = std::sqrt(std::max(0.0, squared(topSpeed) - squared(least)));
    velocity =
        direction * least + leftOf(direction) * std::clamp(cross(direction, velocity), -across, across);
}

using Shielding = TaskReader::With<const Perception, Propulsion, Collisions>;

void guardLine(Shielding world, const EyelineForecast& forecast, const Eyeline& now) {
    const BodyIndex hero = forecast.hero();
    const Vec2 stride = world.taskOf(hero).isPresent() ? world.intended()[hero] * TimeStep::seconds : Vec2{};
    const Eyeline next = eyelineTo(world, *forecast.camera().as<Camera>(), hero,
                                   {now.feet.plan + stride, now.feet.z}, TimeStep::seconds)
                             .value_or(now);
    forEachNearLine(world, forecast, now, 1.5, [&](BodyIndex body, const Segment& part) {
        const Vec2 position = world.positionOf(body);
        const std::optional<Segment> nextPart = next.partAt(world.heightOf(body));
        if (world.driveOf(body) != Drive::Steered || world.taskOf(body).sitting || !nextPart)
            return;
        const Vec2 away = unit(position - nearestPoint(*nextPart, position), normalOf(*nextPart));
        const double gap = distance(*nextPart, position);
        const double closing = (distance(part, position) - gap) * TimeStep::perSecond;
        ensureSpeed(world.intended()[body], away, closing - 2.5 * (gap - easedGap),
                    world.steeringOf(body).maxSpeed);
        if (gap < guardedGap + 0.3)
            world.contacts().thresholds.push_back({body, ContactSolver::Contact::wall, -away,
                                                   std::max(-ContactSolver::tolerance, gap - guardedGap)});
    });
}

/// For a line that begins in so many seconds.
void clearAhead(Shielding world, const EyelineForecast& forecast, const Eyeline& line, double seconds) {
    forEachNearLine(world, forecast, line, 4, [&](BodyIndex body, const Segment& part) {
        if (world.driveOf(body) != Drive::Steered || world.taskOf(body).sitting)
            return;
        Vec2& velocity = world.intended()[body];
        const Vec2 then = world.positionOf(body) + velocity * seconds;
        const Vec2 away = unit(then - nearestPoint(part, then), normalOf(part));
        if (const double lack = easedGap - distance(part, then); lack > 0)
            ensureSpeed(velocity, away, dot(velocity, away) + std::min(lack / seconds, 0.3),
                        world.steeringOf(body).maxSpeed);
    });
}

} // namespace

void skirtEyelines(TaskWriter world, const Eyelines& eyelines) {
    if (eyelines.empty())
        return;
    forEachInParallel(world.deciding(), [&](BodyIndex body) {
        if (world.stanceOf(body).wish != Vec2{} && !world.glides(body) && !world.instinctOf(body).inCharge)
            Skirting(world, eyelines, body).choose();
    });
    for (const BodyIndex body : world.deciding())
        if (const Task& task = world.taskOf(body);
            task.keepsPlace() && task.stay.resting && !task.isPlacedByQueueOrDoor() &&
            !world.instinctOf(body).inCharge && world.building().isLevel(world.patchOf(body)) &&
            world.isTurnOf(body, stepsIn(1)))
            Skirting(world, eyelines, body).stepOutOfSweep();
}

void guardEyelines(Shielding world, const Eyelines& eyelines) {
    constexpr int forewarnedSamples = 8;
    for (const EyelineForecast& forecast : eyelines)
        for (int sample = 0; sample <= forewarnedSamples; ++sample)
            if (const std::optional<Eyeline>& line = forecast.at(sample)) {
                if (sample == 0)
                    guardLine(world, forecast, *line);
                else
                    clearAhead(world, forecast, *line, sample * EyelineForecast::interval);
                break;
            }
}

void noteHiddenHeroes(TaskWriter::With<const Perception, Findings> world, const Eyelines& eyelines) {
    for (const EyelineForecast& forecast : eyelines) {
        const BodyIndex hero = forecast.hero();
        const Camera& camera = *forecast.camera().as<Camera>();
        const auto line = eyelineTo(world, camera, hero, {world.positionOf(hero), world.heightOf(hero)}, 0);
        if (!line || world.time() < camera.clearFrom || !world.taskOf(hero).isPresent() ||
            isYetToAppear(world, hero, world.time()))
            continue;
        forEachNearLine(
            world, forecast, *line, eyelineClearance, [&](BodyIndex body, const Segment& /*part*/) {
                if (isYetToAppear(world, body, world.time()) ||
                    std::exchange(world.taskOf(body).log.hidHero, true))
                    return;
                world.incidents().push_back(
                    {Problem::Kind::InView,
                     fmt::format("\"{}\" hides \"{}\" from \"{}\" at frame {:.0f}", world.memberOf(body).name,
                                 world.memberOf(hero).name, forecast.camera().name,
                                 std::ceil(world.time() * world.settings().frameRate)),
                     world.memberOf(body).id, world.positionOf(body), std::nullopt, world.time(),
                     levelIdOf(world, body)});
            });
    }
}

} // namespace throng
