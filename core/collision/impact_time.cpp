#include "core/collision/impact_time.h"

#include "core/collision/true_walls.h"

namespace throng {

WallAhead firstWallAhead(const Enclosure& enclosure, Drive drive, const Motion& disk, double radius,
                         double horizon, Vec2 origin) {
    WallAhead first;
    if (drive == Drive::Fixed || lengthSquared(disk.velocity) < squared(leastClosingSpeed))
        return first;
    const Vec2 halfway = disk.velocity * (horizon / 2);
    enclosure.walls->forEachWithin(
        origin + disk.position + halfway, radius + length(halfway) + snappingError,
        [&](WallIndex::Id id, Vec2) {
            const Segment& wall = enclosure.wallFor(drive, id);
            const double time = timeToWall(disk, radius, {wall.from - origin, wall.to - origin});
            if (time <= horizon && time < first.time)
                first = {time, id};
        });
    return first;
}

} // namespace throng
