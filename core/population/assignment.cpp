#include "core/population/assignment.h"

#include "core/creatures/reactions.h"
#include "core/navigation/floor_changes.h"
#include "core/population/making_room.h"
#include "core/population/sources.h"
#include "core/population/walking_on.h"
#include "core/state/listing.h"
#include "core/state/whereabouts.h"
#include "core/tasks/cues.h"
#include "core/tasks/doors.h"
#include "core/tasks/groups.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/lift_riders.h"
#include "core/tasks/lifts.h"
#include "core/tasks/manners.h"
#include "core/tasks/pins.h"
#include "core/threads/parallel.h"

#include <utility>

namespace throng {
namespace {

/// The entries of a changed stack that are still to do. What someone has already done stays done.
EntryList entriesLeftIn(const std::vector<StackEntry>& stack, const std::vector<StackEntry>& before,
                        const EntryList& left) {
    std::vector<StackEntry> done;
    for (std::uint32_t entry = 0; entry < before.size(); ++entry)
        if (std::ranges::find(left, entry) == left.end())
            done.push_back(before[entry]);
    EntryList toDo;
    for (std::uint32_t entry = 0; entry < stack.size(); ++entry) {
        if (const auto match = std::ranges::find(done, stack[entry]); match != done.end())
            done.erase(match);
        else
            toDo.push_back(entry);
    }
    std::ranges::reverse(toDo);
    return toDo;
}

/// Points someone at their stack in the new scene: a cue's, their own, or for want of one their friends'.
void restack(WorldWriter world, BodyIndex body, bool hasNewGoals) {
    Task& task = world.taskOf(body);
    const Intent& intent = world.compiled()->intentFor(world.agentOf(body));
    const Cue* cue = hasNewGoals ? nullptr : cueWith(*world.compiled(), task.agenda.orders->cue);
    const bool underOrders = cue != nullptr && !cue->goals.empty();
    const std::vector<StackEntry>* before =
        std::exchange(task.agenda.stack, underOrders ? &cue->goals : &intent.goals);
    if (!underOrders && task.agenda.orders)
        task.agenda.orders.edit().cue = 0;
    task.agenda.rounds = underOrders || !intent.repeat ? 1 : intent.rounds.value_or(0);
    if (before != nullptr && *before == *task.agenda.stack)
        return;
    task.agenda.toDo = entriesLeftIn(
        *task.agenda.stack, before != nullptr ? *before : std::vector<StackEntry>{}, task.agenda.toDo);
    task.reconsider();
}

Drive driveOf(WorldReader world, BodyIndex body) {
    if (!world.agentOf(body).path.empty() || world.instinctOf(body).dead)
        return Drive::Fixed;
    return world.behaviourOf(body).locomotion == Locomotion::Bounces ? Drive::Free : Drive::Steered;
}

bool isSameGoal(const Goal& one, const Goal& other) {
    return one.shape == other.shape && one.exit == other.exit && one.places == other.places &&
           one.capacity.has_value() == other.capacity.has_value();
}

/// For a walker who knows the place and makes straight for a goal. False if they have to plan anew.
bool carryRouteOver(WorldWriter world, BodyIndex body, const FloorChanges& changes) {
    const Task& task = world.taskOf(body);
    if (!task.is(Task::Walking) || task.needsGoal() || task.way.needsRoute ||
        task.way.doorstep != Doorstep::None || task.way.ride || world.steeringOf(body).reactive ||
        world.instinctOf(body).inCharge || world.compiled()->hasZones())
        return false;
    const std::optional<Route> route =
        changes.carriedOver(world.routeOf(body), world.bodies().chart[body], world.diskOf(body));
    if (route) {
        world.routeOf(body) = *route;
        world.stanceOf(body).turn = route->stack.empty() ? Turn() : route->stack.back().turn;
    }
    return route.has_value();
}

/// Makes someone's goal and route agree with a new scene, and with the `changes` of a new floor.
void refresh(WorldWriter world, BodyIndex body, const FloorChanges* changes) {
    Task& task = world.taskOf(body);
    const bool newFloor = changes != nullptr && !carryRouteOver(world, body, *changes);
    auto target = world.compiled()->targetWith(task.target.id);
    if (target && world.glides(body))
        target = target->withoutService();
    const bool same = target && target->patch == task.target.patch &&
                      (target->service < 0) == (task.target.service < 0) &&
                      (target->goal == nullptr ||
                       (task.target.goal != nullptr && isSameGoal(*target->goal, *task.target.goal)));
    const bool thinksAgain = (!same && task.target.id != 0) || task.is(Task::NoRoute) || task.way.stuckSince;
    if (!target && task.target.id != 0 && task.isPresent()) // one who flees takes up no other for a while
        task.dropGoal();
    if (thinksAgain)
        task.reconsider();
    if (newFloor || task.needsGoal() ||
        (target && (target->key != task.target.key || target->walkers != task.target.walkers)))
        world.wake(body);
    task.target = target.value_or(Target{});
    if (task.needsGoal())
        task.ticket = {};
    else if (!task.agenda.toDo.empty())
        retime(world, body);
    if (newFloor) {
        task.way.needsRoute = true;
        task.way.longestOnward = Way{}.longestOnward;
        if (!task.way.ride)
            task.way.doorstep = Doorstep::None;
        if (!task.way.ride && world.doors().find(task.way.awaited->door) == nullptr)
            task.way.awaited.reset();
        task.way.stranger.reset();
        world.routeOf(body) = {{}, world.positionOf(body)};
        world.stanceOf(body).turn = {};
        world.steeringOf(body).patience.forgetRecord();
    }
}

void makePresent(WorldWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (!world.agentOf(body).path.empty())
        placeOnPath(world, body);
    task.enter(world.positionOf(body), world.steps());
    world.wake(body);
}

void faceTheWay(WorldWriter world, BodyIndex body) {
    Posture& posture = world.postureOf(body);
    const Path& path = world.agentOf(body).path;
    if (path.empty())
        posture.heading = unit(world.velocityOf(body), unit(world.stanceOf(body).wish, posture.heading));
    else if (!path.keys().front().heading)
        posture.heading = unit(
            path.at(path.keys().front().time + 0.5).position - path.keys().front().position, posture.heading);
    posture.lastHeading = posture.heading;
}

/// The actor whose body this is under the present scene, or null. It keeps an entrant alive in `kept`.
const Actor* actorIn(WorldWriter world, BodyIndex body, std::vector<std::shared_ptr<const Actor>>& kept) {
    std::shared_ptr<const Actor>& entrant = world.identityOf(body).entrant;
    if (!entrant)
        return world.compiled()->personIn(body);
    kept.push_back(std::exchange(entrant, entrantIn(*world.compiled(), entrant)));
    return entrant.get();
}

/// Puts everyone on the patch of the new building that stands for theirs in the old.
void rehouse(WorldWriter world, const RouteMap& earlier) {
    const Building& building = world.building();
    world.queues().byGate.clear();
    for (BodyIndex body = 0; body < world.bodyCount(); ++body) {
        const PatchIndex was = earlier.patchOf(std::exchange(world.bodies().chart[body], 0));
        if (world.identityOf(body).isVacant())
            continue;
        const Vec2 position = world.positionOf(body);
        const double height = world.heightOf(body);
        const ActorId level = earlier.building().isLevel(was) ? earlier.building().storeys()[was].id : 0;
        const bool keepsLevel = earlier.building().isLevel(was) &&
                                (level == 0 || building.storeys()[building.patchOf(level)].id == level);
        const PatchIndex patch = keepsLevel ? building.patchAt(building.patchOf(level), position)
                                            : building.patchNearest(position, height);
        Stay& stay = world.taskOf(body).stay;
        stay.place = stay.patch == was ? stay.place : position;
        stay.patch = patch;
        if (Rare<Mind>& mind = world.instinctOf(body).mind)
            mind.edit().other.patch = patch;
        endRide(world, body);
        enterPatch(world, body, patch);
        if (building.shaftAt(position, height) == nullptr)
            world.heightOf(body) = world.bodies().lastHeight[body] = building.heightAt(patch, position);
    }
}

/// Returns whether the floor is another.
bool adoptMaps(WorldWriter world, const CompiledScene* earlier) {
    const SharedMap& bare = world.compiled()->bareMap();
    world.queues().lines.clear();
    world.queues().roundRopes = {};
    if (earlier == nullptr || &earlier->building() != &bare->building()) {
        world.map() = bare;
        world.creatures().fallen.clear(); // they are put back soon
        world.doors().alighting.clear();
        adoptCars(world);
        if (earlier != nullptr)
            rehouse(world, *earlier->bareMap());
    }
    if (workDoors(world) || !world.doors().unlaid.empty() || earlier == nullptr ||
        !earlier->bareMap()->hasFloorsOf(*bare)) {
        buildMaps(world);
        return true;
    }
    if (earlier->bareMap() != bare) // its trees lead to goals that have changed
        buildMaps(world);
    return false;
}

/// How long what is not urgent waits after the floor was laid, in seconds: longer for more people and walls.
double restAfterLaying(WorldReader world) {
    constexpr double laidPerSecond = 2000;
    return static_cast<double>(world.steered().size() +
                               world.map()->chart(0).floor().walls().walls().size()) /
           laidPerSecond;
}

/// Each lies within its body's disk, so that nobody who touches that finds themselves in a wall.
std::vector<Blocker> outlinesOfTheDead(WorldReader world) {
    std::vector<Blocker> outlines;
    for (const BodyIndex body : world.present())
        if (world.instinctOf(body).dead && world.building().isLevel(world.patchOf(body)))
            outlines.push_back({world.patchOf(body),
                                regularPolygon(world.positionOf(body), world.radiusOf(body) - 0.004, 8)});
    return outlines;
}

} // namespace

bool assignAgent(WorldWriter world, BodyIndex body, const Actor& actor) {
    Bodies& bodies = world.bodies();
    Identity& identity = world.identityOf(body);
    Task& task = world.taskOf(body);
    const bool isFreed = task.isPresent() && hasWalkedOn(world, *actor.as<Agent>());
    const auto lastFreed = std::exchange( // which `before` may point to
        identity.freed, isFreed ? std::make_shared<const Agent>(freedAgentOf(*actor.as<Agent>())) : nullptr);
    const Agent& agent = isFreed ? *identity.freed : *actor.as<Agent>();
    SteeringState& steering = world.steeringOf(body);
    const Agent* before = std::exchange(identity.agent, &agent);
    const bool pinned = !agent.path.empty();
    const bool newPath = before != nullptr && agent.path != before->path;
    const PatchIndex level = world.compiled()->levelOf(actor);
    const bool isOnOtherLevel = world.building().patchOf(std::exchange(identity.level, actor.level)) != level;
    const bool moved =
        before == nullptr || ((agent.position != before->position || isOnOtherLevel) && !pinned);
    if (before == nullptr || (moved && task.is(Task::Gone)) || (newPath && pinned)) {
        before = nullptr;
        world.whole().clear(body);
        steering.dice = RandomStream(world.settings().seed, world.memberOf(body).id);
        bodies.walked[body] = 0;
    }
    identity.profile = &profileNamed(agent.kind, world.compiled()->scene().profiles);
    identity.group = seedOf(agent.group);
    if (moved || before == nullptr || agent.radius != before->radius) // else they may be sidling
        bodies.radius[body] = agent.radius;
    bodies.mass[body] = identity.mass();
    bodies.drive[body] = driveOf(world, body);
    bodies.speedLimit[body] =
        pushAllowance * (pinned ? agent.path.topSpeed() : agent.maxSpeed) + steering.carried;
    steering.maxSpeed = agent.maxSpeed;
    steering.knowsPeople = !agent.knows.empty();
    steering.reactive = agent.intent.navigation == Navigation::Reactive;
    task.group.follows = false;
    if (moved)
        task.sitting.reset();
    if (moved || before == nullptr) {
        const Vec2 place = pinned ? agent.path.at(world.time()).position : agent.position;
        if (task.way.ride)
            endRide(world, body);
        setDown(world, body, place,
                chartFor(world, body, level) == level ? world.building().patchAt(level, place) : level);
        if (pinned && !world.building().isFlat()) {
            placeOnPath(world, body);
            bodies.lastHeight[body] = bodies.height[body];
        }
    } else {
        enterPatch(world, body, world.patchOf(body)); // they may have begun or ceased to walk
    }
    if (before == nullptr || agent.velocity != before->velocity)
        bodies.velocity[body] =
            bodies.drive[body] == Drive::Free ? agent.velocity : capped(agent.velocity, agent.maxSpeed);
    restack(world, body, before != nullptr && agent.intent.goals != before->intent.goals);
    if (moved || before == nullptr || newPath || agent.intent != before->intent)
        task.reconsider();
    assignBehaviour(world, body);
    assignManner(world, body);
    if (before == nullptr || agent != *before || bodies.bounce[body] > 0)
        world.wake(body);
    if (bodies.drive[body] == Drive::Free)
        world.requestOf(body) = {};
    return moved || before == nullptr || agent.radius > before->radius;
}

void enter(WorldWriter world, BodyIndex body) {
    makePresent(world, body);
    if (world.driveOf(body) == Drive::Steered)
        updateRoute(world, body);
    faceTheWay(world, body);
}

bool isDue(WorldReader world, BodyIndex body, double late) {
    const Agent& agent = world.agentOf(body);
    if (agent.path.empty() && agent.intent.startTime <= 0) // there from the start of the pre-roll
        return true;
    return world.time() >=
           (agent.path.empty() ? agent.intent.startTime : agent.path.keys().front().time) + late - sameMoment;
}

void rebuildFloor(WorldWriter world) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the world's map is replaced
    const SharedMap before = world.map();
    buildMaps(world);
    const FloorChanges changes(before, world.map());
    world.doors().nextLaying = world.steps() + stepsIn(std::min(restAfterLaying(world), 2.0));
    world.queues().roundRopes = {};
    for (const BodyIndex body : world.steered())
        refresh(world, body, &changes);
    makeRoom(world, std::vector<bool>(world.bodyCount()));
}

void addTheDeadToFloor(WorldWriter world) {
    Creatures& creatures = world.creatures();
    if (!creatures.anyDied || world.steps() < creatures.nextRebuild)
        return;
    creatures.nextRebuild = world.steps() + stepsIn(0.25);
    std::vector<Blocker> outlines = outlinesOfTheDead(world);
    if (outlines == creatures.fallen) // a count would not do, as an edit may move or remove the dead
        return;
    creatures.fallen = std::move(outlines);
    rebuildFloor(world);
    creatures.nextRebuild = world.steps() + stepsIn(1 + restAfterLaying(world));
}

void adopt(WorldWriter world, std::shared_ptr<const CompiledScene> compiled) {
    const std::shared_ptr<const CompiledScene> earlier = std::exchange(world.compiled(), std::move(compiled));
    const std::size_t count = world.compiled()->bodyCount();
    const SharedMap before = world.map();
    const auto changes =
        adoptMaps(world, earlier.get()) ? std::optional(FloorChanges(before, world.map())) : std::nullopt;
    world.whole().resize(count);
    world.queues().byGoal.clear();
    world.queues().byBody.clear();
    world.sources().unlisted.clear();
    world.headway() = {.best = {}, .lastGain = world.time(), .lastAwaited = world.headway().lastAwaited};

    Cast cast = *world.cast();
    std::vector<std::shared_ptr<const Actor>> earlierEntrants;
    std::vector<const Actor*> actors(count);
    for (BodyIndex body = 0; body < count; ++body) {
        std::uint32_t& member = world.identityOf(body).member;
        actors[body] = actorIn(world, body, earlierEntrants);
        if (actors[body] == nullptr)
            continue;
        CastMember described = castMemberOf(*actors[body], world.compiled()->scene());
        if (member != Identity::noMember)
            cast.replace(member, described);
        else if (isPinnedEntrant(*world.compiled(), *actors[body]->as<Agent>()))
            world.sources().unlisted.emplace(body, std::move(described));
        else
            member = cast.add(std::move(described));
    }
    if (cast != *world.cast())
        world.cast() = std::make_shared<const Cast>(std::move(cast));

    std::vector<bool> putDown(count);
    std::vector<BodyIndex> entering;
    for (BodyIndex body = 0; body < count; ++body) {
        Task& task = world.taskOf(body);
        if (actors[body] == nullptr) {
            world.identityOf(body).agent = nullptr;
            world.whole().clear(body);
            task.vanish();
            world.stanceOf(body).gone = true;
            continue;
        }
        putDown[body] = assignAgent(world, body, *actors[body]);
        refresh(world, body, changes ? &*changes : nullptr);
        if (task.is(Task::Due) && putDown[body] && isDue(world, body)) {
            makePresent(world, body);
            entering.push_back(body);
        }
    }
    makeRoom(world, putDown);
    forEachInParallel(world.steered(), [&](BodyIndex body) {
        if (world.alert()[body] != 0 && !world.instinctOf(body).inCharge)
            updateRoute(world, body);
    });
    for (const BodyIndex body : entering)
        faceTheWay(world, body);
    updateSources(world, earlier.get());
    if (!earlier && admitEntrants(world))
        listPeople(world);
    listEarlyStandIns(world);
}

} // namespace throng
