#include "core/tasks/sitting.h"

#include "core/tasks/attention.h"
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

bool staysOnBench(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return sits(world, body) && !givesWay(world, body) && (task.sitting->seen || task.stay.resting);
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
/// in against the bench to let others by. Returns whether they have moved.
bool placeFeet(SeatWork world, const Sidling& neighbours, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (const auto& seen = task.sitting->seen; !seen || seen->from != seen->to || !staysOnBench(world, body))
        return false;
    const Disk feet = world.diskOf(body);
    const double drawnIn = neighbours.isNeededSlim(body) ? world.agentOf(body).radius - feet.radius : 0;
    const Vec2 aim = task.target.goal->places[task.ticket.place].position - task.ticket.toSeat +
                     unit(task.ticket.toSeat) * drawnIn;
    const Vec2 next = feet.centre + capped(aim - feet.centre, sittingSpeed * TimeStep::seconds);
    if (distance(next, feet.centre) < 0.001 ||
        !world.floorOf(body).hasRoom(next, feet.radius - ContactSolver::tolerance))
        return false;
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
        return false;
    world.positionOf(body) = task.stay.place = next;
    world.wake(body);
    if (std::vector<double>& clear = world.contacts().clearOfWallsUntil; body < clear.size())
        clear[body] = -infinity;
    return true;
}

/// Their body stays on the floor, where their feet are. So the others have to be kept out of the way between.
void useBench(SeatWork world, const Sidling& neighbours, BodyIndex body) {
    Task& task = world.taskOf(body);
    std::optional<Segment>& seen = task.sitting.edit().seen;
    const bool stays = staysOnBench(world, body);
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

/// Adds those who doze on a bench, where any of the people on foot could get between them and their feet.
void addDozersNear(SeatWork world, const Sidling& neighbours, std::span<const BodyIndex> afoot,
                   std::vector<BodyIndex>& atBenches) {
    const double reach = deepestSeat + 3 * world.compiled()->largestRadius() + 0.2;
    for (const BodyIndex body : afoot)
        neighbours.forEachNear(body, reach, [&](BodyIndex other) {
            if (isDozingInPlace(world, other) && world.taskOf(other).sitting->seen)
                atBenches.push_back(other);
        });
    std::ranges::sort(atBenches);
    atBenches.erase(std::ranges::unique(atBenches).begin(), atBenches.end());
}

} // namespace

bool seatPeople(SeatWork world) {
    const auto services = world.compiled()->services();
    if (!std::exchange(world.queues().anySeated, false) &&
        std::ranges::none_of(services, [](const Service& service) { return service.goal->seats; }))
        return false;
    std::vector<BodyIndex> slimmed;
    std::vector<BodyIndex> atBenches;
    std::vector<BodyIndex> afoot;
    bool anySits = false;
    for (const BodyIndex body : world.walkers()) {
        if (isDozingInPlace(world, body)) {
            anySits = anySits || isDozingInSeat(world, body);
            continue;
        }
        sitOrRise(world, body);
        const Task& task = world.taskOf(body);
        anySits = anySits || task.sitting;
        if (!task.sitting)
            afoot.push_back(body);
        else if (task.sitting->seen || Vec2(task.ticket.toSeat) != Vec2{})
            atBenches.push_back(body);
        if (isSlimmed(world, body))
            slimmed.push_back(body);
    }
    world.queues().anyOnBench = world.queues().anyOnBench || !atBenches.empty();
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
            return world.stanceOf(body).wish != Vec2{} && !world.glides(body) && !world.taskOf(body).sitting;
        });
    if (passing.empty() && slimmed.empty() && atBenches.empty() &&
        (afoot.empty() || !world.queues().anyOnBench))
        return false;
    Sidling sidling(world);
    if (world.queues().anyOnBench)
        addDozersNear(world, sidling, afoot, atBenches);
    for (const BodyIndex body : passing)
        sidling.leadPast(body);
    for (const BodyIndex body : slimmed)
        sidling.widen(body);
    bool anyMoved = false;
    for (const BodyIndex body : atBenches) {
        anyMoved = placeFeet(world, sidling, body) || anyMoved;
        useBench(world, sidling, body);
    }
    return anyMoved;
}

} // namespace throng
