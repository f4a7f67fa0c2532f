#pragma once

#include "core/collision/event_solver.h"
#include "core/collision/island_solver.h"
#include "core/navigation/corner_graph.h"
#include "core/navigation/route_map.h"
#include "core/state/flight.h"

#include <set>

namespace throng {

/// Flyers are those present, in order.
struct Flight::State {
    /// Memory that is reused from step to step. It carries nothing over, so a copy starts empty.
    struct Scratch {
        Scratch() = default;
        Scratch(const Scratch&) {}
        Scratch& operator=(const Scratch&) = delete;

        std::vector<Flyer> flyers;
        std::vector<FlyerIndex> unconstrained;
        std::vector<Motion> ends;
        FlightLog log;
        IslandSolver islands;
    };

    bool stale = true;
    std::vector<FlyerIndex> flyerOf; ///< By body, as of the last step.
    std::vector<FlyerIndex> guided;  ///< All but the balls.
    Trails trails;
    std::set<std::pair<BodyIndex, BodyIndex>> unparted; ///< Since their last impact.

    SharedMap enclosuresFor;
    std::vector<Enclosure> enclosures;
    std::shared_ptr<const std::vector<std::vector<Segment>>> ballWalls; ///< By level. Null with no balls.
    EventSolver events;
    int slices = 1; ///< Of the stepped engine.
    Scratch scratch;
};

} // namespace throng
