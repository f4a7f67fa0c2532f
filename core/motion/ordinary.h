#pragma once

// The contacts of ordinary bodies, which are neither large nor fast, are found a vector at a time.

#include "core/state/access.h"

namespace throng {

class Ordinary {
public:
    /// With their stride, they reach no further than this from their centre.
    static constexpr double reach = SearchGrid::adjacency / 2;

    explicit Ordinary(Situation world)
        : _bodies(world.bodies()),
          _stride(std::min(longestStride,
                           1.001 * pushAllowance * world.compiled()->topSpeed() * TimeStep::seconds)) {}

    /// They go no further than this in a step.
    double stride() const { return _stride; }

    bool includes(BodyIndex body) const {
        const double own = _bodies.speedLimit[body] * TimeStep::seconds;
        return own <= _stride && _bodies.radius[body] + own < reach;
    }

private:
    static constexpr double longestStride = 0.11;

    const Bodies& _bodies;
    double _stride;
};

} // namespace throng
