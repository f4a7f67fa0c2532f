#pragma once

#include "core/raster/projection.h"

namespace throng::raster {

/// One triangle of a piece, as a projection sees it. It says what is at each pixel.
class Facet {
public:
    Facet() = default;

    /// `first` is the place of its first corner among the piece's indices.
    Facet(const Piece& piece, std::size_t first, const Projection& projection);

    /// The weights of the second corner and the third.
    struct Spot {
        float u;
        float v;
    };

    /// The point is the pixel's `Projection::pointAt`.
    Spot spotAt(Vec3 point) const {
        if (_isParallel)
            return {dot(point, _u), dot(point, _v)};
        const float scale = 1 / dot(point, _normal);
        return {dot(point, _u) * scale, dot(point, _v) * scale};
    }

    /// These point to the side that is seen.
    Vec3 faceNormal() const { return _faceNormal; }
    Vec3 normalAt(Spot spot) const {
        return unit(_normals[0] + _normals[1] * spot.u + _normals[2] * spot.v, _faceNormal);
    }

    bool isFlat() const { return _isFlat; }
    bool isBack() const { return _isBack; }
    const Surface& surface() const { return *_surface; }
    bool isTextured() const { return _isTextured; }

    /// With the texture averaged over a pixel.
    Rgba colourAt(Vec3 point, Spot spot) const;

private:
    const Surface* _surface = nullptr;
    Vec3 _normal; ///< This and the next two are in the projection's axes.
    Vec3 _u;
    Vec3 _v;
    Vec3 _faceNormal;
    std::array<Vec3, 3> _normals; ///< That of the first corner, and how the others differ. Likewise the next.
    std::array<Uv, 3> _uvs{};
    float _pixel = 0;
    bool _isParallel = false;
    bool _isFlat = true;
    bool _isBack = false;
    bool _isTextured = false;
};

} // namespace throng::raster
