#include "core/navigation/corner_graph.h"

namespace throng {
namespace {

/// No body is thinner, so no link through such a crack is kept.
constexpr double crack = 0.01;

bool hasOnLeft(const Corner& corner, Vec2 direction) {
    return cross(direction, corner.outward) < 0;
}

} // namespace

CornerGraph::CornerGraph(Floor floor) : _floor(std::move(floor)) {
    const Mesh& mesh = _floor.mesh();
    _cornerOfEdge.assign(mesh.edges.size(), Mesh::none);
    _fanWidth.resize(mesh.edges.size());
    for (Mesh::Edge edge = 0; edge < mesh.edgeCount(); ++edge)
        if (mesh.isBorder(edge) && _floor.isFree(edge))
            addCorner(edge);
    for (Corner& corner : _corners)
        corner.sweep = sweepOf(corner);
    _links = std::make_unique<Links[]>(_corners.size());

    std::vector<std::tuple<double, double, std::int32_t>> byPlace;
    for (const Corner& corner : _corners)
        byPlace.emplace_back(corner.position.x, corner.position.y, byPlace.size());
    std::sort(byPlace.begin(), byPlace.end());
    for (const Segment& wall : _floor.walls().walls()) {
        const auto match =
            std::lower_bound(byPlace.begin(), byPlace.end(), std::tuple{wall.from.x, wall.from.y, 0});
        const bool found = match != byPlace.end() && _corners[std::get<2>(*match)].position == wall.from;
        _cornerOfWall.push_back(found ? std::get<2>(*match) : Mesh::none);
    }
}

void CornerGraph::addCorner(Mesh::Edge firstEdge) {
    const Mesh& mesh = _floor.mesh();
    std::vector<Mesh::Edge> fan{firstEdge};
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
    std::vector<double> widths(fan.size(), infinity);
    for (std::size_t i = middle; i-- > 0;)
        widths[i] = std::min(widths[i + 1], length(spoke(i + 1)));
    for (std::size_t i = middle + 1; i < fan.size(); ++i)
        widths[i] = std::min(widths[i - 1], length(spoke(i)));
    corner.room = std::min(widths.front(), widths.back());
    for (std::size_t i = 0; i < fan.size(); ++i) {
        _cornerOfEdge[fan[i]] = static_cast<std::int32_t>(_corners.size());
        _fanWidth[fan[i]] = static_cast<float>(widths[i]);
    }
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
std::optional<Link> CornerGraph::linkTo(Vec2 eye, Mesh::Edge leaving, double width) const {
    const std::int32_t index = _cornerOfEdge[leaving];
    if (index == Mesh::none)
        return std::nullopt;
    const Corner& corner = _corners[index];
    const Vec2 way = corner.position - eye;
    if (!corner.isTangent(way))
        return std::nullopt;
    return Link{{index, hasOnLeft(corner, way)},
                static_cast<float>(length(way)),
                std::min(static_cast<float>(width), _fanWidth[leaving])};
}

/// Spreads the view from triangle to triangle, each apex splitting it in two.
template <class Wanted, class Found>
void CornerGraph::look(Vec2 eye, Window window, double leastWidth, Wanted wanted, Found found) const {
    const Mesh& mesh = _floor.mesh();
    thread_local std::vector<Window> open;
    for (open.assign(1, window); !open.empty();) {
        window = open.back();
        open.pop_back();
        const Mesh::Edge entry = mesh.twin(window.edge);
        if (entry == Mesh::none || mesh.isBorder(entry) || !wanted(window))
            continue;
        const double width = std::min(window.width, distance(mesh.from(entry), mesh.to(entry)));
        if (width < leastWidth)
            continue;
        const Mesh::Edge leaving = Mesh::previous(entry);
        const Vec2 apex = mesh.from(leaving);
        const bool pastRight = sideOf(eye, window.right, apex) > 0;
        const bool beforeLeft = sideOf(eye, window.left, apex) < 0;
        if (pastRight)
            open.push_back({Mesh::next(entry), window.right, beforeLeft ? apex : window.left, width});
        if (beforeLeft)
            open.push_back({leaving, pastRight ? apex : window.right, window.left, width});
        if (pastRight && beforeLeft)
            found(linkTo(eye, leaving, width));
    }
}

void CornerGraph::findLinks(const Corner& corner, Links& links) const {
    const Mesh& mesh = _floor.mesh();
    const Vec2 eye = corner.position;
    const auto keep = [&](const std::optional<Link>& link) {
        if (!link || link->width < crack)
            return;
        const Vec2 way = cornerOf(link->to).position - eye;
        if (corner.isTangent(way))
            links.byHand[hasOnLeft(corner, way) ? 1 : 0].push_back(*link);
    };
    const auto mayBeTangent = [&](const Window& window) {
        return corner.isTangent(window.right - eye) || corner.isTangent(window.left - eye);
    };
    // A link along a spoke runs in the triangle on its outer side, and crosses the spoke if it changes hands.
    const auto keepAlong = [&](Mesh::Edge spoke) {
        const Mesh::Edge back = mesh.twin(spoke);
        const Vec2 way = mesh.to(spoke) - eye;
        const auto leavingFarEnd = [&](bool onLeft) { return onLeft ? back : Mesh::next(spoke); };
        const bool onLeft = hasOnLeft(corner, way);
        const double width = _fanWidth[onLeft ? Mesh::next(back) : spoke];
        const auto straight = linkTo(eye, leavingFarEnd(onLeft), width);
        if (straight && straight->to.onLeft() == onLeft)
            keep(straight);
        else if (!mesh.isBorder(spoke))
            keep(linkTo(eye, leavingFarEnd(!onLeft), std::min(width, length(way))));
    };
    Mesh::Edge spoke = corner.firstEdge;
    keepAlong(spoke);
    do {
        const Mesh::Edge far = Mesh::next(spoke);
        look(eye, {far, mesh.from(far), mesh.to(far), _fanWidth[spoke]}, crack, mayBeTangent, keep);
        spoke = mesh.turnedLeft(spoke);
        keepAlong(spoke);
    } while (!mesh.isBorder(spoke));
}

std::span<const Link> CornerGraph::linksFrom(Turn turn) const {
    Links& links = _links[turn.corner()];
    std::call_once(links.found, [&] { findLinks(cornerOf(turn), links); });
    return links.byHand[turn.onLeft() ? 1 : 0];
}

std::vector<Link> CornerGraph::linksFrom(Vec2 point, double width) const {
    const Mesh& mesh = _floor.mesh();
    std::vector<Link> links;
    const auto keep = [&](const std::optional<Link>& link) {
        if (link && link->width >= width)
            links.push_back(*link);
    };
    const Vec2 eye = onMeshGrid(point);
    const Mesh::Edge first = _floor.locate(eye);
    for (const Mesh::Edge edge : {first, Mesh::next(first), Mesh::previous(first)}) {
        keep(linkTo(eye, edge, infinity));
        look(
            eye, {edge, mesh.from(edge), mesh.to(edge), infinity}, width, [](const Window&) { return true; },
            keep);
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
