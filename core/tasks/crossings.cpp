#include "core/tasks/crossings.h"
#include "core/tasks/attention.h"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

/// Another gate has to save so many metres, and more for someone to turn round on a link. Friends keep to the
/// one that their leader has chosen.
constexpr double usualLoyalty = 4;
constexpr double loyaltyOnLink = 20;
constexpr double followersLoyalty = 1000;

/// The metres that someone could walk in the time that they will wait at a gate.
double tollAt(TaskReader world, BodyIndex body, GateIndex index, double metres, bool isLater) {
    const Gate& gate = world.map()->gates()[index];
    const auto rank = [&](double within) {
        return std::ranges::lower_bound(world.queues().byGate, std::pair{index, static_cast<float>(within)});
    };
    auto ahead = std::max<std::ptrdiff_t>(0, rank(isLater ? infinity : metres) - rank(0) -
                                                 (index == world.taskOf(body).way.gate ? 1 : 0));
    double fetching = 0;
    if (gate.kind == Gate::Kind::Boarding) {
        const Shaft& shaft = world.building().shafts()[gate.owner];
        ahead -= ahead % shaft.capacity;
        fetching = std::abs(world.cars()[gate.owner].z - shaft.stops[gate.stop].z) / shaft.speed / 2;
    }
    // The queue shortens while they walk up to it.
    return usualWalkingSpeed * std::max(0.0, static_cast<double>(ahead) / gate.flow + fetching -
                                                 metres / world.steeringOf(body).maxSpeed);
}

} // namespace

Traveller travellerOf(TaskReader world, BodyIndex body) {
    if (world.map()->isSingle())
        return {world.diskOf(body)};
    return {world.diskOf(body), world.bodies().chart[body], {.steps = !world.behaviourOf(body).avoidsStairs}};
}

std::optional<Route> firstLegOf(TaskReader world, BodyIndex body, const Journey& journey, const RouteMap& map,
                                const Traveller& from) {
    if (map.isSingle())
        return journey.lastLeg(map.chart(0), from.disk);
    const Task& task = world.taskOf(body);
    Leanings leanings;
    if (from.chart == world.bodies().chart[body]) {
        leanings.favourite = task.way.gate;
        leanings.loyalty = task.group.follows                              ? followersLoyalty
                           : world.building().isLevel(world.patchOf(body)) ? usualLoyalty
                                                                           : loyaltyOnLink;
    }
    if (journey.goal != 0 && journey.goal == task.target.id && from.chart == world.bodies().chart[body]) {
        leanings.toll = [&](GateIndex gate, double metres, bool isLater) {
            return tollAt(world, body, gate, metres, isLater);
        };
        leanings.longest = task.way.longestOnward + 0.01;
    }
    return map.journeys().plan(from, journey, leanings);
}

std::optional<Route> routeToSpot(TaskReader world, BodyIndex body, const Circle& spot, PatchIndex patch) {
    const Journey journey{
        world.building().patchUnder(patch, spot.centre),
        [&](const Chart& chart, const Disk& walker) { return chart.planner->plan(walker, spot); },
        spot.centre};
    Traveller traveller = travellerOf(world, body);
    // Nobody takes a lift in a chase, or just to get back to where they stood.
    traveller.mobility.lifts = world.taskOf(body).is(Task::Walking) && !world.instinctOf(body).inCharge;
    return firstLegOf(world, body, journey, *world.map(), traveller);
}

bool leadsOn(TaskReader world, BodyIndex body, Vec2 point) {
    const Traveller traveller = travellerOf(world, body);
    const PatchIndex patch = world.patchOf(body);
    const PatchIndex beyond = traveller.chart == patch ? world.building().patchUnder(patch, point) : patch;
    return beyond != patch &&
           std::ranges::any_of(world.map()->journeys().gatesFrom(patch), [&](GateIndex index) {
               const Gate& gate = world.map()->gates()[index];
               return gate.beyond == beyond && canEnter(gate, world.building(), traveller.mobility);
           });
}

void crossSeam(Placing world, BodyIndex body, PatchIndex patch) {
    const Route leg = std::exchange(world.routeOf(body), {});
    enterPatch(world, body, patch);
    if (leg.gate == noGate || world.map()->gates()[leg.gate].beyond != patch)
        return;
    Way& way = world.taskOf(body).way;
    way.gate = leg.nextGate;
    way.longestOnward = leg.beyond;
}

void countQueuesAtGates(TaskWriter world) {
    auto& queues = world.queues().byGate;
    queues.clear();
    for (const BodyIndex body : world.walkers())
        if (const Task& task = world.taskOf(body);
            task.way.gate != noGate && task.is(Task::Walking) && !task.way.ride->isCalledIn)
            queues.emplace_back(task.way.gate,
                                std::max(0.0F, world.stanceOf(body).toGo - world.routeOf(body).beyond));
    std::ranges::sort(queues);
}

void reviewLeg(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    Route& route = world.routeOf(body);
    const Gate& gate = world.map()->gates()[task.way.gate];
    // The nearest spot in a gate moves little, and for those who creep hardly at all.
    if (route.gate != noGate && route.stack.size() <= 1 &&
        world.isTurnOf(body, std::int64_t{3} * periodOf(world, body)))
        if (const auto spot = spotInSight(gate.strip, world.floorOf(body), world.diskOf(body));
            spot && isThrough(gate, world.building(), *spot))
            route.end = *spot;
    const bool hasChoice =
        world.building().isLevel(gate.patch) && world.map()->journeys().gatesFrom(gate.patch).size() > 1;
    if ((hasChoice || task.target.body != nobody) && !task.way.ride->isCalledIn &&
        world.isTurnOf(body, isDozingDeeply(world, body) ? 3 * rethinkingPeriod : rethinkingPeriod))
        task.way.needsRoute = true;
}

} // namespace throng
