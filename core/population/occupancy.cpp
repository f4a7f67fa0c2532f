#include "core/population/occupancy.h"

#include "core/collision/contact_solver.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double slack = 1.5 * ContactSolver::tolerance;

} // namespace

bool Occupancy::isClearOfWalls(const Footprint& body) const {
    return _map.chart(body.chart).floor().hasRoom(body.centre, body.radius - slack);
}

bool Occupancy::isClearOfBodies(const Footprint& body) const {
    bool clear = true;
    _bodies.forEachNear(
        body.centre,
        [&](const Disk& other) {
            clear = clear && distance(body.centre, other.centre) >=
                                 body.radius + other.radius - ContactSolver::tolerance;
        },
        heightOf(body));
    return clear;
}

std::optional<Vec2> Occupancy::nearestRoom(Footprint body) const {
    body.chart = _map.closedChartOf(_map.patchOf(body.chart));
    const Floor& floor = _map.chart(body.chart).floor();
    const Vec2 anchor = offWalls(body);
    const bool onFreeGround = floor.isFree(anchor);
    const Vec2 twist =
        directionAt(static_cast<double>(_bodies.disks().size())); // so that a heap spreads evenly
    std::optional<Vec2> beyondWall;
    // Rings that widen as they grow, which bounds the work however many start on one spot.
    // NOLINTNEXTLINE(bugprone-float-loop-counter): the steps are uneven, and their count does not matter
    for (double reach = 0; reach < 2000 * body.radius; reach += std::max(body.radius / 8, reach / 16)) {
        const int probes = reach == 0 ? 1 : 48;
        const Vec2 turn = directionAt(2 * pi / probes);
        Vec2 offset = twist * reach;
        for (int probe = 0; probe < probes; ++probe, offset = rotated(offset, turn)) {
            const Footprint spot{{anchor + offset, body.radius}, body.chart};
            if (!isClearOfBodies({{spot.centre, body.radius + slack}, body.chart}) ||
                !floor.hasRoom(spot.centre, body.radius))
                continue;
            if (!onFreeGround || floor.isOpen(anchor, spot.centre, body.radius / 8))
                return spot.centre;
            if (!beyondWall)
                beyondWall = spot.centre;
        }
        if (beyondWall && reach > 1 + 2 * distance(anchor, *beyondWall))
            break;
    }
    return beyondWall;
}

} // namespace throng
