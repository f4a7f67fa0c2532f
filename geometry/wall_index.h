#pragma once

#include "geometry/box.h"
#include "geometry/segment.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace throng {

/// Finds the segments near a point. Each cell of a grid lists all that come within `quickReach` of it,
/// so the usual question is one look-up.
class WallIndex {
public:
    using Id = std::uint32_t;
    static constexpr double quickReach = 2;

    WallIndex() = default;
    explicit WallIndex(std::vector<Segment> walls);

    const std::vector<Segment>& walls() const { return _walls; }

    /// Calls `visit(Id)` for each wall within `reach` and for some beyond, in the order of their ids.
    template <class Visit>
    void forEachCandidate(Vec2 point, double reach, Visit&& visit) const {
        std::vector<Id> gathered;
        for (const Id id : reach <= quickReach ? listAt(point) : gather(point, reach, gathered))
            visit(id);
    }

    /// Calls `visit(Id, Vec2 nearestPoint)` for each wall within `reach`, in the order of their ids.
    template <class Visit>
    void forEachWithin(Vec2 point, double reach, Visit&& visit) const {
        const double surelyBeyond = squared(reach + 1e-6);
        forEachCandidate(point, reach, [&](Id id) {
            const Segment& wall = _walls[id];
            // Most are ruled out by their line, without the division and the branches of the nearest point.
            if (squared(sideOf(wall.from, wall.to, point)) >
                surelyBeyond * lengthSquared(wall.to - wall.from))
                return;
            if (const Vec2 nearest = nearestPoint(wall, point);
                lengthSquared(nearest - point) <= reach * reach)
                visit(id, nearest);
        });
    }

    /// The distance to the nearest wall, or `limit` if that is less.
    double clearance(Vec2 point, double limit) const;

    std::optional<Id> nearest(Vec2 point) const;

    /// Starts to bring the walls near these points into the cache.
    void prefetchAt(std::span<const Vec2> points) const;

private:
    std::span<const Id> gather(Vec2 point, double reach, std::vector<Id>& gathered) const;

    std::span<const Id> listAt(Vec2 point) const {
        return _bounds.contains(point) ? listAt(columnOf(point.x), rowOf(point.y)) : std::span<const Id>{};
    }

    std::span<const Id> listAt(int column, int row) const {
        const int cell = row * _columns + column;
        return {_lists.data() + _starts[cell], _lists.data() + _starts[cell + 1]};
    }

    int columnOf(double x) const { return cellAlong(x - _bounds.low.x, _columns); }
    int rowOf(double y) const { return cellAlong(y - _bounds.low.y, _rows); }
    int cellAlong(double offset, int cells) const {
        return static_cast<int>(std::min(std::max(offset * _cellsPerMetre, 0.0), cells - 1.0));
    }

    template <class Visit>
    void forEachCellNear(const Segment& wall, Visit visit) const;

    std::vector<Segment> _walls;
    Box _bounds;
    double _cellSize = 1;
    double _cellsPerMetre = 1;
    int _columns = 0;
    int _rows = 0;
    std::vector<std::uint32_t> _starts; ///< Where each cell's list begins in `_lists`.
    std::vector<Id> _lists;
};

} // namespace throng
