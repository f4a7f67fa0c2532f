#include "core/motion/fidgeting.h"

#include "core/tasks/manners.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// In metres from their place. From a little further off they would walk back to it.
constexpr double furthestShift = 0.1;
constexpr double shiftingSpeed = 0.12;

/// They do not shift to within this gap of anyone.
constexpr double shiftingRoom = 0.2;

constexpr double widestGlance = 0.7; ///< The tangent of 35°.

/// In radians a second.
constexpr double glancingRate = toRadians(60);

/// Below this speed, in m/s, they hardly turn with their steps.
constexpr double shufflingSpeed = 0.5;

bool hasRoomToShift(Deciding world, const Observer& observer, Vec2 spot) {
    thread_local std::vector<BodyIndex> memory;
    const double radius = world.radiusOf(observer.body);
    return world.floorOf(observer.body).hasRoom(spot, radius) &&
           std::ranges::none_of(
               listClose(world.view(), world.floorOf(observer.body).walls(), observer, memory),
               [&](BodyIndex other) {
                   return distance(world.positionOf(other), spot) <
                          radius + world.radiusOf(other) + shiftingRoom;
               });
}

/// Whoever has been given a seat or a way to face keeps to it.
void pickFidget(Deciding world, const Observer& observer) {
    const Task& task = world.taskOf(observer.body);
    Manner& manner = world.mannerOf(observer.body);
    RandomStream& dice = world.steeringOf(observer.body).dice;
    manner.calm = static_cast<float>(dice.uniform(2, 8));
    manner.shifts = false;
    if (task.ticket.place >= 0)
        return;
    if (dice.uniform() < 0.65 && !(task.is(Task::AtGoal) && task.visit.facesAsTold)) {
        manner.glance = static_cast<float>(manner.liveliness * widestGlance * dice.uniform(-1, 1));
    } else if (dice.uniform() < 0.7 && distance(observer.position, task.stay.place) < 1.5 * furthestShift) {
        const Vec2 direction = directionAt(dice.uniform(0, 2 * pi));
        manner.footing = direction * (manner.liveliness * furthestShift * dice.uniform(0.4, 1));
        manner.shifts = hasRoomToShift(world, observer, task.stay.place + manner.footing);
    }
}

void turnToGlance(Posture& posture, double glance) {
    const Vec2 last = posture.lastHeading;
    const Vec2 wanted = rotated(posture.facing, {1, glance});
    if (dot(last, wanted) <= 0) // their task has turned them round
        return;
    constexpr double most = glancingRate * TimeStep::seconds;
    const double turn = std::clamp(0.15 * cross(last, wanted), -most, most);
    posture.heading = std::abs(turn) < 1e-4 ? last : unit(last + leftOf(last) * turn);
}

} // namespace

Vec2 fidget(Deciding world, const Observer& observer, float seconds) {
    const BodyIndex body = observer.body;
    const Task& task = world.taskOf(body);
    Manner& manner = world.mannerOf(body);
    // They know when their own wait ends, and a cue has a reaction time of its own.
    manner.pause = task.is(Task::AtGoal) ? 0 : drawReactionTime(world, body);
    if (!manner.rests) {
        const Posture& posture = world.postureOf(body);
        if (world.velocityOf(body) != Vec2{} || Vec2(posture.heading) != Vec2(posture.lastHeading) ||
            world.steeringOf(body).courtesy.isWary() || task.stay.hiding)
            return {};
        manner.rests = true;
        manner.shifts = false;
        manner.glance = manner.veer = manner.dodge = 0;
        manner.calm = static_cast<float>(world.steeringOf(body).dice.uniform(0, 3));
        world.facingOf(body) = unit(world.facingOf(body), posture.heading);
    }
    if (manner.calm -= seconds; manner.calm < 0)
        pickFidget(world, observer);
    if (!manner.shifts)
        return {};
    const Vec2 left = task.stay.place + manner.footing - observer.position;
    manner.shifts = lengthSquared(left) > squared(0.02);
    return manner.shifts ? capped(left * 1.5, shiftingSpeed) : Vec2{};
}

void steadyHeadings(Moving::With<const Tasks> world, std::span<const BodyIndex> bodies) {
    for (const BodyIndex body : bodies) {
        const double briskness = lengthSquared(world.velocityOf(body)) / squared(shufflingSpeed);
        if (briskness >= 1 || !world.steeringOf(body).lively || world.driveOf(body) != Drive::Steered)
            continue;
        const Manner& manner = world.mannerOf(body);
        Posture& posture = world.postureOf(body);
        if (manner.rests)
            turnToGlance(posture, manner.glance);
        else if (world.stanceOf(body).wish != Vec2{} && Vec2(posture.heading) != Vec2(posture.lastHeading))
            posture.heading = unit(lerp(posture.heading, posture.lastHeading,
                                        manner.liveliness * (1 - std::max(0.1, briskness))));
    }
}

} // namespace throng
