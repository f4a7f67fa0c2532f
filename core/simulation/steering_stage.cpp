// From what each person wants and sees to the velocity that they mean to take.

#include "core/simulation/creatures/gliders.h"
#include "core/simulation/creatures/hulks.h"
#include "core/simulation/gathering.h"
#include "core/simulation/itinerary.h"
#include "core/simulation/parallel.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"
#include "core/steering/course.h"
#include "core/steering/forces.h"
#include "core/steering/lanes.h"
#include "core/steering/perception.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

using People = std::span<const BodyIndex>;

constexpr double seconds = Simulation::stepSeconds;

constexpr double usualSpeed = 1.34;

/// Steps between two choices of course.
constexpr int coursePeriod = 4;

/// After being held up for so many seconds, people ask for way, and then shuffle.
constexpr float askAfter = 0.5F;
constexpr float shuffleAfter = 2;

/// Dodging and forces fade out over the last metre, so that they keep nobody from their goal.
constexpr double homeStretch = 1;

/// Those who flee run this much faster than is safe behind the one ahead, in m/s.
constexpr double recklessness = 2;

/// The widest gap to another body that one step could close.
double stepGapOf(const World& world, const Hulks& hulks, BodyIndex body) {
    return (world.bodies.speedLimit[body] + hulks.topSpeed()) * seconds + 0.001;
}

bool glides(const World& world, BodyIndex body) {
    return world.behaviourOf(body).locomotion == Locomotion::Glides;
}

/// People pay no heed to birds and insects, and leave the dodging to them.
void overlookTheSlight(World& world) {
    constexpr double slightMass = 2;
    for (const BodyIndex body : world.wildlife.restless ? People(world.steered) : People{})
        if (world.bodies.mass[body] < slightMass && glides(world, body))
            world.work.view.calling[world.work.slots[body]] = -1;
}

void steerGlider(World& world, const Hulks& hulks, BodyIndex glider,
                 std::vector<ContactSolver::Contact>& contacts) {
    const double gap = stepGapOf(world, hulks, glider);
    const double largest = hulks.largestNear(glider, std::max(gap, farthestDodge));
    const SearchGrid& grid = world.work.view.grid;
    thread_local std::vector<BodyIndex> near;
    near.clear();
    grid.forEachRun(boxAround(world.bodies.position[glider], world.bodies.radius[glider] + largest + gap),
                    [&](std::uint32_t first, std::uint32_t end) {
                        std::remove_copy(grid.order().begin() + first, grid.order().begin() + end,
                                         std::back_inserter(near), glider);
                    });
    ContactSolver::findContacts(world.bodies, world.floor().walls(), glider, near, seconds, contacts);
    const Vec2 velocity = world.work.velocities[glider] = glide(world, glider, largest);
    world.work.requests[glider] = {velocity == Vec2{} ? nobody : glider, 0, false, unit(velocity)};
}

/// One walker's turn in the stage.
class Steering {
public:
    Steering(World& world, const Hulks& hulks, BodyIndex person, Surroundings& around)
        : _world(world), _hulks(hulks), _instinct(world.instincts[person]), _person(person),
          _slot(world.work.slots[person]), _gait(world.gaits[_person]), _stance(world.stances[_person]),
          _around(around), _position(world.bodies.position[_person]),
          _velocity(world.bodies.velocity[_person]), _radius(world.bodies.radius[_person]) {}

    void run(const Company& company, std::vector<ContactSolver::Contact>& contacts) {
        _course = rotated(_stance.wish, _gait.deviation);
        sense(_world.work.view, walls(), {_slot, _position, _course}, ranges(), _around);
        ContactSolver::findContacts(_world.bodies, walls(), _person, _around.withinStep, seconds, contacts);

        if (_instinct.isRunning()) {
            rush();
            return;
        }
        const bool stalled = _gait.patience.stalled() > askAfter;
        const bool concerned = stalled || _around.called || _gait.courtesy.isWary();
        const auto response =
            _gait.courtesy.respond(company, _person, concerned ? close() : People{}, stalled, seconds);
        _world.work.requests[_person] = response.request;
        Vec2 wanted = _stance.wish == Vec2{} ? stand() : walk(response);
        if (_stance.settled && response.velocity)
            comeOutIfCornered(_world, _person);
        if (response.velocity)
            wanted = capped(*response.velocity, _gait.maxSpeed);
        wanted = clearOfHulks(wanted);
        control(wanted, response.velocity || _stance.wish == Vec2{} ? Vec2{} : forces(wanted));
    }

private:
    const Script& script() const { return *_world.script; }
    const WallIndex& walls() const { return _world.floor().walls(); }

    Ranges ranges() const {
        const double stepGap = stepGapOf(_world, _hulks, _person);
        const double gap = std::max(stepGap, Courtesy::earshot);
        return {stepGap, Courtesy::earshot, gap + _radius + _hulks.largestNear(_person, gap)};
    }

    double keepRight() const { return _world.settings().keepTo == Side::Right ? 1 : -1; }

    /// Those who run give way to nobody, and the crowd does not set their pace. Pursuers do not even dodge.
    void rush() {
        const bool flees = _instinct.urge == Urge::Flee;
        const double pace = std::min(_gait.maxSpeed, _gait.approachSpeed);
        _gait.patience = {};
        if (_world.isTurnOf(_person, coursePeriod))
            _gait.chosenDeviation = flees ? chooseCourse(pace) : Vec2{1, 0};
        easeIntoCourse();
        _world.work.requests[_person] = {_person, 0, true, _stance.wish};
        const Vec2 wanted =
            clearOfHulks(_course * (flees ? std::min(pace, _around.freeSpeed + recklessness) : pace));
        control(wanted, flees ? forces(wanted) : Vec2{});
    }

    Vec2 clearOfHulks(Vec2 wanted) {
        if (_hulks.empty())
            return wanted;
        return evade(_world.floor(), {{_position, _radius}, _velocity, _gait.maxSpeed, keepRight()}, wanted,
                     _hulks.before(_person, length(wanted)))
            .value_or(wanted);
    }

    void easeIntoCourse() {
        const Vec2 change = _gait.chosenDeviation - _gait.deviation;
        _gait.deviation = lengthSquared(change) < 1e-8
                              ? _gait.chosenDeviation
                              : unit(_gait.deviation + change * (seconds / 0.2), {1, 0});
    }

    People close() {
        thread_local std::vector<BodyIndex> list;
        if (!std::exchange(_listed, true))
            listClose(_world.work.view, walls(), {_slot, _position, _course}, ranges(), list);
        return list;
    }

    Vec2 stand() {
        _gait.deviation = _gait.chosenDeviation = {1, 0};
        Progress& progress = _world.progress[_person];
        const Vec2 drift = easeApart(_world, _person, isAtGathering(_world, _person) ? close() : People{});
        if (drift != Vec2{} && !_gait.courtesy.isWary())
            progress.place = _position;
        return drift;
    }

    Vec2 walk(const Courtesy::Response& response) {
        const double pace = std::min(_gait.maxSpeed * paceAt(_around.densityAhead), _gait.approachSpeed);
        _gait.lane = _stance.lane;
        if (_world.isTurnOf(_person, coursePeriod)) {
            _gait.chosenDeviation = chooseCourse(pace);
            _gait.lane =
                _stance.turn.exists() ? laneAmong(_world.bodies, _world.stances, _person, close()) : 0;
        }
        easeIntoCourse();
        watchProgress(pace, response);
        if (!_instinct.inCharge && (_stance.toGo < nearEnough || isAtGathering(_world, _person)))
            joinGathering(_world, _person, close());
        return _course * std::min(pace, _around.freeSpeed);
    }

    double underway() const { return std::min(1.0, _stance.toGo / homeStretch); }

    Vec2 chooseCourse(double pace) {
        if (_gait.patience.stalled() > shuffleAfter) // for the balance that nothing else upsets
            return directionAt(_gait.dice.uniform(-0.6, 0.6));
        const double speed =
            std::max(pace, std::min(0.65, _gait.maxSpeed)); // at a crawl, all ways look alike
        const Vec2 skirt =
            isAtGathering(_world, _person) ? directionAt(skirtGathering(_world, _person)) : Vec2{1, 0};
        const Observer observer{_slot, _position, rotated(_stance.wish, skirt)};
        const Outlook outlook{speed, std::min(3.0, _stance.toGo / speed), _course, keepRight()};
        return rotated(
            skirt, directionAt(chooseDeviation(_world.work.view, walls(), observer, outlook) * underway()));
    }

    void watchProgress(double pace, const Courtesy::Response& response) {
        const double headway = dot(_velocity, unit(_stance.wish + _course));
        Patience::Moment moment{_stance.precedence.toGo};
        moment.heldUp = headway < 0.25 * std::min(pace, 1.0) && !response.velocity;
        moment.unhindered = headway > 0.7 * _gait.maxSpeed;
        moment.goesFirst = response.goesFirst;
        for (const BodyIndex other : _gait.patience.futile() > 2 ? close() : People{})
            if (_world.stances[other].wish != Vec2{})
                moment.othersFutile = std::min(moment.othersFutile, _world.stances[other].futile);
        _gait.patience.note(moment, seconds, _gait.dice);
    }

    Vec2 acquaintances() const {
        const Agent& role = _world.agentOf(_person);
        Vec2 force;
        for (const Acquaintance& known : role.knows) {
            const BodyIndex other = script().bodyOf(known.person);
            if (other == nobody || !std::ranges::binary_search(_world.present, other))
                continue;
            const Vec2 there = _world.bodies.position[other];
            if (distance(_position, there) < acquaintanceRange &&
                _world.floor().isOpen(_position, there, 1e-3))
                force += acquaintanceForce(there - _position, known.attraction * role.friendliness);
        }
        return force;
    }

    /// An important goal pulls harder. A slight one lets the forces pull harder, as weak gains would
    /// overshoot.
    PdController::Gains gains() const {
        const double scale = std::max(1.0, _gait.importance);
        return {_world.settings().kp * scale, _world.settings().kv * scale};
    }

    Vec2 forces(Vec2 wanted) const {
        const double scale = underway() / std::min(1.0, _gait.importance);
        Vec2 others = capped(_around.crowding * scale, 2) + capped(_around.anticipation * scale, 4);
        // Others can slow someone down, but never hold them still or drive them back.
        const double braking = -dot(others, _course);
        others += _course * std::max(0.0, braking - gains().kv * std::max(0.0, dot(_velocity, _course)));
        Vec2 leaning = wallRepulsion(walls(), _position, _radius, _course);
        if (_gait.knowsPeople)
            leaning += acquaintances();
        // Walls and known people stay well below the pull of the goal, so that it is still reached.
        return others +
               capped(leaning * (_world.settings().repulsion * scale), 0.55 * gains().kv * length(wanted));
    }

    /// In m/s². Little from a standstill, where a quick change of direction would look like a tremor.
    double strength() const {
        if (_instinct.isRunning())
            return std::max(5.0, 1.2 * _gait.maxSpeed);
        return std::max(1.0, _gait.maxSpeed / usualSpeed) * std::min(4.0, 0.8 + 4.5 * length(_velocity));
    }

    void control(Vec2 wanted, Vec2 forces) {
        if (wanted == Vec2{})
            _gait.controller.reset();
        const Vec2 acceleration = _gait.controller.acceleration(gains(), wanted - _velocity, forces, seconds);
        Vec2 velocity = capped(_velocity + capped(acceleration, strength()) * seconds, _gait.maxSpeed);
        if (wanted == Vec2{} && length(velocity) < std::max(_world.settings().epsilon, 1e-3))
            velocity = {};
        _gait.controller.advance(wanted - velocity, seconds);
        _world.work.velocities[_person] = velocity;
    }

    World& _world;
    const Hulks& _hulks;
    const Instinct& _instinct;

    BodyIndex _person;
    std::uint32_t _slot;
    Gait& _gait;
    const Stance& _stance;
    Surroundings& _around;
    Vec2 _position;
    Vec2 _velocity;
    double _radius;
    Vec2 _course;
    bool _listed = false;
};

} // namespace

void steer(World& world) {
    Workspace& work = world.work;
    work.requests.assign(world.requests.size(), {});
    work.velocities.resize(world.requests.size());
    work.contactsByBatch.resize(std::max<std::size_t>(1, batchesFor(world.steered.size())));
    const Company company{world.graph(), world.bodies, world.stances, world.requests, world.routes};
    overlookTheSlight(world);
    const Hulks hulks(world);
    forEachBatch(world.steered.size(), [&](std::size_t first, std::size_t end) {
        thread_local Surroundings around;
        auto& contacts = work.contactsByBatch[first / batchSize];
        contacts.clear();
        for (std::size_t i = first; i < end; ++i)
            if (const BodyIndex body = world.steered[i]; glides(world, body))
                steerGlider(world, hulks, body, contacts);
            else
                Steering(world, hulks, body, around).run(company, contacts);
    });
    world.requests.swap(work.requests);
}

} // namespace throng
