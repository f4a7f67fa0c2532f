#pragma once

#include "core/navigation/districts.h"
#include "core/navigation/route_search.h"
#include "core/navigation/shelf.h"
#include <functional>

namespace throng {

/// Whether a route may end at a spot. If it is empty, any will do.
using SpotTest = std::function<bool(Vec2)>;

/// Plans routes from any thread. Goals that many share get a route tree, which is kept; what it returns
/// never depends on what was asked before.
class RoutePlanner {
public:
    explicit RoutePlanner(std::shared_ptr<const CornerGraph> graph) : _graph(std::move(graph)) {}

    const Floor& floor() const { return _graph->floor(); }

    /// Whether a tree for so many walkers is worth its time and memory.
    bool isWorthSharing(std::size_t walkers) const {
        return walkers >= std::max<std::size_t>(8, _graph->turnCount() / 100);
    }

    /// `sharedAs` names the shape and the test for good, or is 0 to search for this walker alone.
    std::optional<Route> plan(const Disk& walker, const GoalShape& shape, ActorId sharedAs = 0,
                              const SpotTest& allows = {}) const;

private:
    void findAllSightlines() const;
    std::optional<Route> planByTree(const Disk& walker, const GoalShape& shape, ActorId goal,
                                    const SpotTest& allows) const;
    std::optional<Route> search(const Disk& walker, std::vector<Vec2> spots) const;

    std::shared_ptr<const CornerGraph> _graph;
    mutable Shelf<std::pair<ActorId, int>, RouteTree> _trees; ///< By goal and size of body.
    mutable Shelf<int, Districts> _districts;                 ///< By size of body.
    mutable std::atomic<std::size_t> _sightedCorners = 0;     ///< Those that some thread has taken on.
};

} // namespace throng
