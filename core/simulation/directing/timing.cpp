#include "core/simulation/directing/timing.h"

#include "core/simulation/staying.h"
#include "core/simulation/wayfinding.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// Seconds that getting under way costs.
constexpr double startingLag = 0.45;

/// Someone who is later than this has missed their time.
constexpr double grace = 0.3;

/// The share of the time left that is kept in hand for delays. It is spent along the way.
constexpr double reserve = 0.1;

/// Seconds that slowing down for the middle of a small goal adds before its rim is crossed.
double brakingDelay(const Progress& progress, double speed) {
    const double gain = progress.stopsThere ? easing : 2 * easing;
    const double ratio = speed / (gain * rimOf(progress.target) + 0.05);
    if (ratio <= 1 || progress.target.goal == nullptr || progress.target.region)
        return 0;
    const double root = std::sqrt(std::sqrt(ratio));
    const double logarithm = 2 * (root - 1 / root);
    return 0.6 * (logarithm - 1 + 1 / ratio) / gain;
}

Problem problemOf(const World& world, BodyIndex person, const std::string& text) {
    const CastMember& member = world.memberOf(person);
    return {Problem::Kind::MissedCue, fmt::format("\"{}\" {}", member.name, text), member.id,
            world.bodies.position[person]};
}

} // namespace

Rare<Appointment> nextAppointmentOf(const World& world, BodyIndex person, const Target& current) {
    const Progress& progress = world.progress[person];
    const auto isTimed = [&](std::uint32_t errand) { return (*progress.stack)[errand].arriveAt.has_value(); };
    if (progress.round > 0 || std::ranges::none_of(progress.errands, isTimed))
        return {};
    Rare<Appointment> next;
    Appointment& appointment = next.edit();
    Disk walker = world.diskOf(person);
    const Terrain& terrain = world.direction.hopeful;
    for (auto errand = progress.errands.rbegin();; ++errand) {
        const StackEntry& entry = (*progress.stack)[*errand];
        const bool isCurrent = errand == progress.errands.rbegin();
        const auto target = isCurrent ? current : chooseTarget(world, person, entry);
        const auto route =
            target && target->goal != nullptr ? routeToGoal(*terrain.planner, walker, *target) : std::nullopt;
        if (route) {
            if (!isCurrent)
                appointment.lengthBeyond += static_cast<float>(
                    std::max(0.0, remainingLength(*route, *terrain.graph, walker.centre) - rimOf(*target)));
            walker.centre = route->end;
        }
        if (entry.arriveAt) {
            appointment.goal = target ? target->id : 0;
            appointment.time = *entry.arriveAt;
            return next;
        }
        const double wait = isCurrent ? progress.wait : std::max(entry.wait, entry.longestWait.value_or(0));
        appointment.waitsBefore += static_cast<float>(wait > 0 ? wait + startingLag : 0);
    }
}

double paceToKeep(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    Appointment& appointment = progress.appointment.edit();
    const double top = world.gaits[person].maxSpeed;
    const double way =
        std::max(0.0, world.stances[person].toGo - rimOf(progress.target)) + appointment.lengthBeyond;
    double seconds = appointment.time - world.time() - appointment.waitsBefore;
    if (seconds > 0 && appointment.goal == progress.target.id)
        seconds -= brakingDelay(progress, std::min(top, way / seconds));
    const double pace = seconds > 0.05 ? way / ((1 - reserve) * seconds) : top;
    // A crawl looks wrong, so they set off later instead. Once under way they keep going longer.
    const bool standing = length(world.bodies.velocity[person]) < 0.05;
    appointment.tooEarly = seconds > 1.5 && pace < top * (appointment.tooEarly ? 0.65 : standing ? 0.4 : 0.2);
    return pace;
}

std::optional<Problem> missedAppointmentOf(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (const auto& missed = progress.missed; missed && world.script->targetWith(missed->goal))
        return problemOf(world, person,
                         fmt::format("reached \"{}\" at {:.1f} s instead of {:g} s",
                                     world.script->nameOf(missed->goal), missed->arrival, missed->time));
    if (progress.phase == Phase::Gone || progress.reached || progress.errands.empty())
        return std::nullopt;
    const auto target =
        progress.target.id != 0 ? progress.target : chooseTarget(world, person, progress.entry());
    const Appointment appointment = target ? *nextAppointmentOf(world, person, *target) : Appointment{};
    const auto route =
        appointment.goal != 0 ? shortestRoute(world, person, *target, world.direction.hopeful) : std::nullopt;
    if (!route)
        return std::nullopt;
    const double top = world.gaits[person].maxSpeed;
    const double way =
        remainingLength(*route, *world.direction.hopeful.graph, world.bodies.position[person]) -
        rimOf(*target) + appointment.lengthBeyond;
    const double start = progress.phase == Phase::Due
                             ? std::max(world.time(), world.agentOf(person).intent.startTime)
                             : world.time();
    const double earliest = start +
                            startingLag * std::max(0.0, 1 - length(world.bodies.velocity[person]) / top) +
                            std::max(0.0, way) / top + appointment.waitsBefore;
    if (earliest <= appointment.time + grace)
        return std::nullopt;
    return problemOf(
        world, person,
        fmt::format("cannot reach \"{}\" by {:g} s: the earliest possible time is {:.1f} s (frame {:.0f})",
                    world.script->nameOf(appointment.goal), appointment.time, earliest,
                    std::ceil(earliest * world.settings().frameRate)));
}

void noteArrival(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    if (progress.round == 0 && progress.entry().arriveAt && world.time() > *progress.entry().arriveAt + grace)
        progress.missed.edit() = {progress.target.id, *progress.entry().arriveAt, world.time()};
}

} // namespace throng
