#include "ui/timeline/live_edits.h"

#include "core/scene/actor_parts.h"
#include "core/simulation/staging/staging.h"
#include "ui/document/actor_kinds.h"

#include <unordered_map>

namespace throng::ui {
namespace {

/// Visits each actor that the edit touches, as it was and as it is. Either may be null.
template <class Visit>
void forEachChange(const Edit& edit, const Edit& inverse, const Visit& visit) {
    std::unordered_map<ActorId, const Actor*> before;
    for (const Edit::Put& put : inverse.put)
        before.emplace(put.actor.id, &put.actor);
    for (const Edit::Put& put : edit.put) {
        const auto old = before.extract(put.actor.id);
        visit(old ? old.mapped() : nullptr, &put.actor);
    }
    for (const auto& removed : before)
        visit(removed.second, nullptr);
}

std::vector<double> arrivalsOf(const Intent& intent) {
    std::vector<double> times;
    for (const StackEntry& entry : intent.goals)
        if (entry.arriveAt)
            times.push_back(*entry.arriveAt);
    return times;
}

double earlierIfChanged(double before, double now) {
    return before == now ? infinity : std::min(before, now);
}

double firstDifference(const Door& before, const Door& now) {
    if (before.open != now.open)
        return 0;
    const auto differing = std::ranges::mismatch(before.switches, now.switches);
    return std::min(differing.in1 == before.switches.end() ? infinity : *differing.in1,
                    differing.in2 == now.switches.end() ? infinity : *differing.in2);
}

double firstDifference(const Path& before, const Path& now) {
    if (before == now)
        return infinity;
    if (before.empty() || now.empty())
        return 0;
    const auto differing = std::ranges::mismatch(before.keys(), now.keys()).in1;
    return differing == before.keys().begin() ? std::min(differing->time, now.keys().front().time)
                                              : (differing - 1)->time;
}

double firstDifference(const Intent& before, const Intent& now) {
    // Someone who is to be on time paces their whole walk.
    return arrivalsOf(before) != arrivalsOf(now) ? 0 : earlierIfChanged(before.startTime, now.startTime);
}

/// An export gives each person one figure for all of their path.
bool isRecast(const Actor& before, const Actor& now) {
    if (const auto* agent = now.as<Agent>())
        return agent->character != before.as<Agent>()->character;
    return charactersOf(now) && *charactersOf(now) != *charactersOf(before);
}

bool isRecast(std::span<const Profile> before, std::span<const Profile> now) {
    const auto differs = [&](const Profile& profile) {
        return profileNamed(profile.name, before).character != profileNamed(profile.name, now).character;
    };
    return std::ranges::any_of(before, differs) || std::ranges::any_of(now, differs);
}

double firstDifference(const Actor& before, const Actor& now) {
    if (before.body.index() != now.body.index() || before.body == now.body)
        return infinity;
    if (isRecast(before, now))
        return 0;
    return byKind(
        now, [&](const Cue& cue) { return std::min(before.as<Cue>()->time, cue.time); },
        [&](const Door& door) { return firstDifference(*before.as<Door>(), door); },
        [&](const Agent& agent) {
            return pathOf(before) || pathOf(now) ? firstDifference(before.as<Agent>()->path, agent.path)
                                                 : firstDifference(*intentOf(before), agent.intent);
        },
        [&](const Crowd& crowd) { return firstDifference(*intentOf(before), crowd.intent); },
        [&](const Source& source) {
            return std::min(firstDifference(*intentOf(before), source.intent),
                            earlierIfChanged(before.as<Source>()->endTime.value_or(infinity),
                                             source.endTime.value_or(infinity)));
        },
        [](const Camera&) { return 0.0; },
        [](const OneOf<Goal, Obstacle, Area, Underlay, Gauge, Level, Link, Lift, Zone> auto&) {
            return infinity;
        });
}

/// For an actor that comes or goes.
double firstPartOf(const Actor& actor) {
    return byKind(
        actor, [](const Cue& cue) { return cue.time; }, [](const Camera&) { return 0.0; },
        [](const Agent& agent) {
            return agent.path.empty() ? infinity : agent.standsFor != 0 ? 0 : agent.path.keys().front().time;
        },
        [](const OneOf<Goal, Obstacle, Area, Crowd, Underlay, Source, Door, Gauge, Level, Link, Lift,
                       Zone> auto&) { return infinity; });
}

bool takesPartInRun(const Actor& actor) {
    return byKind(
        actor,
        [](const OneOf<Agent, Goal, Obstacle, Area, Crowd, Source, Door, Cue, Level, Link, Lift,
                       Zone> auto&) { return true; },
        [](const Camera& camera) { return camera.isMain || !camera.keepClear.empty(); },
        [](const OneOf<Underlay, Gauge> auto&) { return false; });
}

bool showsFormerShape(const Actor& actor) {
    return byKind(
        actor, [](const OneOf<Obstacle, Goal, Door, Link, Lift> auto&) { return true; },
        [](const OneOf<Agent, Area, Crowd, Underlay, Source, Cue, Gauge, Level, Camera, Zone> auto&) {
            return false;
        });
}

} // namespace

bool altersRun(const Edit& edit, const Edit& inverse) {
    bool alters = edit.profiles.has_value();
    if (edit.settings && inverse.settings) {
        Settings former = *inverse.settings;
        former.frameRate = edit.settings->frameRate;
        alters = alters || former != *edit.settings;
    }
    forEachChange(edit, inverse, [&](const Actor* before, const Actor* now) {
        if (!alters && ((now && takesPartInRun(*now)) || (before && takesPartInRun(*before))))
            alters = !before || !now || before->body != now->body || before->name != now->name ||
                     before->colour != now->colour || before->level != now->level;
    });
    return alters;
}

double firstTimeAltered(const Edit& edit, const Edit& inverse) {
    if (edit.settings && inverse.settings &&
        (edit.settings->seed != inverse.settings->seed ||
         edit.settings->preRoll != inverse.settings->preRoll ||
         edit.settings->loop != inverse.settings->loop))
        return 0;
    if (edit.profiles && inverse.profiles && isRecast(*inverse.profiles, *edit.profiles))
        return 0;
    double first = infinity;
    forEachChange(edit, inverse, [&](const Actor* before, const Actor* now) {
        const bool isRehearsed = (now && hasMarkAtOwnPace(*now)) || (before && hasMarkAtOwnPace(*before));
        const bool takesGroundAway = before && !now && before->as<Level>();
        if (isRehearsed || takesGroundAway)
            first = 0;
        else if (before && now)
            first = std::min(first, firstDifference(*before, *now));
        else if (const Actor* only = now ? now : before)
            first = std::min(first, firstPartOf(*only));
    });
    return first;
}

bool isOfCamerasAlone(const Edit& edit, const Edit& inverse) {
    bool isSo = !edit.settings && !edit.profiles;
    forEachChange(edit, inverse, [&](const Actor* before, const Actor* now) {
        isSo = isSo && (before ? before : now)->as<Camera>();
    });
    return isSo;
}

void LiveEdits::add(std::int64_t step, const Edit& inverse) {
    std::map<ActorId, Actor>& before = _before[step];
    for (auto later = _before.upper_bound(step); later != _before.end(); later = _before.erase(later))
        before.merge(later->second);
    for (const Edit::Put& put : inverse.put)
        if (showsFormerShape(put.actor))
            before.try_emplace(put.actor.id, put.actor);
}

std::vector<std::int64_t> LiveEdits::steps() const {
    std::vector<std::int64_t> steps;
    steps.reserve(_before.size());
    for (const auto& entry : _before)
        steps.push_back(entry.first);
    return steps;
}

std::vector<Actor> LiveEdits::shapesAt(std::int64_t step) const {
    std::map<ActorId, const Actor*> earliest;
    for (auto later = _before.upper_bound(step); later != _before.end(); ++later)
        for (const auto& entry : later->second)
            earliest.emplace(entry.first, &entry.second);
    std::vector<Actor> shapes;
    shapes.reserve(earliest.size());
    for (const auto& entry : earliest)
        shapes.push_back(*entry.second);
    return shapes;
}

} // namespace throng::ui
