#include "core/recording/pinning.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/simulation/recorder.h"
#include "core/weaving/track.h"

#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace throng {
namespace {

/// An approved take goes on for so many seconds past its end. Poses depend on that much of the path ahead.
constexpr double approvedTail = 5;

/// And for up to so many more, until nobody is left halfway in a lift.
constexpr double longestRide = 60;

/// The agent that takes the place of a member of a crowd or a source.
Actor standInFor(const CastMember& member, const Path& path, const Actor& owner, const Scene& scene) {
    Agent agent = agentLike(member, path, scene);
    agent.standsFor = member.id;
    // One who had to wait for room goes on holding up the rest of their source.
    if (const auto entrant = owner.as<Source>() ? entrantOf(owner, scene, numberOf(member.id)) : std::nullopt;
        entrant && path.start() + instant > entrant->as<Agent>()->intent.startTime + Simulation::stepSeconds)
        agent.intent.startTime = std::clamp(path.start(), 0.0, latestTime);
    return {.name = member.name, .body = std::move(agent), .colour = member.colour, .level = owner.level};
}

/// Whether someone has somewhere to go from the end of their path, and can set off from there.
bool canWalkOn(const Path& path, const Building& building) {
    const PathState state = path.stateAt(infinity);
    const auto isLasting = [&](Activity activity) { return state.activity == activity; };
    return !state.arrived && (state.goal != 0 || path.keys().back().velocity != Vec2{}) &&
           !isInLift(path.keys().back(), building) &&
           std::ranges::none_of(
               std::array{Activity::Seated, Activity::Dead, Activity::Stuck, Activity::Unreachable},
               isLasting);
}

/// Simulates a take anew, and makes pinned agents of some of its people.
class Pinner {
public:
    Pinner(const Take& take, const std::function<bool(ActorId)>& wants, std::function<bool(double)> goOn)
        : _take(take), _goOn(std::move(goOn)), _end(take.simulationAt(take.steps())),
          _recorder([this, wants](const CastMember& member) {
              const Actor* owner = actorWith(ownerOf(member.id));
              const Agent* agent = owner != nullptr ? owner->as<Agent>() : nullptr;
              return member.path.repeat() == nullptr && wants(member.id) &&
                     (agent == nullptr || agent->path.empty() || agent->walksOn);
          }) {
        for (const Actor& actor : _end.scene().actors)
            _actors[actor.id] = &actor;
    }

    /// False if it was stopped.
    bool recordTake() {
        const auto record = [&](const Simulation& simulation) {
            _last = _recorder.add(simulation);
            return !_goOn || _goOn(_end.time() > 0 ? std::max(0.0, simulation.time() / _end.time()) : 0);
        };
        // The others have to meet them during the pre-roll too, of which a take keeps nothing.
        if (const Simulation start = _take.simulationAt(0); start.scene().settings.preRoll > 0)
            const Simulation again(start.scene(), record);
        return _take.replaySteps(record);
    }

    void recordTail() {
        const auto rides = [&](const Pose& pose) {
            return _last.building->shaftAt(pose.position, pose.z) != nullptr;
        };
        for (Simulation simulation = _end;
             simulation.time() <
             _end.time() + approvedTail + (std::ranges::any_of(_last.poses, rides) ? longestRide : 0);) {
            simulation.step();
            _last = _recorder.add(simulation);
        }
    }

    Edit edit() && {
        Edit edit;
        ActorId nextId = unusedId(_end.scene());
        const bool mayGoOn = _end.ending() != Ending::AllDone && _end.ending() != Ending::NoProgress;
        for (auto& [number, recording] : _recorder.recordings()) {
            const CastMember& member = recording.member;
            const Actor* owner = actorWith(ownerOf(member.id));
            if (owner == nullptr || isOmitted(member.id, *owner)) // a live edit has removed them
                continue;
            const Path path = std::move(recording.path).finish();
            if (const auto* was = owner->as<Agent>();
                was != nullptr && !was->path.empty() && was->path.end() >= path.end())
                continue;
            const bool isMember = crowdOf(member.id) != 0;
            Actor actor = isMember ? standInFor(member, path, *owner, _end.scene()) : *owner;
            actor.id = isMember ? nextId++ : actor.id;
            Agent& agent = *actor.as<Agent>();
            agent.path = path;
            agent.leavesAtEnd = path.end() < _last.time - Simulation::stepSeconds / 2;
            agent.walksOn = mayGoOn && !agent.leavesAtEnd && canWalkOn(path, *_last.building);
            if (isMember && agent.walksOn)
                takeOnIntent(agent, *owner);
            mapReferences(actor, [&](ActorId id) { return actorWith(id) != nullptr ? id : 0; });
            edit.put.push_back({std::move(actor)});
        }
        return edit;
    }

private:
    const Actor* actorWith(ActorId id) const {
        const auto found = _actors.find(id);
        return found != _actors.end() ? found->second : nullptr;
    }

    void takeOnIntent(Agent& standIn, const Actor& owner) const {
        const double startTime = standIn.intent.startTime;
        standIn.intent = *intentOf(owner);
        standIn.intent.startTime = startTime;
        standIn.maxSpeed = memberOf(owner, _end.scene(), numberOf(standIn.standsFor)).as<Agent>()->maxSpeed;
    }

    const Take& _take;
    std::function<bool(double)> _goOn;
    Simulation _end;
    std::unordered_map<ActorId, const Actor*> _actors;
    Recorder _recorder;
    Frame _last;
};

} // namespace

std::optional<Edit> pinningOf(const Take& take, std::span<const ActorId> people,
                              const std::function<bool(double)>& goOn) {
    const std::unordered_set<ActorId> wanted(people.begin(), people.end());
    Pinner pinner(
        take, [&](ActorId id) { return wanted.contains(id) || wanted.contains(crowdOf(id)); }, goOn);
    return pinner.recordTake() ? std::optional(std::move(pinner).edit()) : std::nullopt;
}

std::optional<Edit> approvalOf(const Take& take, const std::function<bool(double)>& goOn) {
    Pinner pinner(
        take, [](ActorId /*id*/) { return true; }, goOn);
    if (!pinner.recordTake())
        return std::nullopt;
    pinner.recordTail();
    Edit edit = std::move(pinner).edit();
    for (Edit::Put& put : edit.put)
        put.actor.as<Agent>()->approved = true;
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
            agent->leavesAtEnd = agent->walksOn = agent->approved = false;
            agent->standsFor = 0;
        }
        mapReferences(changed, [&](ActorId id) { return removed.contains(id) ? 0 : id; });
        if (changed != actor)
            edit.put.push_back({std::move(changed)});
    }
    return edit;
}

} // namespace throng
