#pragma once

// A route is a stack of edge subgoals, and this is how a walker follows one.

#include "core/navigation/corner_graph.h"

#include <array>

namespace throng {

/// A body on the floor.
struct Disk {
    Vec2 centre;
    double radius = 0;

    /// The narrowest gap that it can slide through.
    double width() const { return 2 * radius + 0.002; }
};

struct Subgoal {
    Turn turn;
    float onward = 0; ///< The length of the route beyond it.
};

/// The next subgoal is at the back. Each step reads the next two, so they are also kept in place, where
/// they cost a large crowd no cache miss.
class SubgoalStack {
public:
    SubgoalStack() = default;
    explicit SubgoalStack(std::vector<Subgoal> subgoals) : _all(std::move(subgoals)) { copyTop(); }

    bool empty() const { return _all.empty(); }
    std::size_t size() const { return _all.size(); }
    auto begin() const { return _all.begin(); }
    auto end() const { return _all.end(); }
    const Subgoal& front() const { return _all.front(); }
    const Subgoal& back() const { return _top[0]; }

    /// The next subgoal for a `depth` of 0, and the one after it for 1.
    const Subgoal& fromTop(std::size_t depth) const { return _top[depth]; }

    void pop() {
        _all.pop_back();
        copyTop();
    }

private:
    void copyTop() { std::copy_n(_all.rbegin(), std::min(_all.size(), _top.size()), _top.begin()); }

    std::vector<Subgoal> _all;
    std::array<Subgoal, 2> _top;
};

struct Route {
    SubgoalStack stack;
    Vec2 end;
    double narrowest = infinity; ///< The tightest gap on the way, when it was planned.
    bool guessed = false;        ///< Whether the leg to the end crosses ground that the walker has not seen.
    double lane = 0; ///< How much wider than alone the next corner is taken, for those on the inside.
};

double remainingLength(const Route& route, const CornerGraph& graph, Vec2 from);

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
