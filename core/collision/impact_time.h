#pragma once

// When things that move in straight lines will touch: 0 if they overlap and close in, infinity if never.

#include "core/collision/flyer.h"

namespace throng {

/// Closing in slower than this, in m/s, is rounding error.
inline constexpr double leastClosingSpeed = 1e-9;

/// Of a point at `offset` that moves at `velocity`, to within `reach` of the origin.
class Pass {
public:
    Pass(Vec2 offset, Vec2 velocity, double reach)
        : _approach(-dot(offset, velocity)), _excess(lengthSquared(offset) - reach * reach),
          _discriminant(_approach * _approach - lengthSquared(velocity) * _excess), _reach(reach) {}

    bool willTouch() const { return std::min(_approach - leastClosingSpeed * _reach, _discriminant) > 0; }

    double timeToTouch() const {
        return willTouch() ? std::max(0.0, _excess) / (_approach + std::sqrt(_discriminant)) : infinity;
    }

private:
    double _approach;
    double _excess;
    double _discriminant;
    double _reach;
};

/// Until a disk touches the left face of a wall, or one of its ends.
inline double timeToWall(const Motion& disk, double radius, const Segment& wall) {
    const Vec2 along = wall.to - wall.from;
    const Vec2 offset = disk.position - wall.from;
    const auto isAlongside = [&](Vec2 point) {
        return dot(point, along) >= 0 && dot(point, along) <= lengthSquared(along);
    };
    const Vec2 normal = leftOf(unit(along));
    const double height = dot(offset, normal);
    if (const double closing = -dot(disk.velocity, normal); height > 0 && closing > leastClosingSpeed) {
        const double time = std::max(0.0, height - radius) / closing;
        if (isAlongside(offset + disk.velocity * time))
            return time;
    }
    const double time = std::min(Pass(offset, disk.velocity, radius).timeToTouch(),
                                 Pass(offset - along, disk.velocity, radius).timeToTouch());
    return time == 0 && isAlongside(offset) ? infinity : time; // sliding along it, a hair too close
}

struct WallAhead {
    double time = infinity;
    WallIndex::Id wall = 0;
};

/// The first wall that a disk hits, if that is within `horizon` seconds. Its position is measured from
/// `origin`.
WallAhead firstWallAhead(const Enclosure& enclosure, Drive drive, const Motion& disk, double radius,
                         double horizon, Vec2 origin = {});

} // namespace throng
