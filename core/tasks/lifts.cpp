#include "core/tasks/lifts.h"

#include "core/state/whereabouts.h"
#include "core/tasks/lift_riders.h"
#include "core/tasks/staying.h"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

using Phase = Car::Phase;
using People = std::vector<BodyIndex>;

constexpr double carAcceleration = 0.8;

// In seconds.
constexpr double doorTime = 1.5;
constexpr double shortestDwell = 3;
constexpr double longestBoarding = 15;

/// Those who wait for another lift take this one, if it opens within so many metres.
constexpr double sharedLobby = 8;

/// A pinned person cannot wait, so a car is kept for them from so many seconds before they get in.
constexpr double keptForPins = 20;

/// Which ways people want to go from one stop, and whether anyone wants to get off there.
struct Calls {
    bool up = false;
    bool down = false;
    bool out = false;

    bool toward(int direction) const { return direction > 0 ? up : direction < 0 && down; }
    bool any() const { return up || down || out; }
};

int directionOf(const Ride& ride) {
    return ride.to > ride.from ? 1 : -1;
}

/// One step of one lift.
class Operator {
public:
    /// `riders` are all who have a ride in any lift.
    Operator(LiftWork world, std::size_t index, const People& riders)
        : _world(world), _index(index), _shaft(world.building().shafts()[index]), _car(world.cars()[index]),
          _riders(riders), _calls(_shaft.stops.size()) {
        std::erase_if(_car.passengers,
                      [&](BodyIndex body) { return !world.taskOf(body).isPresent() || !isInside(body); });
        for (const BodyIndex body : riders)
            if (const Ride& ride = rideOf(body); ride.shaft == index && ride.isCalledIn)
                _calls[ride.to].out = true;
            else if (ride.shaft == index && hasCalled(body))
                (directionOf(ride) > 0 ? _calls[ride.from].up : _calls[ride.from].down) = true;
    }

    void run() {
        _car.lastZ = _car.z;
        if (_world.steps() % stepsIn(0.5) == 0)
            lookForPins();
        if (_car.pinned != nobody && _world.taskOf(_car.pinned).isPresent() && _world.isPinned(_car.pinned))
            followPin();
        else if (_car.phase == Phase::Shut)
            answerCalls();
        else if (_car.phase == Phase::Open)
            exchangePeople();
        else if (_car.phase == Phase::Moving)
            travel();
        workDoor();
        for (const BodyIndex body : _car.passengers)
            _world.taskOf(body).way.pacing.halts = !isCalledIn(body);
    }

private:
    const Ride& rideOf(BodyIndex body) const { return *_world.taskOf(body).way.ride; }
    bool isCalledIn(BodyIndex body) const { return rideOf(body).isCalledIn && rideOf(body).shaft == _index; }
    bool isInside(BodyIndex body) const { return contains(_shaft.outline, _world.positionOf(body)); }
    bool isInDoor(BodyIndex body) const {
        return distance(_shaft.door, _world.positionOf(body)) <
               _world.radiusOf(body) - ContactSolver::tolerance;
    }
    bool wantsOut(BodyIndex body) const {
        return !isCalledIn(body) &&
               (_world.taskOf(body).is(Task::Walking) || _world.instinctOf(body).isRunning());
    }
    bool hasRoom() const { return std::ssize(_car.passengers) < _shaft.capacity; }
    PatchIndex level() const { return _shaft.stops[_car.stop].level; }

    bool hasCalled(BodyIndex body) const {
        const Way& way = _world.taskOf(body).way;
        return way.doorstep == Doorstep::Waiting || (!way.needsRoute && _world.stanceOf(body).toGo < 2);
    }

    /// Those in the car or in its door, while it is at a stop.
    People occupants() const {
        const Box near = boundsOf(_shaft.outline.outline).grown(_world.compiled()->largestRadius());
        People people;
        for (const BodyIndex body : _world.present())
            if (near.contains(_world.positionOf(body)) && _world.patchOf(body) == level() &&
                (isInside(body) || isInDoor(body)))
                people.push_back(body);
        return people;
    }

    bool isWantedBeyond(int direction) const {
        return std::any_of(direction > 0 ? _calls.begin() + _car.stop + 1 : _calls.begin(),
                           direction > 0 ? _calls.end() : _calls.begin() + _car.stop,
                           std::mem_fn(&Calls::any));
    }

    void chooseDirection() {
        const int onward = _car.direction;
        const int other = onward != 0                                                               ? -onward
                          : _calls[_car.stop].down || (!_calls[_car.stop].up && !isWantedBeyond(1)) ? -1
                                                                                                    : 1;
        _car.direction = 0;
        for (const int direction : {other, onward})
            if (direction != 0 && (isWantedBeyond(direction) || _calls[_car.stop].toward(direction)))
                _car.direction = direction;
    }

    void answerCalls() {
        chooseDirection();
        const bool isTaken = std::ranges::any_of(_calls, &Calls::out);
        if (_calls[_car.stop].out ||
            std::ranges::any_of(_car.passengers, [&](BodyIndex body) { return wantsOut(body); }) ||
            (!isTaken && hasRoom() && _calls[_car.stop].toward(_car.direction) &&
             (!isWantedBeyond(_car.direction) || _world.steps() > _car.busyAt + stepsIn(2 * doorTime)))) {
            arrive();
        } else if (_car.direction != 0 && isWantedBeyond(_car.direction)) {
            _car.stop += _car.direction;
            _car.phase = Phase::Moving;
        }
    }

    /// The next that it has to serve and can still brake for, or else the furthest that anyone has called
    /// from.
    int nextStop() const {
        const double braking = squared(_car.speed) / (2 * carAcceleration);
        int furthest = _car.stop;
        for (int stop = _car.direction > 0 ? 0 : static_cast<int>(_calls.size()) - 1;
             stop >= 0 && stop < std::ssize(_calls); stop += _car.direction) {
            if (stop != _car.stop && (_shaft.stops[stop].z - _car.z) * _car.direction <= braking)
                continue;
            if (_calls[stop].out || (hasRoom() && _calls[stop].toward(_car.direction)))
                return stop;
            furthest = _calls[stop].any() ? stop : furthest;
        }
        return furthest;
    }

    void travel() {
        _car.direction = _shaft.stops[_car.stop].z == _car.z && _car.direction != 0 ? _car.direction
                         : _shaft.stops[_car.stop].z > _car.z                       ? 1
                                                                                    : -1;
        _car.stop = nextStop();
        const double end = _shaft.stops[_car.stop].z;
        _car.speed = std::min({_shaft.speed, _car.speed + carAcceleration * TimeStep::seconds,
                               std::sqrt(2 * carAcceleration * std::abs(end - _car.z))});
        if (moveToward(end, _car.speed))
            arrive();
    }

    bool moveToward(double end, double speed) {
        const double stride = speed * TimeStep::seconds;
        _car.z = std::abs(end - _car.z) <= stride ? end : _car.z + std::copysign(stride, end - _car.z);
        return _car.z == end;
    }

    void arrive() {
        _car.speed = 0;
        _car.phase = Phase::Opening;
        for (const BodyIndex body : _car.passengers) {
            enterPatch(_world, body, level());
            _world.taskOf(body).stay.patch = level();
            if (isCalledIn(body))
                _world.taskOf(body).way.ride.edit().from = _car.stop;
        }
        _world.flight().restart();
    }

    void workDoor() {
        constexpr double stride = TimeStep::seconds / doorTime;
        _car.opening = std::clamp(
            _car.opening + (_car.phase == Phase::Opening || _car.phase == Phase::Open ? stride : -stride),
            0.0, 1.0);
        if (_car.phase == Phase::Closing && _car.opening == 0)
            _car.phase = Phase::Shut;
        if (_car.phase != Phase::Opening || _car.opening < 1)
            return;
        _car.phase = Phase::Open;
        _car.busyAt = _world.steps();
        for (const BodyIndex body : std::exchange(_car.passengers, {}))
            if (isCalledIn(body) && rideOf(body).to == _car.stop)
                endRide(_world, body);
    }

    void shutDoor(People inside) {
        std::erase_if(inside, [&](BodyIndex body) { return !isInside(body) || _world.isPinned(body); });
        for (const BodyIndex body : _riders)
            if (isCalledIn(body) && std::ranges::count(inside, body) == 0)
                endRide(_world, body);
        _car.passengers = std::move(inside);
        _car.phase = Phase::Closing;
        _car.busyAt = _world.steps();
    }

    void exchangePeople() {
        const People inside = occupants();
        bool anyLeaves = false;
        for (const BodyIndex body : inside) {
            anyLeaves = anyLeaves || wantsOut(body) || (!isCalledIn(body) && isInDoor(body));
            if (isInDoor(body) && _world.taskOf(body).keepsPlace() && _world.taskOf(body).stay.resting &&
                _world.driveOf(body) == Drive::Steered)
                goToPlace(_world, body,
                          middleOf(_shaft.door) - normalOf(_shaft.door) * (_world.radiusOf(body) + 1),
                          level());
        }
        chooseDirection();
        if (!anyLeaves)
            callPeopleIn(inside);
        if (!isAnyoneBoarding() && !anyLeaves && _world.steps() > _car.busyAt + stepsIn(shortestDwell))
            shutDoor(inside);
    }

    /// Also urges them on, and in the end leaves them behind.
    bool isAnyoneBoarding() {
        bool any = false;
        for (const BodyIndex body : _riders) {
            if (!isCalledIn(body) || (isInside(body) && !isInDoor(body)))
                continue;
            any = true;
            if (_world.steps() > _car.busyAt + stepsIn(longestBoarding))
                endRide(_world, body);
            else if (Doorstep& doorstep = _world.taskOf(body).way.doorstep; doorstep == Doorstep::Waiting)
                doorstep = Doorstep::Approaching;
        }
        return any;
    }

    /// The stop that someone who waits here would ride to, or -1 if this trip is of no use to them.
    int stopFor(BodyIndex body) const {
        const Ride& ride = rideOf(body);
        if (!_world.taskOf(body).way.ride || ride.isCalledIn || !hasCalled(body) ||
            _world.patchOf(body) != level())
            return -1;
        const int stop = _shaft.stopAt(_world.building().shafts()[ride.shaft].stops[ride.to].level);
        const Vec2 middle = middleOf(_shaft.door);
        const Disk disk = _world.diskOf(body);
        const bool isNear = ride.shaft == _index ||
                            (distance(disk.centre, middle) < sharedLobby &&
                             _world.floorOf(body).isOpen(
                                 disk.centre, middle - normalOf(_shaft.door) * disk.radius, disk.width()) &&
                             length(_shaft.door) > disk.width() + 0.05);
        return isNear && stop >= 0 && (stop - _car.stop) * _car.direction > 0 ? stop : -1;
    }

    void callPeopleIn(People aboard) {
        People waiting;
        for (const BodyIndex body : _riders)
            if (isCalledIn(body) && std::ranges::count(aboard, body) == 0)
                aboard.push_back(body);
            else if (stopFor(body) >= 0)
                waiting.push_back(body);
        std::ranges::stable_sort(
            waiting, {}, [&](BodyIndex body) { return distance(_shaft.door, _world.positionOf(body)); });
        for (const BodyIndex body : waiting) {
            if (std::ssize(aboard) >= _shaft.capacity ||
                !callIn(_world, body, {_index, _car.stop, stopFor(body)}, aboard))
                return;
            aboard.push_back(body);
            _car.busyAt = _world.steps();
        }
    }

    void lookForPins() {
        _car.pinned = nobody;
        _car.pinnedFrom = _world.time() + keptForPins;
        for (const BodyIndex body : _world.pinned()) {
            const Path& path = _world.agentOf(body).path;
            const double away =
                isInside(body) ? 0
                               : distance(_shaft.door, _world.positionOf(body)) / (path.topSpeed() + 0.01);
            for (int halves = static_cast<int>(2 * away); _world.time() + halves / 2.0 < _car.pinnedFrom;
                 ++halves)
                if (const PathKey key = path.at(_world.time() + halves / 2.0);
                    key.z && _world.building().shaftAt(key.position, *key.z) == &_shaft) {
                    _car.pinned = body;
                    _car.pinnedFrom = key.time;
                }
        }
    }

    void followPin() {
        const Path& path = _world.agentOf(_car.pinned).path;
        const auto heightAt = [&](double time) {
            return path.at(std::max(time, _car.pinnedFrom)).z.value_or(_car.z);
        };
        const double wanted = heightAt(_world.timeAfter(1));
        const int stop = _shaft.stopNearest(wanted);
        const bool waitsOpen = std::abs(_shaft.stops[stop].z - wanted) < 1e-6 &&
                               std::abs(_car.z - wanted) < 1e-6 &&
                               heightAt(_world.time() + doorTime) == wanted;
        if (!waitsOpen && _car.phase == Phase::Open)
            shutDoor(occupants());
        const double left = _car.pinnedFrom - _world.time() - doorTime;
        if (!waitsOpen && (_car.opening == 0 || left < 0)) {
            _car.phase = Phase::Moving;
            _car.speed = 0;
            _car.stop = stop;
            moveToward(wanted,
                       std::max(_shaft.speed, std::abs(wanted - _car.z) / std::max(left, TimeStep::seconds)));
        } else if (waitsOpen && _car.phase != Phase::Open && _car.phase != Phase::Opening) {
            _car.stop = stop;
            arrive();
        }
    }

    LiftWork _world;
    std::size_t _index;
    const Shaft& _shaft;
    Car& _car;
    const People& _riders;
    std::vector<Calls> _calls; ///< By stop.
};

} // namespace

void workLifts(LiftWork world) {
    if (world.cars().empty())
        return;
    People riders = world.walkers();
    for (std::size_t lift = 0; lift < world.cars().size(); ++lift) {
        std::erase_if(riders, [&](BodyIndex body) { return !world.taskOf(body).way.ride; });
        Operator(world, lift, riders).run();
    }
}

void adoptCars(Access<Environment> world) {
    const std::vector<Car> earlier = std::exchange(world.cars(), {});
    for (const Shaft& shaft : world.building().shafts()) {
        Car car{shaft.id, shaft.stops.front().z};
        if (const auto same = std::ranges::find(earlier, shaft.id, &Car::lift); same != earlier.end()) {
            car.z = std::clamp(same->z, shaft.stops.front().z, shaft.stops.back().z);
            car.stop = shaft.stopNearest(car.z);
            car.opening = same->opening;
            car.passengers = same->passengers;
            car.phase = Phase::Moving;
        }
        car.lastZ = car.z;
        world.cars().push_back(std::move(car));
    }
}

} // namespace throng
