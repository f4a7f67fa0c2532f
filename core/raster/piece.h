#pragma once

// What there is to draw, in metres and with y up.

#include "core/animation/transform.h"
#include "core/raster/texture.h"

#include <algorithm>
#include <limits>
#include <span>

namespace throng::raster {

using animation::Vec3;

inline constexpr float endless = std::numeric_limits<float>::infinity();

struct Bounds {
    Vec3 low{endless, endless, endless};
    Vec3 high{-endless, -endless, -endless};

    bool empty() const { return low.x > high.x; }
    Vec3 centre() const { return (low + high) * 0.5F; }

    /// How far it extends from its centre along a direction, times that direction's length.
    float reachAlong(Vec3 way) const {
        return dot(high - low, {std::abs(way.x), std::abs(way.y), std::abs(way.z)}) / 2;
    }

    void add(Vec3 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
};

struct Surface {
    enum class Back : std::uint8_t {
        Unseen,
        Seen,
        Section ///< The inside of a solid that has been cut open.
    };

    Rgba colour = splat(1);
    Rgba glow = {};
    const Texture* texture = nullptr; ///< Multiplies the colour.
    Back back = Back::Unseen;
    bool isOpaque = true;
    float cutoff = 0; ///< If above 0, it is opaque where its opacity is above this, and absent elsewhere.
    bool castsShadow = true;
    bool isPaved = false; ///< With faint squares of a metre, which show its scale and how the camera moves.
};

/// Triangles of one surface, counter-clockwise when seen from outside. It owns none of its arrays.
struct Piece {
    std::span<const Vec3> positions;
    std::span<const Vec3> normals; ///< May be empty, as may the next.
    std::span<const Uv> uvs;
    std::span<const std::uint32_t> indices;
    Bounds bounds;
    Vec3 shift = {};         ///< Is added to the positions and the bounds.
    float ceiling = endless; ///< What is higher is cut away.
    Surface surface = {};
    std::uint64_t owner = 0; ///< For picking.
};

} // namespace throng::raster
