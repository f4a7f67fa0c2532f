#pragma once

// Which way people face as they move.

#include "core/collision/bodies.h"
#include "core/steering/float2.h"

#include <span>

namespace throng {

/// How someone looks as they move.
struct alignas(32) Posture {
    Float2 heading{Vec2{1, 0}};
    Float2 facing; ///< Where they would look if they stood; null to stay as they are.
    Float2 lastHeading{Vec2{1, 0}};
    Float2 acceleration;
};

/// What someone did in a step.
struct Tread {
    Float2 velocity;
    Float2 wish; ///< The direction of their route; null while they stand.
};

/// Turns the heading of each of these bodies to follow their tread, which is at the same place in its list.
/// Slow steps are shuffles, in which people keep facing their way.
void turnHeadings(std::span<const BodyIndex> bodies, std::span<const Tread> treads, double seconds,
                  std::span<Posture> postures);

} // namespace throng
