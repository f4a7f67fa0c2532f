#include "core/analysis/figures.h"

#include "core/analysis/statistics.h"

#include <array>

namespace throng {
namespace {

using Value = std::optional<double>;

constexpr auto ofRun = std::to_array<FigureOf<Measures>>({
    {"injuries", "Injuries", "",
     [](const Measures& run) -> Value { return static_cast<double>(run.outcomes.injuries); }},
    {"last_arrival", "Last arrival", "s",
     [](const Measures& run) {
         return run.outcomes.arrivals.empty() ? Value() : run.outcomes.arrivals.back().time;
     }},
    {"travel_time_mean", "Travel time, mean", "s",
     [](const Measures& run) { return meanOf(travelTimesIn(run)); }},
    {"travel_time_median", "Travel time, median", "s",
     [](const Measures& run) { return quantileOf(travelTimesIn(run), 0.5); }},
    {"travel_time_p95", "Travel time, 95th percentile", "s",
     [](const Measures& run) { return quantileOf(travelTimesIn(run), 0.95); }},
    {"waiting_time_mean", "Waiting time, mean", "s",
     [](const Measures& run) {
         return ratioOf(run.outcomes.secondsWaited, static_cast<double>(run.outcomes.people));
     }},
    {"speed_mean", "Speed, mean", "m/s",
     [](const Measures& run) { return ratioOf(run.outcomes.metres, run.outcomes.secondsUnderway); }},
    {"worst_overlap", "Worst overlap", "m",
     [](const Measures& run) -> Value { return run.worstOverlap.size; },
     [](const Measures& run) -> const Incident& { return run.worstOverlap; }},
    {"longest_stall", "Longest stall", "s",
     [](const Measures& run) -> Value { return run.outcomes.longestStall.size; },
     [](const Measures& run) -> const Incident& { return run.outcomes.longestStall; }},
});

constexpr auto ofGauge = std::to_array<FigureOf<GaugeReading>>({
    {"count", "Count", "",
     [](const GaugeReading& gauge) -> Value { return static_cast<double>(gauge.passings.size()); }},
    {"flow", "Steady flow", "people/s", [](const GaugeReading& gauge) { return gauge.steadyFlow(); }},
    {"density_mean", "Density, mean", "people/m²",
     [](const GaugeReading& gauge) { return gauge.densityIn(gauge.sum()); }},
    {"density_peak", "Density, peak", "people/m²",
     [](const GaugeReading& gauge) { return gauge.peakDensity(); }},
    {"speed_mean", "Speed, mean", "m/s",
     [](const GaugeReading& gauge) { return gauge.speedIn(gauge.sum()); }},
});

constexpr auto overTime = std::to_array<GaugeSeries>({
    {"flow", "Flow", "people/s", &GaugeReading::flowIn},
    {"density", "Density", "people/m²", &GaugeReading::densityIn},
    {"speed", "Speed", "m/s", &GaugeReading::speedIn},
});

} // namespace

std::span<const FigureOf<Measures>> runFigures() {
    return ofRun;
}

std::span<const FigureOf<GaugeReading>> gaugeFigures() {
    return ofGauge;
}

std::span<const GaugeSeries> gaugeSeries() {
    return overTime;
}

std::vector<std::uint64_t> arrivalsBySecond(const Measures& measures) {
    std::vector<std::uint64_t> counts(measures.impactsBySecond.size());
    for (const Arrival& arrival : measures.outcomes.arrivals) {
        const std::size_t second = secondOf(arrival.time - measures.from);
        counts.resize(std::max(counts.size(), second + 1));
        ++counts[second];
    }
    return counts;
}

std::vector<double> travelTimesIn(const Measures& measures) {
    std::vector<double> times;
    for (const Arrival& arrival : measures.outcomes.arrivals)
        if (arrival.travelTime)
            times.push_back(*arrival.travelTime);
    return times;
}

} // namespace throng
