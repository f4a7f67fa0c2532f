#include "core/tasks/lift_riders.h"

#include <algorithm>

namespace throng {
namespace {

/// People look for a place to wait from so many metres before a lift.
constexpr double lobbyReach = 10;

/// Riders like this gap to each other, and need the other.
constexpr double likedGap = 0.25;
constexpr double tightGap = 0.04;

/// A place in a car that is well away from the others, and otherwise far from the door.
std::optional<Vec2> placeInCar(TaskReader world, BodyIndex body, const Shaft& shaft,
                               std::span<const BodyIndex> others) {
    const double radius = world.radiusOf(body);
    const Box bounds = boundsOf(shaft.outline.outline);
    std::optional<Vec2> best;
    double highest = -infinity;
    constexpr int cells = 24;
    for (int row = 1; row < cells; ++row)
        for (int column = 1; column < cells; ++column) {
            const Vec2 place = bounds.low + Vec2{bounds.size().x * column, bounds.size().y * row} / cells;
            const double depth = distance(shaft.door, place);
            double gap = likedGap;
            for (const BodyIndex other : others) {
                const Way& way = world.taskOf(other).way;
                const bool comes = way.ride->isCalledIn && way.doorstep != Doorstep::Waiting;
                gap = std::min(gap, distance(place, comes ? *way.awaited->place : world.positionOf(other)) -
                                        radius - world.radiusOf(other));
            }
            if (const double merit = 10 * gap + depth;
                merit > highest && gap >= tightGap && depth > radius + tightGap &&
                contains(shaft.outline, place) && world.floorOf(body).hasRoom(place, radius + tightGap)) {
                highest = merit;
                best = place;
            }
        }
    return best;
}

Route routeOrStay(TaskWriter world, BodyIndex body, const Circle& spot) {
    Way& way = world.taskOf(body).way;
    way.doorstep = std::max(way.doorstep, Doorstep::Approaching);
    return world.plannerOf(body).plan(world.diskOf(body), spot).value_or(Route{{}, world.positionOf(body)});
}

void sendOn(TaskWriter world, BodyIndex body) {
    Way& way = world.taskOf(body).way;
    way.doorstep = Doorstep::None;
    way.needsRoute = true;
    world.steeringOf(body).patience = {};
    world.wake(body);
}

} // namespace

bool isTimeToCallLift(TaskReader world, BodyIndex body, const Route& leg) {
    return world.map()->gates()[leg.gate].kind == Gate::Kind::Boarding &&
           (world.taskOf(body).way.ride || world.steeringOf(body).patience.futile() > 3 ||
            remainingLength(leg, world.graphOf(body), world.positionOf(body)) - leg.beyond < lobbyReach);
}

Route routeToLift(TaskWriter world, BodyIndex body, const Route& leg) {
    const Gate& gate = world.map()->gates()[leg.gate];
    const Shaft& shaft = world.building().shafts()[gate.owner];
    Way& way = world.taskOf(body).way;
    if (!way.ride || way.ride->shaft != gate.owner) {
        way.awaited.edit() = {shaft.id};
        sendOn(world, body);
        way.needsRoute = false;
    }
    way.ride.edit() = {gate.owner, gate.stop, world.map()->gates()[leg.nextGate].stop};
    way.awaited.edit().beyond = leg.beyond;
    const Vec2 step = middleOf(shaft.door) - normalOf(shaft.door) * (world.radiusOf(body) + 0.5);
    return routeOrStay(world, body,
                       way.awaited->place ? Circle{*way.awaited->place, 0.2} : Circle{step, 0.4});
}

bool callIn(TaskWriter world, BodyIndex body, const Ride& ride, std::span<const BodyIndex> others) {
    const Shaft& shaft = world.building().shafts()[ride.shaft];
    const std::optional<Vec2> place = placeInCar(world, body, shaft, others);
    if (!place)
        return false;
    Way& way = world.taskOf(body).way;
    way.ride.edit() = ride;
    way.ride.edit().isCalledIn = true;
    way.awaited.edit() = {shaft.id, way.awaited->beyond, place};
    sendOn(world, body);
    way.doorstep = Doorstep::Approaching;
    return true;
}

Route routeIntoCar(TaskWriter world, BodyIndex body) {
    return routeOrStay(world, body, {*world.taskOf(body).way.awaited->place, 0.1});
}

void endRide(TaskWriter world, BodyIndex body) {
    Way& way = world.taskOf(body).way;
    way.ride.reset();
    way.awaited.reset();
    way.gate = noGate;
    sendOn(world, body);
}

} // namespace throng
