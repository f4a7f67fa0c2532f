#pragma once

// Shortest routes over the corner graph: one at a time, or from everywhere at once.

#include "core/navigation/destination.h"

#include <functional>

namespace throng {

/// The shortest route, by A*. With `isKnown`, what lies beyond an unknown corner is taken to be free
/// ground, so the route may have such a corner as its last subgoal.
std::optional<Route> searchRoute(const CornerGraph& graph, Vec2 from, const Destination& destination,
                                 const std::function<bool(Turn)>& isKnown = {});

/// How a search got to a turn.
struct Visit {
    float distance = std::numeric_limits<float>::infinity();
    float narrowest = 0;
    Turn previous;
};

/// The shortest routes from all corners to one destination, for the many who share it.
class RouteTree {
public:
    RouteTree(const CornerGraph& graph, Destination destination);

    const Destination& destination() const { return _destination; }
    std::optional<Route> routeFrom(const CornerGraph& graph, Vec2 from) const;

private:
    Destination _destination;
    std::vector<Visit> _visits; ///< Of a search that starts at the destination, so its turns are reversed.
};

} // namespace throng
