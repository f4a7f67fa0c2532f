#include "core/tasks/pins.h"

#include "core/scene/door_times.h"
#include "core/state/whereabouts.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

#include <utility>

namespace throng {
namespace {

/// An overlap with a pinned body, or of one with a wall, that is worth telling of.
constexpr double noticeable = 0.01;

const Path& pathOf(Situation world, BodyIndex body) {
    return world.agentOf(body).path;
}

bool isInMotion(Activity activity) {
    return activity == Activity::Walking || activity == Activity::GivingWay ||
           activity == Activity::Sidling || activity == Activity::Chasing || activity == Activity::Chased;
}

void noteTrapped(Pinning world, BodyIndex pinned, BodyIndex other) {
    if (std::exchange(world.taskOf(other).log.trapped, true))
        return;
    const Vec2 place = world.positionOf(other);
    const CastMember& member = world.memberOf(other);
    world.incidents().push_back(
        {Problem::Kind::BlockedPin,
         fmt::format(
             member.pinned
                 ? fmt::runtime(
                       "the pinned paths of \"{}\" and \"{}\" collide at ({:.1f}, {:.1f}) at {:.1f} s")
                 : fmt::runtime("\"{}\" is trapped in the way of \"{}\", who is pinned, at ({:.1f}, {:.1f}) "
                                "at {:.1f} s"),
             member.name, world.memberOf(pinned).name, place.x, place.y, world.time()),
         member.id, place, std::nullopt, world.time(), levelIdOf(world, other)});
}

void findTrapped(Pinning world, BodyIndex pinned) {
    const Disk disk = world.diskOf(pinned);

    const double reach = disk.radius + world.compiled()->largestRadius() +
                         2 * world.compiled()->topSpeed() * TimeStep::seconds;
    world.view().forEachNear(boxAround(disk.centre, reach), pinned, [&](BodyIndex other) {
        if ((world.driveOf(other) == Drive::Steered || (other > pinned && !pathOf(world, other).empty() &&
                                                        !isYetToAppear(world, other, world.time()))) &&
            distance(disk.centre, world.positionOf(other)) < disk.radius + world.radiusOf(other) - noticeable)
            noteTrapped(world, pinned, other);
    });
}

/// What stands on this spot at that time: "an obstacle", a door's name, or nothing.
std::optional<std::string> blockerAt(const CompiledScene& compiled, const Disk& disk, PatchIndex patch,
                                     double time) {
    const double radius = std::max(disk.radius - noticeable, disk.radius / 2);
    if (!compiled.bareMap()->chart(patch).floor().hasRoom(disk.centre, radius)) {
        if (!compiled.building().isLevel(patch))
            return "a railing";
        return compiled.building().storeys()[patch].covers(disk.centre) ? "an obstacle"
                                                                        : "the edge of the area";
    }
    for (const Actor* actor : compiled.doors())
        if (const Door& door = *actor->as<Door>(); compiled.levelOf(*actor) == patch &&
                                                   distance(door.span, disk.centre) < door.thickness / 2 &&
                                                   isMeantShut(door, time) && isMeantShut(door, time - 2))
            return fmt::format("the shut door \"{}\"", actor->name);
    return std::nullopt;
}

} // namespace

void placeOnPath(Situation::With<Bodies, Tasks> world, BodyIndex body) {
    const Path& path = pathOf(world, body);
    const PathKey key = path.at(world.time());
    world.positionOf(body) = world.taskOf(body).stay.place = key.position;
    if (const Building& building = world.building(); !building.isFlat()) {
        const PatchIndex patch = world.taskOf(body).stay.patch =
            building.patchAlong(world.patchOf(body), key.position, key.z);
        enterPatch(world, body, patch);
        world.heightOf(body) = key.z && building.shaftAt(key.position, *key.z) != nullptr
                                   ? *key.z
                                   : building.heightAt(patch, key.position);
    }
    world.bodies().walked[body] =
        std::max(0.0, path.lengthAt(world.time()) - path.stateAt(world.time()).carried);
    if (key.velocity) {
        const Vec2 before = path.at(world.timeAfter(-1)).velocity.value_or(*key.velocity);
        world.velocityOf(body) = *key.velocity;
        world.postureOf(body).acceleration = (*key.velocity - before) * TimeStep::perSecond;
    }
    if (key.heading)
        world.postureOf(body).heading = directionAt(toRadians(*key.heading));
}

bool isYetToAppear(Situation world, BodyIndex body, double time) {
    const Path& path = pathOf(world, body);
    return !path.empty() && time < path.keys().front().time - sameMoment;
}

bool isAtEndOfPath(Situation world, BodyIndex body) {
    const Path& path = pathOf(world, body);
    return !path.empty() && world.time() >= path.keys().back().time - sameMoment;
}

bool announcePins(Situation::With<Bodies, Tasks> world) {
    bool anyLeft = false;
    for (const BodyIndex body : world.pinned()) {
        const Path& path = pathOf(world, body);
        Stance& stance = world.stanceOf(body);
        stance = {};
        stance.gone = isAtEndOfPath(world, body) && world.agentOf(body).leavesAtEnd;
        if (stance.gone) {
            world.taskOf(body).exit();
            world.velocityOf(body) = {};
            anyLeft = true;
        }
        // They look a little ahead, so that those who stand in the way can step aside in time.
        const Vec2 way = path.at(world.time() + 1).position - world.positionOf(body);
        stance.wish = length(way) > 0.05 ? unit(way) : Vec2{};
        stance.settled = stance.wish == Vec2{};
        stance.precedence = {0, -1, body};
        stance.futile = Patience::limit;
        world.routeOf(body) = {{}, world.positionOf(body) + stance.wish * 3};
        // They ask for way whenever they move.
        world.requestOf(body) =
            stance.settled || stance.gone ? Request{} : Request{body, 0, true, stance.wish};
    }
    return anyLeft;
}

void drivePins(Dodging world) {
    dodgePins(world);
    for (const BodyIndex body : world.pinned())
        world.intended()[body] =
            (pathOf(world, body).at(world.timeAfter(1)).position - world.positionOf(body)) /
            TimeStep::seconds;
}

void pinDown(Pinning world) {
    for (const BodyIndex body : world.pinned())
        placeOnPath(world, body);
    for (const BodyIndex body : world.pinned())
        if (world.time() >= 0 && !isYetToAppear(world, body, world.time())) // nobody sees the pre-roll
            findTrapped(world, body);
}

PathState pinnedStateOf(Situation world, BodyIndex body) {
    const Path& path = pathOf(world, body);
    const double end = path.keys().back().time;
    PathState state = path.stateAt(world.time());
    if (!state.activity) {
        state.arrived = isAtEndOfPath(world, body);
        state.activity = length(world.velocityOf(body)) > 0.05 ? Activity::Walking
                         : state.arrived                       ? Activity::Arrived
                                                               : Activity::Standing;
    } else if (world.time() > end + sameMoment && isInMotion(*state.activity)) {
        state.activity = Activity::Standing;
    }
    return state;
}

std::optional<Problem> blockedPathOf(Situation world, BodyIndex body) {
    constexpr double stride = 0.04;
    constexpr double mostStrides = 1e4;
    const auto keys = pathOf(world, body).keys();
    const CastMember& member = world.memberOf(body);
    const Building& building = world.building();
    PatchIndex patch = keys.empty() ? 0
                                    : building.patchAt(building.patchOf(world.identityOf(body).level),
                                                       keys.front().position);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const PathKey& from = keys[i > 0 ? i - 1 : 0];
        const double strides =
            std::clamp(std::ceil(distance(from.position, keys[i].position) / stride), 1.0, mostStrides);
        for (int step = 1; step <= strides; ++step) {
            const double time = from.time + (keys[i].time - from.time) * step / strides;
            const Vec2 place = lerp(from.position, keys[i].position, step / strides);
            const auto z = from.z && keys[i].z ? std::optional(std::lerp(*from.z, *keys[i].z, step / strides))
                                               : std::nullopt;
            patch = building.patchAlong(patch, place, z);
            const Activity activity =
                pathOf(world, body).stateAt(keys[i].time).activity.value_or(Activity::Walking);
            if (const auto blocker =
                    time >= 0 && activity != Activity::Seated
                        ? blockerAt(*world.compiled(), {place, leastRadiusOf(member.radius, activity)}, patch,
                                    time)
                        : std::nullopt)
                return Problem{
                    Problem::Kind::BlockedPin,
                    fmt::format("the pinned path of \"{}\" runs into {} at ({:.1f}, {:.1f}) at {:.1f} s",
                                member.name, *blocker, place.x, place.y, time),
                    member.id,
                    place,
                    std::nullopt,
                    time,
                    building.storeys()[building.levelOf(patch, building.heightAt(patch, place))].id};
        }
    }
    return std::nullopt;
}

} // namespace throng
