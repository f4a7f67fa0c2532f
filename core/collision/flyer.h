#pragma once

// What goes into a flight of disks, and what comes out.

#include "core/collision/bodies.h"
#include "geometry/layers.h"
#include "geometry/wall_index.h"

namespace throng {

/// An index into the flyers of one flight.
using FlyerIndex = std::uint32_t;

struct Motion {
    Vec2 position;
    Vec2 velocity;

    bool operator==(const Motion&) const = default;
};

/// Where in a building a flyer is.
struct Deck {
    std::uint32_t chart = 0;
    float height = 0;

    bool meets(const Deck& other) const { return chart == other.chart || areLevel(height, other.height); }
    bool operator==(const Deck&) const = default;
};

/// A body that keeps its velocity until it hits something.
struct Flyer {
    Motion motion;
    double radius = 0.2;
    double mass = 1;
    float bounce = 0; ///< As in `Bodies`.
    Drive drive = Drive::Free;
    Deck deck = {};
};

/// The walls of one chart.
struct Enclosure {
    const WallIndex* walls;
    std::span<const Segment> ballWalls; ///< The same walls in the same order, as `trueWalls` gives them.

    const Segment& wallFor(Drive drive, WallIndex::Id id) const {
        return drive == Drive::Free ? ballWalls[id] : walls->walls()[id];
    }
};

/// What flyers fly in.
struct Arena {
    std::span<const Enclosure> enclosures; ///< By chart.
    double restitution = 1;                ///< Of balls.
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
