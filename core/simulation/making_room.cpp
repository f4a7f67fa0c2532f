#include "core/simulation/making_room.h"

#include "core/scene/crowd_members.h"
#include "core/simulation/stages.h"

#include <fmt/format.h>

namespace throng {

void mendPlace(World& world, BodyIndex person, const Occupancy& occupancy, bool warn) {
    const Disk body = world.diskOf(person);
    const auto room = occupancy.nearestRoom(body);
    if (warn || !room) {
        const Polygon* area = world.script->area();
        const char* cause = occupancy.isClearOfWalls(body)                     ? "on top of someone"
                            : area != nullptr && !contains(*area, body.centre) ? "outside the area"
                            : world.floor().isFree(body.centre)                ? "too close to a wall"
                                                                               : "inside an obstacle";
        const CastMember& member = world.memberOf(person);
        const std::string remedy = room ? fmt::format("was moved by {:.2f} m", distance(body.centre, *room))
                                        : "was left out, as there is no room nearby";
        world.incidents.push_back({Problem::Kind::BadStart,
                                   fmt::format("\"{}\" starts {} and {}", member.name, cause, remedy),
                                   member.id, body.centre});
    }
    world.bodies.position[person] = world.progress[person].place = room.value_or(body.centre);
    world.progress[person].needsRoute = true;
    world.wake(person);
    if (!room)
        world.progress[person].phase = Phase::Gone;
}

void makeRoom(World& world, const std::vector<bool>& putDown) {
    listPeople(world);
    const Occupancy bareFloor(world.floor(), world.script->largestRadius());
    Occupancy occupancy = bareFloor;
    const auto isInCrowd = [&](BodyIndex person) { return crowdOf(world.memberOf(person).id) != 0; };
    // Those who have room keep their place: the pinned first, then the undisturbed, and members of crowds
    // last, since nobody chose theirs. The others go round them.
    enum Rank : std::uint8_t { Fixed, Undisturbed, Placed, InCrowd };
    const auto rankOf = [&](BodyIndex person) {
        if (world.bodies.drive[person] == Drive::Fixed)
            return Fixed;
        return !putDown[person] ? Undisturbed : isInCrowd(person) ? InCrowd : Placed;
    };
    Occupancy newPins = bareFloor;
    for (const BodyIndex person : world.direction.pinned)
        if (putDown[person])
            newPins.add(world.diskOf(person));
    std::vector<BodyIndex> displaced;
    for (const Rank rank : {Fixed, Undisturbed, Placed, InCrowd})
        for (const BodyIndex person : world.present) {
            if (rank != rankOf(person))
                continue;
            const Disk body = world.diskOf(person);
            if (rank == Fixed || (occupancy.isClearOfWalls(body) &&
                                  (rank == Undisturbed ? newPins : occupancy).isClearOfBodies(body)))
                occupancy.add(body);
            else
                displaced.push_back(person);
        }
    for (const BodyIndex person : displaced) {
        mendPlace(world, person, occupancy, world.steps == 0 && !isInCrowd(person));
        occupancy.add(world.diskOf(person));
    }
    for (const BodyIndex person : world.due)
        if (rankOf(person) != Fixed && !bareFloor.isClearOfWalls(world.diskOf(person)))
            mendPlace(world, person, bareFloor, world.steps == 0);
    // An obstacle may have landed on the place that someone would return to.
    for (const BodyIndex person : world.steered)
        if (Progress& progress = world.progress[person];
            !bareFloor.isClearOfWalls({progress.place, world.bodies.radius[person]}))
            progress.place = world.bodies.position[person];
    listPeople(world);
}

} // namespace throng
