#pragma once

#include "geometry/vec2.h"

#include <algorithm>
#include <limits>
#include <span>

namespace throng {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// An axis-aligned rectangle, empty until a point is added.
struct Box {
    Vec2 low{infinity, infinity};
    Vec2 high{-infinity, -infinity};

    bool operator==(const Box&) const = default;

    bool empty() const { return low.x > high.x; }
    Vec2 size() const { return high - low; }
    Vec2 centre() const { return (low + high) / 2; }
    Box grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
    bool contains(Vec2 point) const { return overlaps({point, point}); }

    bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }

    void add(const Box& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }

    void add(Vec2 point) { add(Box{point, point}); }
};

inline Box boundsOf(std::span<const Vec2> points) {
    Box box;
    for (const Vec2 point : points)
        box.add(point);
    return box;
}

inline Box boxAround(Vec2 centre, double reach) {
    return Box{centre, centre}.grown(reach);
}

} // namespace throng
