#pragma once

#include "core/analysis/following.h"
#include "core/analysis/gauge_meter.h"
#include "core/analysis/journeys.h"
#include "core/recording/key_steps.h"

namespace throng {

/// Measures a run as it goes by, and keeps no frames. Give it every step in order, from any step on:
///
///     Meter meter(scene);
///     for (meter.add(simulation); !simulation.ending(); meter.add(simulation))
///         simulation.step();
///     meter.catchUp(simulation.frame());
class Meter {
public:
    /// In a large crowd, gauges and heat maps get every key step, as they need the ways that people take.
    /// Journeys and overlaps get one step in so many. Impacts are counted at every step.
    static constexpr std::int64_t stepsBetweenLooks = 2 * stepsBetweenKeys;

    /// The gauges and the levels are those of `scene`. With no size of cell it keeps no heat grid.
    explicit Meter(const Scene& scene, std::optional<double> cellSize = HeatGrid::usualCellSize);

    /// A bare frame will do but at key steps. The measuring begins with the first whole frame.
    void add(const Frame& frame);

    /// The same as adding its frame, but cheaper.
    void add(const Simulation& simulation);

    /// Looks at the step that was added last, if that was passed over.
    void catchUp(const Frame& frame);

    /// Up to the last look.
    Measures measures() const;

private:
    std::int64_t shortestPeriod() const { return _strides ? stepsBetweenKeys : stepsBetweenLooks; }
    bool isDue(double time, std::int64_t period) const;
    void addImpacts(const Frame& frame);
    void look(const Frame& frame, bool atPeople);
    void countPeople(const Frame& frame);
    void addStrides(const Frame& frame);
    void addHeat(std::span<const Stride> strides, double seconds);

    std::optional<double> _from;
    double _to = 0;
    double _peopleSeenAt = 0;
    std::size_t _present = 0; ///< At that time.
    Journeys _journeys;
    Incident _worstOverlap;
    std::optional<StrideFinder> _strides; ///< Only for gauges and heat.
    std::vector<GaugeMeter> _gauges;
    bool _keepsHeat;
    std::shared_ptr<const Building> _building;
    std::vector<LevelMeasures> _levels; ///< By patch.
    std::vector<std::uint64_t> _impactsBySecond;
};

} // namespace throng
