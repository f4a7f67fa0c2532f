#pragma once

// A route is a stack of edge subgoals, and this is how a walker follows one.

#include "core/navigation/corner_graph.h"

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

struct Route {
    std::vector<Subgoal> stack; ///< The next one is last.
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
