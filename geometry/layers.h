#pragma once

// Floors that lie above each other.

#include <cmath>

namespace throng {

/// Bodies whose feet are further apart in height than this neither see nor touch each other.
inline constexpr double verticalReach = 1.5;

inline bool areLevel(double height, double otherHeight) {
    return std::abs(height - otherHeight) < verticalReach;
}

/// Space is cut into layers so thick that a body is level only with those of its own and one other.
inline int layerOf(double height) {
    return static_cast<int>(std::floor(height / (2 * verticalReach) + 0.5));
}

inline double bottomOfLayer(int layer) {
    return (2 * layer - 1) * verticalReach;
}

} // namespace throng
