#pragma once

#include "core/analysis/gauge_meter.h"
#include "core/analysis/journeys.h"
#include "core/analysis/overlap_finder.h"

namespace throng {

class Simulation;

/// Measures a run as it goes by, and keeps no frames. Give it every step in order, from any step on:
///
///     Meter meter(scene);
///     for (meter.add(simulation); !simulation.finished(); meter.add(simulation))
///         simulation.step();
///     meter.catchUp(simulation.frame());
class Meter {
public:
    /// While more people than this are present, it looks at them only once in so many steps.
    /// It still counts the impacts of every step.
    static constexpr std::size_t largeCrowd = 1000;
    static constexpr std::int64_t stepsBetweenLooks = 5;

    /// The gauges are those of `scene`. With no size of cell it keeps no heat grid.
    explicit Meter(const Scene& scene, std::optional<double> cellSize = HeatGrid::usualCellSize);

    void add(const Frame& frame);

    /// The same as adding its frame, but cheaper.
    void add(const Simulation& simulation);

    /// Looks at the step that was added last, if that was passed over.
    void catchUp(const Frame& frame);

    /// Up to the last look.
    Measures measures() const;

private:
    bool isLookDue() const;
    void addImpacts(double time, std::span<const Vec2> places);
    void look(const Frame& frame);
    void addStrides(const Frame& frame);

    std::int64_t _steps = 0; ///< How many have been added.
    double _from = 0;
    double _to = 0;
    Journeys _journeys;
    OverlapFinder _overlaps;
    std::vector<GaugeMeter> _gauges;
    std::optional<HeatGrid> _heat;
    std::vector<std::uint64_t> _impactsBySecond;
};

} // namespace throng
