#include "ui/document/markers.h"

#include "core/scene/path_edits.h"
#include "ui/document/actor_edits.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/cameras.h"
#include "ui/document/paths.h"
#include "ui/document/text.h"

namespace throng::ui {
namespace {

using Role = Marker::Role;

/// Switches that are closer than this, in seconds, are the same.
constexpr double leastSwitchGap = 0.01;

/// Of a camera with more keys than this, as one from a set has, only the first and the last are marked.
constexpr std::size_t mostMarkedKeys = 60;

/// Keeps an item of a list between its neighbours. `timeIn` gives a reference to an item's time.
template <class Item, class TimeIn = std::identity>
void retimeInOrder(std::vector<Item>& items, std::size_t index, double time, TimeIn timeIn = {}) {
    const auto timeAt = [&](std::size_t i) -> double& { return std::invoke(timeIn, items[i]); };
    const double earliest = index > 0 ? timeAt(index - 1) + leastSwitchGap : 0;
    const double latest = index + 1 < items.size() ? timeAt(index + 1) - leastSwitchGap : latestTime;
    if (earliest <= latest)
        timeAt(index) = std::clamp(time, earliest, latest);
}

void retimePath(Agent& agent, Role end, double time) {
    Path& path = agent.path;
    const double start = path.keys().front().time;
    const double duration = path.keys().back().time - start;
    time = std::min(time, end == Role::PathStart ? latestTime - duration : latestTime);
    path = end == Role::PathStart ? retimed(path, time, time + duration) : retimed(path, start, time);
    if (agent.approved && start <= 0) // they are there when the shot opens
        path = standingSince(path, 0);
}

} // namespace

std::vector<Marker> markersOf(const Actor& actor) {
    std::vector<Marker> markers;
    const auto add = [&](Role role, std::optional<double> time, std::size_t index = 0) {
        if (time)
            markers.push_back({actor.id, role, *time, index});
    };
    const auto addIntent = [&](const Intent& intent, const Source* source = nullptr) {
        if (source || intent.startTime > 0)
            add(Role::Start, intent.startTime);
        add(Role::End, source ? source->endTime : std::nullopt);
        for (std::size_t i = 0; i < intent.goals.size(); ++i)
            add(Role::Arrival, intent.goals[i].arriveAt, i);
    };
    byKind(
        actor, [&](const Cue& cue) { add(Role::Cue, cue.time); },
        [&](const Agent& agent) {
            if (agent.path.empty())
                return addIntent(agent.intent);
            add(Role::PathStart, agent.path.keys().front().time);
            add(Role::PathEnd, agent.path.keys().back().time);
        },
        [&](const Crowd& crowd) { addIntent(crowd.intent); },
        [&](const Source& source) { addIntent(source.intent, &source); },
        [&](const Door& door) {
            for (std::size_t i = 0; i < door.switches.size(); ++i)
                add(door.open == (i % 2 == 0) ? Role::Shuts : Role::Opens, door.switches[i], i);
        },
        [&](const Camera& camera) {
            const std::size_t count = camera.keys.size();
            for (std::size_t i = 0; i<count; i += count> mostMarkedKeys ? count - 1 : 1)
                add(Role::CameraKey, camera.keys[i].time, i);
        },
        [](const OneOf<Goal, Obstacle, Area, Underlay, Gauge, Level, Link, Lift, Zone> auto&) {});
    return markers;
}

QString markerText(const Document& document, const Marker& marker) {
    const Actor& actor = *document.find(marker.actor);
    switch (marker.role) {
    case Role::Cue:
        return labelOf(actor);
    case Role::CameraKey:
        return Text::tr("%1, key %2").arg(labelOf(actor), QString::number(marker.index + 1));
    case Role::Opens:
        return Text::tr("%1 opens").arg(labelOf(actor));
    case Role::Shuts:
        return Text::tr("%1 shuts").arg(labelOf(actor));
    case Role::Start:
    case Role::PathStart:
        return Text::tr("%1 starts").arg(labelOf(actor));
    case Role::Arrival:
        return Text::tr("%1 at %2")
            .arg(labelOf(actor), document.nameOf(intentOf(actor)->goals[marker.index].anyOf.front()));
    default:
        return Text::tr("%1 ends").arg(labelOf(actor));
    }
}

void retime(Actor& actor, const Marker& marker, double time) {
    auto* source = actor.as<Source>();
    switch (marker.role) {
    case Role::Cue:
        actor.as<Cue>()->time = time;
        break;
    case Role::Opens:
    case Role::Shuts:
        retimeInOrder(actor.as<Door>()->switches, marker.index, std::max(time, leastSwitchGap));
        break;
    case Role::CameraKey:
        retimeInOrder(actor.as<Camera>()->keys, marker.index, time, &CameraKey::time);
        break;
    case Role::Start:
        intentOf(actor)->startTime = std::min(time, source ? source->endTime.value_or(time) : time);
        break;
    case Role::End:
        source->endTime = std::max(time, source->intent.startTime);
        break;
    case Role::Arrival:
        intentOf(actor)->goals[marker.index].arriveAt = time;
        break;
    default:
        retimePath(*actor.as<Agent>(), marker.role, time);
    }
}

Edit markerRemoved(const Document& document, const Marker& marker) {
    Actor actor = *document.find(marker.actor);
    if (marker.role == Role::Cue)
        return removalOf(document.scene(), {&marker.actor, 1});
    if (auto* door = actor.as<Door>())
        door->switches.erase(door->switches.begin() + static_cast<std::ptrdiff_t>(marker.index));
    else if (auto* camera = actor.as<Camera>())
        removeKey(*camera, marker.index);
    else if (marker.role == Role::Start)
        intentOf(actor)->startTime = 0;
    else if (marker.role == Role::End)
        actor.as<Source>()->endTime.reset();
    else if (marker.role == Role::Arrival)
        intentOf(actor)->goals[marker.index].arriveAt.reset();
    return putting({actor});
}

Edit cueAdded(const Document& document, double time) {
    return putting({newActor(document, Text::tr("Cue"), Cue{std::min(time, latestTime)})});
}

Edit doorsSwitched(std::vector<Actor> actors, double time) {
    std::erase_if(actors, [](const Actor& actor) { return !actor.as<Door>(); });
    time = std::min(time, latestTime);
    for (Actor& actor : actors) {
        Door& door = *actor.as<Door>();
        const auto next = std::lower_bound(door.switches.begin(), door.switches.end(), time - leastSwitchGap);
        if (time <= 0)
            door.open = !door.open;
        else if (next != door.switches.end() && *next < time + leastSwitchGap)
            door.switches.erase(next);
        else
            door.switches.insert(next, time);
    }
    return putting(std::move(actors));
}

bool canArriveOnTime(const Actor& actor) {
    return intentOf(actor) && !intentOf(actor)->goals.empty() && !pathOf(actor);
}

Edit arrivalsTimed(std::vector<Actor> actors, double time, const std::function<ActorId(ActorId)>& present) {
    std::erase_if(actors, std::not_fn(canArriveOnTime));
    for (Actor& actor : actors) {
        std::vector<StackEntry>& stack = intentOf(actor)->goals;
        const ActorId goal = present ? present(actor.id) : 0;
        const auto entry = std::ranges::find_if(
            stack, [&](const StackEntry& other) { return std::ranges::count(other.anyOf, goal) > 0; });
        StackEntry& mark = entry == stack.end() ? stack.front() : *entry;
        mark.ownPace = mark.arriveAt ? mark.ownPace : actor.as<Agent>() != nullptr;
        mark.arriveAt = std::min(time, latestTime);
    }
    return putting(std::move(actors));
}

} // namespace throng::ui
