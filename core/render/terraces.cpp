#include "core/render/terraces.h"

#include "core/render/shapes.h"
#include "geometry/boolean.h"
#include "geometry/relief.h"

#include <map>
#include <set>

namespace throng {
namespace {

constexpr double usualBands = 8;
constexpr double mostTerraces = 1000;

/// The part where `depthOf`, which must be linear, is not negative.
Facet partWhere(const Facet& facet, const auto& depthOf) {
    Facet kept;
    for (std::size_t i = 0; i < facet.size(); ++i) {
        const SpotHeight& from = facet[i];
        const SpotHeight& to = facet[(i + 1) % facet.size()];
        if (depthOf(from) >= 0)
            kept.push_back(from);
        if ((depthOf(from) >= 0) != (depthOf(to) >= 0)) {
            const double share = depthOf(from) / (depthOf(from) - depthOf(to));
            kept.push_back(
                {lerp(from.position, to.position, share), std::lerp(from.height, to.height, share)});
        }
    }
    return kept;
}

using Corner = std::pair<double, double>;

/// The sides that only one triangle has, or else the line through the points, there and back.
std::vector<Segment> rimOf(std::span<const std::array<Vec2, 3>> triangles, std::span<const Vec2> points) {
    std::set<std::pair<Corner, Corner>> sides;
    for (const auto& triangle : triangles)
        forEachSide(Ring(triangle.begin(), triangle.end()), [&](const Segment& side) {
            const Corner from{side.from.x, side.from.y};
            const Corner to{side.to.x, side.to.y};
            if (sides.erase({to, from}) == 0)
                sides.emplace(from, to);
        });
    if (triangles.empty()) {
        std::set<Corner> line;
        for (const Vec2 point : points)
            line.emplace(point.x, point.y);
        for (auto from = line.begin(), to = std::next(from); to != line.end(); from = to++)
            sides.insert({{*from, *to}, {*to, *from}});
    }
    std::vector<Segment> rim;
    rim.reserve(sides.size());
    for (const auto& [from, to] : sides)
        rim.push_back({{from.first, from.second}, {to.first, to.second}});
    return rim;
}

} // namespace

std::vector<Facet> facetsOf(const Area& area, const Box& bounds) {
    if (area.heights.empty())
        return {};
    std::vector<Vec2> points;
    std::vector<double> heights;
    for (const SpotHeight& spot : area.heights) {
        points.push_back(spot.position);
        heights.push_back(spot.height);
    }
    const Relief relief(points, heights);
    const auto spotAt = [&](Vec2 point) { return SpotHeight{point, relief.heightAt(point)}; };
    const Ring frame = rectangle(bounds).outline;
    std::vector<Facet> facets;
    const auto add = [&](Facet facet) {
        forEachSide(frame, [&](const Segment& side) {
            facet = partWhere(
                facet, [&](const SpotHeight& spot) { return sideOf(side.from, side.to, spot.position); });
        });
        if (facet.size() > 2)
            facets.push_back(std::move(facet));
    };
    const auto triangles = relief.triangles();
    for (const auto& [a, b, c] : triangles)
        add({spotAt(a), spotAt(b), spotAt(c)});

    // Beyond the rim, the ground is as high as the rim's nearest point.
    Box all = boundsOf(points);
    all.add(bounds);
    const double far = 2 * length(all.size());
    const auto beyond = [&](const SpotHeight& spot, Vec2 way) {
        return SpotHeight{spot.position + way * far, spot.height};
    };
    const std::vector<Segment> rim = rimOf(triangles, points);
    for (const Segment& side : rim) {
        const SpotHeight from = spotAt(side.from);
        const SpotHeight to = spotAt(side.to);
        const Vec2 out = -normalOf(side);
        add({to, from, beyond(from, out), beyond(to, out)});
        const auto leavesItsEnd = [&](const Segment& other) { return other.from == side.to; };
        if (triangles.empty() && std::ranges::count_if(rim, leavesItsEnd) > 1)
            continue;
        const Segment& next = *std::ranges::find_if(rim, leavesItsEnd);
        if (const Vec2 turn = unit(side.to - side.from) - unit(next.to - next.from);
            length(turn) > 1e-9 && dot(turn, out) > -1e-9)
            add({to, beyond(to, out), beyond(to, unit(turn)), beyond(to, -normalOf(next))});
    }
    if (rim.empty())
        add({spotAt(frame[0]), spotAt(frame[1]), spotAt(frame[2]), spotAt(frame[3])});
    return facets;
}

std::vector<Terrace> terracesOf(const Area& area) {
    if (area.heights.empty())
        return {};
    const auto [lowest, highest] = std::ranges::minmax(area.heights, {}, &SpotHeight::height);
    const double range = highest.height - lowest.height;
    const double step = area.riser > 0
                            ? area.riser * std::max(1.0, std::ceil(range / area.riser / mostTerraces))
                            : roundLength(std::max(range / usualBands, 0.01));
    std::map<double, std::vector<Polygon>> bands;
    for (const Facet& facet : facetsOf(area, boundsOf(area.shape.outline))) {
        const auto [low, high] = std::ranges::minmax(facet, {}, &SpotHeight::height);
        for (auto steps = std::llround(low.height / step); steps <= std::llround(high.height / step);
             ++steps) {
            const double height = static_cast<double>(steps) * step;
            Facet part = facet;
            if (high.height - low.height > 1e-9)
                for (const double sign : {-1, 1})
                    part = partWhere(part, [&](const SpotHeight& spot) {
                        return step / 2 + sign * (spot.height - height);
                    });
            Ring ring;
            for (const SpotHeight& corner : part)
                ring.push_back(corner.position);
            if (ring.size() > 2)
                bands[height].push_back({std::move(ring)});
        }
    }
    std::vector<Terrace> terraces;
    for (const auto& [height, pieces] : bands)
        if (std::vector<Polygon> ground = clipped(pieces, area.shape); !ground.empty())
            terraces.push_back({height, std::move(ground)});
    return terraces;
}

} // namespace throng
