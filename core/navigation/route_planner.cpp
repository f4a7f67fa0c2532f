#include "core/navigation/route_planner.h"

namespace throng {
namespace {

/// Bodies whose radii round down to the same multiple of this share their trees.
constexpr double sizeStep = 0.025;

} // namespace

std::optional<Route> RoutePlanner::plan(const Disk& walker, const GoalShape& shape, ActorId sharedAs) const {
    const Floor& floor = _graph->floor();
    if (const auto spot = spotInSight(shape, floor, walker))
        return Route{{}, *spot, floor.passage(walker.centre, *spot, 0).width};
    const auto searchTo = [&](std::vector<Vec2> spots) {
        return searchRoute(*_graph, walker.centre, Destination(*_graph, std::move(spots), walker.width()));
    };
    std::optional<Route> route = sharedAs != 0 ? planByTree(walker, shape, sharedAs) : std::nullopt;
    if (!route)
        route = searchTo(preferredSpots(shape, floor, walker.radius));
    if (!route && std::holds_alternative<Circle>(shape)) // its rim may reach where its centre does not
        route = searchTo(spotsThroughout(shape, floor, walker.radius));
    if (!route && contains(shape, walker.centre))
        route = Route{{}, walker.centre};
    return route;
}

std::optional<Route> RoutePlanner::planByTree(const Disk& walker, const GoalShape& shape,
                                              ActorId goal) const {
    const int size = static_cast<int>(walker.radius / sizeStep + 1e-9);
    std::unique_lock lock(_mutex);
    Shared& shared = _trees[{goal, size}];
    lock.unlock();
    std::call_once(shared.built, [&] {
        const Disk smallest{{}, size * sizeStep};
        shared.tree.emplace(
            *_graph,
            Destination(*_graph, preferredSpots(shape, _graph->floor(), smallest.radius), smallest.width()));
    });
    // The shortest route for a smaller body is the shortest for this one too, if it fits.
    std::optional<Route> route = shared.tree->routeFrom(*_graph, walker.centre);
    const bool fits =
        route && route->narrowest >= walker.width() && _graph->floor().hasRoom(route->end, walker.radius);
    return fits ? route : std::nullopt;
}

} // namespace throng
