#pragma once

#include "core/animation/animator.h"
#include "core/simulation/frame.h"

namespace throng::shot {

/// A figure's strides and rests, recorded once from its animator. They pose someone from a single frame,
/// which is cheap, but feet slide in turns and know of no stair.
class Cycles {
public:
    explicit Cycles(const animation::Role& role);

    /// Of someone who has the same figure.
    void pose(const animation::Role& role, const Pose& now, double time, animation::JointPose& joints) const;

private:
    struct Loop {
        std::vector<animation::JointPose> poses;
        double stride = 0; ///< In the figure's metres. 0 if it goes by the clock, and lasts a second.
    };

    static Loop loopAt(const animation::Role& role, double speed);

    Loop _walk;
    Loop _run;
    std::vector<animation::JointPose> _standing;
    animation::JointPose _seated;
    animation::JointPose _dead;
};

} // namespace throng::shot
