#include "core/tasks/sitting.h"

#include "core/tasks/seats.h"

#include <utility>

namespace throng {
namespace {

/// In m/s, on to a bench and off it.
constexpr double sittingSpeed = 0.7;

/// No walker shoves a body of so many kilograms.
constexpr double bracedMass = 1e5;

bool sits(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.ticket.place >= 0 && task.target.goal->seats && !task.needsGoal() && !task.stay.hiding &&
           isAtPlace(world, body);
}

bool givesWay(TaskReader world, BodyIndex body) {
    return world.steps() < world.taskOf(body).sitting->givesWayUntil;
}

void sitOrRise(SeatWork world, BodyIndex body) {
    Task& task = world.taskOf(body);
    const bool seated = sits(world, body);
    if (!seated && !task.sitting)
        return;
    const bool onBench = task.sitting.edit().seen.has_value();
    const bool holdsStill = onBench || (seated && !givesWay(world, body));
    world.bodies().mass[body] = holdsStill ? bracedMass : world.identityOf(body).mass();
    if (holdsStill)
        world.stanceOf(body).precedence = {0, -1, body};
    if (onBench)
        world.stanceOf(body).wish = {};
    if (!seated)
        world.wake(body);
    if (!seated && !onBench)
        task.sitting.reset();
}

/// Someone on a bench has their feet before their seat, wherever they were as they sat down. They draw them
/// in against the bench to let others by.
void placeFeet(SeatWork world, const Sidling& neighbours, BodyIndex body) {
    Task& task = world.taskOf(body);
    const Disk feet = world.diskOf(body);
    const double drawnIn = neighbours.isNeededSlim(body) ? world.agentOf(body).radius - feet.radius : 0;
    const Vec2 aim = task.target.goal->places[task.ticket.place].position - task.ticket.toSeat +
                     unit(task.ticket.toSeat) * drawnIn;
    const Vec2 next = feet.centre + capped(aim - feet.centre, sittingSpeed * TimeStep::seconds);
    if (distance(next, feet.centre) < 0.001 ||
        !world.floorOf(body).hasRoom(next, feet.radius - ContactSolver::tolerance))
        return;
    const Segment kept{next, task.sitting->seen->to};
    bool isClear = true;
    neighbours.forEachNear(
        body, length(kept) + feet.radius + world.compiled()->largestRadius() + 0.1, [&](BodyIndex other) {
            const Disk theirs = world.diskOf(other);
            isClear = isClear && distance(kept, theirs.centre) >=
                                     std::min(feet.radius + theirs.radius,
                                              distance(Segment{feet.centre, kept.to}, theirs.centre));
        });
    if (!isClear)
        return;
    world.positionOf(body) = task.stay.place = next;
    world.contacts().clearOfWallsUntil.clear();
}

/// Their body stays on the floor, where their feet are. So the others have to be kept out of the way between.
void useBench(SeatWork world, const Sidling& neighbours, BodyIndex body) {
    Task& task = world.taskOf(body);
    std::optional<Segment>& seen = task.sitting.edit().seen;
    const bool stays = sits(world, body) && !givesWay(world, body) && (seen || task.stay.resting);
    if (stays && seen && seen->from == seen->to)
        placeFeet(world, neighbours, body);
    const Vec2 feet = world.positionOf(body);
    if (!stays && (!seen || distance(seen->to, feet) < 0.002)) {
        seen.reset();
        return;
    }
    const Vec2 aim = stays ? task.target.goal->places[task.ticket.place].position : feet;
    const Segment kept{feet, stays ? aim : seen->to};
    const double radius = slimShare * world.agentOf(body).radius;
    bool isClear = true;
    neighbours.forEachNear(
        body, distance(kept.from, kept.to) + radius + world.compiled()->largestRadius() + 0.2,
        [&](BodyIndex other) {
            const Vec2 toward = nearestPoint(kept, world.positionOf(other)) - world.positionOf(other);
            const double gap = length(toward) - radius - world.radiusOf(other);
            isClear = isClear && gap > -ContactSolver::tolerance;
            if (world.driveOf(other) == Drive::Steered && !world.taskOf(other).sitting)
                world.contacts().thresholds.push_back({other, ContactSolver::Contact::wall, unit(toward),
                                                       std::max(-ContactSolver::tolerance, gap)});
        });
    if (!seen && !isClear)
        return;
    const Segment last = seen.value_or(Segment{feet, feet});
    const double speed = std::min({sittingSpeed, 0.05 + 5 * distance(last.to, aim),
                                   distance(last.from, last.to) * TimeStep::perSecond + 0.15});
    seen = {last.to, distance(last.to, aim) > speed * TimeStep::seconds
                         ? last.to + unit(aim - last.to) * (speed * TimeStep::seconds)
                         : aim};
    world.bodies().walked[body] += distance(seen->from, seen->to);
}

} // namespace

void seatPeople(SeatWork world) {
    const auto services = world.compiled()->services();
    if (!std::exchange(world.queues().anySeated, false) &&
        std::ranges::none_of(services, [](const Service& service) { return service.goal->seats; }))
        return;
    std::vector<BodyIndex> slimmed;
    std::vector<BodyIndex> atBenches;
    std::vector<bool> sitting(world.bodyCount());
    bool anySits = false;
    for (const BodyIndex body : world.walkers()) {
        sitOrRise(world, body);
        const Task& task = world.taskOf(body);
        sitting[body] = static_cast<bool>(task.sitting);
        anySits = anySits || task.sitting;
        if (task.sitting && (task.sitting->seen || Vec2(task.ticket.toSeat) != Vec2{}))
            atBenches.push_back(body);
        if (isSlimmed(world, body))
            slimmed.push_back(body);
    }
    for (const BodyIndex body : world.pinned()) {
        const Agent& agent = world.agentOf(body);
        setRadius(world, body,
                  leastRadiusOf(agent.radius,
                                agent.path.stateAt(world.time()).activity.value_or(Activity::Walking)));
    }
    world.queues().anySeated = anySits || !slimmed.empty();

    std::vector<BodyIndex> passing;
    if (anySits)
        std::ranges::copy_if(world.deciding(), std::back_inserter(passing), [&](BodyIndex body) {
            return world.stanceOf(body).wish != Vec2{} && !world.glides(body) && !sitting[body];
        });
    if (passing.empty() && slimmed.empty() && atBenches.empty())
        return;
    Sidling sidling(world, std::move(sitting));
    for (const BodyIndex body : passing)
        sidling.leadPast(body);
    for (const BodyIndex body : slimmed)
        sidling.widen(body);
    for (const BodyIndex body : atBenches)
        useBench(world, sidling, body);
}

} // namespace throng
