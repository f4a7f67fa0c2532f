#include "core/state/compiled_scene.h"

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/shapes.h"
#include "core/scene/visiting.h"

#include <climits>
#include <ranges>
#include <utility>

namespace throng {
namespace {

/// A source or a cue counts as so many walkers, which is enough for its goals to get route trees.
constexpr std::uint32_t usualAudience = 100;

/// Whether two scenes have the same actors of one kind, in all but name and looks.
template <class Kind>
bool haveSame(const Scene& one, const Scene& other) {
    const auto all = [](const Scene& scene) {
        std::vector<const Actor*> actors;
        for (const Actor& actor : scene.actors)
            if (actor.as<Kind>() != nullptr && isInLayout(actor, scene.settings))
                actors.push_back(&actor);
        return actors;
    };
    return std::ranges::equal(all(one), all(other), [](const Actor* a, const Actor* b) {
        return a->id == b->id && a->body == b->body && a->level == b->level;
    });
}

bool haveSameMembers(Actor crowd, const Actor& other) {
    *omittedOf(crowd) = *omittedOf(other);
    return crowd == other;
}

/// No less than the width of any body that the scene can have.
double widestBodyIn(const Scene& scene) {
    double radius = 1;
    for (const Profile& profile : scene.profiles)
        radius = std::max(radius, largestOf(profile.radius, profile.radiusSpread));
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>(); agent != nullptr && agent->path.empty())
            radius = std::max(radius, agent->radius);
    return std::ceil(2 * radius) + 0.1;
}

double topSpeedOf(const Behaviour& behaviour, double maxSpeed) {
    if (behaviour.locomotion == Locomotion::Bounces)
        return 0;
    return behaviour.chases.empty() && behaviour.flees.empty() ? maxSpeed
                                                               : std::max(maxSpeed, behaviour.runSpeed);
}

/// From each camera to where its heroes start.
std::vector<Segment> openingEyelinesOf(std::span<const Actor* const> keepers, const Scene& scene) {
    std::vector<Segment> lines;
    for (const Actor* keeper : keepers)
        for (const ActorId id : keeper->as<Camera>()->keepClear)
            if (const auto hero = std::ranges::find(scene.actors, id, &Actor::id); hero != scene.actors.end())
                if (const auto* agent = hero->as<Agent>(); agent != nullptr && agent->intent.startTime == 0)
                    lines.push_back({viewpointAt(*keeper->as<Camera>(), 0).position,
                                     agent->path.empty() ? agent->position : agent->path.at(0).position});
    return lines;
}

/// Messages name the parts of a building, so their names count too.
bool haveSameBuilding(const Scene& one, const Scene& other) {
    const auto partsOf = [](const Scene& scene) {
        return scene.actors | std::views::filter([](const Actor& actor) {
                   return actor.as<Level>() || actor.as<Link>() || actor.as<Lift>();
               });
    };
    return haveSame<Area>(one, other) &&
           std::ranges::equal(partsOf(one), partsOf(other), [](const Actor& a, const Actor& b) {
               return a.id == b.id && a.name == b.name && a.body == b.body;
           });
}

} // namespace

CompiledScene::CompiledScene(Scene scene, const CompiledScene* earlier, std::size_t bodiesInUse)
    : _scene(std::move(scene)), _schedule(scheduleOf(_scene)), _mainCamera(mainCameraOf(_scene)) {
    sortActors();
    layFloor(earlier);
    if (_mainCamera != nullptr)
        _occluders.emplace(_scene, building());
    listServices();
    listZones();
    spellOutCrowds(earlier);
    assignBodies(earlier, bodiesInUse);
    findExtremes();
    countWalkers();
}

void CompiledScene::sortActors() {
    for (const Actor& actor : _scene.actors)
        byKind(
            actor,
            [&](const Agent& agent) {
                if (!agent.group.empty() && !agent.intent.goals.empty())
                    _groupIntents.try_emplace(agent.group, &agent.intent);
                if (agent.standsFor != 0)
                    _standIns.try_emplace(agent.standsFor, &actor);
            },
            [&](const Goal& goal) {
                _goals.push_back(&actor);
                _hasStandingRoom = _hasStandingRoom || (std::holds_alternative<Polygon>(goal.shape) &&
                                                        (!goal.exit || goal.capacity));
            },
            [&](const Source&) { _sources.push_back(&actor); },
            [&](const Door& door) {
                _doors.push_back(&actor);
                _doorsById[actor.id] = door;
            },
            [&](const Cue&) { _cues.push_back(&actor); },
            [&](const Camera& camera) {
                if (!camera.keepClear.empty())
                    _keepers.push_back(&actor);
            },
            [](const OneOf<Obstacle, Area, Level, Link, Lift, Crowd, Zone> auto&) {}, // these come later
            [](const OneOf<Underlay, Gauge> auto&) {});
}

void CompiledScene::listZones() {
    for (const Actor& actor : _scene.actors)
        if (const auto* zone = actor.as<Zone>()) {
            _zones.resize(building().storeys().size());
            _zones[levelOf(actor)].push_back(zone);
        }
}

void CompiledScene::listServices() {
    for (const Actor* actor : _goals) {
        const Goal& goal = *actor->as<Goal>();
        const auto* circle = std::get_if<Circle>(&goal.shape);
        _goalPatches.push_back(circle != nullptr && goal.places.empty()
                                   ? building().patchAt(levelOf(*actor), circle->centre)
                                   : levelOf(*actor));
        if (!goal.capacity && goal.places.empty())
            continue;
        const std::size_t places = goal.places.empty() ? SIZE_MAX : goal.places.size();
        _serviceNumbers[actor->id] = static_cast<std::int32_t>(_services.size());
        std::vector<Box> spots;
        spots.reserve(goal.places.size());
        for (const Place& place : goal.places)
            spots.push_back(boxAround(place.position, 0));
        _services.push_back({actor->id, &goal, std::min<std::size_t>(places, goal.capacity.value_or(INT_MAX)),
                             _services.size(), _goalPatches.back(), BoxIndex(spots)});
    }
    for (Service& service : _services)
        if (const auto owner = _serviceNumbers.find(service.goal->sharesQueueOf);
            owner != _serviceNumbers.end() && _services[owner->second].goal->sharesQueueOf == 0 &&
            _services[owner->second].patch == service.patch)
            service.line = owner->second;
}

void CompiledScene::layFloor(const CompiledScene* earlier) {
    const double widest = widestBodyIn(_scene);
    const bool sameBuilding = earlier != nullptr && haveSameBuilding(_scene, earlier->_scene);
    if (sameBuilding && earlier->_bareMap->chart(0).floor().widestBody() == widest &&
        haveSame<Obstacle>(_scene, earlier->_scene) && haveSame<Goal>(_scene, earlier->_scene) &&
        haveSame<Zone>(_scene, earlier->_scene)) {
        _bareMap = earlier->_bareMap;
    } else {
        const auto made =
            sameBuilding ? earlier->_bareMap->sharedBuilding() : std::make_shared<const Building>(_scene);
        _bareMap = std::make_shared<const RouteMap>(made, obstaclesIn(_scene, *made), widest,
                                                    sameBuilding ? earlier->_bareMap.get() : nullptr);
    }
    for (const Shaft& shaft : building().shafts())
        _doorsById[shaft.id] = {.span = shaft.door, .thickness = 0};
}

SharedMap CompiledScene::mapWith(std::span<const Blocker> blockers, const RouteMap* earlier) const {
    return blockers.empty() ? _bareMap : std::make_shared<const RouteMap>(*_bareMap, blockers, earlier);
}

const Door& CompiledScene::doorWith(ActorId id) const {
    return _doorsById.at(id);
}

void CompiledScene::spellOutCrowds(const CompiledScene* earlier) {
    const bool sameDraw = earlier != nullptr && earlier->_scene.profiles == _scene.profiles &&
                          earlier->_scene.settings.seed == _scene.settings.seed;
    const std::vector<Segment> eyelines = openingEyelinesOf(_keepers, _scene);
    for (const Actor& actor : _scene.actors) {
        if (actor.as<Crowd>() == nullptr)
            continue;
        const RoomTest hasRoom = [&, &floor = floorUnder(actor)](Vec2 centre, double radius) {
            return floor.hasRoom(centre, radius) && std::ranges::none_of(eyelines, [&](const Segment& line) {
                       return distance(line, centre) < 2 * eyelineClearance;
                   });
        };
        const bool same = sameDraw && earlier->_crowds.contains(actor.id) &&
                          haveSameMembers(*earlier->_crowds.at(actor.id).crowd, actor);
        _crowds[actor.id] = {
            &actor, same ? earlier->_crowds.at(actor.id).members
                         : std::make_shared<const std::vector<Actor>>(membersOf(actor, _scene, hasRoom))};
    }
}

void CompiledScene::assignBodies(const CompiledScene* earlier, std::size_t bodiesInUse) {
    std::size_t most = _scene.actors.size() + bodiesInUse;
    for (const auto& crowd : _crowds)
        most += crowd.second.members->size();
    _keys = IdTable(most);
    for (const Actor* goal : _goals)
        _keys.append(goal->id);
    const std::size_t owned = earlier != nullptr ? earlier->bodyCount() : 0;
    for (std::size_t body = 0; body < bodiesInUse; ++body)
        _keys.append(body < owned ? earlier->_keys.ids()[earlier->_goals.size() + body] : 0);
    _people.resize(bodiesInUse);
    const auto add = [&](const Actor& person) {
        if (const BodyIndex body = bodyOf(person.id); body != nobody) {
            _people[body] = &person;
        } else {
            _keys.append(person.id);
            _people.push_back(&person);
        }
    };
    // A pinned member of a crowd keeps their place in its order, and so their id in the exports.
    for (const Actor& actor : _scene.actors) {
        if (const auto* agent = actor.as<Agent>(); agent != nullptr && agent->standsFor == 0)
            add(actor);
        if (actor.as<Crowd>() != nullptr)
            for (const Actor& member : *_crowds.at(actor.id).members) {
                if (const Actor* standIn = standInFor(member.id))
                    add(*standIn);
                else if (!isOmitted(member.id, actor))
                    add(member);
            }
    }
    for (const Actor& actor : _scene.actors)
        if (const auto* agent = actor.as<Agent>(); agent != nullptr && agent->standsFor != 0)
            add(actor);
}

void CompiledScene::findExtremes() {
    const auto allowFor = [&](double radius, double speed) {
        _largestRadius = std::max(_largestRadius, radius);
        _topSpeed = std::max(_topSpeed, speed);
    };
    for (const Actor* person : _people) {
        if (person == nullptr)
            continue;
        const Agent& agent = *person->as<Agent>();
        const Behaviour& behaviour = profileNamed(agent.kind, _scene.profiles).behaviour;
        allowFor(agent.radius, topSpeedOf(behaviour, agent.maxSpeed));
        allowFor(0, agent.path.topSpeed());
        _anyAvoidStairs = _anyAvoidStairs || behaviour.avoidsStairs;
    }
    for (const Actor* source : _sources)
        for (const Profile* profile : profilesIn(*mixOf(*source), _scene)) {
            _anyAvoidStairs = _anyAvoidStairs || profile->behaviour.avoidsStairs;
            allowFor(largestOf(profile->radius, profile->radiusSpread),
                     topSpeedOf(profile->behaviour, largestOf(profile->maxSpeed, profile->speedSpread)));
        }
}

void CompiledScene::countWalkers() {
    _walkers.resize(targetCount());
    const auto count = [&](const std::vector<StackEntry>& stack, std::uint32_t walkers) {
        for (const StackEntry& entry : stack) {
            _offersChoices = _offersChoices || (entry.anyOf.size() > 1 && entry.weights.empty());
            for (const ActorId id : entry.anyOf)
                if (const auto key = _keys.find(id))
                    _walkers[*key] += walkers;
        }
    };
    for (const Actor* person : _people)
        if (person != nullptr)
            count(intentFor(*person->as<Agent>()).goals, 1);
    for (const auto* actors : {&_sources, &_cues})
        for (const Actor* actor : *actors)
            count(*stackOf(*actor), std::max<std::uint32_t>(usualAudience, _people.size()));
}

const Actor* CompiledScene::standInFor(ActorId member) const {
    const auto found = _standIns.find(member);
    return found != _standIns.end() ? found->second : nullptr;
}

const Intent& CompiledScene::intentFor(const Agent& agent) const {
    const auto shared = agent.intent.goals.empty() ? _groupIntents.find(agent.group) : _groupIntents.end();
    return shared != _groupIntents.end() ? *shared->second : agent.intent;
}

BodyIndex CompiledScene::bodyOf(ActorId person) const {
    const auto key = _keys.find(person);
    return !key || *key < _goals.size() ? nobody : *key - _goals.size();
}

std::optional<Target> CompiledScene::targetWith(ActorId id) const {
    const auto key = _keys.find(id);
    if (!key)
        return std::nullopt;
    Target target;
    target.id = id;
    target.key = static_cast<std::int32_t>(*key);
    target.walkers = _walkers[target.key];
    if (std::cmp_greater_equal(target.key, _goals.size())) {
        target.body = target.key - _goals.size();
        return _people[target.body] != nullptr ? std::optional(target) : std::nullopt;
    }
    const Goal& goal = *_goals[target.key]->as<Goal>();
    const Box box = boundsOf(goal.shape);
    const auto* circle = std::get_if<Circle>(&goal.shape);
    if (const auto service = _serviceNumbers.find(id); service != _serviceNumbers.end())
        target.service = service->second;
    target.goal = &goal;
    target.patch = _goalPatches[target.key];
    target.bounds = circle != nullptr ? *circle : Circle{box.centre(), length(box.size()) / 2};
    target.importance = static_cast<float>(goal.importance);
    target.exit = goal.exit;
    target.region = circle == nullptr;
    target.hasPlaces = !goal.places.empty();
    return target;
}

const std::string& CompiledScene::nameOf(ActorId target) const {
    const BodyIndex body = bodyOf(target);
    return (body != nobody ? _people[body] : _goals[_keys.find(target).value()])->name;
}

} // namespace throng
