#include "core/simulation/simulation.h"

#include "core/simulation/directing/cues.h"
#include "core/simulation/directing/pins.h"
#include "core/simulation/directing/sources.h"
#include "core/simulation/directing/venues.h"
#include "core/simulation/findings.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

Activity activityOf(const World& world, BodyIndex person) {
    if (const auto activity = instinctiveActivityOf(world, person))
        return *activity;
    if (world.bodies.drive[person] == Drive::Free)
        return Activity::Flying;
    if (world.bodies.drive[person] == Drive::Fixed)
        return pinnedActivityOf(world, person);
    const Progress& progress = world.progress[person];
    if (progress.stuckSince || progress.neverServed)
        return Activity::Stuck;
    if (progress.unreachable)
        return Activity::Unreachable;
    if (world.gaits[person].courtesy.isGivingWay())
        return Activity::GivingWay;
    if (progress.phase == Phase::Walking)
        return world.stances[person].wish == Vec2{} && world.stances[person].toGo > 0 ? Activity::Waiting
                                                                                      : Activity::Walking;
    if (progress.ticket.state == Ticket::State::Queueing)
        return Activity::Queueing;
    if (isSeated(world, person))
        return Activity::Seated;
    if (progress.arrived)
        return Activity::Arrived;
    return progress.reached ? Activity::Waiting : Activity::Standing;
}

/// Whether someone still has something to do, and a hope of doing it.
bool isBusy(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (world.bodies.drive[person] == Drive::Free)
        return world.bodies.velocity[person] != Vec2{};
    if (world.bodies.drive[person] == Drive::Fixed)
        return !progress.arrived && !world.instincts[person].dead;
    if (progress.stuckSince || progress.neverServed)
        return false;
    if (progress.phase == Phase::Walking || progress.needsTarget || world.instincts[person].inCharge)
        return true;
    if (progress.reached)
        return !progress.isOnLastErrand() || progress.target.exit || progress.waitsUntil > world.steps;
    return !progress.errands.empty() && !progress.arrived &&
           (!progress.unreachable || progress.endsAt < infinity);
}

} // namespace

Simulation::Simulation(Scene scene, const std::function<void(const Simulation&)>& duringPreRoll)
    : _world(std::make_unique<World>()) {
    _world->preRollSteps = stepsIn(scene.settings.preRoll);
    adopt(*_world, std::make_shared<const Script>(std::move(scene), nullptr, 0));
    for (; steps() < 0; step())
        if (duringPreRoll)
            duringPreRoll(*this);
}

Simulation::Simulation(const Simulation& other) : _world(std::make_unique<World>(*other._world)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    _world = std::move(other._world);
    return *this;
}

void Simulation::step() {
    direct(*_world);
    listDeciders(*_world);
    react(*_world);
    navigate(*_world);
    survey(*_world);
    steer(*_world);
    propel(*_world);
    drivePins(*_world);
    fence(*_world);
    collide(*_world);
    move(*_world);
    pinDown(*_world);
    injure(*_world);
    admit(*_world);
}

void Simulation::apply(const Edit& edit) {
    Scene edited = scene();
    applyEdit(edited, edit);
    if (steps() == 0)
        *this = Simulation(std::move(edited)); // nothing has happened yet, so this is the start
    else
        adopt(*_world,
              std::make_shared<const Script>(std::move(edited), _world->script.get(), _world->roles.size()));
}

const Scene& Simulation::scene() const {
    return _world->script->scene();
}

std::int64_t Simulation::steps() const {
    return _world->steps - _world->preRollSteps;
}

double Simulation::time() const {
    return _world->time();
}

bool Simulation::finished() const {
    const World& world = *_world;
    bool still = true;
    bool stuck = false;
    for (const BodyIndex person : world.present) {
        const Progress& progress = world.progress[person];
        if (isBusy(world, person))
            return false;
        stuck = stuck || progress.stuckSince;
        still = still && (world.bodies.drive[person] != Drive::Steered || isAtRest(world, person));
    }
    // Those who are stuck keep trying, and jostle whoever stands beside them.
    return world.due.empty() && (still || stuck) && !areGuestsToCome(world) &&
           (world.present.empty() || !areOrdersToCome(world));
}

Frame Simulation::frame() const {
    return frameAt(time());
}

Frame Simulation::frameAt(double moment) const {
    const World& world = *_world;
    const double early = time() - moment < sameMoment ? 0 : std::min(time() - moment, stepSeconds);
    Frame frame{early > 0 ? moment : time(), world.cast, {}, {world.script, &scene()}};
    frame.poses.reserve(world.present.size());
    for (const BodyIndex person : world.present) {
        const Progress& progress = world.progress[person];
        const Bodies& bodies = world.bodies;
        if ((early > 0 && progress.enteredAt == world.steps) ||
            (bodies.drive[person] == Drive::Fixed && isInTheWings(world, person, moment)))
            continue;
        const Posture& posture = world.postures[person];
        const double share = early / stepSeconds;
        const Motion motion =
            (bodies.drive[person] != Drive::Fixed ? bentMotionOf(world, person, early) : std::nullopt)
                .value_or(Motion{lerp(bodies.position[person], bodies.lastPosition[person], share),
                                 bodies.velocity[person] - posture.acceleration * early});
        const bool flies = bodies.drive[person] == Drive::Free && motion.velocity != Vec2{};
        frame.poses.push_back(
            {world.roles[person].member, activityOf(world, person), motion.position, motion.velocity,
             posture.acceleration,
             toDegrees(angleOf(flies ? motion.velocity : lerp(posture.heading, posture.lastHeading, share))),
             progress.target.id,
             std::max(0.0, bodies.walked[person] - distance(motion.position, bodies.position[person])),
             world.instincts[person].injuries, progress.arrived});
    }
    if (!std::ranges::is_sorted(frame.poses, {}, &Pose::member))
        std::ranges::sort(frame.poses, {}, &Pose::member);
    for (const ShutDoor& shut : world.direction.shutDoors)
        frame.shutDoors.push_back(shut.door);
    frame.impacts = lastImpacts();
    return frame;
}

std::vector<Vec2> Simulation::lastImpacts() const {
    std::vector<Vec2> places;
    for (const Impact& impact : _world->lastImpacts)
        places.push_back(impact.place);
    return places;
}

std::vector<Vec2> Simulation::subgoalsOf(ActorId person) const {
    BodyIndex member = _world->script->bodyOf(person);
    for (const BodyIndex guest : _world->direction.guests)
        if (_world->memberOf(guest).id == person)
            member = guest;
    if (member == nobody || _world->progress[member].phase != Phase::Walking)
        return {};
    return pointsOf(_world->routes[member], _world->graph(), _world->bodies.radius[member]);
}

std::vector<Problem> Simulation::problems() const {
    return problemsIn(*_world);
}

Report Simulation::report() const {
    Report report;
    report.simulatedSeconds = time();
    report.collisions = _world->impacts;
    report.people = report.arrived = _world->direction.guestsGone;
    report.injured = _world->direction.guestsGoneInjured;
    for (BodyIndex person = 0; person < _world->progress.size(); ++person) {
        if (_world->roles[person].isVacant())
            continue;
        const Progress& progress = _world->progress[person];
        const std::string& name = _world->memberOf(person).name;
        ++report.people;
        if (_world->instincts[person].injuries > 0)
            ++(_world->instincts[person].dead ? report.dead : report.injured);
        if (progress.unreachable)
            report.unreachable.push_back(name);
        else if (progress.stuckSince || progress.neverServed)
            report.stuck.push_back(name);
        else if (progress.arrived)
            ++report.arrived;
    }
    return report;
}

} // namespace throng
