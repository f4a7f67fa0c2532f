#pragma once

// What lets one motion play on any figure of a person, whatever its proportions, rest pose and joints' axes.

#include "core/animation/figure.h"

namespace throng::animation {

/// A pose that suits any humanoid. With no rotations it is the neutral pose: upright, with straight legs
/// under the hips, feet pointing forward, and straight arms that hang with their palms toward the thighs.
struct HumanPose {
    Vec3 pelvis = {}; ///< Midway between the hip joints, from the figure's origin.

    /// How each bone is turned from the neutral pose, in the figure's axes and not in its parent's.
    std::array<Quat, BoneCount> turns = {};
};

/// The underside of a foot, from the ankle in the neutral pose.
struct Sole {
    float depth = 0; ///< Below the ankle.
    float heel = 0;  ///< Along z, so it is negative.
    float tip = 0;
    Vec3 ball = {}; ///< The joint of the toes, or the tip if there is none.
    bool bends = false;
};

struct LegShape {
    Vec3 hip; ///< From the pelvis.
    float thigh = 0;
    float shin = 0;
    Sole sole = {};
};

/// In the figure's own metres.
struct Proportions {
    float height = 0;
    std::array<LegShape, 2> legs = {};
    float armSpread = 0; ///< Radians by which hanging arms have to be raised to clear the hips.
};

class Humanoid {
public:
    /// The figure has to have the required bones.
    explicit Humanoid(const Figure& figure);

    const Proportions& proportions() const { return _proportions; }

    /// Sets the joints that play bones. The others in `joints` are left alone, and taken to be at rest.
    void apply(const HumanPose& pose, JointPose& joints) const;

    /// The reverse, by which a clip of one figure plays on another.
    HumanPose read(const JointPose& joints) const;

    /// The same from where the joint of each bone is, from the figure's origin.
    HumanPose read(const std::array<Transform, BoneCount>& bones) const;

private:
    /// How a bone's joint follows from a `HumanPose`.
    struct Link {
        Bone bone;
        int joint;
        Bone parent;          ///< The nearest of the bone's ancestors that has a joint.
        Vec3 offset;          ///< From that, or for the hips from the pelvis, in the neutral pose.
        Quat neutral;         ///< Of the joint, in the figure's axes.
        Bone carrier;         ///< The nearest bone among the joint's ancestors, or `BoneCount`.
        Transform socket;     ///< The joint's parent in the neutral pose, from the carrier or the origin.
        bool shifts = true;   ///< Whether its translation changes.
        bool isPlain = false; ///< Whether `neutral` and `socket` turn nothing.
    };

    std::vector<Joint> _joints;
    std::vector<Link> _links;
    Proportions _proportions;
};

} // namespace throng::animation
