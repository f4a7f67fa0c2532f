#include "core/direction/notes.h"

#include "core/scene/actor_parts.h"
#include "core/weaving/weaving.h"

#include <unordered_map>

namespace throng {
namespace {

/// Someone may begin to make way so many steps before the shot.
constexpr std::int64_t earliestMendedStep = -5 * TimeStep::perSecond;

bool isPinnedActor(const Actor& actor) {
    return actor.as<Agent>() && !actor.as<Agent>()->path.empty();
}

bool canBeInTheWay(const Actor& actor) {
    return isPinnedActor(actor) || actor.as<Obstacle>() || actor.as<Area>() || actor.as<Link>() ||
           actor.as<Lift>() || (actor.as<Camera>() && !actor.as<Camera>()->keepClear.empty());
}

bool takesSameRoom(const Actor& one, const Actor& other) {
    if (!isPinnedActor(one) || !isPinnedActor(other))
        return one.body == other.body;
    const Agent& a = *one.as<Agent>();
    const Agent& b = *other.as<Agent>();
    return a.path == b.path && a.radius == b.radius && a.leavesAtEnd == b.leavesAtEnd &&
           a.walksOn == b.walksOn;
}

/// The actors that have come or changed and can be in the way, each with what it was, or null.
using Directed = std::unordered_map<ActorId, const Actor*>;

Directed directedBy(const Scene& scene, std::span<const Edit> inverses) {
    Directed before;
    for (const Edit& inverse : inverses) {
        for (const Edit::Put& put : inverse.put)
            before.emplace(put.actor.id, &put.actor);
        for (const ActorId id : inverse.remove)
            before.emplace(id, nullptr);
    }
    Directed directed;
    for (const Actor& actor : scene.actors)
        if (const auto was = before.find(actor.id);
            was != before.end() && canBeInTheWay(actor) &&
            (was->second == nullptr || !takesSameRoom(*was->second, actor)))
            directed.insert(*was);
    return directed;
}

/// A path that has been moved, led back to where it was wherever it takes a link or a lift, or would hit a
/// wall.
Path keptToItsWays(const Path& moved, const Actor& before, const RouteMap& map) {
    const Path& path = before.as<Agent>()->path;
    const auto was = path.keys();
    std::vector keys(moved.keys().begin(), moved.keys().end());
    if (!std::ranges::equal(keys, was, {}, &PathKey::time, &PathKey::time))
        return moved;
    const Building& building = map.building();
    const Track track(before, building, stepsIn(path.start()));
    const auto patchOf = [&](const PathKey& key) { return track.at(stepsIn(key.time)).patch; };
    std::vector<double> held; // how far along it those places are
    for (std::size_t i = 0; i < keys.size(); ++i)
        if (const Track::Point& point = track.at(stepsIn(was[i].time));
            !building.isLevel(point.patch) || building.shaftAt(point.position, point.z) != nullptr ||
            (point.activity != Activity::Seated &&
             !map.closedFloorOf(point.patch).hasRoom(keys[i].position, point.radius / 2)))
            held.push_back(path.lengthAt(was[i].time));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const double along = path.lengthAt(was[i].time);
        const auto next = std::ranges::lower_bound(held, along);
        const double apart = std::min(next != held.end() ? *next - along : infinity,
                                      next != held.begin() ? along - next[-1] : infinity);
        const double share = std::clamp(
            (apart - 0.5) / std::max(2.5, 4 * distance(was[i].position, keys[i].position)), 0.0, 1.0);
        if (share < 1) {
            const Vec2 position = lerp(was[i].position, keys[i].position, share * share * (3 - 2 * share));
            keys[i] = was[i];
            keys[i].position = position;
        }
        if (share > 0 && share < 1 && i > 0 && keys[i].velocity && keys[i].time - keys[i - 1].time > 0.01)
            keys[i].velocity = (keys[i].position - keys[i - 1].position) / (keys[i].time - keys[i - 1].time);
        if (share > 0 && keys[i].z && keys[i].z == was[i].z)
            keys[i].z = building.heightAt(patchOf(was[i]), keys[i].position);
    }
    return moved.withKeys(std::move(keys));
}

class Mender {
public:
    explicit Mender(const Scene& scene) : _scene(scene), _map(bareMapOf(scene)) {
        for (const Actor& actor : scene.actors)
            if (isPinnedActor(actor))
                _people.push_back({actor, Track(actor, _map->building(), earliestMendedStep)});
        for (const Person& person : _people)
            if (isApproved(person.actor))
                _steps = std::max(_steps, person.track.last() + 1);
    }

    Edit mend(const Directed& directed) {
        // The directed find their own way round walls first, so that the others make way for what they do.
        const Traffic nobodyElse(_steps, false);
        for (Person& person : _people) {
            const auto was = directed.find(person.actor.id);
            if (was == directed.end() || !isApproved(person.actor))
                continue;
            if (was->second != nullptr && isApproved(*was->second) &&
                was->second->level == person.actor.level)
                give(person, keptToItsWays(person.track.path(), *was->second, *_map));
            weave(person, nobodyElse);
        }

        Traffic traffic(_steps, false);
        std::vector<std::pair<int, Person*>> clashing;
        for (const Person& person : _people) {
            traffic.add(person.track);
            traffic.keepClear(person.track, _scene);
        }
        for (Person& person : _people)
            if (const auto step =
                    isApproved(person.actor) ? firstClashOf(person.track, traffic, *_map) : std::nullopt) {
                const bool stands = distance(person.track.at(*step - 10).position,
                                             person.track.at(*step + 10).position) < 0.2;
                clashing.emplace_back((directed.contains(person.actor.id) ? 2 : 0) + (stands ? 1 : 0),
                                      &person);
            }
        std::ranges::stable_sort(clashing, {}, &std::pair<int, Person*>::first);
        for (const auto& [rank, person] : clashing)
            if (weave(*person, traffic)) {
                traffic.remove(person->track);
                traffic.add(person->track);
            }

        Edit edit;
        for (Person& person : _people)
            if (person.isMended)
                edit.put.push_back({std::move(person.actor)});
        return edit;
    }

private:
    struct Person {
        Actor actor;
        Track track;
        bool isMended = false;
    };

    // These two return whether their path is another.
    bool weave(Person& person, const Traffic& traffic) const {
        return give(person, woven(person.track, traffic, *_map).value_or(person.track.path()));
    }

    bool give(Person& person, const Path& path) const {
        if (path == person.track.path())
            return false;
        person.actor.as<Agent>()->path = path;
        person.track = Track(person.actor, _map->building(), earliestMendedStep);
        return person.isMended = true;
    }

    const Scene& _scene;
    SharedMap _map;
    std::vector<Person> _people;
    std::int64_t _steps = 1;
};

} // namespace

bool needsMending(const Scene& scene, std::span<const Edit> inverses) {
    return std::ranges::any_of(scene.actors, isApproved) && !directedBy(scene, inverses).empty();
}

Edit mendingOf(const Scene& scene, std::span<const Edit> inverses) {
    return Mender(scene).mend(directedBy(scene, inverses));
}

} // namespace throng
