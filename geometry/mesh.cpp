#include "geometry/mesh.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>

namespace throng {
namespace {

constexpr double gridScale = 0x1p24;

/// A small mesh can afford more hints than points, and its triangles are often slivers.
constexpr int leastHintsPerSide = 24;

using Wide = boost::multiprecision::int128_t;

Wide gridSteps(double from, double to) {
    return static_cast<std::int64_t>(to * gridScale) - static_cast<std::int64_t>(from * gridScale);
}

double onGrid(double coordinate) {
    const double steps = std::clamp(coordinate * gridScale + 0.5, -0x1p61, 0x1p61);
    const auto truncated = static_cast<double>(static_cast<std::int64_t>(steps)); // `floor` may be a call
    return (truncated - static_cast<double>(steps < truncated)) * (1 / gridScale);
}

} // namespace

Vec2 onMeshGrid(Vec2 point) {
    return {onGrid(point.x), onGrid(point.y)};
}

double sideInGridSteps(Vec2 from, Vec2 to, Vec2 point) {
    const Wide exact = gridSteps(from.x, to.x) * gridSteps(from.y, point.y) -
                       gridSteps(from.y, to.y) * gridSteps(from.x, point.x);
    return static_cast<double>(exact) / (gridScale * gridScale);
}

MeshHints::MeshHints(const Mesh& mesh, const Box& bounds)
    : _perSide(std::max(leastHintsPerSide, 1 + static_cast<int>(std::sqrt(mesh.points.size())))),
      _triangles(_perSide * _perSide) {
    const Box box = bounds.empty() ? boxAround({}, 1) : bounds;
    const Vec2 cell = box.size() / _perSide;
    _low = box.low;
    _perMetre = {1 / cell.x, 1 / cell.y};
    Mesh::Edge last = 0;
    for (int row = 0; row < _perSide; ++row)
        for (int step = 0; step < _perSide; ++step) {
            const int column = row % 2 == 0 ? step : _perSide - 1 - step;
            const Vec2 middle = _low + Vec2{(column + 0.5) * cell.x, (row + 0.5) * cell.y};
            _triangles[cellOf(middle)] = last = mesh.locate(middle, last);
        }
}

Mesh::Edge Mesh::locate(Vec2 point, Edge hint) const {
    point = onMeshGrid(point);
    const auto isBeyond = [&](Edge edge, Vec2 start, Vec2 end) {
        return exactSideOf(start, end, point) < 0 && twin(edge) != none;
    };
    Edge entry = isBeyond(hint, from(hint), to(hint)) ? twin(hint) : hint;
    Vec2 left = from(entry);
    Vec2 right = to(entry);
    // Always trying the same side first can circle for ever in a mesh that is not Delaunay.
    for (std::uint32_t dice = 1;; dice = dice * 1664525U + 1013904223U) {
        const Vec2 apex = from(previous(entry));
        const bool goesLeft = isBeyond(previous(entry), apex, left);
        const bool goesRight = isBeyond(next(entry), right, apex);
        if (goesRight && (!goesLeft || dice >> 31U == 0)) {
            entry = twin(next(entry));
            left = apex;
        } else if (goesLeft) {
            entry = twin(previous(entry));
            right = apex;
        } else {
            return entry;
        }
    }
}

} // namespace throng
