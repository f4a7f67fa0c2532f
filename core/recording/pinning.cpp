#include "core/recording/pinning.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace throng {
namespace {

struct Recording {
    CastMember member;
    std::vector<PathKey> keys;

    /// Of a stretch of standing still, only the ends are kept.
    void add(const PathKey& key) {
        const auto isAsKey = [&](const PathKey& other) {
            return other.position == key.position && other.heading == key.heading;
        };
        if (keys.size() >= 2 && isAsKey(keys.back()) && isAsKey(keys.rbegin()[1]))
            keys.pop_back();
        keys.push_back(key);
    }
};

/// The agent that takes the place of a member of a crowd or a source.
Actor standInFor(const Recording& recording, ActorId id) {
    const CastMember& member = recording.member;
    return {.id = id,
            .name = member.name,
            .body = Agent{.position = recording.keys.front().position,
                          .radius = member.radius,
                          .kind = member.kind,
                          .group = member.group,
                          .standsFor = member.id},
            .colour = member.colour};
}

} // namespace

std::optional<Edit> pinningOf(const Take& take, std::span<const ActorId> people,
                              const std::function<bool(double)>& goOn) {
    const std::unordered_set<ActorId> wanted(people.begin(), people.end());
    const double end = take.duration();
    std::map<std::uint32_t, Recording> recordings;
    std::shared_ptr<const Scene> scene;
    const auto record = [&](const Frame& frame) {
        scene = frame.scene;
        for (const Pose& pose : frame.poses)
            if (const CastMember& member = (*frame.cast)[pose.member];
                !member.pinned && (wanted.contains(member.id) || wanted.contains(crowdOf(member.id)))) {
                Recording& recording = recordings[pose.member];
                recording.member = member;
                recording.add({frame.time, pose.position, pose.heading});
            }
        return !goOn || goOn(end > 0 ? std::max(0.0, frame.time / end) : 0);
    };
    // The others have to meet them during the pre-roll too, of which a take keeps nothing.
    if (const Simulation start = take.simulationAt(0); start.scene().settings.preRoll > 0)
        const Simulation again(start.scene(), [&](const Simulation& earlier) { record(earlier.frame()); });
    if (!take.replay(0, end, Simulation::stepsPerSecond, record))
        return std::nullopt;

    std::unordered_map<ActorId, const Actor*> actors;
    for (const Actor& actor : scene->actors)
        actors[actor.id] = &actor;
    Edit edit;
    ActorId nextId = unusedId(*scene);
    for (auto& entry : recordings) {
        Recording& recording = entry.second;
        const bool isMember = crowdOf(recording.member.id) != 0;
        const auto owner = actors.find(ownerOf(recording.member.id));
        if (owner == actors.end()) // a live edit has removed them
            continue;
        Actor actor = isMember ? standInFor(recording, nextId++) : *owner->second;
        actor.as<Agent>()->leavesAtEnd = recording.keys.back().time < end - Simulation::stepSeconds / 2;
        actor.as<Agent>()->path = Path(std::move(recording.keys));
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
    std::vector<ActorId> standIns;
    std::vector<Edit::Put> freed;
    for (const Actor& actor : scene.actors) {
        const auto* agent = actor.as<Agent>();
        if (agent == nullptr || agent->path.empty() || !wanted.contains(actor.id))
            continue;
        if (owners.contains(crowdOf(agent->standsFor))) {
            standIns.push_back(actor.id);
            continue;
        }
        Agent& free = *freed.emplace_back(Edit::Put{actor}).actor.as<Agent>();
        free.path = {};
        free.leavesAtEnd = false;
        free.standsFor = 0;
    }
    Edit edit = removalOf(scene, standIns);
    const std::unordered_set<ActorId> removed(standIns.begin(), standIns.end());
    // These come last, so they take the place of any that the removal has mended.
    for (Edit::Put& put : freed) {
        mapReferences(put.actor, [&](ActorId id) { return removed.contains(id) ? 0 : id; });
        edit.put.push_back(std::move(put));
    }
    return edit;
}

} // namespace throng
