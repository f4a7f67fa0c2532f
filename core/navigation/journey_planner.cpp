#include "core/navigation/journey_planner.h"

#include <algorithm>
#include <queue>

namespace throng {
namespace {

/// Bodies whose radii round up to the same multiple of this share their journeys.
constexpr double radiusStep = 0.005;

/// Seconds that calling a lift, and getting in and out of it, are expected to take.
constexpr double liftOverhead = 30;

/// People mind the queues at so many gates ahead.
constexpr int gatesForeseen = 6;

int sizeClassOf(const Disk& walker) {
    return static_cast<int>(std::ceil(walker.radius / radiusStep - 1e-6));
}

} // namespace

JourneyPlanner::JourneyPlanner(const RouteMap& map)
    : _map(map), _leaving(map.building().patchCount() + map.building().shafts().size()),
      _entering(_leaving.size()) {
    for (GateIndex gate = 0; gate < std::ssize(map.gates()); ++gate) {
        _leaving[map.gates()[gate].patch].push_back(gate);
        _entering[map.gates()[gate].beyond].push_back(gate);
    }
}

std::optional<Route> JourneyPlanner::plan(const Traveller& traveller, const Journey& journey,
                                          const Leanings& leanings) const {
    const PatchIndex patch = _map.patchOf(traveller.chart);
    const Chart& chart = _map.chart(traveller.chart);
    const bool canLeave = traveller.chart == patch && !_leaving[patch].empty();
    const bool isJustAcross = canLeave && patch != journey.patch && journey.point &&
                              _map.building().patchUnder(patch, *journey.point) == journey.patch &&
                              chart.floor().isOpen(traveller.disk.centre, *journey.point, 1e-3);
    std::optional<Route> direct =
        patch == journey.patch || isJustAcross ? journey.lastLeg(chart, traveller.disk) : std::nullopt;
    // Only for a goal is it worth asking whether a bridge or a belt would be quicker.
    if (!canLeave || (direct && (journey.goal == 0 || isJustAcross)))
        return direct;
    const int size = sizeClassOf(traveller.disk);
    const auto make = [&] { return tableFor(journey, size, traveller.mobility); };
    if (journey.goal == 0)
        return choose(traveller, journey, leanings, make(), std::nullopt);
    const bool hasTree = _map.chart(journey.patch).planner->isWorthSharing(journey.walkers);
    return choose(traveller, journey, leanings,
                  _tables.get({journey.goal, size, traveller.mobility, hasTree}, make), std::move(direct));
}

Traveller JourneyPlanner::after(const Route& leg, Traveller traveller) const {
    const bool rides = _map.gates()[leg.gate].kind == Gate::Kind::Boarding;
    const Gate& gate = _map.gates()[rides ? leg.nextGate : leg.gate];
    traveller.disk.centre = entryOf(gate, traveller.disk.radius).value_or(leg.end);
    traveller.chart = gate.beyond;
    return traveller;
}

std::optional<Route> JourneyPlanner::choose(const Traveller& traveller, const Journey& journey,
                                            const Leanings& leanings, const Table& table,
                                            std::optional<Route> direct) const {
    const Disk& walker = traveller.disk;
    const CornerGraph& graph = *_map.chart(traveller.chart).graph;
    const auto costOf = [&](GateIndex gate, double metres) {
        const Gate& way = _map.gates()[gate];
        return metres * (way.slowness + way.effort) + table[gate].cost -
               (gate == leanings.favourite ? leanings.loyalty : 0);
    };
    const auto tollOf = [&](GateIndex first, double metres) {
        double toll = leanings.toll(first, metres, false);
        GateIndex gate = table[first].next;
        for (int count = 1; gate != noGate && count < gatesForeseen; ++count, gate = table[gate].next)
            toll =
                std::max(toll, leanings.toll(gate, metres + table[first].length - table[gate].length, true));
        return toll;
    };

    struct Option {
        bool isLastResort;
        double leastCost;
        GateIndex gate;
    };
    std::vector<Option> options;
    for (const GateIndex gate : _leaving[traveller.chart])
        if (table[gate].cost < infinity)
            options.push_back({table[gate].length > leanings.longest,
                               costOf(gate, distance(_map.gates()[gate].span, walker.centre)), gate});
    std::ranges::sort(options, {}, [](const Option& each) {
        return std::tuple(each.isLastResort, each.leastCost, each.gate);
    });

    double least = direct ? remainingLength(*direct, graph, walker.centre) : infinity;
    std::optional<Route> best = std::move(direct);
    for (const Option& option : options) {
        if (option.leastCost >= least || (option.isLastResort && best))
            break;
        std::optional<Route> leg = legTo(option.gate, walker, journey.walkers);
        if (!leg)
            continue;
        const double metres = remainingLength(*leg, graph, walker.centre);
        const double cost = costOf(option.gate, metres) + (leanings.toll ? tollOf(option.gate, metres) : 0);
        if (cost >= least)
            continue;
        least = cost;
        leg->gate = option.gate;
        leg->nextGate = table[option.gate].next;
        leg->beyond = static_cast<float>(std::max(0.1, table[option.gate].length));
        best = std::move(leg);
    }
    return best;
}

/// Dijkstra's search, from the end backward.
JourneyPlanner::Table JourneyPlanner::tableFor(const Journey& journey, int size, Mobility mobility) const {
    Table table(_map.gates().size());
    std::priority_queue<std::pair<double, GateIndex>, std::vector<std::pair<double, GateIndex>>,
                        std::greater<>>
        open;
    const auto offer = [&](GateIndex gate, const Onward& onward) {
        if (onward.cost < table[gate].cost && canEnter(_map.gates()[gate], _map.building(), mobility)) {
            table[gate] = onward;
            open.emplace(onward.cost, gate);
        }
    };
    const Chart& last = _map.chart(journey.patch);
    for (std::size_t i = 0; i < _entering[journey.patch].size(); ++i) {
        const std::optional<Vec2> entry = crossingsOf(journey.patch, size).entries[i];
        if (const auto leg = entry ? journey.lastLeg(last, {*entry, size * radiusStep}) : std::nullopt) {
            const double metres = remainingLength(*leg, *last.graph, *entry);
            offer(_entering[journey.patch][i], {metres, metres});
        }
    }
    while (!open.empty()) {
        const auto [cost, index] = open.top();
        open.pop();
        if (cost > table[index].cost)
            continue;
        const Gate& gate = _map.gates()[index];
        const std::vector<GateIndex>& leaving = _leaving[gate.patch];
        const auto column =
            static_cast<std::size_t>(std::ranges::lower_bound(leaving, index) - leaving.begin());
        const Crossings& crossings = crossingsOf(gate.patch, size);
        for (std::size_t i = 0; i < _entering[gate.patch].size(); ++i)
            if (const double metres = crossings.lengths[i * leaving.size() + column]; metres < infinity)
                offer(_entering[gate.patch][i], {cost + metres * (gate.slowness + gate.effort),
                                                 table[index].length + metres * gate.slowness, index});
    }
    return table;
}

const JourneyPlanner::Crossings& JourneyPlanner::crossingsOf(PatchIndex patch, int size) const {
    return _crossings.get({patch, size}, [&] {
        Crossings crossings;
        for (const GateIndex from : _entering[patch]) {
            const Gate& gate = _map.gates()[from];
            crossings.entries.push_back(entryOf(gate, size * radiusStep));
            for (const GateIndex to : _leaving[patch])
                crossings.lengths.push_back(
                    lengthBetween(gate, crossings.entries.back(), to, size * radiusStep));
        }
        return crossings;
    });
}

/// The spot with room that is nearest to its middle.
std::optional<Vec2> JourneyPlanner::entryOf(const Gate& gate, double radius) const {
    const Floor& floor = _map.chart(gate.kind == Gate::Kind::Boarding ? gate.patch : gate.beyond).floor();
    std::vector<Vec2> spots = spotsThroughout(gate.strip, floor, radius);
    std::erase_if(spots, [&](Vec2 spot) { return !isThrough(gate, _map.building(), spot); });
    if (spots.empty())
        return std::nullopt;
    return std::ranges::min(spots, {}, [&](Vec2 spot) { return distance(spot, middleOf(gate.span)); });
}

/// Infinite if there is no way, or if it leads straight back.
double JourneyPlanner::lengthBetween(const Gate& from, std::optional<Vec2> entry, GateIndex to,
                                     double radius) const {
    const Gate& next = _map.gates()[to];
    if (!entry || (from.kind == Gate::Kind::Seam ? next.kind == from.kind && next.owner == (from.owner ^ 1U)
                                                 : next.owner == from.owner && next.stop == from.stop))
        return infinity;
    if (from.kind == Gate::Kind::Boarding) {
        const Shaft& shaft = _map.building().shafts()[from.owner];
        const double height = std::abs(shaft.stops[next.stop].z - shaft.stops[from.stop].z);
        return usualWalkingSpeed * (liftOverhead + height / shaft.speed);
    }
    const auto leg = legTo(to, {*entry, radius}, _entering[next.patch].size());
    return leg ? 0.01 + remainingLength(*leg, *_map.chart(next.patch).graph, *entry) : infinity;
}

std::optional<Route> JourneyPlanner::legTo(GateIndex index, const Disk& walker, std::size_t walkers) const {
    const Gate& gate = _map.gates()[index];
    const RoutePlanner& planner = *_map.chart(gate.patch).planner;
    return planner.plan(walker, gate.strip,
                        planner.isWorthSharing(walkers) ? ~static_cast<ActorId>(index) : 0,
                        [&](Vec2 spot) { return isThrough(gate, _map.building(), spot); });
}

} // namespace throng
