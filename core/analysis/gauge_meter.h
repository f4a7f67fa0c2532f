#pragma once

#include "core/analysis/gauge_reading.h"
#include "core/analysis/level_ground.h"

#include <map>

namespace throng {

/// Measures at one counting line or measuring region. Its times count from the start of the measuring.
class GaugeMeter {
public:
    /// A line's density and speed are those of a strip that reaches this far to each side.
    static constexpr double stripReach = 0.5;

    /// Whoever crosses and comes back without getting this far from the place has only swayed.
    static constexpr double clearance = 0.3;

    /// `ground` is that of its level.
    GaugeMeter(const Actor& gauge, std::shared_ptr<const LevelGround> ground);

    /// Strides between these two times.
    void add(std::span<const Stride> strides, double from, double to);

    GaugeReading reading() const;

private:
    /// Of the line, or of the region's border.
    struct Crossing {
        double share = 0; ///< Of the stride.
        Vec2 across;      ///< At right angles to what is crossed, the way that they go.
        bool isForward = false;
        double time = 0;
        Vec2 place = {};
    };

    double shareInside(const Segment& way, std::vector<Crossing>& borders) const;
    void note(const Stride& stride, std::span<const Crossing> crossings, double from, double to);
    void count(const Crossing& crossing, GaugeReading& reading) const;

    std::shared_ptr<const LevelGround> _ground;
    std::optional<Segment> _line;
    Polygon _region;
    Box _near;
    std::map<std::uint32_t, std::vector<Crossing>> _unsettled; ///< By those who are still close to them.
    GaugeReading _reading;
};

} // namespace throng
