#include "core/shot/cycles.h"

#include <algorithm>

namespace throng::shot {
namespace {

// In metres a second.
constexpr double walkingSpeed = 1.2;
constexpr double runningSpeed = 3.6;
constexpr double fullStrideFrom = 0.8;
constexpr double runFrom = 2.1;

constexpr int posesInLoop = 24;
constexpr int stances = 5;

/// In seconds: by then any animator has settled.
constexpr double settled = 5;

std::unique_ptr<animation::Animator> animatorAlongLine(const animation::Role& role, double speed,
                                                       Activity activity, double seconds) {
    static const animation::LevelGround ground;
    auto animator = makeAnimator(role, ground);
    for (int step = 0; step < (seconds + animation::foresight) * animation::samplesPerSecond; ++step)
        animator->add({{speed * step / animation::samplesPerSecond, 0}, 0, 0, activity});
    return animator;
}

} // namespace

Cycles::Cycles(const animation::Role& role)
    : _walk(loopAt(role, walkingSpeed)), _run(loopAt(role, runningSpeed)) {
    const auto standing = animatorAlongLine(role, 0, Activity::Standing, stances * settled);
    for (int i = 1; i <= stances; ++i)
        _standing.push_back(standing->poseAt(i * settled).joints);
    _seated = animatorAlongLine(role, 0, Activity::Seated, settled)->poseAt(settled).joints;
    _dead = animatorAlongLine(role, 0, Activity::Dead, settled)->poseAt(settled).joints;
}

Cycles::Loop Cycles::loopAt(const animation::Role& role, double speed) {
    const auto animator = animatorAlongLine(role, speed, Activity::Walking, 2 * settled);
    std::vector<animation::Footfall> footfalls = animator->footfalls(settled, 2 * settled);
    std::erase_if(footfalls, [](const animation::Footfall& footfall) { return footfall.foot != 0; });
    const bool steps = footfalls.size() > 1;
    const double start = steps ? footfalls[0].time : settled;
    const double period = steps ? footfalls[1].time - start : 1;
    Loop loop{{}, steps ? speed * period / role.scale : 0};
    for (int i = 0; i < posesInLoop; ++i)
        loop.poses.push_back(animator->poseAt(start + period * i / posesInLoop).joints);
    return loop;
}

void Cycles::pose(const animation::Role& role, const Pose& now, double time,
                  animation::JointPose& joints) const {
    if (now.activity == Activity::Dead || now.activity == Activity::Seated) {
        joints = now.activity == Activity::Dead ? _dead : _seated;
        return;
    }
    const double speed = now.activity == Activity::Riding ? 0 : length(now.velocity);
    const Loop& loop = speed > runFrom ? _run : _walk;
    const double stepping = loop.stride > 0 ? std::min(speed / fullStrideFrom, 1.0) : 1;
    const double strides = (loop.stride > 0 ? now.walked / (loop.stride * role.scale) : time) +
                           static_cast<double>(role.seed % 97) / 97;
    const double place = (strides - std::floor(strides)) * posesInLoop;
    const auto before = static_cast<std::size_t>(place);
    joints = loop.poses[before % posesInLoop];
    blendToward(joints, loop.poses[(before + 1) % posesInLoop], place - std::floor(place));
    if (stepping < 1)
        blendToward(joints, _standing[role.seed % stances], 1 - stepping);
}

} // namespace throng::shot
