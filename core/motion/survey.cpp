// The stage that packs what people can see of each other, and sorts it by place.

#include "core/motion/stages.h"
#include "core/threads/parallel.h"

namespace throng {
namespace {

/// People pay no heed to birds and insects, and leave the dodging to them.
bool isSlight(TaskReader world, BodyIndex body) {
    constexpr double slightMass = 2;
    return world.creatures().anyWandersOrGlides && world.bodies().mass[body] < slightMass &&
           world.driveOf(body) == Drive::Steered && !world.identityOf(body).isVacant() && world.glides(body);
}

/// Also lists those who have settled at a goal that they share. Returns whether any has settled at all.
bool packBodies(Surveying world, BodyIndex first, BodyIndex end, std::vector<BodyIndex>& gathered) {
    CrowdView& view = world.view();
    const Bodies& bodies = world.bodies();
    bool isAnySettled = false;
    for (BodyIndex body = first; body < end; ++body) {
        const Stance& stance = world.stanceOf(body);
        view.kinematics[body] = stance.gone ? Kinematics::ofSomeoneGone()
                                            : Kinematics::of(bodies.position[body], bodies.velocity[body]);
        view.intentions[body] = {
            stance.wish, static_cast<float>(bodies.radius[body]),
            isSlight(world, body) || stance.letsBy ? -1 : static_cast<float>(world.requestOf(body).urgent)};
        if (stance.shared && stance.settled && world.taskOf(body).isPresent())
            gathered.push_back(body);
        isAnySettled = isAnySettled || stance.settled;
    }
    return isAnySettled;
}

} // namespace

void sortByPlace(Surveying world) {
    CrowdView& view = world.view();
    view.heights = world.heights();
    // With none steered nobody looks, but the pinned may still collide.
    view.grid.sort(world.bodies().position, world.steered().empty() ? world.pinned() : world.present(),
                   view.heights);
}

void survey(Surveying world) {
    if (world.steered().empty())
        return;
    CrowdView& view = world.view();
    const std::size_t count = world.bodyCount();
    view.kinematics.resize(count);
    view.intentions.resize(count);
    std::vector<std::vector<BodyIndex>> gathered(batchesFor(count));
    std::atomic<bool> isAnySettled = false;
    forEachBatch(count, [&](std::size_t first, std::size_t end) {
        if (packBodies(world, first, end, gathered[first / batchSize]))
            isAnySettled.store(true, std::memory_order_relaxed);
    });
    view.isAnySettled = isAnySettled;
    view.resize();
    forEachBatch(world.present().size(), [&](std::size_t first, std::size_t end) { view.fill(first, end); });
    world.gatherings().clear();
    for (const auto& batch : gathered)
        for (const BodyIndex body : batch)
            world.gatherings().add(world.stanceOf(body).goal, world.positionOf(body));
}

} // namespace throng
