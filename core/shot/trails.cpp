#include "core/shot/trails.h"

#include "core/animation/attention.h"
#include "core/recording/take.h"

#include <algorithm>

namespace throng::shot {
namespace {

using animation::samplesPerSecond;

/// About 200 MB. With more, all but the latest are forgotten.
constexpr std::size_t mostSamples = 4'000'000;

// In seconds.
constexpr int recentPast =
    15; ///< What an animator remembers, and what a path that starts late has behind it.
constexpr int longestCatchUp = 600; ///< A longer path would take too long to follow from its start.
constexpr int readAhead = 1;        ///< Beyond what is needed, as each replay starts from a checkpoint.

std::int64_t stepBefore(double time) {
    return static_cast<std::int64_t>(std::floor(time * samplesPerSecond + 1e-6));
}

double timeOfStep(std::int64_t step) {
    return static_cast<double>(step) / samplesPerSecond;
}

} // namespace

const animation::BodyPose* Trails::Trail::poseAt(double time, const animation::Role& role,
                                                 const animation::Ground& ground) {
    if (_samples.empty() || stepBefore(time) + 1 < _samples.first() || stepBefore(time) >= _samples.end())
        return nullptr;
    if (!_animator || time < _earliest || _nextStep < _samples.first()) {
        _nextStep = _samples.first();
        _earliest = -infinity;
        _animator = makeAnimator(role, ground, _nextStep);
    }
    for (const std::int64_t end = std::min(_samples.end(), stepBefore(time + animation::foresight) + 2);
         _nextStep < end; ++_nextStep)
        _animator->add(_samples[_nextStep]);
    const animation::BodyPose& pose = _animator->poseAt(time);
    if (const double past = time - recentPast; past > std::max(_earliest, timeOfStep(_samples.first())) + 1) {
        _earliest = past;
        _animator->forgetBefore(past);
    }
    return &pose;
}

void Trails::follow(const Frame& frame) {
    const std::int64_t step = stepBefore(frame.time);
    if (step < _endStep)
        return;
    _endStep = step + 1;
    const auto goesOn = [&](const Pose& pose) {
        const Trail* trail = find(pose.member);
        return trail != nullptr && trail->_samples.end() == step;
    };
    const bool hasRoom = frame.poses.size() <= _mostPeople;
    if (!hasRoom && std::ranges::none_of(frame.poses, goesOn))
        return;
    const std::vector<animation::PathSample> samples = animation::samplesOf(frame);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Pose& pose = frame.poses[i];
        if (!goesOn(pose)) {
            if (!hasRoom || (*frame.cast)[pose.member].likeness == Likeness::Ball)
                continue;
            _trails.insert_or_assign(pose.member, Trail(step));
        }
        find(pose.member)->_samples.add(samples[i]);
        ++_sampleCount;
    }
    if (_sampleCount > mostSamples)
        trim();
}

bool Trails::catchUp(const Take& take, double time, const std::function<bool()>& goOn) {
    const std::int64_t recent = stepBefore(std::max(time - recentPast, 0.0));
    if (stepBefore(time) < _firstStep || time > timeOfStep(_endStep) + longestCatchUp)
        startAt(time > longestCatchUp ? recent : 0);
    const std::int64_t needed = stepBefore(time + animation::foresight) + 2;
    _isBehind = false;
    if (_endStep >= needed)
        return true;
    take.replay(
        timeOfStep(_endStep), timeOfStep(needed) + readAhead, samplesPerSecond, [&](const Frame& frame) {
            // The crowd of that time is too large to be simulated again.
            if (frame.poses.size() > 3 * _mostPeople && stepBefore(frame.time) < stepBefore(time)) {
                startAt(_endStep < recent ? recent : stepBefore(time));
                return false;
            }
            follow(frame);
            return _endStep + samplesPerSecond > needed || goOn(); // so near the end, to stop would cost more
        });
    _isBehind = _endStep < needed;
    return !_isBehind;
}

void Trails::rewind(std::int64_t step) {
    if (step <= _firstStep)
        return startAt(0);
    _endStep = std::min(_endStep, step);
    std::erase_if(_trails, [&](const auto& entry) { return entry.second._samples.first() >= step; });
    for (auto& [member, trail] : _trails) {
        if (trail._samples.end() <= step)
            continue;
        Trail kept(trail._samples.first());
        for (std::int64_t i = trail._samples.first(); i < step; ++i)
            kept._samples.add(trail._samples[i]);
        _sampleCount -= trail._samples.end() - step;
        trail = std::move(kept);
    }
}

void Trails::recast() {
    for (auto& [member, trail] : _trails)
        trail.recast();
}

Trails::Trail* Trails::find(std::uint32_t member) {
    const auto found = _trails.find(member);
    return found != _trails.end() ? &found->second : nullptr;
}

void Trails::startAt(std::int64_t step) {
    _trails.clear();
    _firstStep = _endStep = step;
    _sampleCount = 0;
}

void Trails::trim() {
    _firstStep = _endStep - std::int64_t{recentPast} * samplesPerSecond;
    std::erase_if(_trails, [&](const auto& entry) { return entry.second._samples.end() < _firstStep; });
    _sampleCount = 0;
    for (auto& [member, trail] : _trails) {
        trail._samples.forgetBefore(_firstStep);
        _sampleCount += trail._samples.end() - trail._samples.first();
    }
}

} // namespace throng::shot
