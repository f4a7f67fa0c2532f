#pragma once

#include "core/animation/transform.h"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::animation {

inline constexpr int noJoint = -1;

/// Joints have no scale: whoever loads a rig multiplies it into the translations and the meshes.
struct Joint {
    std::string name;
    int parent = noJoint; ///< It comes earlier in the list.
    Transform rest = {};  ///< From the parent, or else from the figure's origin.
};

/// Where each joint is from its parent, in the order of the joints.
using JointPose = std::vector<Transform>;

JointPose restPoseOf(std::span<const Joint> joints);

void blendToward(JointPose& joints, const JointPose& other, double share);

/// Where each joint is from the figure's origin.
std::vector<Transform> inFigureSpace(std::span<const Joint> joints, std::span<const Transform> pose);

/// The parts of a humanoid that Throng moves. Parents come first, and the right side is in the left's order.
enum Bone : std::uint8_t {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    LeftShoulder,
    LeftUpperArm,
    LeftLowerArm,
    LeftHand,
    LeftUpperLeg,
    LeftLowerLeg,
    LeftFoot,
    LeftToes,
    RightShoulder,
    RightUpperArm,
    RightLowerArm,
    RightHand,
    RightUpperLeg,
    RightLowerLeg,
    RightFoot,
    RightToes,
    BoneCount,
};

/// Side 0 is the left and side 1 the right.
constexpr Bone onSide(Bone left, int side) {
    return static_cast<Bone>(left + side * (RightShoulder - LeftShoulder));
}

/// Which way along x a side lies.
constexpr float signOf(int side) {
    return side == 0 ? 1 : -1;
}

/// Its name in VRM, such as "leftUpperLeg".
std::string_view nameOf(Bone bone);

/// The hips are their own parent.
Bone parentOf(Bone bone);

/// A humanoid has to have the hips, and the three bones of each leg. It can do without the others.
bool isRequired(Bone bone);

/// The joint that plays each bone, or `noJoint`. The other joints follow their parents. The joints need not
/// hang together as the bones do: a foot may be a child of the root.
using BoneMap = std::array<int, BoneCount>;

constexpr BoneMap noBones() {
    BoneMap bones{};
    bones.fill(noJoint);
    return bones;
}

} // namespace throng::animation
