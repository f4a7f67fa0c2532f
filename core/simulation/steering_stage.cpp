// From what each person wants and sees to what their motor is to do.

#include "core/simulation/attention.h"
#include "core/simulation/creatures/gliders.h"
#include "core/simulation/creatures/hulks.h"
#include "core/simulation/gathering.h"
#include "core/simulation/prefetching.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"
#include "core/steering/appraisal.h"
#include "core/steering/course.h"
#include "core/steering/forces.h"
#include "core/steering/lanes.h"
#include "core/steering/personal_space.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

using People = std::span<const BodyIndex>;

/// After being held up for so many seconds, people ask for way, and then shuffle.
constexpr float askAfter = 0.75F;
constexpr float shuffleAfter = 2;

/// Dodging and forces fade out over the last metre, so that they keep nobody from their goal.
constexpr double homeStretch = 1;

/// Those who flee run this much faster than is safe behind the one ahead, in m/s.
constexpr float recklessness = 2;

/// Within 0.003 of `directionAt` over the fan of courses, in a third of the time.
Vec2 turnBy(double radians) {
    return unit({15 - 6 * squared(radians), radians * (15 - squared(radians))});
}

Request steerGlider(World& world, const Hulks& hulks, BodyIndex glider) {
    const Vec2 velocity = world.work.velocities[glider] =
        glide(world, glider, hulks.largestNear(glider, farthestDodge));
    world.wake(glider);
    return {velocity == Vec2{} ? nobody : glider, 0, false, unit(velocity)};
}

/// Memory that one thread reuses from person to person.
struct Scratch {
    Sight sight;
    std::vector<BodyIndex> close;
};

/// One walker's decision.
class Steering {
public:
    Steering(World& world, const Hulks& hulks, BodyIndex person, Scratch& scratch)
        : _world(world), _hulks(hulks), _instinct(world.instincts[person]), _person(person),
          _gait(world.gaits[person]), _motor(world.motors[person]), _stance(world.stances[person]),
          _scratch(scratch), _position(world.bodies.position[person]),
          _velocity(world.bodies.velocity[person]), _radius(world.bodies.radius[person]),
          _course(rotated(_stance.wish, _motor.deviation)) {}

    /// Returns what they ask of others.
    Request decide(const Company& company) {
        const int steps =
            std::clamp<int>(static_cast<std::uint8_t>(_world.steps - _gait.decidedAt), 1, decisionPeriod);
        _seconds = static_cast<float>(static_cast<double>(steps) * Simulation::stepSeconds);
        _gait.decidedAt = static_cast<std::uint8_t>(_world.steps);
        lookRound();
        _motor.maxSpeed = static_cast<float>(_gait.maxSpeed);
        // An important goal pulls harder. A slight one lets the forces pull harder, as weak gains would
        // overshoot.
        _motor.importance = std::max(1.0F, _gait.importance);
        const Request request = _instinct.isRunning() ? rush() : goAmongOthers(company);
        keepClearOfHulks();
        if (hasToStayAlert(_world, _person))
            _world.wake(_person);
        return request;
    }

private:
    const WallIndex& walls() const { return _world.floor().walls(); }
    const CrowdView& view() const { return _world.work.view; }
    double keepRight() const { return _world.settings().keepTo == Side::Right ? 1 : -1; }
    double underway() const { return std::min(1.0, _stance.toGo / homeStretch); }

    Observer observer() const {
        return {_person, _position, earshot + _radius + _hulks.largestNear(_person, earshot)};
    }

    /// Being alert is no reason to look more often, but setting off or hurrying is.
    void lookRound() {
        const bool walks = _stance.wish != Vec2{};
        _looked = _world.isTurnOf(_person, decisionPeriod) || walks != _gait.watchful ||
                  isHurrying(_world, _person);
        if (!_looked)
            return;
        _gait.watchful = walks;
        if (!walks) {
            _gait.called = hearsCall(view(), observer());
            _world.watches[_person] = {};
            return;
        }
        _gait.called = look(view(), walls(), observer(), unit(_stance.wish + _course), _scratch.sight);
        _gait.crowdPace = static_cast<float>(
            paceAt(appraise(_scratch.sight, {_velocity, _stance.wish, _course}, _world.watches[_person])));
    }

    People close() {
        if (!_close)
            _close = listClose(view(), walls(), observer(), _scratch.close);
        return *_close;
    }

    /// Those who run give way to nobody, and the crowd does not set their pace. Pursuers do not even dodge.
    Request rush() {
        const double pace = std::min(_gait.maxSpeed, _gait.approachSpeed);
        _gait.patience = {};
        _motor.strength = static_cast<float>(std::max(5.0, 1.2 * _gait.maxSpeed));
        if (_instinct.urge == Urge::Flee && _stance.wish != Vec2{}) {
            thread(pace);
            _motor.recklessness = recklessness;
        } else {
            _motor.chosenDeviation = Vec2{1, 0};
            goStraight(_stance.wish * pace);
            ignoreForces();
        }
        return {_person, 0, true, _stance.wish};
    }

    Request goAmongOthers(const Company& company) {
        const bool stalled = _gait.patience.stalled() > askAfter;
        const bool concerned = stalled || _gait.called || _gait.courtesy.isWary();
        const auto response =
            _gait.courtesy.respond(company, _person, concerned ? close() : People{}, stalled, _seconds);
        _motor.strength = 0;
        if (_stance.wish == Vec2{})
            stand();
        else
            walk(response);
        if (response.velocity) {
            if (_stance.settled)
                comeOutIfCornered(_world, _person);
            goStraight(capped(*response.velocity, _gait.maxSpeed));
            ignoreForces();
        }
        return response.request;
    }

    void stand() {
        _motor.deviation = _motor.chosenDeviation = Vec2{1, 0};
        const Vec2 drift = isAtGathering(_world, _person) ? easeApart(_world, _person, close()) : Vec2{};
        if (drift != Vec2{} && !_gait.courtesy.isWary())
            _world.progress[_person].place = _position;
        goStraight(drift);
        ignoreForces();
    }

    void walk(const Courtesy::Response& response) {
        const double pace = std::min(_gait.maxSpeed * _gait.crowdPace, _gait.approachSpeed);
        thread(pace);
        _gait.lane = _stance.lane;
        if (_looked)
            _gait.lane =
                _stance.turn.exists() ? laneAmong(_world.bodies, _world.stances, _person, close()) : 0;
        watchProgress(pace, response);
        if (!_instinct.inCharge && (_stance.toGo < nearEnough || isAtGathering(_world, _person)))
            joinGathering(_world, _person, close());
    }

    /// Sets the motor to follow the route through the crowd.
    void thread(double pace) {
        if (_looked)
            _motor.chosenDeviation = chooseCourse(pace);
        const double heed = underway() / std::min(1.0F, _gait.importance);
        Vec2 leaning = wallRepulsion(walls(), _position, _radius, _course);
        if (_gait.knowsPeople)
            leaning += acquaintances();
        _motor.aim = _stance.wish;
        _motor.pace = static_cast<float>(pace);
        _motor.recklessness = 0;
        _motor.heed = static_cast<float>(heed);
        _motor.leaning = leaning * (_world.settings().repulsion * heed);
    }

    void goStraight(Vec2 velocity) {
        _motor.aim = unit(velocity);
        _motor.pace = static_cast<float>(length(velocity));
        _motor.recklessness = Motor::heedless;
    }

    void ignoreForces() {
        _motor.heed = 0;
        _motor.leaning = {};
    }

    void keepClearOfHulks() {
        if (_hulks.empty())
            return;
        const Vec2 wanted =
            (_motor.recklessness == Motor::heedless ? Vec2(_motor.aim) : _course) * _motor.pace;
        if (const auto evasion =
                evade(_world.floor(), {{_position, _radius}, _velocity, _gait.maxSpeed, keepRight()}, wanted,
                      _hulks.before(_person, _motor.pace))) {
            goStraight(*evasion);
            _world.wake(_person);
        }
    }

    Vec2 chooseCourse(double pace) {
        if (_gait.patience.stalled() > shuffleAfter) // for the balance that nothing else upsets
            return directionAt(_gait.dice.uniform(-0.6, 0.6));
        const double speed =
            std::max(pace, std::min(0.65, _gait.maxSpeed)); // at a crawl, all ways look alike
        const Vec2 skirt =
            isAtGathering(_world, _person) ? directionAt(skirtGathering(_world, _person)) : Vec2{1, 0};
        const Outlook outlook{rotated(_stance.wish, skirt),        _course,    _radius, speed,
                              std::min(3.0, _stance.toGo / speed), keepRight()};
        return rotated(skirt, turnBy(chooseDeviation(_scratch.sight, outlook) * underway()));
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
        _gait.patience.note(moment, _seconds, _gait.dice);
    }

    Vec2 acquaintances() const {
        const Agent& role = _world.agentOf(_person);
        Vec2 force;
        for (const Acquaintance& known : role.knows) {
            const BodyIndex other = _world.script->bodyOf(known.person);
            if (other == nobody || !std::ranges::binary_search(_world.present, other))
                continue;
            const Vec2 there = _world.bodies.position[other];
            if (distance(_position, there) < acquaintanceRange &&
                _world.floor().isOpen(_position, there, 1e-3))
                force += acquaintanceForce(there - _position, known.attraction * role.friendliness);
        }
        return force;
    }

    World& _world;
    const Hulks& _hulks;
    const Instinct& _instinct;

    BodyIndex _person;
    Gait& _gait;
    Motor& _motor;
    const Stance& _stance;
    Scratch& _scratch;
    Vec2 _position;
    Vec2 _velocity;
    double _radius;
    Vec2 _course;
    float _seconds = 0; ///< Since their last decision.
    bool _looked = false;
    std::optional<People> _close;
};

} // namespace

void steer(World& world) {
    Workspace& work = world.work;
    work.velocities.resize(world.requests.size());
    if (work.deciding.empty())
        return;
    work.requests.resize(work.deciding.size());
    const Company company{world.graph(), world.bodies, world.stances, world.requests, world.routes};
    const Hulks hulks(world);
    const auto prefetchStateOf = [&](BodyIndex body) {
        prefetchAll(world.gaits[body], world.motors[body], world.watches[body], world.stances[body],
                    world.instincts[body], world.roles[body], world.progress[body], world.requests[body],
                    work.view.glimpses[body], work.view.manners[body]);
        prefetchAll(world.bodies.position[body], world.bodies.velocity[body], world.bodies.radius[body],
                    world.bodies.bounce[body]);
    };
    forEachDecider(world, prefetchStateOf, prefetchSurroundingsOf, [&](std::size_t i) {
        thread_local Scratch scratch;
        const BodyIndex body = work.deciding[i];
        work.requests[i] = world.glides(body) ? steerGlider(world, hulks, body)
                                              : Steering(world, hulks, body, scratch).decide(company);
    });
    forEachBatch(work.deciding.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            world.requests[work.deciding[i]] = work.requests[i];
    });
}

} // namespace throng
