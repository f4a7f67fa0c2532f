#include "core/navigation/route.h"

namespace throng {
namespace {

constexpr double cornerMargin = 0.1;
constexpr double lookAhead = 8;

/// How far a walker's centre stays from a corner: less in a gap, and less if the route ends beside it.
double berthAt(const Corner& corner, double radius, Vec2 end) {
    const double spare = std::min(corner.room / 2, distance(corner.position, end)) - radius;
    return radius + std::clamp(spare, 0.0, cornerMargin);
}

double berthAtTop(const Route& route, const CornerGraph& graph, double radius) {
    const Corner& corner = graph.cornerOf(route.stack.back().turn);
    const double alone = berthAt(corner, radius, route.end);
    return std::max(alone,
                    std::min({alone + route.lane, corner.sweep, distance(corner.position, route.end)}));
}

Vec2 targetOf(const Route& route, const CornerGraph& graph, std::size_t depth) {
    return depth < route.stack.size() ? graph.cornerOf(route.stack.fromTop(depth).turn).position : route.end;
}

bool isOpen(const Route& route, const CornerGraph& graph, const Disk& walker, std::size_t depth) {
    return depth < route.stack.size()
               ? graph.isOpen(walker.centre, route.stack.fromTop(depth).turn, walker.width())
               : graph.floor().isOpen(walker.centre, route.end, walker.width());
}

/// Whether the line to what follows the top subgoal passes that on the proper hand.
bool hasComeRound(const Route& route, const CornerGraph& graph, Vec2 from) {
    return (sideOf(from, targetOf(route, graph, 1), targetOf(route, graph, 0)) > 0) ==
           route.stack.back().turn.onLeft();
}

/// A limit that a corner sets on the direction of travel, in the frame of the line to the target.
struct Limit {
    double distance;
    bool onLeft;
    Vec2 tangent;

    Limit(Vec2 corner, double berth, bool left) : distance(length(corner)), onLeft(left) {
        const double sine = std::min(1.0, berth / distance);
        tangent = rotated(corner / distance, {std::sqrt(1 - sine * sine), left ? -sine : sine});
    }
};

/// Grows with the angle of a unit vector, from -2 to 2.
double leftness(Vec2 direction) {
    return direction.x >= 0 ? direction.y : std::copysign(2 - std::abs(direction.y), direction.y);
}

/// The straightest direction that the limits allow. Where they disagree, the nearer ones decide.
Vec2 straightestWithin(std::vector<Limit>& limits) {
    std::sort(limits.begin(), limits.end(), [](const Limit& a, const Limit& b) {
        return std::pair(a.distance, a.onLeft) < std::pair(b.distance, b.onLeft);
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

} // namespace

double remainingLength(const Route& route, const CornerGraph& graph, Vec2 from) {
    return distance(from, targetOf(route, graph, 0)) + (route.stack.empty() ? 0 : route.stack.back().onward);
}

void popPassed(Route& route, const CornerGraph& graph, const Disk& walker, bool thorough) {
    for (; !route.stack.empty(); route.stack.pop()) {
        if (!thorough && !hasComeRound(route, graph, walker.centre))
            return;
        // The next may be in sight, but not yet with room to spare at this corner.
        const Vec2 corner = targetOf(route, graph, 0);
        const double apart = distance(walker.centre, corner);
        const Vec2 next = targetOf(route, graph, 1);
        if (dot(walker.centre - corner, next - corner) < 0 &&
            distance(Segment{walker.centre, next}, corner) <
                std::min(berthAtTop(route, graph, walker.radius), 0.95 * apart))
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
    if (length(way) > lookAhead)
        return graph.floor().isOpen(walker.centre, walker.centre + capped(way, lookAhead), walker.width());
    // A body comes round a corner wider than the line that was planned, and may find the next one hidden.
    if (route.stack.size() > (route.guessed ? 1 : 0) && hasComeRound(route, graph, walker.centre))
        return isOpen(route, graph, walker, 1);
    return isOpen(route, graph, walker, 0);
}

Vec2 directionAlong(const Route& route, const CornerGraph& graph, const Disk& walker) {
    const Vec2 way = targetOf(route, graph, 0) - walker.centre;
    const Vec2 axis = unit(way);
    if (graph.corners().empty() || axis == Vec2{})
        return axis;
    const double reach = dot(way, axis);
    thread_local std::vector<Limit> limits;
    limits.clear();
    const Corner* target = route.stack.empty() ? nullptr : &graph.cornerOf(route.stack.back().turn);
    if (target != nullptr)
        limits.emplace_back(Vec2{reach, 0}, berthAtTop(route, graph, walker.radius),
                            route.stack.back().turn.onLeft());
    const double range = std::max(WallIndex::quickReach, 3 * walker.radius);
    const WallIndex& index = graph.floor().walls();
    index.forEachCandidate(walker.centre, range, [&](WallIndex::Id wall) {
        const Vec2 offset = index.walls()[wall].from - walker.centre;
        if (lengthSquared(offset) >= squared(range))
            return;
        const Vec2 local{dot(axis, offset), cross(axis, offset)};
        const Corner* corner = local.x > 0 && local.x < reach ? graph.cornerAtStartOf(wall) : nullptr;
        if (corner != nullptr && corner != target)
            limits.emplace_back(local, berthAt(*corner, walker.radius, route.end), local.y > 0);
    });
    return rotated(axis, straightestWithin(limits));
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
