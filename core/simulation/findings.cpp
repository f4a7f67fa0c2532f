#include "core/simulation/findings.h"

#include "core/simulation/directing/pins.h"
#include "core/simulation/directing/sources.h"
#include "core/simulation/directing/timing.h"
#include "core/simulation/scene_faults.h"
#include "core/simulation/wayfinding.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// Finding the gap takes a search of the whole floor, so only this many are shown.
constexpr std::size_t mostGaps = 200;

Problem unreachable(const World& world, BodyIndex person, const Target& target, bool findGap) {
    const Script& script = *world.script;
    const CastMember& member = world.memberOf(person);
    const Vec2 position = world.bodies.position[person];
    const std::vector<Vec2> spots = target.goal != nullptr
                                        ? spotsThroughout(target.goal->shape, world.floor(), member.radius)
                                        : std::vector{world.bodies.position[target.person]};
    Problem problem{Problem::Kind::Unreachable, {}, member.id, position};
    std::string cause = "no way there is wide enough";
    if (spots.empty()) {
        cause = fmt::format(
            "it has no room for a body {:.2f} m wide, being in an obstacle, too near one or outside the area",
            2 * member.radius);
    } else if (findGap) {
        problem.gap = world.floor().bottleneck(position, spots);
        if (problem.gap) {
            problem.place = lerp(problem.gap->from, problem.gap->to, 0.5);
            cause =
                fmt::format("the gap at ({:.2f}, {:.2f}) is {:.2f} m wide, too narrow for a body of {:.2f} m",
                            problem.place->x, problem.place->y, distance(problem.gap->from, problem.gap->to),
                            2 * member.radius);
        } else {
            cause = "walls close off every way there";
        }
    }
    problem.message =
        fmt::format("\"{}\" cannot reach \"{}\": {}", member.name, script.nameOf(target.id), cause);
    return problem;
}

/// The first goal that someone has yet to reach and cannot.
std::optional<Target> firstOutOfReach(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (progress.unreachable)
        return progress.target;
    const auto& stack = *progress.stack;
    const std::size_t underway = progress.phase == Phase::Due || progress.errands.empty() ? 0 : 1;
    if (underway > 0 && progress.target.exit)
        return std::nullopt;
    for (auto errand = progress.errands.rbegin() + underway; errand != progress.errands.rend(); ++errand) {
        const auto target = chooseTarget(world, person, stack[*errand]);
        if (target && !shortestRoute(world, person, *target, world.direction.hopeful))
            return target;
        if (target && target->exit)
            break;
    }
    return std::nullopt;
}

} // namespace

std::vector<Problem> problemsIn(const World& world) {
    std::vector<Problem> problems = faultsIn(*world.script);
    addChokedSources(world, problems);
    problems.insert(problems.end(), world.incidents.begin(), world.incidents.end());
    std::size_t gaps = 0;
    for (BodyIndex person = 0; person < world.progress.size(); ++person) {
        const Progress& progress = world.progress[person];
        if (world.roles[person].isVacant())
            continue;
        const bool steered = world.bodies.drive[person] == Drive::Steered;
        if (const auto problem = steered ? missedAppointmentOf(world, person) : blockedPathOf(world, person))
            problems.push_back(*problem);
        if (progress.phase == Phase::Gone || !steered)
            continue;
        if (progress.neverServed)
            problems.push_back(
                {Problem::Kind::Stuck,
                 fmt::format("\"{}\" waits for \"{}\", but those who are there never leave",
                             world.memberOf(person).name, world.script->nameOf(progress.target.id)),
                 world.memberOf(person).id, world.bodies.position[person]});
        if (const auto target = firstOutOfReach(world, person))
            problems.push_back(unreachable(world, person, *target, gaps++ < mostGaps));
        if (progress.stuckSince) {
            const CastMember& member = world.memberOf(person);
            problems.push_back(
                {Problem::Kind::Stuck,
                 fmt::format("\"{}\" is stuck at ({:.1f}, {:.1f}), with no progress since {:.0f} s",
                             member.name, world.bodies.position[person].x, world.bodies.position[person].y,
                             *progress.stuckSince),
                 member.id, world.bodies.position[person], std::nullopt, *progress.stuckSince});
        }
    }
    return problems;
}

} // namespace throng
