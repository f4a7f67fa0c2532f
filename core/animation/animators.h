#pragma once

// One animator for each likeness that has a figure. See `makeAnimator`.

#include "core/animation/animator.h"

namespace throng::animation {

std::unique_ptr<Animator> animatePerson(const Role& role, const Ground& ground, std::int64_t firstStep);

// These two need the joints of `beastFigure` and of `birdFigure`.
std::unique_ptr<Animator> animateBeast(const Role& role, const Ground& ground, std::int64_t firstStep);
std::unique_ptr<Animator> animateBird(const Role& role, const Ground& ground, std::int64_t firstStep);

/// For a role that has a `repeat`, whose path it follows in place of the samples.
std::unique_ptr<Animator> animateRepeat(const Role& role, const Ground& ground);

} // namespace throng::animation
