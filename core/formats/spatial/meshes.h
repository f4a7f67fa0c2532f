#pragma once

// The shapes of a 3-D export, in glTF's axes: y is up, and the scene's north is -z.

#include "core/scene/scene.h"

#include <array>
#include <cstdint>

namespace throng::spatial {

using Float3 = std::array<float, 3>;

/// Triangles, counter-clockwise when seen from outside.
struct Mesh {
    std::vector<Float3> positions;
    std::vector<Float3> normals;
    std::vector<std::uint32_t> indices;
};

/// The union of some shapes between two parallel planes. Its sides are upright.
struct Prism {
    std::vector<Polygon> shapes;
    double bottom; ///< At the pivot, as is the top.
    double top;
    Vec2 slope = {}; ///< Points uphill, and is as long as the planes are steep.
    Vec2 pivot = {};

    double liftAt(Vec2 point) const { return dot(slope, point - pivot); }
};

/// With the scene's point `origin` at its own origin.
Mesh meshOf(std::span<const Prism> prisms, Vec2 origin);

/// A rounded, upright limb.
struct Capsule {
    double x;
    double z;
    double bottom;
    double top;
    double lowerRadius; ///< From side to side.
    double upperRadius;
    double depth = 1;     ///< From front to back, against the width.
    double roundness = 1; ///< The height of the caps, against the radius.
};

Mesh meshOf(const Capsule& shape);

enum class Axis : std::uint8_t { X, Y, Z };

/// Turned counter-clockwise about an axis through the origin, and then shifted.
Mesh moved(Mesh mesh, Axis axis, double degrees, const std::array<double, 3>& shift);
Mesh joined(std::initializer_list<Mesh> meshes);

/// Red, green and blue. The 3-D formats' colours are linear, and the scene's are sRGB.
std::array<double, 3> linearOf(Colour colour);

/// How far from `origin` to measure 32-bit floats within this ground: not at all, unless they would be
/// coarse.
Vec2 anchorFor(const Box& ground, Vec2 origin);

} // namespace throng::spatial
