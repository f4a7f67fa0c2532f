#include "core/navigation/route_planner.h"

namespace throng {
namespace {

/// Bodies whose radii round down to the same multiple of this share their trees.
constexpr double sizeStep = 0.025;

int sizeOf(const Disk& walker) {
    return static_cast<int>(walker.radius / sizeStep + 1e-9);
}

std::vector<Vec2> allowedOf(std::vector<Vec2> spots, const SpotTest& allows) {
    if (allows)
        std::erase_if(spots, std::not_fn(allows));
    return spots;
}

/// A search ends at one of a few spots in a region, and may bend round a last corner only to get to that one.
void skipNeedlessCorner(Route& route, const CornerGraph& graph, const GoalShape& region, double radius,
                        const SpotTest& allows) {
    if (route.stack.size() < 2)
        return;
    std::vector<Subgoal> subgoals(route.stack.begin() + 1, route.stack.end());
    const Corner& last = graph.cornerOf(subgoals.front().turn);
    const Disk rounding{last.position + last.outward * radius, radius};
    const auto spot =
        graph.floor().isFree(rounding.centre) ? spotInSight(region, graph.floor(), rounding) : std::nullopt;
    if (!spot || (allows && !allows(*spot)) ||
        !graph.isOpen(*spot, subgoals.front().turn.reversed(), rounding.width()))
        return;
    const float saved = subgoals.front().onward - static_cast<float>(distance(last.position, *spot));
    for (Subgoal& subgoal : subgoals)
        subgoal.onward -= saved;
    route.stack = SubgoalStack(subgoals);
    route.end = *spot;
}

} // namespace

std::optional<Route> RoutePlanner::plan(const Disk& walker, const GoalShape& shape, ActorId sharedAs,
                                        const SpotTest& allows) const {
    const Floor& floor = _graph->floor();
    if (const auto spot = spotInSight(shape, floor, walker); spot && (!allows || allows(*spot)))
        return Route{{}, *spot, floor.passage(walker.centre, *spot, 0).width};
    std::optional<Route> route = sharedAs != 0 ? planByTree(walker, shape, sharedAs, allows) : std::nullopt;
    if (!route)
        route = search(walker, allowedOf(preferredSpots(shape, floor, walker.radius), allows));
    if (!route && std::holds_alternative<Circle>(shape)) // its rim may reach where its centre does not
        route = search(walker, allowedOf(spotsThroughout(shape, floor, walker.radius), allows));
    if (route && std::holds_alternative<Polygon>(shape))
        skipNeedlessCorner(*route, *_graph, shape, walker.radius, allows);
    if (!route && contains(shape, walker.centre) && (!allows || allows(walker.centre)))
        route = Route{{}, walker.centre};
    return route;
}

/// A tree would ask for them in an order that hops about the floor. In the corners' own order, each view
/// finds most of its triangles still in the cache. Threads that come here together share the work.
void RoutePlanner::findAllSightlines() const {
    constexpr std::size_t share = 256;
    const std::size_t count = _graph->corners().size();
    for (std::size_t first = 0; (first = _sightedCorners.fetch_add(share)) < count;)
        for (std::size_t corner = first; corner < std::min(first + share, count); ++corner)
            for (const bool onLeft : {false, true})
                _graph->sightlinesFrom(Turn{static_cast<std::int32_t>(corner), onLeft});
}

std::optional<Route> RoutePlanner::planByTree(const Disk& walker, const GoalShape& shape, ActorId goal,
                                              const SpotTest& allows) const {
    const RouteTree& tree = _trees.get({goal, sizeOf(walker)}, [&] {
        findAllSightlines();
        const Disk smallest{{}, sizeOf(walker) * sizeStep};
        return RouteTree(
            *_graph,
            Destination(*_graph, allowedOf(preferredSpots(shape, _graph->floor(), smallest.radius), allows),
                        smallest.width()));
    });
    // The shortest route for a smaller body is the shortest for this one too, if it fits.
    std::optional<Route> route = tree.routeFrom(*_graph, walker.centre);
    const bool fits =
        route && route->narrowest >= walker.width() && _graph->floor().hasRoom(route->end, walker.radius);
    return fits ? route : std::nullopt;
}

std::optional<Route> RoutePlanner::search(const Disk& walker, std::vector<Vec2> spots) const {
    const Floor& floor = _graph->floor();
    const Districts& districts =
        _districts.get(sizeOf(walker), [&] { return Districts(floor, 2 * sizeOf(walker) * sizeStep); });
    if (!districts.joins(floor, walker.centre, spots))
        return std::nullopt;
    return searchRoute(*_graph, walker.centre, Destination(*_graph, std::move(spots), walker.width()));
}

} // namespace throng
