#pragma once

// Ways from patch to patch. Someone's route covers only the patch that they are on, and is planned anew on
// the next.

#include "core/navigation/route_map.h"

namespace throng {

struct Traveller {
    Disk disk;
    ChartIndex chart = 0; ///< On a closed one, they keep to their level.
    Mobility mobility = {};
};

/// Where a journey leads.
struct Journey {
    PatchIndex patch = 0;
    std::function<std::optional<Route>(const Chart&, const Disk&)> lastLeg;
    std::optional<Vec2> point = {}; ///< If it ends at one, which can then be walked to across a seam.
    ActorId goal = 0;               ///< Names it for good, if it stays where it is.
    std::size_t walkers = 1;        ///< How many make it.
};

/// What someone minds besides the length, in metres.
struct Leanings {
    /// The wait at a gate that is so far off. On a later patch nobody knows their place in the queue.
    std::function<double(GateIndex, double metres, bool isLater)> toll = {};
    GateIndex favourite = noGate;
    double loyalty = 0;        ///< By so much another has to be better.
    double longest = infinity; ///< Gates with more than this beyond them are a last resort.
};

/// What it returns never depends on what was asked before.
class JourneyPlanner {
public:
    explicit JourneyPlanner(const RouteMap& map);

    /// The first leg of the best journey. None if there is no way.
    std::optional<Route> plan(const Traveller& traveller, const Journey& journey,
                              const Leanings& leanings = {}) const;

    /// Where someone is when a leg that ends at a gate has taken them to the next patch.
    Traveller after(const Route& leg, Traveller traveller) const;

    std::span<const GateIndex> gatesFrom(PatchIndex patch) const { return _leaving[patch]; }

private:
    /// The rest of a journey, from just beyond a gate.
    struct Onward {
        double cost = infinity; ///< The length and the effort.
        double length = 0;
        GateIndex next = noGate;
    };
    using Table = std::vector<Onward>; ///< By gate.

    /// The ways over one patch, for one size of body.
    struct Crossings {
        std::vector<std::optional<Vec2>> entries; ///< Just beyond each gate that enters it.
        std::vector<double> lengths;              ///< From each of those to each gate that leaves it.
    };

    const Crossings& crossingsOf(PatchIndex patch, int size) const;
    std::optional<Vec2> entryOf(const Gate& gate, double radius) const;
    double lengthBetween(const Gate& from, std::optional<Vec2> entry, GateIndex to, double radius) const;
    std::optional<Route> legTo(GateIndex index, const Disk& walker, std::size_t walkers) const;
    Table tableFor(const Journey& journey, int size, Mobility mobility) const;
    std::optional<Route> choose(const Traveller& traveller, const Journey& journey, const Leanings& leanings,
                                const Table& table, std::optional<Route> direct) const;

    const RouteMap& _map;
    std::vector<std::vector<GateIndex>> _leaving, _entering; ///< By patch, in order.
    mutable Shelf<std::pair<PatchIndex, int>, Crossings> _crossings;
    /// By goal, size and mobility, and by whether the last legs come from a tree, which rounds them
    /// otherwise.
    mutable Shelf<std::tuple<ActorId, int, Mobility, bool>, Table> _tables;
};

} // namespace throng
