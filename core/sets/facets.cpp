#include "core/sets/facets.h"

#include <unordered_map>

namespace throng {
namespace {

std::vector<SetFacet> withoutWalls(std::vector<SetFacet> facets) {
    std::erase_if(facets, [](const SetFacet& facet) { return !facet.isGentlerThan(steepestSurface); });
    facets.shrink_to_fit();
    return facets;
}

std::vector<Box> boxesOf(std::span<const SetFacet> facets) {
    std::vector<Box> boxes;
    boxes.reserve(facets.size());
    for (const SetFacet& facet : facets)
        boxes.push_back(boundsOf(facet.corners));
    return boxes;
}

bool covers(const SetFacet& facet, Vec2 point) {
    const auto& [a, b, c] = facet.corners;
    const double area = facet.area();
    return std::min({sideOf(a, b, point) / area, sideOf(b, c, point) / area, sideOf(c, a, point) / area}) >
           -1e-9;
}

} // namespace

std::vector<std::optional<ObjectRole>> rolesOf(const SetModel& model, const Set& set) {
    std::unordered_map<std::string_view, ObjectRole> marks;
    for (const MarkedObject& object : set.objects)
        marks[object.name] = object.role;
    std::vector<std::optional<ObjectRole>> roles;
    for (const SetObject& object : model.objects) {
        const auto mark = marks.find(object.name);
        roles.push_back(mark != marks.end() ? std::optional(mark->second)
                        : object.isOpen     ? std::optional(ObjectRole::Ignored)
                                            : std::nullopt);
    }
    return roles;
}

std::vector<SetFacet> facetsOf(const SetModel& model, const Set& set) {
    const std::vector<std::optional<ObjectRole>> roles = rolesOf(model, set);
    std::vector<SetFacet> facets;
    for (const SetMesh& mesh : model.meshes) {
        if (roles[mesh.object] == ObjectRole::Ignored)
            continue;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            SetFacet& facet = facets.emplace_back(SetFacet{{}, {}, mesh.object});
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const animation::Vec3 position = mesh.positions[mesh.indices[first + corner]];
                facet.corners[corner] = {position.x, -position.z};
                facet.heights[corner] = position.y;
            }
        }
    }
    return facets;
}

SetSurfaces::SetSurfaces(std::vector<SetFacet> facets)
    : _facets(withoutWalls(std::move(facets))), _index(boxesOf(_facets)) {}

const SetFacet* SetSurfaces::nearest(Vec2 point, double z, double direction) const {
    const SetFacet* found = nullptr;
    double least = infinity;
    for (const std::size_t index : _index.overlapping({point, point}))
        if (const SetFacet& facet = _facets[index]; covers(facet, point))
            if (const double away = direction * (facet.heightAt(point) - z); away >= 0 && away < least) {
                least = away;
                found = &facet;
            }
    return found;
}

} // namespace throng
