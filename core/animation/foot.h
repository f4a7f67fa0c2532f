#pragma once

// One foot's steps, and how it rolls over each footprint and swings to the next.

#include "core/animation/trajectory.h"

namespace throng::animation {

/// Where a foot lies flat.
struct Footprint {
    Vec2 position; ///< Under the ankle, as it lands.
    double yaw = 0;
    Surface surface = {}; ///< With no slope on a tread.
    Vec2 highEnd = {};    ///< From `position`: the end that rests on a surface that moves.
};

/// A pitch is positive with the heel up, and negative with the toes up.
struct Step {
    double time = 0; ///< When the foot leaves its last footprint.
    double land = 0;
    Footprint print = {};

    double peel = 0.1; ///< Seconds for which it rolls before it leaves.
    double liftPitch = 0;
    double strikePitch = 0;
    double settle = 0.1; ///< Seconds after landing until it is flat.

    double clearance = 0; ///< Metres by which it rises in the middle of the swing,
    double kick = 0;      ///< and early in it.
    double haste = 0;     ///< From 0 to 1: how far it is under way as it leaves and as it lands.
    double delay = 0;     ///< The share of the swing in which it only rises, to get round the edge of a step.
    Vec2 detour = {};     ///< Round the other foot.

    Vec2 positionAt(double moment) const { return print.position + print.surface.velocity * (moment - land); }
};

/// From a viewpoint.
struct FootPose {
    Vec3 ankle;
    Quat turn = {};
    double bend = 0; ///< Of the toes, upward.
    double yaw = 0;  ///< In the scene.
    double ground = 0;
    double contact = 1; ///< 1 on the ground. It fades after the foot leaves, and returns before it lands.
};

class Foot {
public:
    /// The sole is in metres.
    Foot(const Sole& sole, Trajectory& trajectory) : _sole(sole), _trajectory(trajectory) {}

    /// The first only puts it down.
    void add(const Step& step) { _steps.items.push_back(step); }

    /// Raises the swing of the last step until it clears the ground all the way.
    void clearGround();

    const Step& last() const { return _steps.items.back(); }
    const Sole& sole() const { return _sole; }
    FootPose at(double time, const Viewpoint& from) const;

    /// Adds those from one time up to another.
    void listFootfalls(int number, double from, double to, std::vector<Footfall>& footfalls) const;
    void forgetBefore(double time);

private:
    /// A foot over a footprint, with its lowest point on the ground.
    struct Placing {
        Vec3 position;
        double yaw;
        Vec3 slope;
        double pitch = 0;
        double bend = 0;
    };

    Placing placingOf(const Step& step, double time, const Viewpoint& from) const;
    FootPose standing(std::size_t index, double time, const Viewpoint& from) const;
    FootPose swinging(std::size_t index, double time, const Viewpoint& from) const;
    FootPose poseOf(const Placing& placing, const Viewpoint& from) const;
    double bendFor(double pitch) const;

    Sole _sole;
    Trajectory& _trajectory;
    Timeline<Step> _steps;
};

/// In the order of time.
std::vector<Footfall> footfallsOf(std::span<const Foot> feet, double from, double to);

} // namespace throng::animation
