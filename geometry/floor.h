#pragma once

#include "geometry/mesh.h"
#include "geometry/polygon.h"
#include "geometry/wall_index.h"

namespace throng {

/// The free ground: an area less its obstacles, as walls and as triangles.
///
/// Each place where the ground narrows is an edge of the mesh. So a disk can follow a line, bending
/// round what it meets, exactly if the line crosses no wall and no edge shorter than the disk is wide.
class Floor {
public:
    /// With no `area` the floor is the whole plane. The promise above holds for disks up to `widestBody`.
    /// The `additions` are free ground whatever else is there.
    Floor(const Polygon* area, std::span<const Polygon> obstacles, double widestBody = 2,
          std::span<const Polygon> additions = {});

    /// Each has free ground on its left.
    const WallIndex& walls() const { return _walls; }
    const Mesh& mesh() const { return _mesh; }
    double widestBody() const { return _widestBody; }

    /// The triangle that holds the point.
    Mesh::Edge locate(Vec2 point) const;
    bool isFree(Mesh::Edge triangle) const { return _mesh.isEnclosed(triangle) == _bounded; }
    bool isFree(Vec2 point) const { return _walls.walls().empty() ? !_bounded : isFree(locate(point)); }
    bool hasRoom(Vec2 centre, double radius) const;

    struct Passage {
        double width = infinity;          ///< Of the narrowest gap on the way; 0 if a wall is.
        Mesh::Edge triangle = Mesh::none; ///< Where it ends.
    };

    /// Follows a straight line from free ground, giving up at a gap under `leastWidth`.
    Passage passage(Vec2 from, Vec2 to, double leastWidth) const;
    bool isOpen(Vec2 from, Vec2 to, double width) const { return passage(from, to, width).width >= width; }

    /// The edges of the mesh that such a line crosses, up to any wall. It comes from the left of each.
    std::vector<Mesh::Edge> edgesCrossed(Vec2 from, Vec2 to) const;

    /// The narrowest gap on the roomiest way from a point to any of some others; none if walls part them.
    std::optional<Segment> bottleneck(Vec2 from, std::span<const Vec2> to) const;

    /// Starts to bring the triangles round these points into the cache.
    void prefetchTrianglesAt(std::span<const Vec2> points) const;

private:
    template <class Visit>
    Passage follow(Vec2 from, Vec2 to, double leastWidth, Visit visit) const;

    bool _bounded;
    double _widestBody;
    WallIndex _walls;
    Mesh _mesh;
    MeshHints _hints;
};

} // namespace throng
