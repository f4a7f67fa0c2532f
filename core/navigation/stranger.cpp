#include "core/navigation/stranger.h"

#include "core/navigation/route_search.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// From this far beyond their own radius, a walker sees what a corner hides.
constexpr double peekDistance = 0.5;

/// Of the first edges in sight to the left and to the right of the axis, the better one.
Turn chooseEdge(const CornerGraph& graph, const Disk& walker, Vec2 goal, EdgeChoice choice) {
    struct Edge {
        Turn turn;
        double deviation = infinity;
        double way = infinity;
    } edges[2];
    const Vec2 axis = goal - walker.centre;
    for (const Link& link : graph.linksFrom(walker.centre, walker.width())) {
        const Vec2 corner = graph.cornerOf(link.to).position;
        const double angle =
            angleOf({dot(axis, corner - walker.centre), cross(axis, corner - walker.centre)});
        if (Edge& edge = edges[angle > 0 ? 1 : 0]; std::abs(angle) < edge.deviation)
            edge = {link.to, std::abs(angle), link.length + distance(corner, goal)};
    }
    const bool left =
        choice == EdgeChoice::Angle ? edges[1].deviation < edges[0].deviation : edges[1].way < edges[0].way;
    return edges[left ? 1 : 0].turn;
}

} // namespace

bool Stranger::knows(Turn turn) const {
    return std::binary_search(_known.begin(), _known.end(), turn.corner());
}

std::optional<Route> Stranger::searchKnown(const CornerGraph& graph, const Disk& walker,
                                           const GoalShape& goal) const {
    const auto isKnown = [&](Turn turn) { return knows(turn); };
    for (const auto spotsIn : {preferredSpots, spotsThroughout}) {
        const Destination destination(graph, spotsIn(goal, graph.floor(), walker.radius), walker.width());
        if (auto route = searchRoute(graph, walker.centre, destination, isKnown))
            return route;
    }
    return std::nullopt;
}

std::optional<Route> Stranger::plan(const CornerGraph& graph, const Disk& walker, const GoalShape& goal,
                                    EdgeChoice choice) {
    _rounding = false;
    std::optional<Route> route = searchKnown(graph, walker, goal);
    if (!route || route->stack.empty() || _misled)
        return route;
    const Turn edge = chooseEdge(graph, walker, route->end, choice);
    _misled = !edge.exists() || knows(edge);
    if (!_misled)
        route->stack = {{edge, static_cast<float>(distance(graph.cornerOf(edge).position, route->end))}};
    return route;
}

bool Stranger::explore(Route& route, const CornerGraph& graph, const Disk& walker, const GoalShape& goal,
                       EdgeChoice choice) {
    if (route.stack.empty() || knows(route.stack.back().turn))
        return false;
    const Turn top = route.stack.back().turn;
    std::optional<Route> next;
    if (distance(walker.centre, graph.cornerOf(top).position) < walker.radius + peekDistance) {
        _known.insert(std::lower_bound(_known.begin(), _known.end(), top.corner()), top.corner());
        next = searchKnown(graph, walker,
                           goal); // this leads round the corner, where the edge rule can see again
        _rounding = true;
    } else if (_rounding) {
        next = plan(graph, walker, goal, choice);
    }
    if (next)
        route = std::move(*next);
    return next.has_value();
}

} // namespace throng
