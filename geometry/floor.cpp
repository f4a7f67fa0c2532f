#include "geometry/floor.h"

#include "geometry/boolean.h"
#include "geometry/prefetch.h"
#include "geometry/triangulation.h"

#include <queue>
#include <utility>

namespace throng {
namespace {

/// For each wall, the points on it where a corner opposite comes closest.
std::vector<std::vector<Vec2>> narrowsOn(const WallIndex& index, const std::vector<Ring>& rings,
                                         double widest) {
    constexpr double slack = 1e-3;
    std::vector<std::vector<Vec2>> narrows(index.walls().size());
    for (const Ring& ring : rings)
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 corner = ring[i];
            const Vec2 back = unit(ring[(i + ring.size() - 1) % ring.size()] - corner);
            const Vec2 forth = unit(ring[(i + 1) % ring.size()] - corner);
            if (cross(back, forth) < 0) // a nook
                continue;
            index.forEachWithin(corner, widest, [&](WallIndex::Id id, Vec2 foot) {
                const Segment& wall = index.walls()[id];
                const Vec2 across = foot - corner;
                const double half = length(across) / 2;
                if (distance(foot, wall.from) > slack && distance(foot, wall.to) > slack &&
                    sideOf(wall.from, wall.to, corner) >= 0 && dot(across, back) < slack &&
                    dot(across, forth) < slack && index.clearance(corner + across / 2, half) > half - slack)
                    narrows[id].push_back(foot);
            });
        }
    return narrows;
}

/// The rings with those points as corners, which makes each narrowest line a Delaunay edge.
std::vector<Ring> withNarrows(const WallIndex& index, const std::vector<Ring>& rings, double widest) {
    auto narrows = narrowsOn(index, rings, widest);
    auto onWall = narrows.begin();
    std::vector<Ring> refined;
    for (const Ring& ring : rings) {
        Ring& corners = refined.emplace_back();
        forEachSide(ring, [&](const Segment& wall) {
            const Vec2 along = unit(wall.to - wall.from);
            corners.push_back(wall.from);
            std::stable_sort(onWall->begin(), onWall->end(), [&](Vec2 a, Vec2 b) {
                return dot(a - wall.from, along) < dot(b - wall.from, along);
            });
            // Sunk a little into the wall, so that rounding never blocks the view along it.
            for (const Vec2 foot : *onWall++)
                if (distance(foot, corners.back()) > 1e-4)
                    corners.push_back(foot - leftOf(along) * 1e-6);
        });
    }
    return refined;
}

} // namespace

Floor::Floor(const Polygon* area, std::span<const Polygon> obstacles, double widestBody,
             std::span<const Polygon> additions)
    : _bounded(area != nullptr), _widestBody(widestBody) {
    const std::vector<Ring> rings = bordersOfGround(area, obstacles, additions);
    std::vector<Segment> walls;
    Box bounds;
    for (const Ring& ring : rings) {
        forEachSide(ring, [&](const Segment& wall) { walls.push_back(wall); });
        bounds.add(boundsOf(ring));
    }
    _walls = WallIndex(std::move(walls));
    _mesh = triangulate(withNarrows(_walls, rings, widestBody));

    _hints = MeshHints(_mesh, bounds);
}

Mesh::Edge Floor::locate(Vec2 point) const {
    return _mesh.locate(point, _hints.near(point));
}

void Floor::prefetchTrianglesAt(std::span<const Vec2> points) const {
    for (const Vec2 point : points)
        prefetch(&_mesh.edges[_hints.near(point)]);
    for (const Vec2 point : points) {
        const Mesh::Edge hint = _hints.near(point);
        for (const Mesh::Edge edge : {hint, Mesh::next(hint), Mesh::previous(hint)}) {
            prefetch(&_mesh.points[_mesh.origin(edge)]);
            if (_mesh.twin(edge) != Mesh::none)
                prefetch(&_mesh.edges[_mesh.twin(edge)]);
        }
    }
}

bool Floor::hasRoom(Vec2 centre, double radius) const {
    return _walls.clearance(centre, radius) >= radius && isFree(centre);
}

template <class Visit>
Floor::Passage Floor::follow(Vec2 from, Vec2 to, double leastWidth, Visit visit) const {
    if (_walls.walls().empty())
        return {infinity, 0};
    const auto isLeft = [&](Vec2 point) { return sideOf(from, to, point) > 0; };
    const auto isExit = [&](Mesh::Edge edge) { return !isLeft(_mesh.from(edge)) && isLeft(_mesh.to(edge)); };
    const auto exitFrom = [&](Mesh::Edge edge) {
        return isExit(edge) ? edge : isExit(Mesh::next(edge)) ? Mesh::next(edge) : Mesh::previous(edge);
    };
    Mesh::Edge exit = exitFrom(locate(from));
    if (!isExit(exit)) { // the line runs along an edge, and counts as being in the triangle on its other side
        const double hand = isLeft(_mesh.from(exit)) ? -1 : 1;
        const Mesh::Edge beside = exitFrom(locate(from + leftOf(unit(to - from)) * (hand * 1e-6)));
        if (!isExit(beside) || isFree(beside) != isFree(exit))
            return {distance(from, to) < 1e-6 ? infinity : 0, exit};
        exit = beside;
    }
    Vec2 right = _mesh.from(exit);
    Vec2 left = _mesh.to(exit);
    double least = infinity; // squared
    while (sideOf(right, left, to) < 0) {
        if (!_mesh.leadsOn(exit))
            return {0, exit};
        least = std::min(least, lengthSquared(left - right));
        if (least < leastWidth * leastWidth)
            break;
        visit(exit);
        const Mesh::Edge entry = _mesh.twin(exit);
        exit = Mesh::previous(entry);
        if (const Vec2 apex = _mesh.from(exit); isLeft(apex)) {
            left = apex;
            exit = Mesh::next(entry);
        } else {
            right = apex;
        }
    }
    return {std::sqrt(least), exit};
}

Floor::Passage Floor::passage(Vec2 from, Vec2 to, double leastWidth) const {
    return follow(from, to, leastWidth, [](Mesh::Edge) {});
}

std::vector<Mesh::Edge> Floor::edgesCrossed(Vec2 from, Vec2 to) const {
    std::vector<Mesh::Edge> edges;
    follow(from, to, 0, [&](Mesh::Edge edge) { edges.push_back(edge); });
    return edges;
}

std::optional<Segment> Floor::bottleneck(Vec2 from, std::span<const Vec2> to) const {
    std::vector<bool> wanted(_mesh.enclosed.size());
    std::vector<bool> seen(wanted.size());
    for (const Vec2 point : to)
        wanted[locate(point) / 3] = true;
    // Always through the widest edge so far, so the narrowest that had to be taken is the answer.
    std::priority_queue<std::pair<double, Mesh::Edge>> open;
    std::pair<double, Mesh::Edge> narrowest{infinity, locate(from)};
    for (open.push(narrowest); !open.empty();) {
        const auto entry = open.top();
        open.pop();
        if (seen[entry.second / 3])
            continue;
        seen[entry.second / 3] = true;
        narrowest = std::min(narrowest, entry);
        if (wanted[entry.second / 3] && narrowest.first < infinity)
            return Segment{_mesh.from(narrowest.second), _mesh.to(narrowest.second)};
        for (const Mesh::Edge edge : {entry.second, Mesh::next(entry.second), Mesh::previous(entry.second)})
            if (_mesh.leadsOn(edge))
                open.emplace(distance(_mesh.from(edge), _mesh.to(edge)), _mesh.twin(edge));
    }
    return std::nullopt;
}

} // namespace throng
