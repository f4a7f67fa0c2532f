#include "core/tasks/detours.h"

#include "core/navigation/gaps.h"
#include "core/tasks/crossings.h"
#include "core/tasks/groups.h"
#include "core/tasks/wayfinding.h"
#include "geometry/disk_grid.h"

#include <map>
#include <set>

namespace throng {
namespace {

/// People judge the queues on so many metres of their way.
constexpr double queueForesight = 25;
constexpr std::size_t mostOtherGaps = 40;

/// A gap is jammed if those who are slowed just before it need so many seconds to pass.
constexpr double shortestJam = 1.5;

/// A detour has to save so many seconds, and so much of the wait.
constexpr double leastSaving = 1;
constexpr double leastShareSaved = 0.2;

using GapsAhead = std::vector<GapAhead>;

double flowThrough(const Floor& floor, Gap gap) {
    return doorFlow * distance(floor.mesh().from(gap), floor.mesh().to(gap));
}

bool walksOnRoute(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return world.stanceOf(body).wish != Vec2{} && task.is(Task::Walking) && !task.way.needsRoute &&
           !world.instinctOf(body).inCharge;
}

GapsAhead gapsAheadOf(TaskReader world, BodyIndex body, double range) {
    return gapsOn(world.routeOf(body), world.graphOf(body), world.diskOf(body), range);
}

std::set<Gap> jamsAmong(TaskReader world, std::span<const BodyIndex> walkers) {
    // The mouth of a link is left out, since the choice among links heeds its queue.
    const auto rangeOf = [&](BodyIndex body) {
        const Route& route = world.routeOf(body);
        return route.gate == noGate ? 5
                                    : std::clamp(world.stanceOf(body).toGo - route.beyond - 0.8, 0.0, 5.0);
    };
    std::map<Gap, double> slowed;
    for (const BodyIndex body : walkers)
        if (world.steeringOf(body).crowdPace < 0.75F && walksOnRoute(world, body))
            for (const GapAhead& ahead : gapsAheadOf(world, body, rangeOf(body)))
                ++slowed[ahead.gap];
    std::set<Gap> jams;
    for (const auto& [gap, count] : slowed)
        if (count > std::max(2.0, shortestJam * flowThrough(world.floorOf(walkers.front()), gap)))
            jams.insert(gap);
    return jams;
}

/// The way to a goal from just past a gap.
struct Onward {
    Gap gap;
    double length;
    double narrowest;
    GapsAhead gaps;
};

std::optional<Route> onwardRoute(TaskReader world, BodyIndex body, Vec2 from) {
    Traveller traveller = travellerOf(world, body);
    traveller.disk.centre = from;
    return shortestRoute(world, body, world.taskOf(body).target, *world.map(), traveller);
}

/// One round of choices on one level.
class Detours {
public:
    Detours(TaskWriter world, std::span<const BodyIndex> walkers, std::set<Gap> jams)
        : _world(world), _floor(world.floorOf(walkers.front())), _jams(std::move(jams)) {
        DiskGrid places(queueForesight);
        for (const Gap jam : _jams)
            places.add({_floor.mesh().from(jam), 0});
        for (const BodyIndex body : walkers) {
            const Vec2 position = world.positionOf(body);
            bool isNear = false;
            places.forEachNear(position, [&](const Disk& jam) {
                isNear = isNear || lengthSquared(jam.centre - position) < squared(queueForesight);
            });
            if (!isNear || !walksOnRoute(world, body))
                continue;
            for (const GapAhead& ahead :
                 _ways.emplace_back(body, gapsAheadOf(world, body, queueForesight)).second)
                _queues[ahead.gap].push_back(ahead.distance);
        }
        for (auto& queue : _queues)
            std::ranges::sort(queue.second);
    }

    void choose() {
        const std::int64_t round = _world.steps() / TimeStep::perSecond;
        for (const auto& [body, gaps] : _ways)
            if ((round + body) % 2 == 0 && isFreeToChoose(body))
                chooseFor(body, gaps);
    }

private:
    bool isFreeToChoose(BodyIndex body) const {
        const Task& task = _world.taskOf(body);
        return task.target.goal != nullptr && !task.way.spot && task.way.doorstep == Doorstep::None &&
               !task.group.follows && !task.way.needsRoute && !_world.steeringOf(body).reactive &&
               (task.way.gap || _world.routeOf(body).beyond == 0 || _world.routeOf(body).gate != noGate);
    }

    /// The seconds that someone will lose at a gap. Its queue shortens while they walk up to it.
    double delayAt(const GapAhead& ahead, double speed) {
        const std::vector<float>& queue = _queues[ahead.gap];
        const auto before =
            static_cast<double>(std::ranges::lower_bound(queue, ahead.distance) - queue.begin());
        return std::max(0.0, before / flowThrough(_floor, ahead.gap) - ahead.distance / speed);
    }

    /// The ways to someone's goal that leave out a jam. Those who share the goal share them.
    const std::vector<Onward>& waysRound(Gap jam, BodyIndex body) {
        const auto [known, isNew] = _waysRound.try_emplace({jam, _world.taskOf(body).target.key});
        if (!isNew)
            return known->second;
        for (const Gap gap : gapsBeside(_floor, jam, queueForesight, mostOtherGaps)) {
            const Segment span = spanOf(_floor, gap);
            const Disk past{spotPast(span, {lerp(span.from, span.to, 0.5), 0}), _world.radiusOf(body)};
            const auto route = _floor.hasRoom(past.centre, past.radius)
                                   ? onwardRoute(_world, body, past.centre)
                                   : std::nullopt;
            if (!route)
                continue;
            GapsAhead gaps = gapsOn(*route, _world.graphOf(body), past, 2 * queueForesight);
            if (_world.building().patchUnder(_world.patchOf(body), past.centre) == _world.patchOf(body) &&
                std::ranges::none_of(gaps, [&](const GapAhead& ahead) {
                    return ahead.gap == jam || ahead.gap == _floor.mesh().twin(gap);
                }))
                known->second.push_back({gap, remainingLength(*route, _world.graphOf(body), past.centre),
                                         route->narrowest, std::move(gaps)});
        }
        return known->second;
    }

    void chooseFor(BodyIndex body, const GapsAhead& present) {
        const Disk walker = _world.diskOf(body);
        const double speed = _world.steeringOf(body).maxSpeed;
        const auto delayOf = [&](const GapAhead& ahead) { return delayAt(ahead, speed); };
        const auto worst = std::ranges::max_element(present, {}, delayOf);
        if (worst == present.end() || !_jams.contains(worst->gap) || delayOf(*worst) < leastSaving)
            return;
        double soonest =
            _world.stanceOf(body).toGo / speed + (1 - leastShareSaved) * delayOf(*worst) - leastSaving;
        std::optional<std::pair<Gap, GapsAhead>> best;
        for (const Onward& onward : waysRound(worst->gap, body)) {
            const Segment span = spanOf(_floor, onward.gap);
            const Vec2 past = spotPast(span, walker);
            const Vec2 before = nearestPoint(span, past) * 2 - past;
            const double there = distance(walker.centre, past);
            if ((there + onward.length) / speed >= soonest || onward.narrowest < walker.width() ||
                distance(span.from, span.to) < walker.width() + 0.01 ||
                sideOf(span.from, span.to, walker.centre) <= 0 ||
                !_floor.isOpen(walker.centre, before, walker.width()))
                continue;
            GapsAhead gaps = gapsOn({{}, before}, _world.graphOf(body), walker, queueForesight);
            gaps.push_back({onward.gap, static_cast<float>(distance(span, walker.centre))});
            for (const GapAhead& ahead : onward.gaps)
                gaps.push_back({ahead.gap, ahead.distance + static_cast<float>(there)});
            const double seconds =
                (there + onward.length) / speed + delayOf(std::ranges::max(gaps, {}, delayOf));
            if (seconds < soonest && std::ranges::count(gaps, worst->gap, &GapAhead::gap) == 0) {
                soonest = seconds;
                best = {onward.gap, std::move(gaps)};
            }
        }
        if (!best)
            return;
        for (const GapAhead& ahead : present)
            _queues[ahead.gap].erase(std::ranges::lower_bound(_queues[ahead.gap], ahead.distance));
        for (const GapAhead& ahead : best->second)
            _queues[ahead.gap].insert(std::ranges::lower_bound(_queues[ahead.gap], ahead.distance),
                                      ahead.distance);
        send(body, best->first);
        for (const auto& mate : groupOf(_world, body))
            if (_world.taskOf(mate.second).group.follows &&
                _world.patchOf(mate.second) == _world.patchOf(body) && walksOnRoute(_world, mate.second) &&
                _world.taskOf(mate.second).target.id == _world.taskOf(body).target.id &&
                distance(_world.positionOf(mate.second), walker.centre) < 4)
                send(mate.second, best->first);
    }

    void send(BodyIndex body, Gap gap) {
        Way& way = _world.taskOf(body).way;
        way.gap.edit() = spanOf(_floor, gap);
        way.needsRoute = true;
        _world.steeringOf(body).patience.forgetRecord();
        _world.wake(body);
    }

    TaskWriter _world;
    const Floor& _floor;
    std::set<Gap> _jams;
    std::vector<std::pair<BodyIndex, GapsAhead>> _ways;
    std::map<Gap, std::vector<float>> _queues; ///< How far each who is bound for a gap is from it, in order.
    std::map<std::pair<Gap, std::int32_t>, std::vector<Onward>> _waysRound; ///< By jam and goal.
};

} // namespace

void chooseDetours(TaskWriter world) {
    if (world.steps() % TimeStep::perSecond != 0)
        return;
    std::vector<std::vector<BodyIndex>> byLevel(world.building().storeys().size());
    for (const BodyIndex body : world.walkers())
        if (world.patchOf(body) < byLevel.size() && !world.graphOf(body).corners().empty())
            byLevel[world.patchOf(body)].push_back(body);
    for (const std::vector<BodyIndex>& walkers : byLevel)
        if (std::set<Gap> jams = jamsAmong(world, walkers); !jams.empty())
            Detours(world, walkers, std::move(jams)).choose();
}

std::optional<Route> routeThroughGap(TaskReader world, BodyIndex body, const Route& shortest) {
    const Segment gap = *world.taskOf(body).way.gap;
    const Disk walker = world.diskOf(body);
    const auto isChosen = [&](const GapAhead& ahead) {
        return spanOf(world.floorOf(body), ahead.gap) == gap;
    };
    if (isPast(gap, walker.centre) ||
        (distance(gap, walker.centre) < 1 &&
         std::ranges::any_of(gapsOn(shortest, world.graphOf(body), walker, 2), isChosen)))
        return std::nullopt;
    std::optional<Route> route = world.plannerOf(body).plan(walker, Circle{spotPast(gap, walker), 0.1});
    const auto onward =
        route && world.floorOf(body).isOpen(route->end, nearestPoint(gap, route->end) * 2 - route->end,
                                            walker.width())
            ? onwardRoute(world, body, route->end)
            : std::nullopt;
    if (!onward)
        return std::nullopt;
    route->beyond =
        static_cast<float>(std::max(0.1, remainingLength(*onward, world.graphOf(body), route->end)));
    return route;
}

} // namespace throng
