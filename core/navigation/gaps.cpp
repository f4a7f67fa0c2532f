#include "core/navigation/gaps.h"

#include <set>
#include <utility>

namespace throng {
namespace {

constexpr double widestGap = 4;

} // namespace

bool isGap(const Floor& floor, Mesh::Edge edge) {
    const Segment span = spanOf(floor, edge);
    const double half = distance(span.from, span.to) / 2;
    return half < widestGap / 2 && floor.mesh().leadsOn(edge) &&
           floor.walls().clearance(lerp(span.from, span.to, 0.5), half) > 0.99 * half;
}

std::vector<GapAhead> gapsOn(const Route& route, const CornerGraph& graph, const Disk& walker, double range) {
    const Floor& floor = graph.floor();
    std::vector<GapAhead> gaps;
    Vec2 from = walker.centre;
    double walked = 0;
    for (const Vec2 point : pointsOf(route, graph, walker.radius)) {
        for (const Mesh::Edge edge : floor.edgesCrossed(from, from + capped(point - from, range - walked)))
            if (isGap(floor, edge))
                gaps.push_back({edge, static_cast<float>(walked + distance(spanOf(floor, edge), from))});
        walked += distance(std::exchange(from, point), point);
        if (walked >= range)
            break;
    }
    return gaps;
}

std::vector<Gap> gapsBeside(const Floor& floor, Gap gap, double range, std::size_t most) {
    const Mesh& mesh = floor.mesh();
    const Vec2 middle = lerp(mesh.from(gap), mesh.to(gap), 0.5);
    std::vector<Gap> gaps;
    std::set<Mesh::Edge> entered{gap / 3};
    // The edges to go on through, by their distance.
    std::set<std::pair<double, Mesh::Edge>> open;
    const auto offerExits = [&](Mesh::Edge entry) {
        for (const Mesh::Edge exit : {Mesh::next(entry), Mesh::previous(entry)})
            if (mesh.leadsOn(exit) && exit != mesh.twin(gap))
                open.emplace(distance(spanOf(floor, exit), middle), exit);
    };
    for (offerExits(gap); !open.empty() && open.begin()->first < range && gaps.size() < most;) {
        const Mesh::Edge exit = open.extract(open.begin()).value().second;
        if (isGap(floor, exit))
            gaps.push_back(exit);
        if (entered.insert(mesh.twin(exit) / 3).second)
            offerExits(mesh.twin(exit));
    }
    return gaps;
}

Vec2 spotPast(const Segment& gap, const Disk& walker) {
    const Vec2 along = unit(gap.to - gap.from);
    const Vec2 inset = along * std::min(distance(gap.from, gap.to) / 2, walker.radius + 0.1);
    return nearestPoint({gap.from + inset, gap.to - inset}, walker.centre) - leftOf(along) * 0.3;
}

} // namespace throng
