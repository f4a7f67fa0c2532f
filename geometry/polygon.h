#pragma once

#include "geometry/box.h"
#include "geometry/segment.h"

#include <vector>

namespace throng {

/// Corners in order, in either winding. The last one joins the first.
using Ring = std::vector<Vec2>;

struct Polygon {
    Ring outline;
    std::vector<Ring> holes = {};

    bool operator==(const Polygon&) const = default;
};

/// Calls `visit(Segment)` for each side of the ring.
template <class Visit>
void forEachSide(const Ring& ring, Visit&& visit) {
    for (std::size_t i = 0; i < ring.size(); ++i)
        visit(Segment{ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]});
}

/// Calls `visit(Segment)` for each side of the outline and of the holes.
template <class Visit>
void forEachSide(const Polygon& polygon, Visit&& visit) {
    forEachSide(polygon.outline, visit);
    for (const Ring& hole : polygon.holes)
        forEachSide(hole, visit);
}

Polygon rectangle(const Box& box);

/// The rectangle between two distances to the left of a segment.
Polygon bandBeside(const Segment& segment, double near, double far);

Polygon regularPolygon(Vec2 centre, double radius, int corners);

/// The outlines and the holes.
std::vector<Ring> ringsOf(std::span<const Polygon> polygons);

/// Removes each corner that equals the one before it, and a last corner that equals the first.
void dropRepeats(Ring& ring);

/// Positive for a counter-clockwise ring.
double signedArea(const Ring& ring);
double areaOf(const Polygon& polygon);

/// An outline that crosses itself contains all that it winds round.
bool contains(const Polygon& polygon, Vec2 point);
Vec2 nearestPointOnBorder(const Polygon& polygon, Vec2 point);

/// Overlapping pieces whose union is a wall along `line`, with flat ends and mitred bends.
std::vector<Polygon> wallPieces(std::span<const Vec2> line, double thickness);

} // namespace throng
