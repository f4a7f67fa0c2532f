#include "geometry/box_index.h"

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace throng {
namespace {

namespace bg = boost::geometry;
using TreeBox = bg::model::box<bg::model::d2::point_xy<double>>;
using Entry = std::pair<TreeBox, std::size_t>;

TreeBox inTree(const Box& box) {
    return {{box.low.x, box.low.y}, {box.high.x, box.high.y}};
}

/// Neither empty nor endless.
bool isSound(const Box& box) {
    return std::isfinite(lengthSquared(box.size()));
}

} // namespace

struct BoxIndex::Tree : bg::index::rtree<Entry, bg::index::linear<16>> {
    using rtree::rtree;
};

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < boxes.size(); ++i)
        if (isSound(boxes[i]))
            entries.emplace_back(inTree(boxes[i]), i);
    _tree = std::make_shared<const Tree>(entries);
}

std::vector<std::size_t> BoxIndex::overlapping(const Box& box) const {
    std::vector<std::size_t> found;
    if (isSound(box))
        _tree->query(
            bg::index::intersects(inTree(box)),
            boost::make_function_output_iterator([&](const Entry& entry) { found.push_back(entry.second); }));
    std::ranges::sort(found);
    return found;
}

std::vector<std::size_t> BoxIndex::nearest(Vec2 point, std::size_t count) const {
    const bg::model::d2::point_xy<double> place(point.x, point.y);
    std::vector<std::pair<double, std::size_t>> found;
    _tree->query(bg::index::nearest(place, static_cast<unsigned>(count)),
                 boost::make_function_output_iterator([&](const Entry& entry) {
                     found.emplace_back(bg::comparable_distance(place, entry.first), entry.second);
                 }));
    std::ranges::sort(found);
    std::vector<std::size_t> indices(found.size());
    std::ranges::transform(found, indices.begin(), [](const auto& each) { return each.second; });
    return indices;
}

bool BoxIndex::overlapsSeveral(const Box& box) const {
    const auto first = _tree->qbegin(bg::index::intersects(inTree(box)));
    return first != _tree->qend() && std::next(first) != _tree->qend();
}

} // namespace throng
