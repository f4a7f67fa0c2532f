#include "core/navigation/destination.h"

#include "geometry/portable_math.h"

namespace throng {
namespace {

/// How far inside its border a region is aimed at, so that walkers cross the border at speed.
constexpr double inset = 0.05;

constexpr double touchingSlack = 0.01;

/// The nearest spot to `point` with room, if that is still in the goal. With space to spare if possible.
std::optional<Vec2> spotNear(const GoalShape& shape, const Floor& floor, Vec2 point, double radius) {
    for (const double spare : {0.12, 0.002}) {
        const Vec2 spot = offWalls(floor, point, radius + spare);
        if (contains(shape, spot) && floor.hasRoom(spot, radius))
            return spot;
    }
    return std::nullopt;
}

/// A shape of few sides gets the same points whichever corner its outline starts at.
std::vector<Vec2> rimOf(const Polygon& region) {
    double perimeter = 0;
    forEachSide(region, [&](const Segment& side) { perimeter += distance(side.from, side.to); });
    const double usualSpacing = std::max(0.4, perimeter / 96);
    std::vector<Vec2> points;
    double ahead = 0;
    forEachSide(region, [&](const Segment& side) {
        const double span = distance(side.from, side.to);
        const Vec2 along = unit(side.to - side.from);
        double spacing = usualSpacing;
        if (region.outline.size() <= 16 && span > 0) {
            spacing = span / std::max(1.0, std::round(span / usualSpacing));
            ahead = spacing / 2;
        }
        while (ahead < span) {
            for (const double depth : {inset, -inset, inset / 16, -inset / 16})
                if (const Vec2 point = side.from + along * ahead + leftOf(along) * depth;
                    contains(region, point)) {
                    points.push_back(point);
                    break;
                }
            ahead += spacing;
        }
        ahead -= span;
    });
    return points;
}

} // namespace

bool contains(const GoalShape& shape, Vec2 point) {
    if (const auto* circle = std::get_if<Circle>(&shape))
        return lengthSquared(point - circle->centre) <= squared(circle->radius);
    return contains(std::get<Polygon>(shape), point);
}

bool touches(const GoalShape& shape, const Segment& line) {
    if (const auto* circle = std::get_if<Circle>(&shape))
        return distance(line, circle->centre) <= circle->radius;
    bool touched = contains(shape, line.to);
    forEachSide(std::get<Polygon>(shape),
                [&](const Segment& side) { touched = touched || crosses(side, line); });
    return touched;
}

bool isTouching(const GoalShape& shape, const Disk& body) {
    const auto* circle = std::get_if<Circle>(&shape);
    const double apart =
        circle != nullptr
            ? distance(circle->centre, body.centre) - circle->radius
            : distance(nearestPointOnBorder(std::get<Polygon>(shape), body.centre), body.centre);
    return apart < body.radius + touchingSlack || contains(shape, body.centre);
}

Box boundsOf(const GoalShape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape))
        return boxAround(circle->centre, circle->radius);
    return boundsOf(std::span<const Vec2>(std::get<Polygon>(shape).outline));
}

Vec2 offWalls(const Floor& floor, Vec2 point, double radius) {
    const WallIndex& index = floor.walls();
    for (int round = 0; round < 6; ++round) {
        const bool buried = round == 0 && !floor.isFree(point);
        if (!buried && index.clearance(point, radius) >= radius)
            break;
        const auto nearest = index.nearest(point);
        if (!nearest)
            break;
        const Segment& wall = index.walls()[*nearest];
        const Vec2 foot = nearestPoint(wall, point);
        point = foot + unit(buried ? foot - point : point - foot, leftOf(unit(wall.to - wall.from))) *
                           (radius + 1e-6);
    }
    return point;
}

std::optional<Vec2> spotInSight(const GoalShape& shape, const Floor& floor, const Disk& walker) {
    std::optional<Vec2> spot;
    if (contains(shape, walker.centre) && std::holds_alternative<Polygon>(shape))
        return walker.centre;
    if (const auto* circle = std::get_if<Circle>(&shape)) {
        if (floor.hasRoom(circle->centre, walker.radius))
            spot = circle->centre;
    } else {
        const auto& region = std::get<Polygon>(shape);
        const Vec2 border = nearestPointOnBorder(region, walker.centre);
        const Vec2 inward = unit(boundsOf(shape).centre() - border);
        const Vec2 onward = border + unit(border - walker.centre) * inset;
        spot = spotNear(shape, floor, contains(region, onward) ? onward : border + inward * inset,
                        walker.radius);
    }
    return spot && floor.isOpen(walker.centre, *spot, walker.width()) ? spot : std::nullopt;
}

std::vector<Vec2> spotsThroughout(const GoalShape& shape, const Floor& floor, double radius) {
    const auto* circle = std::get_if<Circle>(&shape);
    const std::vector<Vec2> rim =
        circle != nullptr
            ? regularPolygon(circle->centre, std::max(0.8 * circle->radius, circle->radius - inset), 24)
                  .outline
            : rimOf(std::get<Polygon>(shape));
    std::vector<Vec2> spots;
    const auto consider = [&](Vec2 point) {
        if (const auto spot = spotNear(shape, floor, point, radius))
            spots.push_back(*spot);
    };
    std::for_each(rim.begin(), rim.end(), consider);
    // The rim alone misses a goal that is drawn over the walls of its room.
    const Box bounds = boundsOf(shape);
    for (const double up : {0.5, 0.1, 0.3, 0.7, 0.9})
        for (const double across : {0.5, 0.1, 0.3, 0.7, 0.9})
            if (spots.size() < rim.size())
                consider(bounds.low + Vec2{across * bounds.size().x, up * bounds.size().y});
    if (spots.empty())
        for (const Vec2 point : rim)
            if (const Vec2 spot = offWalls(floor, point, radius + 0.002);
                isTouching(shape, {spot, radius}) && floor.hasRoom(spot, radius))
                spots.push_back(spot);
    return spots;
}

std::vector<Vec2> preferredSpots(const GoalShape& shape, const Floor& floor, double radius) {
    if (const auto* circle = std::get_if<Circle>(&shape);
        circle != nullptr && floor.hasRoom(circle->centre, radius))
        return {circle->centre};
    return spotsThroughout(shape, floor, radius);
}

Destination::Destination(const CornerGraph& graph, std::vector<Vec2> spots, double width)
    : _spots(std::move(spots)), _bounds(boundsOf(std::span<const Vec2>(_spots))), _width(width) {
    for (const Vec2 spot : _spots)
        for (const Sightline& sightline : graph.sightlinesFrom(spot, width))
            _legs.push_back({{sightline.to.reversed(), sightline.length, sightline.width}, spot});
    std::stable_sort(_legs.begin(), _legs.end(), [](const Leg& a, const Leg& b) {
        return std::pair(a.from.to, a.from.length) < std::pair(b.from.to, b.from.length);
    });
    const auto sameTurn = [](const Leg& a, const Leg& b) { return a.from.to == b.from.to; };
    _legs.erase(std::unique(_legs.begin(), _legs.end(), sameTurn), _legs.end());
}

const Destination::Leg* Destination::legFrom(Turn turn) const {
    const auto leg =
        std::partition_point(_legs.begin(), _legs.end(), [&](const Leg& one) { return one.from.to < turn; });
    return leg != _legs.end() && leg->from.to == turn ? &*leg : nullptr;
}

} // namespace throng
