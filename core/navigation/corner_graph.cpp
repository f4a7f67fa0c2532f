#include "core/navigation/corner_graph.h"

namespace throng {
namespace {

/// No body is thinner, so no link through such a crack is kept.
constexpr double crack = 0.01;

constexpr float boundless = std::numeric_limits<float>::infinity();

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
    _links = std::make_unique<Links[]>(_corners.size());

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
        if (const Mesh::Edge left = Mesh::previous(entry);
            mesh.twin(entry) != Mesh::none && !mesh.isBorder(entry))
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

const Corner* CornerGraph::cornerAtStartOf(WallIndex::Id wall) const {
    return _cornerOfWall[wall] == Mesh::none ? nullptr : &_corners[_cornerOfWall[wall]];
}

/// The link to the origin of `leaving` through that edge's triangle, if it touches a corner there.
inline std::optional<Link> CornerGraph::linkTo(Vec2 eye, Mesh::Edge leaving, float width) const {
    const std::int32_t index = _cornerOfEdge[leaving];
    if (index == Mesh::none)
        return std::nullopt;
    const Corner& corner = _corners[index];
    const Vec2 way = corner.position - eye;
    if (!corner.isTangent(way))
        return std::nullopt;
    return Link{{index, hasOnLeft(corner, way)},
                static_cast<float>(length(way)),
                std::min(width, _fanWidth[leaving])};
}

CornerGraph::Window CornerGraph::windowThrough(Mesh::Edge edge, Vec2 eye, float width) const {
    return {_floor.mesh().from(edge) - eye, _floor.mesh().to(edge) - eye, edge, width};
}

/// Spreads the view from triangle to triangle. An apex in view splits it, and the right part waits its turn.
template <class Wanted, class Found>
void CornerGraph::look(Vec2 eye, Window window, double leastWidth, Wanted wanted, Found found) const {
    thread_local std::vector<Window> storage;
    std::vector<Window>& waiting = storage;
    const auto isOpen = [&](Mesh::Edge edge) { return _portals[edge].width >= leastWidth; };
    waiting.clear();
    if (window.width >= leastWidth && wanted(window))
        waiting.push_back(window);
    while (!waiting.empty()) {
        window = waiting.back();
        waiting.pop_back();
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
                found(linkTo(eye, portal.left, window.width));
            if (const Window right{window.right, apex, portal.right, window.width};
                isOpen(right.edge) && wanted(right))
                waiting.push_back(right);
            window.right = apex;
            if (!wanted(window))
                break;
        }
    }
}

void CornerGraph::findLinks(const Corner& corner, Links& links) const {
    const Mesh& mesh = _floor.mesh();
    const Vec2 eye = corner.position;
    thread_local std::vector<Link> byHand[2];
    byHand[0].clear();
    byHand[1].clear();
    const auto keep = [&](const std::optional<Link>& link) {
        if (!link || link->width < crack)
            return;
        const Vec2 way = cornerOf(link->to).position - eye;
        if (corner.isTangent(way))
            byHand[hasOnLeft(corner, way) ? 1 : 0].push_back(*link);
    };
    const auto mayBeTangent = [&](const Window& window) {
        return corner.isTangent(window.right) || corner.isTangent(window.left);
    };
    // A link along a spoke runs in the triangle on its outer side, and crosses the spoke if it changes hands.
    const auto keepAlong = [&](Mesh::Edge spoke) {
        const Mesh::Edge back = mesh.twin(spoke);
        const Vec2 way = mesh.to(spoke) - eye;
        const auto leavingFarEnd = [&](bool onLeft) { return onLeft ? back : Mesh::next(spoke); };
        const bool onLeft = hasOnLeft(corner, way);
        const float width = _fanWidth[onLeft ? Mesh::next(back) : spoke];
        const auto straight = linkTo(eye, leavingFarEnd(onLeft), width);
        if (straight && straight->to.onLeft() == onLeft)
            keep(straight);
        else if (!mesh.isBorder(spoke))
            keep(linkTo(eye, leavingFarEnd(!onLeft), std::min(width, static_cast<float>(length(way)))));
    };
    Mesh::Edge spoke = corner.firstEdge;
    keepAlong(spoke);
    do {
        look(eye, windowThrough(Mesh::next(spoke), eye, _fanWidth[spoke]), crack, mayBeTangent, keep);
        spoke = mesh.turnedLeft(spoke);
        keepAlong(spoke);
    } while (!mesh.isBorder(spoke));
    links.onRight = static_cast<std::uint32_t>(byHand[0].size());
    links.all.reserve(byHand[0].size() + byHand[1].size());
    for (const std::vector<Link>& some : byHand)
        links.all.insert(links.all.end(), some.begin(), some.end());
}

std::span<const Link> CornerGraph::linksFrom(Turn turn) const {
    Links& links = _links[turn.corner()];
    std::call_once(links.found, [&] { findLinks(cornerOf(turn), links); });
    const std::span<const Link> all = links.all;
    return turn.onLeft() ? all.subspan(links.onRight) : all.first(links.onRight);
}

std::vector<Link> CornerGraph::linksFrom(Vec2 point, double width) const {
    std::vector<Link> links;
    const auto keep = [&](const std::optional<Link>& link) {
        if (link && link->width >= width)
            links.push_back(*link);
    };
    const Vec2 eye = onMeshGrid(point);
    const Mesh::Edge first = _floor.locate(eye);
    for (const Mesh::Edge edge : {first, Mesh::next(first), Mesh::previous(first)}) {
        keep(linkTo(eye, edge, boundless));
        look(
            eye, windowThrough(edge, eye, boundless), width, [](const Window&) { return true; }, keep);
    }
    return links;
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
