#pragma once

#include "geometry/vec2.h"

#include <cstdint>
#include <vector>

namespace throng {

/// An index into the arrays of a run.
using BodyIndex = std::uint32_t;

/// The physical state of everyone in a run, one array for each field.
struct Bodies {
    std::vector<Vec2> position;
    std::vector<Vec2> velocity;
    std::vector<double> radius;
    std::vector<double> mass;
    std::vector<double> speedLimit; ///< Not even a push takes them faster.

    void resize(std::size_t count) {
        position.resize(count);
        velocity.resize(count);
        radius.resize(count);
        mass.resize(count);
        speedLimit.resize(count);
    }
};

} // namespace throng
