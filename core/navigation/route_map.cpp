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

RouteMap::RouteMap(std::shared_ptr<const Building> building, Obstacles obstacles, double widestBody)
    : _building(std::move(building)), _obstacles(std::make_shared<const Obstacles>(std::move(obstacles))),
      _gates(std::make_shared<const std::vector<Gate>>(gatesOf(*_building))), _widestBody(widestBody),
      _patchCount(static_cast<PatchIndex>(_building->patchCount())), _isSingle(_patchCount == 1),
      _charts(_patchCount + _building->storeys().size()), _journeys(std::make_unique<JourneyPlanner>(*this)) {
    for (PatchIndex patch = 0; patch < _patchCount; ++patch)
        drawChartsOf(patch);
}

RouteMap::RouteMap(const RouteMap& other, std::span<const Blocker> blockers)
    : _building(other._building), _obstacles(other._obstacles), _gates(other._gates),
      _widestBody(other._widestBody), _patchCount(other._patchCount), _isSingle(other._isSingle),
      _charts(other._charts), _journeys(std::make_unique<JourneyPlanner>(*this)) {
    if (blockers.empty())
        return;
    Obstacles obstacles = *_obstacles;
    for (const Blocker& blocker : blockers)
        obstacles[blocker.level].push_back(blocker.shape);
    _obstacles = std::make_shared<const Obstacles>(std::move(obstacles));
    const auto isChanged = [&](PatchIndex level) {
        return (*_obstacles)[level].size() != (*other._obstacles)[level].size();
    };
    for (PatchIndex patch = 0; patch < _patchCount; ++patch)
        if (std::ranges::any_of(levelsInFloorOf(patch, *_building), isChanged))
            drawChartsOf(patch);
}

RouteMap::~RouteMap() = default;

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

SharedMap RouteMap::forOtherGoals() const {
    auto map = std::make_shared<RouteMap>(*this, std::span<const Blocker>());
    for (ChartIndex index = 0; index < _charts.size(); ++index) {
        const bool isTwin = index >= _patchCount && _charts[index].graph == _charts[patchOf(index)].graph;
        map->_charts[index] = isTwin ? map->_charts[patchOf(index)] : chartOf(_charts[index].graph);
    }
    return map;
}

bool RouteMap::hasFloorsOf(const RouteMap& other) const {
    return std::ranges::equal(_charts, other._charts, {}, &Chart::graph, &Chart::graph);
}

SharedMap bareMapOf(const Scene& scene) {
    const auto building = std::make_shared<const Building>(scene);
    return std::make_shared<const RouteMap>(building, obstaclesIn(scene, *building), 2.1);
}

} // namespace throng
