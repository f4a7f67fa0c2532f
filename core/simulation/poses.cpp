#include "core/simulation/poses.h"

#include "core/creatures/reactions.h"
#include "core/motion/bounces.h"
#include "core/simulation/outcomes.h"
#include "core/state/whereabouts.h"
#include "core/tasks/pins.h"
#include "core/tasks/seats.h"
#include "core/tasks/sidling.h"
#include "geometry/portable_math.h"
#include "geometry/prefetch.h"

namespace throng {
namespace {

/// Whether someone stands on a belt or in a lift, and is carried.
bool isRiding(WorldReader world, BodyIndex body) {
    if (world.steeringOf(body).carried > 0)
        return distance(world.velocityOf(body),
                        world.building().footingAt(world.patchOf(body), world.positionOf(body)).belt) < 0.15;
    return std::ranges::any_of(world.cars(),
                               [&](const Car& car) { return std::ranges::count(car.passengers, body) > 0; });
}

Activity activityOf(WorldReader world, BodyIndex body, Outcome outcome) {
    if (world.taskOf(body).sitting)
        return Activity::Seated;
    if (isSlimmed(world, body) && !world.instinctOf(body).dead)
        return Activity::Sidling;
    if (const auto activity = instinctiveActivityOf(world, body))
        return *activity;
    if (world.driveOf(body) == Drive::Free)
        return Activity::Flying;
    if (isRiding(world, body))
        return Activity::Riding;
    if (outcome == Outcome::Stuck)
        return Activity::Stuck;
    if (outcome == Outcome::Unreachable)
        return Activity::Unreachable;
    if (world.steeringOf(body).courtesy.isGivingWay())
        return Activity::GivingWay;
    const Task& task = world.taskOf(body);
    if (task.is(Task::Walking))
        return world.stanceOf(body).wish == Vec2{} && world.stanceOf(body).toGo > 0 ? Activity::Waiting
                                                                                    : Activity::Walking;
    if (task.ticket.state == Ticket::State::Queueing)
        return Activity::Queueing;
    if (isAtPlace(world, body) && task.target.goal->seats)
        return Activity::Seated;
    if (outcome == Outcome::Arrived)
        return Activity::Arrived;
    return task.is(Task::AtGoal) ? Activity::Waiting : Activity::Standing;
}

/// It turns evenly within a step, as it does between the keys of a path.
double headingOf(const Posture& posture, double early) {
    const double now = toDegrees(angleOf(posture.heading));
    if (early == 0 || Vec2(posture.heading) == Vec2(posture.lastHeading))
        return now;
    const double turn = std::remainder(toDegrees(angleOf(posture.lastHeading)) - now, 360);
    return std::remainder(now + turn * (early / TimeStep::seconds), 360);
}

Motion straightMotionOf(WorldReader world, BodyIndex body, double early) {
    const Bodies& bodies = world.bodies();
    return {lerp(bodies.position[body], bodies.lastPosition[body], early / TimeStep::seconds),
            bodies.velocity[body] - world.postureOf(body).acceleration * early};
}

/// How far a belt takes someone in so many seconds.
Vec2 carriedIn(WorldReader world, BodyIndex body, double seconds) {
    return seconds > 0 && !world.map()->isSingle()
               ? world.building().footingAt(world.patchOf(body), world.positionOf(body)).belt * seconds
               : Vec2{};
}

/// What the pinned and the others have alike.
Pose bodyPoseOf(WorldReader world, BodyIndex body, const Motion& motion, double early) {
    const Bodies& bodies = world.bodies();
    const bool flies = bodies.drive[body] == Drive::Free && motion.velocity != Vec2{};
    const double z = std::lerp(bodies.height[body], bodies.lastHeight[body], early / TimeStep::seconds);
    return {.member = world.identityOf(body).member,
            .position = motion.position,
            .velocity = motion.velocity,
            .acceleration = world.postureOf(body).acceleration,
            .heading = flies ? toDegrees(angleOf(motion.velocity)) : headingOf(world.postureOf(body), early),
            .walked =
                std::max(0.0, bodies.walked[body] - distance(motion.position + carriedIn(world, body, early),
                                                             bodies.position[body])),
            .z = z,
            .level = world.building().storeys().front().id != 0 ? levelIdOf(world, body, z) : 0};
}

Pose freePoseOf(WorldReader world, BodyIndex body, double early) {
    const std::optional<Motion> bent = bentMotionOf(world, body, early);
    Pose pose = bodyPoseOf(world, body, bent ? *bent : straightMotionOf(world, body, early), early);
    const Outcome outcome = outcomeOf(world, body);
    if (const std::optional<Segment>& seen = world.taskOf(body).sitting->seen) {
        pose.position = lerp(seen->to, seen->from, early / TimeStep::seconds);
        pose.velocity = (seen->to - seen->from) * TimeStep::perSecond;
    }
    pose.activity = activityOf(world, body, outcome);
    pose.goal = world.taskOf(body).target.id;
    pose.injuries = world.instinctOf(body).injuries;
    pose.arrived = outcome == Outcome::Arrived;
    return pose;
}

Pose pinnedPoseOf(WorldReader world, BodyIndex body, double early) {
    const Path& path = world.agentOf(body).path;
    const PathKey key = path.at(world.time() - early);
    const bool bends =
        early > 0 && key.velocity && path.bendsBetween(world.time() - TimeStep::seconds, world.time());
    Pose pose =
        bodyPoseOf(world, body,
                   bends ? Motion{key.position, *key.velocity} : straightMotionOf(world, body, early), early);
    if (const Vec2 end = bends ? path.at(world.time() - instant).position : world.positionOf(body);
        distance(end, world.positionOf(body)) > 0.001) // the step ends with a jump, which is not walked
        pose.walked = world.bodies().walked[body] - distance(pose.position, end);
    const PathState state = pinnedStateOf(world, body);
    pose.heading = std::remainder(key.heading.value_or(pose.heading), 360);
    pose.activity = *state.activity;
    pose.goal = state.goal;
    pose.injuries = state.injuries;
    pose.arrived = state.arrived;
    return pose;
}

} // namespace

std::vector<Pose> posesIn(WorldReader world, double early) {
    std::vector<Pose> poses;
    poses.reserve(world.present().size());
    const std::span<const BodyIndex> present = world.present();
    for (std::size_t i = 0; i < present.size(); ++i) {
        const BodyIndex body = present[i];
        const BodyIndex soon = present[std::min(i + 4, present.size() - 1)];
        prefetchAll(world.taskOf(soon), world.steeringOf(soon), world.identityOf(soon));
        if (early > 0 && world.taskOf(body).log.enteredAt == world.steps())
            continue;
        if (!world.isPinned(body))
            poses.push_back(freePoseOf(world, body, early));
        else if (const Agent& agent = world.agentOf(body);
                 !isYetToAppear(world, body, world.time() - early) &&
                 !(agent.leavesAtEnd && world.time() - early > agent.path.end() + sameMoment))
            poses.push_back(pinnedPoseOf(world, body, early));
    }
    if (!std::ranges::is_sorted(poses, {}, &Pose::member))
        std::ranges::sort(poses, {}, &Pose::member);
    return poses;
}

std::vector<TimedPose> bouncesIn(WorldReader world) {
    std::vector<TimedPose> poses;
    for (const BodyIndex body : world.present()) {
        if (world.isPinned(body) || world.taskOf(body).log.enteredAt == world.steps())
            continue;
        const std::vector<Leg> legs = legsOf(world, body);
        const auto add = [&](const Leg& leg, double time) {
            poses.push_back({world.time() - TimeStep::seconds + time,
                             bodyPoseOf(world, body, {leg.positionAt(time), leg.last.velocity},
                                        TimeStep::seconds - time)});
        };
        for (std::size_t i = 1; i < legs.size(); ++i) {
            add(legs[i - 1], legs[i - 1].until - instant);
            add(legs[i], legs[i - 1].until);
        }
    }
    return poses;
}

} // namespace throng
