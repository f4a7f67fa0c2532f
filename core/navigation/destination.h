#pragma once

// Where a route may end: the spots in a goal that have room for a body.

#include "core/navigation/route.h"
#include "core/scene/scene.h"

namespace throng {

using GoalShape = decltype(Goal::shape);

bool contains(const GoalShape& shape, Vec2 point);
bool touches(const GoalShape& shape, const Segment& line);
Box boundsOf(const GoalShape& shape);

/// Whether a body touches the shape, or all but does.
bool isTouching(const GoalShape& shape, const Disk& body);

/// The point, moved off any walls within `radius` of it. In a tight place it may still lack room.
Vec2 offWalls(const Floor& floor, Vec2 point, double radius);

/// The best spot to walk straight to: a circle's centre, or the nearest part of a region. None if that is
/// blocked or has no room.
std::optional<Vec2> spotInSight(const GoalShape& shape, const Floor& floor, const Disk& walker);

/// Spots all round the shape's inner rim, and some within. If it has room for nobody, as a thin strip along a
/// wall has not, they are those from which a body touches it.
std::vector<Vec2> spotsThroughout(const GoalShape& shape, const Floor& floor, double radius);

/// A circle's centre if there is room, else `spotsThroughout`.
std::vector<Vec2> preferredSpots(const GoalShape& shape, const Floor& floor, double radius);

/// The last legs of all routes to some spots.
class Destination {
public:
    struct Leg {
        Sightline from; ///< The last turn, as the walker takes it.
        Vec2 spot;
    };

    Destination(const CornerGraph& graph, std::vector<Vec2> spots, double width);

    const std::vector<Vec2>& spots() const { return _spots; }
    const std::vector<Leg>& legs() const { return _legs; }
    const Leg* legFrom(Turn turn) const;
    double width() const { return _width; }

    /// No route from this point is shorter.
    double leastDistanceFrom(Vec2 point) const {
        return distance(point, {std::min(std::max(point.x, _bounds.low.x), _bounds.high.x),
                                std::min(std::max(point.y, _bounds.low.y), _bounds.high.y)});
    }

private:
    std::vector<Vec2> _spots;
    std::vector<Leg> _legs; ///< The shortest from each turn that has one, in their order.
    Box _bounds;
    double _width;
};

} // namespace throng
