#include "core/simulation/creatures/instinct.h"

#include "core/simulation/creatures/gliders.h"
#include "core/simulation/creatures/senses.h"
#include "core/simulation/creatures/urges.h"
#include "core/simulation/itinerary.h"
#include "core/simulation/parallel.h"

namespace throng {
namespace {

/// Seconds for which those out of sight are kept in mind.
constexpr double preyMemory = 5;
constexpr double threatMemory = 2;

/// Seconds for which a pursuer that found no way to its prey looks only for an easy one.
constexpr double choosiness = 3;

/// Someone else has to be this much nearer before a pursuer turns to them.
constexpr double fickleness = 0.8;

/// In m/s², once the run is over.
constexpr double slowingDown = 4;

constexpr float restitution = 0.4F;

KindIndex indexOf(const std::string& name, Wildlife& wildlife) {
    auto& kinds = wildlife.kinds;
    const auto index = std::ranges::find(kinds, name, &Wildlife::Kind::name) - kinds.begin();
    if (index == std::ssize(kinds))
        kinds.push_back({name});
    return static_cast<KindIndex>(index);
}

KindIndex minded(const std::string& name, Wildlife& wildlife) {
    if (name.empty())
        return noKind;
    const KindIndex kind = indexOf(name, wildlife);
    wildlife.kinds[kind].minded = true;
    return kind;
}

bool isAstir(const Wildlife& wildlife) {
    return wildlife.restless || std::ranges::any_of(wildlife.kinds, [](const Wildlife::Kind& kind) {
               return kind.cast && kind.minded;
           });
}

/// Sets how fast someone may go and whether they bounce. Speed from a run or a blow dies away gradually.
void setPace(World& world, BodyIndex creature) {
    const Behaviour& behaviour = world.behaviourOf(creature);
    const bool running = world.instincts[creature].isRunning();
    const double own = std::max(world.agentOf(creature).maxSpeed, running ? behaviour.runSpeed : 0);
    const double speed = length(world.bodies.velocity[creature]);
    float& bounce = world.bodies.bounce[creature];
    const double left = bounce > 0 ? speed - slowingDown * Simulation::stepSeconds : 0;
    bounce = running || left > own || behaviour.locomotion == Locomotion::Glides ? restitution : 0;
    world.gaits[creature].maxSpeed = std::max(own, left);
    world.bodies.speedLimit[creature] = std::max(pushAllowance * own, left);
}

void takeUp(Urge urge, World& world, BodyIndex creature) {
    Instinct& instinct = world.instincts[creature];
    if (urge == instinct.urge)
        return;
    if (urge == Urge::None) {
        resumeItinerary(world, creature);
    } else {
        leaveItinerary(world, creature);
        world.progress[creature].needsRoute = true;
        world.postures[creature].facing = {};
        world.gaits[creature].courtesy = {};
    }
    instinct.urge = urge;
    instinct.inCharge = urge != Urge::None;
    instinct.mind.edit().until = 0;
}

/// One creature's turn in the stage.
class Reaction {
public:
    Reaction(World& world, const Senses& senses, BodyIndex creature)
        : _world(world), _senses(senses), _creature(creature), _instinct(world.instincts[creature]) {}

    void run() {
        takeUp(urge(), _world, _creature);
        setPace(_world, _creature);
        if (_instinct.urge == Urge::Chase && !chase(_world, _creature)) {
            _instinct.mind.edit().choosyUntil = _world.steps + stepsIn(choosiness);
            takeUp(idleUrge(), _world, _creature);
        }
        if (_instinct.urge == Urge::Flee)
            flee(_world, _creature);
        if (_instinct.urge == Urge::Wander)
            wander(_world, _creature);
        if (glides())
            keepUpWithFlock(_world, _creature);
    }

private:
    bool glides() const { return _world.glides(_creature); }

    /// Fear comes before hunger, and both before goals.
    Urge urge() {
        const bool lost =
            _instinct.urge == Urge::Chase && !remembers(Urge::Chase, _instinct.chases, preyMemory);
        const bool looking = lost || _world.isTurnOf(_creature, lookPeriod);
        if ((looking && notice(_senses.nearest(_creature, _instinct.flees))) ||
            remembers(Urge::Flee, _instinct.flees, threatMemory))
            return Urge::Flee;
        if ((looking && notice(prey())) || remembers(Urge::Chase, _instinct.chases, preyMemory))
            return Urge::Chase;
        return idleUrge();
    }

    Urge idleUrge() const {
        const bool roams = _world.behaviourOf(_creature).wander > 0 && !glides();
        return roams && _world.progress[_creature].errands.empty() ? Urge::Wander : Urge::None;
    }

    BodyIndex prey() const {
        const double width =
            _world.steps < _instinct.mind->choosyUntil ? _world.diskOf(_creature).width() : 0;
        const BodyIndex nearest = _senses.nearest(_creature, _instinct.chases, width);
        if (nearest == nobody || !remembers(Urge::Chase, _instinct.chases, preyMemory))
            return nearest;
        const BodyIndex present = _instinct.mind->other.body;
        const auto apart = [&](BodyIndex other) {
            return distance(_world.bodies.position[_creature], _world.bodies.position[other]);
        };
        if (apart(nearest) < fickleness * apart(present))
            return nearest;
        return _senses.sees(_creature, present, width) ? present : nobody;
    }

    bool notice(BodyIndex other) {
        if (other == nobody)
            return false;
        if (other != _instinct.mind->other.body)
            _world.progress[_creature].needsRoute = true;
        _instinct.mind.edit().other = {other, _world.roles[other].member, _world.bodies.position[other],
                                       _world.steps};
        return true;
    }

    bool remembers(Urge urge, KindIndex kind, double seconds) const {
        return _instinct.urge == urge && _world.steps < _instinct.mind->other.seenAt + stepsIn(seconds) &&
               _senses.stillCounts(_instinct.mind->other, _creature, kind);
    }

    World& _world;
    const Senses& _senses;
    BodyIndex _creature;
    Instinct& _instinct;
};

} // namespace

void attune(World& world, BodyIndex creature) {
    Wildlife& wildlife = world.wildlife;
    Instinct& instinct = world.instincts[creature];
    const Behaviour& behaviour = world.behaviourOf(creature);
    if (behaviour.locomotion == Locomotion::Glides) {
        wildlife.bearings.resize(std::max<std::size_t>(wildlife.bearings.size(), creature + 1));
        if (instinct.kind == noKind) // the body may have been another's
            wildlife.bearings[creature] = {};
    }
    instinct.human = world.roles[creature].profile->likeness == Likeness::Person;
    instinct.kind = indexOf(world.agentOf(creature).kind, wildlife);
    instinct.chases = minded(behaviour.chases, wildlife);
    instinct.flees = minded(behaviour.flees, wildlife);
    wildlife.kinds[instinct.kind].cast = true;
    wildlife.kinds[anyPerson].cast = wildlife.kinds[anyPerson].cast || instinct.human;
    wildlife.restless =
        wildlife.restless || behaviour.wander > 0 || behaviour.locomotion == Locomotion::Glides;
    if (instinct.dead)
        world.bodies.velocity[creature] = {};
    if (world.bodies.drive[creature] == Drive::Steered) {
        setPace(world, creature);
    } else if (!instinct.dead) {
        takeUp(Urge::None, world, creature);
        world.bodies.bounce[creature] = 0;
    }
}

std::optional<Activity> instinctiveActivityOf(const World& world, BodyIndex creature) {
    const Instinct& instinct = world.instincts[creature];
    if (instinct.dead)
        return Activity::Dead;
    if (instinct.urge == Urge::Chase)
        return Activity::Chasing;
    if (instinct.urge == Urge::Flee || world.steps < instinct.mind->huntedUntil)
        return Activity::Chased;
    if (instinct.injuries > 0)
        return Activity::Injured;
    if (world.glides(creature) && !world.progress[creature].unreachable)
        return Activity::Flying;
    if (instinct.urge == Urge::Wander)
        return world.stances[creature].wish == Vec2{} ? Activity::Standing : Activity::Walking;
    return std::nullopt;
}

void react(World& world) {
    if (!isAstir(world.wildlife))
        return;
    const Senses senses(world);
    forEachInParallel(world.work.deciding,
                      [&](BodyIndex creature) { Reaction(world, senses, creature).run(); });
    for (const BodyIndex creature : world.work.deciding)
        if (const Instinct& instinct = world.instincts[creature]; instinct.urge == Urge::Chase)
            world.instincts[instinct.mind->other.body].mind.edit().huntedUntil =
                world.steps + 2; // through this step's frames
}

} // namespace throng
