#pragma once

// The shapes of a 3-D export, in glTF's axes: y is up, and the scene's north is -z.

#include "geometry/polygon.h"

#include <array>
#include <cstdint>

namespace throng::glb {

using Float3 = std::array<float, 3>;

/// Triangles, counter-clockwise when seen from outside.
struct Mesh {
    std::vector<Float3> positions;
    std::vector<Float3> normals;
    std::vector<std::uint32_t> indices;
};

/// The union of the shapes between two heights, with the scene's point `origin` at its own origin.
Mesh prismOver(std::span<const Polygon> shapes, Vec2 origin, double bottom, double top);

/// A person of this radius, who stands at the origin and faces +z, in parts of different colours.
struct Figure {
    static constexpr double radius = 0.2;

    Mesh clothes;
    Mesh head;
    Mesh dark; ///< Trousers, shoes and hair.
};

Figure makeFigure();

} // namespace throng::glb
