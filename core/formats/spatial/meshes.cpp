#include "core/formats/spatial/meshes.h"

#include "geometry/boolean.h"
#include "geometry/portable_math.h"

namespace throng::spatial {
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

void addPrism(Mesh& mesh, const Prism& prism, Vec2 origin) {
    const auto at = [&](Vec2 point, double height) {
        return floats(point.x - origin.x, height + prism.liftAt(point), origin.y - point.y);
    };
    const double top = prism.top;
    const double bottom = prism.bottom;
    const Float3 up = normalised(-prism.slope.x, 1, prism.slope.y);
    const Float3 down = normalised(prism.slope.x, -1, -prism.slope.y);
    const std::vector<Polygon> outlines = merged(prism.shapes);
    for (const auto& corners : trianglesOf(outlines)) {
        addFace(mesh, {at(corners[0], top), at(corners[1], top), at(corners[2], top)}, up);
        addFace(mesh, {at(corners[2], bottom), at(corners[1], bottom), at(corners[0], bottom)}, down);
    }
    for (const Polygon& outline : outlines)
        forEachSide(outline, [&](const Segment& side) {
            const Vec2 outward = -leftOf(unit(side.to - side.from, {1, 0}));
            addFace(mesh, {at(side.from, bottom), at(side.to, bottom), at(side.to, top), at(side.from, top)},
                    floats(outward.x, 0, -outward.y));
        });
}

/// A share to the power of 2.4, by Newton's method, since `pow` rounds differently from system to system.
double withGamma(double share) {
    double fifthRoot = 1;
    for (int round = 0; round < 20; ++round)
        fifthRoot = (4 * fifthRoot + squared(share / squared(fifthRoot))) / 5;
    return squared(share) * fifthRoot;
}

} // namespace

Mesh meshOf(std::span<const Prism> prisms, Vec2 origin) {
    Mesh mesh;
    for (const Prism& prism : prisms)
        addPrism(mesh, prism, origin);
    return mesh;
}

Mesh meshOf(const Capsule& shape) {
    constexpr std::uint32_t sides = 16;
    constexpr std::uint32_t ringsInCap = 4;
    Mesh mesh;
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
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            // The first and the last ring are single points.
            if (ring > 0)
                mesh.indices.insert(mesh.indices.end(), {here, next, next + sides});
            if (ring + 2 < 2 * ringsInCap)
                mesh.indices.insert(mesh.indices.end(), {here, next + sides, here + sides});
        }
    return mesh;
}

Mesh moved(Mesh mesh, Axis axis, double degrees, const std::array<double, 3>& shift) {
    const auto first = (static_cast<std::size_t>(axis) + 1) % 3;
    const auto second = (first + 1) % 3;
    for (auto* vectors : {&mesh.positions, &mesh.normals})
        for (Float3& vector : *vectors) {
            const Vec2 turned = rotated({vector[first], vector[second]}, directionAt(toRadians(degrees)));
            vector[first] = static_cast<float>(turned.x);
            vector[second] = static_cast<float>(turned.y);
        }
    for (Float3& position : mesh.positions)
        position = floats(position[0] + shift[0], position[1] + shift[1], position[2] + shift[2]);
    return mesh;
}

Mesh joined(std::initializer_list<Mesh> meshes) {
    Mesh whole;
    for (const Mesh& mesh : meshes) {
        for (const std::uint32_t index : mesh.indices)
            whole.indices.push_back(index + static_cast<std::uint32_t>(whole.positions.size()));
        whole.positions.insert(whole.positions.end(), mesh.positions.begin(), mesh.positions.end());
        whole.normals.insert(whole.normals.end(), mesh.normals.begin(), mesh.normals.end());
    }
    return whole;
}

std::array<double, 3> linearOf(Colour colour) {
    const auto channel = [&](unsigned shift) {
        const double value = (colour >> shift & 0xffU) / 255.0;
        const double linear = value <= 0.04045 ? value / 12.92 : withGamma((value + 0.055) / 1.055);
        return std::round(linear * 1e5) / 1e5;
    };
    return {channel(16), channel(8), channel(0)};
}

Vec2 anchorFor(const Box& ground, Vec2 origin) {
    // Beyond this many metres a 32-bit float steps by half a millimetre or more.
    constexpr double farAway = 4096;
    const Vec2 offset = ground.empty() ? Vec2{} : ground.centre() - origin;
    if (length(offset) <= farAway)
        return {};
    return {std::round(offset.x / 1000) * 1000, std::round(offset.y / 1000) * 1000};
}

} // namespace throng::spatial
