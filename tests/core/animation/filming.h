#pragma once

// Paths and grounds to walk on, and what can be measured of the skin of someone who does.

#include "core/animation/animator.h"
#include "geometry/box.h"
#include "geometry/portable_math.h"

#include <algorithm>

namespace throng::animation {

using Walk = std::vector<PathSample>;

inline Role roleOf(const std::string& name, const std::string& kind = "person",
                   Detail detail = Detail::Near) {
    const Profile& profile = profileNamed(kind, {});
    return builtInRole(
        {.name = name, .colour = {}, .radius = profile.radius, .likeness = profile.likeness, .kind = kind},
        0x0072b2, detail);
}

/// Makes a path stretch by stretch. Speed and heading change about as fast as in a run.
class Stroll {
public:
    explicit Stroll(const Ground& ground, PathSample start = {}) : _ground(ground), samples{start} {}

    Stroll& go(double seconds, Vec2 velocity, double heading, Activity activity = Activity::Walking) {
        for (int step = 0; step < seconds * samplesPerSecond; ++step) {
            PathSample next = samples.back();
            _velocity += capped((velocity - _velocity) * 0.2, 0.25);
            next.position +=
                (_velocity + _ground.surfaceAt(next.position, {next.position, next.z}).velocity) /
                samplesPerSecond;
            next.z = height(next.position);
            next.heading += std::clamp(0.3 * std::remainder(heading - next.heading, 360), -14.0, 14.0);
            next.activity = activity;
            samples.push_back(next);
        }
        return *this;
    }

    Stroll& stand(double seconds, Activity activity = Activity::Standing) {
        return go(seconds, {}, samples.back().heading, activity);
    }

private:
    const Ground& _ground;
    Vec2 _velocity;

public:
    Walk samples;
    std::function<double(Vec2)> height = [](Vec2) { return 0.0; };
};

/// It rises to the east, from x = 0, between two landings.
struct Incline : Ground {
    double run = 5.8;
    double rise = 3.4;
    int steps = 0;
    double belt = 0; ///< m/s to the east.

    double evenHeightAt(Vec2 point) const { return rise * std::clamp(point.x / run, 0.0, 1.0); }

    Surface surfaceAt(Vec2 point, const Spot& /*from*/) const override {
        if (point.x < 0 || point.x >= run)
            return {evenHeightAt(point)};
        return {steps > 0 ? rise / steps * (std::floor(point.x / run * steps) + 1) : evenHeightAt(point),
                {rise / run, 0},
                steps > 0 ? run / steps : 0,
                belt != 0,
                {belt, 0}};
    }

    Stroll strollFrom(double x, double heading) const {
        Stroll stroll(*this, {{x, 0}, evenHeightAt({x, 0}), heading});
        stroll.height = [this](Vec2 point) { return evenHeightAt(point); };
        return stroll;
    }
};

inline const LevelGround level;

inline std::unique_ptr<Animator> animatorOn(const Walk& path, const Role& role,
                                            const Ground& ground = level) {
    auto animator = makeAnimator(role, ground);
    for (const PathSample& sample : path)
        animator->add(sample);
    return animator;
}

inline double distance(const Spot& a, const Spot& b) {
    return std::hypot(distance(a.plan, b.plan), a.z - b.z);
}

/// A path, played at 30 frames a second.
struct Film {
    static constexpr double fps = 30;

    /// In metres: a vertex that is nearer to the ground touches it.
    static constexpr double touch = 0.002;

    std::vector<std::vector<Spot>> joints; ///< By frame.
    std::vector<Footfall> footfalls;
    double slide = 0;      ///< The mean speed over the ground of the stillest vertex that touches it.
    double sinking = 0;    ///< Of the deepest vertex, in any frame.
    double airborne = 0;   ///< The share of frames in which nothing touches.
    double lastHeight = 0; ///< Of the highest vertex over the path, in the last frame.

    Film(const Walk& path, const Role& role, const Ground& ground = level) {
        const auto animator = animatorOn(path, role, ground);
        const double seconds = static_cast<double>(path.size() - 1) / samplesPerSecond;
        std::vector<std::optional<Vec2>> touched;
        int contacts = 0;
        for (int frame = 0; frame <= seconds * fps; ++frame) {
            const BodyPose& pose = animator->poseAt(frame / fps);
            const Vec2 ahead = directionAt(toRadians(pose.heading));
            const auto spotOf = [&](Vec3 point) {
                return Spot{pose.position + rotated({point.z, point.x}, ahead) * role.scale,
                            pose.z + point.y * role.scale};
            };
            joints.emplace_back();
            for (const Transform& joint : inFigureSpace(role.figure->joints, pose.joints))
                joints.back().push_back(spotOf(joint.translation));

            const std::vector<Vec3> skin = skinned(*role.figure, pose.joints);
            touched.resize(skin.size());
            double stillest = infinity;
            double lowest = infinity;
            for (std::size_t i = 0; i < skin.size(); ++i) {
                const Spot spot = spotOf(skin[i]);
                const Surface surface = ground.surfaceAt(spot.plan, {pose.position, pose.z});
                const double height = spot.z - surface.height;
                lowest = std::min(lowest, height);
                if (height < touch && touched[i])
                    stillest = std::min(stillest, distance(spot.plan, *touched[i]) * fps);
                touched[i] =
                    height < touch ? std::optional(spot.plan + surface.velocity / fps) : std::nullopt;
            }
            contacts += stillest < infinity ? 1 : 0;
            slide += stillest < infinity ? stillest : 0;
            sinking = std::max(sinking, -lowest);
            airborne += lowest > touch ? 1 : 0;
            lastHeight = std::ranges::max(skin, {}, &Vec3::y).y * role.scale;
        }
        slide /= std::max(contacts, 1);
        airborne /= static_cast<double>(joints.size());
        footfalls = animator->footfalls(0, seconds);
    }

    /// The least and the most of `measure(frame)` from a time on.
    std::pair<double, double> rangeOf(const std::function<double(std::size_t)>& measure,
                                      double from = 0) const {
        std::pair range{infinity, -infinity};
        for (auto frame = static_cast<std::size_t>(from * fps) + 1; frame + 1 < joints.size(); ++frame)
            range = {std::min(range.first, measure(frame)), std::max(range.second, measure(frame))};
        return range;
    }

    /// In degrees, of a figure whose joints are in the order of the bones.
    double knee(std::size_t frame, int side) const {
        const auto at = [&](Bone bone) { return joints[frame][onSide(bone, side)]; };
        const double thigh = distance(at(LeftUpperLeg), at(LeftLowerLeg));
        const double shin = distance(at(LeftLowerLeg), at(LeftFoot));
        return toDegrees(
            std::acos((squared(distance(at(LeftUpperLeg), at(LeftFoot))) - squared(thigh) - squared(shin)) /
                      (2 * thigh * shin)));
    }

    double fastestKnee() const {
        return fps * rangeOf([&](std::size_t i) {
                         return std::max(std::abs(knee(i, 0) - knee(i - 1, 0)),
                                         std::abs(knee(i, 1) - knee(i - 1, 1)));
                     }).second;
    }

    /// In m/s²: a pop is a sudden change of speed.
    double greatestJolt(int joint) const {
        return fps * fps * rangeOf([&](std::size_t i) {
                               const Spot before = joints[i - 1][joint];
                               const Spot after = joints[i + 1][joint];
                               return 2 * distance(joints[i][joint], {lerp(before.plan, after.plan, 0.5),
                                                                      (before.z + after.z) / 2});
                           }).second;
    }

    double stepsAMinute(double from) const {
        const auto first = std::ranges::lower_bound(footfalls, from, {}, &Footfall::time);
        return 60.0 * static_cast<double>(footfalls.end() - first - 1) /
               (footfalls.back().time - first->time);
    }
};

} // namespace throng::animation
