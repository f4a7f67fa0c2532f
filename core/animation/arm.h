#pragma once

#include "core/animation/humanoid.h"

namespace throng::animation {

/// In radians, and the same for either side.
struct ArmAngles {
    float forward = 0;
    float outward = 0;
    float inward = 0; ///< The twist of the upper arm, which takes a bent forearm across the body.
    float elbow = 0;
    float palm = 0; ///< The twist of the hand, from facing the thigh toward facing back.
    float free = 1; ///< From 0 to 1: how much it swings.
};

constexpr ArmAngles operator+(const ArmAngles& a, const ArmAngles& b) {
    return {a.forward + b.forward, a.outward + b.outward, a.inward + b.inward,
            a.elbow + b.elbow,     a.palm + b.palm,       a.free + b.free};
}
constexpr ArmAngles operator*(const ArmAngles& a, float factor) {
    return {a.forward * factor, a.outward * factor, a.inward * factor,
            a.elbow * factor,   a.palm * factor,    a.free * factor};
}
constexpr ArmAngles operator-(const ArmAngles& a, const ArmAngles& b) {
    return a + b * -1;
}
constexpr ArmAngles lerp(const ArmAngles& a, const ArmAngles& b, float share) {
    return a + (b - a) * share;
}

/// From the chest, which has to be posed.
inline void poseArm(int side, const ArmAngles& arm, HumanPose& pose) {
    const float sign = signOf(side);
    const Quat chest = pose.turns[Chest];
    const Quat upper = yawed(chest * tiltBy(-arm.forward, sign * arm.outward), HalfAngle(-sign * arm.inward));
    const Quat lower = pitched(upper, HalfAngle(-arm.elbow));
    const HalfAngle twist(-sign * arm.palm / 2);
    pose.turns[onSide(LeftShoulder, side)] = chest;
    pose.turns[onSide(LeftUpperArm, side)] = upper;
    pose.turns[onSide(LeftLowerArm, side)] = yawed(lower, twist);
    pose.turns[onSide(LeftHand, side)] = yawed(yawed(lower, twist), twist);
}

} // namespace throng::animation
