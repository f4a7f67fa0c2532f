// Poses a beast. Its legs take turns within one stride, and their order makes a walk, a trot or a gallop.

#include "core/animation/animals.h"
#include "core/animation/animators.h"
#include "core/animation/footing.h"
#include "core/animation/limb.h"
#include "core/scene/random_stream.h"

namespace throng::animation {
namespace {

using beast::legCount;

// When in a stride each hoof leaves the ground.
constexpr std::array walkOrder{0.25, 0.75, 0.0, 0.5};
constexpr std::array trotOrder{0.5, 1.0, 0.0, 0.5};
constexpr std::array gallopOrder{0.47, 0.62, 0.0, 0.14};

/// Strides a second by m/s.
constexpr std::array<TablePoint, 5> strideRates{{{0, 1.1}, {1.5, 1.2}, {3, 1.8}, {5, 2.05}, {9, 2.6}}};

/// In metres: how far the body goes over one hoof at most.
constexpr double hoofContact = 0.8;

/// The share of a hoof's travel that its shoulder or hip follows.
constexpr float shoulderSlide = 0.28F;

class BeastAnimator : public Animator {
public:
    BeastAnimator(const Role& role, const Ground& ground, std::int64_t firstStep)
        : _role(role), _rootSize(std::sqrt(role.scale)), _trajectory(ground, firstStep, 0, Heft::Heavy),
          _phases(_trajectory.startStep()) {
        const auto size = static_cast<float>(role.scale);
        const Sole sole{0.09F * size, -0.05F * size, 0.08F * size, Vec3{0, -0.09, 0.08} * size};
        for (int leg = 0; leg < legCount; ++leg)
            _hooves.emplace_back(sole, _trajectory);
        _pose.joints = restPoseOf(role.figure->joints);
    }

    void add(const PathSample& sample) override { _trajectory.add(sample); }

    const BodyPose& poseAt(double time) override {
        planFor(time);
        const Viewpoint place = _trajectory.placeAt(time);
        const Station station = _trajectory.at(time);
        poseTrunk(time, place, station);
        for (int leg = 0; leg < legCount; ++leg)
            poseLeg(leg, _hooves[leg].at(time, place), eased(station.fallen));
        placeOn(place, _pose);
        return _pose;
    }

    std::vector<Footfall> footfalls(double from, double to) override {
        planFor(to);
        return footfallsOf(_hooves, from, to);
    }

    void forgetBefore(double time) override {
        planFor(time);
        for (Foot& hoof : _hooves)
            hoof.forgetBefore(time);
        _phases.forgetBefore(Moment(time).step - 1);
        _trajectory.forgetBefore(time);
    }

private:
    double gallopAt(double speed) const { return ramp(speed / _rootSize, 3.8, 5); }
    Vec3 restOf(int joint) const { return _role.figure->joints[joint].rest.translation; }

    Footprint homeOf(int leg, double time) {
        const Station station = _trajectory.at(time);
        const Vec3 hip = restOf(beast::Legs + 3 * leg) * _role.scale;
        const Vec2 offset{hip.z, hip.x * mix(1, 0.7, station.moving)};
        return footprintOn(_trajectory.ground(),
                           station.centre + rotated(offset, directionAt(station.facing)), station.facing,
                           _trajectory.spotAt(time), _hooves[leg].sole());
    }

    void planFor(double time) {
        if (_phases.empty()) {
            _phases.add(RandomStream(_role.seed).uniform());
            const double start = _trajectory.startTime();
            for (int leg = 0; leg < legCount; ++leg)
                _hooves[leg].add({.time = start - 1, .land = start - 1, .print = homeOf(leg, start)});
        }
        while (_phases.end() < Moment(time).step + 12)
            planSample(_phases.end() - 1);
    }

    void planSample(std::int64_t step) {
        const double time = static_cast<double>(step) * sampleSeconds;
        const Station soon = _trajectory.station(step + 5);
        const double speed = std::max(soon.speed, _trajectory.station(step).speed) +
                             0.6 * _role.scale * std::abs(soon.turnRate);
        const double rate = lookUp(strideRates, speed / _rootSize) / _rootSize;
        const double stance = std::min(0.62 / rate, hoofContact * _role.scale / std::max(speed, 0.1));
        const double phase = _phases.back();
        _phases.add(phase + rate * sampleSeconds);
        for (int leg = 0; leg < legCount && soon.fallen == 0; ++leg) {
            const double order = mix(mix(walkOrder[leg], trotOrder[leg], ramp(speed / _rootSize, 1.7, 2.3)),
                                     gallopOrder[leg], gallopAt(speed));
            const double stride = std::floor(_phases.back() - order);
            const Step& last = _hooves[leg].last();
            // A hoof that is left behind does not wait for its turn.
            const bool isDue = stride > _strides[leg];
            const double lift = std::max(isDue ? time + std::max(0.0, (stride + order - phase) / rate) : time,
                                         last.land + 0.05);
            if (isDue ||
                (time > last.land + 0.1 && distance(homeOf(leg, time + sampleSeconds).position,
                                                    last.positionAt(time)) > 0.6 * hoofContact * _role.scale))
                addStep(leg, lift, isDue ? time + 1 / rate - stance + sampleSeconds / 2 : lift + 0.25, stance,
                        speed);
            _strides[leg] = std::max(_strides[leg], stride);
        }
    }

    void addStep(int leg, double lift, double land, double stance, double speed) {
        Foot& hoof = _hooves[leg];
        const Footprint print = homeOf(leg, land + stance / 2);
        const double stride = distance(print.position, hoof.last().positionAt(land)) / _role.scale;
        if (stride < 0.07 || land < lift + 0.12)
            return;
        const bool isUneven = print.surface.height != hoof.last().print.surface.height;
        hoof.add({.time = lift,
                  .land = land,
                  .print = print,
                  .peel = std::min(0.3 * stance, lift - hoof.last().land),
                  .liftPitch = std::min(0.6 * stride, 0.9),
                  .clearance = (0.04 + 0.02 * std::min(speed, 7.0)) * _role.scale,
                  .kick = 0.014 * std::min(speed, 7.0) * _role.scale});
        if (isUneven)
            hoof.clearGround();
    }

    void poseTrunk(double time, const Viewpoint& place, const Station& station) {
        const auto [step, share] = Moment(time);
        const double turn = 2 * pi * mix(_phases[step], _phases[step + 1], share);
        const double gallop = gallopAt(station.speed);
        const double bob = directionAt(2 * turn).y * station.moving * (1 - gallop);
        const double rock = directionAt(turn + 1.2).y * gallop; // nose up as the hind legs push
        const double idle =
            directionAt(0.55 * time + static_cast<double>(_role.seed % 16)).y * (1 - station.moving);
        const double fallen = eased(station.fallen);
        const double alive = 1 - fallen;

        const Vec3 push = place.along(station.acceleration);
        const Vec3 slope = place.along(_trajectory.waypoint(step).surface.slope);
        const double pitch =
            -0.09 * rock - 0.8 * (station.moving * station.climb + (1 - station.moving) * slope.z);
        Transform& trunk = _pose.joints[beast::Trunk];
        trunk.rotation = yawBy(wrapped(station.facing - place.yaw)) *
                         tiltBy(pitch * alive, -softLimit(0.05 * push.x, 0.25) * alive) *
                         rollBy(pi / 2 * fallen);
        const double height = 0.992 - 0.045 * station.moving - 0.035 * gallop + 0.01 * bob +
                              0.035 * gallop * directionAt(turn - 3.4).y;
        trunk.translation = place.at(station.centre, station.z) * (1 / _role.scale) +
                            upward * mix(height, 0.32, squared(station.fallen));

        // It lowers its horns to charge.
        _pose.joints[beast::Neck].rotation =
            yawBy(alive * (0.3 * idle + softLimit(0.15 * station.turnRate, 0.4))) *
            pitchBy(0.1 + alive * (0.2 * gallop + 0.13 * rock + 0.04 * bob));
        _pose.joints[beast::Head].rotation = pitchBy(alive * (0.22 * gallop + 0.08 * idle));
        _pose.joints[beast::Tail].rotation =
            pitchBy(alive * (0.2 * station.moving + 0.8 * gallop - 0.25 * rock)) *
            rollBy(alive * 0.2 * directionAt(turn / 2).y);
    }

    void poseLeg(int leg, const FootPose& hoof, double fallen) {
        const int upper = beast::Legs + 3 * leg;
        const Transform& trunk = _pose.joints[beast::Trunk];
        const float thigh = length(restOf(upper + 1));
        const float shin = length(restOf(upper + 2));
        const float reach = 0.998F * (thigh + shin);
        const Vec3 span = lerp(inverse(trunk) * (hoof.ankle * (1 / _role.scale)) - restOf(upper),
                               vec3(leg % 2 == 0 ? -0.42 : -0.08, -0.8 * reach, 0.1), fallen);

        // A shoulder blade slides along the ribs, and up and down them, which keeps a leg that bears weight
        // straight.
        const Vec3 along = forward * (shoulderSlide * std::clamp(span.z, -0.6F, 0.6F));
        const double needed = length(span - along);
        const double give =
            (needed - 0.99 * reach) * (needed > 0.99 * reach ? 1 : 0.75 * hoof.contact * (1 - fallen));
        const Vec3 slide = along + unit(span - along) * std::clamp(give, -0.07, 0.15);

        const LimbTurns turns = solveLimb(span - slide, thigh, shin, reach, {}, leg >= 2);
        _pose.joints[upper] = {restOf(upper) + slide, turns.upper};
        _pose.joints[upper + 1].rotation = inverse(turns.upper) * turns.lower;
        _pose.joints[upper + 2].rotation =
            blend(inverse(trunk.rotation * turns.lower) * hoof.turn, {}, fallen);
    }

    Role _role;
    double _rootSize;
    Trajectory _trajectory;
    Samples<double> _phases; ///< Strides so far.
    std::array<double, legCount> _strides = {-2, -2, -2,
                                             -2}; ///< The last in which each leg has had its turn.
    std::vector<Foot> _hooves;
    BodyPose _pose;
};

} // namespace

std::unique_ptr<Animator> animateBeast(const Role& role, const Ground& ground, std::int64_t firstStep) {
    return std::make_unique<BeastAnimator>(role, ground, firstStep);
}

} // namespace throng::animation
