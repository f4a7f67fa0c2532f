#pragma once

#include "core/scene/random_stream.h"

#include <limits>

namespace throng {

/// Watches whether someone is getting anywhere.
class Patience {
public:
    /// Seconds in which nobody in a knot gains ground, before all in it count as stuck.
    static constexpr float limit = 40;

    struct Moment {
        float toGo = 0;
        bool heldUp = false; ///< Far slower than the crowd ahead accounts for.
        bool unhindered = false;
        bool goesFirst = false;
        float othersFutile = limit; ///< The least `futile` of the walkers close by.
    };

    void note(const Moment& moment, float seconds, RandomStream& dice);

    /// Waiting behind someone is only as futile as their efforts are.
    void waitBehind(float theirFutile) {
        _stalled = _pressing = 0;
        _futile = theirFutile;
    }

    float stalled() const { return _stalled; }
    float futile() const { return _futile; }

    /// How often they have given up their precedence since they last made headway.
    std::uint32_t concessions() const { return _concessions; }

    /// Measures progress anew, because the way itself has changed.
    void forgetRecord() { _record = never; }

private:
    static constexpr float never = std::numeric_limits<float>::infinity();

    float _record = never; ///< The least distance that they have had left to go.
    float _concededAt = 0;
    float _stalled = 0;
    float _futile = 0;
    float _pressing = 0; ///< Seconds of going first in vain.
    std::uint32_t _concessions = 0;
};

} // namespace throng
