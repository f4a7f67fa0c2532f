#include "core/raster/facet.h"

namespace throng::raster {

Facet::Facet(const Piece& piece, std::size_t first, const Projection& projection)
    : _surface(&piece.surface), _pixel(1 / projection.focal), _isParallel(projection.isParallel),
      _isTextured(piece.surface.texture != nullptr && !piece.uvs.empty()) {
    const std::uint32_t a = piece.indices[first];
    const std::uint32_t b = piece.indices[first + 1];
    const std::uint32_t c = piece.indices[first + 2];
    const Vec3 corner = projection.turnedIn(piece.positions[a] + (piece.shift - projection.origin));
    const Vec3 toB = projection.turnedIn(piece.positions[b] - piece.positions[a]);
    const Vec3 toC = projection.turnedIn(piece.positions[c] - piece.positions[a]);
    _normal = cross(toB, toC);
    _isBack = (_isParallel ? _normal.z : dot(_normal, corner)) > 0;
    if (_isParallel) {
        _u = Vec3{toC.y, -toC.x, corner.y * toC.x - corner.x * toC.y} * (1 / _normal.z);
        _v = Vec3{-toB.y, toB.x, corner.x * toB.y - corner.y * toB.x} * (1 / _normal.z);
    } else {
        _u = cross(toC, corner);
        _v = cross(corner, toB);
    }
    const float size = length(_normal);
    _faceNormal = size > 0 ? projection.turnedOut(_normal * ((_isBack ? -1 : 1) / size)) : -projection.ahead;

    _isFlat = piece.normals.empty() ||
              (piece.normals[a] == piece.normals[b] && piece.normals[a] == piece.normals[c]);
    if (!_isFlat) {
        // A file's normals may point against its winding.
        const std::span<const Vec3> normals = piece.normals;
        const bool flips = piece.surface.back == Surface::Back::Seen &&
                           dot(normals[a] + normals[b] + normals[c], _faceNormal) < 0;
        const float sign = flips ? -1 : 1;
        _normals = {normals[a] * sign, (normals[b] - normals[a]) * sign, (normals[c] - normals[a]) * sign};
    }
    if (_isTextured) {
        const Uv start = piece.uvs[a];
        _uvs = {start, Uv{piece.uvs[b][0] - start[0], piece.uvs[b][1] - start[1]},
                Uv{piece.uvs[c][0] - start[0], piece.uvs[c][1] - start[1]}};
    }
}

Rgba Facet::colourAt(Vec3 point, Spot spot) const {
    if (!_isTextured)
        return _surface->colour;
    const auto along = [&](float u, float v) {
        return Uv{_uvs[1][0] * u + _uvs[2][0] * v, _uvs[1][1] * u + _uvs[2][1] * v};
    };
    const auto squaredStep = [&](Vec3 aside) {
        const Spot next = spotAt(point + aside);
        const Uv step = along(next.u - spot.u, next.v - spot.v);
        return step[0] * step[0] + step[1] * step[1];
    };
    // Between the pixel's long side and its short one, so that a floor neither blurs nor sparkles.
    const auto [least, most] = std::minmax({squaredStep({_pixel, 0, 0}), squaredStep({0, _pixel, 0})});
    const Uv offset = along(spot.u, spot.v);
    return _surface->colour * _surface->texture->colourAt({_uvs[0][0] + offset[0], _uvs[0][1] + offset[1]},
                                                          std::sqrt(std::max(least, most / 4)));
}

} // namespace throng::raster
