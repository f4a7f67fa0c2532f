#pragma once

#include "geometry/box.h"

#include <array>
#include <cstdint>
#include <vector>

namespace throng::spatial {

/// Keeps few of a stream of samples, such that straight lines between those pass within a tolerance
/// of all the others, on each axis.
template <std::size_t axes>
class ThinnedCurve {
public:
    using Value = std::array<double, axes>;

    struct Key {
        std::int64_t frame;
        Value value;
    };

    /// Keys may miss their own samples by the share `looseness` of the tolerance, which needs fewer of them.
    /// They lie at most `longestStride` apart on each axis, unless two samples in a row do.
    explicit ThinnedCurve(double tolerance, double looseness = 0, double longestStride = infinity)
        : _looseness(looseness), _tolerance(tolerance), _longestStride(longestStride) {}

    /// The last one is always at the latest sample.
    const std::vector<Key>& keys() const { return _keys; }

    /// Calls `take(Key)` for the keys that later samples cannot affect, or for all, and forgets them.
    template <class Take>
    void handOver(bool all, Take&& take) {
        const auto settled = _keys.end() - (all ? 0 : std::min<std::ptrdiff_t>(2, std::ssize(_keys)));
        std::for_each(_keys.begin(), settled, take);
        _keys.erase(_keys.begin(), settled);
    }

    /// Frames must count up. Both ends of a break in them are kept.
    void add(const Key& sample) {
        if (_keys.size() >= 2 && sample.frame == _keys.back().frame + 1 && reach(sample))
            return;
        _keys.push_back(sample);
        _leastSlope.fill(-infinity);
        _mostSlope.fill(infinity);
        if (_keys.size() >= 2)
            reach(sample);
    }

private:
    /// Draws the last line out to the sample's frame, and as near to the sample as the earlier ones let it.
    /// False if that is not near enough.
    bool reach(const Key& sample) {
        const Key& anchor = _keys[_keys.size() - 2];
        const auto frames = static_cast<double>(sample.frame - anchor.frame);
        Key end = sample;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            const double rise = sample.value[axis] - anchor.value[axis];
            const double possible = std::clamp(rise, _leastSlope[axis] * frames, _mostSlope[axis] * frames);
            if (std::abs(possible - rise) > _looseness * _tolerance ||
                (std::abs(rise) > _longestStride && frames > 1))
                return false;
            end.value[axis] += possible - rise;
            _leastSlope[axis] = std::max(_leastSlope[axis], (rise - _tolerance) / frames);
            _mostSlope[axis] = std::min(_mostSlope[axis], (rise + _tolerance) / frames);
        }
        _keys.back() = end;
        return true;
    }

    double _looseness;
    double _tolerance;
    double _longestStride;
    std::vector<Key> _keys;
    Value _leastSlope{};
    Value _mostSlope{};
};

/// Adds a heading that runs on past 180 degrees, so that no key turns the long way round.
inline void addUnwrapped(ThinnedCurve<1>& curve, std::int64_t frame, double degrees) {
    const double before = curve.keys().empty() ? degrees : curve.keys().back().value[0];
    curve.add({frame, {before + std::remainder(degrees - before, 360)}});
}

} // namespace throng::spatial
