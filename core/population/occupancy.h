#pragma once

#include "core/navigation/destination.h"
#include "geometry/disk_grid.h"
#include "geometry/floor.h"

namespace throng {

/// The ground that bodies take up, for finding room for more.
class Occupancy {
public:
    Occupancy(const Floor& floor, double largestRadius) : _floor(floor), _bodies(2 * largestRadius + 0.1) {}

    void add(const Disk& body) { _bodies.add(body); }

    /// Both allow for the overlap that contacts leave.
    bool isClearOfWalls(const Disk& body) const;
    bool isClearOfBodies(const Disk& body) const;

    /// Its centre, moved off any walls that it overlaps.
    Vec2 offWalls(const Disk& body) const { return throng::offWalls(_floor, body.centre, body.radius); }

    /// The nearest free place: out of an obstacle by its nearest side, and not through a wall if that
    /// can be helped. None if there is no room anywhere near.
    std::optional<Vec2> nearestRoom(const Disk& body) const;

private:
    const Floor& _floor;
    DiskGrid _bodies;
};

} // namespace throng
