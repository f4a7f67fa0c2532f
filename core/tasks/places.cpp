#include "core/tasks/places.h"

#include "core/navigation/gaps.h"
#include "core/tasks/groups.h"
#include "core/tasks/staying.h"
#include "core/tasks/zoning.h"
#include "geometry/disk_grid.h"
#include "geometry/portable_math.h"

#include <ranges>

namespace throng {
namespace {

using Party = std::vector<BodyIndex>;

/// People pick their place from this far before a region, so that they need not stop at its edge.
constexpr double pickingReach = 3;

/// Others make a place crowded from up to this far off. One right on it adds 1 to the cost.
constexpr double crowdingRange = 2;

/// What each metre to a place adds to its cost: for those who are on their way, and for those who are not.
constexpr double walkingCost = 1.0 / 80;
constexpr double movingCost = 1.0 / 6;

constexpr std::size_t placesTried = 40;

/// Whether someone is to stand in a region, or has no goal.
bool standsFreely(const Task& task) {
    if (task.isAimless())
        return true;
    return task.target.region && !task.target.hasPlaces && task.visit.stopsThere &&
           (task.is(Task::Walking) || task.is(Task::AtGoal)) && task.way.doorstep == Doorstep::None &&
           (task.ticket.state == Ticket::State::None || task.ticket.state == Ticket::State::Called);
}

bool wantsPlace(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return standsFreely(task) && !task.stay.claim && !task.needsGoal() && !world.instinctOf(body).inCharge &&
           (task.keepsPlace() || (!task.way.needsRoute && world.stanceOf(body).toGo < pickingReach &&
                                  world.patchOf(body) == task.target.patch));
}

/// Where someone stands or means to. None for those who pass through.
std::optional<Vec2> placeHeldBy(const Task& task) {
    if (task.keepsPlace())
        return task.stay.place;
    return task.stay.claim ? std::optional(*task.stay.claim) : std::nullopt;
}

PatchIndex patchToStandOn(TaskReader world, BodyIndex body) {
    const Task& task = world.taskOf(body);
    return task.target.region && standsFreely(task) ? task.target.patch : world.patchOf(body);
}

void hold(TaskReader world, BodyIndex body, Vec2 place, DiskGrid& held) {
    held.add({place, world.radiusOf(body)}, world.building().heightAt(patchToStandOn(world, body), place));
}

bool isInDoorway(const Floor& floor, Vec2 place) {
    const Mesh::Edge first = floor.locate(place);
    return std::ranges::any_of(
        std::array{first, Mesh::next(first), Mesh::previous(first)}, [&](Mesh::Edge edge) {
            const Segment span = spanOf(floor, edge);
            return distance(span, place) < 1.2 && distance(span.from, span.to) < 2 && isGap(floor, edge);
        });
}

/// The search for one party's places.
class PlaceFinder {
public:
    PlaceFinder(TaskWriter world, const DiskGrid& held, const Party& party)
        : _world(world), _held(held), _party(party), _dice(world.steeringOf(party.front()).dice),
          _patch(patchToStandOn(world, party.front())),
          _chart(world.map()->chart(world.map()->closedChartOf(_patch))) {
        const Task& first = world.taskOf(party.front());
        _region = first.isAimless() ? nullptr : &std::get<Polygon>(first.target.goal->shape);
        Vec2 offsets;
        for (const BodyIndex body : party) {
            const Task& task = world.taskOf(body);
            _radius = std::max(_radius, world.radiusOf(body));
            if (const auto place = placeHeldBy(task))
                _own.push_back(*place);
            _settled = _settled || task.stay.claim || task.isAimless();
            offsets += world.positionOf(body) - world.positionOf(party.front());
        }
        const auto size = static_cast<double>(party.size());
        _origin = world.positionOf(party.front()) + offsets / size;
        if (_region != nullptr || !_chart.floor().hasRoom(_origin, _radius))
            _origin = _settled && !_own.empty() ? _own.front() : world.positionOf(party.front());
        _ring = party.size() == 1 ? 0 : std::max(_radius + 0.25, size * (2 * _radius + 0.3) / (2 * pi));
    }

    /// One for each, in any order. Empty if they fit nowhere.
    std::vector<Vec2> find() {
        std::vector<std::pair<double, std::vector<Vec2>>> options;
        for (std::size_t draws = 0; options.size() < placesTried && draws < 10 * placesTried; ++draws) {
            const Vec2 centre = drawCentre(draws);
            std::vector<Vec2> places = ringAbout(centre);
            if (!std::ranges::all_of(places, [&](Vec2 place) { return fits(centre, place); }))
                continue;
            double cost =
                distance(_origin, centre) * (_settled ? movingCost : walkingCost) + _dice.uniform(0, 0.05);
            for (const Vec2 place : places)
                cost += costOf(place) / static_cast<double>(places.size());
            options.emplace_back(cost, std::move(places));
        }
        std::ranges::stable_sort(options, {}, [](const auto& option) { return option.first; });
        // The best may lie behind a wall.
        const Disk walker{_origin, _radius};
        for (const auto& option : options | std::views::take(8))
            if (const auto route = _chart.planner->plan(walker, Circle{option.second.front(), 0.05});
                route &&
                remainingLength(*route, *_chart.graph, _origin) < 5 + 1.5 * distance(_origin, route->end))
                return option.second;
        return {};
    }

private:
    /// Where they are, and then near by and anywhere in the region by turns.
    Vec2 drawCentre(std::size_t draw) {
        if (draw == 0)
            return _origin;
        if (_region == nullptr || draw % 3 == 0)
            return _origin + _dice.offset(0, pickingReach + 3 + 2 * _ring);
        return _dice.within(boundsOf(_region->outline));
    }

    std::vector<Vec2> ringAbout(Vec2 centre) {
        std::vector<Vec2> places;
        places.reserve(_party.size());
        const double turn = _dice.uniform();
        for (std::size_t slot = 0; slot < _party.size(); ++slot)
            places.push_back(centre + directionAt(2 * pi *
                                                  (turn + static_cast<double>(slot) /
                                                              static_cast<double>(_party.size()))) *
                                          _ring);
        return places;
    }

    bool fits(Vec2 centre, Vec2 place) const {
        const Floor& floor = _chart.floor();
        return (_region == nullptr || contains(*_region, centre)) && floor.hasRoom(place, _radius + 0.05) &&
               (_ring == 0 || (floor.isFree(centre) && floor.isOpen(centre, place, 2 * _radius)));
    }

    double costOf(Vec2 place) const {
        double crowding = 0;
        double squeeze = 0;
        _held.forEachNear(
            place,
            [&](const Disk& other) {
                if (std::ranges::count(_own, other.centre) > 0)
                    return;
                const double apart = distance(place, other.centre);
                crowding += squared(std::max(0.0, 1 - apart / crowdingRange));
                squeeze += std::max(0.0, 1 - (apart - _radius - other.radius) / 0.25);
            },
            _world.building().heightAt(_patch, place));
        const double depth = _region == nullptr ? infinity
                                                : distance(place, nearestPointOnBorder(*_region, place)) *
                                                      (contains(*_region, place) ? 1 : -1);
        // Nobody stands beyond the border, which would otherwise seem the emptiest part.
        return crowding / std::clamp(0.5 + 0.4 * depth, 0.5, 1.0) + 2 * squeeze +
               2 * std::max(0.0, 0.4 - depth) + (isInDoorway(_chart.floor(), place) ? 1.5 : 0) +
               (isShunned(_world, _patch, place) ? 1.5 : 0);
    }

    TaskWriter _world;
    const DiskGrid& _held;
    const Party& _party;
    RandomStream& _dice;
    PatchIndex _patch;
    const Chart& _chart;
    const Polygon* _region;
    std::vector<Vec2> _own; ///< The places that they give up.
    Vec2 _origin;
    double _radius = 0;
    double _ring = 0;
    bool _settled = false;
};

void allot(TaskWriter world, DiskGrid& held, const Party& party) {
    std::vector<Vec2> places = PlaceFinder(world, held, party).find();
    if (places.empty() && party.size() > 1 && !world.taskOf(party.front()).isAimless()) {
        for (const BodyIndex body : party)
            if (wantsPlace(world, body))
                allot(world, held, {body});
        return;
    }
    for (const BodyIndex body : party) {
        Task& task = world.taskOf(body);
        Vec2 place = task.keepsPlace() ? task.stay.place : world.routeOf(body).end;
        if (!places.empty()) {
            const auto nearest = std::ranges::min_element(
                places, {}, [&](Vec2 each) { return distance(each, world.positionOf(body)); });
            place = *nearest;
            places.erase(nearest);
        }
        task.stay.claim.edit() = place;
        hold(world, body, place, held);
        if (task.keepsPlace())
            goToPlace(world, body, place, patchToStandOn(world, party.front()));
    }
}

} // namespace

void allotPlaces(TaskWriter world) {
    if (world.steps() % stepsIn(0.25) != 0)
        return;
    std::vector<Party> parties;
    forEachGroup(world, [&](Party members) {
        std::erase_if(members, [&](BodyIndex body) { return !standsFreely(world.taskOf(body)); });
        for (auto first = members.begin(); (first = std::ranges::find_if(members, [&](BodyIndex body) {
                                                return wantsPlace(world, body);
                                            })) != members.end();) {
            const auto isWith = [&, goal = world.taskOf(*first).target.id,
                                 patch = patchToStandOn(world, *first)](BodyIndex body) {
                return world.taskOf(body).target.id == goal && patchToStandOn(world, body) == patch;
            };
            Party party{*first};
            std::ranges::copy_if(members, std::back_inserter(party),
                                 [&](BodyIndex body) { return body != *first && isWith(body); });
            std::erase_if(members, isWith);
            if (party.size() > 1 || !world.taskOf(party.front()).isAimless())
                parties.push_back(std::move(party));
            else
                world.taskOf(party.front()).stay.claim.edit() = world.taskOf(party.front()).stay.place;
        }
    });
    if (world.compiled()->hasStandingRoom())
        for (const BodyIndex body : world.walkers())
            if (world.identityOf(body).group == 0 && !world.taskOf(body).isAimless() &&
                wantsPlace(world, body))
                parties.push_back({body});
    if (parties.empty())
        return;

    DiskGrid held(crowdingRange);
    for (const BodyIndex body : world.walkers())
        if (const Task& task = world.taskOf(body);
            placeHeldBy(task) && (task.stay.claim || !standsFreely(task) ||
                                  (task.isAimless() && world.identityOf(body).group == 0)))
            hold(world, body, *placeHeldBy(task), held);
    for (const Party& party : parties)
        allot(world, held, party);
}

} // namespace throng
