#include "core/recording/pinning.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

#include <map>
#include <unordered_map>
#include <unordered_set>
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

/// Makes a path that shows, at any moment, the poses that one person had in a run.
class PathRecorder {
public:
    /// Their pose at the end of each step, in order, and again if there is an edit then.
    void addStep(double time, const Pose& pose) {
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
    }

    /// Their pose an instant into a step. It is kept only if they do not go on as they ended the last.
    void addOutset(double time, const Pose& pose) {
        if (!_keys.empty() && (distance(pose.position, _keys.back().position) > leastJump ||
                               distance(pose.velocity, *_keys.back().velocity) > leastJump))
            add(keyOf(time, pose));
    }

    /// Their pose at a bounce within a step, after the outset.
    void addBounce(double time, const Pose& pose) {
        if (!_keys.empty())
            add(keyOf(time, pose));
    }

    Path finish() && { return Path(std::move(_keys), std::move(_states)); }

private:
    void add(const PathKey& key) {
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

    std::vector<PathKey> _keys;
    std::vector<PathState> _states;
    double _length = 0;
};

struct Recording {
    CastMember member;
    PathRecorder path;
};

/// Records the chosen people step by step.
class Recordings {
public:
    explicit Recordings(std::span<const ActorId> people) : _wanted(people.begin(), people.end()) {}

    void add(const Simulation& simulation) {
        if (std::exchange(_steps, simulation.steps()) != simulation.steps())
            addWayThroughStep(simulation);
        const Frame frame = simulation.frame();
        scene = frame.scene;
        for (const Pose& pose : frame.poses)
            if (const CastMember& member = (*frame.cast)[pose.member];
                !member.pinned && (_wanted.contains(member.id) || _wanted.contains(crowdOf(member.id)))) {
                Recording& recording = byMember[pose.member];
                recording.member = member;
                recording.path.addStep(frame.time, pose);
            }
    }

    std::map<std::uint32_t, Recording> byMember;
    std::shared_ptr<const Scene> scene; ///< The latest.

private:
    void addWayThroughStep(const Simulation& simulation) {
        const Frame outset = simulation.frameAt(simulation.time() - Simulation::stepSeconds + instant);
        for (const Pose& pose : outset.poses)
            if (const auto found = byMember.find(pose.member); found != byMember.end())
                found->second.path.addOutset(outset.time, pose);
        for (const TimedPose& bounce : simulation.lastBounces())
            if (const auto found = byMember.find(bounce.pose.member);
                found != byMember.end() && bounce.time > outset.time + instant)
                found->second.path.addBounce(bounce.time, bounce.pose);
    }

    std::unordered_set<ActorId> _wanted;
    std::optional<std::int64_t> _steps; ///< Of the last state that was added.
};

/// The agent that takes the place of a member of a crowd or a source, who entered at that key.
Actor standInFor(const CastMember& member, const PathKey& entrance, const Actor& owner, const Scene& scene) {
    Agent agent{.position = entrance.position,
                .radius = member.radius,
                .kind = member.kind,
                .group = member.group,
                .standsFor = member.id};
    if (member.character != profileNamed(member.kind, scene.profiles).character)
        agent.character = member.character;
    // One who had to wait for room goes on holding up the rest of their source.
    if (const auto entrant = owner.as<Source>() ? entrantOf(owner, scene, numberOf(member.id)) : std::nullopt;
        entrant && entrance.time + instant > entrant->as<Agent>()->intent.startTime + Simulation::stepSeconds)
        agent.intent.startTime = std::clamp(entrance.time, 0.0, latestTime);
    return {.name = member.name, .body = std::move(agent), .colour = member.colour, .level = owner.level};
}

} // namespace

std::optional<Edit> pinningOf(const Take& take, std::span<const ActorId> people,
                              const std::function<bool(double)>& goOn) {
    const double end = take.duration();
    Recordings recordings(people);
    const auto record = [&](const Simulation& simulation) {
        recordings.add(simulation);
        return !goOn || goOn(end > 0 ? std::max(0.0, simulation.time() / end) : 0);
    };
    // The others have to meet them during the pre-roll too, of which a take keeps nothing.
    if (const Simulation start = take.simulationAt(0); start.scene().settings.preRoll > 0)
        const Simulation again(start.scene(), record);
    if (!take.replaySteps(record))
        return std::nullopt;

    const Scene& scene = *recordings.scene;
    std::unordered_map<ActorId, const Actor*> actors;
    for (const Actor& actor : scene.actors)
        actors[actor.id] = &actor;
    Edit edit;
    ActorId nextId = unusedId(scene);
    for (auto& entry : recordings.byMember) {
        const CastMember& member = entry.second.member;
        const auto owner = actors.find(ownerOf(member.id));
        if (owner == actors.end() || isOmitted(member.id, *owner->second)) // a live edit has removed them
            continue;
        const Path path = std::move(entry.second.path).finish();
        const bool isMember = crowdOf(member.id) != 0;
        Actor actor =
            isMember ? standInFor(member, path.keys().front(), *owner->second, scene) : *owner->second;
        actor.id = isMember ? nextId++ : actor.id;
        actor.as<Agent>()->leavesAtEnd = path.keys().back().time < end - Simulation::stepSeconds / 2;
        actor.as<Agent>()->path = path;
        mapReferences(actor, [&](ActorId id) { return actors.contains(id) ? id : 0; });
        edit.put.push_back({std::move(actor)});
    }
    return edit;
}

Edit unpinningOf(const Scene& scene, std::span<const ActorId> agents) {
    const std::unordered_set<ActorId> wanted(agents.begin(), agents.end());
    std::unordered_set<ActorId> owners;
    for (const Actor& actor : scene.actors)
        if (actor.as<Crowd>() != nullptr || actor.as<Source>() != nullptr)
            owners.insert(actor.id);
    Edit edit;
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>(); agent != nullptr && !agent->path.empty() &&
                                                   wanted.contains(actor.id) &&
                                                   owners.contains(crowdOf(agent->standsFor)))
            edit.remove.push_back(actor.id);
    const std::unordered_set<ActorId> removed(edit.remove.begin(), edit.remove.end());
    for (const Actor& actor : scene.actors) {
        if (removed.contains(actor.id))
            continue;
        Actor changed = actor;
        if (auto* agent = changed.as<Agent>();
            agent != nullptr && !agent->path.empty() && wanted.contains(actor.id)) {
            agent->path = {};
            agent->leavesAtEnd = false;
            agent->standsFor = 0;
        }
        mapReferences(changed, [&](ActorId id) { return removed.contains(id) ? 0 : id; });
        if (changed != actor)
            edit.put.push_back({std::move(changed)});
    }
    return edit;
}

} // namespace throng
