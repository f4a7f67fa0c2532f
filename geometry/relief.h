#pragma once

#include "geometry/mesh.h"
#include "geometry/segment.h"

#include <array>
#include <span>

namespace throng {

/// A surface through some points: flat on each of their Delaunay triangles, and outside these as high as the
/// nearest point of their rim. With no points it is 0 everywhere.
class Relief {
public:
    Relief() = default;
    Relief(std::span<const Vec2> points, std::span<const double> heights);

    bool isFlat() const { return _heights.empty(); }

    double heightAt(Vec2 point) const { return isFlat() ? 0 : planeAt(point).height; }

    /// Points uphill, and is as long as the ground is steep.
    Vec2 slopeAt(Vec2 point) const { return isFlat() ? Vec2{} : planeAt(point).slope; }

    /// Counter-clockwise.
    std::vector<std::array<Vec2, 3>> triangles() const;

private:
    struct Plane {
        double height;
        Vec2 slope;
    };

    Plane planeAt(Vec2 point) const;
    bool isGiven(Mesh::Edge leaving) const { return !std::isnan(_heights[_mesh.origin(leaving)]); }
    bool isInside(Mesh::Edge triangle) const;

    Mesh _mesh;
    MeshHints _hints;
    std::vector<double> _heights; ///< By vertex. The far ones that close the mesh have none.
    std::vector<Mesh::Edge> _rim;
    double _anyHeight = 0;
};

} // namespace throng
