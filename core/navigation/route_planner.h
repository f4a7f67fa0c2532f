#pragma once

#include "core/navigation/route_search.h"

#include <map>

namespace throng {

/// Plans routes from any thread. Goals that many share get a route tree, which is kept; what it returns
/// never depends on what was asked before.
class RoutePlanner {
public:
    explicit RoutePlanner(std::shared_ptr<const CornerGraph> graph) : _graph(std::move(graph)) {}

    /// Whether a tree for so many walkers is worth its time and memory.
    bool isWorthSharing(std::size_t walkers) const {
        return walkers >= std::max<std::size_t>(8, _graph->turnCount() / 100);
    }

    /// `sharedAs` names the shape for good, or is 0 to search for this walker alone.
    std::optional<Route> plan(const Disk& walker, const GoalShape& shape, ActorId sharedAs = 0) const;

private:
    struct Shared {
        std::once_flag built;
        std::optional<RouteTree> tree;
    };

    std::optional<Route> planByTree(const Disk& walker, const GoalShape& shape, ActorId goal) const;

    std::shared_ptr<const CornerGraph> _graph;
    mutable std::mutex _mutex;
    mutable std::map<std::pair<ActorId, int>, Shared> _trees; ///< By goal and size of body.
};

} // namespace throng
