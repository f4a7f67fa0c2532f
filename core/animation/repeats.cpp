// Poses in a loop. All who take each other's place play the same path from its start, each in their own time.

#include "core/animation/animators.h"
#include "core/animation/curves.h"

#include <utility>

namespace throng::animation {
namespace {

/// Someone who stays takes so many seconds of each round to get from its last pose back to its first.
constexpr double longestReturn = 2;

class RepeatAnimator : public Animator {
public:
    RepeatAnimator(Role role, const Ground& ground)
        : _repeat(*std::exchange(role.repeat, {})), _animator(makeAnimator(role, ground)) {
        const Path& path = _repeat.original;
        for (int step = 0; step <= (path.end() - path.start()) * samplesPerSecond; ++step) {
            const double time = path.start() + static_cast<double>(step) / samplesPerSecond;
            const PathKey key = path.at(time);
            const Glance glance = path.glanceAt(time);
            _animator->add({key.position, key.z.value_or(0), key.heading.value_or(0),
                            path.stateAt(time).activity.value_or(Activity::Walking), glance.speaks,
                            glance.hasCompany, glance.gaze});
        }
    }

    void add(const PathSample& /*sample*/) override {}

    const BodyPose& poseAt(double time) override {
        const double period = _repeat.period;
        if (period == 0)
            return _animator->poseAt(time - origin());
        time -= period * std::floor(time / period);
        _pose = _animator->poseAt(time - origin());
        if (const double share = 1 - time / std::min(longestReturn, period); share > 0)
            blendToward(_pose.joints, _animator->poseAt(time + period - origin()).joints, eased(share));
        return _pose;
    }

    std::vector<Footfall> footfalls(double from, double to) override {
        if (_repeat.period > 0)
            return {};
        std::vector<Footfall> falls = _animator->footfalls(from - origin(), to - origin());
        for (Footfall& fall : falls) {
            fall.time += origin();
            fall.liftTime += origin();
        }
        return falls;
    }

    void forgetBefore(double /*time*/) override {}

private:
    /// When this one is at the start of the path.
    double origin() const { return _repeat.original.start() + _repeat.delay; }

    Repeat _repeat;
    std::unique_ptr<Animator> _animator;
    BodyPose _pose;
};

} // namespace

std::unique_ptr<Animator> animateRepeat(const Role& role, const Ground& ground) {
    return std::make_unique<RepeatAnimator>(role, ground);
}

} // namespace throng::animation
