#include "core/tasks/timing.h"

#include "core/state/whereabouts.h"
#include "core/tasks/crossings.h"
#include "core/tasks/staying.h"
#include "core/tasks/wayfinding.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

#include <utility>

namespace throng {
namespace {

/// Seconds that getting under way costs.
constexpr double startingLag = 0.45;

/// Someone who is later than this has missed their time.
constexpr double grace = 0.3;

/// The share of the time left that is kept in hand for delays. It is spent along the way.
constexpr double reserve = 0.1;

/// The gap that a walker keeps to a corner, and the same with an allowance for slowing down there.
constexpr double leastBerth = 0.1;
constexpr double pacedBerth = 0.3;

/// Seconds that slowing down for the middle of a small goal adds before its rim is crossed.
double brakingDelay(const Task& task, double speed) {
    const double gain = task.visit.stopsThere ? easing : 2 * easing;
    const double ratio = speed / (gain * rimOf(task.target) + 0.05);
    if (ratio <= 1 || task.target.goal == nullptr || task.target.region)
        return 0;
    const double root = std::sqrt(std::sqrt(ratio));
    const double logarithm = 2 * (root - 1 / root);
    return 0.6 * (logarithm - 1 + 1 / ratio) / gain;
}

/// How far someone has to walk. A route is measured from corner to corner, but a body goes round each.
double walkingLength(const Route& route, const CornerGraph& graph, const Disk& walker, double berth) {
    double turning = 0;
    Vec2 from = walker.centre;
    for (const Subgoal* next = route.stack.end(); next != route.stack.begin();) {
        --next;
        const Vec2 corner = graph.cornerOf(next->turn).position;
        const Vec2 in = corner - std::exchange(from, corner);
        const Vec2 out =
            (next == route.stack.begin() ? route.end : graph.cornerOf(next[-1].turn).position) - corner;
        turning += std::abs(angleOf({dot(in, out), cross(in, out)}));
    }
    return remainingLength(route, graph, walker.centre) + turning * (walker.radius + berth);
}

Problem problemOf(TaskReader world, BodyIndex body, const std::string& text) {
    const CastMember& member = world.memberOf(body);
    return {Problem::Kind::MissedCue,
            fmt::format("\"{}\" {}", member.name, text),
            member.id,
            world.positionOf(body),
            std::nullopt,
            std::nullopt,
            levelIdOf(world, body)};
}

} // namespace

Rare<Appointment> nextAppointmentOf(TaskReader world, BodyIndex body, const Target& current) {
    const Task& task = world.taskOf(body);
    const auto isTimed = [&](std::uint32_t index) {
        return (*task.agenda.stack)[index].arriveAt.has_value();
    };
    if (task.agenda.round > 0 || std::ranges::none_of(task.agenda.toDo, isTimed))
        return {};
    Rare<Appointment> next;
    Appointment& appointment = next.edit();
    Traveller from = travellerOf(world, body);
    const RouteMap& map = *world.doors().eventualMap;
    for (auto index = task.agenda.toDo.rbegin();; ++index) {
        const StackEntry& entry = (*task.agenda.stack)[*index];
        const bool isCurrent = index == task.agenda.toDo.rbegin();
        const auto target = isCurrent ? current : chooseTarget(world, body, entry);
        const auto route =
            target && target->goal != nullptr ? shortestRoute(world, body, *target, map, from) : std::nullopt;
        if (route) {
            if (!isCurrent)
                appointment.lengthBeyond += static_cast<float>(
                    std::max(0.0, walkingLength(*route, *map.chart(from.chart).graph, from.disk, leastBerth) -
                                      rimOf(*target)));
            from.disk.centre = route->end;
            if (route->gate != noGate) {
                const auto spots = spotsOf(*target, map.closedFloorOf(target->patch), from.disk.radius);
                from.disk.centre = spots.empty() ? target->bounds.centre : spots.front();
                from.chart = target->patch;
            }
        }
        if (entry.arriveAt) {
            appointment.goal = target ? target->id : 0;
            appointment.time = *entry.arriveAt;
            return next;
        }
        const double wait = isCurrent ? task.visit.wait : std::max(entry.wait, entry.longestWait.value_or(0));
        appointment.waitsBefore += static_cast<float>(wait > 0 ? wait + startingLag : 0);
    }
}

double paceToKeep(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    Appointment& appointment = task.visit.appointment.edit();
    const double top = world.steeringOf(body).maxSpeed;
    if (task.way.ride) {
        appointment.tooEarly = false;
        return top;
    }
    const double way = std::max(0.0, walkingLength(world.routeOf(body), world.graphOf(body),
                                                   world.diskOf(body), pacedBerth) -
                                         rimOf(task.target)) +
                       appointment.lengthBeyond;
    double seconds = appointment.time - world.time() - appointment.waitsBefore;
    if (seconds > 0 && appointment.goal == task.target.id)
        seconds -= brakingDelay(task, std::min(top, way / seconds));
    const double pace = seconds > 0.05 ? way / ((1 - reserve) * seconds) : top;
    // A crawl looks wrong, so they set off later instead. Once under way they keep going longer.
    const bool standing = length(world.velocityOf(body)) < 0.05;
    appointment.tooEarly = world.building().isLevel(world.patchOf(body)) && seconds > 1.5 &&
                           pace < top * (appointment.tooEarly ? 0.65
                                         : standing           ? 0.4
                                                              : 0.2);
    return pace;
}

std::optional<Problem> missedAppointmentOf(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (const auto& missed = task.log.missed; missed && world.compiled()->targetWith(missed->goal))
        return problemOf(world, body,
                         fmt::format("reached \"{}\" at {:.1f} s instead of {:g} s",
                                     world.compiled()->nameOf(missed->goal), missed->arrival, missed->time));
    if (task.is(Task::Gone) || task.is(Task::AtGoal) || task.agenda.toDo.empty())
        return std::nullopt;
    const auto target = task.target.id != 0 ? task.target : chooseTarget(world, body, task.agenda.entry());
    const Appointment appointment = target ? *nextAppointmentOf(world, body, *target) : Appointment{};
    const auto route = appointment.goal != 0 ? shortestRoute(world, body, *target, *world.doors().eventualMap)
                                             : std::nullopt;
    if (!route)
        return std::nullopt;
    const double top = world.steeringOf(body).maxSpeed;
    const double way =
        walkingLength(*route, *world.doors().eventualMap->chart(world.bodies().chart[body]).graph,
                      world.diskOf(body), leastBerth) -
        rimOf(*target) + appointment.lengthBeyond;
    const double start =
        task.is(Task::Due) ? std::max(world.time(), world.agentOf(body).intent.startTime) : world.time();
    const double earliest = start + startingLag * std::max(0.0, 1 - length(world.velocityOf(body)) / top) +
                            std::max(0.0, way) / top + appointment.waitsBefore;
    if (earliest <= appointment.time + grace)
        return std::nullopt;
    return problemOf(
        world, body,
        fmt::format("cannot reach \"{}\" by {:g} s: the earliest possible time is {:.1f} s (frame {:.0f})",
                    world.compiled()->nameOf(appointment.goal), appointment.time, earliest,
                    std::ceil(earliest * world.settings().frameRate)));
}

void noteArrival(TaskWriter world, BodyIndex body) {
    Task& task = world.taskOf(body);
    if (task.agenda.round == 0 && task.agenda.entry().arriveAt &&
        world.time() > *task.agenda.entry().arriveAt + grace)
        task.log.missed.edit() = {task.target.id, *task.agenda.entry().arriveAt, world.time()};
}

} // namespace throng
