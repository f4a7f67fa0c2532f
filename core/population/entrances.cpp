#include "core/population/entrances.h"

#include "core/population/assignment.h"
#include "core/population/making_room.h"
#include "core/population/sources.h"
#include "core/state/listing.h"
#include "core/tasks/eyelines.h"
#include "core/tasks/pins.h"

namespace throng {
namespace {

/// For so many seconds someone waits for one who has settled on their spot, and then takes another.
constexpr double longestWaitForSpot = 5;

/// A pinned person cannot wait, so from this early on they take their spot unseen as soon as it is free.
constexpr double reservationTime = 6;

/// Returns whether anyone came.
bool admitLatecomers(WorldWriter world) {
    const auto isPinned = [&](BodyIndex body) { return world.driveOf(body) == Drive::Fixed; };
    std::vector<BodyIndex> ready;
    Box spots;
    for (const BodyIndex body : world.due())
        if (isDue(world, body, isPinned(body) ? -reservationTime : 0))
            spots.add(world.positionOf(ready.emplace_back(body)));
    if (ready.empty())
        return false;

    Occupancy everyone(*world.map(), world.compiled()->largestRadius());
    Occupancy staying = everyone;

    spots = spots.grown(30 * world.compiled()->largestRadius());
    for (const BodyIndex body : world.present()) {
        if (!spots.contains(world.positionOf(body)))
            continue;
        everyone.add(footprintOf(world, body));
        const Task& task = world.taskOf(body);
        if (task.way.stuckSince || (isPinned(body) ? isAtEndOfPath(world, body) || world.instinctOf(body).dead
                                                   : task.keepsPlace() && task.stay.resting &&
                                                         task.visit.waitsUntil <= world.steps()))
            staying.add(footprintOf(world, body));
    }
    std::stable_partition(ready.begin(), ready.end(), isPinned);
    const Eyelines eyelines = eyelinesIn(world);
    bool anyCame = false;
    std::vector<bool> forced;
    for (const BodyIndex body : ready) {
        if (!isPinned(body) && isNearEyeline(eyelines, {world.positionOf(body), world.heightOf(body)}) &&
            std::ranges::count(eyelines, body, &EyelineForecast::hero) == 0)
            continue;
        const Footprint disk = footprintOf(world, body);
        if (!everyone.isClearOfBodies(disk)) {
            if (isPinned(body) ? !isDue(world, body)
                               : !isDue(world, body, longestWaitForSpot) || staying.isClearOfBodies(disk))
                continue;
            if (isPinned(body)) {
                forced.resize(world.bodyCount());
                forced[body] = true;
            } else {
                mendPlace(world, body, everyone, true);
            }
        }
        anyCame = true;
        if (world.taskOf(body).is(Task::Gone))
            continue;
        everyone.add(footprintOf(world, body));
        enter(world, body);
    }
    if (!forced.empty())
        makeRoom(world, forced);
    return anyCame;
}

} // namespace

void admit(WorldWriter world) {
    const bool latecomers = admitLatecomers(world);
    if (admitEntrants(world) || latecomers)
        listPeople(world);
    listEarlyStandIns(world);
}

} // namespace throng
