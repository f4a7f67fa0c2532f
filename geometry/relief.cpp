#include "geometry/relief.h"

#include "geometry/triangulation.h"

#include <map>

namespace throng {

Relief::Relief(std::span<const Vec2> points, std::span<const double> heights) {
    if (points.empty())
        return;
    std::vector<Ring> dots;
    std::map<std::pair<double, double>, double> given;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 dot = dots.emplace_back(1, onMeshGrid(points[i])).front();
        _anyHeight = given[{dot.x, dot.y}] = heights[i];
    }
    _mesh = triangulate(dots);
    _hints = MeshHints(_mesh, boundsOf(points).grown(1));
    for (const Vec2 point : _mesh.points) {
        const auto found = given.find({point.x, point.y});
        _heights.push_back(found != given.end() ? found->second : std::numeric_limits<double>::quiet_NaN());
    }
    for (Mesh::Edge edge = 0; edge < _mesh.edgeCount(); ++edge)
        if (isGiven(edge) && isGiven(Mesh::next(edge)) && !isInside(edge))
            _rim.push_back(edge);
}

bool Relief::isInside(Mesh::Edge triangle) const {
    return isGiven(triangle) && isGiven(Mesh::next(triangle)) && isGiven(Mesh::previous(triangle));
}

Relief::Plane Relief::planeAt(Vec2 point) const {
    const auto heightOf = [&](Mesh::Edge leaving) { return _heights[_mesh.origin(leaving)]; };
    const auto riseOf = [&](Mesh::Edge edge) { return heightOf(Mesh::next(edge)) - heightOf(edge); };
    const auto wayOf = [&](Mesh::Edge edge) { return _mesh.to(edge) - _mesh.from(edge); };
    if (const Mesh::Edge first = _mesh.locate(point, _hints.near(point)); isInside(first)) {
        const Mesh::Edge second = Mesh::next(first);
        const Vec2 slope = leftOf(wayOf(first) * riseOf(second) - wayOf(second) * riseOf(first)) /
                           cross(wayOf(first), wayOf(second));
        return {heightOf(first) + dot(slope, point - _mesh.from(first)), slope};
    }
    Plane plane{_anyHeight, {}};
    double least = infinity;
    for (const Mesh::Edge edge : _rim) {
        const Vec2 nearest = nearestPoint({_mesh.from(edge), _mesh.to(edge)}, point);
        if (lengthSquared(nearest - point) >= least)
            continue;
        least = lengthSquared(nearest - point);
        const Vec2 slope = wayOf(edge) * (riseOf(edge) / lengthSquared(wayOf(edge)));
        const bool isAtEnd = nearest == _mesh.from(edge) || nearest == _mesh.to(edge);
        plane = {heightOf(edge) + dot(slope, nearest - _mesh.from(edge)), isAtEnd ? Vec2{} : slope};
    }
    return plane;
}

std::vector<std::array<Vec2, 3>> Relief::triangles() const {
    std::vector<std::array<Vec2, 3>> all;
    for (Mesh::Edge edge = 0; edge < _mesh.edgeCount(); edge += 3)
        if (isInside(edge))
            all.push_back({_mesh.from(edge), _mesh.from(edge + 1), _mesh.from(edge + 2)});
    return all;
}

} // namespace throng
