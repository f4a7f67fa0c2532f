#include "geometry/mesh.h"

namespace throng {
namespace {

constexpr double gridScale = 0x1p24;

__int128 gridSteps(double from, double to) {
    return static_cast<std::int64_t>(to * gridScale) - static_cast<std::int64_t>(from * gridScale);
}

} // namespace

Vec2 onMeshGrid(Vec2 point) {
    return Vec2{std::floor(point.x * gridScale + 0.5), std::floor(point.y * gridScale + 0.5)} *
           (1 / gridScale);
}

double sideInGridSteps(Vec2 from, Vec2 to, Vec2 point) {
    const __int128 exact = gridSteps(from.x, to.x) * gridSteps(from.y, point.y) -
                           gridSteps(from.y, to.y) * gridSteps(from.x, point.x);
    return static_cast<double>(exact) / (gridScale * gridScale);
}

Mesh::Edge Mesh::locate(Vec2 point, Edge start) const {
    point = onMeshGrid(point);
    const auto leadsOn = [&](Edge edge) {
        return twin(edge) != none && exactSideOf(from(edge), to(edge), point) < 0;
    };
    Edge entry = leadsOn(start) ? twin(start) : start;
    // Always trying the same side first can circle for ever in a mesh that is not Delaunay.
    for (std::uint32_t dice = 1;; dice = dice * 1664525U + 1013904223U) {
        const bool leftFirst = (dice >> 31U) != 0;
        const Edge first = leftFirst ? previous(entry) : next(entry);
        const Edge second = leftFirst ? next(entry) : previous(entry);
        if (leadsOn(first))
            entry = twin(first);
        else if (leadsOn(second))
            entry = twin(second);
        else
            return entry;
    }
}

} // namespace throng
