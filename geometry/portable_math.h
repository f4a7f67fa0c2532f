#pragma once

// Elementary functions made of + - * / and sqrt alone. Those of the C library differ in their last
// bits from one machine to the next, and a crowd turns such a difference into another take.

#include "geometry/vec2.h"

#include <numbers>

namespace throng {

inline constexpr double pi = std::numbers::pi;

constexpr double toRadians(double degrees) {
    return degrees * (pi / 180);
}
constexpr double toDegrees(double radians) {
    return radians * (180 / pi);
}

/// The unit vector at `radians` counter-clockwise from east.
Vec2 directionAt(double radians);

/// The angle of `direction` counter-clockwise from east, from -pi to pi. 0 for the null vector.
double angleOf(Vec2 direction);

/// The same angle between -pi and pi.
inline double wrapped(double radians) {
    return radians - 2 * pi * std::floor(radians / (2 * pi) + 0.5);
}

/// e to the power of -x, for x of 0 or more, to six digits.
double decay(double x);

} // namespace throng
