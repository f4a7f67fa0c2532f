#include "core/tasks/gathering.h"

#include "core/steering/retreat.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/waiting.h"
#include "core/tasks/wayfinding.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// The gap that people like to keep when they stand together, and the least that they put up with.
constexpr double standingGap = 0.22;
constexpr double leastGap = 0.12;

double standingRoom(double radius) {
    return squared(2 * radius + standingGap);
}

/// The radius of a round gathering with room for one more.
double radiusOfGathering(std::uint32_t settled, double radius) {
    return std::sqrt((settled + 1) * standingRoom(radius) / pi) + 2 * radius;
}

/// Whether the goal is full, and someone has come as near to it as its gathering allows.
bool isAtRim(GatheringReader world, BodyIndex body) {
    const Stance& stance = world.stanceOf(body);
    const double radius = world.radiusOf(body);
    const std::uint32_t settled = world.gatherings().at(stance.goal).count;
    if (settled < roomIn(world.taskOf(body).target, radius))
        return false;
    const bool slow = length(world.velocityOf(body)) < 0.2;
    const double share = slow ? 1.3 : skirtGathering(world, body) == 0 ? 1 : 0.6;
    return stance.toGo < share * radiusOfGathering(settled, radius) ||
           world.steeringOf(body).patience.stalled() > 0.5;
}

/// Whether a spot is outside the region that someone has reached, though that is not half full.
bool isNeedlesslyOutside(GatheringReader world, BodyIndex body, Vec2 spot) {
    const Task& task = world.taskOf(body);
    const Target& target = task.target;
    return target.region && task.is(Task::AtGoal) && !contains(target.goal->shape, spot) &&
           world.gatherings().at(target.key).count < roomIn(target, world.radiusOf(body)) / 2;
}

} // namespace

std::uint32_t roomIn(const Target& target, double radius) {
    if (target.goal == nullptr)
        return 3;
    const auto* region = std::get_if<Polygon>(&target.goal->shape);
    const double area = region != nullptr ? areaOf(*region) : pi * squared(target.bounds.radius + radius);
    return static_cast<std::uint32_t>(std::clamp(area / standingRoom(radius), 1.0, 1e9));
}

Vec2 placeIn(TaskReader world, BodyIndex body) {
    const Target& target = world.taskOf(body).target;
    const Vec2 position = world.positionOf(body);
    if (target.goal == nullptr)
        return position + capped(world.velocityOf(body) * 0.3, talkingGap / 3);
    if (target.region) // until they are given one
        return world.taskOf(body).stay.claim ? *world.taskOf(body).stay.claim : position;
    if (world.taskOf(body).way.needsRoute) // they began inside it
        return position;
    // The first of several walks on past the middle, to leave room behind.
    const Vec2 end = world.routeOf(body).end;
    const Vec2 further = end + unit(end - position) * std::min(0.3, 0.6 * target.bounds.radius);
    const bool fits = contains(target.goal->shape, further) &&
                      world.floorOf(body).hasRoom(further, world.radiusOf(body) + 0.05);
    return target.walkers > 1 &&
                   (target.service < 0 || world.compiled()->services()[target.service].capacity > 1) && fits
               ? further
               : end;
}

void joinGathering(GatheringReader::With<Tasks> world, BodyIndex body, std::span<const BodyIndex> close) {
    const Task& task = world.taskOf(body);
    const Stance& stance = world.stanceOf(body);
    const Patience& patience = world.steeringOf(body).patience;
    if (task.way.doorstep == Doorstep::Approaching)
        waitAtDoorstep(world, body, close);
    if (task.isPlacedByQueueOrDoor() ||
        (world.routeOf(body).gate != noGate && !stance.settled && stance.toGo > nearEnough))
        return;
    const bool givesUp = patience.futile() > 10 && patience.stalled() > 0.5;
    if (stance.settled ? task.stay.hiding && !givesUp : !task.visit.stopsThere)
        return;
    const Vec2 velocity = world.velocityOf(body);
    const double stoppingWay = 0.3 * length(velocity);
    for (const BodyIndex other : close) {
        const Stance& theirs = world.stanceOf(other);
        if (!theirs.settled)
            continue;
        const LanePlace place(world.bodies(), body, stance.wish, other);
        if (place.ahead <= 0 || place.gap > standingGap + stoppingWay)
            continue;
        const bool standing = theirs.wish == Vec2{};
        const bool together =
            stance.shared && theirs.goal == stance.goal && (standing || theirs.toGo < stance.toGo);
        const bool placeTaken = stance.settled && standing &&
                                distance(world.positionOf(other), task.stay.place) <
                                    place.touching + (stance.shared ? leastGap / 2 : 0);
        const bool barred =
            standing && (together || stance.toGo < nearEnough) &&
            (stance.settled ? patience.stalled() > 1 && (!task.stay.claim || patience.futile() > 4)
                            : givesUp);
        const bool joins = together &&
                           !(stance.settled && (task.stay.claim || world.identityOf(body).group != 0)) &&
                           std::abs(place.left) < place.touching + leastGap &&
                           (stance.settled ? stance.toGo < nearEnough : isAtRim(world, body));
        if (!placeTaken && !barred && !joins)
            continue;
        const Vec2 spot =
            world.positionOf(body) + unit(velocity) * std::clamp(place.gap - standingGap, 0.0, stoppingWay);
        if (givesUp || !isNeedlesslyOutside(world, body, spot)) {
            settle(world, body, spot);
            world.taskOf(body).stay.resting = true;
        }
        return;
    }
}

double skirtGathering(GatheringReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    const Stance& stance = world.stanceOf(body);
    if (stance.settled || task.isPlacedByQueueOrDoor() || !task.visit.stopsThere ||
        task.target.walkers < 12 || stance.turn.exists() || world.patchOf(body) != task.target.patch ||
        task.target.goal == nullptr || task.target.region)
        return 0;
    const Vec2 lean = world.gatherings().at(stance.goal).middle() - task.target.bounds.centre;
    const double rim = radiusOfGathering(world.gatherings().at(stance.goal).count, world.radiusOf(body));
    const double inTheWay = -dot(lean, stance.wish) / rim;
    if (inTheWay < 0.03 || stance.toGo > rim + 4 ||
        !world.floorOf(body).hasRoom(task.target.bounds.centre, rim))
        return 0;
    const double left = cross(stance.wish, lean) > 0 ? -1 : 1;
    return left * std::min(1.0, inTheWay * 3) *
           std::min(1.4, angleOf({std::sqrt(std::max(0.0, squared(stance.toGo) - squared(rim))), rim}));
}

Vec2 easeApart(GatheringReader world, BodyIndex body, std::span<const BodyIndex> close) {
    const Disk disk = world.diskOf(body);
    Vec2 push;
    bool squeezed = false;
    for (const BodyIndex other : close) {
        const Stance& theirs = world.stanceOf(other);
        const Vec2 offset = disk.centre - world.positionOf(other);
        const double squeeze = 1 - (length(offset) - disk.radius - world.radiusOf(other)) / leastGap;
        if (squeeze > 0 && theirs.settled) {
            push += unit(offset) * squeeze;
            squeezed = squeezed || theirs.goal == world.stanceOf(body).goal;
        }
    }
    if (!squeezed || isNeedlesslyOutside(world, body, disk.centre + unit(push) * 0.05))
        return {};
    world.floorOf(body).walls().forEachWithin(disk.centre, disk.radius + 0.02,
                                              [&](WallIndex::Id, Vec2 nearest) {
                                                  const Vec2 normal = unit(nearest - disk.centre);
                                                  push -= normal * std::max(0.0, dot(push, normal));
                                              });
    return length(push) > 0.1 ? capped(push * 0.3, 0.09) : Vec2{};
}

} // namespace throng
