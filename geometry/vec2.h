#pragma once

#include <cmath>

namespace throng {

/// A point or a vector of the plane. x points east and y north.
struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 a) {
    return {-a.x, -a.y};
}
constexpr Vec2 operator*(Vec2 a, double factor) {
    return {a.x * factor, a.y * factor};
}
constexpr Vec2 operator*(double factor, Vec2 a) {
    return a * factor;
}
constexpr Vec2 operator/(Vec2 a, double divisor) {
    return {a.x / divisor, a.y / divisor};
}
constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}
constexpr Vec2& operator-=(Vec2& a, Vec2 b) {
    return a = a - b;
}

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Positive if `point` lies to the left of the line from `from` to `to`.
constexpr double sideOf(Vec2 from, Vec2 to, Vec2 point) {
    return cross(to - from, point - from);
}

/// A quarter turn counter-clockwise.
constexpr Vec2 leftOf(Vec2 a) {
    return {-a.y, a.x};
}

/// `a` turned by the angle of the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) {
    return a * turn.x + leftOf(a) * turn.y;
}

constexpr Vec2 lerp(Vec2 a, Vec2 b, double share) {
    return a + (b - a) * share;
}
constexpr double squared(double value) {
    return value * value;
}
constexpr double lengthSquared(Vec2 a) {
    return dot(a, a);
}
inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}
inline double distance(Vec2 a, Vec2 b) {
    return length(b - a);
}

/// The direction of `a`, or `fallback` if it has none.
inline Vec2 unit(Vec2 a, Vec2 fallback = {}) {
    const double size = length(a);
    return size > 1e-12 ? a * (1 / size) : fallback;
}

/// `a`, shortened to `limit` if it is longer.
inline Vec2 capped(Vec2 a, double limit) {
    return lengthSquared(a) > limit * limit ? a * (limit / length(a)) : a;
}

} // namespace throng
