#include "core/animation/style.h"

#include "core/scene/random_stream.h"

namespace throng::animation {

Style styleOf(const Role& role) {
    RandomStream random(role.seed, 0, 1);
    const double arms = random.uniform(0.7, 1.25);
    const double lopsided = random.uniform(-0.2, 0.2);
    Style style{.cadence = random.uniform(0.95, 1.05),
                .footLift = random.uniform(0.9, 1.15),
                .heelStrike = random.uniform(0.85, 1.15),
                .stepWidth = random.uniform(0.95, 1.2),
                .toeOut = random.uniform(0.04, 0.16),
                .stagger = random.uniform(-0.07, 0.07),
                .hipSwing = random.uniform(0.75, 1.25),
                .sway = random.uniform(0.8, 1.2),
                .bounce = random.uniform(0, 0.004),
                .stoop = random.uniform(-0.02, 0.06),
                .armSwing = {arms * (1 + lopsided), arms * (1 - lopsided)},
                .elbow = random.uniform(0.17, 0.36),
                .restlessness = random.uniform(0.7, 1.4)};
    if (role.age == Age::Child) {
        style.footLift *= 1.3;
        style.bounce += 0.006;
        style.stoop -= 0.02;
        style.armSwing = {style.armSwing[0] * 1.3, style.armSwing[1] * 1.3};
        style.restlessness *= 1.8;
    } else if (role.age == Age::Old) {
        style.cadence *= 1.08;
        style.footLift *= 0.8;
        style.heelStrike *= 0.55;
        style.stepWidth *= 1.25;
        style.toeOut += 0.05;
        style.hipSwing *= 0.5;
        style.sway *= 1.2;
        style.bounce = 0;
        style.crouch = 0.007;
        style.stoop = random.uniform(0.16, 0.32);
        style.armSwing = {style.armSwing[0] * 0.5, style.armSwing[1] * 0.5};
        style.elbow += 0.2;
        style.restlessness *= 0.7;
    }
    return style;
}

} // namespace throng::animation
