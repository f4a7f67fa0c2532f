#include "core/sets/resurvey.h"

#include "core/levels/building.h"
#include "core/scene/actor_parts.h"

#include <map>
#include <set>

namespace throng {
namespace {

/// From 0 to 1: how much of their bounds two levels share.
double likenessOf(const Storey& old, const Storey& next) {
    if (!old.area)
        return 0.5;
    const Box a = boundsOf(old.area->outline);
    const Box b = boundsOf(next.area->outline);
    const Vec2 common{std::min(a.high.x, b.high.x) - std::max(a.low.x, b.low.x),
                      std::min(a.high.y, b.high.y) - std::max(a.low.y, b.low.y)};
    return a.overlaps(b) ? common.x * common.y / std::max(a.size().x * a.size().y, b.size().x * b.size().y)
                         : 0;
}

/// For the levels of the survey that the scene has already, their ids there.
std::map<ActorId, ActorId> counterpartsOf(const Building& surveyed, const Building& old) {
    std::multimap<double, std::pair<ActorId, ActorId>> pairs;
    for (const Storey& next : surveyed.storeys())
        for (const Storey& storey : old.storeys())
            if (const double cost = std::abs(next.elevation - storey.elevation) +
                                    3 * (1 - likenessOf(storey, next)) - (next.name == storey.name ? 1 : 0);
                storey.id != 0 && cost < 2.5)
                pairs.emplace(cost, std::pair(next.id, storey.id));
    std::map<ActorId, ActorId> ids;
    std::set<ActorId> taken;
    for (const auto& [cost, pair] : pairs)
        if (!ids.contains(pair.first) && taken.insert(pair.second).second)
            ids.insert(pair);
    return ids;
}

/// A point of an actor that is on one level.
Vec2 anchorOf(const Actor& actor) {
    if (const Polygon* polygon = polygonOf(actor))
        return boundsOf(polygon->outline).centre();
    if (const auto* agent = actor.as<Agent>())
        return agent->position;
    if (const auto* goal = actor.as<Goal>())
        return std::get<Circle>(goal->shape).centre;
    if (const auto* obstacle = actor.as<Obstacle>())
        return std::get<Wall>(obstacle->shape).line.front();
    if (const auto* gauge = actor.as<Gauge>())
        return middleOf(std::get<Segment>(gauge->shape));
    if (const auto* door = actor.as<Door>())
        return middleOf(door->span);
    return actor.as<Underlay>() ? actor.as<Underlay>()->position : Vec2{};
}

class Takeover {
public:
    Takeover(const Scene& scene, const Scene& surveyed, ActorId firstId)
        : _scene(scene), _old(scene), _next(surveyed), _ids(counterpartsOf(_next, _old)), _nextId(firstId) {
        _edit.set = surveyed.set;
        for (const Actor& actor : scene.actors) {
            _names.insert(actor.imported && !actor.as<Camera>() ? "" : actor.name);
            if (actor.as<Area>() && actor.imported)
                _leaving.insert(_old.storeys()[_old.patchOf(actor.level)].id);
        }
        for (const Actor& actor : surveyed.actors)
            put(actor);
        for (const Actor& actor : scene.actors)
            carryOver(actor);
    }

    Edit edit() && { return std::move(_edit); }

private:
    void put(Actor actor) {
        const auto earlier = isOnOneLevel(actor)
                                 ? _scene.actors.end()
                                 : std::ranges::find_if(_scene.actors, [&](const Actor& other) {
                                       return actor.as<Level>()
                                                  ? _ids.contains(actor.id) && other.id == _ids[actor.id]
                                                  : actor.as<Camera>() && other.as<Camera>() &&
                                                        other.imported && other.name == actor.name;
                                   });
        const ActorId own = actor.id;
        if (earlier != _scene.actors.end()) {
            _leaving.erase(earlier->id);
            _updated.insert(earlier->id);
            actor = updated(*earlier, actor);
        } else {
            actor.id = _nextId++;
            while (!isOnOneLevel(actor) && !_names.insert(actor.name).second)
                actor.name += " (set)";
        }
        _ids[own] = actor.id;
        if (actor.level != 0)
            actor.level = _ids.at(actor.level);
        if (auto* link = actor.as<Link>())
            for (LinkEnd* end : {&link->from, &link->to})
                end->level = _ids.at(end->level);
        _edit.put.push_back({std::move(actor)});
    }

    static Actor updated(Actor actor, const Actor& next) {
        if (auto* camera = actor.as<Camera>()) {
            camera->view = next.as<Camera>()->view;
            camera->keys = next.as<Camera>()->keys;
            camera->aspect = next.as<Camera>()->aspect;
        } else {
            actor.body = next.body;
        }
        return actor;
    }

    /// Where that is now which was at a point of a level.
    ActorId levelFor(ActorId level, Vec2 point) const {
        const Storey& old = _old.storeys()[_old.patchOf(level)];
        const bool isReplaced = old.id == 0 || _leaving.contains(old.id);
        const auto same = std::ranges::find_if(
            _next.storeys(), [&](const Storey& next) { return _ids.at(next.id) == old.id; });
        if (!isReplaced && (same == _next.storeys().end() || same->covers(point)))
            return old.id;
        const double z = old.heightAt(point);
        const Storey& nearest = _next.storeys()[_next.levelOf(_next.patchNearest(point, z), z)];
        const bool isThere = nearest.covers(point) && std::abs(nearest.heightAt(point) - z) < 1;
        return isReplaced || isThere ? _ids.at(nearest.id) : old.id;
    }

    void carryOver(const Actor& actor) {
        if (_updated.contains(actor.id))
            return;
        const ActorId level = _old.storeys()[_old.patchOf(actor.level)].id;
        if (actor.imported || _leaving.contains(actor.id) ||
            (actor.as<Area>() && (level == 0 || _updated.contains(level)))) {
            _edit.remove.push_back(actor.id);
            return;
        }
        Actor moved = actor;
        if (isOnOneLevel(actor))
            moved.level = levelFor(actor.level, anchorOf(actor));
        if (auto* link = moved.as<Link>())
            for (LinkEnd* end : {&link->from, &link->to})
                end->level = levelFor(end->level, middleOf(end->edge));
        if (auto* lift = moved.as<Lift>())
            for (ActorId& stop : lift->levels)
                stop = levelFor(stop, middleOf(lift->door));
        if (moved != actor)
            _edit.put.push_back({std::move(moved)});
    }

    const Scene& _scene;
    Building _old;
    Building _next;
    std::map<ActorId, ActorId> _ids; ///< In the scene, by those in the survey.
    ActorId _nextId;
    std::set<std::string> _names;
    std::set<ActorId> _leaving; ///< Levels whose ground was imported, and that the set no longer has.
    std::set<ActorId> _updated;
    Edit _edit;
};

} // namespace

Edit takingOver(const Scene& scene, const Scene& surveyed, ActorId firstId) {
    return Takeover(scene, surveyed, firstId).edit();
}

} // namespace throng
