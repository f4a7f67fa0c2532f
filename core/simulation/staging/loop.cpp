// A loop is a crowd on a time axis that wraps (Yersin et al. 2009). Those who stay are put down first. Then
// each who enters during one round of an ordinary run is woven in among all repeats of those before them.

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/path_edits.h"
#include "core/simulation/recorder.h"
#include "core/simulation/staging/staging.h"
#include "core/weaving/weaving.h"

#include <fmt/format.h>

#include <unordered_map>

namespace throng {
namespace {

// In seconds.
constexpr double longestJourney = 180;
constexpr double latestStart = 300; ///< Nobody who sets off later is waited for.
constexpr double settlingIn = 8;    ///< Of a body's pose, before the first frame.

/// Someone stays who keeps within so many metres for this share of a round. They could not walk up to a place
/// in time if they had to leave it first.
constexpr double stayingReach = 0.5;
constexpr double stayingShare = 0.6;

constexpr std::size_t mostPassers = 5000;
constexpr int mostRounds = 100;

/// Repeats are numbered from here among the members of their crowd, source or agent.
constexpr std::uint32_t firstRepeatNumber = 1U << 31U;

constexpr std::int64_t fromTheStart = std::numeric_limits<std::int64_t>::min();

/// Without a wait at its start, as for the shot to open.
Path fromSettingOff(const Path& path) {
    const auto keys = path.keys();
    const auto off = std::ranges::find_if(
        keys, [](const PathKey& key) { return length(key.velocity.value_or(Vec2{})) > 0.1; });
    const auto first = off == keys.end()
                           ? keys.begin()
                           : std::ranges::lower_bound(keys, off->time - 0.5, {}, &PathKey::time);
    return path.withKeys({first, keys.end()});
}

class LoopStager {
public:
    explicit LoopStager(const Scene& scene)
        : _scene(scene), _length(*scene.settings.loop), _map(bareMapOf(scene)),
          _traffic(std::llround(_length * TimeStep::perSecond), true) {
        for (const Actor& actor : scene.actors)
            _actors[actor.id] = &actor;
        Scene plain = scene;
        plain.settings.loop.reset();
        plain.settings.duration.reset();
        Simulation simulation = recordPassers(std::move(plain));
        recordStayers(simulation);
    }

    /// Everyone who is there at some time up to the duration.
    std::vector<Actor> people(double duration, std::vector<Problem>& problems) {
        // Heroes have the first choice.
        const auto rest = std::stable_partition(_passers.begin(), _passers.end(), [&](const Actor& actor) {
            return crowdOf(actor.id) == 0 && sourceOf(actor.id) == nullptr;
        });
        for (Actor& hero : std::span(_passers.begin(), rest))
            weaveIn(hero);
        std::vector<Actor> people;
        for (const Actor& stayer : _stayers)
            if (settle(stayer))
                people.push_back(stayingCopyOf(stayer, duration));
        for (Actor& passer : std::span(rest, _passers.end()))
            weaveIn(passer);
        for (const Actor& passer : _passers)
            addRepeats(passer, duration, people);
        tell(problems);
        return people;
    }

private:
    /// That which someone came from, or null.
    const Source* sourceOf(ActorId person) const {
        const Actor* owner = _actors.at(ownerOf(person));
        if (const auto* agent = owner->as<Agent>();
            agent != nullptr && _actors.contains(crowdOf(agent->standsFor)))
            owner = _actors.at(crowdOf(agent->standsFor));
        return owner->as<Source>();
    }

    Actor actorOf(const CastMember& member, Path path) const {
        const Actor& owner = *_actors.at(ownerOf(member.id));
        return {.id = member.id,
                .name = member.name,
                .body = agentLike(member, std::move(path), _scene),
                .colour = member.colour,
                .level = owner.level};
    }

    /// Returns the run at the time when they have all left or settled.
    Simulation recordPassers(Scene plain) {
        double now = -infinity;
        double lastEntrance = 0;
        for (const Actor& actor : plain.actors)
            if (const Intent* intent = intentOf(actor); intent != nullptr && intent->startTime <= latestStart)
                lastEntrance = std::max(lastEntrance, intent->startTime + (actor.as<Source>() ? _length : 0));
        std::unordered_map<ActorId, bool> verdicts; // at first sight
        std::unordered_map<const Source*, int> entered;
        std::size_t wanted = 0;
        Recorder recorder([&](const CastMember& member) {
            const Source* source = sourceOf(member.id);
            const double since = source != nullptr ? now - source->intent.startTime : 0;
            const auto [verdict, isNew] =
                verdicts.emplace(member.id, since > -sameMoment && since < _length - sameMoment);
            // A burst would otherwise come in every round, however rare it is.
            if (isNew && verdict->second && source != nullptr && source->burst > 1)
                verdict->second = entered[source]++ < source->rate * _length;
            if (isNew && verdict->second && ++wanted > mostPassers) {
                verdict->second = false;
                ++_misfits;
            }
            return verdict->second;
        });
        const auto record = [&](const Simulation& simulation) {
            now = simulation.time();
            return recorder.add(simulation);
        };
        Simulation simulation(std::move(plain), record);
        const auto isUnderWay = [&](const Pose& pose) {
            return recorder.recordings().contains(pose.member) && !pose.arrived &&
                   (pose.goal != 0 || length(pose.velocity) > 0.3);
        };
        while ((std::ranges::any_of(record(simulation).poses, isUnderWay) || now < lastEntrance + 5) &&
               now < lastEntrance + longestJourney)
            simulation.step();
        for (auto& [number, recording] : recorder.recordings())
            if (Path path = fromSettingOff(std::move(recording.path).finish());
                path.end() < now - sameMoment && !lingersOn(path))
                _passers.emplace_back(actorOf(recording.member, std::move(path))).as<Agent>()->leavesAtEnd =
                    true;
        return simulation;
    }

    bool staysFrom(const Path& path, double time) const {
        const double end = time + stayingShare * _length;
        for (int step = 0; time + secondsIn(step) < end + sameMoment; step += 5)
            if (distance(path.at(time).position, path.at(time + secondsIn(step)).position) > stayingReach)
                return false;
        return time >= path.start() - sameMoment && end <= path.end() &&
               path.stateAt(time).activity != Activity::Walking;
    }

    bool lingersOn(const Path& path) const {
        return std::ranges::any_of(path.states(),
                                   [&](const PathState& state) { return staysFrom(path, state.time); });
    }

    void recordStayers(Simulation& simulation) {
        Recorder recorder([](const CastMember& /*member*/) { return true; });
        const double moment = simulation.time() + settlingIn;
        for (; simulation.time() < moment + _length + settlingIn; simulation.step())
            recorder.add(simulation);
        for (auto& [number, recording] : recorder.recordings()) {
            const Path path = std::move(recording.path).finish();
            const bool roams = !staysFrom(path, moment);
            if (roams && (sourceOf(recording.member.id) != nullptr || path.end() < moment))
                continue;
            _roamers += roams ? 1 : 0;
            PathKey key = path.at(moment);
            key.velocity = Vec2{};
            PathState state = path.stateAt(moment);
            state = {.time = path.start(),
                     .activity = roams ? Activity::Standing : state.activity,
                     .goal = state.goal,
                     .arrived = state.arrived};
            std::vector keys{key, key};
            keys[0].time = path.start();
            keys[1].time = moment + _length + settlingIn;
            const Path still(std::move(keys), {state}, {path.glances().begin(), path.glances().end()});
            _stayers.push_back(
                actorOf(recording.member, warped(still, [moment](double time) { return time - moment; })));
        }
    }

    /// False if they do not fit.
    bool settle(const Actor& stayer) {
        const Track track(stayer, _map->building(), 0);
        const bool fits = !firstClashOf(track, _traffic, *_map) &&
                          _map->building().shaftAt(track.at(0).position, track.at(0).z) == nullptr;
        if (fits)
            add(track);
        _misfits += fits ? 0 : 1;
        return fits;
    }

    /// Leaves them with no path if they do not fit.
    void weaveIn(Actor& passer) {
        Path& path = passer.as<Agent>()->path;
        const Track own(passer, _map->building(), fromTheStart);
        if (std::ranges::any_of(path.keys(),
                                [&](const PathKey& key) { return isInLift(key, _map->building()); })) {
            path = {};
            ++_liftRiders;
            return;
        }
        path = woven(own, _traffic, *_map).value_or(Path());
        if (const auto track =
                path.empty() ? std::nullopt : std::optional(Track(passer, _map->building(), fromTheStart));
            track && !meetsThemselves(*track))
            return add(*track);
        path = {};
        _misfits += (own.last() - own.first()) / _traffic.steps() + 1;
    }

    bool meetsThemselves(const Track& track) const {
        for (std::int64_t step = track.first(); step <= track.last(); ++step)
            for (std::int64_t later = step + _traffic.steps(); later <= track.last();
                 later += _traffic.steps())
                if (distance(track.at(step).position, track.at(later).position) <
                        track.at(step).radius + track.at(later).radius &&
                    areLevel(track.at(step).z, track.at(later).z))
                    return true;
        return false;
    }

    void add(const Track& track) {
        _traffic.add(track);
        _fitting += track.stays() ? 1
                                  : static_cast<double>(track.last() - track.first()) /
                                        static_cast<double>(_traffic.steps());
        _traffic.keepClear(track, _scene);
    }

    /// With the heights that a body needs, which a scene without levels does not record.
    Path originalOf(const Actor& person) const {
        const Path& path = person.as<Agent>()->path;
        std::vector keys(path.keys().begin(), path.keys().end());
        for (PathKey& key : keys)
            key.z = key.z.value_or(_map->building().heightAt(0, key.position));
        return path.withKeys(std::move(keys));
    }

    Actor stayingCopyOf(Actor stayer, double duration) const {
        Path& path = stayer.as<Agent>()->path;
        std::vector keys(path.keys().begin(), path.keys().end());
        keys.back().time = duration + 1;
        path = Path(std::move(keys), {path.states().begin(), path.states().end()}, {},
                    std::make_shared<const Repeat>(Repeat{stayer.name, originalOf(stayer), 0, _length}));
        return stayer;
    }

    void addRepeats(const Actor& passer, double duration, std::vector<Actor>& people) {
        if (passer.as<Agent>()->path.empty())
            return;
        // A round is a whole number of steps while it is woven.
        const double stretch = _length / secondsIn(_traffic.steps());
        const Path original = warped(originalOf(passer), [stretch](double time) { return time * stretch; });
        int count = 0;
        for (auto round = static_cast<int>(std::ceil((-original.end() - sameMoment) / _length));
             original.start() + round * _length <= duration + sameMoment; ++round) {
            const double delay = round * _length;
            const Path shifted = warped(original, [delay](double time) { return time + delay; });
            Actor& repeat = people.emplace_back(passer);
            repeat.as<Agent>()->path =
                Path({shifted.keys().begin(), shifted.keys().end()},
                     {shifted.states().begin(), shifted.states().end()}, {},
                     std::make_shared<const Repeat>(Repeat{passer.name, original, delay}));
            if (++count > 1) {
                repeat.id = memberId(ownerOf(passer.id), firstRepeatNumber + people.size());
                repeat.name += fmt::format(" ({})", count);
            }
        }
    }

    void tell(std::vector<Problem>& problems) const {
        const auto say = [&](std::string message) {
            problems.push_back({Problem::Kind::BadLoop, std::move(message)});
        };
        if (_misfits > 0)
            say(fmt::format(
                "the crowd is too dense to loop whole: about {:.0f} of {:.0f} people fit at a time", _fitting,
                _fitting + static_cast<double>(_misfits)));
        if (_roamers > 0)
            say(fmt::format("people who neither leave nor stay stand still in a loop, and {} here would; "
                            "give them an exit",
                            _roamers));
        if (_liftRiders > 0)
            say(fmt::format("people who take a lift are left out of a loop, and {} in each round would",
                            _liftRiders));
    }

    const Scene& _scene;
    double _length;
    SharedMap _map;
    Traffic _traffic;
    std::unordered_map<ActorId, const Actor*> _actors;
    std::vector<Actor> _passers;
    std::vector<Actor> _stayers;

    // People who are present at one time.
    double _fitting = 0;
    std::int64_t _misfits = 0;

    int _roamers = 0;
    int _liftRiders = 0;
};

} // namespace

void stageLoop(Scene& scene, std::vector<Problem>& problems) {
    Settings& settings = scene.settings;
    if (!settings.loop)
        return;
    const double duration = std::min(settings.duration.value_or(*settings.loop), mostRounds * *settings.loop);
    if (settings.duration > duration)
        problems.push_back(
            {Problem::Kind::BadLoop,
             fmt::format("the run stops at {:g} s, as a loop plays at most {} times", duration, mostRounds)});
    std::vector<Actor> people = LoopStager(scene).people(duration, problems);
    std::erase_if(scene.actors, [](const Actor& actor) { return intentOf(actor) != nullptr; });
    std::ranges::move(people, std::back_inserter(scene.actors));
    settings.duration = duration;
    settings.preRoll = 0;
    settings.loop.reset();
}

} // namespace throng
