#include "geometry/portable_math.h"

#include <algorithm>

namespace throng {

Vec2 directionAt(double radians) {
    const double quarters = std::floor(radians * (2 / pi) + 0.5);
    const double rest = radians - quarters * (pi / 2);
    const double square = rest * rest;
    double sine = 1;
    double cosine = 1;
#pragma GCC unroll 7
    for (int n = 14; n > 0; n -= 2) { // Taylor's series, innermost term first
        sine = 1 - sine * square * (1.0 / (n * (n + 1)));
        cosine = 1 - cosine * square * (1.0 / (n * (n - 1)));
    }
    const Vec2 direction{cosine, sine * rest};
    const auto quadrant = static_cast<long long>(quarters) & 3;
    const Vec2 turned = (quadrant & 1) != 0 ? leftOf(direction) : direction;
    return quadrant >= 2 ? -turned : turned;
}

double angleOf(Vec2 direction) {
    const double low = std::min(std::abs(direction.x), std::abs(direction.y));
    const double high = std::max(std::abs(direction.x), std::abs(direction.y));
    if (high == 0)
        return 0;
    // Measuring from the nearer of 0 and 45 degrees keeps the series short.
    const bool diagonal = low > (std::numbers::sqrt2 - 1) * high;
    const double slope = diagonal ? (low - high) / (low + high) : low / high;
    double series = 0;
#pragma GCC unroll 12
    for (int n = 23; n > 0; n -= 2)
        series = 1.0 / n - series * (slope * slope);
    double angle = series * slope + (diagonal ? pi / 4 : 0);
    if (std::abs(direction.y) > std::abs(direction.x))
        angle = pi / 2 - angle;
    if (direction.x < 0)
        angle = pi - angle;
    return direction.y < 0 ? -angle : angle;
}

double decay(double x) {
    if (x > 32)
        return 0;
    const double small = x * (1.0 / 256);
    double value = 1;
#pragma GCC unroll 6
    for (int n = 6; n > 0; --n)
        value = 1 - value * small * (1.0 / n);
#pragma GCC unroll 8
    for (int doubling = 0; doubling < 8; ++doubling)
        value *= value;
    return value;
}

} // namespace throng
