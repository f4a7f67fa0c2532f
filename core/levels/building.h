#pragma once

// The levels of a scene and the ways between them.
//
// The ground is cut into patches, each of which is flat enough to be drawn in one plan: the levels, and the
// flights that links consist of. Two patches meet at a seam.

#include "core/levels/link_shape.h"
#include "core/scene/problem.h"
#include "geometry/relief.h"

#include <unordered_map>

namespace throng {

/// The levels come first, in the scene's order.
using PatchIndex = std::uint32_t;

/// Nobody walks where there is less room than this over the ground.
inline constexpr double headroom = 2;

/// A level with its ground.
struct Storey {
    ActorId id = 0; ///< 0 in a scene that has no levels.
    std::string name = {};
    double elevation = 0;
    std::optional<Polygon> area = {};
    Relief relief = {};
    double riser = 0;
    bool isSurveyed = false; ///< Found in a set, so its area already leaves out what has no headroom.

    std::vector<Polygon> wells = {};  ///< Where links and lifts pass through it.
    std::vector<Polygon> solids = {}; ///< Where links and other levels leave no headroom on it.

    double heightAt(Vec2 point) const { return elevation + relief.heightAt(point); }
    bool covers(Vec2 point) const { return !area || contains(*area, point); }
};

/// A link that people can use.
struct Linkway {
    ActorId id;
    std::string name;
    LinkKind kind;
    double speed; ///< Of its belt along the incline, or 0.
    LinkShape shape;
    std::array<PatchIndex, 2> levels; ///< At its `from` and its `to` end.

    bool hasSteps() const { return kind == LinkKind::Stair || kind == LinkKind::Escalator; }
};

/// A part of a link that turns by no more than a quarter.
struct FlightOfLink {
    std::size_t link;
    std::size_t firstRung;
    std::size_t lastRung;
};

/// A lift that people can use.
struct Shaft {
    struct Stop {
        PatchIndex level;
        double z;
    };

    ActorId id;
    std::string name;
    Polygon outline;
    Segment door; ///< The car is on its left.
    int capacity;
    double speed;
    std::vector<Stop> stops; ///< At least two, from the lowest up.

    /// The index of the stop at that level, or -1.
    int stopAt(PatchIndex level) const;
    int stopNearest(double z) const;
};

/// The border between two patches, as seen from one of them. The two views of a seam have the indices 2n and
/// 2n + 1, of which the first looks toward the link's `to` end.
struct Seam {
    Segment span; ///< The other patch is on its left.
    PatchIndex patch;
    PatchIndex beyond;
    std::size_t link;
    double along; ///< Where it is on the link.

    /// How far along the link someone at the seam has to know the ground. It lies outside a short link.
    double reach;

    std::vector<Polygon> apron = {}; ///< The outline of that ground, if the patch is a level.
    Box bounds = {};
};

/// What someone stands on.
struct Footing {
    double z = 0;     ///< Rises evenly over a stair.
    double tread = 0; ///< The height of the step itself.
    Vec2 slope = {};  ///< Points uphill, and is as long as it is steep.
    Vec2 belt = {};   ///< The velocity of the ground, in plan.
};

/// It is made from the levels, areas, links and lifts alone, keeps no pointer to the scene, and never
/// changes.
class Building {
public:
    explicit Building(const Scene& scene);

    /// At least one.
    std::span<const Storey> storeys() const { return _storeys; }

    /// These leave out the ones that have a fault.
    std::span<const Linkway> links() const { return _links; }
    std::span<const Shaft> shafts() const { return _shafts; }

    std::span<const Seam> seams() const { return _seams; }
    std::span<const std::size_t> seamsOf(PatchIndex patch) const { return _seamsOf[patch]; }

    /// Links and lifts that cannot be used, and levels that are too close.
    const std::vector<Problem>& faults() const { return _faults; }

    std::size_t patchCount() const { return _storeys.size() + _flights.size(); }
    bool isLevel(PatchIndex patch) const { return patch < _storeys.size(); }

    /// Whether all of it is one level that does not slope.
    bool isFlat() const { return patchCount() == 1 && _storeys.front().relief.isFlat(); }

    /// Null for a level.
    const Linkway* linkOf(PatchIndex patch) const {
        return isLevel(patch) ? nullptr : &_links[flightOf(patch).link];
    }
    const FlightOfLink& flightOf(PatchIndex patch) const { return _flights[patch - _storeys.size()]; }

    /// The patch of the level with this id. Any other id gives the first.
    PatchIndex patchOf(ActorId level) const;

    /// The level itself, or the nearer of those that a flight leads to.
    PatchIndex levelOf(PatchIndex patch, double z) const;

    Footing footingAt(PatchIndex patch, Vec2 point) const;
    double heightAt(PatchIndex patch, Vec2 point) const;

    /// Of a flight.
    LinkShape::Surface surfaceAt(PatchIndex patch, Vec2 point) const;

    /// The patch that one comes to by walking from this one to a point nearby.
    PatchIndex patchUnder(PatchIndex patch, Vec2 point) const;

    /// For something that is put on a level: that, or the flight that takes its place there.
    PatchIndex patchAt(PatchIndex level, Vec2 point) const;

    /// The one whose ground at that point is nearest to a height. In a shaft, the level of the nearest stop.
    PatchIndex patchNearest(Vec2 point, double z) const;

    /// The one that a path comes to at a point, from the one that it was on a moment before.
    PatchIndex patchAlong(PatchIndex before, Vec2 point, std::optional<double> z) const;

    /// The lift whose shaft holds the point at that height, or null.
    const Shaft* shaftAt(Vec2 point, double z) const;

private:
    void addStoreys(const Scene& scene);
    void addLink(const Actor& actor);
    void addFlights();
    void addSeam(PatchIndex before, PatchIndex after, const Rung& rung);
    void addLift(const Actor& actor);
    bool holds(PatchIndex flight, Vec2 point) const;

    std::vector<Storey> _storeys;
    std::vector<Linkway> _links;
    std::vector<FlightOfLink> _flights;
    std::vector<Shaft> _shafts;
    std::vector<Seam> _seams;
    std::vector<std::vector<std::size_t>> _seamsOf; ///< By patch.
    std::unordered_map<ActorId, PatchIndex> _patchOfLevel;
    std::vector<Problem> _faults;
};

/// The edge of a link or the door of a lift may miss its level by this much.
inline constexpr double sill = 0.06;

} // namespace throng
