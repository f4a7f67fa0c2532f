#include "core/tasks/cues.h"

#include "core/tasks/attention.h"
#include "core/tasks/itinerary.h"

namespace throng {
namespace {

/// People who all rose at the same instant would look drilled.
double reactionTimeOf(TaskReader world, BodyIndex body) {
    return lotsOf(world, body, Lot::Reaction).uniform(0.2, 1.5);
}

/// The last time up to now, or minus infinity.
double lastSounding(const Cue& cue, double now) {
    if (now < cue.time)
        return -infinity;
    return cue.every ? cue.time + std::floor((now - cue.time) / *cue.every) * *cue.every : cue.time;
}

} // namespace

const Cue* cueWith(const CompiledScene& compiled, ActorId id) {
    const auto found = std::ranges::find(compiled.cues(), id, &Actor::id);
    return found != compiled.cues().end() ? (*found)->as<Cue>() : nullptr;
}

void soundCues(Access<const Environment, Tasks> world) {
    for (const Actor* actor : world.compiled()->cues()) {
        const Cue& cue = *actor->as<Cue>();
        if (const double time = lastSounding(cue, world.time());
            !cue.goals.empty() && time > world.orders().time) {
            world.orders().cue = actor->id;
            world.orders().time = time;
            endAllDozes(world);
        }
    }
}

void heedOrders(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (task.agenda.orders->time >= world.orders().time ||
        world.time() < world.orders().time + reactionTimeOf(world, body))
        return;
    task.agenda.orders.edit().time = world.orders().time;
    if (const Cue* cue = cueWith(*world.compiled(), world.orders().cue)) {
        task.agenda.orders.edit().cue = world.orders().cue;
        task.agenda.begin(cue->goals);
        task.reconsider();
    }
}

double endOfWaitFor(TaskReader world, BodyIndex body, ActorId cue) {
    const Cue* plan = cueWith(*world.compiled(), cue);
    if (plan == nullptr)
        return infinity;
    const double last = lastSounding(*plan, world.time());
    const double next = last == -infinity ? plan->time : plan->every ? last + *plan->every : -infinity;
    return next + reactionTimeOf(world, body);
}

bool isAnyCueUnheeded(TaskReader world) {
    return std::ranges::any_of(world.compiled()->cues(), [&](const Actor* actor) {
        const Cue& cue = *actor->as<Cue>();
        return !cue.goals.empty() && world.time() < cue.time + slowestReaction;
    });
}

bool areOrdersToCome(TaskReader world) {
    return isAnyCueUnheeded(world) || std::ranges::any_of(world.compiled()->cues(), [](const Actor* actor) {
               return actor->as<Cue>()->every && !actor->as<Cue>()->goals.empty();
           });
}

} // namespace throng
