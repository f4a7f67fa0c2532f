#pragma once

// Floors that lie above each other.

#include <cmath>
#include <cstdint>

namespace throng {

/// Bodies whose feet are further apart in height than this neither see nor touch each other.
inline constexpr double verticalReach = 1.5;

inline bool areLevel(double height, double otherHeight) {
    return std::abs(height - otherHeight) < verticalReach;
}

/// Space is cut into layers so thick that a body is level only with those of its own and one other.
inline int layerOf(double height) {
    constexpr std::int64_t belowAll = 1 << 30; // so that cutting off rounds down, without the cost of `floor`
    return static_cast<int>(static_cast<std::int64_t>(height / (2 * verticalReach) + (belowAll + 0.5)) -
                            belowAll);
}

inline double bottomOfLayer(int layer) {
    return (2 * layer - 1) * verticalReach;
}

} // namespace throng
