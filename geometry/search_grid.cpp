#include "geometry/search_grid.h"

#include <bit>
#include <numeric>

namespace throng {

void SearchGrid::sort(std::span<const Vec2> points, std::span<const std::uint32_t> which,
                      std::span<const double> heights) {
    _layered = !heights.empty();
    Box bounds = which.empty() ? boxAround({}, 0) : Box{};
    for (const std::uint32_t point : which)
        bounds.add(points[point]);
    _cells = static_cast<std::int64_t>(std::bit_ceil(std::max<std::size_t>(2 * which.size(), 256)));
    _stride = std::clamp<std::int64_t>(static_cast<std::int64_t>(bounds.size().x / cellWidth) + 8, 16,
                                       _cells / 16) |
              1;

    _keys.resize(which.size());
    _starts.assign(_cells + 1, 0);
    for (std::size_t i = 0; i < which.size(); ++i) {
        const Vec2 point =
            _layered ? inLayer(points[which[i]], layerOf(heights[which[i]])) : points[which[i]];
        _keys[i] = static_cast<std::uint32_t>(
            (cellOf(point.y, cellHeight) * _stride + cellOf(point.x, cellWidth)) & (_cells - 1));
        ++_starts[_keys[i]];
    }
    std::partial_sum(_starts.begin(), _starts.end(), _starts.begin());
    _order.resize(which.size());
    _sortedKeys.resize(which.size());
    for (std::size_t i = which.size(); i-- > 0;) {
        const std::uint32_t slot = --_starts[_keys[i]];
        _order[slot] = which[i];
        _sortedKeys[slot] = _keys[i];
    }
}

} // namespace throng
