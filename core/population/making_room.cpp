#include "core/population/making_room.h"

#include "core/scene/crowd_members.h"
#include "core/state/listing.h"
#include "core/state/whereabouts.h"

#include <fmt/format.h>

namespace throng {
namespace {

bool isInShaft(Situation world, BodyIndex body) {
    return world.building().shaftAt(world.positionOf(body), world.heightOf(body)) != nullptr;
}

} // namespace

void mendPlace(WorldWriter world, BodyIndex body, const Occupancy& occupancy, bool warn) {
    const Footprint disk = footprintOf(world, body);
    const auto room = occupancy.nearestRoom(disk);
    if (warn || !room) {
        const Building& building = world.building();
        const PatchIndex patch = world.patchOf(body);
        const char* cause = isInShaft(world, body)           ? "in the shaft of a lift"
                            : occupancy.isClearOfWalls(disk) ? "on top of someone"
                            : building.isLevel(patch) && !building.storeys()[patch].covers(disk.centre)
                                ? "outside the area"
                            : world.floorOf(body).isFree(disk.centre) ? "too close to a wall"
                                                                      : "inside an obstacle";
        const CastMember& member = world.memberOf(body);
        const std::string remedy = room ? fmt::format("was moved by {:.2f} m", distance(disk.centre, *room))
                                        : "was left out, as there is no room nearby";
        world.incidents().push_back(
            {Problem::Kind::BadStart, fmt::format("\"{}\" starts {} and {}", member.name, cause, remedy),
             member.id, disk.centre, std::nullopt, std::nullopt, levelIdOf(world, body)});
    }
    setDown(world, body, room.value_or(disk.centre), world.patchOf(body));
    world.taskOf(body).way.needsRoute = true;
    world.wake(body);
    if (!room)
        world.taskOf(body).vanish();
}

void makeRoom(WorldWriter world, const std::vector<bool>& putDown) {
    listPeople(world);
    const Occupancy bareFloor(*world.map(), world.compiled()->largestRadius());
    Occupancy occupancy = bareFloor;
    const auto isInCrowd = [&](BodyIndex body) { return crowdOf(world.memberOf(body).id) != 0; };
    // Those who have room keep their place: the pinned first, then the undisturbed, and members of crowds
    // last, since nobody chose theirs. The others go round them.
    enum Rank : std::uint8_t { Fixed, Undisturbed, Placed, InCrowd };
    const auto rankOf = [&](BodyIndex body) {
        if (world.driveOf(body) == Drive::Fixed)
            return Fixed;
        return !putDown[body] ? Undisturbed : isInCrowd(body) ? InCrowd : Placed;
    };
    Occupancy newPins = bareFloor;
    for (const BodyIndex body : world.pinned())
        if (putDown[body])
            newPins.add(footprintOf(world, body));
    std::vector<BodyIndex> displaced;
    for (const Rank rank : {Fixed, Undisturbed, Placed, InCrowd})
        for (const BodyIndex body : world.present()) {
            if (rank != rankOf(body))
                continue;
            const Footprint disk = footprintOf(world, body);
            if (rank == Fixed ||
                (occupancy.isClearOfWalls(disk) &&
                 (rank == Undisturbed ? newPins.isClearOfBodies(disk)
                                      : occupancy.isClearOfBodies(disk) && !isInShaft(world, body))))
                occupancy.add(disk);
            else
                displaced.push_back(body);
        }
    for (const BodyIndex body : displaced) {
        mendPlace(world, body, occupancy, world.steps() == 0 && !isInCrowd(body));
        occupancy.add(footprintOf(world, body));
    }
    for (const BodyIndex body : world.due())
        if (rankOf(body) != Fixed &&
            (!bareFloor.isClearOfWalls(footprintOf(world, body)) || isInShaft(world, body)))
            mendPlace(world, body, bareFloor, world.steps() == 0);
    // An obstacle may have landed on the place that someone would return to.
    for (const BodyIndex body : world.steered())
        if (Task& task = world.taskOf(body);
            !bareFloor.isClearOfWalls({{task.stay.place, world.radiusOf(body)}, task.stay.patch})) {
            task.stay.place = world.positionOf(body);
            task.stay.patch = world.patchOf(body);
        }
    listPeople(world);
}

} // namespace throng
