#include "core/population/making_room.h"

#include "core/scene/crowd_members.h"
#include "core/state/listing.h"

#include <fmt/format.h>

namespace throng {

void mendPlace(WorldWriter world, BodyIndex body, const Occupancy& occupancy, bool warn) {
    const Disk disk = world.diskOf(body);
    const auto room = occupancy.nearestRoom(disk);
    if (warn || !room) {
        const Polygon* area = world.compiled()->area();
        const char* cause = occupancy.isClearOfWalls(disk)                     ? "on top of someone"
                            : area != nullptr && !contains(*area, disk.centre) ? "outside the area"
                            : world.floor().isFree(disk.centre)                ? "too close to a wall"
                                                                               : "inside an obstacle";
        const CastMember& member = world.memberOf(body);
        const std::string remedy = room ? fmt::format("was moved by {:.2f} m", distance(disk.centre, *room))
                                        : "was left out, as there is no room nearby";
        world.incidents().push_back({Problem::Kind::BadStart,
                                     fmt::format("\"{}\" starts {} and {}", member.name, cause, remedy),
                                     member.id, disk.centre});
    }
    world.positionOf(body) = world.taskOf(body).stay.place = room.value_or(disk.centre);
    world.taskOf(body).way.needsRoute = true;
    world.wake(body);
    if (!room)
        world.taskOf(body).vanish();
}

void makeRoom(WorldWriter world, const std::vector<bool>& putDown) {
    listPeople(world);
    const Occupancy bareFloor(world.floor(), world.compiled()->largestRadius());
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
            newPins.add(world.diskOf(body));
    std::vector<BodyIndex> displaced;
    for (const Rank rank : {Fixed, Undisturbed, Placed, InCrowd})
        for (const BodyIndex body : world.present()) {
            if (rank != rankOf(body))
                continue;
            const Disk disk = world.diskOf(body);
            if (rank == Fixed || (occupancy.isClearOfWalls(disk) &&
                                  (rank == Undisturbed ? newPins : occupancy).isClearOfBodies(disk)))
                occupancy.add(disk);
            else
                displaced.push_back(body);
        }
    for (const BodyIndex body : displaced) {
        mendPlace(world, body, occupancy, world.steps() == 0 && !isInCrowd(body));
        occupancy.add(world.diskOf(body));
    }
    for (const BodyIndex body : world.due())
        if (rankOf(body) != Fixed && !bareFloor.isClearOfWalls(world.diskOf(body)))
            mendPlace(world, body, bareFloor, world.steps() == 0);
    // An obstacle may have landed on the place that someone would return to.
    for (const BodyIndex body : world.steered())
        if (Task& task = world.taskOf(body);
            !bareFloor.isClearOfWalls({task.stay.place, world.radiusOf(body)}))
            task.stay.place = world.positionOf(body);
    listPeople(world);
}

} // namespace throng
