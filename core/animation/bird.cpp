// Poses a bird. It beats its wings at a rate of its own, glides now and then, and banks into turns.

#include "core/animation/animals.h"
#include "core/animation/animators.h"
#include "core/animation/trajectory.h"
#include "core/scene/random_stream.h"

namespace throng::animation {
namespace {

/// Over the ground, in the figure's metres.
constexpr double flightHeight = 2.5;

class BirdAnimator : public Animator {
public:
    BirdAnimator(const Role& role, const Ground& ground, std::int64_t firstStep)
        : _trajectory(ground, firstStep) {
        RandomStream random(role.seed);
        _beats = std::min(3.4 / std::sqrt(role.scale), 6.0) * random.uniform(0.88, 1.12);
        _offset = random.uniform(0, 100);
        _pose.joints = restPoseOf(role.figure->joints);
    }

    void add(const PathSample& sample) override { _trajectory.add(sample); }

    const BodyPose& poseAt(double time) override {
        const Viewpoint place = _trajectory.placeAt(time);
        const Station station = _trajectory.at(time);
        const Vec3 push = place.along(station.acceleration);
        const double own = time + _offset;
        const double alive = 1 - ramp(station.fallen, 0, 0.4);
        const double gliding = ramp(directionAt(0.27 * _beats * own).y, 0.35, 0.7) *
                               ramp(station.speed, 1.5, 3) * (1 - ramp(push.z, 0.5, 2));
        const double effort = (1 - gliding) * alive;
        const Vec2 beat = directionAt(2 * pi * _beats * own);

        Transform& trunk = _pose.joints[bird::Trunk];
        const double height = flightHeight + 0.15 * directionAt(0.9 * own).y - 0.015 * effort * beat.y;
        trunk.translation = upward * mix(height, 0.06, squared(station.fallen));
        // One that is slow hangs on its wings.
        trunk.rotation =
            yawBy(wrapped(station.facing - place.yaw)) * rollBy(-softLimit(push.x / 9.81, 0.9) * alive) *
            pitchBy((-0.6 * (1 - ramp(station.speed, 0, 2.5)) + softLimit(0.03 * push.z, 0.3)) * alive);
        _pose.joints[bird::Tail].rotation = pitchBy(0.12 * effort * beat.x);
        for (int side = 0; side < 2; ++side) { // the tip trails, and folds on the way up
            const int wing = side == 0 ? bird::LeftWing : bird::RightWing;
            _pose.joints[wing].rotation =
                rollBy(signOf(side) * (0.18 * alive - 0.1 * (1 - alive) + 0.75 * effort * beat.y));
            _pose.joints[wing + 1].rotation = rollBy(signOf(side) * (-0.15 - effort * (0.1 + 0.5 * beat.x)));
        }
        placeOn(place, _pose);
        return _pose;
    }

    std::vector<Footfall> footfalls(double /*from*/, double /*to*/) override { return {}; }
    void forgetBefore(double time) override { _trajectory.forgetBefore(time); }

private:
    double _beats; ///< A second.
    double _offset;
    Trajectory _trajectory;
    BodyPose _pose;
};

} // namespace

std::unique_ptr<Animator> animateBird(const Role& role, const Ground& ground, std::int64_t firstStep) {
    return std::make_unique<BirdAnimator>(role, ground, firstStep);
}

} // namespace throng::animation
