#include "core/tasks/seats.h"

#include "core/tasks/itinerary.h"
#include "core/tasks/staying.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

/// A seat may be so far from the edge of its bench.
constexpr double deepestSeat = 0.8;

/// Places in a row are no further apart than this.
constexpr double rowSpacing = 1.1;

const Place* placeOf(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.ticket.place >= 0 ? &task.target.goal->places[task.ticket.place] : nullptr;
}

Vec2 approachOf(const Task& task) {
    return task.target.goal->places[task.ticket.place].position - task.ticket.toSeat;
}

/// Whether someone who stands at a spot leaves no room to pass them in that direction.
bool blocksRow(const Floor& floor, const Disk& body, Vec2 direction) {
    return std::ranges::none_of(std::array{1.0, -1.0}, [&](double hand) {
        const Vec2 beside = body.centre + leftOf(direction) * (hand * (body.width() + 0.05));
        return floor.hasRoom(beside, body.radius) && floor.isOpen(body.centre, beside, body.radius);
    });
}

/// Goes along the row from a place, for as long as the next is free and the way to it leads past this one.
std::size_t furthestInRow(TaskReader world, BodyIndex body, const std::vector<bool>& taken,
                          std::size_t place) {
    const Goal& goal = *world.taskOf(body).target.goal;
    const Disk walker = world.diskOf(body);
    const auto spotOf = [&](std::size_t each) {
        return approachTo(goal.places[each], goal, world.floor(), walker.radius);
    };
    const auto wayTo = [&](Vec2 spot) {
        const auto route = world.planner().plan(walker, Circle{spot, placeReach});
        return route ? remainingLength(*route, world.graph(), walker.centre) : 0;
    };
    for (std::size_t last = goal.places.size(); std::exchange(last, place) != place;) {
        const Vec2 spot = spotOf(last);
        for (std::size_t next = 0; next < goal.places.size() && place == last; ++next) {
            if (taken[next] || next == last ||
                lengthSquared(goal.places[next].position - goal.places[last].position) > squared(rowSpacing))
                continue;
            const Vec2 step = spotOf(next) - spot;
            if (blocksRow(world.floor(), {spot, walker.radius}, unit(step)) &&
                world.floor().isOpen(spot, spot + step, walker.width()) &&
                wayTo(spot + step) > wayTo(spot) + 0.5 * length(step))
                place = next;
        }
    }
    return place;
}

} // namespace

Vec2 approachTo(const Place& place, const Goal& goal, const Floor& floor, double radius) {
    if (!goal.seats || floor.isFree(place.position))
        return place.position;
    if (place.face)
        for (int step = 1; 0.02 * step < deepestSeat + radius; ++step)
            if (const Vec2 spot = place.position + directionAt(toRadians(*place.face)) * (0.02 * step);
                floor.hasRoom(spot, radius + 0.01))
                return spot;
    const Vec2 spot = offWalls(floor, place.position, radius + 0.01);
    return distance(spot, place.position) < deepestSeat + radius ? spot : place.position;
}

std::int32_t choosePlace(TaskReader world, BodyIndex body, const std::vector<bool>& taken,
                         std::optional<Vec2> beside, bool othersCome) {
    const std::vector<Place>& places = world.taskOf(body).target.goal->places;
    std::int32_t best = -1;
    double least = infinity;
    RandomStream lots = lotsOf(world, body, Lot::Place);
    for (std::size_t place = 0; place < places.size(); ++place)
        if (const double cost = beside ? distance(*beside, places[place].position) : lots.uniform();
            !taken[place] && cost < least) {
            least = cost;
            best = static_cast<std::int32_t>(place);
        }
    return best >= 0 && othersCome && !beside
               ? static_cast<std::int32_t>(furthestInRow(world, body, taken, best))
               : best;
}

void sendToPlace(TaskWriter world, BodyIndex body, std::int32_t place) {
    Task& task = world.taskOf(body);
    const Goal& goal = *task.target.goal;
    const Vec2 spot = approachTo(goal.places[place], goal, world.floor(), world.radiusOf(body));
    task.ticket.place = place;
    task.ticket.toSeat = goal.places[place].position - spot;
    if (task.is(Task::AtGoal)) {
        goToPlace(world, body, spot);
        world.facingOf(body) = unit(facingAtPlace(world, body), unit(task.target.bounds.centre - spot));
    } else {
        task.way.spot.edit() = spot;
        task.way.needsRoute = true;
        world.steeringOf(body).patience.forgetRecord();
    }
}

void tradePlaces(TaskWriter world, std::span<const BodyIndex> called) {
    // How far someone would walk to a spot in the row of their own.
    const auto wayTo = [&](BodyIndex body, Vec2 spot) {
        const Route& route = world.routeOf(body);
        if (route.stack.empty())
            return distance(world.positionOf(body), spot);
        const Vec2 corner = world.graph().cornerOf(route.stack.front().turn).position;
        return world.stanceOf(body).toGo - distance(corner, route.end) + distance(corner, spot);
    };
    const auto isRouted = [&](BodyIndex body) { return !world.taskOf(body).way.needsRoute; };
    for (const BodyIndex body : called) {
        if (!world.isTurnOf(body, 5) || !isRouted(body) ||
            (world.stanceOf(body).toGo > 1.5 && !world.routeOf(body).stack.empty()))
            continue;
        const Disk own{approachOf(world.taskOf(body)), world.radiusOf(body)};
        for (const BodyIndex other : called) {
            const Vec2 theirs = approachOf(world.taskOf(other));
            // The sum of the squares is least when nobody passes anybody, and each trade lowers it.
            if (other != body && isRouted(other) &&
                world.identityOf(body).group == world.identityOf(other).group &&
                squared(wayTo(body, theirs)) + squared(wayTo(other, own.centre)) + 0.2 <
                    squared(wayTo(body, own.centre)) + squared(wayTo(other, theirs)) &&
                world.floor().isOpen(own.centre, theirs, own.width()) &&
                blocksRow(world.floor(), own, unit(theirs - own.centre))) {
                const std::int32_t place = world.taskOf(body).ticket.place;
                sendToPlace(world, body, world.taskOf(other).ticket.place);
                sendToPlace(world, other, place);
                break;
            }
        }
    }
}

Vec2 facingAtPlace(TaskReader world, BodyIndex body) {
    const Place* place = placeOf(world, body);
    return place != nullptr && place->face ? directionAt(toRadians(*place->face))
                                           : -unit(world.taskOf(body).ticket.toSeat);
}

bool isAtPlace(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const Place* place = placeOf(world, body);
    return place != nullptr && task.is(Task::AtGoal) &&
           distance(world.positionOf(body), approachOf(task)) < placeReach;
}

bool hasGivenUpPlace(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const Place* place = placeOf(world, body);
    const Vec2 home = task.stay.hiding ? task.stay.hiding->home : task.stay.place;
    return place != nullptr && task.is(Task::AtGoal) &&
           (task.way.stuckSince || distance(home, approachOf(task)) >= placeReach);
}

} // namespace throng
