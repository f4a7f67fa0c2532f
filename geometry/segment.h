#pragma once

#include "geometry/vec2.h"

#include <algorithm>

namespace throng {

struct Segment {
    Vec2 from;
    Vec2 to;

    bool operator==(const Segment&) const = default;
};

inline Vec2 middleOf(const Segment& segment) {
    return lerp(segment.from, segment.to, 0.5);
}

inline double length(const Segment& segment) {
    return distance(segment.from, segment.to);
}

/// The unit normal on its left.
inline Vec2 normalOf(const Segment& segment) {
    return leftOf(unit(segment.to - segment.from));
}

inline Segment reversed(const Segment& segment) {
    return {segment.to, segment.from};
}

/// Longer by so much at each end.
inline Segment extended(const Segment& segment, double more) {
    const Vec2 along = unit(segment.to - segment.from) * more;
    return {segment.from - along, segment.to + along};
}

inline Vec2 nearestPoint(const Segment& segment, Vec2 point) {
    const Vec2 along = segment.to - segment.from;
    const double reach = dot(point - segment.from, along);
    if (reach <= 0)
        return segment.from;
    return reach >= lengthSquared(along) ? segment.to : segment.from + along * (reach / lengthSquared(along));
}

inline double distance(const Segment& segment, Vec2 point) {
    return distance(nearestPoint(segment, point), point);
}

/// Whether the two cross. A shared corner of two segments counts for exactly one of them.
inline bool crosses(const Segment& a, const Segment& b) {
    return (sideOf(a.from, a.to, b.from) > 0) != (sideOf(a.from, a.to, b.to) > 0) &&
           (sideOf(b.from, b.to, a.from) > 0) != (sideOf(b.from, b.to, a.to) > 0);
}

inline double distance(const Segment& a, const Segment& b) {
    if (crosses(a, b))
        return 0;
    return std::min({distance(a, b.from), distance(a, b.to), distance(b, a.from), distance(b, a.to)});
}

} // namespace throng
