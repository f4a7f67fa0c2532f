#include "core/direction/notes.h"

#include "core/scene/actor_parts.h"
#include "core/weaving/weaving.h"

#include <unordered_map>
#include <unordered_set>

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

/// The actors that have come or changed, and that can be in the way.
std::unordered_set<ActorId> directedBy(const Scene& scene, std::span<const Edit> inverses) {
    std::unordered_map<ActorId, const Actor*> before;
    for (const Edit& inverse : inverses) {
        for (const Edit::Put& put : inverse.put)
            before.emplace(put.actor.id, &put.actor);
        for (const ActorId id : inverse.remove)
            before.emplace(id, nullptr);
    }
    std::unordered_set<ActorId> directed;
    for (const Actor& actor : scene.actors)
        if (const auto was = before.find(actor.id);
            was != before.end() && canBeInTheWay(actor) &&
            (was->second == nullptr || !takesSameRoom(*was->second, actor)))
            directed.insert(actor.id);
    return directed;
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

    Edit mend(const std::unordered_set<ActorId>& directed) {
        // The directed find their own way round walls first, so that the others make way for what they do.
        const Traffic nobodyElse(_steps, false);
        for (Person& person : _people)
            if (directed.contains(person.actor.id) && isApproved(person.actor))
                weave(person, nobodyElse);

        Traffic traffic(_steps, false);
        std::vector<std::pair<int, Person*>> clashing;
        for (const Person& person : _people) {
            traffic.add(person.track);
            for (const Actor& actor : _scene.actors)
                if (const auto* camera = actor.as<Camera>();
                    camera != nullptr && std::ranges::count(camera->keepClear, person.actor.id) > 0)
                    traffic.keepClear(*camera, person.track);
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

    /// Returns whether their path is another.
    bool weave(Person& person, const Traffic& traffic) const {
        const std::optional<Path> path = woven(person.track, traffic, *_map);
        if (!path || *path == person.track.path())
            return false;
        person.actor.as<Agent>()->path = *path;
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
