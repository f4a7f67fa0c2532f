#include "core/creatures/reactions.h"

#include "core/creatures/gliders.h"
#include "core/creatures/senses.h"
#include "core/threads/parallel.h"

#include <utility>

namespace throng {
namespace {

/// Seconds for which those out of sight are kept in mind.
constexpr double preyMemory = 5;
constexpr double threatMemory = 2;

/// Those who flee mind so many pursuers at once.
constexpr std::size_t mostThreats = 4;

/// Seconds for which a pursuer that found no way to its prey looks only for an easy one.
constexpr double choosiness = 3;

/// Someone else has to be this much nearer before a pursuer turns to them.
constexpr double fickleness = 0.8;

/// In m/s², once the run is over.
constexpr double slowingDown = 4;

constexpr float restitution = 0.4F;

KindIndex indexOf(const std::string& name, Creatures& creatures) {
    auto& kinds = creatures.kinds;
    const auto index = std::ranges::find(kinds, name, &Creatures::Kind::name) - kinds.begin();
    if (index == std::ssize(kinds))
        kinds.push_back({name});
    return static_cast<KindIndex>(index);
}

KindIndex minded(const std::string& name, Creatures& creatures) {
    if (name.empty())
        return noKind;
    const KindIndex kind = indexOf(name, creatures);
    creatures.kinds[kind].minded = true;
    return kind;
}

/// Sets how fast someone may go and whether they bounce. Speed from a run or a blow dies away gradually.
void setPace(Reacting world, BodyIndex body) {
    const Behaviour& behaviour = world.behaviourOf(body);
    const bool running = world.instinctOf(body).isRunning();
    const double own = std::max(world.agentOf(body).maxSpeed, running ? behaviour.runSpeed : 0);
    const double speed = length(world.velocityOf(body));
    float& bounce = world.bodies().bounce[body];
    const double left = bounce > 0 ? speed - slowingDown * TimeStep::seconds : 0;
    bounce = running || left > own || behaviour.locomotion == Locomotion::Glides ? restitution : 0;
    world.steeringOf(body).maxSpeed = std::max(own, left);
    world.bodies().speedLimit[body] = std::max(pushAllowance * own, left) + world.steeringOf(body).carried;
}

void takeUp(Urge urge, Reacting world, BodyIndex body) {
    Instinct& instinct = world.instinctOf(body);
    if (urge == instinct.urge)
        return;
    if (urge == Urge::None) {
        world.taskOf(body).reconsider();
    } else {
        world.taskOf(body).interrupt();
        world.taskOf(body).way.needsRoute = true;
        world.facingOf(body) = {};
        world.steeringOf(body).courtesy = {};
    }
    instinct.urge = urge;
    instinct.inCharge = urge != Urge::None;
    instinct.mind.edit().until = 0;
}

/// One creature's turn in the stage.
class Reaction {
public:
    Reaction(Reacting world, const Senses& senses, BodyIndex body)
        : _world(world), _senses(senses), _body(body), _instinct(world.instinctOf(body)) {}

    void run() {
        takeUp(urge(), _world, _body);
        setPace(_world, _body);
        if (_instinct.urge == Urge::Chase && !chase(_world, _body)) {
            _instinct.mind.edit().choosyUntil = _world.steps() + stepsIn(choosiness);
            takeUp(idleUrge(), _world, _body);
        }
        if (_instinct.urge == Urge::Flee)
            flee(_world, _body);
        if (_instinct.urge == Urge::Wander)
            wander(_world, _body);
        if (glides())
            keepUpWithFlock(_world, _body);
    }

private:
    bool glides() const { return _world.glides(_body); }

    /// Fear comes before hunger, and both before goals.
    Urge urge() {
        const bool lost =
            _instinct.urge == Urge::Chase && !remembers(Urge::Chase, _instinct.chases, preyMemory);
        const bool looking = lost || _world.isTurnOf(_body, lookPeriod);
        if ((looking && noticeThreats()) || remembers(Urge::Flee, _instinct.flees, threatMemory))
            return Urge::Flee;
        if ((looking && notice(prey())) || remembers(Urge::Chase, _instinct.chases, preyMemory))
            return Urge::Chase;
        return idleUrge();
    }

    Urge idleUrge() const {
        const bool roams = _world.behaviourOf(_body).wander > 0 && !glides();
        return roams && _world.taskOf(_body).agenda.toDo.empty() ? Urge::Wander : Urge::None;
    }

    BodyIndex prey() const {
        const double width = _world.steps() < _instinct.mind->choosyUntil ? _world.diskOf(_body).width() : 0;
        const BodyIndex nearest = _senses.nearest(_body, _instinct.chases, width);
        if (nearest == nobody || !remembers(Urge::Chase, _instinct.chases, preyMemory))
            return nearest;
        const BodyIndex present = _instinct.mind->other.body;
        const auto apart = [&](BodyIndex other) {
            return distance(_world.positionOf(_body), _world.positionOf(other));
        };
        if (apart(nearest) < fickleness * apart(present))
            return nearest;
        return _senses.sees(_body, present, width) ? present : nobody;
    }

    bool notice(BodyIndex other) {
        if (other == nobody)
            return false;
        if (other != _instinct.mind->other.body)
            _world.taskOf(_body).way.needsRoute = true;
        _instinct.mind.edit().other = {other, _world.identityOf(other).member, _world.positionOf(other),
                                       _world.steps(), _world.patchOf(other)};
        return true;
    }

    bool noticeThreats() {
        const Senses::Few seen = _senses.nearestFew(_body, _instinct.flees, mostThreats);
        if (seen.empty())
            return false;
        std::vector<Vec2>& threats = _instinct.mind.edit().threats;
        threats.clear();
        for (const BodyIndex threat : seen)
            threats.push_back(_world.positionOf(threat));
        return notice(seen.front());
    }

    bool remembers(Urge urge, KindIndex kind, double seconds) const {
        return _instinct.urge == urge && _world.steps() < _instinct.mind->other.seenAt + stepsIn(seconds) &&
               _senses.stillCounts(_instinct.mind->other, _body, kind);
    }

    Reacting _world;
    const Senses& _senses;
    BodyIndex _body;
    Instinct& _instinct;
};

} // namespace

void assignBehaviour(Reacting world, BodyIndex body) {
    Creatures& creatures = world.creatures();
    Instinct& instinct = world.instinctOf(body);
    const Behaviour& behaviour = world.behaviourOf(body);
    if (behaviour.locomotion == Locomotion::Glides) {
        creatures.bearings.resize(std::max<std::size_t>(creatures.bearings.size(), body + 1));
        if (instinct.kind == noKind) // the body may have been another's
            creatures.bearings[body] = {};
    }
    instinct.human = world.identityOf(body).profile->likeness == Likeness::Person;
    instinct.kind = indexOf(world.agentOf(body).kind, creatures);
    instinct.chases = minded(behaviour.chases, creatures);
    instinct.flees = minded(behaviour.flees, creatures);
    for (const KindIndex kind : {instinct.kind, instinct.human ? anyPerson : instinct.kind})
        if (!std::exchange(creatures.kinds[kind].cast, true)) // until now nobody had to watch for it
            endAllDozes(world);
    creatures.anyWandersOrGlides =
        creatures.anyWandersOrGlides || behaviour.wander > 0 || behaviour.locomotion == Locomotion::Glides;
    if (instinct.dead)
        world.velocityOf(body) = {};
    if (world.driveOf(body) == Drive::Steered) {
        setPace(world, body);
    } else if (!instinct.dead) {
        takeUp(Urge::None, world, body);
        world.bodies().bounce[body] = 0;
    }
}

std::optional<Activity> instinctiveActivityOf(TaskReader world, BodyIndex body) {
    const Instinct& instinct = world.instinctOf(body);
    if (instinct.dead)
        return Activity::Dead;
    if (instinct.urge == Urge::Chase)
        return Activity::Chasing;
    if (instinct.urge == Urge::Flee || world.steps() < instinct.mind->huntedUntil)
        return Activity::Chased;
    if (instinct.injuries > 0)
        return Activity::Injured;
    if (world.glides(body) && !world.taskOf(body).is(Task::NoRoute))
        return Activity::Flying;
    if (instinct.urge == Urge::Wander)
        return world.stanceOf(body).wish == Vec2{} ? Activity::Standing : Activity::Walking;
    return std::nullopt;
}

void react(Reacting world) {
    if (!world.creatures().anyReacts())
        return;
    const Senses senses(world);
    forEachInParallel(world.deciding(), [&](BodyIndex body) { Reaction(world, senses, body).run(); });
    for (const BodyIndex body : world.deciding())
        if (const Instinct& instinct = world.instinctOf(body); instinct.urge == Urge::Chase)
            world.instinctOf(instinct.mind->other.body).mind.edit().huntedUntil =
                world.steps() + 2; // through this step's frames
}

} // namespace throng
