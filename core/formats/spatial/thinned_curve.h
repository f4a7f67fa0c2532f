#pragma once

#include "geometry/box.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace throng::spatial {

struct Tolerance {
    /// Straight lines between the keys pass within this of all samples, on each axis.
    double error;

    /// Keys may miss their own samples by this share of that, which needs fewer of them.
    double looseness = 0;

    /// Keys lie at most so far apart on each axis, unless two samples in a row do.
    double longestStride = infinity;
};

/// Picks a few keys from a stream of samples, and remembers only the last line.
template <std::size_t axes>
class Thinner {
public:
    using Value = std::array<double, axes>;

    struct Key {
        std::int64_t frame = -1; ///< That is no key.
        Value value = {};
    };

    /// At the latest sample, if there is any.
    std::optional<Key> lastKey() const { return _end.frame >= 0 ? std::optional(_end) : std::nullopt; }

    /// Returns a key that later samples cannot affect, if this one has settled any. Frames must count up.
    /// Both ends of a break in them are keys.
    std::optional<Key> add(const Key& sample, const Tolerance& tolerance) {
        if (_anchor.frame >= 0 && sample.frame == _end.frame + 1 && reach(sample, tolerance))
            return std::nullopt;
        _anchor = std::exchange(_end, sample);
        _leastSlope.fill(-infinity);
        _mostSlope.fill(infinity);
        if (_anchor.frame < 0)
            return std::nullopt;
        reach(sample, tolerance);
        return _anchor;
    }

private:
    /// Draws the last line out to the sample's frame, and as near to the sample as the earlier ones let it.
    /// False if that is not near enough.
    bool reach(const Key& sample, const Tolerance& tolerance) {
        const auto frames = static_cast<double>(sample.frame - _anchor.frame);
        Key end = sample;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            const double rise = sample.value[axis] - _anchor.value[axis];
            const double possible = std::clamp(rise, _leastSlope[axis] * frames, _mostSlope[axis] * frames);
            if (std::abs(possible - rise) > tolerance.looseness * tolerance.error ||
                (std::abs(rise) > tolerance.longestStride && frames > 1))
                return false;
            end.value[axis] += possible - rise;
            _leastSlope[axis] = std::max(_leastSlope[axis], (rise - tolerance.error) / frames);
            _mostSlope[axis] = std::min(_mostSlope[axis], (rise + tolerance.error) / frames);
        }
        _end = end;
        return true;
    }

    Key _anchor;
    Key _end;
    Value _leastSlope{};
    Value _mostSlope{};
};

/// Keeps the keys that a `Thinner` picks.
template <std::size_t axes>
class ThinnedCurve {
public:
    using Value = typename Thinner<axes>::Value;
    using Key = typename Thinner<axes>::Key;

    explicit ThinnedCurve(double error, double looseness = 0, double longestStride = infinity)
        : _tolerance{error, looseness, longestStride} {}

    std::optional<Key> lastKey() const { return _thinner.lastKey(); }

    std::vector<Key> keys() const {
        std::vector<Key> all = _settled;
        if (const auto last = lastKey())
            all.push_back(*last);
        return all;
    }

    /// Calls `take(Key)` for the keys that later samples cannot affect, or for all, and forgets them.
    template <class Take>
    void handOver(bool all, Take&& take) {
        std::ranges::for_each(_settled, take);
        _settled.clear();
        if (const auto last = lastKey(); all && last) {
            take(*last);
            _thinner = {};
        }
    }

    void add(const Key& sample) {
        if (const auto key = _thinner.add(sample, _tolerance))
            _settled.push_back(*key);
    }

private:
    Tolerance _tolerance;
    std::vector<Key> _settled;
    Thinner<axes> _thinner;
};

/// A heading that runs on past 180 degrees from the last key, so that no key turns the long way round.
inline double unwrapped(double degrees, const std::optional<Thinner<1>::Key>& last) {
    const double before = last ? last->value[0] : degrees;
    return before + std::remainder(degrees - before, 360);
}

} // namespace throng::spatial
