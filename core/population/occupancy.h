#pragma once

#include "core/navigation/destination.h"
#include "core/state/access.h"
#include "geometry/disk_grid.h"
#include "geometry/floor.h"

namespace throng {

/// A body on a chart.
struct Footprint : Disk {
    ChartIndex chart = 0;
};

inline Footprint footprintOf(Situation world, BodyIndex body) {
    return {world.diskOf(body), world.bodies().chart[body]};
}

/// The ground that bodies take up, for finding room for more.
class Occupancy {
public:
    Occupancy(const RouteMap& map, double largestRadius) : _map(map), _bodies(2 * largestRadius + 0.1) {}

    void add(const Footprint& body) { _bodies.add(body, heightOf(body)); }

    /// Both allow for the overlap that contacts leave.
    bool isClearOfWalls(const Footprint& body) const;
    bool isClearOfBodies(const Footprint& body) const;

    /// Its centre, moved off any walls that it overlaps.
    Vec2 offWalls(const Footprint& body) const {
        return throng::offWalls(_map.chart(body.chart).floor(), body.centre, body.radius);
    }

    /// The nearest free place on its patch: out of an obstacle by its nearest side, and not through a wall if
    /// that can be helped. None if there is no room anywhere near.
    std::optional<Vec2> nearestRoom(Footprint body) const;

private:
    double heightOf(const Footprint& body) const {
        return _map.isSingle() ? 0 : _map.building().heightAt(_map.patchOf(body.chart), body.centre);
    }

    const RouteMap& _map;
    DiskGrid _bodies;
};

} // namespace throng
