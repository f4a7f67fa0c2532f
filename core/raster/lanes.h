#pragma once

// Four numbers at a time, which every processor has: the samples of a pixel, four taps, or a colour.

#include "core/threads/parallel.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace throng::raster {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = std::int32_t __attribute__((vector_size(16)));

/// Linear red, green, blue and opacity.
using Rgba = Float4;

constexpr Float4 splat(float value) {
    return Float4{value, value, value, value};
}
inline Float4 lesser(Float4 a, Float4 b) {
    return a < b ? a : b;
}
inline Float4 greater(Float4 a, Float4 b) {
    return a > b ? a : b;
}
inline Float4 clamped(Float4 a, float low, float high) {
    return lesser(greater(a, splat(low)), splat(high));
}
inline Float4 mixed(Float4 a, Float4 b, float share) {
    return a + (b - a) * share;
}
inline float sum(Float4 a) {
    return (a[0] + a[2]) + (a[1] + a[3]);
}

/// Of a comparison.
inline bool all(Int4 mask) {
    const auto halves = std::bit_cast<std::array<std::int64_t, 2>>(mask);
    return (halves[0] & halves[1]) == -1;
}
inline Float4 onlyWhere(Int4 mask, Float4 a) {
    return std::bit_cast<Float4>(mask & std::bit_cast<Int4>(a));
}

inline Float4 floatsOf(Int4 a) {
    return __builtin_convertvector(a, Float4);
}
inline Int4 truncated(Float4 a) {
    return __builtin_convertvector(a, Int4);
}

inline Float4 loaded(const float* first) {
    Float4 lanes;
    std::memcpy(&lanes, first, sizeof lanes);
    return lanes;
}
inline void store(Float4 lanes, float* first) {
    std::memcpy(first, &lanes, sizeof lanes);
}
inline Float4 gathered(const float* values, Int4 indices) {
    return Float4{values[indices[0]], values[indices[1]], values[indices[2]], values[indices[3]]};
}

/// Calls `work(number)` for each number below `count`, on all threads. Each is a task of its own.
template <class Work>
void forEachTask(std::size_t count, const Work& work) {
    forEachBatch(count * batchSize, [&](std::size_t first, std::size_t /*end*/) { work(first / batchSize); });
}

} // namespace throng::raster
