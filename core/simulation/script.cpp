#include "core/simulation/script.h"

#include "core/scene/crowd_members.h"
#include "core/scene/shapes.h"

#include <utility>

namespace throng {
namespace {

/// Whether two scenes have the same actors of one kind, in all but name and looks.
template <class Kind>
bool haveSame(const Scene& one, const Scene& other) {
    const auto all = [](const Scene& scene) {
        std::vector<const Actor*> actors;
        for (const Actor& actor : scene.actors)
            if (actor.as<Kind>() != nullptr)
                actors.push_back(&actor);
        return actors;
    };
    return std::ranges::equal(all(one), all(other), [](const Actor* a, const Actor* b) {
        return a->id == b->id && a->body == b->body;
    });
}

/// No less than the width of any body that the scene can have.
double widestBodyIn(const Scene& scene) {
    double radius = 1;
    for (const Profile& profile : scene.profiles)
        radius = std::max(radius, profile.radius + 4 * profile.radiusSpread);
    for (const Actor& actor : scene.actors)
        if (const auto* agent = actor.as<Agent>())
            radius = std::max(radius, agent->radius);
    return std::ceil(2 * radius) + 0.1;
}

} // namespace

Script::Script(Scene scene, const Script* earlier) : _scene(std::move(scene)), _area(areaIn(_scene)) {
    layFloor(earlier);
    spellOutCrowds(earlier);
    castPeople(earlier);
    countWalkers();
}

void Script::layFloor(const Script* earlier) {
    const double widest = widestBodyIn(_scene);
    if (earlier != nullptr && earlier->floor().widestBody() == widest &&
        haveSame<Obstacle>(_scene, earlier->_scene) && haveSame<Area>(_scene, earlier->_scene)) {
        _graph = earlier->_graph;
        if (haveSame<Goal>(_scene, earlier->_scene))
            _planner = earlier->_planner;
    } else {
        _graph = std::make_shared<const CornerGraph>(Floor(_area, obstaclePieces(_scene), widest));
    }
    if (!_planner)
        _planner = std::make_shared<const RoutePlanner>(_graph);
}

void Script::spellOutCrowds(const Script* earlier) {
    const bool sameDraw = earlier != nullptr && earlier->_scene.profiles == _scene.profiles &&
                          earlier->_scene.settings.seed == _scene.settings.seed;
    const RoomTest hasRoom = [&](Vec2 centre, double radius) { return floor().hasRoom(centre, radius); };
    for (const Actor& actor : _scene.actors) {
        if (actor.as<Crowd>() == nullptr)
            continue;
        const bool same =
            sameDraw && earlier->_crowds.contains(actor.id) && *earlier->_crowds.at(actor.id).crowd == actor;
        _crowds[actor.id] = {
            &actor, same ? earlier->_crowds.at(actor.id).members
                         : std::make_shared<const std::vector<Actor>>(membersOf(actor, _scene, hasRoom))};
    }
}

void Script::castPeople(const Script* earlier) {
    Cast cast = earlier != nullptr ? *earlier->_cast : Cast{};
    _roles.resize(cast.size());
    _keys.reserve(_scene.actors.size());
    for (const Actor& actor : _scene.actors)
        if (actor.as<Goal>() != nullptr) {
            _keys[actor.id] = static_cast<std::int32_t>(_goals.size());
            _goals.push_back(&actor);
        }
    for (std::size_t member = 0; member < cast.size(); ++member)
        _keys.try_emplace(cast[member].id, _goals.size() + member);
    const auto add = [&](const Actor& actor) {
        const auto* agent = actor.as<Agent>();
        if (agent == nullptr)
            return;
        const std::size_t member =
            _keys.try_emplace(actor.id, _goals.size() + cast.size()).first->second - _goals.size();
        cast.resize(std::max(cast.size(), member + 1));
        _roles.resize(cast.size());
        cast[member] = {actor.id, actor.name, actor.colour, agent->radius};
        _roles[member] = agent;
        _largestRadius = std::max(_largestRadius, agent->radius);
        _topSpeed = std::max(_topSpeed, agent->maxSpeed);
    };
    for (const Actor& actor : _scene.actors) {
        add(actor);
        if (actor.as<Crowd>() != nullptr)
            std::ranges::for_each(*_crowds.at(actor.id).members, add);
    }
    _cast = earlier != nullptr && cast == *earlier->_cast ? earlier->_cast
                                                          : std::make_shared<const Cast>(std::move(cast));
}

void Script::countWalkers() {
    _walkers.resize(targetCount());
    for (const Agent* role : _roles) {
        if (role == nullptr)
            continue;
        for (const StackEntry& entry : role->intent.goals) {
            _offersChoices = _offersChoices || entry.anyOf.size() > 1;
            for (const ActorId id : entry.anyOf)
                if (const auto key = _keys.find(id); key != _keys.end())
                    ++_walkers[key->second];
        }
    }
}

BodyIndex Script::memberWith(ActorId id) const {
    const auto key = _keys.find(id);
    return key == _keys.end() || std::cmp_less(key->second, _goals.size()) ? nobody
                                                                           : key->second - _goals.size();
}

std::optional<Target> Script::targetWith(ActorId id) const {
    const auto key = _keys.find(id);
    if (key == _keys.end())
        return std::nullopt;
    Target target;
    target.id = id;
    target.key = key->second;
    target.walkers = _walkers[target.key];
    if (std::cmp_greater_equal(target.key, _goals.size())) {
        target.person = target.key - _goals.size();
        return _roles[target.person] != nullptr ? std::optional(target) : std::nullopt;
    }
    const Goal& goal = *_goals[target.key]->as<Goal>();
    const Box box = boundsOf(goal.shape);
    const auto* circle = std::get_if<Circle>(&goal.shape);
    target.shape = &goal.shape;
    target.bounds = circle != nullptr ? *circle : Circle{box.centre(), length(box.size()) / 2};
    target.importance = static_cast<float>(goal.importance);
    target.exit = goal.exit;
    return target;
}

const std::string& Script::nameOf(ActorId target) const {
    const BodyIndex member = memberWith(target);
    return member != nobody ? (*_cast)[member].name : _goals[_keys.at(target)]->name;
}

} // namespace throng
