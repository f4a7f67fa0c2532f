#include "core/scene/duration.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"

namespace throng {
namespace {

constexpr double usualEndlessRun = 60;
constexpr double patience = 2 * 60 * 60;

bool neverRests(const Profile& profile, const Intent& intent) {
    const Behaviour& behaviour = profile.behaviour;
    return behaviour.locomotion != Locomotion::Walks || !behaviour.chases.empty() ||
           (behaviour.wander > 0 && intent.goals.empty());
}

bool goesOnForEver(const Actor& actor, const Scene& scene) {
    if (const auto* cue = actor.as<Cue>())
        return cue->every && !cue->goals.empty();
    const Intent* intent = intentOf(actor);
    const auto* agent = actor.as<Agent>();
    if (intent == nullptr || (agent != nullptr && !agent->path.empty()))
        return false;
    if (intent->repeat && !intent->rounds && !intent->goals.empty())
        return true;
    if (agent != nullptr)
        return neverRests(profileNamed(agent->kind, scene.profiles), *intent);
    if (const auto* source = actor.as<Source>(); source != nullptr && !source->endTime && source->rate > 0)
        return true;
    return std::ranges::any_of(profilesIn(*mixOf(actor), scene),
                               [&](const Profile* profile) { return neverRests(*profile, *intent); });
}

double lastMomentOf(const Actor& actor) {
    double moment = intentOf(actor) != nullptr ? intentOf(actor)->startTime : 0;
    if (const auto* cue = actor.as<Cue>())
        moment = cue->time;
    else if (const auto* door = actor.as<Door>(); door != nullptr && !door->switches.empty())
        moment = door->switches.back();
    else if (const auto* source = actor.as<Source>())
        moment = source->endTime.value_or(moment);
    else if (const auto* agent = actor.as<Agent>(); agent != nullptr && !agent->path.empty())
        return agent->path.keys().back().time;
    const int rounds = intentOf(actor) != nullptr ? intentOf(actor)->rounds.value_or(1) : 1;
    if (const auto* stack = stackOf(actor))
        for (const StackEntry& entry : *stack)
            moment = std::max(moment, entry.arriveAt.value_or(0)) +
                     rounds * std::max(entry.wait, entry.longestWait.value_or(0));
    return moment;
}

} // namespace

bool isEndless(const Scene& scene) {
    return std::ranges::any_of(scene.actors, [&](const Actor& actor) { return goesOnForEver(actor, scene); });
}

std::optional<double> fixedDurationOf(const Scene& scene) {
    return scene.settings.duration || !isEndless(scene) ? scene.settings.duration : usualEndlessRun;
}

double timeLimitOf(const Scene& scene) {
    if (const std::optional<double> duration = fixedDurationOf(scene))
        return *duration;
    double last = 0;
    for (const Actor& actor : scene.actors)
        last = std::max(last, lastMomentOf(actor));
    return last + patience;
}

} // namespace throng
