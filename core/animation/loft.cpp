#include "core/animation/loft.h"

#include "geometry/portable_math.h"

#include <algorithm>
#include <map>

namespace throng::animation {
namespace {

/// Corners that fill the square from -1 to 1, with a flat side and no corner at the front and at the back.
std::vector<Vec2> outlineOf(int sides, double squareness) {
    std::vector<Vec2> corners;
    Vec2 most;
    for (int side = 0; side < sides; ++side) {
        Vec2 corner = directionAt(2 * pi * (side + 0.5) / sides - pi / 2);
        corner = lerp(corner, corner / std::max(std::abs(corner.x), std::abs(corner.y)), squareness);
        most = {std::max(most.x, corner.x), std::max(most.y, std::abs(corner.y))};
        corners.push_back(corner);
    }
    for (Vec2& corner : corners)
        corner = {corner.x / most.x, corner.y / most.y};
    return corners;
}

Vertex vertexOf(const Ring& ring, Vec2 corner, Vec3 axis) {
    const Vec3 across = axis == upward ? forward : upward;
    const float deep = corner.y * ring.depth;
    const auto other = static_cast<std::uint16_t>(ring.share > 0 ? ring.otherJoint : 0);
    return {.position =
                ring.centre + leftward * (corner.x * ring.width) + across * deep + axis * (deep * ring.slant),
            .normal = {},
            .joints = {static_cast<std::uint16_t>(ring.joint), other, 0, 0},
            .weights = {1 - ring.share, ring.share, 0, 0}};
}

void addTube(const Tube& tube, Detail detail, std::vector<SkinnedMesh>& meshes) {
    const std::vector<Vec2> outline =
        outlineOf(detail == Detail::Near ? tube.sides : tube.farSides, tube.squareness);
    std::vector<Ring> rings = tube.rings;
    std::erase_if(rings, [&](const Ring& ring) { return ring.isFine && detail == Detail::Far; });

    std::vector<Vertex> vertices;
    std::vector<std::size_t> firsts;
    for (const Ring& ring : rings) {
        firsts.push_back(vertices.size());
        for (std::size_t corner = 0; corner < (ring.width > 0 ? outline.size() : 1); ++corner)
            vertices.push_back(vertexOf(ring, outline[corner], tube.axis));
    }
    const auto numberOf = [&](std::size_t ring, std::size_t corner) {
        return firsts[ring] + (rings[ring].width > 0 ? corner % outline.size() : 0);
    };

    const bool isInsideOut =
        (dot(rings.back().centre - rings.front().centre, tube.axis) > 0) == (tube.axis == upward);
    std::vector<std::pair<int, std::array<std::size_t, 3>>> triangles;
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring)
        for (std::size_t corner = 0; corner < outline.size(); ++corner) {
            const std::array quad{numberOf(ring, corner), numberOf(ring, corner + 1),
                                  numberOf(ring + 1, corner + 1), numberOf(ring + 1, corner)};
            // The diagonals mirror each other, so that the two sides are shaded alike.
            const std::size_t turn = 2 * corner + 1 < outline.size() ? 0 : 1;
            for (const std::size_t first : {turn, turn + 2}) {
                std::array triangle{quad[first], quad[(first + 1) % 4], quad[(first + 2) % 4]};
                if (isInsideOut)
                    std::swap(triangle[0], triangle[2]);
                if (triangle[0] != triangle[1] && triangle[1] != triangle[2])
                    triangles.emplace_back(rings[ring].material, triangle);
            }
        }

    for (const auto& [material, triangle] : triangles) {
        const Vec3 corner = vertices[triangle[0]].position;
        const Vec3 normal =
            cross(vertices[triangle[1]].position - corner, vertices[triangle[2]].position - corner);
        for (const std::size_t vertex : triangle)
            vertices[vertex].normal += unit(normal) * std::sqrt(length(normal));
    }
    std::map<std::pair<int, std::size_t>, std::uint32_t> numbers;
    for (const auto& [material, triangle] : triangles)
        for (const std::size_t vertex : triangle) {
            SkinnedMesh& mesh = meshes[material];
            const auto [entry, isNew] = numbers.try_emplace({material, vertex}, mesh.vertices.size());
            if (isNew)
                mesh.vertices.emplace_back(vertices[vertex]).normal = unit(vertices[vertex].normal, upward);
            mesh.indices.push_back(entry->second);
        }
}

} // namespace

std::vector<SkinnedMesh> loft(std::span<const Tube> tubes, std::span<const Material> materials,
                              Detail detail) {
    std::vector<SkinnedMesh> meshes;
    for (const Material& material : materials)
        meshes.push_back({material.name, static_cast<int>(meshes.size())});
    for (const Tube& tube : tubes)
        if (detail == Detail::Near || tube.farSides > 0)
            addTube(tube, detail, meshes);
    std::erase_if(meshes, [](const SkinnedMesh& mesh) { return mesh.indices.empty(); });
    return meshes;
}

Tube mirrored(Tube tube, const std::function<int(int)>& twinOf) {
    for (Ring& ring : tube.rings) {
        ring.centre.x = -ring.centre.x;
        ring.joint = twinOf(ring.joint);
        ring.otherJoint = twinOf(ring.otherJoint);
    }
    return tube;
}

std::vector<Joint> jointsAt(std::vector<Joint> places) {
    for (auto joint = places.rbegin(); joint != places.rend(); ++joint)
        if (joint->parent != noJoint)
            joint->rest.translation = joint->rest.translation - places[joint->parent].rest.translation;
    return places;
}

} // namespace throng::animation
