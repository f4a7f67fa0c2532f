#include "ui/results/curves.h"

#include "core/analysis/statistics.h"
#include "ui/results/comparison.h"

namespace throng::ui {
namespace {

constexpr std::size_t mostPoints = 200;
constexpr std::size_t leastWindow = 5;
constexpr double usualBins = 20;

std::size_t strideFor(std::size_t seconds) {
    return 1 + seconds / mostPoints;
}

Curve runningTotal(const Measures& measures, std::span<const std::uint64_t> bySecond) {
    Curve curve{{measures.from, 0}};
    double total = 0;
    for (std::size_t seconds = 1; seconds <= bySecond.size(); ++seconds) {
        total += static_cast<double>(bySecond[seconds - 1]);
        if (seconds % strideFor(bySecond.size()) == 0 || seconds == bySecond.size())
            curve.emplace_back(std::min(measures.from + static_cast<double>(seconds), measures.to), total);
    }
    return curve;
}

Curve histogramOf(std::span<const double> values, double binWidth) {
    if (values.empty())
        return {};
    std::vector<double> counts(static_cast<std::size_t>(std::ranges::max(values) / binWidth) + 1);
    for (const double value : values)
        ++counts[static_cast<std::size_t>(value / binWidth)];
    Curve curve{{0, 0}};
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        curve.emplace_back(static_cast<double>(bin) * binWidth, counts[bin]);
        curve.emplace_back(static_cast<double>(bin + 1) * binWidth, counts[bin]);
    }
    curve.emplace_back(curve.back().x(), 0);
    return curve;
}

} // namespace

Curve arrivalCurve(const Results* results) {
    return results ? runningTotal(results->measures, arrivalsBySecond(results->measures)) : Curve();
}

Curve impactCurve(const Results* results) {
    return results ? runningTotal(results->measures, results->measures.impactsBySecond) : Curve();
}

Curve gaugeCurve(const Results* results, const std::string& gauge, const GaugeSeries& series) {
    const GaugeReading* reading = gaugeNamed(results, gauge);
    if (!reading || reading->bySecond.empty())
        return {};
    const std::size_t seconds = reading->bySecond.size();
    const std::size_t reach = std::max(leastWindow, strideFor(seconds)) / 2;
    Curve curve;
    const auto add = [&](double time, std::size_t second) {
        const Tally window = reading->sum(second - std::min(second, reach), second + reach + 1);
        curve.emplace_back(std::min(results->measures.from + time, results->measures.to),
                           (reading->*series.valueIn)(window).value_or(qQNaN()));
    };
    add(0, 0);
    for (std::size_t second = 0; second < seconds; second += strideFor(seconds))
        add(static_cast<double>(second) + 0.5, second);
    add(static_cast<double>(seconds), seconds - 1);
    return curve;
}

std::pair<Curve, Curve> travelTimeCurves(const Results* one, const Results* other) {
    double longest = 1;
    const auto timesOf = [&](const Results* results) {
        std::vector<double> times = results ? travelTimesIn(results->measures) : std::vector<double>();
        for (const double time : times)
            longest = std::max(longest, time);
        return times;
    };
    const std::vector<double> first = timesOf(one);
    const std::vector<double> second = timesOf(other);
    const double binWidth = roundedUp(longest / usualBins);
    return {histogramOf(first, binWidth), histogramOf(second, binWidth)};
}

std::optional<double> latestTravelTime(const Results* results, double time) {
    if (!results)
        return std::nullopt;
    const std::vector<Arrival>& arrivals = results->measures.outcomes.arrivals;
    const auto next = std::ranges::upper_bound(arrivals, time + 1e-9, {}, &Arrival::time);
    return next == arrivals.begin() ? std::nullopt : (next - 1)->travelTime;
}

} // namespace throng::ui
