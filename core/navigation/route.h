#pragma once

// A route is a stack of edge subgoals, and this is how a walker follows one.

#include "core/navigation/corner_graph.h"
#include "geometry/disk.h"

#include <array>

namespace throng {

struct Subgoal {
    Turn turn;
    float onward = 0; ///< The length of the route beyond it.
};

/// The next subgoal is at the back. Each step reads the next two, so they are also kept in place, where
/// they cost a large crowd no cache miss. Copies share the rest, so a checkpoint does not repeat it.
class SubgoalStack {
public:
    SubgoalStack() = default;
    explicit SubgoalStack(std::span<const Subgoal> subgoals);

    bool empty() const { return _size == 0; }
    std::size_t size() const { return _size; }
    const Subgoal* begin() const { return _all.get(); }
    const Subgoal* end() const { return begin() + _size; }
    const Subgoal& front() const { return *begin(); }
    const Subgoal& back() const { return _top[0]; }

    /// The next subgoal for a `depth` of 0, and the one after it for 1.
    const Subgoal& fromTop(std::size_t depth) const { return _top[depth]; }

    void pop() {
        --_size;
        copyTop();
    }

private:
    void copyTop() { std::reverse_copy(end() - std::min(_size, _top.size()), end(), _top.begin()); }

    std::shared_ptr<const Subgoal[]> _all;
    std::size_t _size = 0;
    std::array<Subgoal, 2> _top;
};

/// See gates.h.
using GateIndex = std::int32_t;
inline constexpr GateIndex noGate = -1;

struct Route {
    SubgoalStack stack;
    Vec2 end;
    double narrowest = infinity; ///< The tightest gap on the way, when it was planned.
    bool guessed = false;        ///< Whether the leg to the end crosses ground that the walker has not seen.
    float lane = 0;   ///< How much wider than alone the next corner is taken, for those on the inside.
    float beyond = 0; ///< If it leads only to a door, a gap or a gate: the length from there to the goal.
    GateIndex gate = noGate;     ///< By which it leaves its patch.
    GateIndex nextGate = noGate; ///< After that one, if the goal is further still.
};

/// Where the subgoal at this depth is, or the end if there is none.
inline Vec2 targetOf(const Route& route, const CornerGraph& graph, std::size_t depth) {
    return depth < route.stack.size() ? graph.cornerOf(route.stack.fromTop(depth).turn).position : route.end;
}

inline double remainingLength(const Route& route, const CornerGraph& graph, Vec2 from) {
    return distance(from, targetOf(route, graph, 0)) + (route.stack.empty() ? 0 : route.stack.back().onward) +
           route.beyond;
}

/// Pops each subgoal whose successor has come into sight. Unless `thorough`, it looks only where the
/// walker has come round the corner, which is cheap enough for every step.
void popPassed(Route& route, const CornerGraph& graph, const Disk& walker, bool thorough);

/// Whether the first few metres can still be walked. If not, the walker has been pushed off the route.
bool canFollow(const Route& route, const CornerGraph& graph, const Disk& walker);

/// The unit direction to walk in: toward the next subgoal, keeping clear of the corners on the way.
Vec2 directionAlong(const Route& route, const CornerGraph& graph, const Disk& walker);

/// The subgoals as points a little off their edges, next first, and then the end.
std::vector<Vec2> pointsOf(const Route& route, const CornerGraph& graph, double radius);

} // namespace throng
