#pragma once

// Gaps: the doors, gates and other places where the ground narrows, and where a crowd can back up.

#include "core/navigation/route.h"

namespace throng {

/// An edge of the mesh, which is crossed from its left to its right.
using Gap = Mesh::Edge;

inline Segment spanOf(const Floor& floor, Gap gap) {
    return {floor.mesh().from(gap), floor.mesh().to(gap)};
}

/// Whether the edge is no more than a few metres long, and the ground is no narrower on either side of it.
bool isGap(const Floor& floor, Mesh::Edge edge);

struct GapAhead {
    Gap gap;
    float distance;
};

/// Those on the first `range` metres of a route, in order.
std::vector<GapAhead> gapsOn(const Route& route, const CornerGraph& graph, const Disk& walker, double range);

/// The other gaps that lead away from the ground before this one, nearest first.
std::vector<Gap> gapsBeside(const Floor& floor, Gap gap, double range, std::size_t most);

/// Whether a point is well on the far side of a gap's line.
inline bool isPast(const Segment& gap, Vec2 point) {
    return cross(unit(gap.to - gap.from), point - gap.from) < -0.2;
}

/// The spot just past a gap that a walker gets to soonest.
Vec2 spotPast(const Segment& gap, const Disk& walker);

} // namespace throng
