#include "core/navigation/stranger.h"

#include "core/navigation/route_search.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// From this far beyond their own radius, a walker sees what a corner hides.
constexpr double peekDistance = 0.7;

/// An edge in a gap that is too narrow is not worth a visit: anyone can see that from outside.
bool canStandAt(const CornerGraph& graph, Turn turn, double radius) {
    const Corner& corner = graph.cornerOf(turn);
    return graph.floor().hasRoom(corner.position + corner.outward * (radius + 0.001), radius);
}

/// Of the first edges in sight to the left and to the right of the axis, the better one.
Turn chooseEdge(const CornerGraph& graph, const Disk& walker, Vec2 goal, EdgeChoice choice) {
    struct Edge {
        Turn turn;
        double deviation = infinity;
        double way = infinity;
    } edges[2];
    const Vec2 axis = goal - walker.centre;
    for (const Sightline& sightline : graph.sightlinesFrom(walker.centre, walker.width())) {
        const Vec2 corner = graph.cornerOf(sightline.to).position;
        const double angle =
            angleOf({dot(axis, corner - walker.centre), cross(axis, corner - walker.centre)});
        if (Edge& edge = edges[angle > 0 ? 1 : 0];
            std::abs(angle) < edge.deviation && canStandAt(graph, sightline.to, walker.radius))
            edge = {sightline.to, std::abs(angle), sightline.length + distance(corner, goal)};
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
    const auto isKnown = [&](Turn turn) { return knows(turn) || !canStandAt(graph, turn, walker.radius); };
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
    if (route && !route->stack.empty() && !_misled) {
        const Turn edge = chooseEdge(graph, walker, route->end, choice);
        _misled = !edge.exists() || knows(edge);
        if (!_misled)
            route->stack = SubgoalStack(std::array{
                Subgoal{edge, static_cast<float>(distance(graph.cornerOf(edge).position, route->end))}});
    }
    if (route)
        markGuess(*route, graph, walker.radius);
    return route;
}

void Stranger::lookAbout(const CornerGraph& graph, const Disk& walker, double reach) {
    graph.floor().walls().forEachWithin(walker.centre, reach, [&](WallIndex::Id wall, Vec2) {
        const Corner* corner = graph.cornerAtStartOf(wall);
        if (corner == nullptr || distance(corner->position, walker.centre) > reach)
            return;
        const auto index = static_cast<std::int32_t>(corner - graph.corners().data());
        if (!knows({index, false}) &&
            graph.floor().isOpen(walker.centre, corner->position, walker.radius / 8))
            _known.insert(std::lower_bound(_known.begin(), _known.end(), index), index);
    });
}

bool Stranger::explore(Route& route, const CornerGraph& graph, const Disk& walker, const GoalShape& goal,
                       EdgeChoice choice) {
    if (route.stack.empty())
        return false;
    lookAbout(graph, walker, walker.radius + route.lane + peekDistance);
    std::optional<Route> next;
    if (route.guessed && knows(route.stack.front().turn)) {
        next = searchKnown(graph, walker, goal); // this leads round the edge, where the rule can see again
        _rounding = !_misled;
    } else if (_rounding && route.guessed && route.stack.size() == 1) {
        next = plan(graph, walker, goal, choice);
    }
    if (!next)
        return false;
    route = std::move(*next);
    markGuess(route, graph, walker.radius);
    return true;
}

void Stranger::markGuess(Route& route, const CornerGraph& graph, double radius) const {
    const Turn last = route.stack.empty() ? Turn{} : route.stack.front().turn;
    route.guessed = last.exists() && !knows(last) && canStandAt(graph, last, radius);
}

} // namespace throng
