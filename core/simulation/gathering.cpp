#include "core/simulation/gathering.h"

#include "core/simulation/itinerary.h"
#include "core/simulation/simulation.h"
#include "core/simulation/wayfinding.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// The gap that people like to keep when they stand together, and the least that they put up with.
constexpr double standingGap = 0.25;
constexpr double leastGap = 0.12;

double gapBetween(const Bodies& bodies, BodyIndex one, BodyIndex other) {
    return distance(bodies.position[one], bodies.position[other]) - bodies.radius[one] - bodies.radius[other];
}

double standingRoom(double radius) {
    return squared(2 * radius + standingGap);
}

bool isFull(const Target& target, std::uint32_t settled, double radius) {
    if (target.shape == nullptr)
        return settled >= 3;
    const auto* region = std::get_if<Polygon>(target.shape);
    const double area = region != nullptr ? areaOf(*region) : pi * squared(target.bounds.radius + radius);
    return (settled + 1) * standingRoom(radius) > area;
}

/// Anywhere in a region, but not much further than they have to walk.
Vec2 placeInRegion(World& world, BodyIndex person, const Polygon& region) {
    const Disk walker{world.bodies.position[person], world.bodies.radius[person]};
    const Floor& floor = world.script->floor();
    RandomStream& dice = world.gaits[person].dice;
    const double reach =
        1.5 + 1.5 * std::sqrt(world.progress[person].target.walkers * standingRoom(walker.radius));
    Vec2 best = walker.centre;
    double deepest = 0;
    for (int tried = 0; tried < 24 && deepest < 0.4; ++tried) {
        const double away = dice.uniform(0, tried < 16 ? reach : 1);
        const Vec2 place = walker.centre + directionAt(dice.uniform(0, 2 * pi)) * away;
        const double depth = distance(place, nearestPointOnBorder(region, place));
        if (depth > deepest && contains(region, place) && floor.hasRoom(place, walker.radius + 0.05) &&
            floor.isOpen(walker.centre, place, walker.width())) {
            best = place;
            deepest = depth;
        }
    }
    return best;
}

} // namespace

Vec2 placeIn(World& world, BodyIndex person) {
    const Target& target = world.progress[person].target;
    const Vec2 position = world.bodies.position[person];
    if (target.shape == nullptr)
        return position + capped(world.bodies.velocity[person] * 0.3, talkingGap / 3);
    if (const auto* region = std::get_if<Polygon>(target.shape))
        return placeInRegion(world, person, *region);
    if (world.progress[person].needsRoute) // they began inside it
        return position;
    // The first of several walks on past the middle, to leave room behind.
    const Vec2 end = world.routes[person].end;
    const Vec2 further = end + unit(end - position) * std::min(0.3, 0.6 * target.bounds.radius);
    const bool fits = contains(*target.shape, further) &&
                      world.script->floor().hasRoom(further, world.bodies.radius[person] + 0.05);
    return target.walkers > 1 && fits ? further : end;
}

void joinGathering(World& world, BodyIndex person, std::span<const BodyIndex> close) {
    const Progress& progress = world.progress[person];
    const Stance& stance = world.stances[person];
    const Patience& patience = world.gaits[person].patience;
    const Bodies& bodies = world.bodies;
    if (stance.settled ? progress.home && patience.futile() < 10 : !progress.stopsThere)
        return;
    const Vec2 position = bodies.position[person];
    const double radius = bodies.radius[person];
    const double stoppingWay = 0.3 * length(bodies.velocity[person]);
    for (const BodyIndex other : close) {
        const Stance& theirs = world.stances[other];
        const Vec2 offset = bodies.position[other] - position;
        const double touching = radius + bodies.radius[other];
        const double gap = length(offset) - touching;
        if (!theirs.settled || dot(offset, stance.wish) <= 0 || gap > standingGap + stoppingWay)
            continue;
        const bool standing = theirs.wish == Vec2{};
        const bool together =
            theirs.goal == stance.goal && stance.goal >= 0 && (standing || theirs.toGo < stance.toGo);
        const bool inLane = std::abs(cross(stance.wish, offset)) < touching + leastGap;
        bool stops = false;
        if (stance.settled) {
            const bool placeTaken =
                standing && distance(bodies.position[other], progress.place) < touching + leastGap / 2;
            const bool inside =
                progress.target.shape == nullptr || contains(*progress.target.shape, position);
            stops =
                placeTaken ||
                (together && inLane &&
                 (inside ? world.work.settledAt[stance.goal] > 0 && stance.toGo < 1.5 : stance.toGo < 1)) ||
                (standing && patience.stalled() > 1 && (together || stance.toGo < 1.5));
        } else if (together && inLane) {
            const std::uint32_t settled = world.work.settledAt[stance.goal];
            const double rim = std::sqrt((settled + 1) * standingRoom(radius) / pi) + 2 * radius;
            stops =
                isFull(progress.target, settled, radius) && (stance.toGo < rim || patience.stalled() > 0.3);
        }
        if (stops || (standing && patience.futile() > 10 && (together || stance.toGo < 1.5))) {
            settle(world, person,
                   position +
                       unit(bodies.velocity[person]) * std::clamp(gap - standingGap, 0.0, stoppingWay));
            world.progress[person].resting = true;
            return;
        }
    }
}

void comeOutIfCornered(World& world, BodyIndex person) {
    Progress& progress = world.progress[person];
    const BodyIndex leader = world.gaits[person].courtesy.corneredBy();
    if (leader == nobody || (progress.home && !progress.resting) ||
        !world.isTurnOf(person, Simulation::stepsPerSecond))
        return;
    const Disk walker{world.bodies.position[person], world.bodies.radius[person]};
    const double room = walker.radius + world.bodies.radius[leader] + 0.05;
    const Vec2 back = -unit(world.stances[leader].wish, {1, 0});
    std::optional<Vec2> refuge;
    double shortest = infinity;
    for (double reach = 2 * room; reach < std::min(shortest, 30.0); reach *= 1.2)
        for (int ray = 0; ray < 16; ++ray) {
            const Vec2 spot = walker.centre + rotated(back, directionAt(ray * pi / 8)) * reach;
            if (!world.script->floor().hasRoom(spot, room))
                continue;
            const auto route = world.script->planner().plan(walker, Circle{spot, 0.1});
            if (const double way =
                    route ? remainingLength(*route, world.script->graph(), walker.centre) : infinity;
                way < shortest) {
                shortest = way;
                refuge = spot;
            }
        }
    if (refuge) {
        progress.home = progress.home.value_or(progress.place);
        settle(world, person, *refuge);
    }
}

Vec2 easeApart(const World& world, BodyIndex person, std::span<const BodyIndex> close) {
    const std::int32_t goal = world.stances[person].goal;
    Vec2 push;
    for (const BodyIndex other : close) {
        const double squeeze = 1 - gapBetween(world.bodies, person, other) / leastGap;
        if (squeeze > 0 && goal >= 0 && world.stances[other].goal == goal && world.stances[other].settled)
            push += unit(world.bodies.position[person] - world.bodies.position[other]) * squeeze;
    }
    if (push != Vec2{})
        world.script->floor().walls().forEachWithin(
            world.bodies.position[person], world.bodies.radius[person] + 0.02,
            [&](WallIndex::Id, Vec2 nearest) {
                const Vec2 normal = unit(nearest - world.bodies.position[person]);
                push -= normal * std::max(0.0, dot(push, normal));
            });
    return length(push) > 0.1 ? capped(push * 0.3, 0.09) : Vec2{};
}

} // namespace throng
