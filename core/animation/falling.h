#pragma once

#include "core/animation/foot.h"

namespace throng::animation {

struct Fall {
    double share; ///< From 0 to 1.
    bool isForward;
    double size;  ///< As of a `Gait`.
    double askew; ///< From -1 to 1, so that no two lie alike.
    double yaw;   ///< Of the figure.
};

/// Takes a pose and its feet on the way to lying with the pelvis over the figure's origin. Whoever falls
/// forward lands on their hands and front. The others sit down hard and roll on to their back.
void fall(const Fall& fall, std::span<const LegShape, 2> legs, HumanPose& pose, std::span<FootPose, 2> feet);

} // namespace throng::animation
