#include "core/navigation/districts.h"

namespace throng {

Districts::Districts(const Floor& floor, double width)
    : _ofTriangle(floor.mesh().edgeCount() / 3, Mesh::none) {
    const Mesh& mesh = floor.mesh();
    std::vector<Mesh::Edge> open;
    for (Mesh::Edge first = 0; first < mesh.edgeCount(); first += 3)
        for (open.push_back(first); !open.empty();) {
            const Mesh::Edge entry = open.back();
            open.pop_back();
            if (_ofTriangle[entry / 3] != Mesh::none)
                continue;
            _ofTriangle[entry / 3] = first;
            for (const Mesh::Edge edge : {entry, Mesh::next(entry), Mesh::previous(entry)})
                if (mesh.leadsOn(edge) && lengthSquared(mesh.to(edge) - mesh.from(edge)) >= squared(width))
                    open.push_back(mesh.twin(edge));
        }
}

bool Districts::joins(const Floor& floor, Vec2 point, std::span<const Vec2> spots) const {
    const Mesh::Edge own = _ofTriangle[floor.locate(point) / 3];
    return std::ranges::any_of(spots, [&](Vec2 spot) { return _ofTriangle[floor.locate(spot) / 3] == own; });
}

} // namespace throng
