#include "core/creatures/gliders.h"

#include "core/creatures/urges.h"
#include "core/steering/gliding.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/wayfinding.h"

#include <array>
#include <utility>

namespace throng {
namespace {

/// The gap that gliders like to keep, in their own radii.
constexpr double spacingInRadii = 6;

/// One glider's turn in the stage.
class Glide {
public:
    Glide(Gliding world, BodyIndex glider)
        : _world(world), _glider(glider), _behaviour(world.behaviourOf(glider)),
          _bearings(world.creatures().bearings[glider]), _disk(world.diskOf(glider)),
          _velocity(world.velocityOf(glider)), _topSpeed(world.steeringOf(glider).maxSpeed) {}

    Vec2 velocity(double largestNear) {
        if (_world.isTurnOf(_glider, lookPeriod))
            lookRound();
        const Aim aim = this->aim();
        const Behaviour& by = _behaviour;
        // Flight for one's life, or after prey, ranks just behind the walls.
        const double purpose = isRunning() ? std::max({by.avoidNeighbours, by.cohesion, by.alignment, 1.0})
                               : aim.direction == Vec2{} ? std::numeric_limits<double>::min()
                                                         : by.reachGoal;
        std::array claims{
            Claim{by.avoidObstacles, by.avoidObstacles > 0
                                         ? swerveFromWalls(_world.floorOf(_glider), _disk, _velocity,
                                                           aim.direction, by.thrust, aim.clearFor)
                                         : Vec2{}},
            Claim{by.avoidNeighbours, by.avoidNeighbours > 0 ? separation(largestNear) : Vec2{}},
            Claim{by.cohesion, cohesion()}, Claim{by.alignment, alignment()},
            Claim{purpose, aim.direction == Vec2{} ? roaming() : pull(aim)}};
        const Vec2 next = capped((_velocity + shareOut(by.thrust, claims) * TimeStep::seconds) /
                                     (1 + by.drag * TimeStep::seconds),
                                 _topSpeed);
        const bool idle = aim.direction == Vec2{} && !cruises();
        return idle && length(next) < std::max(_world.settings().epsilon, 1e-3) ? Vec2{} : next;
    }

private:
    struct Aim {
        Vec2 direction;             ///< Null with nowhere to go.
        double clearFor = infinity; ///< Walls beyond this are none of their concern.
        bool last = false;          ///< Whether it is straight at a goal where they stay.
    };

    bool flocks() const { return _behaviour.cohesion > 0 || _behaviour.alignment > 0; }
    bool cruises() const { return flocks() || _behaviour.wander > 0; }
    bool isRunning() const { return _world.instinctOf(_glider).isRunning(); }

    /// Calls `visit(BodyIndex, Vec2 offset)` for the others in sight within `range`.
    template <class Visit>
    void forEachNeighbour(double range, Visit visit) const {
        thread_local std::vector<Segment> screens;
        screens.clear();
        const WallIndex& walls = _world.floorOf(_glider).walls();
        walls.forEachWithin(_disk.centre, range,
                            [&](WallIndex::Id wall, Vec2) { screens.push_back(walls.walls()[wall]); });
        _world.view().forEachNear(boxAround(_disk.centre, range), _glider, [&](BodyIndex other) {
            const Segment line{_disk.centre, _world.positionOf(other)};
            if (other != _glider && lengthSquared(line.to - line.from) < range * range &&
                std::ranges::none_of(screens, [&](const Segment& wall) { return crosses(wall, line); }))
                visit(other, line.to - line.from);
        });
    }

    void lookRound() {
        _bearings.veer =
            std::clamp(0.9 * _bearings.veer + _world.steeringOf(_glider).dice.uniform(-0.4, 0.4), -1.0, 1.0);
        _bearings.wayRound = {};
        _bearings.inFlock = false;
        if (!flocks())
            return;
        double mates = 0;
        Vec2 offsets;
        Vec2 velocities;
        forEachNeighbour(_behaviour.flockRange, [&](BodyIndex other, Vec2 offset) {
            const Instinct& theirs = _world.instinctOf(other);
            if (theirs.kind != _world.instinctOf(_glider).kind || theirs.dead)
                return;
            ++mates;
            offsets += offset;
            velocities += _world.velocityOf(other);
            const Bearings& course = _world.creatures().bearings[other];
            if (_bearings.goal != 0 && course.lastGoal == _bearings.goal &&
                course.setOutAt > _bearings.setOutAt)
                _bearings.matesAreAhead = true;
        });
        _bearings.inFlock = mates > 0;
        _bearings.toFlock = offsets / std::max(1.0, mates);
        _bearings.flockVelocity = velocities / std::max(1.0, mates);
    }

    Vec2 centreOfGoal() const {
        const Task& task = _world.taskOf(_glider);
        const Target& target = task.target;
        if (target.body != nobody)
            return _world.positionOf(target.body);
        return contains(target.goal->shape, target.bounds.centre) && !task.isPlacedByQueueOrDoor()
                   ? target.bounds.centre
                   : task.stay.place;
    }

    Aim aim() {
        const Task& task = _world.taskOf(_glider);
        const Stance& stance = _world.stanceOf(_glider);
        const Target& target = task.target;
        if (!isRunning() && (target.id == 0 || task.is(Task::NoRoute)))
            return {};
        const bool straight = _world.routeOf(_glider).stack.empty();
        if (isRunning() ||
            (!task.is(Task::AtGoal) && (target.body == nobody || !straight || stance.wish == Vec2{})))
            return {stance.wish, stance.toGo, straight && task.visit.stopsThere && !isRunning()};
        // They cannot stop at a goal as walkers do. They overshoot, and it draws them back.
        const Vec2 point = centreOfGoal();
        if (_world.floorOf(_glider).isOpen(_disk.centre, point, _disk.width()))
            return {unit(point - _disk.centre), infinity, task.visit.stopsThere};
        if (_bearings.wayRound == Vec2{})
            if (const auto route = shortestRoute(_world, _glider, target))
                _bearings.wayRound = directionAlong(*route, _world.graphOf(_glider), _disk);
        return {_bearings.wayRound};
    }

    /// The acceleration that takes on a velocity at `rate` and holds it against the drag.
    Vec2 matching(Vec2 velocity, double rate) const {
        return (velocity - _velocity) * rate + _velocity * _behaviour.drag;
    }

    Vec2 pull(const Aim& aim) const {
        const Task& task = _world.taskOf(_glider);
        const Vec2 cruising = aim.direction * _topSpeed;
        // A flock passes a goal as one, but each has to touch an exit or a goal to stay at.
        const bool homing = !task.is(Task::AtGoal) && (task.visit.stopsThere || task.target.exit) &&
                            aim.clearFor < 2 * _behaviour.flockRange;
        if (flocks() && !isRunning() && !homing)
            return matching(cruising, 0.8 * _behaviour.reachGoal) + veering();
        // Thrust alone would swing them round a corner or a goal on the way, and not through it.
        if (flocks() || !aim.last)
            return matching(cruising, 4);
        // A wanderer spends some of its thrust on flying on, and so circles the goal for ever.
        const double onward = task.is(Task::AtGoal) || task.hasArrived() ? _behaviour.wander / 2 : 0;
        return lerp(aim.direction, unit(_velocity, aim.direction), onward) * _behaviour.thrust +
               (onward > 0 ? veering() : Vec2{});
    }

    Vec2 veering() const {
        return leftOf(unit(_velocity)) * (_bearings.veer * _behaviour.wander * _behaviour.thrust);
    }

    Vec2 roaming() const {
        if (!cruises())
            return {};
        const Vec2 ahead = unit(_velocity, leftOf(_world.postureOf(_glider).heading) * _bearings.veer +
                                               _world.postureOf(_glider).heading);
        // With nowhere to go they make for open ground, or they would end up following the walls.
        const Vec2 course =
            unit(homewardFor(_world, _glider), ahead) +
            awayFromWalls(_world.floorOf(_glider).walls(), _disk.centre, std::min(_topSpeed, 8.0));
        return matching(unit(course, ahead) * _topSpeed, 1) + veering();
    }

    Vec2 separation(double largestNear) const {
        const double spacing = std::min(spacingInRadii * _disk.radius, 0.5 * _behaviour.flockRange);
        const double reach =
            std::max(spacing, std::min(farthestDodge, length(_velocity) * separationHorizon));
        Vec2 push;
        forEachNeighbour(_disk.radius + largestNear + reach, [&](BodyIndex other, Vec2 offset) {
            const Instinct& instinct = _world.instinctOf(_glider);
            if (instinct.urge != Urge::Chase || instinct.mind->other.body != other)
                push += separationFrom(offset, _velocity - _world.velocityOf(other),
                                       _disk.radius + _world.radiusOf(other), spacing);
        });
        return push * (_behaviour.thrust * _behaviour.avoidNeighbours / Behaviour{}.avoidNeighbours);
    }

    Vec2 cohesion() const {
        return _bearings.inFlock ? _bearings.toFlock * (0.25 * _behaviour.cohesion * _behaviour.thrust /
                                                        _behaviour.flockRange)
                                 : Vec2{};
    }

    Vec2 alignment() const {
        return _bearings.inFlock ? (_bearings.flockVelocity - _velocity) *
                                       std::min(_behaviour.alignment, 0.5 / TimeStep::seconds)
                                 : Vec2{};
    }

    Gliding _world;
    BodyIndex _glider;
    const Behaviour& _behaviour;
    Bearings& _bearings;
    Disk _disk;
    Vec2 _velocity;
    double _topSpeed;
};

} // namespace

void keepUpWithFlock(TaskWriter::With<Creatures> world, BodyIndex glider) {
    Bearings& bearings = world.creatures().bearings[glider];
    const Task& task = world.taskOf(glider);
    if (std::exchange(bearings.matesAreAhead, false) && !world.instinctOf(glider).inCharge &&
        !task.needsGoal() && task.target.id == bearings.goal && !task.agenda.isOnLastEntry() &&
        !task.target.exit && !task.isPlacedByQueueOrDoor())
        passGoal(world, glider);
    if (task.target.id == bearings.goal)
        return;
    // Turning to another of several goals is not passing one.
    const bool thoughtAgain =
        !task.agenda.toDo.empty() && std::ranges::count(task.agenda.entry().anyOf, bearings.goal) > 0;
    bearings.lastGoal = thoughtAgain ? 0 : bearings.goal;
    bearings.goal = task.target.id;
    bearings.setOutAt = world.steps();
}

Vec2 glide(Gliding world, BodyIndex glider, double largestNear) {
    return Glide(world, glider).velocity(largestNear);
}

} // namespace throng
