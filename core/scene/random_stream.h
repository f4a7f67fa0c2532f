#pragma once

#include "geometry/box.h"
#include "geometry/portable_math.h"

#include <cstdint>
#include <string_view>

namespace throng {

/// Random numbers that depend on their keys alone, and are the same on every machine (SplitMix64).
/// Never draw twice in one call or one product, as compilers differ in which they draw first.
class RandomStream {
public:
    explicit constexpr RandomStream(std::uint64_t seed, std::uint64_t owner = 0, std::uint64_t purpose = 0)
        : _state(mixed(mixed(mixed(seed) + owner) + purpose)) {}

    constexpr std::uint64_t bits() { return mixed(_state += increment); }

    /// From `low` up to but not including `high`.
    constexpr double uniform(double low = 0, double high = 1) {
        return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
    }

    Vec2 within(const Box& box) { return {uniform(box.low.x, box.high.x), uniform(box.low.y, box.high.y)}; }

    /// In any direction, and of a length between these.
    Vec2 offset(double shortest, double longest) {
        const double length = uniform(shortest, longest);
        return directionAt(uniform(0, 2 * pi)) * length;
    }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t mixed(std::uint64_t value) {
        value += increment;
        value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
        return value ^ (value >> 31U);
    }

    std::uint64_t _state;
};

/// 0 for an empty one.
constexpr std::uint64_t seedOf(std::string_view name) {
    std::uint64_t seed = 0;
    for (const char letter : name)
        seed = RandomStream(seed, static_cast<unsigned char>(letter)).bits();
    return seed;
}

} // namespace throng
