#include "core/formats/glb/meshes.h"

#include "geometry/boolean.h"
#include "geometry/portable_math.h"

namespace throng::glb {
namespace {

Float3 floats(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Float3 normalised(double x, double y, double z) {
    const double size = std::sqrt(x * x + y * y + z * z);
    return floats(x / size, y / size, z / size);
}

void addFace(Mesh& mesh, std::initializer_list<Float3> corners, const Float3& normal) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), corners);
    mesh.normals.resize(mesh.positions.size(), normal);
    for (std::uint32_t corner = 2; corner < corners.size(); ++corner)
        mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
}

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

void addCapsule(Mesh& mesh, const Capsule& shape) {
    constexpr std::uint32_t sides = 12;
    constexpr std::uint32_t ringsInCap = 4;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t ring = 0; ring < 2 * ringsInCap; ++ring) {
        const bool upper = ring >= ringsInCap;
        const double radius = upper ? shape.upperRadius : shape.lowerRadius;
        const double cap = radius * shape.roundness;
        const Vec2 slope = directionAt(pi / 2 * ((upper ? ring - 1.0 : ring) / (ringsInCap - 1) - 1));
        const double y = (upper ? shape.top - cap : shape.bottom + cap) + cap * slope.y;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec2 out = directionAt(2 * pi * side / sides) * slope.x;
            mesh.positions.push_back(
                floats(shape.x + out.x * radius, y, shape.z - out.y * radius * shape.depth));
            mesh.normals.push_back(normalised(out.x, slope.y / shape.roundness, -out.y / shape.depth));
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < 2 * ringsInCap; ++ring)
        for (std::uint32_t side = 0; side < sides; ++side) {
            const std::uint32_t here = first + ring * sides + side;
            const std::uint32_t next = first + ring * sides + (side + 1) % sides;
            // The first and the last ring are single points.
            if (ring > 0)
                mesh.indices.insert(mesh.indices.end(), {here, next, next + sides});
            if (ring + 2 < 2 * ringsInCap)
                mesh.indices.insert(mesh.indices.end(), {here, next + sides, here + sides});
        }
}

} // namespace

Mesh prismOver(std::span<const Polygon> shapes, Vec2 origin, double bottom, double top) {
    const auto at = [&](Vec2 point, double height) {
        return floats(point.x - origin.x, height, origin.y - point.y);
    };
    const std::vector<Polygon> outlines = merged(shapes);
    Mesh mesh;
    for (const auto& corners : trianglesOf(outlines)) {
        addFace(mesh, {at(corners[0], top), at(corners[1], top), at(corners[2], top)}, {0, 1, 0});
        addFace(mesh, {at(corners[2], bottom), at(corners[1], bottom), at(corners[0], bottom)}, {0, -1, 0});
    }
    for (const Polygon& outline : outlines)
        forEachSide(outline, [&](const Segment& side) {
            const Vec2 outward = -leftOf(unit(side.to - side.from, {1, 0}));
            addFace(mesh, {at(side.from, bottom), at(side.to, bottom), at(side.to, top), at(side.from, top)},
                    floats(outward.x, 0, -outward.y));
        });
    return mesh;
}

Figure makeFigure() {
    Figure figure;
    addCapsule(figure.clothes, {0, 0, 0.8, 1.47, 0.135, 0.16, 0.7, 0.6});
    for (const double side : {-1, 1}) {
        addCapsule(figure.clothes, {side * 0.16, 0, 0.8, 1.43, 0.034, 0.04, 1.3});
        addCapsule(figure.dark, {side * 0.066, 0, 0.02, 0.95, 0.046, 0.066, 1.15});
        addCapsule(figure.dark, {side * 0.066, 0.045, 0, 0.08, 0.05, 0.045, 2.4, 0.7});
    }
    addCapsule(figure.head, {0, 0.015, 1.47, 1.72, 0.085, 0.095, 1.1, 1.15});
    addCapsule(figure.dark, {0, -0.012, 1.545, 1.745, 0.09, 0.102, 1.08, 0.9});
    return figure;
}

} // namespace throng::glb
