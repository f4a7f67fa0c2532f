#include "core/tasks/staying.h"

#include "core/tasks/itinerary.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

/// They rest within the first distance of their place, and return from beyond the second.
constexpr double atPlace = 0.02;
constexpr double offPlace = 0.12;

/// Nearer to their place than this, people would walk slower than the minimum velocity.
double restingReach(TaskReader world) {
    return std::max(atPlace, world.settings().epsilon / easing);
}

bool isPushedOutOfRegion(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.target.region && task.is(Task::AtGoal) &&
           contains(task.target.goal->shape, task.stay.place) &&
           !contains(task.target.goal->shape, world.positionOf(body));
}

/// Two whose places lie beyond each other in a single lane would drive each other to and fro for ever.
/// Whoever is driven far off for the second time by someone returning is stuck, and stays where they are.
void noteEviction(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const bool hasSeat = task.ticket.place >= 0; // which is lost by a much shorter way
    const double off = distance(world.positionOf(body), task.stay.place);
    if (off < (hasSeat ? 0.2 : 1.5)) {
        task.stay.evicted = false;
    } else if (off > (hasSeat ? 0.7 : 2.5) && !task.stay.evicted &&
               world.steeringOf(body).courtesy.yieldsToOneReturning()) {
        task.stay.evicted = true;
        if (++task.stay.evictions == Stay::mostEvictions &&
            !task.stay.claim) // in a region, any place will do
            task.way.stuckSince.edit() = world.time();
    }
    if (task.stay.evictions >= Stay::mostEvictions) {
        task.stay.hiding.reset();
        standHere(world, body);
    }
}

} // namespace

void standHere(TaskWriter world, BodyIndex body) {
    const Vec2 here = world.positionOf(body);
    const Vec2 halt = here + world.velocityOf(body) * 0.25;
    world.taskOf(body).stand(world.floorOf(body).hasRoom(halt, world.radiusOf(body)) ? halt : here,
                             world.patchOf(body));
}

void goToPlace(TaskWriter world, BodyIndex body, Vec2 place, PatchIndex patch) {
    Task& task = world.taskOf(body);
    task.stay.place = place;
    task.stay.patch = patch;
    task.stay.resting = false;
    task.way.needsRoute = true;
    world.wake(body);

    world.steeringOf(body).patience = {};
}

void keepPlace(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (!task.isPlacedByQueueOrDoor() || (task.is(Task::AtGoal) && task.ticket.place >= 0))
        noteEviction(world, body);
    const Courtesy& courtesy = world.steeringOf(body).courtesy;
    if (task.stay.hiding && task.stay.resting && !courtesy.isWary() &&
        world.steps() >= task.stay.hiding->until)
        task.stay.place = std::exchange(task.stay.hiding, {})->home;
    else if (task.stay.hiding && !task.stay.resting)
        task.stay.hiding.edit().until = world.steps() + stepsIn(4);
    const double off = distance(world.positionOf(body), task.stay.place);
    const double near = restingReach(world);
    if (off < near) {
        task.stay.resting = true;
    } else if (task.stay.resting && (off > near + offPlace || isPushedOutOfRegion(world, body)) &&
               !courtesy.isWary() && length(world.velocityOf(body)) < 0.1) {
        goToPlace(world, body, task.stay.place, task.stay.patch);
    }
}

void comeOutIfCornered(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const BodyIndex leader = world.steeringOf(body).courtesy.corneredBy();
    if (leader == nobody || (task.stay.hiding && !task.stay.resting) || !world.isTurnOf(body, stepsIn(1)))
        return;
    const Disk walker = world.diskOf(body);
    const double room = walker.radius + world.radiusOf(leader) + 0.05;
    const Vec2 back = -unit(world.stanceOf(leader).wish, {1, 0});
    std::optional<Vec2> refuge;
    double shortest = infinity;
    // NOLINTNEXTLINE(bugprone-float-loop-counter): rings that widen, and their count does not matter
    for (double reach = 2 * room; reach < std::min(shortest, 30.0); reach *= 1.2)
        for (int ray = 0; ray < 16; ++ray) {
            const Vec2 spot = walker.centre + rotated(back, directionAt(ray * pi / 8)) * reach;
            if (!world.floorOf(body).hasRoom(spot, room))
                continue;
            const auto route = world.plannerOf(body).plan(walker, Circle{spot, 0.1});
            if (const double way =
                    route ? remainingLength(*route, world.graphOf(body), walker.centre) : infinity;
                way < shortest) {
                shortest = way;
                refuge = spot;
            }
        }
    if (refuge) {
        if (!task.stay.hiding)
            task.stay.hiding.edit().home = task.stay.place;
        settle(world, body, *refuge);
    }
}

bool isAtRest(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.stay.resting && !task.stay.hiding && length(world.velocityOf(body)) < 1e-3 &&
           Vec2(world.postureOf(body).heading) == Vec2(world.postureOf(body).lastHeading) &&
           distance(world.positionOf(body), task.stay.place) <= restingReach(world) + offPlace;
}

} // namespace throng
