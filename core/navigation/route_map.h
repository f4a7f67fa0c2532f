#pragma once

#include "core/levels/floors.h"
#include "core/navigation/gates.h"
#include "core/navigation/painted_floor.h"
#include "core/navigation/route_planner.h"

namespace throng {

/// A floor, and the routes over it.
struct Chart {
    std::shared_ptr<const CornerGraph> graph;
    std::shared_ptr<const RoutePlanner> planner;

    const Floor& floor() const { return graph->floor(); }
};

/// Each patch has the chart with its own index. After those, each level has a closed one, without its links
/// and lifts.
using ChartIndex = std::uint32_t;

/// Something that stands on a level for a while: a piece of a shut door, or someone who has fallen.
struct Blocker {
    PatchIndex level = 0;
    Polygon shape;

    bool operator==(const Blocker&) const = default;
};

class JourneyPlanner;

/// The charts of a building, and the gates between them. It never changes, and may be used from any thread.
class RouteMap {
public:
    /// It shares with an `earlier` map the floors that are the same in both, but none of its routes.
    RouteMap(std::shared_ptr<const Building> building, Obstacles obstacles, double widestBody,
             const RouteMap* earlier = nullptr);

    /// Another with these as well. It shares the charts that they do not touch.
    RouteMap(const RouteMap& other, std::span<const Blocker> blockers, const RouteMap* earlier = nullptr);

    RouteMap(const RouteMap&) = delete;
    ~RouteMap();

    bool hasFloorsOf(const RouteMap& other) const;

    /// Whether the two can differ only in their obstacles.
    bool isOfSameGround(const RouteMap& other) const {
        return _building == other._building && _widestBody == other._widestBody;
    }

    const Obstacles& obstacles() const { return *_obstacles; }
    const Building& building() const { return *_building; }
    const std::shared_ptr<const Building>& sharedBuilding() const { return _building; }

    /// Whether all its charts are one and the same.
    bool isSingle() const { return _isSingle; }

    std::span<const Chart> charts() const { return _charts; }
    const Chart& chart(ChartIndex index) const { return _charts[index]; }
    PatchIndex patchOf(ChartIndex chart) const { return chart < _patchCount ? chart : chart - _patchCount; }

    /// That of a level. A flight has only its own.
    ChartIndex closedChartOf(PatchIndex patch) const {
        return _building->isLevel(patch) ? patch + _patchCount : patch;
    }
    const Floor& closedFloorOf(PatchIndex patch) const { return _charts[closedChartOf(patch)].floor(); }

    /// Of a level, which has to have the same zones at each call.
    const PaintedFloor& paintedFloorOf(PatchIndex level, std::span<const Zone* const> zones) const {
        return _painted.get(level, [&] { return PaintedFloor(_charts[level].floor(), zones); });
    }

    std::span<const Gate> gates() const { return *_gates; }
    const JourneyPlanner& journeys() const { return *_journeys; }

private:
    /// Whether each patch has the same floor in the other map, which may be null.
    std::vector<bool> patchesAsIn(const RouteMap* other) const;

    void drawChartsOf(PatchIndex patch);
    void borrowFloorsOf(PatchIndex patch, const RouteMap& other);

    std::shared_ptr<const Building> _building;
    std::shared_ptr<const Obstacles> _obstacles;
    std::shared_ptr<const std::vector<Gate>> _gates;
    double _widestBody;
    PatchIndex _patchCount;
    bool _isSingle;
    std::vector<Chart> _charts;
    std::unique_ptr<const JourneyPlanner> _journeys;
    mutable Shelf<PatchIndex, PaintedFloor> _painted;
};

using SharedMap = std::shared_ptr<const RouteMap>;

/// With every door open, for bodies up to 2 m wide.
SharedMap bareMapOf(const Scene& scene);

} // namespace throng
