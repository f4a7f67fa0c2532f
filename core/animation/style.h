#pragma once

#include "core/animation/role.h"

namespace throng::animation {

/// Someone's own way of walking and standing. Factors are about 1, and angles in radians.
struct Style {
    double cadence = 1;
    double footLift = 1;
    double heelStrike = 1;
    double stepWidth = 1;
    double toeOut = 0.1;
    double stagger = 0; ///< Metres by which the left foot stands before the right.

    double hipSwing = 1;
    double sway = 1;
    double bounce = 0; ///< Metres by which the pelvis dips more than it has to.
    double crouch = 0; ///< The share of their length by which the legs stay short of straight.
    double stoop = 0;

    std::array<double, 2> armSwing = {1, 1};
    double elbow = 0.25;
    double restlessness = 1;
};

Style styleOf(const Role& role);

} // namespace throng::animation
