#include "core/animation/animators.h"

#include "core/state/time_step.h"

namespace throng::animation {

static_assert(samplesPerSecond == TimeStep::perSecond);

std::unique_ptr<Animator> makeAnimator(const Role& role, const Ground& ground, std::int64_t firstStep) {
    if (role.repeat)
        return animateRepeat(role, ground);
    switch (role.figure->likeness) {
    case Likeness::Beast:
        return animateBeast(role, ground, firstStep);
    case Likeness::Bird:
        return animateBird(role, ground, firstStep);
    default:
        return animatePerson(role, ground, firstStep);
    }
}

} // namespace throng::animation
