#pragma once

// The laws of those who move by thrust, after Reynolds: each urge asks for an acceleration, and the
// thrust is shared out among them in order of priority.

#include "core/navigation/route.h"

namespace throng {

struct Claim {
    double priority = 0; ///< 0 gets nothing.
    Vec2 acceleration;
};

/// Serves the higher priorities first, and equal ones together, until the thrust is used up.
Vec2 shareOut(double thrust, std::span<Claim> claims);

/// Turns a glider off the walls that it would meet within `reach` metres: to the side of its `wish`, or
/// with none by the smaller turn.
Vec2 swerveFromWalls(const Floor& floor, const Disk& body, Vec2 velocity, Vec2 wish, double thrust,
                     double reach);

/// Away from the nearest wall: of length 1 at the wall, and fading to nothing at `range`.
Vec2 awayFromWalls(const WallIndex& walls, Vec2 point, double range);

/// The push away from one neighbour as a share of the thrust: for being close, and for closing in.
/// `spacing` is the gap that is wanted between the two bodies.
Vec2 separationFrom(Vec2 offset, Vec2 closing, double touching, double spacing);

/// How far ahead `separationFrom` looks, in seconds.
inline constexpr double separationHorizon = 0.6;

} // namespace throng
