#include "core/tasks/sidling.h"

#include <utility>

namespace throng {
namespace {

constexpr double sidlingSpeed = 0.6;

/// People turn sideways from this far before the knees that they have to pass.
constexpr double sidlingReach = 0.9;

/// Someone who has got nowhere for so many seconds has the seated get up for them. It takes longer if there
/// is room to sidle, as then it is most likely another walker who is in the way.
constexpr float longestStandOff = 4;
constexpr float longestSqueeze = 25;

} // namespace

void setRadius(SeatWork world, BodyIndex body, double radius) {
    if (std::exchange(world.radiusOf(body), radius) == radius)
        return;
    world.contacts().clearOfWallsUntil.clear();
    world.flight().restart();
}

/// The nearest who sits in a walker's way, or nobody.
BodyIndex Sidling::nextSeated(BodyIndex walker) const {
    const Disk disk = _world.diskOf(walker);
    const Stance& stance = _world.stanceOf(walker);
    const Route& route = _world.routeOf(walker);
    BodyIndex next = nobody;
    double nearest = infinity;
    forEachNear(walker, sidlingReach, [&](BodyIndex other) {
        if (!_world.taskOf(other).sitting)
            return;
        const Vec2 offset = _world.positionOf(other) - disk.centre;
        const double touching = _world.agentOf(walker).radius + _world.agentOf(other).radius;
        if (dot(offset, stance.wish) > -0.05 && length(offset) < nearest &&
            std::abs(cross(stance.wish, offset)) < touching &&
            (!route.stack.empty() || dot(route.end - _world.positionOf(other), stance.wish) > 0.15) &&
            _world.floorOf(walker).isOpen(disk.centre, _world.positionOf(other), 1e-3)) {
            nearest = length(offset);
            next = other;
        }
    });
    return next;
}

/// The side of someone seated on which a walker gets past only by sidling. None if they can simply walk
/// round, or cannot get past at all.
std::optional<Vec2> Sidling::sideToSidle(BodyIndex walker, BodyIndex seated) const {
    const Floor& floor = _world.floorOf(walker);
    const Vec2 knees = _world.positionOf(seated);
    const Vec2 wish = _world.stanceOf(walker).wish;
    Vec2 across = leftOf(wish);
    // Rows run along their walls, of which the nearest may be the one at the end.
    double best = 0.5;
    floor.walls().forEachWithin(knees, 0.6, [&](WallIndex::Id, Vec2 nearest) {
        if (const double squareness = std::abs(cross(wish, unit(knees - nearest))); squareness > best) {
            best = squareness;
            across = unit(knees - nearest);
        }
    });
    if (dot(across, _world.facingOf(seated)) < 0)
        across = -across;
    const auto hasRoom = [&](Vec2 side, double own, double theirs) {
        const Vec2 spot = knees + side * (own + theirs);
        return floor.hasRoom(spot, own) && floor.isOpen(knees, spot, own);
    };
    const double own = _world.agentOf(walker).radius;
    const double theirs = _world.agentOf(seated).radius;
    if (hasRoom(across, own, theirs) || hasRoom(-across, own, theirs))
        return std::nullopt;
    for (const Vec2 side : {across, -across})
        if (hasRoom(side, slimShare * own, slimShare * theirs))
            return side;
    return std::nullopt;
}

void Sidling::slim(BodyIndex body) {
    _needed[body] = true;
    _world.wake(body);
    setRadius(_world, body, slimShare * _world.agentOf(body).radius);
}

/// Whether the walls leave room to walk round anyone who could sit within reach.
bool Sidling::isInTheOpen(BodyIndex walker) const {
    const double room = sidlingReach + 3 * _world.compiled()->largestRadius();
    return _world.floorOf(walker).walls().clearance(_world.positionOf(walker), room) >= room;
}

void Sidling::leadPast(BodyIndex walker) {
    const Disk disk = _world.diskOf(walker);
    Stance& stance = _world.stanceOf(walker);
    const Patience& patience = _world.steeringOf(walker).patience;
    if (patience.futile() <= longestStandOff && isInTheOpen(walker))
        return;
    const BodyIndex next = nextSeated(walker);
    if (next == nobody)
        return;
    const std::optional<Vec2> side = sideToSidle(walker, next);
    if (patience.futile() > (side ? longestSqueeze : longestStandOff) && (!side || patience.stalled() > 1)) {
        _world.taskOf(next).sitting.edit().givesWayUntil = _world.steps() + stepsIn(3);
        _world.wake(next);
    }
    if (!side)
        return;
    slim(walker);
    forEachNear(walker, sidlingReach, [&](BodyIndex other) { // those behind too, as they may have to back out
        if (_world.taskOf(other).sitting &&
            _world.floorOf(walker).isOpen(disk.centre, _world.positionOf(other), 1e-3)) {
            slim(other);
            _world.stanceOf(other).letsBy = true;
        }
    });
    const Vec2 offset = _world.positionOf(next) - disk.centre;
    const Vec2 along = leftOf(*side) * (dot(leftOf(*side), stance.wish) > 0 ? 1 : -1);
    const double touching = _world.radiusOf(walker) + _world.radiusOf(next);
    stance.wish = unit(along * std::max(0.15, dot(offset, along) - touching) +
                       *side * (touching + 0.01 + dot(offset, *side)));
    stance.sidlesFacing = *side;
    SteeringState& steering = _world.steeringOf(walker);
    steering.approachSpeed = std::min(steering.approachSpeed, sidlingSpeed);
    _world.wake(walker);
}

void Sidling::widen(BodyIndex body) {
    const Disk whole{_world.positionOf(body), _world.agentOf(body).radius};
    bool fits = !_needed[body] && _world.floorOf(body).hasRoom(whole.centre, whole.radius);
    if (fits)
        forEachNear(body, whole.radius + _world.compiled()->largestRadius() + 1, [&](BodyIndex other) {
            const Vec2 feet = _world.positionOf(other);
            const Segment theirs{feet, _world.taskOf(other).sitting->seen.value_or(Segment{feet, feet}).to};
            fits = fits && distance(theirs, whole.centre) >= whole.radius + _world.radiusOf(other);
        });
    if (!fits)
        return;
    setRadius(_world, body, whole.radius);
    if (Task& task = _world.taskOf(body); task.is(Task::Walking)) // their route may fit only a slim body
        task.way.needsRoute = true;
}

} // namespace throng
