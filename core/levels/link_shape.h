#pragma once

// The surface of a stair, a ramp, an escalator or a walkway.

#include "core/scene/scene.h"

#include <functional>
#include <span>

namespace throng {

/// A line across a link. The way toward the link's `to` end is on the left of its edge.
struct Rung {
    Segment edge;
    double fromZ = 0; ///< The heights of the edge's two ends.
    double toZ = 0;
    double along = 0; ///< From the first rung, on the middle line and in plan.

    double z() const { return (fromZ + toZ) / 2; }

    /// How far a point is beyond it. Negative before it.
    double depthOf(Vec2 point) const { return dot(normalOf(edge), point - edge.from); }
};

/// A link as a ladder of rungs, between which it is even.
class LinkShape {
public:
    /// `heightOf` tells the height of a level's ground at a point.
    LinkShape(const Link& link, const std::function<double(ActorId level, Vec2 point)>& heightOf);

    /// Why nobody can use it, to follow its name. Empty if it is sound.
    const std::string& fault() const { return _fault; }

    /// At least two. A stretch lies between each and the next.
    std::span<const Rung> rungs() const { return _rungs; }

    double length() const { return _rungs.back().along; }
    double rise() const { return _rungs.back().z() - _rungs.front().z(); }

    /// The height of one step, or 0 if it has none that stand still.
    double riser() const { return _riser; }

    Rung rungAt(double along) const;

    /// Between two distances along it, and narrower by `inset` on each side.
    Polygon outline(double from, double to, double inset = 0) const;

    struct Surface {
        double z;
        Vec2 slope;    ///< Points uphill, and is as long as it is steep.
        Vec2 forward;  ///< The unit direction of travel toward `to`.
        double across; ///< From 0 at the left railing to 1 at the right.
    };

    /// At a point between two of the rungs, which must be no more than a quarter turn apart.
    Surface surfaceAt(Vec2 point, std::size_t firstRung, std::size_t lastRung) const;

    /// Its `z` alone, which is quicker.
    double heightAt(Vec2 point, std::size_t firstRung, std::size_t lastRung) const;

    /// The height of the tread where the even surface is at `z`.
    double treadAt(double z) const;

private:
    void addLandings(const Link& link, const Segment& last);
    void addSpiral(const Spiral& spiral, const Segment& last);
    void raise(const Link& link, const std::function<double(ActorId, Vec2)>& heightOf);
    std::string findFault(LinkKind kind) const;

    std::vector<Rung> _rungs;
    std::vector<bool> _isLanding; ///< By stretch.
    double _riser = 0;
    std::string _fault;
};

/// In radians, from the one's direction to the other's, either way round.
double turnBetween(const Rung& one, const Rung& other);

/// "stair" and so on.
std::string_view nounFor(LinkKind kind);

} // namespace throng
