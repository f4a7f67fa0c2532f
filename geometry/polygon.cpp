#include "geometry/polygon.h"

#include "geometry/portable_math.h"

namespace throng {
namespace {

/// A mitre sticks out by at most this many half thicknesses; a sharper bend is cut off there.
constexpr double mitreLimit = 5;

bool windsRound(const Ring& ring, Vec2 point) {
    int turns = 0;
    forEachSide(ring, [&](const Segment& side) {
        const bool rises = side.to.y > point.y;
        if (rises != (side.from.y > point.y) && rises == (sideOf(side.from, side.to, point) > 0))
            turns += rises ? 1 : -1;
    });
    return turns != 0;
}

/// Fills the outer side of the bend at `corner`. It reaches into both legs, so that rounding leaves no crack.
Polygon mitre(Vec2 before, Vec2 corner, Vec2 after, double half) {
    const Vec2 in = unit(corner - before);
    const Vec2 out = unit(after - corner);
    const double outward = cross(in, out) > 0 ? -half : half;
    const Vec2 first = corner + leftOf(in) * outward;
    const Vec2 last = corner + leftOf(out) * outward;
    const double sine = length(in - out) / 2; // of half the turn
    const double cosine = length(in + out) / 2;
    const double extension = half * (cosine * mitreLimit >= 1 ? sine / cosine : (mitreLimit - cosine) / sine);
    const Vec2 back = in * std::min(half, distance(before, corner));
    const Vec2 forth = out * std::min(half, distance(corner, after));
    return {{corner, corner - back, first - back, first + in * extension, last - out * extension,
             last + forth, corner + forth}};
}

} // namespace

Polygon rectangle(const Box& box) {
    return {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

Polygon bandBeside(const Segment& segment, double near, double far) {
    const Vec2 normal = normalOf(segment);
    return {{segment.from + normal * near, segment.to + normal * near, segment.to + normal * far,
             segment.from + normal * far}};
}

Polygon regularPolygon(Vec2 centre, double radius, int corners) {
    Polygon polygon;
    for (int corner = 0; corner < corners; ++corner)
        polygon.outline.push_back(centre + directionAt(2 * pi * corner / corners) * radius);
    return polygon;
}

std::vector<Ring> ringsOf(std::span<const Polygon> polygons) {
    std::vector<Ring> rings;
    for (const Polygon& polygon : polygons) {
        rings.push_back(polygon.outline);
        rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
    }
    return rings;
}

void dropRepeats(Ring& ring) {
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back())
        ring.pop_back();
}

double signedArea(const Ring& ring) {
    double twice = 0;
    forEachSide(ring, [&](const Segment& side) { twice += sideOf(ring.front(), side.from, side.to); });
    return twice / 2;
}

double areaOf(const Polygon& polygon) {
    double area = std::abs(signedArea(polygon.outline));
    for (const Ring& hole : polygon.holes)
        area -= std::abs(signedArea(hole));
    return area;
}

bool contains(const Polygon& polygon, Vec2 point) {
    return windsRound(polygon.outline, point) &&
           std::none_of(polygon.holes.begin(), polygon.holes.end(),
                        [&](const Ring& hole) { return windsRound(hole, point); });
}

Vec2 nearestPointOnBorder(const Polygon& polygon, Vec2 point) {
    Vec2 nearest = point;
    double least = infinity;
    forEachSide(polygon, [&](const Segment& side) {
        const Vec2 candidate = nearestPoint(side, point);
        if (lengthSquared(candidate - point) < least) {
            least = lengthSquared(candidate - point);
            nearest = candidate;
        }
    });
    return nearest;
}

std::vector<Polygon> wallPieces(std::span<const Vec2> line, double thickness) {
    Ring corners(line.begin(), line.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    const bool closed = corners.size() > 3 && corners.front() == corners.back();
    std::vector<Polygon> pieces;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec2 from = corners[i - 1];
        const Vec2 to = corners[i];
        const Vec2 aside = leftOf(unit(to - from)) * (thickness / 2);
        pieces.push_back({{from - aside, to - aside, to + aside, from + aside}});
        if (i + 1 < corners.size() || closed)
            pieces.push_back(mitre(from, to, corners[i + 1 < corners.size() ? i + 1 : 1], thickness / 2));
    }
    return pieces;
}

} // namespace throng
