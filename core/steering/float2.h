#pragma once

#include "geometry/vec2.h"

namespace throng {

/// A direction or a velocity kept in half the room, as vector loops read it. Never a position.
struct Float2 {
    float x = 0;
    float y = 0;

    Float2() = default;
    Float2(Vec2 value) : x(static_cast<float>(value.x)), y(static_cast<float>(value.y)) {}
    operator Vec2() const { return {x, y}; }
};

} // namespace throng
