#include "core/navigation/route_map.h"

#include "core/navigation/journey_planner.h"

#include <algorithm>

namespace throng {
namespace {

Chart chartOf(std::shared_ptr<const CornerGraph> graph) {
    auto planner = std::make_shared<const RoutePlanner>(graph);
    return {std::move(graph), std::move(planner)};
}

} // namespace

RouteMap::RouteMap(std::shared_ptr<const Building> building, Obstacles obstacles, double widestBody,
                   const RouteMap* earlier)
    : _building(std::move(building)), _obstacles(std::make_shared<const Obstacles>(std::move(obstacles))),
      _gates(std::make_shared<const std::vector<Gate>>(gatesOf(*_building))), _widestBody(widestBody),
      _patchCount(static_cast<PatchIndex>(_building->patchCount())), _isSingle(_patchCount == 1),
      _charts(_patchCount + _building->storeys().size()), _journeys(std::make_unique<JourneyPlanner>(*this)) {
    const std::vector<bool> isAsEarlier = patchesAsIn(earlier);
    for (PatchIndex patch = 0; patch < _patchCount; ++patch)
        isAsEarlier[patch] ? borrowFloorsOf(patch, *earlier) : drawChartsOf(patch);
}

RouteMap::RouteMap(const RouteMap& other, std::span<const Blocker> blockers, const RouteMap* earlier)
    : _building(other._building), _obstacles(other._obstacles), _gates(other._gates),
      _widestBody(other._widestBody), _patchCount(other._patchCount), _isSingle(other._isSingle),
      _charts(other._charts), _journeys(std::make_unique<JourneyPlanner>(*this)) {
    if (blockers.empty())
        return;
    Obstacles obstacles = *_obstacles;
    for (const Blocker& blocker : blockers)
        obstacles[blocker.level].push_back(blocker.shape);
    _obstacles = std::make_shared<const Obstacles>(std::move(obstacles));
    const std::vector<bool> isUntouched = patchesAsIn(&other);
    const std::vector<bool> isAsEarlier = patchesAsIn(earlier);
    for (PatchIndex patch = 0; patch < _patchCount; ++patch)
        if (!isUntouched[patch])
            isAsEarlier[patch] ? borrowFloorsOf(patch, *earlier) : drawChartsOf(patch);
}

RouteMap::~RouteMap() = default;

std::vector<bool> RouteMap::patchesAsIn(const RouteMap* other) const {
    std::vector<bool> same(_patchCount);
    if (other == nullptr || !isOfSameGround(*other))
        return same;
    std::vector<bool> levels(obstacles().size());
    for (PatchIndex level = 0; level < levels.size(); ++level)
        levels[level] = obstacles()[level] == other->obstacles()[level];
    for (PatchIndex patch = 0; patch < _patchCount; ++patch)
        same[patch] = std::ranges::all_of(levelsInFloorOf(patch, *_building),
                                          [&](PatchIndex level) -> bool { return levels[level]; });
    return same;
}

/// With none of the routes that were kept for goals.
void RouteMap::borrowFloorsOf(PatchIndex patch, const RouteMap& other) {
    _charts[patch] = chartOf(other._charts[patch].graph);
    const auto& closed = other._charts[closedChartOf(patch)].graph;
    _charts[closedChartOf(patch)] = closed == _charts[patch].graph ? _charts[patch] : chartOf(closed);
}

void RouteMap::drawChartsOf(PatchIndex patch) {
    _charts[patch] =
        chartOf(std::make_shared<const CornerGraph>(floorOf(patch, *_building, *_obstacles, _widestBody)));
    if (_building->isLevel(patch))
        _charts[closedChartOf(patch)] =
            std::ranges::count(gates(), patch, &Gate::patch) +
                        std::ranges::count(gates(), patch, &Gate::beyond) ==
                    0
                ? _charts[patch]
                : chartOf(std::make_shared<const CornerGraph>(
                      throng::closedFloorOf(patch, *_building, *_obstacles, _widestBody)));
}

bool RouteMap::hasFloorsOf(const RouteMap& other) const {
    return std::ranges::equal(_charts, other._charts, {}, &Chart::graph, &Chart::graph);
}

SharedMap bareMapOf(const Scene& scene) {
    const auto building = std::make_shared<const Building>(scene);
    return std::make_shared<const RouteMap>(building, obstaclesIn(scene, *building), 2.1);
}

} // namespace throng
