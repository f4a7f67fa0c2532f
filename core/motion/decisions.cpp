// From what each person wants and sees to what their motor is to do.

#include "core/creatures/gliders.h"
#include "core/motion/fidgeting.h"
#include "core/motion/footing.h"
#include "core/motion/hazards.h"
#include "core/motion/lively_walk.h"
#include "core/motion/stages.h"
#include "core/state/prefetching.h"
#include "core/state/whereabouts.h"
#include "core/steering/appraisal.h"
#include "core/steering/course.h"
#include "core/steering/forces.h"
#include "core/steering/lanes.h"
#include "core/steering/personal_space.h"
#include "core/tasks/attention.h"
#include "core/tasks/gathering.h"
#include "core/tasks/staying.h"
#include "core/tasks/zoning.h"
#include "geometry/portable_math.h"

#include <utility>

namespace throng {
namespace {

using People = std::span<const BodyIndex>;

/// After being held up for so many seconds, people ask for way, and then shuffle.
constexpr float askAfter = 0.75F;
constexpr float shuffleAfter = 2;

/// Dodging and forces fade out over the last metre, so that they keep nobody from their goal.
constexpr double homeStretch = 1;

/// A new course that is within so many radians of the last one needs no second thought.
constexpr double slightTurn = 0.25;

/// Those who flee run this much faster than is safe behind the one ahead, in m/s.
constexpr float recklessness = 2;

/// Within 0.003 of `directionAt` over the fan of courses, in a third of the time.
Vec2 turnBy(double radians) {
    return unit({15 - 6 * squared(radians), radians * (15 - squared(radians))});
}

Request steerGlider(Deciding world, const Hazards& hazards, BodyIndex glider) {
    const Vec2 velocity = world.intended()[glider] =
        glide(world, glider, hazards.largestNear(glider, farthestDodge));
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
    Steering(Deciding world, const Hazards& hazards, BodyIndex body, Scratch& scratch)
        : _world(world), _hazards(hazards), _instinct(world.instinctOf(body)), _body(body),
          _state(world.steeringOf(body)), _motor(world.motors()[body]), _stance(world.stanceOf(body)),
          _scratch(scratch), _position(world.positionOf(body)), _velocity(world.velocityOf(body)),
          _radius(world.radiusOf(body)), _course(rotated(_stance.wish, _motor.deviation)) {}

    /// Returns what they ask of others.
    Request decide(const Company& company) {
        // Whoever sets off after a doze has not been held up for that long.
        const bool setsOff = isDozingInPlace(_world, _body) && _stance.wish != Vec2{};
        const int steps = std::clamp<int>(static_cast<std::uint8_t>(_world.steps() - _state.decidedAt), 1,
                                          setsOff ? 1 : periodOf(_world, _body));
        _seconds = static_cast<float>(static_cast<double>(steps) * TimeStep::seconds);
        _state.decidedAt = static_cast<std::uint8_t>(_world.steps());
        if (_stance.wish != Vec2{} && !_world.building().isFlat())
            _ground = groundPaceOf(_world, _body);
        lookRound();
        _motor.maxSpeed = static_cast<float>(_state.maxSpeed) + _state.carried;
        // An important goal pulls harder. A slight one lets the forces pull harder, as weak gains would
        // overshoot.
        _motor.importance = std::max(1.0F, _state.importance);
        const Request request = _instinct.isRunning() ? rush() : goAmongOthers(company);
        keepClearOfHazards();
        if (_state.carried > 0)
            ride();
        _world.dozes()[_body] =
            _stance.settled && !_hazards.empty() ? 0 : turnsToDoze(_world, _body, _keepsCourse);
        if (hasToStayAlert(_world, _body))
            _world.wake(_body);
        return request;
    }

private:
    const WallIndex& walls() const { return _world.floorOf(_body).walls(); }
    const CrowdView& view() const { return _world.view(); }
    double keepRight() const { return _world.settings().keepTo == Side::Right ? 1 : -1; }
    double underway() const { return std::min(1.0, _stance.toGo / homeStretch); }

    Observer observer() const {
        return {_body, _position, earshot + _radius + _hazards.largestNear(_body, earshot)};
    }

    /// Being alert is no reason to look more often, but setting off or hurrying is.
    void lookRound() {
        const bool walks = _stance.wish != Vec2{};
        _looked =
            _world.isTurnOf(_body, decisionPeriod) || walks != _state.watchful || isHurrying(_world, _body);
        if (!_looked)
            return;
        _state.watchful = walks;
        _state.halted = _state.halted && walks;
        if (!walks) {
            _state.called = hearsCall(view(), observer());
            _world.watches()[_body] = {};
            return;
        }
        _state.called = look(view(), walls(), observer(), unit(_stance.wish + _course), _scratch.sight);
        const bool inFile = !_world.map()->isSingle() && walksInFile(_world, _body);
        const BodyIndex awaited = inFile ? awaitedInFile(_world, _body, _scratch.sight) : nobody;
        _state.halted = awaited != nobody;
        if (_state.halted) {
            _state.patience.waitBehind(_world.stanceOf(awaited).futile);
            _state.crowdPace = 0;
            _world.watches()[_body] = {};
            return;
        }
        const CrowdAhead ahead =
            appraise(_scratch.sight, {_velocity, _stance.wish, _course}, _world.watches()[_body]);
        _state.crowdPace = static_cast<float>(paceBehind(ahead, _state.maxSpeed));
        if (inFile)
            _state.crowdPace =
                std::min(_state.crowdPace, static_cast<float>(speedInFile(_world, _body, _scratch.sight) /
                                                              (_state.maxSpeed * _ground.inCrowd)));
    }

    People close() {
        if (!_close)
            _close = listClose(view(), walls(), observer(), _scratch.close);
        return *_close;
    }

    /// Those who run give way to nobody, and the crowd does not set their pace. Pursuers do not even dodge.
    Request rush() {
        const double pace = std::min(_state.maxSpeed * _ground.alone, _state.approachSpeed);
        _state.patience = {};
        stopFidgeting();
        _motor.strength = static_cast<float>(std::max(5.0, 1.2 * _state.maxSpeed));
        if (_instinct.urge == Urge::Flee && _stance.wish != Vec2{}) {
            thread(pace);
            _motor.recklessness = recklessness;
        } else {
            _motor.chosenDeviation = Vec2{1, 0};
            goStraight(_stance.wish * pace);
            ignoreForces();
        }
        return {_body, 0, true, _stance.wish};
    }

    Request goAmongOthers(const Company& company) {
        const bool stalled = _state.patience.stalled() > askAfter;
        const bool concerned = stalled || _state.called || _state.courtesy.isWary();
        const auto response =
            _state.courtesy.respond(company, _body, concerned ? close() : People{}, stalled, _seconds);
        _motor.strength = 0;
        if (_stance.wish == Vec2{})
            stand();
        else if (_state.halted)
            halt();
        else if (_state.lively)
            walkLively(response);
        else
            walk(response, _state.crowdPace);
        if (response.velocity) {
            stopFidgeting();
            _motor.strength = 0;
            if (_stance.settled)
                comeOutIfCornered(_world, _body);
            goStraight(capped(*response.velocity, _state.maxSpeed));
            ignoreForces();
        }
        return response.request;
    }

    void stand() {
        _motor.deviation = _motor.chosenDeviation = Vec2{1, 0};
        const Vec2 drift = isAtGathering(_world, _body) ? easeApart(_world, _body, close()) : Vec2{};
        if (drift != Vec2{} && !_state.courtesy.isWary())
            _world.taskOf(_body).stay.place = _position;
        if (drift != Vec2{})
            stopFidgeting();
        goStraight(_state.lively && drift == Vec2{} ? fidget(_world, observer(), _seconds) : drift);
        ignoreForces();
    }

    void halt() {
        goStraight({});
        ignoreForces();
    }

    /// A belt has the last word, as nobody can stay behind on it or turn back.
    void ride() {
        stopFidgeting();
        goStraight(rideBelt(_world, _body, close()));
        ignoreForces();
        _motor.strength = 2;
        if (_stance.settled && !_world.taskOf(_body).isPlacedByQueueOrDoor())
            standHere(_world, _body);
        _world.wake(_body);
    }

    void stopFidgeting() {
        if (_state.lively)
            _world.mannerOf(_body).rests = false;
    }

    void walkLively(const Courtesy::Response& response) {
        stopFidgeting();
        if (pauses(_world, _body, _seconds)) {
            halt();
            _state.patience.note({_stance.precedence.toGo}, _seconds, _state.dice);
            return;
        }
        if (_looked)
            walkAsTheyLike(_world, _body, _scratch.sight,
                           isHurrying(_world, _body) ? _seconds
                                                     : periodOf(_world, _body) * TimeStep::seconds);
        const Manner& manner = _world.mannerOf(_body);
        _veer = manner.veer;
        walk(response, std::min(_state.crowdPace, manner.pace));
        _state.lane = std::max(_state.lane, manner.berth);
        _motor.strength = manner.strength;
    }

    /// At this share of their speed, if the distance left allows.
    void walk(const Courtesy::Response& response, float share) {
        const double pace = std::min(_state.maxSpeed * std::min(share * _ground.inCrowd, _ground.alone),
                                     _state.approachSpeed);
        thread(pace);
        _state.lane = _stance.lane;
        if (_looked)
            _state.lane = _stance.turn.exists()
                              ? laneAmong(_world.bodies(), _world.company().stances, _body, close())
                              : 0;
        watchProgress(pace, response);
        if (!_instinct.inCharge && (_stance.toGo < nearEnough || isAtGathering(_world, _body)))
            joinGathering(_world, _body, close());
    }

    /// Sets the motor to follow the route through the crowd.
    void thread(double pace) {
        if (_looked) {
            const Vec2 last = std::exchange(_motor.chosenDeviation, chooseCourse(pace));
            _keepsCourse = std::abs(cross(last, _motor.chosenDeviation)) < slightTurn;
        }
        const double heed = underway() / std::min(1.0F, _state.importance);
        Vec2 leaning = wallRepulsion(walls(), _position, _radius, _course);
        if (const Vec2 force = _state.knowsPeople ? acquaintances() : Vec2{}; force != Vec2{}) {
            leaning += force;
            _keepsCourse = false;
        }
        if (isAmongZones(_world, _body) && !_instinct.isRunning())
            leaning += leaningAmongZones(_world, _body, _stance.wish);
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

    void keepClearOfHazards() {
        if (_hazards.empty())
            return;
        const Vec2 wanted =
            (_motor.recklessness == Motor::heedless ? Vec2(_motor.aim) : _course) * _motor.pace;
        const std::span<const Hazard> inSight = _hazards.before(_body, _motor.pace);
        _keepsCourse = _keepsCourse && inSight.empty();
        if (const auto evasion =
                evade(_world.floorOf(_body), {{_position, _radius}, _velocity, _state.maxSpeed, keepRight()},
                      wanted, inSight)) {
            goStraight(*evasion);
            _motor.strength = _instinct.isRunning() ? _motor.strength : 0;
            _world.wake(_body);
        }
    }

    Vec2 chooseCourse(double pace) {
        if (_state.patience.stalled() > shuffleAfter) // for the balance that nothing else upsets
            return directionAt(_state.dice.uniform(-0.6, 0.6));
        const double speed =
            std::max(pace, std::min(0.65, _state.maxSpeed)); // at a crawl, all ways look alike
        const Vec2 skirt = isAtGathering(_world, _body) ? directionAt(skirtGathering(_world, _body))
                           : _veer != 0                 ? turnBy(_veer)
                                                        : Vec2{1, 0};
        const Outlook outlook{rotated(_stance.wish, skirt),        _course,    _radius, speed,
                              std::min(3.0, _stance.toGo / speed), keepRight()};
        return rotated(skirt, turnBy(chooseDeviation(_scratch.sight, outlook) * underway()));
    }

    void watchProgress(double pace, const Courtesy::Response& response) {
        const double headway = dot(_velocity, unit(_stance.wish + _course));
        Patience::Moment moment{_stance.precedence.toGo};
        moment.heldUp =
            headway < 0.25 * std::min(pace, 1.0) && _state.crowdPace > 0.05F && !response.velocity;
        moment.unhindered = headway > 0.7 * _state.maxSpeed;
        moment.goesFirst = response.goesFirst;
        for (const BodyIndex other : _state.patience.futile() > 2 ? close() : People{})
            if (_world.stanceOf(other).wish != Vec2{})
                moment.othersFutile = std::min(moment.othersFutile, _world.stanceOf(other).futile);
        _state.patience.note(moment, _seconds, _state.dice);
    }

    Vec2 acquaintances() const {
        const Agent& agent = _world.agentOf(_body);
        Vec2 force;
        for (const Acquaintance& known : agent.knows) {
            const BodyIndex other = _world.compiled()->bodyOf(known.person);
            if (other == nobody || !std::ranges::binary_search(_world.present(), other))
                continue;
            const Vec2 there = _world.positionOf(other);
            if (distance(_position, there) < acquaintanceRange && isInView(_world, _body, other))
                force += acquaintanceForce(there - _position, known.attraction * agent.friendliness);
        }
        return force;
    }

    Deciding _world;
    const Hazards& _hazards;
    const Instinct& _instinct;

    BodyIndex _body;
    SteeringState& _state;
    Motor& _motor;
    const Stance& _stance;
    Scratch& _scratch;
    Vec2 _position;
    Vec2 _velocity;
    double _radius;
    Vec2 _course;
    float _seconds = 0; ///< Since their last decision.
    float _veer = 0;    ///< As their `Manner` has it.
    bool _looked = false;
    bool _keepsCourse = false; ///< Whether they have looked, and found no reason to turn.
    GroundPace _ground;
    std::optional<People> _close;
};

} // namespace

void steer(Deciding world) {
    world.intended().resize(world.bodyCount());
    if (world.deciding().empty())
        return;
    std::vector<Request> requests(world.deciding().size()); // the others still read the old ones
    const Company company = world.company();
    const Hazards hazards(world);
    const auto prefetchStateOf = [&](BodyIndex body) {
        prefetchAll(world.steeringOf(body), world.motors()[body], world.watches()[body], world.stanceOf(body),
                    world.instinctOf(body), world.identityOf(body), world.taskOf(body), world.requestOf(body),
                    world.view().kinematics[body], world.view().intentions[body]);
        prefetchAll(world.positionOf(body), world.velocityOf(body), world.radiusOf(body),
                    world.bodies().bounce[body]);
    };
    forEachDecider(world, prefetchStateOf, prefetchSurroundingsOf, [&](std::size_t i) {
        thread_local Scratch scratch;
        const BodyIndex body = world.deciding()[i];
        requests[i] = world.glides(body) ? steerGlider(world, hazards, body)
                                         : Steering(world, hazards, body, scratch).decide(company);
    });
    forEachBatch(world.deciding().size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i)
            world.requestOf(world.deciding()[i]) = requests[i];
    });
}

} // namespace throng
