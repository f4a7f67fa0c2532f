#pragma once

#include "core/scene/scene.h"

namespace throng {

/// What a counting line or a measuring region saw in a stretch of time.
struct Tally {
    double seconds = 0;
    double personSeconds = 0;
    double metres = 0;
    std::size_t forward = 0; ///< Crossings from the line's right to its left, or into the region.
    std::size_t backward = 0;

    Tally& operator+=(const Tally& other);
};

struct GaugeReading {
    ActorId id = 0;
    std::string name;
    bool isLine = false;
    double area = 0; ///< The free ground in the region, or in the strip along the line.
    std::vector<Tally> bySecond = {};

    /// When people crossed the line either way, or entered the region. In order.
    std::vector<double> passings = {};

    ActorId level = 0; ///< 0 in a scene with no levels.

    /// Of the seconds from `first` up to `end`, as far as there are any.
    Tally sum(std::size_t first = 0, std::size_t end = SIZE_MAX) const;

    // None where there is no time, no ground or nobody to divide by.
    std::optional<double> flowIn(const Tally& tally) const;
    std::optional<double> densityIn(const Tally& tally) const;
    std::optional<double> speedIn(const Tally& tally) const;

    /// Passings a second, leaving out the first and the last tenth of them, as studies of doors do.
    std::optional<double> steadyFlow() const;
    std::optional<double> peakDensity() const;
};

/// The number of the second within which, or at whose end, this time falls.
inline std::size_t secondOf(double time) {
    return static_cast<std::size_t>(std::max(time - 1e-6, 0.0));
}

/// None if the divisor is 0.
inline std::optional<double> ratioOf(double amount, double divisor) {
    return divisor > 0 ? std::optional(amount / divisor) : std::nullopt;
}

} // namespace throng
