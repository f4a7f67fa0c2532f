// The stage that packs what people can see of each other, and sorts it by place.

#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"

namespace throng {
namespace {

/// People pay no heed to birds and insects, and leave the dodging to them.
bool isSlight(const World& world, BodyIndex body) {
    constexpr double slightMass = 2;
    return world.wildlife.restless && world.bodies.mass[body] < slightMass &&
           world.bodies.drive[body] == Drive::Steered && !world.roles[body].isVacant() && world.glides(body);
}

/// Also lists those who have settled at a goal that they share.
void takeGlimpses(World& world, BodyIndex first, BodyIndex end, std::vector<BodyIndex>& gathered) {
    CrowdView& view = world.work.view;
    const Bodies& bodies = world.bodies;
    gathered.clear();
    for (BodyIndex body = first; body < end; ++body) {
        const Stance& stance = world.stances[body];
        view.glimpses[body] = stance.gone ? Glimpse::ofSomeoneGone()
                                          : Glimpse::of(bodies.position[body], bodies.velocity[body]);
        view.manners[body] = {stance.wish, static_cast<float>(bodies.radius[body]),
                              isSlight(world, body) ? -1 : static_cast<float>(world.requests[body].urgent)};
        if (stance.shared && stance.settled && world.progress[body].isOnStage())
            gathered.push_back(body);
    }
}

void countGatherings(World& world) {
    Workspace& work = world.work;
    work.gatherings.clear();
    for (const auto& batch : work.gatheredByBatch)
        for (const BodyIndex person : batch)
            work.gatherings.add(world.stances[person].goal, world.bodies.position[person]);
}

} // namespace

void survey(World& world) {
    Workspace& work = world.work;
    CrowdView& view = work.view;
    if (world.steered.empty()) { // nobody looks, but the pinned may still collide
        view.grid.sort(world.bodies.position, world.direction.pinned);
        return;
    }
    const std::size_t count = world.stances.size();
    view.glimpses.resize(count);
    view.manners.resize(count);
    work.gatheredByBatch.resize(batchesFor(count));
    forEachBatch(count, [&](std::size_t first, std::size_t end) {
        takeGlimpses(world, first, end, work.gatheredByBatch[first / batchSize]);
    });
    view.grid.sort(world.bodies.position, world.present);
    view.resize();
    forEachBatch(world.present.size(), [&](std::size_t first, std::size_t end) { view.fill(first, end); });
    countGatherings(world);
}

} // namespace throng
