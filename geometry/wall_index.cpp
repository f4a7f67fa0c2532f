#include "geometry/wall_index.h"

#include "geometry/prefetch.h"

#include <numeric>
#include <utility>

namespace throng {

template <class Visit>
void WallIndex::forEachCellNear(const Segment& wall, Visit visit) const {
    const auto [low, high] = std::minmax(wall.from, wall.to, [](Vec2 a, Vec2 b) { return a.y < b.y; });
    for (int row = rowOf(low.y - quickReach); row <= rowOf(high.y + quickReach); ++row) {
        double enters = low.x;
        double leaves = high.x;
        if (high.y > low.y) {
            const double bottom = _bounds.low.y + row * _cellSize - low.y;
            const double run = high.x - low.x;
            enters = low.x + run * std::max(0.0, (bottom - quickReach) / (high.y - low.y));
            leaves = low.x + run * std::min(1.0, (bottom + _cellSize + quickReach) / (high.y - low.y));
        }
        const int last = columnOf(std::max(enters, leaves) + quickReach);
        for (int column = columnOf(std::min(enters, leaves) - quickReach); column <= last; ++column)
            visit(row * _columns + column);
    }
}

WallIndex::WallIndex(std::vector<Segment> walls) : _walls(std::move(walls)) {
    if (_walls.empty())
        return;
    for (const Segment& wall : _walls) {
        _bounds.add(wall.from);
        _bounds.add(wall.to);
    }
    _bounds = _bounds.grown(quickReach);
    // Finer cells would spare a few distances, but on a large floor they no longer fit the cache.
    const double cellBudget = 4096 + 3.0 * static_cast<double>(_walls.size());
    const Vec2 size = _bounds.size();
    _cellSize = std::max({1.0, std::sqrt(size.x * size.y / cellBudget), (size.x + size.y) / cellBudget});
    _cellsPerMetre = 1 / _cellSize;
    _columns = static_cast<int>(size.x / _cellSize) + 1;
    _rows = static_cast<int>(size.y / _cellSize) + 1;

    _starts.resize(_columns * _rows + 1);
    for (const Segment& wall : _walls)
        forEachCellNear(wall, [&](int cell) { ++_starts[cell]; });
    std::partial_sum(_starts.begin(), _starts.end(), _starts.begin());
    _lists.resize(_starts.back());
    for (auto id = static_cast<Id>(_walls.size()); id-- > 0;)
        forEachCellNear(_walls[id], [&](int cell) { _lists[--_starts[cell]] = id; });
}

double WallIndex::clearance(Vec2 point, double limit) const {
    forEachWithin(point, limit, [&](Id, Vec2 nearest) { limit = std::min(limit, distance(point, nearest)); });
    return limit;
}

std::optional<WallIndex::Id> WallIndex::nearest(Vec2 point) const {
    std::optional<Id> found;
    double least = infinity;
    for (double reach = quickReach; !found && !_walls.empty(); reach *= 4)
        forEachWithin(point, reach, [&](Id id, Vec2 nearest) {
            if (distance(point, nearest) < least) {
                least = distance(point, nearest);
                found = id;
            }
        });
    return found;
}

/// Each pass reads what the one before has fetched.
void WallIndex::prefetchAt(std::span<const Vec2> points) const {
    for (const Vec2 point : points)
        if (_bounds.contains(point))
            prefetch(&_starts[rowOf(point.y) * _columns + columnOf(point.x)]);
    for (const Vec2 point : points)
        prefetch(listAt(point).data());
    for (const Vec2 point : points)
        for (const Id id : listAt(point))
            prefetch(&_walls[id]);
}

std::span<const WallIndex::Id> WallIndex::gather(Vec2 point, double reach, std::vector<Id>& gathered) const {
    const Box box = boxAround(point, reach - quickReach);
    if (!_bounds.overlaps(box))
        return {};
    const int cells =
        (columnOf(box.high.x) - columnOf(box.low.x) + 1) * (rowOf(box.high.y) - rowOf(box.low.y) + 1);
    if (cells == 1)
        return listAt(columnOf(point.x), rowOf(point.y));
    if (std::cmp_greater(cells, _walls.size())) { // to try them all is quicker than to merge the lists
        gathered.resize(_walls.size());
        std::iota(gathered.begin(), gathered.end(), 0);
        return gathered;
    }
    for (int row = rowOf(box.low.y); row <= rowOf(box.high.y); ++row)
        for (int column = columnOf(box.low.x); column <= columnOf(box.high.x); ++column) {
            const auto list = listAt(column, row);
            gathered.insert(gathered.end(), list.begin(), list.end());
        }
    std::sort(gathered.begin(), gathered.end());
    gathered.erase(std::unique(gathered.begin(), gathered.end()), gathered.end());
    return gathered;
}

} // namespace throng
