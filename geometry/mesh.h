#pragma once

#include "geometry/box.h"
#include "geometry/vec2.h"

#include <cstdint>
#include <vector>

namespace throng {

/// Triangles that cover the plane, as half-edges. Edges 3t, 3t + 1 and 3t + 2 run counter-clockwise
/// round triangle t, and any of them stands for that triangle.
struct Mesh {
    using Edge = std::int32_t;
    using Vertex = std::int32_t;
    static constexpr std::int32_t none = -1;

    struct HalfEdge {
        Vertex origin = none;
        Edge twin = none;
        bool border = false; ///< Whether it lies on one of the rings.
    };

    std::vector<Vec2> points;
    std::vector<HalfEdge> edges;
    std::vector<bool> enclosed; ///< For each triangle: whether an odd number of rings go round it.

    static Edge next(Edge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static Edge previous(Edge edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

    Edge edgeCount() const { return static_cast<Edge>(edges.size()); }
    Vertex origin(Edge edge) const { return edges[edge].origin; }
    Edge twin(Edge edge) const { return edges[edge].twin; }
    bool isBorder(Edge edge) const { return edges[edge].border; }
    bool isEnclosed(Edge edge) const { return enclosed[edge / 3]; }
    bool leadsOn(Edge edge) const { return !isBorder(edge) && twin(edge) != none; }
    Vec2 from(Edge edge) const { return points[origin(edge)]; }
    Vec2 to(Edge edge) const { return from(next(edge)); }

    /// The next edge counter-clockwise that leaves the same vertex.
    Edge turnedLeft(Edge edge) const { return twin(previous(edge)); }

    /// The triangle that holds the point, found by walking from the triangle of `hint`.
    Edge locate(Vec2 point, Edge hint) const;
};

/// A triangle for each cell of a grid over a mesh, from which `Mesh::locate` has not far to walk.
class MeshHints {
public:
    MeshHints() = default;
    MeshHints(const Mesh& mesh, const Box& bounds);

    Mesh::Edge near(Vec2 point) const { return _triangles[cellOf(point)]; }

private:
    int cellOf(Vec2 point) const {
        const auto index = [&](double cells) {
            return static_cast<int>(std::clamp(cells, 0.0, _perSide - 1.0));
        };
        return index((point.y - _low.y) * _perMetre.y) * _perSide + index((point.x - _low.x) * _perMetre.x);
    }

    Vec2 _low;
    Vec2 _perMetre;
    int _perSide = 1;
    std::vector<Mesh::Edge> _triangles;
};

/// The nearest point whose coordinates are multiples of 2^-24 m, as those of a mesh are.
Vec2 onMeshGrid(Vec2 point);

/// `sideOf` for points on the mesh grid, by arithmetic on whole numbers.
double sideInGridSteps(Vec2 from, Vec2 to, Vec2 point);

/// `sideOf` for points on the mesh grid, with an exact sign, and the ten digits that a Delaunay test needs.
inline double exactSideOf(Vec2 from, Vec2 to, Vec2 point) {
    const double left = (to.x - from.x) * (point.y - from.y);
    const double right = (to.y - from.y) * (point.x - from.x);
    const bool certain = std::abs(left - right) >= 1e-5 * (std::abs(left) + std::abs(right));
    return certain ? left - right : sideInGridSteps(from, to, point);
}

} // namespace throng
