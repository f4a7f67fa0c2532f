#pragma once

// How the timing of steps follows speed and size. Winiarski et al. (2019) give the figures for walking.

#include "core/animation/style.h"
#include "core/animation/trajectory.h"

namespace throng::animation {

struct Gait {
    /// Of the legs, against those of the people who were measured. Motion is alike at like Froude numbers.
    double size;
    Style style;
    double rootSize = std::sqrt(size);

    /// From 0 for a walk to 1 for a run.
    double runningAt(double speed) const { return ramp(speed / rootSize, 1.95, 2.45); }

    /// Steps a second. `going` is the depth of the treads, on a stair.
    double cadenceAt(const Station& station, double going) const;

    /// Seconds from one foot's landing until the other leaves. In a run it has left before.
    double overlapAt(double speed, double period) const;
};

} // namespace throng::animation
