#include "core/scene/duration.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/visiting.h"

#include <unordered_map>
#include <unordered_set>

namespace throng {
namespace {

bool neverRests(const Profile& profile, const Intent& intent) {
    const Behaviour& behaviour = profile.behaviour;
    return behaviour.locomotion != Locomotion::Walks || !behaviour.chases.empty() ||
           (behaviour.wander > 0 && intent.goals.empty());
}

bool leadsOut(const StackEntry& entry, const std::function<bool(ActorId)>& isExit) {
    for (std::size_t i = 0; i < std::min(entry.weights.size(), entry.anyOf.size()); ++i)
        if (entry.weights[i] > 0 && isExit(entry.anyOf[i]))
            return true;
    return !entry.anyOf.empty() && std::ranges::all_of(entry.anyOf, isExit);
}

/// Draws up a schedule, one actor at a time.
class Planner {
public:
    explicit Planner(const Scene& scene) : _scene(scene) {
        for (const Actor& actor : scene.actors) {
            if (const auto* goal = actor.as<Goal>(); goal != nullptr && goal->exit)
                _exits.insert(actor.id);
            if (const auto* cue = actor.as<Cue>())
                _periods[actor.id] = cue->every.value_or(0);
        }
        for (const Actor& actor : scene.actors)
            add(actor);
        _schedule.lastEvent = std::max(_schedule.lastEvent, _schedule.shortest);
        if (_schedule.endless != 0 && !_anyCanFinish)
            _schedule.fixed = _schedule.shortest;
    }

    const Schedule& schedule() const { return _schedule; }

private:
    void add(const Actor& actor) {
        if (const auto* agent = actor.as<Agent>(); agent != nullptr && !agent->path.empty()) {
            lastUntil(agent->path.end());
            if (!agent->walksOn || agent->standsFor != 0) // then their crowd or source says how they go on
                return;
        }
        byKind(
            actor, [&](const OneOf<Agent, Crowd, Source> auto& people) { addPeople(actor, people.intent); },
            [&](const Door& door) { noteEvent(door.switches.empty() ? 0 : door.switches.back()); },
            [&](const Cue& cue) { addCue(actor.id, cue); },
            [](const OneOf<Goal, Obstacle, Area, Underlay, Gauge, Level, Link, Lift, Camera, Zone> auto&) {});
        if (const auto* stack = stackOf(actor))
            for (const StackEntry& entry : *stack) {
                noteEvent(entry.arriveAt.value_or(0));
                _schedule.longestWait =
                    std::max({_schedule.longestWait, entry.wait, entry.longestWait.value_or(0),
                              entry.until != 0 ? _periods[entry.until] : 0});
            }
    }

    void addCue(ActorId id, const Cue& cue) {
        lastUntil(cue.time);
        _anyCanFinish = _anyCanFinish || !cue.goals.empty();
        if (cue.every && !cue.goals.empty())
            noteEndless(id, 0);
    }

    void addPeople(const Actor& actor, const Intent& intent) {
        const auto* agent = actor.as<Agent>();
        const auto* source = actor.as<Source>();
        const bool patrols = isPatrol(intent, [this](ActorId id) { return _exits.contains(id); });
        const bool keepsComing = source != nullptr && !source->endTime && source->rate > 0;
        const auto isRestless = [&](const Profile* profile) { return neverRests(*profile, intent); };
        if (patrols || keepsComing ||
            (agent != nullptr ? isRestless(&profileNamed(agent->kind, _scene.profiles))
                              : std::ranges::any_of(profilesIn(*mixOf(actor), _scene), isRestless)))
            noteEndless(actor.id, intent.startTime);
        if (source != nullptr)
            lastUntil(source->endTime.value_or(0));
        else
            lastUntil(intent.startTime);
        _anyCanFinish = _anyCanFinish ||
                        (source != nullptr ? source->endTime.has_value() : !patrols && !intent.goals.empty());
    }

    void noteEndless(ActorId id, double from) {
        _schedule.endless = _schedule.endless != 0 ? _schedule.endless : id;
        lastUntil(from + Schedule::endlessRun);
    }

    void lastUntil(double time) { _schedule.shortest = std::max(_schedule.shortest, time); }
    void noteEvent(double time) { _schedule.lastEvent = std::max(_schedule.lastEvent, time); }

    const Scene& _scene;
    std::unordered_set<ActorId> _exits;
    std::unordered_map<ActorId, double> _periods; ///< Of the cues.
    Schedule _schedule;
    bool _anyCanFinish = false;
};

} // namespace

Schedule scheduleOf(const Scene& scene) {
    const std::optional<double> stated =
        scene.settings.duration ? scene.settings.duration : scene.settings.loop;
    return stated ? Schedule{.fixed = stated} : Planner(scene).schedule();
}

bool isPatrol(const Intent& intent, const std::function<bool(ActorId)>& isExit) {
    // A cue may end an entry before they get there, and do so in every round.
    return intent.repeat && !intent.rounds && !intent.goals.empty() &&
           std::ranges::none_of(intent.goals, [&](const StackEntry& entry) {
               return entry.until == 0 && leadsOut(entry, isExit);
           });
}

bool isEndless(const Scene& scene) {
    return Planner(scene).schedule().endless != 0;
}

std::optional<double> fixedDurationOf(const Scene& scene) {
    return scheduleOf(scene).fixed;
}

double timeLimitOf(const Scene& scene) {
    return fixedDurationOf(scene).value_or(Schedule::longestRun);
}

} // namespace throng
