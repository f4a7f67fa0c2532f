#include "core/simulation/scene_faults.h"

#include "core/scene/actor_parts.h"
#include "core/tasks/queue_line.h"
#include "core/tasks/seats.h"
#include "geometry/boolean.h"

#include <fmt/format.h>

#include <utility>

namespace throng {
namespace {

const char* faultOf(const Polygon& polygon) {
    const auto& corners = polygon.outline;
    const Vec2 far = std::ranges::max(corners, {}, [&](Vec2 corner) { return distance(corners[0], corner); });
    if (std::ranges::all_of(corners, [&](Vec2 corner) {
            return std::abs(cross(unit(far - corners[0]), corner - far)) < 1e-3;
        }))
        return "encloses nothing, as its corners lie within a millimetre of one line";
    return crossesItself(corners) ? "crosses itself; all that it encloses counts as inside" : nullptr;
}

void addBadShapes(const CompiledScene& compiled, std::vector<Problem>& problems) {
    for (const Actor& actor : compiled.scene().actors) {
        if (const Polygon* polygon = polygonOf(actor))
            if (const char* fault = faultOf(*polygon))
                problems.push_back({Problem::Kind::BadShape,
                                    fmt::format("the outline of \"{}\" {}", actor.name, fault), actor.id,
                                    polygon->outline.front()});
        if (const auto* crowd = actor.as<Crowd>();
            crowd != nullptr && std::cmp_less(compiled.sizeOfCrowd(actor.id), crowd->count))
            problems.push_back({Problem::Kind::BadStart,
                                fmt::format("the region of \"{}\" has room for only {} of its {} people",
                                            actor.name, compiled.sizeOfCrowd(actor.id), crowd->count),
                                actor.id, boundsOf(std::span(crowd->region.outline)).centre()});
    }
    Box walls;
    for (const Chart& chart : compiled.bareMap()->charts())
        for (const Segment& wall : chart.floor().walls().walls())
            walls.add(wall.from);
    if (const double extent = std::max(walls.size().x, walls.size().y); extent > fineGridExtent)
        problems.push_back(
            {Problem::Kind::BadShape,
             fmt::format(
                 "the obstacles and the area span {:.0f} km; beyond {:.0f} km their corners are no longer "
                 "kept to the millimetre",
                 extent / 1000, fineGridExtent / 1000)});
}

void addBadQueues(const CompiledScene& compiled, std::vector<Problem>& problems) {
    for (const Actor* actor : compiled.goals()) {
        const Floor& floor = compiled.floorUnder(*actor);
        const Goal& goal = *actor->as<Goal>();
        const auto tell = [&](const std::string& message, Vec2 place) {
            problems.push_back({Problem::Kind::BadShape, message, actor->id, place});
        };
        if (const auto block = QueueLine::firstBlockOn(goal.queue, floor))
            tell(fmt::format("the queue of \"{}\" runs into a wall at ({:.1f}, {:.1f}), so people find their "
                             "own line from there",
                             actor->name, block->x, block->y),
                 *block);
        if ((!goal.queue.empty() || goal.sharesQueueOf != 0) && !goal.capacity && goal.places.empty())
            tell(fmt::format("\"{}\" has a queue but no capacity, so nobody has to wait", actor->name),
                 boundsOf(goal.shape).centre());
        for (const Place& place : goal.places)
            if (!floor.hasRoom(approachTo(place, goal, floor, 0.1), 0.1))
                tell(fmt::format("the place of \"{}\" at ({:.1f}, {:.1f}) is in an obstacle, too near one or "
                                 "outside the area",
                                 actor->name, place.position.x, place.position.y),
                     place.position);
    }
}

/// The person who is someone's only goal, or nobody.
BodyIndex onlyGoalOf(const CompiledScene& compiled, BodyIndex body) {
    const Actor* person = compiled.personIn(body);
    const Agent* agent = person != nullptr ? person->as<Agent>() : nullptr;
    return agent != nullptr && agent->path.empty() && agent->intent.goals.size() == 1 &&
                   agent->intent.goals[0].anyOf.size() == 1
               ? compiled.bodyOf(agent->intent.goals[0].anyOf[0])
               : nobody;
}

void addCircles(const CompiledScene& compiled, std::vector<Problem>& problems) {
    constexpr std::size_t mostNames = 5;
    std::vector<BodyIndex> reachedFrom(compiled.bodyCount(), nobody);
    for (BodyIndex start = 0; start < compiled.bodyCount(); ++start) {
        BodyIndex body = start;
        for (; body != nobody && reachedFrom[body] == nobody; body = onlyGoalOf(compiled, body))
            reachedFrom[body] = start;
        if (body == nobody || reachedFrom[body] != start)
            continue;
        const Actor& first = *compiled.personIn(body);
        std::string names = fmt::format("\"{}\"", first.name);
        std::size_t count = 1;
        for (BodyIndex next = onlyGoalOf(compiled, body); next != body; next = onlyGoalOf(compiled, next))
            if (++count <= mostNames)
                names += fmt::format("{} \"{}\"", onlyGoalOf(compiled, next) == body ? " and" : ",",
                                     compiled.personIn(next)->name);
        if (count > 1)
            problems.push_back(
                {Problem::Kind::Unreachable,
                 fmt::format("{}{} have only each other as goals, so they meet and go nowhere", names,
                             count > mostNames ? fmt::format(" and {} more", count - mostNames) : ""),
                 first.id, first.as<Agent>()->position});
    }
}

} // namespace

std::vector<Problem> faultsIn(const CompiledScene& compiled) {
    std::vector<Problem> problems;
    addBadShapes(compiled, problems);
    addBadQueues(compiled, problems);
    addCircles(compiled, problems);
    const auto actors = compiled.building().storeys().size() > 1 ? std::span(compiled.scene().actors) : std::span<const Actor>();
for (Problem& problem : problems) if (const auto actor = std::ranges::find(actors, problem.actor, &Actor::id); actor != actors.end())
            problem.level = actor->level;
    problems.insert(problems.begin(), compiled.building().faults().begin(),
                    compiled.building().faults().end());
    return problems;
}

} // namespace throng
