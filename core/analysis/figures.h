#pragma once

// The single numbers that sum up a run. Each is described once, for the report, sweeps and the Results panel.

#include "core/analysis/measures.h"

#include <string_view>

namespace throng {

template <class Subject>
struct FigureOf {
    std::string_view key;
    std::string_view label;
    std::string_view unit;

    /// None where there is nothing to go by, such as a travel time when nobody arrived.
    std::optional<double> (*valueFor)(const Subject&);

    /// Null unless the figure is the size of an incident.
    const Incident& (*incidentOf)(const Subject&) = nullptr;
};

std::span<const FigureOf<Measures>> runFigures();
std::span<const FigureOf<GaugeReading>> gaugeFigures();

/// The measures that a gauge gives over time.
struct GaugeSeries {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    std::optional<double> (GaugeReading::*valueIn)(const Tally&) const;
};

std::span<const GaugeSeries> gaugeSeries();

/// For the same seconds as `Measures::impactsBySecond`.
std::vector<std::uint64_t> arrivalsBySecond(const Measures& measures);

/// Of those whose whole journey was measured, in order of arrival.
std::vector<double> travelTimesIn(const Measures& measures);

} // namespace throng
