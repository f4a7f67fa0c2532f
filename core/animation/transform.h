#pragma once

// Vectors and rotations in a figure's axes, which are glTF's: x to its left, y up and z forward.

#include <cmath>

namespace throng::animation {

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
};

inline constexpr Vec3 leftward{1, 0, 0};
inline constexpr Vec3 upward{0, 1, 0};
inline constexpr Vec3 forward{0, 0, 1};

constexpr Vec3 vec3(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator-(Vec3 a) {
    return {-a.x, -a.y, -a.z};
}
constexpr Vec3 operator*(Vec3 a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
    return a = a + b;
}
constexpr float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3 lerp(Vec3 a, Vec3 b, float share) {
    return a + (b - a) * share;
}
inline float length(Vec3 a) {
    return std::sqrt(dot(a, a));
}

/// The direction of `a`, or `fallback` if it has none.
inline Vec3 unit(Vec3 a, Vec3 fallback = {}) {
    const float size = length(a);
    return size > 1e-9F ? a * (1 / size) : fallback;
}

/// A rotation, as a quaternion of length 1.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    bool operator==(const Quat&) const = default;
};

/// `b` and then `a`.
constexpr Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Vec3 operator*(Quat turn, Vec3 a) {
    const Vec3 axis{turn.x, turn.y, turn.z};
    const Vec3 twice = cross(axis, a) * 2;
    return a + twice * turn.w + cross(axis, twice);
}
constexpr Quat inverse(Quat a) {
    return {-a.x, -a.y, -a.z, a.w};
}
constexpr float dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
inline Quat normalised(Quat a) {
    const float scale = 1 / std::sqrt(dot(a, a));
    return {a.x * scale, a.y * scale, a.z * scale, a.w * scale};
}

/// By the shorter way round.
inline Quat blend(Quat a, Quat b, float share) {
    const float own = 1 - share;
    const float other = dot(a, b) < 0 ? -share : share;
    return normalised(
        {a.x * own + b.x * other, a.y * own + b.y * other, a.z * own + b.z * other, a.w * own + b.w * other});
}

struct HalfAngle {
    float sine;
    float cosine;

    /// Up to a whole turn either way.
    explicit HalfAngle(float radians) {
        // The series of a quarter of the angle, doubled: quick, and the same on every machine.
        const float x = radians / 4;
        const float x2 = x * x;
        const float x4 = x2 * x2;
        const float s =
            x * ((1 - x2 * (1.F / 6)) + x4 * ((1.F / 120 - x2 * (1.F / 5040)) + x4 * (1.F / 370000)));
        const float c = (1 - x2 * 0.5F) + x4 * ((1.F / 24 - x2 * (1.F / 720)) + x4 * (1.F / 41400));
        sine = 2 * s * c;
        cosine = 1 - 2 * s * s;
    }
};

/// Counter-clockwise as seen from the tip of a unit axis.
inline Quat turnAbout(Vec3 axis, float radians) {
    const HalfAngle half(radians);
    return {axis.x * half.sine, axis.y * half.sine, axis.z * half.sine, half.cosine};
}

/// To the left.
inline Quat yawBy(float radians) {
    const HalfAngle half(radians);
    return {0, half.sine, 0, half.cosine};
}

/// Of something upright, forward.
inline Quat pitchBy(float radians) {
    const HalfAngle half(radians);
    return {half.sine, 0, 0, half.cosine};
}

/// Of something upright, to the right.
inline Quat rollBy(float radians) {
    return turnAbout(forward, radians);
}

/// The same as `a * yawBy(...)`, in half the work.
inline Quat yawed(Quat a, HalfAngle by) {
    return {a.x * by.cosine - a.z * by.sine, a.y * by.cosine + a.w * by.sine, a.z * by.cosine + a.x * by.sine,
            a.w * by.cosine - a.y * by.sine};
}

/// The same as `a * pitchBy(...)`.
inline Quat pitched(Quat a, HalfAngle by) {
    return {a.x * by.cosine + a.w * by.sine, a.y * by.cosine + a.z * by.sine, a.z * by.cosine - a.y * by.sine,
            a.w * by.cosine - a.x * by.sine};
}

/// A small pitch and roll at once.
inline Quat tiltBy(float pitch, float roll) {
    return normalised({pitch / 2, 0, roll / 2, 1});
}

/// The least rotation that takes one unit vector to another.
inline Quat turnBetween(Vec3 from, Vec3 to) {
    const float w = 1 + dot(from, to);
    const Vec3 axis = w > 1e-6F ? cross(from, to) : unit(cross(from, forward), leftward);
    return normalised({axis.x, axis.y, axis.z, w});
}

/// A rotation and then a shift.
struct Transform {
    Vec3 translation = {};
    Quat rotation = {};

    bool operator==(const Transform&) const = default;
};

constexpr Vec3 operator*(const Transform& a, Vec3 point) {
    return a.translation + a.rotation * point;
}

/// `b` and then `a`.
constexpr Transform operator*(const Transform& a, const Transform& b) {
    return {a * b.translation, a.rotation * b.rotation};
}
constexpr Transform inverse(const Transform& a) {
    return {inverse(a.rotation) * -a.translation, inverse(a.rotation)};
}

} // namespace throng::animation
