#pragma once

#include "core/animation/samples.h"
#include "core/simulation/frame.h"

#include <map>

namespace throng {
class Take;
}

namespace throng::shot {

/// Everyone's path, step by step, and the animators that pose them along it as the 3-D exports do.
class Trails {
public:
    class Trail {
    public:
        explicit Trail(std::int64_t firstStep) : _samples(firstStep) {}

        /// Null if the path does not hold that time. The role and the ground must be those of the last call,
        /// unless `recast` came between.
        const animation::BodyPose* poseAt(double time, const animation::Role& role,
                                          const animation::Ground& ground);

        void recast() { _animator.reset(); }

    private:
        friend Trails;

        animation::Samples<animation::PathSample> _samples;
        std::unique_ptr<animation::Animator> _animator;
        std::int64_t _nextStep = 0; ///< That the animator needs.
        double _earliest = 0;       ///< That it remembers.
    };

    /// Nobody begins a trail while more than so many are present.
    explicit Trails(std::size_t mostPeople) : _mostPeople(mostPeople) {}

    /// The frame of the next step.
    void follow(const Frame& frame);

    /// Follows a take, and simulates past its end, as far as poses at that time need. False if `goOn` stopped
    /// it short.
    bool catchUp(const Take& take, double time, const std::function<bool()>& goOn);

    /// Whether the last `catchUp` fell short. To pose anyone then would plan steps along a path that is not
    /// theirs.
    bool isBehind() const { return _isBehind; }

    /// Forgets that step and all after it.
    void rewind(std::int64_t step);

    /// For when roles or the ground have changed.
    void recast();

    /// By the number in the cast. Null if they have none.
    Trail* find(std::uint32_t member);

private:
    void startAt(std::int64_t step);
    void trim();

    std::size_t _mostPeople;
    std::map<std::uint32_t, Trail> _trails;
    std::int64_t _firstStep = 0;
    std::int64_t _endStep = 0;
    std::size_t _sampleCount = 0;
    bool _isBehind = false;
};

} // namespace throng::shot
