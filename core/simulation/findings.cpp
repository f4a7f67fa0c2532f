#include "core/simulation/findings.h"

#include "core/population/backlog.h"
#include "core/simulation/ending.h"
#include "core/simulation/outcomes.h"
#include "core/simulation/scene_faults.h"
#include "core/state/whereabouts.h"
#include "core/tasks/pins.h"
#include "core/tasks/timing.h"
#include "core/tasks/wayfinding.h"

#include <fmt/format.h>

#include <array>

namespace throng {
namespace {

/// Finding the gap takes a search of the whole floor, so only this many are shown.
constexpr std::size_t mostGaps = 200;

/// A gap has to be a little wider than the body that passes it.
constexpr double gapAllowance = 0.01;

/// For someone who cannot get to another patch.
std::string cutOff(WorldReader world, BodyIndex body, PatchIndex patch, double height) {
    const Building& building = world.building();
    const Storey& here = building.storeys()[building.patchOf(levelIdOf(world, body))];
    const Storey& there = building.storeys()[building.levelOf(patch, height)];
    if (world.glides(body))
        return "they glide, and so keep to their level";
    const char* means =
        world.behaviourOf(body).avoidsStairs ? "ramp or lift" : "stair, ramp, escalator or lift";
    if (&here == &there)
        return fmt::format("no {} that they can get to leads there", means);
    return fmt::format(
        "the level \"{}\" is cut off from \"{}\", as no {} that they can get to and fit leads there",
        there.name, here.name, means);
}

Problem unreachable(WorldReader world, BodyIndex body, const Target& target, bool findGap) {
    const CompiledScene& compiled = *world.compiled();
    const CastMember& member = world.memberOf(body);
    const Vec2 position = world.positionOf(body);
    const PatchIndex patch = patchOf(world, target);
    const std::vector<Vec2> spots = target.goal != nullptr
                                        ? spotsOf(target, world.map()->closedFloorOf(patch), member.radius)
                                        : std::vector{world.positionOf(target.body)};
    Problem problem{Problem::Kind::Unreachable, {}, member.id, position};
    problem.level = levelIdOf(world, body);
    std::string cause = "no way there is wide enough";
    if (spots.empty()) {
        cause = fmt::format(
            "{} no room for a body {:.2f} m wide, being in an obstacle, too near one or outside the area",
            target.hasPlaces ? "its places have" : "it has", 2 * member.radius);
    } else if (patch != world.patchOf(body)) {
        cause = cutOff(world, body, patch, world.building().heightAt(patch, spots.front()));
    } else if (findGap) {
        problem.gap = world.floorOf(body).bottleneck(position, spots);
        if (problem.gap && distance(problem.gap->from, problem.gap->to) > 2 * member.radius + gapAllowance) {
            problem.gap.reset(); // the way to the goal is wide, so it is their place in it that is shut in
            cause = "there is no room for them where they would stop";
        } else if (problem.gap) {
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
        fmt::format("\"{}\" cannot reach \"{}\": {}", member.name, compiled.nameOf(target.id), cause);
    return problem;
}

/// The first goal that someone has yet to reach and cannot.
std::optional<Target> firstOutOfReach(WorldReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    if (task.is(Task::NoRoute))
        return task.target;
    const auto& stack = *task.agenda.stack;
    const std::size_t underway = task.is(Task::Due) || task.agenda.toDo.empty() ? 0 : 1;
    if (underway > 0 && task.target.exit)
        return std::nullopt;
    for (auto next = task.agenda.toDo.rbegin() + underway; next != task.agenda.toDo.rend(); ++next) {
        const auto target = chooseTarget(world, body, stack[*next]);
        if (target && !shortestRoute(world, body, *target, *world.doors().eventualMap))
            return target;
        if (target && target->exit)
            break;
    }
    return std::nullopt;
}

/// `"Ada"`, or `"Ada" and 3 others`.
std::string namesOf(WorldReader world, std::span<const BodyIndex> people) {
    const std::size_t others = people.size() - 1;
    return fmt::format("\"{}\"", world.memberOf(people.front()).name) +
           (others == 0 ? "" : fmt::format(" and {} {}", others, others == 1 ? "other" : "others"));
}

/// One problem for each goal. Until the run is over, a queue that can move is none.
void addUnserved(WorldReader world, bool isOver, std::vector<Problem>& problems) {
    enum Cause : std::uint8_t { Slow, Full, ShutOut };
    std::map<std::pair<ActorId, Cause>, std::vector<BodyIndex>> waiting;
    for (const BodyIndex body : world.present()) {
        const Task& task = world.taskOf(body);
        if (!(isOver || task.ticket.neverServed || task.way.stuckSince) ||
            outcomeOf(world, body) != Outcome::Unserved)
            continue;
        const ActorId goal = world.isPinned(body) ? pinnedStateOf(world, body).goal : task.target.id;
        if (world.compiled()->targetWith(goal))
            waiting[{goal, task.is(Task::AtGoal)     ? ShutOut
                           : task.ticket.neverServed ? Full
                                                     : Slow}]
                .push_back(body);
    }
    for (const auto& [key, people] : waiting) {
        static constexpr std::array causes{"when the run ends", "but those who are there never leave",
                                           "as others are in the way"};
        const Target target = *world.compiled()->targetWith(key.first);
        const char* want = !target.hasPlaces ? "a turn" : target.goal->seats ? "a seat" : "a place";
        problems.push_back(
            {Problem::Kind::Unserved,
             fmt::format("{} still {} for {} at \"{}\"{} {}", namesOf(world, people),
                         people.size() == 1 ? "waits" : "wait", want, world.compiled()->nameOf(target.id),
                         key.second == Slow ? "" : ",", causes.at(key.second)),
             target.id, world.positionOf(people.front()), std::nullopt, std::nullopt,
             levelIdOf(world, people.front())});
    }
}

void addUnfinished(WorldReader world, std::vector<Problem>& problems) {
    std::vector<BodyIndex> people;
    for (const auto* list : {&world.steered(), &world.due()})
        std::ranges::copy_if(*list, std::back_inserter(people),
                             [&](BodyIndex body) { return isAwaited(world, body); });
    if (!people.empty())
        problems.push_back(
            {Problem::Kind::Stuck,
             fmt::format("{} {} not finished, and nobody has come nearer to a goal since {:.0f} s",
                         namesOf(world, people), people.size() == 1 ? "has" : "have",
                         world.headway().lastGain),
             world.memberOf(people.front()).id, world.positionOf(people.front()), std::nullopt,
             world.headway().lastGain, levelIdOf(world, people.front())});
}

} // namespace

std::vector<Problem> problemsIn(WorldReader world) {
    const std::optional<Ending> ending = endingOf(world);
    std::vector<Problem> problems = faultsIn(*world.compiled());
    addBacklogs(world, ending.has_value(), problems);
    addUnserved(world, ending.has_value(), problems);
    if (ending == Ending::NoProgress)
        addUnfinished(world, problems);
    problems.insert(problems.end(), world.incidents().begin(), world.incidents().end());
    std::size_t gaps = 0;
    for (BodyIndex body = 0; body < world.bodyCount(); ++body) {
        const Task& task = world.taskOf(body);
        if (world.identityOf(body).isVacant())
            continue;
        const bool steered = world.driveOf(body) == Drive::Steered;
        if (const auto problem = steered ? missedAppointmentOf(world, body) : blockedPathOf(world, body))
            problems.push_back(*problem);
        if (task.is(Task::Gone) || !steered)
            continue;
        if (const auto target = firstOutOfReach(world, body))
            problems.push_back(unreachable(world, body, *target, gaps++ < mostGaps));
        if (outcomeOf(world, body) == Outcome::Stuck) {
            const CastMember& member = world.memberOf(body);
            problems.push_back(
                {Problem::Kind::Stuck,
                 fmt::format("\"{}\" is stuck at ({:.1f}, {:.1f}), with no progress since {:.0f} s",
                             member.name, world.positionOf(body).x, world.positionOf(body).y,
                             *task.way.stuckSince),
                 member.id, world.positionOf(body), std::nullopt, *task.way.stuckSince,
                 levelIdOf(world, body)});
        }
    }
    return problems;
}

} // namespace throng
