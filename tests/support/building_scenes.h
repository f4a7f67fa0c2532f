#pragma once

// Scenes of several levels, for the tests, the trials and the benchmarks.

#include "tests/support/sketch.h"

namespace throng {

/// A straight link along x, between two values of y.
Link linkAlongX(ActorId from, double x0, ActorId to, double x1, double south, double north,
                LinkKind kind = LinkKind::Stair);

/// Two levels of 30 by 12 m, one 3.4 m above the other, with no link yet.
struct TwoFloors : Sketch {
    ActorId low = addLevel(0, box(-12, -6, 18, 6));
    ActorId high = addLevel(3.4, box(-12, -6, 18, 6));

    /// Up from x = 0, with twenty steps if it is a stair.
    ActorId link(double south, double north, LinkKind kind = LinkKind::Stair) {
        return add(linkAlongX(low, 0, high, 5.8, south, north, kind));
    }

    /// Goes on to a level.
    TwoFloors& on(ActorId id) {
        level = id;
        return *this;
    }
};

/// 150 people who go up or down a stair of that width.
TwoFloors crowdOnStair(double width, bool up);

/// Storeys of 24 by 14 m and 3 m in height over a hall with exits. Each stairwell has two flights a storey,
/// with a half landing.
Sketch tower(int storeys, std::size_t peopleOnEach, int stairwells = 2, double stairWidth = 1.2);

/// Two to four levels joined by all kinds of link and by lifts, with people who have errands all over it.
Scene randomBuilding(std::uint64_t seed);

} // namespace throng
