// From what each person wants and sees to the velocity that they mean to take.

#include "core/simulation/gathering.h"
#include "core/simulation/itinerary.h"
#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"
#include "core/steering/forces.h"
#include "core/steering/lanes.h"
#include "core/steering/perception.h"
#include "core/steering/tune.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double seconds = Simulation::stepSeconds;

/// Steps between two choices of course.
constexpr int coursePeriod = 4;

/// One person's turn in the stage.
class Steering {
public:
    Steering(World& world, std::uint32_t slot, Surroundings& around)
        : _world(world), _person(world.work.view.grid.order()[slot]), _slot(slot),
          _gait(world.gaits[_person]), _stance(world.stances[_person]), _around(around),
          _position(world.bodies.position[_person]), _velocity(world.bodies.velocity[_person]),
          _radius(world.bodies.radius[_person]) {}

    void run(const Company& company, std::vector<ContactSolver::Contact>& contacts) {
        _course = _gait.deviation == 0 ? _stance.wish : rotated(_stance.wish, directionAt(_gait.deviation));
        const double reach = (_world.bodies.speedLimit[_person] + 1.05 * script().topSpeed()) * seconds;
        const double gap = std::max(Courtesy::earshot, reach);
        sense(_world.work.view, walls(), {_slot, _position, _course}, gap,
              gap + _radius + script().largestRadius(), _around);
        ContactSolver::findContacts(_world.bodies, walls(), _person, _around.withinReach, seconds, contacts);

        const auto response = _gait.courtesy.respond(company, _person, _around.close,
                                                     _gait.patience.stalled() > TUNE(STALL, 0.779), seconds);
        _world.work.requests[_person] = response.request;
        Vec2 wanted = _stance.wish == Vec2{} ? stand() : walk(response);
        if (_stance.settled)
            comeOutIfCornered(_world, _person);
        if (response.velocity)
            wanted = capped(*response.velocity, _gait.maxSpeed);
        control(wanted, response.velocity || _stance.wish == Vec2{} ? Vec2{} : forces(wanted));
    }

private:
    const Script& script() const { return *_world.script; }
    const WallIndex& walls() const { return script().floor().walls(); }

    Vec2 stand() {
        _gait.deviation = _gait.chosenDeviation = 0;
        Progress& progress = _world.progress[_person];
        const Vec2 drift = easeApart(_world, _person, _around.close);
        if (drift != Vec2{} && !_gait.courtesy.isWary())
            progress.place = _position;
        return drift;
    }

    Vec2 walk(const Courtesy::Response& response) {
        const double pace =
            std::min(_gait.maxSpeed * paceAt(_around.densityAhead), approachSpeed(_world, _person));
        _gait.lane = _stance.lane;
        if (_world.isTurnOf(_person, coursePeriod)) {
            chooseCourse(pace);
            _gait.lane = laneAmong(_world.bodies, _world.stances, _person, _around.close);
        }
        _gait.deviation += (_gait.chosenDeviation - _gait.deviation) * TUNE(SMOOTH, 0.157);
        if (std::abs(_gait.deviation) < 1e-4)
            _gait.deviation = 0;
        watchProgress(pace, response);
        joinGathering(_world, _person, _around.close);
        return _course * std::min(pace, _around.freeSpeed);
    }

    void chooseCourse(double pace) {
        const double speed = std::max(pace, std::min<double>(TUNE(FANSPEED, 0.696), _gait.maxSpeed));
        const Outlook outlook{speed, std::min<double>(TUNE(HORIZON, 3), _stance.toGo / speed),
                              _gait.deviation, _world.settings().keepTo == Side::Right ? 1.0 : -1.0};
        _gait.chosenDeviation =
            chooseDeviation(_world.work.view, walls(), {_slot, _position, _stance.wish}, outlook) *
            std::min(1.0, _stance.toGo / 1.0);
        if (_gait.patience.stalled() >
            TUNE(SHUFFLE, 1)) // a shuffle, for the balance that nothing else upsets
            _gait.chosenDeviation = _gait.dice.uniform(-0.6, 0.6);
    }

    void watchProgress(double pace, const Courtesy::Response& response) {
        const double headway = dot(_velocity, _stance.wish);
        Patience::Moment moment{_stance.precedence.toGo};
        moment.heldUp = headway < TUNE(HELD, 0.171) * std::min(pace, 1.0) && !response.velocity;
        moment.unhindered = headway > 0.7 * _gait.maxSpeed;
        moment.goesFirst = response.goesFirst;
        for (const BodyIndex other : _around.close)
            if (_world.stances[other].wish != Vec2{})
                moment.othersFutile = std::min(moment.othersFutile, _world.stances[other].futile);
        _gait.patience.note(moment, seconds, _gait.dice);
        std::optional<double>& stuckSince = _world.progress[_person].stuckSince;
        if (_gait.patience.futile() >= Patience::limit && !stuckSince)
            stuckSince = std::max(0.0, static_cast<double>(_world.steps) * seconds - Patience::limit);
        else if (_gait.patience.futile() == 0 && stuckSince)
            stuckSince.reset();
    }

    Vec2 acquaintances() const {
        const Agent& role = *script().roleOf(_person);
        Vec2 force;
        for (const Acquaintance& known : role.knows) {
            const BodyIndex other = script().memberWith(known.person);
            if (other == nobody || !std::ranges::binary_search(_world.present, other))
                continue;
            const Vec2 there = _world.bodies.position[other];
            if (distance(_position, there) < acquaintanceRange &&
                script().floor().isOpen(_position, there, 1e-3))
                force += acquaintanceForce(there - _position, known.attraction * role.friendliness);
        }
        return force;
    }

    Vec2 forces(Vec2 wanted) const {
        const Settings& settings = _world.settings();
        const double pull = gains().kv * length(wanted);
        const double underway = std::min(1.0, _stance.toGo / 1.0);
        Vec2 others =
            capped(_around.crowding * TUNE(CROWDF, 0.595), 2) + capped(_around.anticipation * TUNE(ANTF, 2.47), 2);
        others = others * underway;
        // Others can slow someone down, but never hold them still or drive them back.
        const double braking = -dot(others, _course);
        others += _course * std::max(0.0, braking - gains().kv * std::max(0.0, dot(_velocity, _course)));
        // Walls and known people bend a path by 35 degrees at most, so that it still gets there.
        Vec2 leaning = wallRepulsion(walls(), _position, _radius, _course);
        if (_gait.knowsPeople)
            leaning += acquaintances();
        return others + capped(leaning * (settings.repulsion * underway), 0.55 * pull);
    }

    PdController::Gains gains() const {
        const Progress& progress = _world.progress[_person];
        const double importance = progress.phase == Phase::Walking ? progress.target.importance : 1;
        return {_world.settings().kp * importance, _world.settings().kv * importance};
    }

    void control(Vec2 wanted, Vec2 forces) {
        if (wanted == Vec2{})
            _gait.controller.reset();
        const Vec2 acceleration = _gait.controller.acceleration(gains(), wanted - _velocity, forces, seconds);
        const double strength = std::max(1.0, _gait.maxSpeed / 1.34) *
                                std::min<double>(TUNE(AMAX, 4), TUNE(AMIN, 0.8) + 6 * length(_velocity));
        Vec2 velocity = capped(_velocity + capped(acceleration, strength) * seconds, _gait.maxSpeed);
        if (wanted == Vec2{} && length(velocity) < std::max(_world.settings().epsilon, 1e-3))
            velocity = {};
        _gait.controller.advance(wanted - velocity, seconds);
        _world.work.velocities[_person] = velocity;
    }

    World& _world;
    BodyIndex _person;
    std::uint32_t _slot;
    Gait& _gait;
    const Stance& _stance;
    Surroundings& _around;
    Vec2 _position;
    Vec2 _velocity;
    double _radius;
    Vec2 _course;
};

} // namespace

void steer(World& world) {
    Workspace& work = world.work;
    work.requests.assign(world.requests.size(), {});
    work.velocities.resize(world.requests.size());
    work.contactsByBatch.resize(std::max<std::size_t>(1, batchesFor(world.present.size())));
    const Company company{world.script->graph(), world.bodies, world.stances, world.requests, world.routes};
    forEachBatch(world.present.size(), [&](std::size_t first, std::size_t end) {
        thread_local Surroundings around;
        auto& contacts = work.contactsByBatch[first / batchSize];
        contacts.clear();
        for (std::size_t slot = first; slot < end; ++slot)
            Steering(world, slot, around).run(company, contacts);
    });
    world.requests.swap(work.requests);
}

} // namespace throng
