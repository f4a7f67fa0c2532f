#pragma once

#include "core/collision/bodies.h"
#include "core/steering/float2.h"
#include "geometry/search_grid.h"

#include <limits>

namespace throng {

/// Where someone is and how they move.
struct Kinematics {
    /// Positions are whole numbers of this many metres, and wrap round. Their differences are as fine
    /// in survey coordinates as at the origin, which those of floats are not.
    static constexpr double resolution = 0x1p-14;

    static std::int32_t fixed(double coordinate) {
        return static_cast<std::int32_t>(static_cast<std::int64_t>(coordinate / resolution + 0x1p44));
    }

    static Kinematics of(Vec2 position, Vec2 velocity) {
        return {fixed(position.x), fixed(position.y), velocity};
    }
    static Kinematics ofSomeoneGone() { return {0, 0, Vec2{std::numeric_limits<double>::quiet_NaN(), 0}}; }

    std::int32_t x = 0;
    std::int32_t y = 0;
    Float2 velocity;
};

/// The rest of what can be seen of someone.
struct Intention {
    Float2 wish; ///< The direction of their route; null while they stand.
    float radius = 0;
    /// Their claim on attention: 1 while their request for way is urgent, -1 if they are too slight to dodge,
    /// else 0.
    float calling = 0;
};

/// What people can see of each other in one step: by body, and again sorted by place for vector loops.
struct CrowdView {
    /// A vector load may read this many slots past the last.
    static constexpr std::size_t padding = 16;

    // By body.
    std::vector<Kinematics> kinematics;
    std::vector<Intention> intentions;
    std::span<const double> heights; ///< Empty where there is only one patch.

    bool isAnySettled = false;

    // By the grid's slots.
    SearchGrid grid;
    std::vector<std::int32_t> body, x, y;
    std::vector<float> velocityX, velocityY, wishX, wishY, radius, calling;
    std::vector<float> height, layer; ///< Only if the grid has layers.

    /// Visits those in the box who are level with a body, and some others.
    void forEachNear(const Box& box, BodyIndex self, auto visit) const {
        grid.forEachNear(box, heights.empty() ? 0 : heights[self], heights, visit);
    }

    /// Makes room for all who are in the grid.
    void resize();

    /// Copies those in these slots from the arrays by body. `first` is a multiple of `padding`.
    void fill(std::size_t first, std::size_t end);
};

} // namespace throng
