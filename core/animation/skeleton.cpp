#include "core/animation/skeleton.h"

namespace throng::animation {

JointPose restPoseOf(std::span<const Joint> joints) {
    JointPose pose;
    for (const Joint& joint : joints)
        pose.push_back(joint.rest);
    return pose;
}

std::vector<Transform> inFigureSpace(std::span<const Joint> joints, std::span<const Transform> pose) {
    std::vector<Transform> placed(pose.begin(), pose.end());
    for (std::size_t i = 0; i < joints.size(); ++i)
        if (joints[i].parent != noJoint)
            placed[i] = placed[joints[i].parent] * pose[i];
    return placed;
}

std::string_view nameOf(Bone bone) {
    static constexpr std::array<std::string_view, BoneCount> names{
        "hips",          "spine",         "chest",         "neck",          "head",         "leftShoulder",
        "leftUpperArm",  "leftLowerArm",  "leftHand",      "leftUpperLeg",  "leftLowerLeg", "leftFoot",
        "leftToes",      "rightShoulder", "rightUpperArm", "rightLowerArm", "rightHand",    "rightUpperLeg",
        "rightLowerLeg", "rightFoot",     "rightToes"};
    return names[bone];
}

Bone parentOf(Bone bone) {
    if (bone == Hips || bone == LeftUpperLeg || bone == RightUpperLeg)
        return Hips;
    return bone == LeftShoulder || bone == RightShoulder ? Chest : static_cast<Bone>(bone - 1);
}

bool isRequired(Bone bone) {
    return bone == Hips || (bone >= LeftUpperLeg && bone <= LeftFoot) ||
           (bone >= RightUpperLeg && bone <= RightFoot);
}

void blendToward(JointPose& joints, const JointPose& other, double share) {
    const auto part = static_cast<float>(share);
    for (std::size_t i = 0; i < joints.size(); ++i)
        joints[i] = {lerp(joints[i].translation, other[i].translation, part),
                     blend(joints[i].rotation, other[i].rotation, part)};
}

} // namespace throng::animation
