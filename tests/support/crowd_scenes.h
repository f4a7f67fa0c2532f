#pragma once

// The classic trials of a crowd model, for tests, validation and benchmarks.

#include "tests/support/sketch.h"

namespace throng {

/// A 10 m room whose east wall, from x = 10, has a door about y = 5, and an exit 5 m beyond.
Sketch roomWithDoor(std::size_t people, double width, double thickness = 0.2, std::uint64_t seed = 1);

/// Two 8 m rooms joined by a passage from x = 8 about y = 4. As many cross from each side.
Sketch twoRooms(std::size_t eachWay, double width, double length, std::uint64_t seed = 1);

/// A corridor 50 by 4 m with a crowd in each half, bound for the far end.
Sketch counterflow(std::size_t eachWay, std::uint64_t seed = 1);

/// Two corridors 4 m wide that cross at the origin, with a crowd in each arm.
Sketch crossing(std::size_t eachArm, std::uint64_t seed = 1);

/// Evenly round a circle, each bound for the opposite point.
Sketch circleSwap(int people, double radius);

/// A corridor 140 by 5 m whose first 90 m are filled.
Sketch filledCorridor(double density);

/// A corridor that runs east and turns left about the corner (leg, width).
Sketch bend(const std::vector<Vec2>& starts, double width, double leg);

/// A square with one person to the square metre, each bound for a random point of it.
Sketch plaza(std::size_t people);

/// Streets between so many by so many blocks of 10 m, with ten people at each block bound for one of twenty
/// crossings.
Sketch town(int blocks);

/// Blocks of 500 seats in a row, each a goal with a spectator before every seat. In every other block the
/// seats are on benches. For each block, so many stroll to and fro along the aisle in front of all, south of
/// y = -1.
Sketch stand(int blocks, std::size_t strollersEach);

/// The walls of a maze of 1.5 m cells, with one way between any two.
Sketch maze(int size, std::uint64_t seed);

/// A hall of 40 m round a pillar at (0, 3), with a source and an exit at each end. The ids from 1 are those
/// of the east and the west exit, and of the sources that lead there.
Sketch busyHall(double rateEachWay, double width = 12);

} // namespace throng
