#include "core/animation/trajectory.h"

#include <utility>

namespace throng::animation {
namespace {

/// In metres from one sample to the next. What is further is a jump, as when an edit moves someone.
constexpr double longestMove = 1.5;

constexpr std::array smoothing{1 / 64.0,  4 / 64.0, 8 / 64.0, 12 / 64.0, 14 / 64.0,
                               12 / 64.0, 8 / 64.0, 4 / 64.0, 1 / 64.0};

constexpr double secondsToSit = 1.15;
constexpr double secondsToRise = 0.95;
constexpr double secondsToFall = 1.05;

/// How far the hips turn from the chest toward the way that someone goes. Going back, they turn the other
/// way.
double twistFor(Vec2 velocity, double speed, double facing) {
    if (speed < 0.35)
        return 0;
    const Vec2 ahead = aheadAt(facing);
    const Vec2 way = velocity / speed;
    return cross(ahead, way) * std::min(0.8, 0.8 + 1.3 * dot(ahead, way)) * ramp(speed, 0.35, 0.9);
}

} // namespace

Trajectory::Trajectory(const Ground& ground, std::int64_t firstStep, double lap, Heft heft)
    : _ground(ground), _entry(firstStep), _lap(lap), _heft(heft), _waypoints(startStep()),
      _stations(startStep()) {}

void Trajectory::add(const PathSample& sample) {
    if (!_waypoints.empty())
        return append(sample);
    _opening.push_back(sample);
    if (_opening.size() == 3)
        begin();
}

void Trajectory::begin() {
    const std::vector<PathSample> opening = std::exchange(_opening, {});
    Vec2 move;
    if (opening.size() == 3) { // whoever sets out from rest moves less in the first step than in the second
        const Vec2 first = opening[1].position - opening[0].position;
        const double second = distance(opening[1].position, opening[2].position);
        if (length(first) > 0.75 * second && length(first) < longestMove)
            move = first;
    }
    for (std::int64_t before = runUp; before > 0; --before) {
        PathSample sample = opening[0];
        sample.position -= move * static_cast<double>(before);
        sample.z -= dot(_ground.surfaceAt(opening[0].position, {opening[0].position, opening[0].z}).slope,
                        opening[0].position - sample.position);
        append(sample);
    }
    for (const PathSample& sample : opening)
        append(sample);
}

void Trajectory::append(const PathSample& sample) {
    Waypoint point{sample,
                   toRadians(sample.heading),
                   {},
                   _ground.surfaceAt(sample.position, {sample.position, sample.z})};
    if (!_waypoints.empty()) {
        const Waypoint& last = _waypoints.back();
        const Vec2 move = sample.position - last.sample.position;
        point.yaw = last.yaw + wrapped(point.yaw - last.yaw);
        point.own = lengthSquared(move) > squared(longestMove)
                        ? last.own
                        : last.own + move - last.surface.velocity * sampleSeconds;
    }
    _waypoints.add(point);
}

[[gnu::noinline]] void Trajectory::extendTo(std::int64_t step) {
    if (_waypoints.empty())
        begin();
    while (step >= _waypoints.end()) {
        PathSample sample = _waypoints.back().sample;
        const PathSample& before = _waypoints[_waypoints.end() - 2].sample;
        if (distance(before.position, sample.position) < longestMove) {
            sample.position += sample.position - before.position;
            sample.z += sample.z - before.z;
        }
        append(sample);
    }
}

[[gnu::noinline]] void Trajectory::addStation() {
    const std::int64_t step = _stations.end();
    waypoint(step + 30);
    const auto near = [&](std::int64_t offset) -> const Waypoint& {
        return _waypoints[std::max(step + offset, _waypoints.first())];
    };
    const Waypoint& here = near(0);
    Station station;
    Vec2 drift;
    for (std::int64_t i = 0; i < std::ssize(smoothing); ++i) {
        const Waypoint& point = near(i - 4);
        drift += (point.own - here.own) * smoothing[i];
        station.z += point.sample.z * smoothing[i];
        station.facing += point.yaw * smoothing[i];
    }
    station.centre = here.sample.position + drift;
    station.velocity = (near(3).own - near(-3).own) * (1 / (6 * sampleSeconds));
    station.acceleration = (near(7).own + near(-7).own - 2 * here.own) * (1 / squared(7 * sampleSeconds));
    station.turnRate = (near(3).yaw - near(-3).yaw) * (1 / (6 * sampleSeconds));
    if (_heft == Heft::Heavy)
        steady(step, station);
    station.speed = length(station.velocity);
    station.hips =
        station.facing + _twist.follow(twistFor(station.velocity, station.speed, station.facing), 0.4);

    station.moving = _moving.follow(ramp(station.speed, 0.05, 0.6), 0.3);
    station.climb =
        _climb.follow(dot(near(4).surface.slope, station.velocity) / std::max(station.speed, 0.3), 0.25);

    const double dead = here.sample.activity == Activity::Dead ? 1 : 0;
    station.fallen =
        _stations.empty() ? dead : movedToward(_stations.back().fallen, dead, sampleSeconds / secondsToFall);
    station.fallsForward =
        station.fallen > 0 && !_stations.empty() &&
        (_stations.back().fallen > 0 ? _stations.back().fallsForward
                                     : dot(here.own - near(-8).own, aheadAt(station.facing)) > 0.25);
    if (_lap > 0 && (_sitting.stepped > 0 || near(4).sample.activity == Activity::Seated))
        sit(step, station);
    _stations.add(station);
}

/// Smooths over longer. A bull that bounces off someone has its horns in them by then, and swings round as a
/// whole.
void Trajectory::steady(std::int64_t step, Station& station) const {
    const auto near = [&](std::int64_t offset) -> const Waypoint& {
        return _waypoints[std::max(step + offset, _waypoints.first())];
    };
    const auto mean = [&](std::int64_t reach, const auto& valueAt) {
        decltype(valueAt(0)) sum = {};
        for (std::int64_t offset = 1 - reach; offset < reach; ++offset)
            sum += valueAt(offset) * static_cast<double>(reach - std::abs(offset));
        return sum * (1 / static_cast<double>(reach * reach));
    };
    const double rate = 1 / (2 * sampleSeconds);
    station.centre =
        near(0).sample.position + mean(8, [&](std::int64_t i) { return near(i).own - near(0).own; });
    station.velocity = mean(8, [&](std::int64_t i) { return (near(i + 1).own - near(i - 1).own) * rate; });
    station.acceleration = mean(8, [&](std::int64_t i) {
        return (near(i + 5).own + near(i - 5).own - 2 * near(i).own) * (1 / squared(5 * sampleSeconds));
    });
    station.facing = mean(14, [&](std::int64_t i) { return near(i).yaw; });
    station.turnRate = mean(14, [&](std::int64_t i) { return (near(i + 1).yaw - near(i - 1).yaw) * rate; });
}

/// The path leads to the middle of a seat. The feet stop short of it, or step out from it, and stay there.
void Trajectory::sit(std::int64_t step, Station& station) {
    const auto sits = [&](std::int64_t offset) {
        return _waypoints[step + offset].sample.activity == Activity::Seated;
    };
    std::int64_t last = sits(4) ? 4 : 0;
    while (last < 28 && sits(last + 1))
        ++last;
    const bool stays = sits(last) && (_sitting.seat || last == 28);
    const Waypoint& end = _waypoints[step + last];
    const Vec2 ahead = aheadAt(end.yaw);

    // To move forward on a bench is to leave it, or to stand up for someone.
    if (!stays)
        _sitting.seat.reset();
    else if (const Vec2 move = end.sample.position - _sitting.seat.value_or(end.sample.position);
             dot(move, ahead) < 0.002 || length(move) > 0.8)
        _sitting.seat = end.sample.position;
    if (stays && _sitting.stepped == 0)
        _sitting.feet.reset(*_sitting.seat + ahead * _lap);
    const Vec2 feet = stays ? _sitting.feet.follow(*_sitting.seat + ahead * _lap, 0.3) : _sitting.feet.value;

    const bool isReady = stays && last > 20 && _sitting.stepped > 0.7 &&
                         distance(_waypoints[step + 10].sample.position, *_sitting.seat) < 0.2 &&
                         std::abs(_waypoints[step].yaw - end.yaw) < 0.1;
    _sitting.stepped = movedToward(_sitting.stepped, stays ? 1 : 0, sampleSeconds / 0.6);
    _sitting.lowered = movedToward(_sitting.lowered, isReady ? 1 : 0,
                                   sampleSeconds / (isReady ? secondsToSit : secondsToRise));

    const Vec2 onPath = station.centre;
    station.centre = lerp(onPath, feet, eased(_sitting.stepped));
    station.seat = onPath - station.centre;
    station.seated = _sitting.lowered;
}

Station Trajectory::at(double time) {
    const auto [step, share] = Moment(time);
    const Station& b = station(step + 1);
    const Station& a = station(step);
    return {.centre = lerp(a.centre, b.centre, share),
            .seat = lerp(a.seat, b.seat, share),
            .z = mix(a.z, b.z, share),
            .velocity = lerp(a.velocity, b.velocity, share),
            .acceleration = lerp(a.acceleration, b.acceleration, share),
            .speed = mix(a.speed, b.speed, share),
            .facing = mix(a.facing, b.facing, share),
            .hips = mix(a.hips, b.hips, share),
            .turnRate = mix(a.turnRate, b.turnRate, share),
            .climb = mix(a.climb, b.climb, share),
            .moving = mix(a.moving, b.moving, share),
            .seated = mix(a.seated, b.seated, share),
            .fallen = mix(a.fallen, b.fallen, share),
            .fallsForward = a.fallsForward || b.fallsForward};
}

Viewpoint Trajectory::placeAt(double time) {
    const auto [step, share] = Moment(time);
    const Waypoint& b = waypoint(step + 1);
    const Waypoint& a = waypoint(step);
    return {lerp(a.sample.position, b.sample.position, share), mix(a.sample.z, b.sample.z, share),
            mix(a.yaw, b.yaw, share)};
}

void Trajectory::forgetBefore(double time) {
    const std::int64_t step = std::min(Moment(time).step, _stations.end()) - runUp;
    _waypoints.forgetBefore(step);
    _stations.forgetBefore(step);
}

} // namespace throng::animation
