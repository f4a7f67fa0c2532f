#include "core/simulation/simulation.h"

#include "core/simulation/findings.h"
#include "core/simulation/stages.h"
#include "core/simulation/staying.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

Activity activityOf(const World& world, BodyIndex person) {
    const Progress& progress = world.progress[person];
    if (progress.stuckSince)
        return Activity::Stuck;
    if (progress.unreachable)
        return Activity::Unreachable;
    if (world.gaits[person].courtesy.isGivingWay())
        return Activity::GivingWay;
    if (progress.phase == Phase::Walking)
        return Activity::Walking;
    if (progress.arrived)
        return Activity::Arrived;
    return progress.reached ? Activity::Waiting : Activity::Standing;
}

} // namespace

Simulation::Simulation(Scene scene) : _world(std::make_unique<World>()) {
    adopt(*_world, std::make_shared<const Script>(std::move(scene), nullptr));
}

Simulation::Simulation(const Simulation& other) : _world(std::make_unique<World>(*other._world)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    _world = std::move(other._world);
    return *this;
}

void Simulation::step() {

    navigate(*_world);
    survey(*_world);
    steer(*_world);
    collide(*_world);
    move(*_world);
    admit(*_world);
}

void Simulation::apply(const Edit& edit) {
    Scene edited = scene();
    applyEdit(edited, edit);
    if (_world->steps == 0)
        *this = Simulation(std::move(edited)); // nothing has happened yet, so this is the start
    else
        adopt(*_world, std::make_shared<const Script>(std::move(edited), _world->script.get()));
}

const Scene& Simulation::scene() const {
    return _world->script->scene();
}

std::int64_t Simulation::steps() const {
    return _world->steps;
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
        const bool waiting = progress.reached
                                 ? progress.errands.size() > 1 || progress.waitsUntil > world.steps
                                 : !progress.errands.empty() && !progress.unreachable;
        if (!progress.stuckSince && (progress.phase == Phase::Walking || waiting))
            return false;
        stuck = stuck || progress.stuckSince;
        still = still && isAtRest(world, person);
    }
    // Those who are stuck keep trying, and jostle whoever stands beside them.
    return world.due.empty() && (still || stuck);
}

Frame Simulation::frame() const {
    return frameAt(time());
}

Frame Simulation::frameAt(double moment) const {
    const World& world = *_world;
    const double early = time() - moment < 1e-9 ? 0 : std::min(time() - moment, stepSeconds);
    Frame frame{moment, world.script->cast(), {}, {world.script, &scene()}};
    frame.poses.reserve(world.present.size());
    for (const BodyIndex person : world.present) {
        const Progress& progress = world.progress[person];
        if (early > 0 && progress.enteredAt == world.steps)
            continue;
        const Gait& gait = world.gaits[person];
        const Vec2 velocity = world.bodies.velocity[person];
        frame.poses.push_back({person, activityOf(world, person),
                               world.bodies.position[person] - velocity * early,
                               velocity - gait.acceleration * early, gait.acceleration,
                               toDegrees(angleOf(lerp(gait.heading, gait.lastHeading, early / stepSeconds))),
                               progress.target.id});
    }
    return frame;
}

std::vector<Vec2> Simulation::subgoalsOf(ActorId person) const {
    const BodyIndex member = _world->script->memberWith(person);
    if (member == nobody || _world->progress[member].phase != Phase::Walking)
        return {};
    return pointsOf(_world->routes[member], _world->script->graph(), _world->bodies.radius[member]);
}

std::vector<Problem> Simulation::problems() const {
    return problemsIn(*_world);
}

Report Simulation::report() const {
    Report report;
    report.simulatedSeconds = time();
    report.collisions = _world->impacts;
    for (BodyIndex person = 0; person < _world->progress.size(); ++person) {
        if (_world->script->roleOf(person) == nullptr)
            continue;
        const Progress& progress = _world->progress[person];
        const std::string& name = (*_world->script->cast())[person].name;
        ++report.people;
        if (progress.unreachable)
            report.unreachable.push_back(name);
        else if (progress.stuckSince)
            report.stuck.push_back(name);
        else if (progress.arrived)
            ++report.arrived;
    }
    return report;
}

} // namespace throng
