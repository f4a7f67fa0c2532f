#include "core/formats/import/outlines.h"

#include <set>
#include <tuple>

namespace throng {
namespace {

/// By the vote of some of its corners, since rings may touch.
bool liesWithin(const Ring& inner, const Polygon& outer) {
    int votes = 0;
    for (std::size_t i = 0; i < inner.size(); i += inner.size() / 8 + 1)
        if (nearestPointOnBorder(outer, inner[i]) != inner[i])
            votes += contains(outer, inner[i]) ? 1 : -2;
    return votes >= 0;
}

bool isBefore(Vec2 a, Vec2 b) {
    return std::tie(a.x, a.y) < std::tie(b.x, b.y);
}

void dropDuplicates(std::vector<Stroke>& strokes) {
    for (Stroke& stroke : strokes)
        if (isBefore(stroke.points.back(), stroke.points.front()))
            std::ranges::reverse(stroke.points);
    std::ranges::sort(strokes, [](const Stroke& a, const Stroke& b) {
        return a.points == b.points ? a.width > b.width
                                    : std::ranges::lexicographical_compare(a.points, b.points, isBefore);
    });
    const auto same = [](const Stroke& a, const Stroke& b) { return a.points == b.points; };
    strokes.erase(std::unique(strokes.begin(), strokes.end(), same), strokes.end());
}

constexpr std::size_t noEnd = SIZE_MAX;

/// For each end, the only other end that it meets. Stroke i has the ends 2i and 2i + 1.
std::vector<std::size_t> partnersOfEnds(std::span<const Stroke> strokes, double reach) {
    const auto placeOf = [&](std::size_t end) {
        return end % 2 == 0 ? strokes[end / 2].points.front() : strokes[end / 2].points.back();
    };
    const auto headingFrom = [&](std::size_t end) {
        const std::vector<Vec2>& points = strokes[end / 2].points;
        return unit((end % 2 == 0 ? points[1] : points.rbegin()[1]) - placeOf(end));
    };
    // In columns as wide as the reach, and by y within each.
    std::set<std::tuple<double, double, std::size_t>> sorted;
    for (std::size_t end = 0; end < 2 * strokes.size(); ++end)
        sorted.emplace(std::floor(placeOf(end).x / reach), placeOf(end).y, end);

    std::vector<std::size_t> partners(sorted.size(), noEnd);
    for (const auto& [column, y, end] : sorted) {
        std::vector<std::size_t> met;
        for (const double near : {column - 1, column, column + 1}) {
            const auto last = sorted.upper_bound({near, y + reach, noEnd});
            for (auto entry = sorted.lower_bound({near, y - reach, 0}); entry != last && met.size() < 2;
                 ++entry)
                if (const std::size_t other = std::get<2>(*entry);
                    other != end && distance(placeOf(other), placeOf(end)) <= reach)
                    met.push_back(other);
        }
        // A wall that doubled back would have a long mitre there, as into a doorway.
        if (met.size() == 1 && strokes[met[0] / 2].width == strokes[end / 2].width &&
            dot(headingFrom(met[0]), headingFrom(end)) < 0.9999)
            partners[end] = met[0];
    }
    for (std::size_t end = 0; end < partners.size(); ++end)
        if (partners[end] != noEnd && partners[partners[end]] != end)
            partners[end] = noEnd;
    return partners;
}

} // namespace

std::vector<Polygon> nested(std::span<const Ring> rings, FillRule rule) {
    struct Loop {
        Polygon shape;
        Box bounds;
        double area;
        int winding = 0;         ///< Just inside it.
        std::size_t polygon = 0; ///< That which fills it, if any does.
    };
    std::vector<Loop> loops;
    loops.reserve(rings.size());
    for (const Ring& ring : rings)
        loops.push_back({{ring}, boundsOf(ring), signedArea(ring)});
    std::ranges::stable_sort(loops, {}, [](const Loop& loop) { return -std::abs(loop.area); });

    const auto fills = [&](int winding) { return (rule == FillRule::EvenOdd ? winding % 2 : winding) != 0; };
    std::vector<Polygon> polygons;
    for (auto loop = loops.begin(); loop != loops.end(); ++loop) {
        const auto parent = std::find_if(std::reverse_iterator(loop), loops.rend(), [&](const Loop& other) {
            return other.bounds.contains(loop->bounds.low) && other.bounds.contains(loop->bounds.high) &&
                   liesWithin(loop->shape.outline, other.shape);
        });
        const int outside = parent == loops.rend() ? 0 : parent->winding;
        loop->winding = outside + (loop->area < 0 ? -1 : 1);
        loop->polygon = fills(outside) ? parent->polygon : polygons.size();
        if (!fills(outside))
            polygons.push_back(loop->shape);
        else if (!fills(loop->winding))
            polygons[loop->polygon].holes.push_back(loop->shape.outline);
    }
    return polygons;
}

std::vector<Stroke> joined(std::vector<Stroke> strokes, double reach) {
    dropDuplicates(strokes);
    const std::vector<std::size_t> partners = partnersOfEnds(strokes, reach);
    std::vector<bool> used(strokes.size());
    std::vector<Stroke> chains;
    const auto follow = [&](std::size_t end) {
        Stroke chain{{}, strokes[end / 2].width};
        for (; end != noEnd && !used[end / 2]; end = partners[end ^ 1U]) {
            used[end / 2] = true;
            std::vector<Vec2>& points = strokes[end / 2].points;
            if (end % 2 == 1)
                std::ranges::reverse(points);
            chain.points.insert(chain.points.end(), points.begin() + (chain.points.empty() ? 0 : 1),
                                points.end());
        }
        if (end != noEnd && chain.points.size() > 3)
            chain.points.back() = chain.points.front();
        chains.push_back(std::move(chain));
    };
    // What is left after the chains with loose ends are loops.
    for (const bool loopsToo : {false, true})
        for (std::size_t end = 0; end < partners.size(); ++end)
            if (!used[end / 2] && (loopsToo || partners[end] == noEnd))
                follow(end);
    return chains;
}

} // namespace throng
