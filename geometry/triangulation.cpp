#include "geometry/triangulation.h"

#include <bit>
#include <deque>
#include <numeric>

namespace throng {
namespace {

using Edge = Mesh::Edge;
using Vertex = Mesh::Vertex;
constexpr auto none = Mesh::none;

/// The 16 low bits, with a gap after each.
std::uint64_t spread(std::uint64_t bits) {
    bits = (bits | bits << 8U) & 0x00ff00ffU;
    bits = (bits | bits << 4U) & 0x0f0f0f0fU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

/// An order in which each point is near the one before, in rounds of doubling density. Either alone
/// makes insertion quadratic on some input.
std::vector<std::size_t> insertionOrder(const std::vector<Vec2>& points) {
    const Box bounds = boundsOf(points);
    const double scale = 0xffff / std::max({bounds.size().x, bounds.size().y, 1.0});
    std::vector<std::pair<std::uint64_t, std::size_t>> keyed;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 cell = (points[i] - bounds.low) * scale;
        const auto x = static_cast<std::uint64_t>(cell.x);
        const auto y = static_cast<std::uint64_t>(cell.y);
        // By a hash of the index: half of the points are in the last round, a quarter in the one before.
        const std::uint64_t round = std::countr_zero(((i + 1) * 0x9e3779b97f4a7c15) >> 40U | 1U << 16U) ^ 31U;
        keyed.emplace_back(round << 32U | spread(x) << 1U | spread(y), i);
    }
    std::sort(keyed.begin(), keyed.end());
    std::vector<std::size_t> order(points.size());
    std::transform(keyed.begin(), keyed.end(), order.begin(), [](const auto& item) { return item.second; });
    return order;
}

/// Renumbers the triangles tile by tile, so that those near each other are near in memory too.
void sortByTile(Mesh& mesh, const Box& bounds) {
    const int tiles = 1 + static_cast<int>(std::sqrt(mesh.points.size()) / 16); // on each side
    const double scale = tiles / std::max({bounds.size().x, bounds.size().y, 1.0});
    const auto tileOf = [&](Edge triangle) {
        const Vec2 place = (mesh.from(triangle) - bounds.low) * scale;
        const auto along = [&](double tile) { return static_cast<int>(std::clamp(tile, 0.0, tiles - 1.0)); };
        return along(place.x) * tiles + along(place.y);
    };
    std::vector<Edge> starts(tiles * tiles + 1);
    for (Edge triangle = 0; triangle < mesh.edgeCount(); triangle += 3)
        starts[tileOf(triangle) + 1] += 3;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Edge> renumbered(mesh.edges.size());
    for (Edge triangle = 0; triangle < mesh.edgeCount(); triangle += 3) {
        Edge& next = starts[tileOf(triangle)];
        for (const Edge edge : {triangle, triangle + 1, triangle + 2})
            renumbered[edge] = next++;
    }
    const Mesh old{{}, mesh.edges, mesh.enclosed};
    for (Edge edge = 0; edge < old.edgeCount(); ++edge) {
        const Edge twin = old.twin(edge) == none ? none : renumbered[old.twin(edge)];
        mesh.edges[renumbered[edge]] = {old.origin(edge), twin, old.isBorder(edge)};
        mesh.enclosed[renumbered[edge] / 3] = old.isEnclosed(edge);
    }
}

class Builder {
public:
    explicit Builder(std::size_t points) {
        _mesh.edges.reserve(6 * points + 3);
        _mesh.points = {{-3.1e9, -1.3e9}, {2.9e9, -1.7e9}, {0.23e9, 3.3e9}};
        _leaving.resize(3);
        setTriangle(addTriangle(), {0}, {1}, {2});
    }

    Vertex addPoint(Vec2 point) {
        Edge edge = _mesh.locate(point, _leaving.back());
        Edge flat = none;
        for (int side = 0; side < 3; ++side, edge = Mesh::next(edge)) {
            if (_mesh.from(edge) == point)
                return _mesh.origin(edge);
            if (exactSideOf(_mesh.from(edge), _mesh.to(edge), point) == 0)
                flat = edge;
        }
        const auto vertex = static_cast<Vertex>(_mesh.points.size());
        _mesh.points.push_back(point);
        _leaving.push_back(none);
        const Edge base = split(flat == none ? edge : flat, vertex);
        if (flat != none) // the point lies on that edge, and left a triangle with no area
            flip(base);
        Edge spoke = _leaving[vertex];
        do {
            _doubtful.push_back(Mesh::next(spoke));
            spoke = _mesh.turnedLeft(spoke);
        } while (spoke != _leaving[vertex]);
        restoreDelaunay(Doubt::FacingApex);
        return vertex;
    }

    /// Makes the straight line between two vertices a chain of border edges.
    void addBorder(Vertex from, Vertex to, int detours = 8) {
        while (from != to) {
            Vertex reached = trace(from, to);
            if (reached != none) {
                clear(from, reached);
                const Edge edge = edgeBetween(from, reached);
                _mesh.edges[edge].border = _mesh.edges[_mesh.twin(edge)].border = true;
                _sides.emplace_back(from, reached);
            } else {
                const auto [right, left] = _crossed.back();
                const Segment line{at(from), at(to)};
                reached = distance(line, at(right)) < distance(line, at(left)) ? right : left;
                if (detours-- == 0)
                    return;
                addBorder(from, reached, detours);
            }
            from = reached;
        }
    }

    Mesh finish() && {
        for (Edge edge = 0; edge < _mesh.edgeCount(); ++edge)
            if (!_mesh.isBorder(edge) && edge > _mesh.twin(edge))
                _doubtful.push_back(edge);
        restoreDelaunay(Doubt::AllRound);
        markEnclosed();
        return std::move(_mesh);
    }

private:
    /// Which edges a flip puts in doubt. After an insertion it is only those that face the new point.
    enum class Doubt { FacingApex, AllRound };

    Vec2 at(Vertex vertex) const { return _mesh.points[vertex]; }
    Vertex target(Edge edge) const { return _mesh.origin(Mesh::next(edge)); }
    Vertex apex(Edge edge) const { return _mesh.origin(Mesh::previous(edge)); }
    double side(Vertex from, Vertex to, Vertex point) const {
        return exactSideOf(at(from), at(to), at(point));
    }

    Edge addTriangle() {
        for (int side = 0; side < 3; ++side)
            _mesh.edges.emplace_back();
        return _mesh.edgeCount() - 3;
    }

    /// Writes a triangle's edges, starting at `edge`, and points their twins back at them.
    void setTriangle(Edge edge, Mesh::HalfEdge first, Mesh::HalfEdge second, Mesh::HalfEdge third) {
        for (const Mesh::HalfEdge& half : {first, second, third}) {
            _mesh.edges[edge] = half;
            _leaving[half.origin] = edge;
            if (half.twin != none)
                _mesh.edges[half.twin].twin = edge;
            edge = Mesh::next(edge);
        }
    }

    /// Makes three triangles of one. Returns `edge`, which keeps its ends.
    Edge split(Edge edge, Vertex middle) {
        const auto ab = _mesh.edges[edge];
        const auto bc = _mesh.edges[Mesh::next(edge)];
        const auto ca = _mesh.edges[Mesh::previous(edge)];
        const Edge second = addTriangle();
        const Edge third = addTriangle();
        setTriangle(edge, ab, {bc.origin, second + 2}, {middle, third + 1});
        setTriangle(second, bc, {ca.origin, third + 2}, {middle, Mesh::next(edge)});
        setTriangle(third, ca, {ab.origin, Mesh::previous(edge)}, {middle, second + 1});
        return edge;
    }

    /// Swaps an edge for the other diagonal of the two triangles beside it.
    void flip(Edge edge) {
        const Edge twin = _mesh.twin(edge);
        const auto bc = _mesh.edges[Mesh::next(edge)];
        const auto ca = _mesh.edges[Mesh::previous(edge)];
        const auto ad = _mesh.edges[Mesh::next(twin)];
        const auto db = _mesh.edges[Mesh::previous(twin)];
        setTriangle(edge, {db.origin, twin}, ca, ad);
        setTriangle(twin, {ca.origin, edge}, db, bc);
    }

    bool canFlip(Edge edge) const {
        const Vertex left = apex(edge);
        const Vertex right = apex(_mesh.twin(edge));
        return side(right, left, _mesh.origin(edge)) > 0 && side(right, left, target(edge)) < 0;
    }

    /// Whether the angles that face the edge add up to clearly more than half a turn.
    bool breaksDelaunay(Edge edge) const {
        const Vec2 a = _mesh.from(edge);
        const Vec2 b = _mesh.to(edge);
        const Vec2 left = at(apex(edge));
        const Vec2 right = at(apex(_mesh.twin(edge)));
        const double first = dot(a - left, b - left) * exactSideOf(b, a, right);
        const double second = dot(a - right, b - right) * exactSideOf(a, b, left);
        return first + second < -1e-8 * (std::abs(first) + std::abs(second));
    }

    void restoreDelaunay(Doubt doubt) {
        while (!_doubtful.empty()) {
            const Edge edge = _doubtful.back();
            const Edge twin = _mesh.twin(edge);
            _doubtful.pop_back();
            if (twin == none || _mesh.isBorder(edge) || !breaksDelaunay(edge) || !canFlip(edge))
                continue;
            flip(edge);
            _doubtful.push_back(Mesh::previous(edge));
            _doubtful.push_back(Mesh::next(twin));
            if (doubt == Doubt::AllRound) {
                _doubtful.push_back(Mesh::next(edge));
                _doubtful.push_back(Mesh::previous(twin));
            }
        }
    }

    Edge edgeBetween(Vertex from, Vertex to) const {
        const bool reversed = from < 3; // the fan round an outer vertex is not closed
        Edge edge = _leaving[reversed ? to : from];
        while (target(edge) != (reversed ? from : to))
            edge = _mesh.turnedLeft(edge);
        return reversed ? _mesh.twin(edge) : edge;
    }

    /// Follows a line to the first vertex on it, listing the edges that it crosses. None if a border is one.
    Vertex trace(Vertex from, Vertex to) {
        _crossed.clear();
        Edge edge = _leaving[from];
        while (side(from, to, target(edge)) > 0 || side(from, to, apex(edge)) <= 0)
            edge = _mesh.turnedLeft(edge);
        if (side(from, to, target(edge)) == 0)
            return target(edge);
        for (edge = Mesh::next(edge);;) {
            _crossed.emplace_back(_mesh.origin(edge), target(edge));
            if (_mesh.isBorder(edge))
                return none;
            edge = _mesh.twin(edge);
            const double offset = side(from, to, apex(edge));
            if (offset == 0)
                return apex(edge);
            edge = offset > 0 ? Mesh::next(edge) : Mesh::previous(edge);
        }
    }

    /// Flips the crossed edges out of the line's way (Sloan 1993).
    void clear(Vertex from, Vertex to) {
        for (; !_crossed.empty(); _crossed.pop_front()) {
            const Edge edge = edgeBetween(_crossed.front().first, _crossed.front().second);
            if (canFlip(edge))
                flip(edge);
            if (side(from, to, _mesh.origin(edge)) * side(from, to, target(edge)) < 0)
                _crossed.emplace_back(_mesh.origin(edge), target(edge));
        }
    }

    void markEnclosed() {
        std::vector<bool> odd(_mesh.edges.size()); // two sides on one edge enclose nothing between them
        for (const auto& [from, to] : _sides) {
            const Edge edge = edgeBetween(from, to);
            odd[edge].flip();
            odd[_mesh.twin(edge)].flip();
        }
        _mesh.enclosed.resize(_mesh.edges.size() / 3);
        std::vector<bool> seen(_mesh.enclosed.size());
        std::vector<Edge> open{_leaving[0]};
        seen[open[0] / 3] = true;
        while (!open.empty()) {
            const Edge first = open.back();
            open.pop_back();
            for (const Edge edge : {first, Mesh::next(first), Mesh::previous(first)}) {
                const Edge twin = _mesh.twin(edge);
                if (twin == none || seen[twin / 3])
                    continue;
                seen[twin / 3] = true;
                _mesh.enclosed[twin / 3] = _mesh.isEnclosed(edge) != odd[edge];
                open.push_back(twin);
            }
        }
    }

    Mesh _mesh;
    std::vector<Edge> _leaving; ///< One edge out of each vertex.
    std::vector<Edge> _doubtful;
    std::deque<std::pair<Vertex, Vertex>> _crossed; ///< By the line that was traced last.
    std::vector<std::pair<Vertex, Vertex>> _sides;
};

} // namespace

Mesh triangulate(std::span<const Ring> rings) {
    std::vector<Vec2> points;
    for (const Ring& ring : rings)
        std::transform(ring.begin(), ring.end(), std::back_inserter(points), onMeshGrid);
    Builder builder(points.size());
    std::vector<Vertex> vertices(points.size());
    for (const std::size_t point : insertionOrder(points))
        vertices[point] = builder.addPoint(points[point]);
    std::size_t first = 0;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i)
            builder.addBorder(vertices[first + i], vertices[first + (i + 1) % ring.size()]);
        first += ring.size();
    }
    Mesh mesh = std::move(builder).finish();
    if (!points.empty())
        sortByTile(mesh, boundsOf(points));
    return mesh;
}

} // namespace throng
