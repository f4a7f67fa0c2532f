#pragma once

// When things that move in straight lines will touch: 0 if they overlap and close in, infinity if never.

#include "core/collision/flyer.h"

namespace throng {

/// Closing in slower than this, in m/s, is rounding error.
inline constexpr double leastClosingSpeed = 1e-9;

/// Until a point at `offset` that moves at `velocity` comes within `reach` of the origin.
inline double timeToTouch(Vec2 offset, Vec2 velocity, double reach) {
    const double approach = -dot(offset, velocity);
    const double excess = lengthSquared(offset) - reach * reach;
    const double discriminant = approach * approach - lengthSquared(velocity) * excess;
    if (std::min(approach - leastClosingSpeed * reach, discriminant) <= 0)
        return infinity;
    return std::max(0.0, excess) / (approach + std::sqrt(discriminant));
}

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
    const double time = std::min(timeToTouch(offset, disk.velocity, radius),
                                 timeToTouch(offset - along, disk.velocity, radius));
    return time == 0 && isAlongside(offset) ? infinity : time; // sliding along it, a hair too close
}

struct WallAhead {
    double time = infinity;
    WallIndex::Id wall = 0;
};

/// The first wall that a disk hits, if that is within `horizon` seconds. Its position is measured from
/// `origin`.
WallAhead firstWallAhead(const Arena& arena, Drive drive, const Motion& disk, double radius, double horizon,
                         Vec2 origin = {});

} // namespace throng
