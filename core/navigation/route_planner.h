#pragma once

#include "core/navigation/districts.h"
#include "core/navigation/route_search.h"

#include <map>

namespace throng {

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

    /// `sharedAs` names the shape for good, or is 0 to search for this walker alone.
    std::optional<Route> plan(const Disk& walker, const GoalShape& shape, ActorId sharedAs = 0) const;

private:
    /// Things that are made once, by the first thread that asks.
    template <class Key, class Thing>
    class Shelf {
    public:
        template <class Make>
        const Thing& get(const Key& key, Make make) {
            std::unique_lock lock(_mutex);
            Slot& slot = _slots[key];
            lock.unlock();
            std::call_once(slot.made, [&] { slot.thing = std::make_unique<const Thing>(make()); });
            return *slot.thing;
        }

    private:
        struct Slot {
            std::once_flag made;
            std::unique_ptr<const Thing> thing;
        };

        std::mutex _mutex;
        std::map<Key, Slot> _slots;
    };

    void findAllSightlines() const;
    std::optional<Route> planByTree(const Disk& walker, const GoalShape& shape, ActorId goal) const;
    std::optional<Route> search(const Disk& walker, std::vector<Vec2> spots) const;

    std::shared_ptr<const CornerGraph> _graph;
    mutable Shelf<std::pair<ActorId, int>, RouteTree> _trees; ///< By goal and size of body.
    mutable Shelf<int, Districts> _districts;                 ///< By size of body.
    mutable std::atomic<std::size_t> _sightedCorners = 0;     ///< Those that some thread has taken on.
};

} // namespace throng
