#include "core/simulation/recorder.h"

#include "core/simulation/glances.h"

#include <utility>

namespace throng {
namespace {

/// In metres and in m/s: less than an export shows, and more than rounding or an instant of walking changes.
constexpr double leastJump = 1e-5;

/// In metres: more than the rounding of a long sum of strides.
constexpr double leastCarry = 1e-9;

PathKey keyOf(double time, const Pose& pose) {
    return {time, pose.position, pose.heading, pose.velocity,
            pose.level != 0 ? std::optional(pose.z) : std::nullopt};
}

} // namespace

void PathRecorder::addStep(double time, const Pose& pose, const Glance& glance) {
    if (_keys.size() > 1 && _keys.back().time == time && _keys.back() != keyOf(time, pose) &&
        _keys.rbegin()[1].time < time - 2 * instant)
        _keys.back().time -= instant; // an edit has moved them, so that is where they were until just now
    if (!_states.empty() && _states.back().time == time)
        _states.pop_back();
    add(keyOf(time, pose));
    const double carried = _length - pose.walked;
    if (const PathState* last = _states.empty() ? nullptr : &_states.back();
        last == nullptr || last->activity != pose.activity || last->goal != pose.goal ||
        last->injuries != pose.injuries || last->arrived != pose.arrived ||
        std::abs(carried - last->carried) > leastCarry)
        _states.push_back({time, pose.activity, pose.goal, pose.injuries, pose.arrived,
                           std::abs(carried) > leastCarry ? carried : 0});
    if (!_glances.empty() && _glances.back().time == time)
        _glances.pop_back();
    if (time >= 0 && (_glances.empty() || Glance{_glances.back().time, glance.gaze, glance.hasCompany,
                                                 glance.speaks} != _glances.back()))
        _glances.push_back({time, glance.gaze, glance.hasCompany, glance.speaks});
}

void PathRecorder::addOutset(double time, const Pose& pose) {
    if (!_keys.empty() && (distance(pose.position, _keys.back().position) > leastJump ||
                           distance(pose.velocity, *_keys.back().velocity) > leastJump))
        add(keyOf(time, pose));
}

void PathRecorder::addBounce(double time, const Pose& pose) {
    if (!_keys.empty())
        add(keyOf(time, pose));
}

void PathRecorder::add(const PathKey& key) {
    // Of bounces that follow each other within an instant, the last has the say.
    while (!_keys.empty() && key.time < _keys.back().time + instant / 2) {
        if (_keys.size() > 1)
            _length -= distance(_keys.rbegin()[1].position, _keys.back().position);
        _keys.pop_back();
    }
    // Of a stretch of standing still, only the ends are kept.
    const auto isAsKey = [&](const PathKey& other) {
        return other.position == key.position && other.heading == key.heading &&
               other.velocity == key.velocity && other.z == key.z;
    };
    if (_keys.size() >= 2 && isAsKey(_keys.back()) && isAsKey(_keys.rbegin()[1]))
        _keys.pop_back();
    _length += _keys.empty() ? 0 : distance(_keys.back().position, key.position);
    _keys.push_back(key);
}

Frame Recorder::add(const Simulation& simulation) {
    if (std::exchange(_steps, simulation.steps()) != simulation.steps())
        addWayThroughStep(simulation);
    Frame frame = simulation.frame();
    const std::vector<Glance> glances =
        frame.time >= 0 ? glancesIn(frame) : std::vector<Glance>(frame.poses.size());
    for (std::size_t i = 0; i < frame.poses.size(); ++i) {
        const Pose& pose = frame.poses[i];
        if (const CastMember& member = (*frame.cast)[pose.member];
            _recordings.contains(pose.member) || _wants(member)) {
            Recording& recording = _recordings[pose.member];
            recording.member = member;
            recording.path.addStep(frame.time, pose, glances[i]);
        }
    }
    return frame;
}

void Recorder::addWayThroughStep(const Simulation& simulation) {
    const Frame outset = simulation.frameAt(simulation.time() - Simulation::stepSeconds + instant);
    for (const Pose& pose : outset.poses)
        if (const auto found = _recordings.find(pose.member); found != _recordings.end())
            found->second.path.addOutset(outset.time, pose);
    for (const TimedPose& bounce : simulation.lastBounces())
        if (const auto found = _recordings.find(bounce.pose.member);
            found != _recordings.end() && bounce.time > outset.time + instant)
            found->second.path.addBounce(bounce.time, bounce.pose);
}

Agent agentLike(const CastMember& member, Path path, const Scene& scene) {
    Agent agent{.position = path.keys().front().position,
                .radius = member.radius,
                .kind = member.kind,
                .group = member.group};
    agent.path = std::move(path);
    if (member.character != profileNamed(member.kind, scene.profiles).character)
        agent.character = member.character;
    return agent;
}

} // namespace throng
