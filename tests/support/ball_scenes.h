#pragma once

// Scenes of balls, for tests and benchmarks.

#include "tests/support/sketch.h"

namespace throng {

/// The reference holds until the next actor is added.
Agent& addBall(Sketch& sketch, Vec2 position, Vec2 velocity, double radius = 0.2,
               std::optional<double> mass = {});

/// The side of the square that so many balls of radius 0.2 m cover `packing` of.
double sideOfGas(std::size_t count, double packing);

/// About so many balls in that square, whose corner is the origin. Each part of a velocity is drawn from a
/// normal distribution with a standard deviation of `speed`. The area is the first actor.
Sketch gas(std::size_t count, double packing, CollisionEngine engine, double speed = 1);

} // namespace throng
