#include "core/scene/actor_parts.h"
#include "core/scene/path_edits.h"
#include "core/simulation/recorder.h"
#include "core/simulation/staging/staging.h"

#include <fmt/format.h>

#include <unordered_set>
#include <utility>

namespace throng {
namespace {

/// In metres. People slow down for a smaller goal, so they rehearse with one of this size. It is moved until
/// they pass through the middle of the real one. Nothing leads on from an exit.
constexpr double rehearsedRadius = 0.6;
constexpr double rehearsedExitRadius = 0.04;

constexpr int mostRehearsals = 4;
constexpr double nearMiss = 0.05; ///< In metres. The path is bent by what is left.

// In seconds.
constexpr double longestRehearsal = 900;
constexpr double followThrough = 3;

/// Between two marks, they walk no faster than this many times their pace.
constexpr double greatestHurry = 1.25;

bool isOwnPaced(const StackEntry& entry) {
    return entry.ownPace && entry.arriveAt;
}

/// A mark, and when the rehearsal came to it.
struct Passing {
    double due;
    ActorId goal = 0;
    double time = 0;
    Vec2 miss = {}; ///< From there to its middle.
};

/// The place with the hero alone in it, who has no times to keep.
Scene rehearsalFor(const Actor& hero, const Scene& scene) {
    std::vector<ActorId> others;
    std::unordered_set<ActorId> marks;
    for (const Actor& actor : scene.actors)
        if (actor.id != hero.id && (stackOf(actor) != nullptr || actor.as<Camera>()))
            others.push_back(actor.id);
    for (const StackEntry& entry : *stackOf(hero))
        if (isOwnPaced(entry))
            marks.insert(entry.anyOf.begin(), entry.anyOf.end());
    Scene alone = scene;
    applyEdit(alone, removalOf(scene, others));
    alone.settings.preRoll = 0;
    alone.settings.duration.reset();
    alone.settings.loop.reset();
    for (Actor& actor : alone.actors) {
        if (auto* agent = actor.as<Agent>()) {
            agent->intent.startTime = 0;
            for (StackEntry& entry : agent->intent.goals)
                entry.arriveAt.reset();
        }
        auto* goal = actor.as<Goal>();
        if (auto* circle =
                goal != nullptr && marks.contains(actor.id) ? std::get_if<Circle>(&goal->shape) : nullptr)
            circle->radius = goal->exit ? rehearsedExitRadius : rehearsedRadius;
    }
    return alone;
}

class MarkStager {
public:
    MarkStager(const Actor& hero, const Scene& scene) : _hero(hero), _scene(scene) {}

    /// None if they reach no mark, which the run will tell of.
    std::optional<Agent> stage(std::vector<Problem>& problems) {
        Scene alone = rehearsalFor(_hero, _scene);
        rehearse(alone);
        if (_passings.empty())
            return std::nullopt;
        for (int count = 1; count < mostRehearsals && worstMiss() > nearMiss; ++count) {
            for (const Passing& passing : _passings)
                if (auto* circle = std::get_if<Circle>(
                        &std::ranges::find(alone.actors, passing.goal, &Actor::id)->as<Goal>()->shape))
                    circle->centre += passing.miss;
            MarkStager again(_hero, _scene);
            again.rehearse(alone);
            if (again._passings.size() != _passings.size() || again.worstMiss() >= worstMiss())
                break;
            _path = again._path;
            _passings = again._passings;
        }
        for (const Passing& passing : _passings)
            _path = bentAt(_path, passing.time, passing.miss);
        for (std::size_t i = 1; i < _passings.size(); ++i)
            if (const double earliest =
                    _passings[i - 1].due +
                    std::max(_passings[i].time - _passings[i - 1].time, 0.1) / greatestHurry;
                _passings[i].due < earliest) {
                problems.push_back(
                    {Problem::Kind::MissedCue,
                     fmt::format("\"{}\" cannot pass \"{}\" by {:g} s: after the mark before, the earliest "
                                 "possible time is {:.1f} s",
                                 _hero.name, goalWith(_passings[i].goal).name, _passings[i].due, earliest),
                     _hero.id, _path.at(_passings[i].time).position});
                _passings[i].due = earliest;
            }
        Agent agent = *_hero.as<Agent>();
        agent.path = warped(_path, [&](double time) { return timeInShot(time); });
        if (agent.intent.startTime == 0)
            agent.path = standingSince(agent.path, -_scene.settings.preRoll);
        agent.leavesAtEnd = _hasLeft;
        agent.walksOn = !_hasLeft && _path.stateAt(infinity).activity != Activity::Seated;
        return agent;
    }

private:
    const Actor& goalWith(ActorId id) const { return *std::ranges::find(_scene.actors, id, &Actor::id); }

    double worstMiss() const {
        return length(std::ranges::max(_passings, {}, [](const Passing& passing) {
                          return length(passing.miss);
                      }).miss);
    }

    void rehearse(const Scene& alone) {
        std::vector<StackEntry> marks = *stackOf(_hero);
        std::erase_if(marks, std::not_fn(isOwnPaced));
        Simulation simulation(alone);
        Recorder recorder([](const CastMember& /*member*/) { return true; });
        ActorId boundFor = 0;
        for (double end = longestRehearsal; simulation.time() < end && !_hasLeft; simulation.step()) {
            const Frame frame = recorder.add(simulation);
            _hasLeft = frame.poses.empty();
            const Pose* pose = _hasLeft ? nullptr : frame.poses.data();
            if (pose != nullptr &&
                (pose->activity == Activity::Unreachable || pose->activity == Activity::Stuck))
                break;
            if (_passings.size() == marks.size())
                continue;
            const StackEntry& mark = marks[_passings.size()];
            if (boundFor != 0 && (pose == nullptr || pose->goal != boundFor || pose->arrived ||
                                  (pose->activity == Activity::Waiting && mark.wait > 0))) {
                _passings.push_back({*mark.arriveAt, std::exchange(boundFor, 0), frame.time});
                end = _passings.size() == marks.size() ? frame.time + followThrough : end;
            } else if (pose != nullptr && std::ranges::count(mark.anyOf, pose->goal) > 0) {
                boundFor = pose->goal;
            }
        }
        if (!recorder.recordings().empty())
            _path = std::move(recorder.recordings().begin()->second.path).finish();
        for (Passing& passing : _passings)
            findNearestMoment(passing);
    }

    /// A region, a seat or a counter is reached as it always is.
    void findNearestMoment(Passing& passing) const {
        const Goal& goal = *goalWith(passing.goal).as<Goal>();
        const auto* circle = std::get_if<Circle>(&goal.shape);
        passing.time = std::min(passing.time, _path.end());
        if (circle == nullptr || !goal.places.empty() || goal.capacity)
            return;
        const auto offsetAt = [&](double time) { return circle->centre - _path.at(time).position; };
        for (const double step : {TimeStep::seconds, -TimeStep::seconds})
            while (length(offsetAt(passing.time + step)) < length(offsetAt(passing.time)) - 0.003)
                passing.time += step;
        passing.miss = offsetAt(passing.time);
    }

    double timeInShot(double time) const {
        const auto next = std::ranges::upper_bound(_passings, time, {}, &Passing::time);
        if (next == _passings.begin() || next == _passings.end()) {
            const Passing& nearest = next == _passings.begin() ? _passings.front() : _passings.back();
            return nearest.due + (time - nearest.time);
        }
        return std::lerp(next[-1].due, next->due, (time - next[-1].time) / (next->time - next[-1].time));
    }

    const Actor& _hero;
    const Scene& _scene;
    Path _path;
    std::vector<Passing> _passings;
    bool _hasLeft = false;
};

} // namespace

bool needsStaging(const Scene& scene) {
    return scene.settings.loop || std::ranges::any_of(scene.actors, hasMarkAtOwnPace);
}

bool hasMarkAtOwnPace(const Actor& actor) {
    const auto* agent = actor.as<Agent>();
    return agent != nullptr && agent->path.empty() && std::ranges::any_of(agent->intent.goals, isOwnPaced);
}

void stageMarks(Scene& scene, std::vector<Problem>& problems) {
    for (Actor& actor : scene.actors)
        if (std::optional<Agent> staged =
                hasMarkAtOwnPace(actor) ? MarkStager(actor, scene).stage(problems) : std::nullopt)
            actor.body = std::move(*staged);
}

} // namespace throng
