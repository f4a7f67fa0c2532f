#include "core/animation/footsteps.h"

#include "core/animation/footing.h"

namespace throng::animation {
namespace {

/// In seconds: no step changes the motion earlier than this before it is planned.
constexpr double planningLead = 1.3;

// In metres for an adult, and in radians: how far off a foot has to be for a first step, and for a further
// one.
constexpr double startingMiss = 0.1;
constexpr double startingTurn = 0.42;
constexpr double leastStep = 0.055;
constexpr double leastTurn = 0.18;

/// Between the ankles, in metres for an adult.
constexpr double leastGap = 0.115;

/// How far from under the body a foot may land, in lengths of a leg.
constexpr double longestReach = 0.5;

/// At which a foot leaves the ground before its time.
constexpr double mostStrain = 1.35;

// How far one foot may be turned out from the other, and in.
constexpr double mostTurnOut = 1.45;
constexpr double mostTurnIn = 0.4;

// In seconds for an adult.
constexpr double shortestSwing = 0.26;
constexpr double shortestPeriod = 0.34;

} // namespace

Footsteps::Footsteps(const std::array<LegShape, 2>& legs, const Gait& gait, std::uint64_t seed,
                     Trajectory& trajectory)
    : _legs(legs), _legLength(legs[0].thigh + legs[0].shin), _gait(gait), _random(seed, 0, 2),
      _trajectory(trajectory), _feet{Foot(legs[0].sole, trajectory), Foot(legs[1].sole, trajectory)} {}

[[gnu::noinline]] void Footsteps::planFor(double time) {
    if (!_clock)
        putDown();
    while (*_clock < time + planningLead) {
        if (_last)
            stepOn();
        else
            considerStarting();
    }
}

void Footsteps::putDown() {
    const double time = _trajectory.startTime() + _random.uniform(0, 0.5);
    const Station station = _trajectory.at(time);
    for (int side = 0; side < 2; ++side) {
        const Footprint home = homeOf(side, station, 0);
        _feet[side].add({.time = time - 1,
                         .land = time - 1,
                         .print = footprintOn(_trajectory.ground(), home.position, home.yaw,
                                              _trajectory.spotAt(time), _legs[side].sole)});
    }
    _landings.items.push_back({time - 1, 0, 0});
    _clock = time;
    addRest(time);
}

double Footsteps::cadenceAt(double time) {
    const double going = _trajectory.waypoint(Moment(time + 0.2).step).surface.going;
    return _gait.cadenceAt(_trajectory.at(time), going);
}

/// How far the body is from a planted foot, against what a leg bears with ease.
double Footsteps::strainOn(int side, double time, const Station& station) const {
    const Step& step = _feet[side].last();
    const Vec2 ahead = aheadAt(step.print.yaw);
    const Vec2 away = station.centre - step.positionAt(time);
    // An escalator lifts them away from a foot that is still on the floor.
    const bool isBoarding =
        !step.print.surface.moves && _trajectory.waypoint(Moment(time).step).surface.moves;
    const double along =
        dot(ahead, away) + (isBoarding ? 2.5 * std::max(station.z - step.print.surface.height, 0.0) : 0);
    const double across = cross(ahead, away) + signOf(side) * std::abs(_legs[side].hip.x);
    const double stride = along > 0 ? 0.4 + 0.07 * std::min(station.speed, 2.0) : 0.33;
    return std::max(length(Vec2{along / stride, across / 0.3}) / _legLength,
                    std::abs(station.hips - step.print.yaw) / 1.1);
}

/// Seconds until a walker strains a planted foot, if that is within `longest`.
double Footsteps::timeToOverrun(int side, double now, double longest) {
    const auto strainAt = [&](double time) {
        const Station station = _trajectory.at(time);
        return strainOn(side, time, station) * (1 - _gait.runningAt(station.speed));
    };
    const double last = strainAt(now + longest);
    if (last <= 1)
        return longest;
    const double halfway = strainAt(now + longest / 2);
    return longest * mix(0.5, 1, halfway < last ? shareOf(1, halfway, last) : 0);
}

void Footsteps::stepOn() {
    const double now = *_clock;
    const int side = 1 - _last->side;
    double period = 1 / cadenceAt(now + 0.25);
    period = std::min(period, 1.15 / cadenceAt(now + period + 0.1));
    period =
        std::min(period, std::max(timeToOverrun(1 - side, now, period), shortestPeriod * _gait.rootSize));
    const Station station = _trajectory.at(now);
    const double overlap =
        _gait.overlapAt(station.speed, period) * (1 - 0.7 * std::min(std::abs(station.climb), 0.6));
    const Step& last = _feet[side].last();
    double lift = std::max(now + overlap, last.land + 0.08);
    const double earliest =
        std::max(last.land + 0.12, now + 0.02 -
                                       0.22 * _gait.runningAt(std::max(_trajectory.at(last.land).speed,
                                                                       _trajectory.at(now + 0.3).speed)));
    while (lift > earliest && strainOn(side, lift, _trajectory.at(lift)) > mostStrain)
        lift -= 0.02;
    const Plan plan =
        planOf(side, lift, std::max(now + period, lift + shortestSwing * _gait.rootSize), period);
    if (isWorthTaking(plan))
        return take(plan);
    addRhythmOf(*_last, now);
    addRest(now + 0.45);
    _last.reset();
    _clock = now + 0.08;
}

void Footsteps::considerStarting() {
    const double now = *_clock;
    *_clock += 0.1;
    const Station soon = _trajectory.at(now + 0.35);
    if (soon.fallen > 0)
        return;
    std::array<double, 2> needs{};
    bool isNeeded = false;
    for (int side = 0; side < 2; ++side) {
        const Step& last = _feet[side].last();
        const Footprint home = homeOf(side, soon, 0);
        const Vec2 miss = home.position - last.positionAt(now + 0.35);
        const double turn = home.yaw - last.print.yaw;
        // On a stair a foot cannot be just anywhere.
        const double allowed = startingMiss * _gait.size + 0.5 * last.print.surface.going;
        isNeeded = isNeeded || length(miss) > allowed || std::abs(turn) > startingTurn;
        // The foot on the side to which they go or turn is the first to move.
        needs[side] = length(miss) + signOf(side) * (0.7 * cross(aheadAt(home.yaw), miss) + 0.3 * turn);
        needs[side] -= last.land > now - 0.25 ? 0.2 : 0; // and not the one that has just moved
    }
    if (!isNeeded)
        return;
    const int first = needs[0] + _random.uniform(-0.04, 0.04) > needs[1] ? 0 : 1;
    const double usual = std::min(1 / cadenceAt(now + 0.35), 0.55) * _random.uniform(0.8, 1.15);
    for (const int side : {first, 1 - first}) {
        const double period = timeToOverrun(1 - side, now - 0.24 * usual, usual);
        const Plan plan =
            planOf(side, now, now + std::max(0.76 * period, shortestSwing * _gait.rootSize), period);
        if (isWorthTaking(plan)) {
            for (Wave* wave : {&_rhythm.height, &_rhythm.sway, &_rhythm.lead})
                wave->holdUntil(now - (wave == &_rhythm.lead ? 0 : 0.25));
            return take(plan);
        }
    }
}

Footprint Footsteps::homeOf(int side, const Station& station, double period) const {
    const Style& style = _gait.style;
    const Vec2 ahead = aheadAt(station.hips);
    const double walking = ramp(std::abs(dot(ahead, station.velocity)), 0.1, 0.9);
    const double hip = std::abs(_legs[side].hip.x);
    const double standingWidth = std::max(hip + 0.012 * _gait.size, 0.09 * _gait.size);
    const double walkingWidth = std::max(0.62 * hip, 0.058 * _gait.size);
    // In a sidestep the feet open and close about a wider stance, and so never cross.
    const double width =
        mix(standingWidth, walkingWidth, walking) * style.stepWidth +
        std::min(0.34 * std::abs(cross(ahead, station.velocity)) * period, 0.12 * _gait.size);
    const double along = signOf(side) * style.stagger / 2 * (1 - walking) - 0.03 * _gait.size;
    return {station.centre + ahead * along + leftOf(ahead) * (signOf(side) * width),
            station.hips + signOf(side) * (style.toeOut + 0.06 * (1 - walking))};
}

Footprint Footsteps::placeFor(int side, double land, double period) {
    // The body passes over the foot before the middle of its stance, as the heel then rises.
    const Station landing = _trajectory.at(land);
    const double stance = period + _gait.overlapAt(landing.speed, period);
    const double onward = shareOf(dot(aheadAt(landing.hips), landing.velocity), -0.3, 0.3);
    const double passing = land + stance * mix(mix(0.52, 0.42, onward), 0.33, _gait.runningAt(landing.speed));
    Station station = _trajectory.at(passing);
    station.centre -= _trajectory.waypoint(Moment(passing).step).surface.velocity *
                      (passing - land); // the foot rides there
    Footprint print = homeOf(side, station, period);

    const double sign = signOf(side);
    const Step& other = _feet[1 - side].last();
    const double yaw =
        other.print.yaw + sign * std::clamp(sign * (print.yaw - other.print.yaw),
                                            -mix(mostTurnIn, mostTurnOut, _gait.runningAt(landing.speed)),
                                            mostTurnOut);
    if (yaw != print.yaw) {
        print.position = station.centre + rotated(print.position - station.centre, aheadAt(yaw - print.yaw));
        print.yaw = yaw;
    }
    const Vec2 ahead = aheadAt((yaw + other.print.yaw) / 2);
    const Vec2 apart = print.position - other.positionAt(land);
    const double gap = mix(leastGap + 0.03 * std::abs(yaw - other.print.yaw), -0.15,
                           ramp(std::abs(dot(ahead, apart)) / _gait.size, 0.22, 0.55)) *
                       _gait.size;
    print.position += leftOf(ahead) * (sign * std::max(0.0, gap - sign * cross(ahead, apart)));
    print.position = landing.centre + capped(print.position - landing.centre, longestReach * _legLength);
    return footprintOn(_trajectory.ground(), print.position, print.yaw, _trajectory.spotAt(land),
                       _legs[side].sole);
}

Footsteps::Plan Footsteps::planOf(int side, double lift, double land, double period) {
    Plan plan{side, {.time = lift, .land = land, .print = placeFor(side, land, period)}, period};
    const Station station = _trajectory.at(land);
    plan.running = _gait.runningAt(station.speed);
    if (plan.step.print.surface.going > 0 && station.speed > 0.25) {
        // The treads say where the foot lands, so the time has to give.
        const Vec2 usual = _trajectory.at(land + 0.48 * period).centre;
        const double early =
            (dot(plan.step.print.position - usual, station.velocity) / station.speed + 0.03) / station.speed;
        plan.step.land = std::max(land + std::clamp(0.7 * early, -0.2 * period, 0.25 * period),
                                  lift + shortestSwing * _gait.rootSize);
    }
    return plan;
}

bool Footsteps::isWorthTaking(const Plan& plan) const {
    if (_trajectory.at(plan.step.land).seated > 0.5) // both feet bear someone who sits down
        return false;
    const Step& last = _feet[plan.side].last();
    return distance(last.positionAt(plan.step.land), plan.step.print.position) > leastStep * _gait.size ||
           std::abs(last.print.yaw - plan.step.print.yaw) > leastTurn;
}

/// How the foot rolls and how high it goes follow from where the body is as it leaves and as it lands.
void Footsteps::shape(Plan& plan) {
    Step& step = plan.step;
    const Step& last = _feet[plan.side].last();
    const double behind =
        dot(_trajectory.at(step.time).centre - last.positionAt(step.time), aheadAt(last.print.yaw)) /
        _legLength;
    const double before =
        dot(step.print.position - _trajectory.at(step.land).centre, aheadAt(step.print.yaw)) / _legLength;
    const double stride = distance(last.positionAt(step.land), step.print.position) / _legLength;
    const double rise = step.print.surface.height - last.print.surface.height;
    const double stair =
        step.print.surface.going + last.print.surface.going > 0 ? shareOf(std::abs(rise), 0.02, 0.15) : 0;

    step.liftPitch = std::clamp(0.13 + 1.68 * behind, -0.15, 1.08);
    step.liftPitch = mix(step.liftPitch, rise > 0 ? 0.6 : 0.55, stair);
    step.peel = std::min(mix(0.6, 0.42, plan.running) * plan.period, 0.8 * (step.time - last.land));
    step.strikePitch = before > 0
                           ? -std::min(before, 0.36) * _gait.style.heelStrike * (1 - 0.75 * plan.running)
                           : std::min(-1.5 * before, 0.45);
    step.strikePitch = mix(step.strikePitch, rise > 0 ? 0.08 : 0.38, stair);
    step.settle = std::min(mix(mix(0.26, 0.4, stair), 0.12, plan.running) * plan.period, 0.2);

    step.clearance = (mix(0.026, 0.017, shareOf(stride, 0.3, 1.2)) + 0.05 * plan.running) *
                     _gait.style.footLift * _gait.size;
    step.kick = plan.running * std::clamp(0.065 * stride - 0.04, 0.05, 0.32) * _gait.size;
    step.haste = 0.4 * plan.running;
    step.delay = rise > 0 ? 0.17 * stair : 0;
    step.detour = detourFor(plan);
}

Vec2 Footsteps::detourFor(const Plan& plan) const {
    const Vec2 from = _feet[plan.side].last().positionAt(plan.step.land);
    const Vec2 chord = plan.step.print.position - from;
    const Step& other = _feet[1 - plan.side].last();
    const Vec2 toOther = other.positionAt(plan.step.land) - from;
    const double share = dot(toOther, chord) / std::max(lengthSquared(chord), 1e-6);
    if (share <= 0 || share >= 1)
        return {};
    Vec2 outward = leftOf(unit(chord));
    if (signOf(plan.side) * cross(aheadAt(other.print.yaw), outward) < 0)
        outward = -outward;
    const double lacking = leastGap * _gait.size + dot(toOther, outward);
    return outward * std::clamp(lacking / std::max(arch(share), 0.4), 0.0, 0.25 * _gait.size);
}

void Footsteps::take(Plan plan) {
    shape(plan);
    Foot& foot = _feet[plan.side];
    const Surface from = foot.last().print.surface;
    const Surface& to = plan.step.print.surface;
    foot.add(plan.step);
    if (from.height != to.height && !from.moves && !to.moves)
        foot.clearGround();
    if (_last)
        addRhythmOf(*_last, plan.step.time);
    const Landing before = _landings.items.back();
    _landings.items.push_back(
        {plan.step.land, before.strides + (before.side == plan.side ? 1 : 0.5), plan.side});
    _last = plan;
    _clock = plan.step.land;
}

/// The pelvis is lowest just after a foot lands, and highest half a step before.
void Footsteps::addRhythmOf(const Plan& plan, double nextLift) {
    const Step& step = plan.step;
    const double size = _gait.size;
    const double period = std::min(plan.period, (step.land - step.time) / 0.7);
    const double highTime = step.land - period * mix(0.44, 0.2, plan.running);
    const double reach = 0.997 - _gait.style.crouch;
    const Station station = _trajectory.at(step.land);

    const double upright = _legLength * reach + _legs[0].sole.depth - _legs[0].hip.y;
    const double overFront = highestPelvisAt(step.land, reach);
    const double overRear = highestPelvisAt(std::max(nextLift, step.land), reach);
    // It stays low until the rear foot leaves, if that is what holds it down, as on the way upstairs.
    const double rise =
        -_feet[1 - plan.side].at(step.land, {station.centre, step.print.surface.height}).ground;
    const double held = std::max(shareOf(overFront - overRear, 0, 0.03), shareOf(rise, 0.03, 0.12));
    const double wait = mix(0.06 * period, std::max(nextLift - step.land, 0.06 * period), held);
    const double lowTime = step.land + mix(wait, 0.3 * period, plan.running);
    double low = std::min(overFront, overRear);
    low = std::max(low, upright - 0.25 * size) - _gait.style.bounce * station.moving;
    double high = std::min(highestPelvisAt(highTime, reach) - 0.005 * size * station.moving,
                           low + mix(0.05, 0.025, shareOf(std::abs(station.climb), 0.1, 0.4)) * size);
    high = std::max(high, low - 0.05 * size);
    if (step.print.surface.going == 0) // short steps would need no dip at all, and would glide
        low =
            std::min(low, high - mix(0.008, 0.034, shareOf(station.speed, 0.2, 1.3)) * size * station.moving);
    high = std::min(high, _rhythm.height.mostAt(highTime, 0.25));
    _rhythm.height.add(
        highTime, mix(high,
                      std::clamp(std::min(overFront, highestPelvisAt(std::min(nextLift, step.land), reach) +
                                                         0.005 * size),
                                 upright - 0.07 * size, upright - 0.03 * size),
                      plan.running));
    _rhythm.height.add(lowTime, mix(low, upright - 0.088 * size, plan.running));

    // Orendurff et al. (2004): the slower the walk, the wider the sway.
    const double sway = mix(0.036, 0.017, shareOf(station.speed, 0.6, 1.7)) * mix(1, 0.5, plan.running) *
                        std::min(1.0, squared(period / 0.45));
    _rhythm.sway.add(mix(highTime + 0.05 * period, lowTime - period, plan.running),
                     -signOf(plan.side) * sway * _gait.style.sway * size);

    const double leadTime = step.land - 0.25 * period * plan.running;
    const Viewpoint from{station.centre, station.z, station.hips};
    const double lead =
        (_feet[0].at(leadTime, from).ankle.z - _feet[1].at(leadTime, from).ankle.z) / _legLength;
    _rhythm.lead.add(leadTime, std::clamp(lead, -1.2, 1.2) * station.moving);
}

void Footsteps::addRest(double time) {
    _rhythm.height.add(time, highestPelvisAt(time, 0.997 - _gait.style.crouch));
    _rhythm.sway.add(time, 0);
    _rhythm.lead.add(time + 0.1, 0);
}

/// Over the path, with the feet that are down within this share of the legs' length.
double Footsteps::highestPelvisAt(double time, double reach) {
    const Station station = _trajectory.at(time);
    const Viewpoint from{station.centre, station.z, station.hips};
    double highest = infinity;
    double upright = -infinity;
    for (int side = 0; side < 2; ++side) {
        const LegShape& leg = _legs[side];
        const FootPose foot = _feet[side].at(time, from);
        const double length = (leg.thigh + leg.shin) * reach;
        const Vec3 span = foot.ankle - leg.hip;
        upright = std::max(upright, foot.ground + leg.sole.depth + length - leg.hip.y);
        if (foot.contact > 0.99)
            highest = std::min(
                highest, span.y + std::sqrt(std::max(squared(length) - squared(span.x) - squared(span.z),
                                                     squared(0.7 * length))));
    }
    return std::min(highest, upright);
}

double Footsteps::stridesAt(double time) const {
    const std::size_t index = _landings.indexAt(time);
    const Landing& last = _landings.items[index];
    if (index + 1 == _landings.items.size())
        return last.strides;
    // A landing that is further off may not have been planned yet.
    const Landing& next = _landings.items[index + 1];
    return mix(last.strides, next.strides,
               shareOf(time, std::max(last.time, next.time - planningLead), next.time));
}

void Footsteps::forgetBefore(double time) {
    for (Foot& foot : _feet)
        foot.forgetBefore(time);
    _landings.forgetBefore(time);
    for (Wave* wave : {&_rhythm.height, &_rhythm.sway, &_rhythm.lead})
        wave->forgetBefore(time - 0.5);
}

} // namespace throng::animation
