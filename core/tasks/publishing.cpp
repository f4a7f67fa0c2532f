#include "core/tasks/publishing.h"

#include "core/tasks/doors.h"
#include "core/tasks/staying.h"
#include "core/tasks/timing.h"
#include "core/tasks/wayfinding.h"

#include <utility>

namespace throng {
namespace {

/// Seconds by which the body trails the wanted speed. Stopping without overshoot has to allow for them.
constexpr double brakingLag = 0.17;

/// Those on their way back to a place rank behind all who still have somewhere to go.
constexpr std::uint32_t returningTier = 1U << 20U;

/// So that they stop at a place, and do not overshoot a small goal.
double approachSpeed(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const Target& target = task.target;
    const double toGo = world.stanceOf(body).toGo;
    if (task.keepsPlace())
        return std::max(0.0, 1.3 * easing * (toGo - brakingLag * length(world.velocityOf(body)))) + 0.02;
    if (task.way.spot || task.way.doorstep != Doorstep::None || world.routeOf(body).beyond > 0)
        return easing * toGo + 0.05;
    if (target.body != nobody) {
        // The route ends short of someone who stands in a niche.
        const double beyondRoute = distance(world.routeOf(body).end, *task.way.targetWas);
        const double gap = toGo + beyondRoute - world.radiusOf(body) - world.radiusOf(target.body);
        const double theirs = dot(world.velocityOf(target.body), world.stanceOf(body).wish);
        return std::max(0.0, theirs + easing * (gap - 0.8 * talkingGap) + (task.hasArrived() ? 0 : 0.3));
    }
    if (toGo < 3 && target.region)
        return 1.5 + 4 * toGo;
    return (task.visit.stopsThere ? easing : 2 * easing) * toGo + 0.05;
}

/// Applies what friends, doors and the clock ask of a walker.
void takeDirection(TaskWriter world, BodyIndex body, const Pacing& pacing) {
    Task& task = world.taskOf(body);
    Stance& stance = world.stanceOf(body);
    SteeringState& steering = world.steeringOf(body);
    steering.approachSpeed = std::min<double>(steering.approachSpeed, pacing.limit);
    if (pacing.sidestep != 0 || Vec2(pacing.leaning) != Vec2{})
        stance.wish = unit(stance.wish + leftOf(stance.wish) * pacing.sidestep + pacing.leaning);
    if (task.visit.appointment->goal != 0)
        steering.approachSpeed = std::min(steering.approachSpeed, paceToKeep(world, body));
    if (task.visit.appointment->goal != 0 || pacing.goesFirst)
        stance.precedence.toGo /= 1000; // the others make way
    if (pacing.halts || (world.time() < 0 && world.agentOf(body).intent.waitsForShot) ||
        task.visit.appointment->tooEarly || task.way.doorstep == Doorstep::Waiting) {
        world.facingOf(body) = task.group.waitsForFriends ? -stance.wish : stance.wish;
        if (task.way.doorstep == Doorstep::Waiting && task.way.awaited) {
            const Vec2 position = world.positionOf(body);
            world.facingOf(body) = unit(
                nearestPoint(world.compiled()->doorWith(task.way.awaited->door).span, position) - position);
        }
        stance.wish = {};
        stance.precedence = {};
    }
}

} // namespace

void publishStance(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const Pacing pacing = std::exchange(task.way.pacing, {});
    const Patience& patience = world.steeringOf(body).patience;
    const bool staying = task.keepsPlace();
    Stance& stance = world.stanceOf(body);
    stance = {};
    stance.goal = task.target.key;
    stance.shared = task.target.walkers > 1 && !task.isPlacedByQueueOrDoor();
    stance.settled = staying;
    stance.gone = task.is(Task::Gone);
    if (stance.gone || (staying && task.stay.resting))
        return;
    const Disk walker = world.diskOf(body);
    stance.wish = directionAlong(world.routeOf(body), world.graphOf(body), walker);
    stance.toGo =
        static_cast<float>(remainingLength(world.routeOf(body), world.graphOf(body), walker.centre));
    stance.precedence = {patience.concessions() + (staying && !task.stay.hiding ? returningTier : 0),
                         task.stay.hiding ? 0 : stance.toGo + task.visit.beyond, body};
    // Returning and following can go on for ever, so such progress gives others no hope.
    stance.futile = staying || task.target.body != nobody ? Patience::limit : patience.futile();
    world.steeringOf(body).approachSpeed = approachSpeed(world, body);
    world.steeringOf(body).importance = staying ? 1 : task.target.importance;
    if (const Route& route = world.routeOf(body); !route.stack.empty()) {
        stance.turn = route.stack.back().turn;
        stance.lane = route.lane;
    }
    if (!staying)
        takeDirection(world, body, pacing);
}

} // namespace throng
