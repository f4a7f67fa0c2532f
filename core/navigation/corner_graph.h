#pragma once

#include "geometry/floor.h"

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

namespace throng {

/// An edge of an obstacle, as seen from above: a point that a shortest way can bend round.
struct Corner {
    Vec2 position;
    double room = infinity;  ///< The narrowest gap beside it.
    double sweep = infinity; ///< How far out a crowd can spread as it rounds the corner.
    Vec2 firstWall;          ///< The free ground runs counter-clockwise from this direction to the next.
    Vec2 lastWall;
    Vec2 outward;
    Mesh::Edge firstEdge = Mesh::none; ///< Along those walls, and away from the corner.
    Mesh::Edge lastEdge = Mesh::none;

    /// Whether a line that touches the corner in this direction stays out of the obstacle.
    bool isTangent(Vec2 direction) const {
        return cross(firstWall, direction) * cross(lastWall, direction) >= 0;
    }

    /// Whether the line crosses one of its two walls. To touch one is not to cross it.
    bool blocks(const Segment& line) const {
        const Vec2 from = line.from - position;
        const Vec2 to = line.to - position;
        const auto isAcross = [&](Vec2 wall) {
            return cross(wall, from) * cross(wall, to) < 0 &&
                   cross(from, to) * cross(from - wall, to - wall) < 0;
        };
        return isAcross(firstWall) || isAcross(lastWall);
    }
};

/// A corner and the hand that a walker has it on.
class Turn {
public:
    Turn() = default;
    Turn(std::int32_t corner, bool onLeft) : _index(2 * corner + (onLeft ? 1 : 0)) {}

    auto operator<=>(const Turn&) const = default; // NOLINT(modernize-use-nullptr): a false alarm

    bool exists() const { return _index >= 0; }
    std::int32_t index() const { return _index; }
    std::int32_t corner() const { return _index / 2; }
    bool onLeft() const { return _index % 2 != 0; }

    /// The same turn for someone who walks the other way.
    Turn reversed() const { return {corner(), !onLeft()}; }

private:
    std::int32_t _index = -1;
};

/// A straight way to a turn, and the narrowest gap on it up to half way round that corner.
struct Sightline {
    Turn to;
    float length = 0;
    float width = 0;
};

/// The corners of a floor and the taut lines between them. One graph serves bodies of every size.
/// Sightlines are found when first asked for, from any thread.
class CornerGraph {
public:
    explicit CornerGraph(Floor floor);

    const Floor& floor() const { return _floor; }
    const std::vector<Corner>& corners() const { return _corners; }
    const Corner& cornerOf(Turn turn) const { return _corners[turn.corner()]; }
    std::size_t turnCount() const { return 2 * _corners.size(); }

    /// The corner where a wall begins, or null if that is a nook.
    const Corner* cornerAtStartOf(WallIndex::Id wall) const {
        return _cornerOfWall[wall] == Mesh::none ? nullptr : &_corners[_cornerOfWall[wall]];
    }

    std::span<const Sightline> sightlinesFrom(Turn turn) const {
        const Sightlines& sightlines = _sightlines[turn.index()];
        if (!sightlines.known.load(std::memory_order_acquire))
            findSightlinesOnce(turn);
        return sightlines.all;
    }

    /// The turns in sight of a point, leaving out those beyond a gap under `width`.
    std::vector<Sightline> sightlinesFrom(Vec2 point, double width) const;

    /// The one of those that is shortest together with the way `onward` from its turn, if any has such a way.
    /// No way from a place is shorter than `leastOnward` says, which spares looking far in the wrong
    /// direction.
    std::optional<Sightline> bestSightlineFrom(Vec2 point, double width,
                                               const std::function<float(Turn)>& onward,
                                               const std::function<double(Vec2)>& leastOnward) const;

    /// Whether a body of this width can go straight to the corner and round it on that hand.
    bool isOpen(Vec2 from, Turn turn, double width) const;

private:
    struct Sightlines {
        std::atomic<bool> known; ///< Quicker to ask than the flag.
        std::once_flag found;
        std::vector<Sightline> all;
    };

    /// All that a view needs of the triangle beyond an edge, in one place.
    struct Portal {
        Vec2 apex;
        float width = -1;                 ///< Negative if there is no way through.
        std::int32_t corner = Mesh::none; ///< At the apex.
        Mesh::Edge right = Mesh::none;    ///< The ways on, to either side of the apex.
        Mesh::Edge left = Mesh::none;
    };

    /// What can be seen through an edge, strictly between two directions.
    struct Window {
        Vec2 right;
        Vec2 left;
        Mesh::Edge edge;
        float width;
    };

    void addCorner(Mesh::Edge firstEdge, std::vector<Mesh::Edge>& fan);
    void addPortals();
    double sweepOf(const Corner& corner) const;
    std::optional<Sightline> sightlineTo(Vec2 eye, Mesh::Edge leaving, float width) const;
    Window windowThrough(Mesh::Edge edge, Vec2 eye, float width) const;
    void findSightlinesOnce(Turn turn) const;
    std::vector<Sightline> findSightlines(Turn turn) const;
    std::optional<Sightline> sightlineAlong(Mesh::Edge spoke, bool onLeft) const;

    template <class Found, class Hopeless>
    void look(Vec2 eye, Window window, double leastWidth, Found found, Hopeless isHopeless) const;

    template <class Found, class Hopeless>
    void lookAllRound(Vec2 point, double width, Found found, Hopeless isHopeless) const;

    Floor _floor;
    std::vector<Corner> _corners;
    std::vector<std::int32_t> _cornerOfEdge; ///< At its origin, if its triangle is in that corner's fan.
    std::vector<float> _fanWidth;            ///< The narrowest gap from there to half way round the corner.
    std::vector<std::int32_t> _cornerOfWall;
    std::vector<Portal> _portals;              ///< For each edge.
    std::unique_ptr<Sightlines[]> _sightlines; ///< For each turn.
};

} // namespace throng
