#pragma once

#include "core/analysis/gauge_reading.h"
#include "core/analysis/stride.h"

#include <map>

namespace throng {

/// Measures at one counting line or measuring region. Its times count from the start of the measuring.
class GaugeMeter {
public:
    /// A line's density and speed are those of a strip that reaches this far to each side.
    static constexpr double stripReach = 0.5;

    /// Whoever crosses and comes back without getting this far from the place has only swayed.
    static constexpr double clearance = 0.3;

    /// `obstacles` and `area` take ground away from the gauge.
    GaugeMeter(const Actor& gauge, std::span<const Polygon> obstacles, const Polygon* area);

    /// Strides between these two times.
    void add(std::span<const Stride> strides, double from, double to);

    GaugeReading reading() const;

private:
    /// Of someone who is still close to where they crossed the line or the border.
    struct Crossing {
        double time = 0;
        Vec2 place;
        int net = 0; ///< Forward less backward.
    };

    void noteCrossing(const Stride& stride, bool wasInside, double from, double to);
    void count(const Crossing& crossing, GaugeReading& reading) const;

    std::optional<Segment> _line;
    Polygon _region;
    Box _near;
    std::map<std::uint32_t, Crossing> _unsettled;
    GaugeReading _reading;
};

} // namespace throng
