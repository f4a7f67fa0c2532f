#include "core/animation/bearing.h"

namespace throng::animation {
namespace {

enum Rest : std::uint8_t { Hanging, Clasped, Behind, Folded, Phone, RestCount };

constexpr ArmAngles clasped{0.2, -0.03, 0.95, 0.8, 0.1, 0};
constexpr ArmAngles behind{-0.5, 0.05, 1.45, 0.95, 0.9, 0};
constexpr std::array<ArmAngles, 2> folded{{{0.5, 0, 1.3, 1.85, 0.2, 0}, {0.42, 0, 1.3, 1.6, 0.2, 0}}};
constexpr ArmAngles holdingPhone{0.15, 0, 0.5, 1.75, -0.9, 0};
constexpr ArmAngles inLap{0.2, -0.02, 0.45, 1.02, 1.3, 0};

/// The neck turns no further, in radians.
constexpr double widestLook = 1.3;

/// Seconds of standing after which the hands find something to do.
constexpr double settlingTime = 2.5;

} // namespace

Bearings::Bearings(const Role& role, const Style& style, Trajectory& trajectory)
    : _style(style), _age(role.age), _trajectory(trajectory), _random(role.seed, 0, 3),
      _records(trajectory.startStep()), _mainHand(_random.uniform() < 0.12 ? 0 : 1),
      _habit(static_cast<int>(_random.uniform(0, RestCount))), _breathing(_random.uniform(3.4, 4.6)) {
    if (_age != Age::Adult && _habit > Behind)
        _habit = _age == Age::Old ? Behind : Hanging;
    if (role.styling && _habit == Phone) // they would stare at a hand that a clip has taken away
        _habit = Clasped;
}

Bearing Bearings::at(double time) {
    const auto [step, share] = Moment(time);
    while (_records.end() <= step + 1 || _records.empty())
        addNext();
    const Bearing& a = _records[std::max(step, _records.first())];
    const Bearing& b = _records[std::max(step + 1, _records.first())];
    return {mix(a.look, b.look, share),
            mix(a.nod, b.nod, share),
            mix(a.weight, b.weight, share),
            mix(a.breath, b.breath, share),
            mix(a.stoop, b.stoop, share),
            mix(a.talking, b.talking, share),
            mix(a.queueing, b.queueing, share),
            {lerp(a.arms[0], b.arms[0], share), lerp(a.arms[1], b.arms[1], share)}};
}

void Bearings::forgetBefore(double time) {
    _records.forgetBefore(Moment(time).step - 1);
}

void Bearings::addNext() {
    const std::int64_t step = _records.end();
    const double time = static_cast<double>(step) * sampleSeconds;
    const Station station = _trajectory.station(step);
    const PathSample sample = _trajectory.waypoint(step).sample;
    if (station.speed > 0.25 || _trajectory.station(step + 10).speed > 0.25)
        _stillSince = time;

    if (time > _leg.until) {
        const double shift = _random.uniform(0.5, 1);
        const bool turnsOver = _leg.value > 0 || (_leg.value == 0 && _random.uniform() < 0.5);
        _leg = {turnsOver ? -shift : shift, time + _random.uniform(3, 9) / _style.restlessness};
    }
    const std::array<ArmAngles, 2> arms = armsFor(time, station, sample);
    if (_records.empty())
        for (int side = 0; side < 2; ++side)
            _arms[side].reset(arms[side]);
    const Vec2 look = _look.follow(lookFor(step, station, sample), 0.27);
    const double breath = 2 * std::abs(wrapped(2 * pi * time / _breathing)) / pi;
    const double armRate = sample.speaks ? 0.26 : 0.18;
    _records.add({.look = look.x,
                  .nod = look.y,
                  .weight = _weight.follow(time - _stillSince > 0.8 ? _leg.value : 0, 0.12),
                  .breath = 2 * eased(breath / 2) - 1,
                  .stoop = _stoop.follow(sample.activity == Activity::Injured ? 0.3 : 0, 0.15),
                  .talking = _talking.follow(sample.speaks ? 1 : 0, 0.2),
                  .queueing = _queueing.follow(sample.activity == Activity::Queueing ? 1 : 0, 0.12),
                  .arms = {_arms[0].follow(arms[0], armRate), _arms[1].follow(arms[1], armRate)}});
}

/// To the left, and down.
Vec2 Bearings::lookFor(std::int64_t step, const Station& station, const PathSample& sample) {
    const double time = static_cast<double>(step) * sampleSeconds;
    if (time > _glance.until) {
        const bool isAside = _glance.value.x == 0 || _random.uniform() < 0.3;
        _glance = {{isAside ? _random.uniform(-0.95, 0.95) : 0, _random.uniform(-0.08, 0.14)},
                   time +
                       (isAside ? _random.uniform(0.9, 2.6) : _random.uniform(2, 6) / _style.restlessness)};
    }
    if (time > _emphasis.until) // speakers stress their words, and listeners nod
        _emphasis = {_emphasis.value == 0 ? _random.uniform(0.05, 0.2) : 0,
                     time + (_emphasis.value == 0 ? 0.25 : _random.uniform(0.3, sample.speaks ? 1 : 4))};
    if (sample.gaze)
        if (const double turn = wrapped(toRadians(*sample.gaze) - station.facing); std::abs(turn) < 2)
            return {std::clamp(turn, -widestLook, widestLook), sample.hasCompany ? _emphasis.value : 0};
    if (_rest.value == Phone && !sample.hasCompany && time - _stillSince > settlingTime)
        return {-0.15 * signOf(1 - _mainHand), 0.5};

    // The eyes lead into a turn, and watch the treads.
    const double turn = std::clamp(_trajectory.station(step + 14).facing - station.facing, -0.8, 0.8);
    const double hurry = ramp(station.speed, 1.6, 2.4);
    return {turn + _glance.value.x * mix(1, 0.45, station.moving) * (1 - hurry) * (1 - std::abs(turn)),
            _glance.value.y + 0.04 * station.moving + 0.4 * std::min(std::abs(station.climb), 0.6)};
}

std::array<ArmAngles, 2> Bearings::armsFor(double time, const Station& station, const PathSample& sample) {
    const ArmAngles hanging{
        .forward = -0.02, .inward = 0.2, .elbow = static_cast<float>(_style.elbow), .palm = 0.15};
    if (time > _rest.until)
        _rest = {_random.uniform() < 0.6 ? _habit : Hanging,
                 time + _random.uniform(8, 25) / _style.restlessness};
    const bool sits = _trajectory.station(Moment(time).step + 6).seated > 0.5;
    const bool hasSettled = time - _stillSince > settlingTime && (sits || station.seated == 0);

    std::array<ArmAngles, 2> arms{hanging, hanging};
    if (sits)
        arms = {inLap, inLap};
    else if (hasSettled && _rest.value == Clasped)
        arms = {clasped, clasped};
    else if (hasSettled && _rest.value == Behind && !sample.hasCompany)
        arms = {behind, behind};
    if (hasSettled && _rest.value == Folded)
        arms = folded;
    else if (hasSettled && _rest.value == Phone && !sample.hasCompany)
        arms[_mainHand] = holdingPhone;
    // Hands go round the body, and not through it.
    for (int side = 0; side < 2; ++side)
        if (const double gap = std::abs(arms[side].forward - _arms[side].value.forward);
            std::min(arms[side].forward, _arms[side].value.forward) < -0.1 && gap > 0.12)
            arms[side].inward = 0.2;
    if (!sample.speaks || station.speed > 1.7)
        return arms;

    if (time > _gesture.until) {
        const auto draw = [&](double low, double high) {
            return static_cast<float>(_random.uniform(low, high));
        };
        for (ArmAngles& arm : _gesture.value)
            arm = {draw(0.05, 0.4), draw(0, 0.18), draw(-0.25, 0.55), draw(1.05, 1.85), draw(-1.3, 0), 0.15};
        _gesture.until = time + _random.uniform(0.3, 0.9);
    }
    arms[_mainHand] = _gesture.value[_mainHand];
    if (_habit % 2 == 1 && station.moving < 0.3)
        arms[1 - _mainHand] = _gesture.value[1 - _mainHand];
    return arms;
}

} // namespace throng::animation
