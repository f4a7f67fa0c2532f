// Who is in a run and where they begin: at the start, after a live edit, and at their start time.

#include "core/scene/crowd_members.h"

#include "core/simulation/itinerary.h"
#include "core/simulation/occupancy.h"
#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"

#include <fmt/format.h>

#include <utility>

namespace throng {
namespace {

constexpr double usualMassPerRadius = 70 / 0.2;

bool isOnStage(const Progress& progress) {
    return progress.phase == Phase::Walking || progress.phase == Phase::Staying;
}

/// The entries of a changed stack that are still to do. What someone has already done stays done.
std::vector<std::uint32_t> errandsIn(const std::vector<StackEntry>& stack,
                                     const std::vector<StackEntry>& before,
                                     const std::vector<std::uint32_t>& left) {
    std::vector<StackEntry> done;
    for (std::uint32_t entry = 0; entry < before.size(); ++entry)
        if (std::ranges::find(left, entry) == left.end())
            done.push_back(before[entry]);
    std::vector<std::uint32_t> errands;
    for (std::uint32_t entry = 0; entry < stack.size(); ++entry) {
        if (const auto match = std::ranges::find(done, stack[entry]); match != done.end())
            done.erase(match);
        else
            errands.push_back(entry);
    }
    std::ranges::reverse(errands);
    return errands;
}

/// Gives someone their role, or what has changed in it. Returns whether their body was put down anew.
bool recast(World& world, BodyIndex person, const Agent& role, const Agent* before) {
    Bodies& bodies = world.bodies;
    Progress& progress = world.progress[person];
    Gait& gait = world.gaits[person];
    const bool moved = before == nullptr || role.position != before->position;
    if (before == nullptr || (moved && progress.phase == Phase::Gone)) {
        before = nullptr;
        progress = {};
        gait = {};
        world.instincts[person] = {};
        bodies.walked[person] = 0;
        gait.dice = RandomStream(world.settings().seed, world.memberOf(person).id);
    }
    bodies.radius[person] = role.radius;
    bodies.mass[person] =
        role.mass.value_or(world.roles[person].profile->mass.value_or(usualMassPerRadius * role.radius));
    bodies.drive[person] = !role.path.empty() || world.instincts[person].dead            ? Drive::Fixed
                           : world.behaviourOf(person).locomotion == Locomotion::Bounces ? Drive::Free
                                                                                         : Drive::Steered;
    bodies.speedLimit[person] = pushAllowance * role.maxSpeed;
    gait.maxSpeed = role.maxSpeed;
    gait.knowsPeople = !role.knows.empty();
    if (moved)
        bodies.position[person] = progress.place = role.position;
    if (before == nullptr || role.velocity != before->velocity)
        bodies.velocity[person] =
            bodies.drive[person] == Drive::Free ? role.velocity : capped(role.velocity, role.maxSpeed);
    if (before == nullptr || role.intent.goals != before->intent.goals)
        progress.errands =
            errandsIn(role.intent.goals, before != nullptr ? before->intent.goals : std::vector<StackEntry>{},
                      progress.errands);
    if (moved || before == nullptr || role.intent != before->intent)
        progress.needsTarget = true;
    attune(world, person);
    return moved || before == nullptr || role.radius > before->radius;
}

/// Makes someone's goal and route agree with a new script.
void refresh(World& world, BodyIndex person, bool newFloor) {
    Progress& progress = world.progress[person];
    const auto target = world.script->targetWith(progress.target.id);
    const bool same = target && target->exit == progress.target.exit &&
                      (target->shape == nullptr ||
                       (progress.target.shape != nullptr && *target->shape == *progress.target.shape));
    if ((!same && progress.target.id != 0) || progress.unreachable || progress.stuckSince)
        progress.needsTarget = true;
    progress.target = target.value_or(Target{});
    if (newFloor) {
        progress.needsRoute = true;
        progress.stranger = {};
        world.routes[person] = {{}, world.bodies.position[person]};
        world.gaits[person].patience.forgetRecord();
    }
}

void enter(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    progress.phase = Phase::Staying;
    progress.place = world.bodies.position[person];
    progress.enteredAt = world.steps;
}

bool isDue(const World& world, BodyIndex person, double late = 0) {
    return world.time() >= world.agentOf(person).intent.startTime + late - 1e-9;
}

/// Moves someone to the nearest free place, or out of the run if there is none.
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
        world.badStarts.push_back({Problem::Kind::BadStart,
                                   fmt::format("\"{}\" starts {} and {}", member.name, cause, remedy),
                                   member.id, body.centre});
    }
    world.bodies.position[person] = world.progress[person].place = room.value_or(body.centre);
    world.progress[person].needsRoute = true;
    if (!room)
        world.progress[person].phase = Phase::Gone;
}

/// Those who have room keep their place, the undisturbed first and members of crowds last, since nobody
/// chose theirs. The others go round them.
void makeRoom(World& world, const std::vector<bool>& putDown) {
    const Script& script = *world.script;
    const Occupancy bareFloor(world.floor(), script.largestRadius());
    Occupancy occupancy = bareFloor;
    std::vector<BodyIndex> displaced;
    const auto isInCrowd = [&](BodyIndex person) { return crowdOf(world.memberOf(person).id) != 0; };
    for (const int round : {0, 1, 2})
        for (const BodyIndex person : world.present) {
            if (world.instincts[person].dead || round != (!putDown[person] ? 0 : isInCrowd(person) ? 2 : 1))
                continue;
            const Disk body = world.diskOf(person);
            if (occupancy.isClearOfWalls(body) && (round == 0 || occupancy.isClearOfBodies(body)))
                occupancy.add(body);
            else
                displaced.push_back(person);
        }
    for (const BodyIndex person : displaced) {
        mendPlace(world, person, occupancy, world.steps == 0 && !isInCrowd(person));
        occupancy.add(world.diskOf(person));
    }
    for (const BodyIndex person : world.due)
        if (!bareFloor.isClearOfWalls(world.diskOf(person)))
            mendPlace(world, person, bareFloor, world.steps == 0);
    // An obstacle may have landed on the place that someone would return to.
    for (const BodyIndex person : world.present)
        if (Progress& progress = world.progress[person];
            !bareFloor.isClearOfWalls({progress.place, world.bodies.radius[person]}))
            progress.place = world.bodies.position[person];
}

/// Someone who has just entered faces the way that they are about to go.
void faceTheWay(World& world, BodyIndex person) {
    const Vec2 velocity = world.bodies.velocity[person];
    Gait& gait = world.gaits[person];
    gait.heading = gait.lastHeading = unit(velocity, unit(world.stances[person].wish, gait.heading));
}

} // namespace

void listPeople(World& world) {
    world.present.clear();
    world.steered.clear();
    world.due.clear();
    for (BodyIndex person = 0; person < world.progress.size(); ++person) {
        if (world.progress[person].phase == Phase::Due)
            world.due.push_back(person);
        if (!isOnStage(world.progress[person]))
            continue;
        world.present.push_back(person);
        if (world.bodies.drive[person] == Drive::Steered)
            world.steered.push_back(person);
    }
    restartFlight(world);
}

void relayFloor(World& world) {
    world.terrain = world.script->terrainWith(world.wildlife.fallen);
    for (const BodyIndex person : world.steered)
        refresh(world, person, true);
    makeRoom(world, std::vector<bool>(world.roles.size()));
    listPeople(world);
}

void adopt(World& world, std::shared_ptr<const Script> script) {
    const std::shared_ptr<const Script> earlier = std::exchange(world.script, std::move(script));
    const std::size_t count = world.script->bodyCount();
    const Terrain& bare = world.script->bareTerrain();
    const bool newFloor = !earlier || earlier->bareTerrain().graph != bare.graph;
    if (newFloor)
        world.terrain = world.script->terrainWith(world.wildlife.fallen);
    else if (earlier->bareTerrain().planner != bare.planner)
        world.terrain.planner = std::make_shared<const RoutePlanner>(world.terrain.graph);
    Cast cast = *world.cast;
    for (BodyIndex person = 0; person < count; ++person) {
        const Actor* actor = world.script->personIn(person);
        if (person == world.roles.size())
            world.roles.emplace_back().member = cast.add(castMemberOf(*actor, world.script->scene()));
        else if (actor != nullptr)
            cast.replace(world.roles[person].member, castMemberOf(*actor, world.script->scene()));
    }
    if (cast != *world.cast)
        world.cast = std::make_shared<const Cast>(std::move(cast));

    world.bodies.resize(count);
    world.progress.resize(count);
    world.routes.resize(count);
    world.stances.resize(count);
    world.requests.resize(count);
    world.gaits.resize(count);
    world.instincts.resize(count);
    world.queues.clear();

    std::vector<bool> putDown(count);
    std::vector<BodyIndex> entering;
    for (BodyIndex person = 0; person < count; ++person) {
        const Actor* actor = world.script->personIn(person);
        const Agent* role = actor != nullptr ? actor->as<Agent>() : nullptr;
        const Agent* before = std::exchange(world.roles[person].agent, role);
        Progress& progress = world.progress[person];
        if (role == nullptr) {
            progress = {};
            progress.phase = Phase::Gone;
            world.routes[person] = {};
            continue;
        }
        world.roles[person].profile = &profileNamed(role->kind, world.script->scene().profiles);
        putDown[person] = recast(world, person, *role, before);
        refresh(world, person, newFloor);
        if (progress.phase == Phase::Due && putDown[person] && isDue(world, person)) {
            enter(world, person);
            entering.push_back(person);
        }
    }
    listPeople(world);
    makeRoom(world, putDown);
    listPeople(world);
    forEachInParallel(world.steered, [&](BodyIndex person) {
        if (!world.instincts[person].inCharge)
            takeBearings(world, person);
    });
    for (const BodyIndex person : entering)
        faceTheWay(world, person);
}

void admit(World& world) {
    if (std::ranges::none_of(world.due, [&](BodyIndex person) { return isDue(world, person); }))
        return;
    Occupancy everyone(world.floor(), world.script->largestRadius());
    Occupancy staying = everyone;
    for (const BodyIndex person : world.present) {
        everyone.add(world.diskOf(person));
        if (const Progress& progress = world.progress[person];
            progress.stuckSince ||
            (progress.phase == Phase::Staying && progress.resting && progress.waitsUntil <= world.steps))
            staying.add(world.diskOf(person));
    }
    for (const BodyIndex person : world.due) {
        if (!isDue(world, person))
            continue;
        if (!everyone.isClearOfBodies(world.diskOf(person))) {
            if (!isDue(world, person, 5) || staying.isClearOfBodies(world.diskOf(person)))
                continue;
            mendPlace(world, person, everyone, true); // whoever stands there will not leave
            if (world.progress[person].phase == Phase::Gone)
                continue;
        }
        everyone.add(world.diskOf(person));
        enter(world, person);
        if (world.bodies.drive[person] == Drive::Steered)
            takeBearings(world, person);
        faceTheWay(world, person);
    }
    listPeople(world);
}

} // namespace throng
