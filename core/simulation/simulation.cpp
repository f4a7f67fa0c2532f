#include "core/simulation/simulation.h"

#include "core/creatures/injuries.h"
#include "core/creatures/reactions.h"
#include "core/levels/building.h"
#include "core/motion/clear_view.h"
#include "core/motion/footing.h"
#include "core/motion/sleep.h"
#include "core/motion/stages.h"
#include "core/population/assignment.h"
#include "core/population/entrances.h"
#include "core/population/walking_on.h"
#include "core/scene/validation.h"
#include "core/simulation/ending.h"
#include "core/simulation/findings.h"
#include "core/simulation/outcomes.h"
#include "core/simulation/poses.h"
#include "core/simulation/staging/staging.h"
#include "core/state/listing.h"
#include "core/state/whereabouts.h"
#include "core/tasks/attention.h"
#include "core/tasks/cues.h"
#include "core/tasks/detours.h"
#include "core/tasks/doors.h"
#include "core/tasks/groups.h"
#include "core/tasks/itinerary.h"
#include "core/tasks/lifts.h"
#include "core/tasks/offstage.h"
#include "core/tasks/pins.h"
#include "core/tasks/places.h"
#include "core/tasks/queues.h"
#include "core/tasks/sitting.h"
#include "core/tasks/waiting.h"
#include "core/threads/parallel.h"

namespace throng {
namespace {

/// The scene that is run for this one.
Scene staged(Scene scene, std::shared_ptr<const Script>& script) {
    script.reset();
    if (!needsStaging(scene))
        return scene;
    Script written{scene, {}};
    stageMarks(scene, written.problems);
    stageLoop(scene, written.problems);
    script = std::make_shared<const Script>(std::move(written));
    return scene;
}

} // namespace

Simulation::Simulation(Scene scene, const std::function<void(const Simulation&)>& duringPreRoll)
    : _world(std::make_unique<World>()) {
    validate(scene);
    scene = staged(std::move(scene), _world->script);
    _world->preRollSteps = stepsIn(scene.settings.preRoll);
    adopt(*_world, std::make_shared<const CompiledScene>(std::move(scene), nullptr, 0));
    for (; steps() < 0; step())
        if (duringPreRoll)
            duringPreRoll(*this);
    if (_world->preRollSteps > 0)
        forgetPreRoll(*_world);
}

Simulation::Simulation(const Simulation& other) : _world(std::make_unique<World>(*other._world)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    _world = std::move(other._world);
    return *this;
}

// Within a parallel stage, people write only their own state and read only what earlier stages left of the
// others'. So the number of threads makes no difference.
void Simulation::step() {
    World& world = *_world;
    // What concerns several people at once runs on one thread.
    soundCues(world);
    freePins(world);
    if (announcePins(world)) {
        noteVanishings(world);
        listPeople(world);
    }
    keepGroupsTogether(world);
    serveQueues(world);
    workDoors(world);
    if (isTimeToLayDoors(world))
        rebuildFloor(world);
    workLifts(world);
    waitAtDoors(world);
    chooseDetours(world);
    allotPlaces(world);

    listDeciders(world);
    react(world);
    if (navigate(world)) {
        noteVanishings(world);
        dismissLeavers(world);
    }
    const Eyelines eyelines = eyelinesIn(world);
    skirtEyelines(world, eyelines);
    sortByPlace(world);
    if (seatPeople(world))
        sortByPlace(world);
    survey(world);
    skirtStandingPins(world);
    steer(world);
    wakeThoseCalled(world);

    propel(world);
    drivePins(world);
    guardThresholds(world);
    guardEyelines(world, eyelines);
    listAwake(world);
    findContacts(world);
    collide(world);
    move(world);
    followGround(world);
    ++world.steps;
    pinDown(world);
    noteHiddenHeroes(world, eyelines);

    if (injure(world))
        listPeople(world);
    addTheDeadToFloor(world);
    admit(world);
    noteAppearances(world);
    watchHeadway(world);
}

std::optional<Ending> Simulation::runToEnd(const std::function<bool(const Simulation&)>& visit) {
    for (; !visit || visit(*this); step())
        if (const std::optional<Ending> end = ending())
            return end;
    return std::nullopt;
}

void Simulation::apply(const Edit& edit) {
    validate(edit);
    Scene edited = scene();
    applyEdit(edited, edit);
    if (steps() == 0)
        *this = Simulation(std::move(edited)); // nothing has happened yet, so this is the start
    else
        adopt(*_world,
              std::make_shared<const CompiledScene>(staged(std::move(edited), _world->script),
                                                    _world->compiled.get(), _world->identities.size()));
}

const Scene& Simulation::scene() const {
    return _world->script ? _world->script->scene : _world->compiled->scene();
}

std::int64_t Simulation::steps() const {
    return _world->steps - _world->preRollSteps;
}

double Simulation::time() const {
    return Situation(*_world).time();
}

std::optional<Ending> Simulation::ending() const {
    return endingOf(*_world);
}

bool Simulation::finished() const {
    return isQuiet(*_world) || (!_world->compiled->schedule().fixed && ending());
}

Frame Simulation::frame() const {
    return frameAt(time());
}

Frame Simulation::frameAt(double moment) const {
    const WorldReader world = *_world;
    const double early = time() - moment < sameMoment ? 0 : std::min(time() - moment, stepSeconds);
    Frame frame{early > 0 ? moment : time(), world.cast(), {}};
    frame.scene = {_world->script ? std::shared_ptr<const void>(_world->script) : world.compiled(), &scene()};
    frame.poses = posesIn(world, early);
    for (const ShutDoor& shut : world.doors().shut)
        frame.shutDoors.push_back(shut.door);
    frame.impacts = lastImpacts();
    frame.impactLevels = lastImpactLevels();
    for (const Car& car : world.cars())
        frame.cars.push_back({car.lift, std::lerp(car.z, car.lastZ, early / stepSeconds), car.opening});
    frame.building = world.map()->sharedBuilding();
    return frame;
}

std::vector<TimedPose> Simulation::lastBounces() const {
    return bouncesIn(*_world);
}

std::vector<Vec2> Simulation::lastImpacts() const {
    std::vector<Vec2> places;
    for (const Impact& impact : _world->lastImpacts)
        places.push_back(impact.place);
    return places;
}

std::vector<ActorId> Simulation::lastImpactLevels() const {
    std::vector<ActorId> levels;
    if (_world->map->building().storeys().front().id != 0)
        for (const Impact& impact : _world->lastImpacts)
            levels.push_back(levelIdOf(*_world, impact.one));
    return levels;
}

std::vector<Vec2> Simulation::subgoalsOf(ActorId person) const {
    const TaskReader world = *_world;
    BodyIndex body = world.compiled()->bodyOf(person);
    for (const BodyIndex entrant : world.sources().entrants)
        if (world.memberOf(entrant).id == person)
            body = entrant;
    if (body == nobody || !world.taskOf(body).is(Task::Walking))
        return {};
    return pointsOf(world.routeOf(body), world.graphOf(body), world.radiusOf(body));
}

std::vector<Problem> Simulation::problems() const {
    std::vector<Problem> problems = problemsIn(*_world);
    if (_world->script)
        problems.insert(problems.begin(), _world->script->problems.begin(), _world->script->problems.end());
    return problems;
}

Report Simulation::report() const {
    return reportOf(*_world);
}

void useThreads(int count) {
    limitThreads(count);
}

} // namespace throng
