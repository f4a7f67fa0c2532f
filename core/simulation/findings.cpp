#include "core/simulation/findings.h"

#include "core/scene/actor_parts.h"
#include "core/simulation/wayfinding.h"
#include "geometry/boolean.h"

#include <fmt/format.h>

#include <utility>

namespace throng {
namespace {

/// Finding the gap takes a search of the whole floor, so only this many are shown.
constexpr std::size_t mostGaps = 200;

const char* faultOf(const Polygon& polygon) {
    const auto& corners = polygon.outline;
    const Vec2 far = std::ranges::max(corners, {}, [&](Vec2 corner) { return distance(corners[0], corner); });
    if (std::ranges::all_of(corners, [&](Vec2 corner) {
            return std::abs(cross(unit(far - corners[0]), corner - far)) < 1e-3;
        }))
        return "encloses nothing, as its corners lie within a millimetre of one line";
    return crossesItself(corners) ? "crosses itself; all that it encloses counts as inside" : nullptr;
}

void addBadShapes(const World& world, std::vector<Problem>& problems) {
    const Script& script = *world.script;
    for (const Actor& actor : script.scene().actors) {
        if (const Polygon* polygon = polygonOf(actor))
            if (const char* fault = faultOf(*polygon))
                problems.push_back({Problem::Kind::BadShape,
                                    fmt::format("the outline of \"{}\" {}", actor.name, fault), actor.id,
                                    polygon->outline.front()});
        if (const auto* crowd = actor.as<Crowd>();
            crowd != nullptr && std::cmp_less(script.sizeOfCrowd(actor.id), crowd->count))
            problems.push_back({Problem::Kind::BadStart,
                                fmt::format("the region of \"{}\" has room for only {} of its {} people",
                                            actor.name, script.sizeOfCrowd(actor.id), crowd->count),
                                actor.id, boundsOf(std::span(crowd->region.outline)).centre()});
    }
    Box walls;
    for (const Segment& wall : world.floor().walls().walls())
        walls.add(wall.from);
    if (const double extent = std::max(walls.size().x, walls.size().y); extent > fineGridExtent)
        problems.push_back(
            {Problem::Kind::BadShape,
             fmt::format(
                 "the obstacles and the area span {:.0f} km; beyond {:.0f} km their corners are no longer "
                 "kept to the millimetre",
                 extent / 1000, fineGridExtent / 1000)});
}

Problem unreachable(const World& world, BodyIndex person, const Target& target, bool findGap) {
    const Script& script = *world.script;
    const CastMember& member = world.memberOf(person);
    const Vec2 position = world.bodies.position[person];
    const std::vector<Vec2> spots = target.shape != nullptr
                                        ? spotsThroughout(*target.shape, world.floor(), member.radius)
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
    const auto& stack = world.agentOf(person).intent.goals;
    const std::size_t underway = progress.phase == Phase::Due || progress.errands.empty() ? 0 : 1;
    if (underway > 0 && progress.target.exit)
        return std::nullopt;
    for (auto errand = progress.errands.rbegin() + underway; errand != progress.errands.rend(); ++errand) {
        const auto target = chooseTarget(world, person, stack[*errand]);
        if (target && !shortestRoute(world, person, *target))
            return target;
        if (target && target->exit)
            break;
    }
    return std::nullopt;
}

} // namespace

std::vector<Problem> problemsIn(const World& world) {
    std::vector<Problem> problems;
    addBadShapes(world, problems);
    problems.insert(problems.end(), world.badStarts.begin(), world.badStarts.end());
    std::size_t gaps = 0;
    for (BodyIndex person = 0; person < world.progress.size(); ++person) {
        const Progress& progress = world.progress[person];
        if (progress.phase == Phase::Gone || world.bodies.drive[person] != Drive::Steered)
            continue;
        if (const auto target = firstOutOfReach(world, person))
            problems.push_back(unreachable(world, person, *target, gaps++ < mostGaps));
        if (progress.stuckSince) {
            const CastMember& member = world.memberOf(person);
            problems.push_back(
                {Problem::Kind::Stuck,
                 fmt::format("\"{}\" is stuck at ({:.1f}, {:.1f}), with no progress since {:.0f} s",
                             member.name, world.bodies.position[person].x, world.bodies.position[person].y,
                             *progress.stuckSince),
                 member.id, world.bodies.position[person], std::nullopt, progress.stuckSince});
        }
    }
    return problems;
}

} // namespace throng
