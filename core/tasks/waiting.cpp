#include "core/tasks/waiting.h"

#include "core/scene/door_times.h"
#include "core/steering/retreat.h"
#include "core/tasks/doors.h"
#include "geometry/disk_grid.h"
#include "geometry/portable_math.h"

#include <ranges>
#include <utility>

namespace throng {
namespace {

/// Between those who wait, from centre to centre.
constexpr double waitingSpace = 0.72;

/// A wider door is a barrier, which people line up along.
constexpr double widestDoor = 3;

/// Those who go in wait while anyone who comes out is this near to the door, but for no more than so many
/// seconds, and so much of the time for which it is open.
constexpr double alightingReach = 3;
constexpr double longestAlighting = 60;
constexpr double alightingShare = 0.6;

/// The ground on one side of a door.
class Forecourt {
public:
    Forecourt(const Floor& floor, const Door& door, Vec2 outward)
        : _floor(floor), _door(door), _outward(outward), _middle(lerp(door.span.from, door.span.to, 0.5)),
          _width(distance(door.span.from, door.span.to)) {}

    /// Places for so many if there is room, the nearest to the door first.
    std::vector<Vec2> placesFor(std::size_t count, RandomStream dice) const {
        std::vector<Vec2> places;
        // Ring by ring, until there are enough or the walls have closed in.
        for (int ring = 0, barren = 0; places.size() < count && barren < 4; ++ring) {
            const std::size_t before = places.size();
            const double depth = _door.thickness / 2 + 0.4 + 0.9 * waitingSpace * ring;
            const double around = _width + pi * depth;
            const int slots = std::max(1, static_cast<int>(around / waitingSpace));
            for (int slot = 0; slot < slots; ++slot) {
                const Vec2 place = pointAt(depth, ((slot + 0.25 + 0.5 * (ring % 2)) / slots - 0.5) * around) +
                                   dice.offset(0, 0.16);
                if (isFit(place))
                    places.push_back(place);
            }
            barren = places.size() == before ? barren + 1 : 0;
        }
        return places;
    }

    /// Whether a spot is in the lane that leads out of the door, and there is room to stand beside that.
    bool isInLane(Vec2 spot) const {
        const double half = std::min(_width, 1.4) / 2 + 0.15;
        const double aside = cross(_outward, spot - _middle);
        const Vec2 axis = spot - leftOf(_outward) * aside;
        return _width < widestDoor && std::abs(aside) < half &&
               std::ranges::any_of(std::array{half, -half}, [&](double side) {
                   const Vec2 beside = axis + leftOf(_outward) * side;
                   return _floor.hasRoom(beside, 0.25) && _floor.isOpen(spot, beside, 0.4);
               });
    }

private:
    /// On the line that keeps `depth` from the door, so far along it from its middle.
    Vec2 pointAt(double depth, double along) const {
        const double straight = std::clamp(along, -_width / 2, _width / 2);
        return _middle + leftOf(_outward) * straight +
               rotated(_outward, directionAt((along - straight) / depth)) * depth;
    }

    bool isFit(Vec2 place) const {
        const Vec2 front = lerp(nearestPoint(_door.span, place), _middle, 0.5 / std::max(1.0, _width)) +
                           _outward * (_door.thickness / 2 + 0.3);
        return _floor.hasRoom(place, 0.26) && _floor.isOpen(front, place, 0.4) && !isInLane(place);
    }

    const Floor& _floor;
    const Door& _door;
    Vec2 _outward;
    Vec2 _middle;
    double _width;
};

/// Takes all who are bound for one side of a door.
void allotWaitingPlaces(TaskWriter world, ActorId id, std::vector<BodyIndex>& people) {
    const Door& door = world.compiled()->doorWith(id);
    const auto placeOf = [&](BodyIndex body) { return world.taskOf(body).way.awaited->place; };
    DiskGrid taken(waitingSpace);
    double rim = 0;
    for (const BodyIndex body : people)
        if (const auto place = placeOf(body)) {
            taken.add({*place, 0});
            rim = std::max(rim, distance(door.span, *place));
        }
    const std::size_t count = people.size();
    std::erase_if(people,
                  [&](BodyIndex body) { return placeOf(body) || world.stanceOf(body).toGo > rim + 4; });
    if (people.empty())
        return;
    std::ranges::stable_sort(people, {}, [&](BodyIndex body) { return world.stanceOf(body).toGo; });

    const Forecourt forecourt(world.map()->closedFloorOf(world.patchOf(people.front())), door,
                              normalToward(door, world.routeOf(people.front()).end));
    std::vector<Vec2> places =
        forecourt.placesFor(count * 3 / 2 + 6, RandomStream(world.settings().seed, id));
    std::erase_if(places, [&](Vec2 place) {
        bool isTaken = false;
        taken.forEachNear(
            place, [&](const Disk& other) { isTaken = isTaken || distance(other.centre, place) < 0.3; });
        return isTaken;
    });
    for (const BodyIndex body : people | std::views::take(places.size())) {
        const auto place = std::ranges::min_element(places, {}, [&](Vec2 each) {
            return distance(each, world.positionOf(body)) + 2 * distance(door.span, each);
        });
        Way& way = world.taskOf(body).way;
        way.awaited.edit().place = *place;
        way.doorstep = Doorstep::Approaching;
        way.needsRoute = true;
        world.steeringOf(body).patience.forgetRecord();
        world.wake(body);
        places.erase(place);
    }
}

bool leadsThrough(TaskReader world, BodyIndex body, const Door& door) {
    Vec2 from = world.positionOf(body);
    return std::ranges::any_of(pointsOf(world.routeOf(body), world.graphOf(body), world.radiusOf(body)),
                               [&](Vec2 to) {
                                   return crosses(door.span, {std::exchange(from, to), to});
                               });
}

/// Someone who has got out walks straight on down the lane, and not into those who wait beside it.
void keepToLane(TaskWriter world, BodyIndex body, Vec2 outward, const Door& door,
                std::span<const BodyIndex> waiting) {
    const Disk disk = world.diskOf(body);
    const Vec2 offset = disk.centre - middleOf(door.span);
    const auto isBeside = [&](BodyIndex other) {
        const Vec2 toward = world.positionOf(other) - disk.centre;
        return dot(toward, outward) > 0 && lengthSquared(toward) < squared(1.5);
    };
    if (std::abs(cross(outward, offset)) < length(door.span) / 2 + disk.radius &&
        std::ranges::any_of(waiting, isBeside) &&
        world.floorOf(body).hasRoom(disk.centre + outward, disk.radius))
        world.taskOf(body).way.pacing.leaning = outward * 3;
}

void letOutFirst(TaskWriter world, const Alighting& alighting) {
    const Door& door = world.compiled()->doorWith(alighting.door);
    std::vector<BodyIndex> boarding;
    std::vector<BodyIndex> outside;
    bool anyAlights = false;
    for (const BodyIndex body : world.walkers()) {
        const Vec2 position = world.positionOf(body);
        const double apart = distance(door.span, position);
        if (apart > 2 * alightingReach || world.patchOf(body) != alighting.level ||
            !world.taskOf(body).is(Task::Walking))
            continue;
        const bool isOutside = dot(position - door.span.from, alighting.outward) > 0;
        const bool goesThrough = leadsThrough(world, body, door);
        if (goesThrough && isOutside && apart > world.radiusOf(body))
            boarding.push_back(body);
        // Those outside may have yet to get past those who wait, and must not be swept back in.
        if (goesThrough != isOutside && apart < alightingReach) {
            anyAlights = anyAlights || !isOutside || apart < alightingReach / 2;
            world.taskOf(body).way.pacing.goesFirst = true;
            if (isOutside)
                outside.push_back(body);
        }
    }
    for (const BodyIndex body : outside)
        keepToLane(world, body, alighting.outward, door, boarding);
    if (anyAlights && world.time() < alighting.until)
        for (const BodyIndex body : boarding) {
            world.taskOf(body).way.pacing.halts = true;
            world.wake(body);
        }
}

} // namespace

void waitAtDoors(TaskWriter world) {
    for (const Alighting& alighting : world.doors().alighting)
        letOutFirst(world, alighting);
    if ((world.doors().shut.empty() && world.cars().empty()) || world.steps() % stepsIn(0.5) != 0)
        return;
    std::map<std::tuple<ActorId, PatchIndex, bool>, std::vector<BodyIndex>> bySide;
    for (const BodyIndex body : world.walkers())
        if (const Way& way = world.taskOf(body).way;
            way.doorstep != Doorstep::None && way.awaited && !way.needsRoute && !way.ride->isCalledIn) {
            const Segment span = world.compiled()->doorWith(way.awaited->door).span;
            bySide[{way.awaited->door, world.patchOf(body),
                    sideOf(span.from, span.to, world.routeOf(body).end) > 0}]
                .push_back(body);
        }
    for (auto& [side, people] : bySide)
        allotWaitingPlaces(world, std::get<ActorId>(side), people);
}

void noteOpening(TaskWriter::With<Environment> world, ActorId id, PatchIndex level) {
    const Door& door = world.compiled()->doorWith(id);
    struct Waiters {
        double count = 0;
        double beyond = 0;
    } left, right;
    for (const BodyIndex body : world.walkers())
        if (Way& way = world.taskOf(body).way; way.doorstep != Doorstep::None && way.awaited->door == id) {
            const bool isLeft = sideOf(door.span.from, door.span.to, world.routeOf(body).end) > 0;
            Waiters& side = isLeft ? left : right;
            ++side.count;
            side.beyond += way.awaited->beyond;
            if (way.awaited->place ||
                way.doorstep == Doorstep::Waiting) // from there, another door may be a little nearer
                way.gap.edit() = isLeft ? door.span : Segment{door.span.to, door.span.from};
        }
    if (left.count == 0 || right.count == 0 || distance(door.span.from, door.span.to) >= widestDoor)
        return;
    // Those whose goal lies just beyond the door are the ones who go in.
    const double outward = left.beyond / left.count < right.beyond / right.count ? 1 : -1;
    const std::size_t next = switchesBy(door, world.time());
    const double open = next < door.switches.size() ? door.switches[next] - world.time() : infinity;
    world.doors().alighting.push_back({id, level, leftOf(unit(door.span.to - door.span.from)) * outward,
                                       world.time() + std::min(longestAlighting, alightingShare * open)});
}

void waitAtDoorstep(TaskWriter world, BodyIndex body, std::span<const BodyIndex> close) {
    Way& way = world.taskOf(body).way;
    const Stance& stance = world.stanceOf(body);
    const double stoppingWay = 0.3 * length(world.velocityOf(body));
    const auto waitsAhead = [&](BodyIndex other) {
        const Stance& theirs = world.stanceOf(other);
        return theirs.wish == Vec2{} && !theirs.settled &&
               LanePlace(world.bodies(), body, stance.wish, other).blocks(0.25 + stoppingWay, 0);
    };
    const bool triesOn = way.awaited->place && world.steeringOf(body).patience.futile() < 2;
    if (!way.needsRoute &&
        (stance.toGo < 0.1 + stoppingWay || (!triesOn && std::ranges::any_of(close, waitsAhead))))
        way.doorstep = Doorstep::Waiting;
}

} // namespace throng
