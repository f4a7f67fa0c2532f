#pragma once

#include "geometry/box.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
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

    /// At the latest sample, if there is any.
    const std::optional<Key>& lastKey() const { return _end; }

    std::vector<Key> keys() const {
        std::vector<Key> all = _settled;
        if (_end)
            all.push_back(*_end);
        return all;
    }

    /// Calls `take(Key)` for the keys that later samples cannot affect, or for all, and forgets them.
    template <class Take>
    void handOver(bool all, Take&& take) {
        std::ranges::for_each(_settled, take);
        _settled.clear();
        if (all && _end) {
            take(*_end);
            _anchor = _end = std::nullopt;
        }
    }

    /// Frames must count up. Both ends of a break in them are kept.
    void add(const Key& sample) {
        if (_anchor && _end && sample.frame == _end->frame + 1 && reach(*_anchor, sample))
            return;
        _anchor = std::exchange(_end, sample);
        _leastSlope.fill(-infinity);
        _mostSlope.fill(infinity);
        if (_anchor) {
            _settled.push_back(*_anchor);
            reach(*_anchor, sample);
        }
    }

private:
    /// Draws the last line out to the sample's frame, and as near to the sample as the earlier ones let it.
    /// False if that is not near enough.
    bool reach(const Key& anchor, const Key& sample) {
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
        _end = end;
        return true;
    }

    double _looseness;
    double _tolerance;
    double _longestStride;
    std::vector<Key> _settled;

    // The last line. It lies apart from the other keys, so that most samples touch none of their memory.
    std::optional<Key> _anchor;
    std::optional<Key> _end;
    Value _leastSlope{};
    Value _mostSlope{};
};

/// Adds a heading that runs on past 180 degrees, so that no key turns the long way round.
inline void addUnwrapped(ThinnedCurve<1>& curve, std::int64_t frame, double degrees) {
    const auto& last = curve.lastKey();
    const double before = last ? last->value[0] : degrees;
    curve.add({frame, {before + std::remainder(degrees - before, 360)}});
}

} // namespace throng::spatial
