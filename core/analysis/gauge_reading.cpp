#include "core/analysis/gauge_reading.h"

namespace throng {

Tally& Tally::operator+=(const Tally& other) {
    seconds += other.seconds;
    personSeconds += other.personSeconds;
    metres += other.metres;
    forward += other.forward;
    backward += other.backward;
    return *this;
}

Tally GaugeReading::sum(std::size_t first, std::size_t end) const {
    Tally total;
    for (std::size_t second = first; second < std::min(end, bySecond.size()); ++second)
        total += bySecond[second];
    return total;
}

std::optional<double> GaugeReading::flowIn(const Tally& tally) const {
    return ratioOf(static_cast<double>(tally.forward + (isLine ? tally.backward : 0)), tally.seconds);
}

std::optional<double> GaugeReading::densityIn(const Tally& tally) const {
    return ratioOf(tally.personSeconds, area * tally.seconds);
}

std::optional<double> GaugeReading::speedIn(const Tally& tally) const {
    return ratioOf(tally.metres, tally.personSeconds);
}

std::optional<double> GaugeReading::steadyFlow() const {
    const std::size_t first = passings.size() / 10;
    const std::size_t last = passings.size() * 9 / 10;
    if (last == first)
        return std::nullopt;
    return ratioOf(static_cast<double>(last - first), passings[last] - passings[first]);
}

std::optional<double> GaugeReading::peakDensity() const {
    std::optional<double> peak;
    for (const Tally& second : bySecond)
        peak = std::max(peak, densityIn(second));
    return peak;
}

} // namespace throng
