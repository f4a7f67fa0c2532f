#include "geometry/boolean.h"

#include "geometry/triangulation.h"

#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/polygon/polygon.hpp>

namespace throng {
namespace {

// Boost.Geometry's own union works on raw doubles, and goes wrong where rotated shapes touch.
namespace bp = boost::polygon;
using GridPoint = bp::point_data<int>;
using GridSet = bp::polygon_set_data<int>;

constexpr double finePitch = 1.0 / 1024;

/// A set is a heap of sides, which wind a count round each place. This sweeps it to count 1 where that was
/// positive and 0 elsewhere. Sweeps take nearly all the time, so sets are added and taken away unswept.
GridSet resolved(const GridSet& set) {
    set.clean();
    return set;
}

/// The integer grid about the middle of the shapes.
class Grid {
public:
    explicit Grid(const Box& bounds) {
        while (fineGridExtent * (_pitch / finePitch) < std::max(bounds.size().x, bounds.size().y))
            _pitch *= 2;
        _origin = {std::round(bounds.centre().x), std::round(bounds.centre().y)};
    }

    /// Counts 1 inside the shape, and 0 or less elsewhere.
    GridSet setOf(const Polygon& shape) const {
        GridSet set;
        GridSet holes;
        fill(set, shape.outline);
        for (const Ring& hole : shape.holes)
            fill(holes, hole);
        set.insert(holes, true);
        return set;
    }

    /// Counts the shapes that cover each place.
    GridSet setOf(std::span<const Polygon> shapes) const {
        GridSet all;
        for (const Polygon& shape : shapes)
            if (shape.holes.empty())
                fill(all, shape.outline);
            else // cut apart from the rest, so that a hole takes nothing from another shape
                all.insert(resolved(setOf(shape)));
        return all;
    }

    std::vector<Polygon> polygonsOf(const GridSet& set) const {
        std::vector<bp::polygon_with_holes_data<int>> parts;
        set.get(parts);
        std::vector<Polygon> polygons;
        for (const auto& part : parts) {
            Polygon polygon{ringOf(part, 1)};
            for (auto hole = part.begin_holes(); hole != part.end_holes(); ++hole)
                if (Ring ring = ringOf(*hole, -1); !ring.empty())
                    polygon.holes.push_back(std::move(ring));
            if (!polygon.outline.empty())
                polygons.push_back(std::move(polygon));
        }
        return polygons;
    }

private:
    /// Adds all that the ring winds round, in either sense.
    void fill(GridSet& set, const Ring& ring) const {
        Ring snapped;
        for (const Vec2 corner : ring)
            snapped.push_back({std::floor((corner.x - _origin.x) / _pitch + 0.5),
                               std::floor((corner.y - _origin.y) / _pitch + 0.5)});
        dropRepeats(snapped);
        if (snapped.size() < 3)
            return;
        std::vector<GridPoint> points;
        for (const Vec2 corner : snapped)
            points.emplace_back(static_cast<int>(corner.x), static_cast<int>(corner.y));
        if (!crossesItself(snapped)) {
            const auto winding = signedArea(snapped) > 0 ? bp::COUNTERCLOCKWISE : bp::CLOCKWISE;
            set.insert_vertex_sequence(points.begin(), points.end(), winding, false);
            return;
        }
        GridSet both;
        for (const auto winding : {bp::COUNTERCLOCKWISE, bp::CLOCKWISE}) {
            GridSet lobes;
            lobes.insert_vertex_sequence(points.begin(), points.end(), winding, false);
            both.insert(resolved(lobes));
        }
        set.insert(resolved(both));
    }

    /// A ring whose signed area has the given sign; empty if it has no area.
    template <class Points>
    Ring ringOf(const Points& points, double sign) const {
        Ring ring;
        for (const GridPoint& point : points)
            ring.push_back(_origin + Vec2{point.x() * _pitch, point.y() * _pitch});
        dropRepeats(ring);
        const double area = signedArea(ring);
        if (area * sign < 0)
            std::reverse(ring.begin(), ring.end());
        return area == 0 ? Ring{} : ring;
    }

    Vec2 _origin;
    double _pitch = finePitch;
};

Box boundsOfAll(std::span<const Polygon> shapes) {
    Box bounds;
    for (const Polygon& shape : shapes)
        bounds.add(boundsOf(shape.outline));
    return bounds;
}

} // namespace

std::vector<Polygon> merged(std::span<const Polygon> shapes) {
    return subtracted(shapes, {});
}

std::vector<Polygon> subtracted(std::span<const Polygon> shapes, std::span<const Polygon> cutters) {
    Box bounds = boundsOfAll(shapes);
    if (bounds.empty())
        return {};
    std::vector<Polygon> touching; // a stray cutter far away must not coarsen the grid
    std::copy_if(cutters.begin(), cutters.end(), std::back_inserter(touching),
                 [&](const Polygon& cutter) { return bounds.overlaps(boundsOf(cutter.outline)); });
    bounds.add(boundsOfAll(touching));
    const Grid grid(bounds);
    GridSet set = shapes.size() == 1 ? grid.setOf(shapes.front()) : grid.setOf(shapes);
    if (shapes.size() > 1 && !touching.empty())
        set.clean();
    set.insert(grid.setOf(touching), true);
    return grid.polygonsOf(set);
}

bool crossesItself(const Ring& ring) {
    Ring corners = ring;
    dropRepeats(corners);
    if (corners.size() < 4)
        return false;
    if (corners.size() == 4) // by far the most common, and much quicker by hand
        return crosses({corners[0], corners[1]}, {corners[2], corners[3]}) ||
               crosses({corners[1], corners[2]}, {corners[3], corners[0]});
    boost::geometry::model::ring<boost::geometry::model::d2::point_xy<double>> closed;
    for (const Vec2 corner : corners)
        closed.emplace_back(corner.x - corners[0].x, corner.y - corners[0].y);
    closed.push_back(closed.front());
    return boost::geometry::intersects(closed);
}

std::vector<std::array<Vec2, 3>> trianglesOf(std::span<const Polygon> shapes) {
    const Mesh mesh = triangulate(ringsOf(shapes));
    std::vector<std::array<Vec2, 3>> triangles;
    for (Mesh::Edge edge = 0; edge < mesh.edgeCount(); edge += 3)
        if (mesh.isEnclosed(edge))
            triangles.push_back({mesh.from(edge), mesh.from(edge + 1), mesh.from(edge + 2)});
    return triangles;
}

} // namespace throng
