#pragma once

// What goes into a flight of disks, and what comes out.

#include "core/collision/bodies.h"
#include "geometry/wall_index.h"

namespace throng {

/// An index into the flyers of one flight.
using FlyerIndex = std::uint32_t;

struct Motion {
    Vec2 position;
    Vec2 velocity;

    bool operator==(const Motion&) const = default;
};

/// A body that keeps its velocity until it hits something.
struct Flyer {
    Motion motion;
    double radius = 0.2;
    double mass = 1;
    float bounce = 0; ///< As in `Bodies`.
    Drive drive = Drive::Free;
};

/// What flyers fly in.
struct Arena {
    const WallIndex& walls;
    std::span<const Segment> ballWalls; ///< The same walls in the same order, as `trueWalls` gives them.
    double restitution = 1;             ///< Of balls.

    const Segment& wallFor(Drive drive, WallIndex::Id id) const {
        return drive == Drive::Free ? ballWalls[id] : walls.walls()[id];
    }
};

/// A straight piece of a flyer's way.
struct Leg {
    FlyerIndex flyer = 0;
    double until = 0; ///< Seconds into the step.
    Motion last;      ///< At that time.

    Vec2 positionAt(double time) const { return last.position - last.velocity * (until - time); }
};

/// A bounce of two bodies off each other.
struct Hit {
    Impact impact;
    double closingSpeed = 0;
};

/// Both lists are in the order of time.
struct FlightLog {
    std::vector<Leg> legs; ///< Those that ended in a bounce.
    std::vector<Hit> hits;

    void clear() {
        legs.clear();
        hits.clear();
    }
};

} // namespace throng
