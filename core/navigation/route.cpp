#include "core/navigation/route.h"

#include <boost/container/small_vector.hpp>

namespace throng {
namespace {

constexpr double cornerMargin = 0.1;
constexpr double lookAhead = 8;

/// The lesser of a berth and the distance from the corner to the end of the route.
double withinEnd(double berth, const Corner& corner, Vec2 end) {
    return lengthSquared(end - corner.position) < squared(berth) ? distance(corner.position, end) : berth;
}

/// How far a walker's centre stays from a corner: less in a gap, and less if the route ends beside it.
inline double berthAt(const Corner& corner, double radius, Vec2 end) {
    return std::max(radius, withinEnd(std::min(corner.room / 2, radius + cornerMargin), corner, end));
}

inline double berthAtTop(const Route& route, const CornerGraph& graph, double radius) {
    const Corner& corner = graph.cornerOf(route.stack.back().turn);
    const double alone = berthAt(corner, radius, route.end);
    return std::max(alone, withinEnd(std::min(alone + route.lane, corner.sweep), corner, route.end));
}

bool isOpen(const Route& route, const CornerGraph& graph, const Disk& walker, std::size_t depth) {
    return depth < route.stack.size()
               ? graph.isOpen(walker.centre, route.stack.fromTop(depth).turn, walker.width())
               : graph.floor().isOpen(walker.centre, route.end, walker.width());
}

/// Whether the line to what follows the top subgoal passes that on the proper hand.
inline bool hasComeRound(const Route& route, const CornerGraph& graph, Vec2 from) {
    return (sideOf(from, targetOf(route, graph, 1), targetOf(route, graph, 0)) > 0) ==
           route.stack.back().turn.onLeft();
}

/// The direction that passes a corner at this offset with the berth to spare, or circles it if it is nearer.
inline Vec2 tangentTo(Vec2 corner, double berth, bool onLeft) {
    const double apartSquared = lengthSquared(corner);
    if (apartSquared <= squared(berth))
        return unit(leftOf(corner)) * (onLeft ? -1 : 1);
    return rotated(corner, {std::sqrt(apartSquared - squared(berth)), onLeft ? -berth : berth}) *
           (1 / apartSquared);
}

/// A limit that a corner sets on the direction of travel, in the frame of the line to the target.
struct Limit {
    double distanceSquared;
    bool onLeft;
    Vec2 tangent;

    Limit(Vec2 corner, double berth, bool left)
        : distanceSquared(lengthSquared(corner)), onLeft(left), tangent(tangentTo(corner, berth, left)) {}
};

using Limits = boost::container::small_vector<Limit, 16>;

/// Grows with the angle of a unit vector, from -2 to 2.
double leftness(Vec2 direction) {
    return direction.x >= 0 ? direction.y : std::copysign(2 - std::abs(direction.y), direction.y);
}

/// The straightest direction that the limits allow. Where they disagree, the nearer ones decide.
Vec2 straightestWithin(Limits& limits) {
    std::sort(limits.begin(), limits.end(), [](const Limit& a, const Limit& b) {
        return std::pair(a.distanceSquared, a.onLeft) < std::pair(b.distanceSquared, b.onLeft);
    });
    Vec2 rightmost{-1, -0.0};
    Vec2 leftmost{-1, 0.0};
    for (const Limit& limit : limits) {
        const double angle = leftness(limit.tangent);
        if (limit.onLeft ? angle < leftness(rightmost) : angle > leftness(leftmost))
            return limit.onLeft ? rightmost : leftmost;
        if (limit.onLeft && angle < leftness(leftmost))
            leftmost = limit.tangent;
        if (!limit.onLeft && angle > leftness(rightmost))
            rightmost = limit.tangent;
    }
    if (leftmost.y < 0)
        return leftmost;
    return rightmost.y > 0 ? rightmost : Vec2{1, 0};
}

/// Adds those of the corners nearby that the way passes.
void addLimitsBeside(Vec2 way, const Route& route, const CornerGraph& graph, const Disk& walker,
                     Limits& limits) {
    const Corner* target = route.stack.empty() ? nullptr : &graph.cornerOf(route.stack.back().turn);
    const double range = std::max(WallIndex::quickReach, 3 * walker.radius);
    const WallIndex& index = graph.floor().walls();
    index.forEachCandidate(walker.centre, range, [&](WallIndex::Id wall) {
        const Vec2 offset = index.walls()[wall].from - walker.centre;
        const double ahead = dot(way, offset);
        if (std::min({squared(range) - lengthSquared(offset), ahead, lengthSquared(way) - ahead}) <= 0)
            return;
        if (const Corner* corner = graph.cornerAtStartOf(wall); corner != nullptr && corner != target) {
            const Vec2 local = Vec2{ahead, cross(way, offset)} / length(way);
            limits.emplace_back(local, berthAt(*corner, walker.radius, route.end), local.y > 0);
        }
    });
}

} // namespace

SubgoalStack::SubgoalStack(std::span<const Subgoal> subgoals) : _size(subgoals.size()) {
    if (subgoals.empty())
        return;
    auto all = std::make_shared<Subgoal[]>(_size);
    std::ranges::copy(subgoals, all.get());
    _all = std::move(all);
    copyTop();
}

void popPassed(Route& route, const CornerGraph& graph, const Disk& walker, bool thorough) {
    for (; !route.stack.empty(); route.stack.pop()) {
        if (!thorough && !hasComeRound(route, graph, walker.centre))
            return;
        const Corner& corner = graph.cornerOf(route.stack.back().turn);
        const Segment onward{walker.centre, targetOf(route, graph, 1)};
        if (corner.blocks(onward)) // the usual case, which needs no walk through the mesh
            return;
        // The next may be in sight, but not yet with room to spare at this corner.
        if (dot(onward.from - corner.position, onward.to - corner.position) < 0 &&
            distance(onward, corner.position) < std::min(berthAtTop(route, graph, walker.radius),
                                                         0.95 * distance(walker.centre, corner.position)))
            return;
        if (!isOpen(route, graph, walker, 1))
            return;
        if (route.stack.size() == 1 ||
            route.stack.fromTop(1).turn.onLeft() != route.stack.back().turn.onLeft())
            route.lane = 0;
    }
}

bool canFollow(const Route& route, const CornerGraph& graph, const Disk& walker) {
    const Vec2 way = targetOf(route, graph, 0) - walker.centre;
    if (lengthSquared(way) > squared(lookAhead))
        return graph.floor().isOpen(walker.centre, walker.centre + capped(way, lookAhead), walker.width());
    // A body comes round a corner wider than the line that was planned, and may find the next one hidden.
    if (route.stack.size() > (route.guessed ? 1 : 0) && hasComeRound(route, graph, walker.centre))
        return isOpen(route, graph, walker, 1);
    return isOpen(route, graph, walker, 0);
}

Vec2 directionAlong(const Route& route, const CornerGraph& graph, const Disk& walker) {
    const Vec2 way = targetOf(route, graph, 0) - walker.centre;
    if (graph.corners().empty())
        return unit(way);
    Limits limits;
    addLimitsBeside(way, route, graph, walker, limits);
    if (!route.stack.empty()) {
        const double berth = berthAtTop(route, graph, walker.radius);
        const bool onLeft = route.stack.back().turn.onLeft();
        if (limits.empty())
            return tangentTo(way, berth, onLeft);
        limits.emplace_back(Vec2{length(way), 0}, berth, onLeft);
    }
    return limits.empty() ? unit(way) : rotated(unit(way), straightestWithin(limits));
}

std::vector<Vec2> pointsOf(const Route& route, const CornerGraph& graph, double radius) {
    std::vector<Vec2> points;
    for (const Subgoal& subgoal : route.stack) {
        const Corner& corner = graph.cornerOf(subgoal.turn);
        points.push_back(corner.position + corner.outward * berthAt(corner, radius, route.end));
    }
    std::reverse(points.begin(), points.end());
    points.push_back(route.end);
    return points;
}

} // namespace throng
