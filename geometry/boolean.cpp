#include "geometry/boolean.h"

#include "geometry/box_index.h"
#include "geometry/triangulation.h"

#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/polygon/polygon.hpp>

#include <optional>

namespace throng {
namespace {

// Boost.Geometry's own union works on raw doubles, and goes wrong where rotated shapes touch.
namespace bp = boost::polygon;
namespace bg = boost::geometry;
using PlanePoint = bg::model::d2::point_xy<double>;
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

    /// The shape on the grid and clockwise, if it has no hole and no fault that it takes a sweep to mend.
    std::optional<Ring> plainRingOf(const Polygon& shape) const {
        Ring ring = snapped(shape.outline);
        if (ring.size() < 3 || !shape.holes.empty())
            return std::nullopt;
        for (std::size_t i = 0; i < ring.size(); ++i)
            if (sideOf(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) == 0)
                return std::nullopt;
        if (crossesItself(ring))
            return std::nullopt;
        if (signedArea(ring) > 0)
            std::reverse(ring.begin(), ring.end());
        for (Vec2& corner : ring)
            corner = _origin + corner * _pitch;
        return ring;
    }

    double pitch() const { return _pitch; }

private:
    /// In steps of the grid, without the corners that lie on the straight way between their neighbours.
    Ring snapped(const Ring& ring) const {
        Ring corners;
        corners.reserve(ring.size());
        for (const Vec2 corner : ring) {
            const Vec2 next{std::floor((corner.x - _origin.x) / _pitch + 0.5),
                            std::floor((corner.y - _origin.y) / _pitch + 0.5)};
            if (corners.size() > 1) {
                const Vec2 last = corners.back() - corners.rbegin()[1];
                if (cross(last, next - corners.back()) == 0 && dot(last, next - corners.back()) >= 0)
                    corners.pop_back();
            }
            corners.push_back(next);
        }
        dropRepeats(corners);
        return corners;
    }

    /// Adds all that the ring winds round, in either sense.
    void fill(GridSet& set, const Ring& ring) const {
        const Ring corners = snapped(ring);
        if (corners.size() < 3)
            return;
        std::vector<GridPoint> points;
        for (const Vec2 corner : corners)
            points.emplace_back(static_cast<int>(corner.x), static_cast<int>(corner.y));
        if (!crossesItself(corners)) {
            const auto winding = signedArea(corners) > 0 ? bp::COUNTERCLOCKWISE : bp::CLOCKWISE;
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

/// So that a stray cutter far away does not coarsen the grid.
std::vector<Polygon> cuttersWithin(const Box& bounds, std::span<const Polygon> cutters) {
    std::vector<Polygon> within;
    std::copy_if(cutters.begin(), cutters.end(), std::back_inserter(within),
                 [&](const Polygon& cutter) { return bounds.overlaps(boundsOf(cutter.outline)); });
    return within;
}

Grid gridFor(std::span<const Polygon> shapes, std::span<const Polygon> cutters) {
    Box bounds = boundsOfAll(shapes);
    bounds.add(boundsOfAll(cutters));
    return Grid(bounds.empty() ? boxAround({}, 1) : bounds);
}

std::vector<Polygon> differenceOn(const Grid& grid, std::span<const Polygon> shapes,
                                  std::span<const Polygon> cutters) {
    GridSet set = shapes.size() == 1 ? grid.setOf(shapes.front()) : grid.setOf(shapes);
    if (shapes.size() > 1 && !cutters.empty())
        set.clean();
    set.insert(grid.setOf(cutters), true);
    return grid.polygonsOf(set);
}

/// Takes out the obstacles that need no sweep, as they stand free in the area, and returns their borders.
std::vector<Ring> takeLoneOnes(std::vector<Polygon>& obstacles, const Polygon* area,
                               std::span<const Polygon> additions, const Grid& grid) {
    if (area != nullptr && area->outline.size() > 1000) // a look at each side would cost more than the sweep
        return {};
    std::erase_if(obstacles, [](const Polygon& obstacle) { return obstacle.outline.empty(); });
    std::vector<Box> boxes;
    boxes.reserve(obstacles.size());
    for (const Polygon& obstacle : obstacles)
        boxes.push_back(boundsOf(obstacle.outline));
    for (const Polygon& addition : additions)
        boxes.push_back(boundsOf(addition.outline));
    const Polygon outline{area != nullptr ? area->outline : Ring{}};
    forEachSide(outline, [&](const Segment& side) {
        boxes.push_back(boundsOf(std::array{side.from, side.to}));
    });
    if (area != nullptr)
        for (const Ring& hole : area->holes)
            if (!hole.empty())
                boxes.push_back(boundsOf(hole));
    for (Box& box : boxes) // so that those which are only near each other overlap too
        box.high += Vec2{4, 4} * grid.pitch();
    const BoxIndex index(boxes);
    std::vector<Ring> borders;
    std::vector<Polygon> others;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const bool standsFree = !index.overlapsSeveral(boxes[i]) &&
                                (area == nullptr || contains(outline, obstacles[i].outline.front()));
        if (auto ring = standsFree ? grid.plainRingOf(obstacles[i]) : std::nullopt)
            borders.push_back(std::move(*ring));
        else
            others.push_back(std::move(obstacles[i]));
    }
    obstacles = std::move(others);
    return borders;
}

} // namespace

std::vector<Polygon> merged(std::span<const Polygon> shapes) {
    return subtracted(shapes, {});
}

std::vector<Polygon> subtracted(std::span<const Polygon> shapes, std::span<const Polygon> cutters) {
    const std::vector<Polygon> within = cuttersWithin(boundsOfAll(shapes), cutters);
    return differenceOn(gridFor(shapes, within), shapes, within);
}

std::vector<Polygon> clipped(std::span<const Polygon> shapes, const Polygon& frame) {
    return subtracted({&frame, 1}, subtracted({&frame, 1}, shapes));
}

std::vector<Ring> bordersOfGround(const Polygon* area, std::span<const Polygon> obstacles,
                                  std::span<const Polygon> additions) {
    const std::span<const Polygon> ground(area, area != nullptr ? 1 : 0);
    std::vector<Polygon> solids = area != nullptr ? cuttersWithin(boundsOfAll(ground), obstacles)
                                                  : std::vector(obstacles.begin(), obstacles.end());
    const Grid grid = gridFor(ground, solids);
    std::vector<Ring> borders = takeLoneOnes(solids, area, additions, grid);
    std::vector<Polygon> rest =
        area != nullptr ? differenceOn(grid, ground, solids) : differenceOn(grid, solids, additions);
    if (area != nullptr && !additions.empty()) {
        rest.insert(rest.end(), additions.begin(), additions.end());
        rest = differenceOn(grid, rest, {});
    }
    for (Ring& ring : ringsOf(rest)) {
        if (area == nullptr)
            std::reverse(ring.begin(), ring.end());
        borders.push_back(std::move(ring));
    }
    return borders;
}

bool crossesItself(const Ring& ring) {
    Ring corners = ring;
    dropRepeats(corners);
    if (corners.size() < 4)
        return false;
    if (corners.size() == 4) // by far the most common, and much quicker by hand
        return crosses({corners[0], corners[1]}, {corners[2], corners[3]}) ||
               crosses({corners[1], corners[2]}, {corners[3], corners[0]});
    bg::model::ring<PlanePoint> closed;
    for (const Vec2 corner : corners)
        closed.emplace_back(corner.x - corners[0].x, corner.y - corners[0].y);
    closed.push_back(closed.front());
    return bg::intersects(closed);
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
