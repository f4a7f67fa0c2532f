#pragma once

// Recorded motion, cut into loops that suit any humanoid. The footsteps keep the legs, so a loop has none.

#include "core/animation/humanoid.h"

#include <optional>

namespace throng::animation {

/// Poses at even intervals, as a file has them. The figure may travel and turn.
struct Recording {
    static constexpr double fps = 30;

    std::vector<HumanPose> poses;
    Proportions proportions; ///< Of the figure that was recorded.
};

inline constexpr int trunkBones = LeftShoulder;
inline constexpr int armBones = 4;

/// What is above the legs.
struct Posture {
    Vec3 shift = {}; ///< Of the pelvis from where the steps put it, in lengths of a leg.
    std::array<Quat, trunkBones> trunk = {}; ///< From upright and facing ahead.

    /// From the shoulder to the hand, each against the one before, so that a blend bends and never flips.
    std::array<std::array<Quat, armBones>, 2> arms = {};
};

/// With no shift.
Posture postureOf(const HumanPose& pose);

/// Moves `posture` a share of the way to `other`.
void blendInto(Posture& posture, const Posture& other, float share);

/// Its last posture leads on to its first.
struct Clip {
    std::vector<Posture> postures;

    double seconds() const { return static_cast<double>(postures.size()) / Recording::fps; }

    /// After so many times round.
    Posture at(double rounds) const;
};

/// All of a recording of someone who stands or sits. It needs one pose at least.
Clip loopOf(const Recording& recording, bool isSeated);

/// The stride of a walk or a run that repeats best, from when the left foot is furthest ahead. Unset if the
/// feet take no steps.
std::optional<Clip> strideOf(const Recording& recording);

} // namespace throng::animation
