#pragma once

// Turns a path into poses:
//
//     const auto animator = makeAnimator(role, ground);
//     for (const PathSample& sample : path)
//         animator->add(sample);
//     const BodyPose& pose = animator->poseAt(2.5);

#include "core/animation/ground.h"
#include "core/animation/role.h"

namespace throng::animation {

/// A path has one sample for each step of the simulation, whatever the frame rate.
inline constexpr int samplesPerSecond = 20;

/// A pose depends on so many seconds of the path after it.
inline constexpr double foresight = 5;

struct PathSample {
    Vec2 position;
    double z = 0;       ///< Of the ground, rising evenly over a stair.
    double heading = 0; ///< Degrees counter-clockwise from east.
    Activity activity = Activity::Standing;

    bool speaks = false;
    bool hasCompany = false;
    std::optional<float> gaze = {}; ///< The direction of someone whom they look at, like `heading`.
};

struct BodyPose {
    // Where the figure's origin is, and which way its z points: on the path.
    Vec2 position;
    double z = 0;
    double heading = 0;

    JointPose joints = {}; ///< In the figure's own metres, so before the role's scale.
};

struct Footfall {
    double time = 0;
    double liftTime = 0; ///< When that foot had left the ground.
    int foot = 0;        ///< Left and right, and then a beast's left and right hind foot.
    Vec2 position;       ///< Of the middle of the sole.
    double z = 0;
    double heading = 0;
    double speed = 0; ///< Of the body.
};

class Animator {
public:
    virtual ~Animator() = default;

    /// The next sample of the path.
    virtual void add(const PathSample& sample) = 0;

    /// It needs one sample at least. Add the path up to `foresight` after that time first, or all of it:
    /// where the samples run out, the path is taken to go straight on. Times may come in any order.
    virtual const BodyPose& poseAt(double time) = 0;

    /// Those from one time up to but not including another. It needs the path as `poseAt(to)` does.
    virtual std::vector<Footfall> footfalls(double from, double to) = 0;

    /// Frees the memory of what is earlier, which must not be asked for again.
    virtual void forgetBefore(double time) = 0;
};

/// The role has to have a figure, and the ground has to outlive the animator. The first sample is at the time
/// `firstStep / samplesPerSecond`.
std::unique_ptr<Animator> makeAnimator(const Role& role, const Ground& ground, std::int64_t firstStep = 0);

} // namespace throng::animation
