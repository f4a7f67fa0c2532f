#include "core/state/listing.h"

#include <algorithm>

namespace throng {

namespace {

void listGroups(Listing world) {
    auto& friends = world.friends();
    friends.clear();
    for (const BodyIndex body : world.steered())
        if (const Identity& identity = world.identityOf(body);
            identity.group != 0 && identity.profile->behaviour.locomotion == Locomotion::Walks)
            friends.emplace_back(identity.group, body);
    std::ranges::sort(friends);
}

} // namespace

void listPeople(Listing world) {
    world.present().clear();
    world.steered().clear();
    world.walkers().clear();
    world.due().clear();
    world.pinned().clear();
    for (BodyIndex body = 0; body < world.bodyCount(); ++body) {
        if (world.taskOf(body).is(Task::Due))
            world.due().push_back(body);
        if (!world.taskOf(body).isPresent())
            continue;
        world.present().push_back(body);
        if (world.driveOf(body) == Drive::Steered)
            world.steered().push_back(body);
        else if (world.isPinned(body))
            world.pinned().push_back(body);
    }
    std::ranges::copy_if(world.steered(), std::back_inserter(world.walkers()), [&](BodyIndex body) {
        return !world.creatures().anyWandersOrGlides || !world.glides(body);
    });
    world.contacts().clearOfWallsUntil.clear(); // bodies or walls may have been moved from outside
    listGroups(world);
    world.flight().restart();
}

void dismissLeavers(Access<Population, Bodies, Tasks, Collisions> world) {
    const auto isGone = [&](BodyIndex body) { return world.stanceOf(body).gone; };
    for (const BodyIndex body : world.deciding())
        if (isGone(body)) {
            world.velocityOf(body) = {}; // whoever follows them stops where they left
            world.requestOf(body) = {};
        }
    for (auto* list : {&world.deciding(), &world.present(), &world.steered(), &world.walkers()})
        std::erase_if(*list, isGone);
    std::erase_if(world.friends(), [&](const auto& entry) { return isGone(entry.second); });
    world.flight().restart();
}

} // namespace throng
