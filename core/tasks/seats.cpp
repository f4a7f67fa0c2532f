#include "core/tasks/seats.h"

#include "core/tasks/crossings.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/staying.h"
#include "geometry/disk_grid.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

/// Places in a row are no further apart than this.
constexpr double rowSpacing = 1.1;

/// Those bound for seats further apart than this do not trade them.
constexpr double longestRow = 20;

const Place* placeOf(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.ticket.place >= 0 ? &task.target.goal->places[task.ticket.place] : nullptr;
}

Vec2 approachOf(const Task& task) {
    return task.target.goal->places[task.ticket.place].position - task.ticket.toSeat;
}

const Floor& floorOfGoal(TaskReader world, BodyIndex body) {
    return world.map()->chart(world.taskOf(body).target.patch).floor();
}

/// Whether someone who stands at a spot leaves no room to pass them in that direction.
bool blocksRow(const Floor& floor, const Disk& body, Vec2 direction) {
    return std::ranges::none_of(std::array{1.0, -1.0}, [&](double hand) {
        const Vec2 beside = body.centre + leftOf(direction) * (hand * (body.width() + 0.05));
        return floor.hasRoom(beside, body.radius) && floor.isOpen(body.centre, beside, body.radius);
    });
}

/// The length of someone's route to a spot, and 0 if there is none.
double wayTo(TaskReader world, BodyIndex body, Vec2 spot) {
    const auto route = routeToSpot(world, body, {spot, placeReach}, world.taskOf(body).target.patch);
    return route ? remainingLength(*route, world.graphOf(body), world.positionOf(body)) : 0;
}

/// Goes along the row from a place, for as long as the next is free and the way to it leads past this one.
std::size_t furthestInRow(TaskReader world, BodyIndex body, const std::vector<bool>& taken,
                          std::size_t place) {
    const Goal& goal = *world.taskOf(body).target.goal;
    const Disk walker = world.diskOf(body);
    const auto spotOf = [&](std::size_t each) {
        return approachTo(goal.places[each], goal, floorOfGoal(world, body), walker.radius);
    };
    for (std::size_t last = goal.places.size(); std::exchange(last, place) != place;) {
        const Vec2 spot = spotOf(last);
        for (const std::size_t next : placesOf(world, world.taskOf(body).target)
                                          .overlapping(boxAround(goal.places[last].position, rowSpacing))) {
            if (place != last || taken[next] || next == last ||
                lengthSquared(goal.places[next].position - goal.places[last].position) > squared(rowSpacing))
                continue;
            const Vec2 step = spotOf(next) - spot;
            if (blocksRow(floorOfGoal(world, body), {spot, walker.radius}, unit(step)) &&
                floorOfGoal(world, body).isOpen(spot, spot + step, walker.width()) &&
                wayTo(world, body, spot + step) > wayTo(world, body, spot) + 0.5 * length(step))
                place = next;
        }
    }
    return place;
}

/// Whether a trade of places lowers the sum of the squares of two people's ways, which is least when nobody
/// passes anybody.
bool gainByTrade(TaskReader world, BodyIndex one, BodyIndex other, auto lengthOf) {
    const Vec2 own = approachOf(world.taskOf(one));
    const Vec2 theirs = approachOf(world.taskOf(other));
    return squared(lengthOf(one, theirs)) + squared(lengthOf(other, own)) + 0.2 <
           squared(lengthOf(one, own)) + squared(lengthOf(other, theirs));
}

bool wouldPassInRow(TaskReader world, BodyIndex one, BodyIndex other) {
    const auto wayInRow = [&](BodyIndex body, Vec2 spot) {
        const Route& route = world.routeOf(body);
        if (route.stack.empty())
            return distance(world.positionOf(body), spot);
        const Vec2 corner = world.graphOf(body).cornerOf(route.stack.front().turn).position;
        return world.stanceOf(body).toGo - distance(corner, route.end) + distance(corner, spot);
    };
    const Disk own{approachOf(world.taskOf(one)), world.radiusOf(one)};
    const Vec2 theirs = approachOf(world.taskOf(other));
    return gainByTrade(world, one, other, wayInRow) &&
           floorOfGoal(world, one).isOpen(own.centre, theirs, own.width()) &&
           blocksRow(floorOfGoal(world, one), own, unit(theirs - own.centre));
}

/// As when a crowd has swept one of them into the wrong row.
bool meetHeadOn(TaskReader world, BodyIndex one, BodyIndex other) {
    return lengthSquared(world.positionOf(one) - world.positionOf(other)) < 1 &&
           dot(world.stanceOf(one).wish, world.stanceOf(other).wish) < 0 &&
           gainByTrade(world, one, other,
                       [&](BodyIndex body, Vec2 spot) { return wayTo(world, body, spot); });
}

/// The nearest that is not taken, or -1.
std::int32_t freePlaceNear(const BoxIndex& places, const std::vector<bool>& taken, Vec2 point) {
    for (std::size_t count = 8; count < 4 * taken.size() + 9; count *= 4)
        for (const std::size_t place : places.nearest(point, count))
            if (!taken[place])
                return static_cast<std::int32_t>(place);
    return -1;
}

/// Any that is not taken, each as likely as the next, or -1.
std::int32_t freePlaceByLot(const std::vector<bool>& taken, RandomStream lots) {
    for (int draw = 0; draw < 64 && !taken.empty(); ++draw)
        if (const std::size_t place = lots.bits() % taken.size(); !taken[place])
            return static_cast<std::int32_t>(place);
    std::vector<std::int32_t> free;
    for (std::size_t place = 0; place < taken.size(); ++place)
        if (!taken[place])
            free.push_back(static_cast<std::int32_t>(place));
    return free.empty() ? -1 : free[lots.bits() % free.size()];
}

/// The free place that someone was put at, if they have yet to move.
std::optional<std::int32_t> placeUnderFoot(TaskReader world, BodyIndex body, const std::vector<bool>& taken) {
    if (taken.empty() || world.bodies().walked[body] > placeReach)
        return std::nullopt;
    const Target& target = world.taskOf(body).target;
    const Disk feet = world.diskOf(body);
    std::optional<std::int32_t> nearest;
    double least = placeReach;
    for (const std::size_t place :
         placesOf(world, target).overlapping(boxAround(feet.centre, deepestSeat + feet.width()))) {
        const Vec2 spot =
            approachTo(target.goal->places[place], *target.goal, floorOfGoal(world, body), feet.radius);
        if (!taken[place] && world.patchOf(body) == target.patch && distance(spot, feet.centre) < least) {
            least = distance(spot, feet.centre);
            nearest = static_cast<std::int32_t>(place);
        }
    }
    return nearest;
}

/// Finds some of a list of people by a point of each.
class PeopleIndex {
public:
    PeopleIndex(std::span<const BodyIndex> people, std::function<Vec2(BodyIndex)> pointOf, double reach)
        : _people(people), _pointOf(std::move(pointOf)), _grid(reach) {}

    /// One who is within reach of that body and passes the test, or nobody.
    BodyIndex findNear(BodyIndex body, auto passes) {
        if (_grid.disks().empty())
            for (const BodyIndex each : _people)
                _grid.add({_pointOf(each), 0});
        BodyIndex found = nobody;
        _grid.forEachNear(_pointOf(body), [&](const Disk& disk) {
            if (const BodyIndex other = _people[&disk - _grid.disks().data()];
                other < found && other != body && passes(other))
                found = other;
        });
        return found;
    }

private:
    std::span<const BodyIndex> _people;
    std::function<Vec2(BodyIndex)> _pointOf;
    DiskGrid _grid;
};

/// Whether walls are so near someone's place that they might block a row there.
bool isHemmedIn(TaskReader world, BodyIndex body) {
    return !floorOfGoal(world, body).hasRoom(approachOf(world.taskOf(body)), 3 * world.radiusOf(body) + 0.06);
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
    if (const auto own = placeUnderFoot(world, body, taken))
        return *own;
    const std::int32_t best = beside
                                  ? freePlaceNear(placesOf(world, world.taskOf(body).target), taken, *beside)
                                  : freePlaceByLot(taken, lotsOf(world, body, Lot::Place));
    return best >= 0 && othersCome && !beside
               ? static_cast<std::int32_t>(furthestInRow(world, body, taken, best))
               : best;
}

void sendToPlace(TaskWriter world, BodyIndex body, std::int32_t place) {
    Task& task = world.taskOf(body);
    const Goal& goal = *task.target.goal;
    const Vec2 spot = approachTo(goal.places[place], goal, floorOfGoal(world, body), world.radiusOf(body));
    task.ticket.place = place;
    task.ticket.toSeat = goal.places[place].position - spot;
    if (task.is(Task::AtGoal)) {
        goToPlace(world, body, spot, world.taskOf(body).target.patch);
        world.facingOf(body) = unit(facingAtPlace(world, body), unit(task.target.bounds.centre - spot));
    } else {
        task.way.spot.edit() = spot;
        task.way.needsRoute = true;
        world.steeringOf(body).patience.forgetRecord();
    }
}

void tradePlaces(TaskWriter world, std::span<const BodyIndex> called) {
    const auto isRouted = [&](BodyIndex body) { return !world.taskOf(body).way.needsRoute; };
    PeopleIndex byPlace(
        called, [&](BodyIndex body) { return approachOf(world.taskOf(body)); }, longestRow);
    PeopleIndex byPosition(
        called, [&](BodyIndex body) { return world.positionOf(body); }, 1);
    for (const BodyIndex body : called) {
        if (!world.isTurnOf(body, 5))
            continue;
        const bool isNear = world.stanceOf(body).toGo < 1.5 || world.routeOf(body).stack.empty();
        const bool isHeldUp = world.isTurnOf(body, 20) && world.steeringOf(body).patience.futile() > 1;
        if (!isRouted(body) || !(isNear || isHeldUp))
            continue;
        const auto findIn = [&](PeopleIndex& index, auto gains) {
            return index.findNear(body, [&](BodyIndex other) {
                return isRouted(other) && world.identityOf(body).group == world.identityOf(other).group &&
                       gains(world, body, other);
            });
        };
        const BodyIndex partner =
            std::min(isNear && isHemmedIn(world, body) ? findIn(byPlace, wouldPassInRow) : nobody,
                     isHeldUp ? findIn(byPosition, meetHeadOn) : nobody);
        if (partner != nobody) {
            const std::int32_t place = world.taskOf(body).ticket.place;
            sendToPlace(world, body, world.taskOf(partner).ticket.place);
            sendToPlace(world, partner, place);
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
