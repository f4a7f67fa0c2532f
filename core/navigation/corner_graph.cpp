#include "core/navigation/corner_graph.h"

#include <boost/container/small_vector.hpp>

namespace throng {
namespace {

/// No body is thinner, so no sightline through such a crack is kept.
constexpr double crack = 0.01;

constexpr float boundless = std::numeric_limits<float>::infinity();

constexpr auto neverHopeless = [](Vec2, double) { return false; };

bool hasOnLeft(const Corner& corner, Vec2 direction) {
    return cross(direction, corner.outward) < 0;
}

} // namespace

CornerGraph::CornerGraph(Floor floor) : _floor(std::move(floor)) {
    const Mesh& mesh = _floor.mesh();
    _cornerOfEdge.assign(mesh.edges.size(), Mesh::none);
    _fanWidth.resize(mesh.edges.size());
    _corners.reserve(_floor.walls().walls().size());
    std::vector<Mesh::Edge> fan;
    for (Mesh::Edge edge = 0; edge < mesh.edgeCount(); ++edge)
        if (mesh.isBorder(edge) && _floor.isFree(edge))
            addCorner(edge, fan);
    addPortals();
    _sightlines = std::make_unique<Sightlines[]>(turnCount());

    const WallIndex& index = _floor.walls();
    _cornerOfWall.assign(index.walls().size(), Mesh::none);
    for (auto number = static_cast<std::int32_t>(_corners.size()); number-- > 0;) {
        Corner& corner = _corners[number];
        corner.sweep = sweepOf(corner);
        index.forEachCandidate(corner.position, 0, [&](WallIndex::Id wall) {
            if (index.walls()[wall].from == corner.position)
                _cornerOfWall[wall] = number;
        });
    }
}

void CornerGraph::addPortals() {
    const Mesh& mesh = _floor.mesh();
    _portals.resize(mesh.edges.size());
    for (Mesh::Edge entry = 0; entry < mesh.edgeCount(); ++entry)
        if (const Mesh::Edge left = Mesh::previous(entry); mesh.leadsOn(entry))
            _portals[mesh.twin(entry)] = {mesh.from(left),
                                          static_cast<float>(distance(mesh.from(entry), mesh.to(entry))),
                                          _cornerOfEdge[left], Mesh::next(entry), left};
}

void CornerGraph::addCorner(Mesh::Edge firstEdge, std::vector<Mesh::Edge>& fan) {
    const Mesh& mesh = _floor.mesh();
    fan.assign(1, firstEdge);
    while (!mesh.isBorder(Mesh::previous(fan.back())))
        fan.push_back(mesh.turnedLeft(fan.back()));
    Corner corner;
    corner.position = mesh.from(firstEdge);
    corner.firstEdge = firstEdge;
    corner.lastEdge = mesh.turnedLeft(fan.back());
    corner.firstWall = mesh.to(firstEdge) - corner.position;
    corner.lastWall = mesh.from(Mesh::previous(fan.back())) - corner.position;
    if (fan.size() == 1 || cross(corner.firstWall, corner.lastWall) > 0)
        return;
    const Vec2 first = unit(corner.firstWall);
    const Vec2 last = unit(corner.lastWall);
    corner.outward = unit(leftOf(first) - leftOf(last) - first - last);

    const auto spoke = [&](std::size_t i) { return mesh.to(fan[i]) - corner.position; };
    std::size_t middle = 0;
    while (middle + 1 < fan.size() && cross(spoke(middle + 1), corner.outward) > 0)
        ++middle;
    _fanWidth[fan[middle]] = boundless;
    const auto step = [&](std::size_t from, std::size_t to) {
        const double gap = length(spoke(std::max(from, to)));
        _fanWidth[fan[to]] = std::min(_fanWidth[fan[from]], static_cast<float>(gap));
        corner.room = std::min(corner.room, gap);
    };
    for (std::size_t i = middle; i > 0; --i)
        step(i, i - 1);
    for (std::size_t i = middle; i + 1 < fan.size(); ++i)
        step(i, i + 1);
    for (const Mesh::Edge edge : fan)
        _cornerOfEdge[edge] = static_cast<std::int32_t>(_corners.size());
    _corners.push_back(corner);
}

/// Most of the way to a wall opposite, and half of the way to a corner, which has its own crowd.
double CornerGraph::sweepOf(const Corner& corner) const {
    const Mesh& mesh = _floor.mesh();
    double sweep = infinity;
    for (Mesh::Edge spoke = corner.firstEdge;; spoke = mesh.turnedLeft(spoke)) {
        const Mesh::Edge far = Mesh::next(spoke);
        const bool last = mesh.isBorder(Mesh::previous(spoke));
        if (!mesh.isBorder(spoke))
            sweep = std::min(sweep, distance(corner.position, mesh.to(spoke)) *
                                        (_cornerOfEdge[far] == Mesh::none ? 0.8 : 0.5));
        if (mesh.isBorder(far) && !mesh.isBorder(spoke) && !last)
            sweep = std::min(sweep, 0.8 * distance(Segment{mesh.from(far), mesh.to(far)}, corner.position));
        if (last)
            return sweep;
    }
}

/// The sightline to the origin of `leaving` through that edge's triangle, if it touches a corner there.
inline std::optional<Sightline> CornerGraph::sightlineTo(Vec2 eye, Mesh::Edge leaving, float width) const {
    const std::int32_t index = _cornerOfEdge[leaving];
    if (index == Mesh::none)
        return std::nullopt;
    const Corner& corner = _corners[index];
    const Vec2 way = corner.position - eye;
    if (!corner.isTangent(way))
        return std::nullopt;
    return Sightline{{index, hasOnLeft(corner, way)},
                     static_cast<float>(length(way)),
                     std::min(width, _fanWidth[leaving])};
}

CornerGraph::Window CornerGraph::windowThrough(Mesh::Edge edge, Vec2 eye, float width) const {
    return {_floor.mesh().from(edge) - eye, _floor.mesh().to(edge) - eye, edge, width};
}

/// Spreads the view from triangle to triangle. An apex in view splits it, and the right part waits its turn.
/// Windows and sightlines are written in place, since a copy of what was just written stalls the processor.
/// The view ends where `isHopeless(apex, reach)` holds, as all beyond is seen past a point within that reach.
template <class Found, class Hopeless>
void CornerGraph::look(Vec2 eye, Window window, double leastWidth, Found found, Hopeless isHopeless) const {
    boost::container::small_vector<Window, 64> waiting;
    const auto isOpen = [&](Mesh::Edge edge) { return _portals[edge].width >= leastWidth; };
    if (window.width < leastWidth)
        return;
    for (;; window = waiting.back(), waiting.pop_back()) {
        while (isOpen(window.edge)) {
            const Portal& portal = _portals[window.edge];
            const Vec2 apex = portal.apex - eye;
            const bool pastRight = cross(window.right, apex) > 0;
            const bool beforeLeft = cross(window.left, apex) < 0;
            window.width = std::min(window.width, portal.width);
            window.edge = beforeLeft ? portal.left : portal.right;
            if (pastRight != beforeLeft)
                continue;
            if (!pastRight)
                break;
            if (portal.corner != Mesh::none)
                found(sightlineTo(eye, portal.left, window.width));
            if (isHopeless(portal.apex, std::max(_portals[portal.left].width, _portals[portal.right].width)))
                break;
            if (isOpen(portal.right))
                waiting.emplace_back() = {window.right, apex, portal.right, window.width};
            window.right = apex;
        }
        if (waiting.empty())
            return;
    }
}

/// A sightline along a spoke runs in the triangle on its outer side, and crosses the spoke if it changes
/// hands.
std::optional<Sightline> CornerGraph::sightlineAlong(Mesh::Edge spoke, bool onLeft) const {
    const Mesh& mesh = _floor.mesh();
    const Vec2 eye = mesh.from(spoke);
    const Mesh::Edge back = mesh.twin(spoke);
    const auto leavingFarEnd = [&](bool left) { return left ? back : Mesh::next(spoke); };
    const float width = _fanWidth[onLeft ? Mesh::next(back) : spoke];
    if (const auto straight = sightlineTo(eye, leavingFarEnd(onLeft), width);
        straight && straight->to.onLeft() == onLeft)
        return straight;
    if (mesh.isBorder(spoke))
        return std::nullopt;
    return sightlineTo(eye, leavingFarEnd(!onLeft),
                       std::min(width, static_cast<float>(distance(eye, mesh.to(spoke)))));
}

/// Tangents leave between one wall of the corner and the line of the other, so the view sweeps that wedge.
[[gnu::flatten]] std::vector<Sightline> CornerGraph::findSightlines(Turn turn) const {
    const Mesh& mesh = _floor.mesh();
    const Corner& corner = cornerOf(turn);
    const Vec2 eye = corner.position;
    const bool onLeft = turn.onLeft();
    boost::container::small_vector<Sightline, 256> sightlines;
    const auto keep = [&](const std::optional<Sightline>& sightline) {
        if (!sightline || sightline->width < crack)
            return;
        const Vec2 way = cornerOf(sightline->to).position - eye;
        if (corner.isTangent(way) && hasOnLeft(corner, way) == onLeft)
            sightlines.emplace_back() = *sightline;
    };
    // A hair wider than the wedge, since a window shows nothing on its edges.
    const Vec2 limit = onLeft ? rotated(-corner.firstWall, {1, -1e-9}) : rotated(-corner.lastWall, {1, 1e-9});
    for (Mesh::Edge spoke = onLeft ? corner.lastEdge : corner.firstEdge;;) {
        keep(sightlineAlong(spoke, onLeft));
        const Mesh::Edge triangle = onLeft ? Mesh::next(mesh.twin(spoke)) : spoke;
        spoke = onLeft ? triangle : mesh.turnedLeft(triangle);
        Window window = windowThrough(Mesh::next(triangle), eye, _fanWidth[triangle]);
        const bool last = onLeft ? cross(window.right, limit) >= 0 : cross(window.left, limit) <= 0;
        if (last)
            (onLeft ? window.right : window.left) = limit;
        look(eye, window, crack, keep, neverHopeless);
        if (last || mesh.isBorder(spoke))
            return {sightlines.begin(), sightlines.end()};
    }
}

void CornerGraph::findSightlinesOnce(Turn turn) const {
    Sightlines& sightlines = _sightlines[turn.index()];
    std::call_once(sightlines.found, [&] {
        sightlines.all = findSightlines(turn);
        sightlines.known.store(true, std::memory_order_release);
    });
}

template <class Found, class Hopeless>
void CornerGraph::lookAllRound(Vec2 point, double width, Found found, Hopeless isHopeless) const {
    const auto keep = [&](const std::optional<Sightline>& sightline) {
        if (sightline && sightline->width >= width)
            found(*sightline);
    };
    const Vec2 eye = onMeshGrid(point);
    const Mesh::Edge first = _floor.locate(eye);
    for (const Mesh::Edge edge : {first, Mesh::next(first), Mesh::previous(first)}) {
        keep(sightlineTo(eye, edge, boundless));
        look(eye, windowThrough(edge, eye, boundless), width, keep, isHopeless);
    }
}

[[gnu::flatten]] std::vector<Sightline> CornerGraph::sightlinesFrom(Vec2 point, double width) const {
    boost::container::small_vector<Sightline, 256> sightlines;
    lookAllRound(
        point, width, [&](const Sightline& sightline) { sightlines.emplace_back() = sightline; },
        neverHopeless);
    return {sightlines.begin(), sightlines.end()};
}

[[gnu::flatten]] std::optional<Sightline>
CornerGraph::bestSightlineFrom(Vec2 point, double width, const std::function<float(Turn)>& onward,
                               const std::function<double(Vec2)>& leastOnward) const {
    constexpr double rounding = 1.001; // of lengths that were summed as floats
    std::optional<Sightline> best;
    float shortest = boundless;
    const auto weigh = [&](const Sightline& sightline) {
        if (const float total = sightline.length + onward(sightline.to); total < shortest) {
            shortest = total;
            best = sightline;
        }
    };
    lookAllRound(point, width, weigh, [&](Vec2 apex, double reach) {
        return distance(point, apex) + leastOnward(apex) - 2 * reach > shortest * rounding;
    });
    return best;
}

bool CornerGraph::isOpen(Vec2 from, Turn turn, double width) const {
    const Corner& corner = cornerOf(turn);
    const Vec2 way = corner.position - from;
    if (corner.isTangent(way) && hasOnLeft(corner, way) != turn.onLeft())
        return false;
    const Floor::Passage passage = _floor.passage(from, corner.position, width);
    if (passage.width < width)
        return false;
    for (const Mesh::Edge edge :
         {passage.triangle, Mesh::next(passage.triangle), Mesh::previous(passage.triangle)})
        if (_cornerOfEdge[edge] == turn.corner())
            return _fanWidth[edge] >= width;
    return false;
}

} // namespace throng
