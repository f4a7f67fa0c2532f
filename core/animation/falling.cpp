#include "core/animation/falling.h"

#include "core/animation/arm.h"

namespace throng::animation {
namespace {

HumanPose fallingForward(const Fall& fall) {
    const double over = ramp(fall.share, 0, 0.7);
    const double limp = ramp(fall.share, 0.6, 1);
    HumanPose pose;
    pose.turns[Hips] = pitchBy(pi / 2 * over);
    pose.turns[Chest] = pitchBy(mix(1.25, pi / 2, limp) * over);
    pose.turns[Head] = pitchBy(mix(0.8, pi / 2, limp) * over) * yawBy(std::copysign(1.2, fall.askew) * limp);
    for (int side = 0; side < 2; ++side) {
        const ArmAngles bracing{1.5, 0.5, 0, 0.6, 1.2};
        const bool isUp = signOf(side) * fall.askew > 0;
        poseArm(side,
                lerp(bracing, isUp ? ArmAngles{0.2, 3, -1.5, 1.2, 1.4} : ArmAngles{0.2, 1.1, -1.45, 0.9, 1.4},
                     ramp(fall.share, 0.35, 0.72)),
                pose);
    }
    return pose;
}

HumanPose fallingBack(const Fall& fall) {
    const double back = ramp(fall.share, 0.35, 1);
    const double curl = arch(shareOf(fall.share, 0, 0.9));
    HumanPose pose;
    pose.turns[Hips] = pitchBy(-pi / 2 * ramp(fall.share, 0.2, 0.9));
    pose.turns[Chest] = pitchBy(-pi / 2 * back + 0.4 * curl);
    pose.turns[Head] = pitchBy(-pi / 2 * back + 0.7 * curl) * yawBy(0.8 * fall.askew * back);
    for (int side = 0; side < 2; ++side) {
        const auto flung = static_cast<float>(0.6 + 0.3 * signOf(side) * fall.askew);
        poseArm(side, lerp({0.9, 0.5, 0, 0.8}, {-0.14, flung, 1.3, 0.35}, back), pose);
    }
    return pose;
}

} // namespace

void fall(const Fall& fall, std::span<const LegShape, 2> legs, HumanPose& pose, std::span<FootPose, 2> feet) {
    HumanPose lying = fall.isForward ? fallingForward(fall) : fallingBack(fall);
    lying.turns[Spine] = blend(lying.turns[Hips], lying.turns[Chest], 0.5);
    lying.turns[Neck] = blend(lying.turns[Chest], lying.turns[Head], 0.5);
    for (int bone = 0; bone < BoneCount; ++bone)
        pose.turns[bone] = blend(pose.turns[bone], lying.turns[bone], ramp(fall.share, 0, 0.3));
    const double down = 0.6 * squared(shareOf(fall.share, 0, 0.62)) + 0.4 * ramp(fall.share, 0, 0.68);
    pose.pelvis = lerp(pose.pelvis, vec3(0, 0.11 * fall.size, 0), down);

    // The feet go from under them, one and then the other.
    for (int side = 0; side < 2; ++side) {
        FootPose& foot = feet[side];
        const double sign = signOf(side);
        const double delay = sign * fall.askew > 0 ? 0.12 : 0;
        const double out = fall.isForward ? ramp(fall.share, delay / 2, 0.6)
                                          : ramp(fall.share, 0.05 + delay, 0.65 + 2 * delay);
        const double stretch = (legs[side].thigh + legs[side].shin) *
                               (fall.isForward ? -0.99 : 0.955 + 0.02 * sign * fall.askew);
        const double lifted = (fall.isForward ? 0.15 : 0.04) * arch(out);
        foot.ankle =
            lerp(foot.ankle,
                 vec3(sign * 0.2 * fall.size, (fall.isForward ? 0.11 : 0.075) * fall.size, stretch), out) +
            upward * (lifted * fall.size);
        foot.turn = blend(
            foot.turn,
            fall.isForward ? rollBy(sign * 0.5) * pitchBy(2.4) : rollBy(-sign * 0.5) * pitchBy(-1.05), out);
        foot.bend *= 1 - out;
        foot.yaw = mix(foot.yaw, fall.yaw, out);
    }
}

} // namespace throng::animation
