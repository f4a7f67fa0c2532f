#pragma once

// What measuring a run yields. docs/measuring.md defines each measure.

#include "core/analysis/gauge_reading.h"
#include "core/analysis/heat_grid.h"

namespace throng {

/// Someone reached their last goal, or left the scene.
struct Arrival {
    double time = 0;
    std::optional<double> travelTime; ///< None if they set out before the measuring began.
};

/// The worst case of a fault in the motion. Its size is 0 if there was none.
struct Incident {
    double size = 0;
    double time = 0;
    Vec2 place = {};
    std::vector<std::string> who = {};
    ActorId level = 0;
};

/// What became of the people.
struct Outcomes {
    std::size_t people = 0;
    std::vector<Arrival> arrivals; ///< In order of time.
    double metres = 0;             ///< Covered by everyone together, as are the next two.
    double secondsUnderway = 0;
    double secondsWaited = 0;
    std::uint64_t injuries = 0; ///< What was added to everyone's counts.
    std::size_t injured = 0;    ///< And alive.
    std::size_t dead = 0;
    std::vector<std::string> stuck; ///< At any time.
    Incident longestStall;          ///< In seconds, from its time on.
};

/// What happened on one level, and on the nearer halves of its links.
struct LevelMeasures {
    ActorId id = 0; ///< 0 in a scene with no levels.
    std::string name = {};
    std::size_t mostPeople = 0;
    std::optional<double> emptyFrom = {}; ///< None if anyone is there at the end.
    HeatGrid heat = {};
};

struct Measures {
    double from = 0;
    double to = 0;
    Outcomes outcomes;
    std::vector<std::uint64_t> impactsBySecond; ///< From `from` on.
    Incident worstOverlap;                      ///< In metres.
    std::vector<GaugeReading> gauges;           ///< In the scene's order.
    std::vector<LevelMeasures> levels = {{}};   ///< In the scene's order, and at least one.

    /// Any other id than a level's gives the first.
    const LevelMeasures& on(ActorId level) const {
        const auto found = std::ranges::find(levels, level, &LevelMeasures::id);
        return found != levels.end() ? *found : levels.front();
    }
};

} // namespace throng
