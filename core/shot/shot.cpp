#include "core/shot/shot.h"

namespace throng::shot {
namespace {

/// In metres.
constexpr double anchorSpacing = 1024;

raster::Vec3 withYUp(const Vec3d& way) {
    return animation::vec3(way.plan.x, way.z, -way.plan.y);
}

} // namespace

Vec2 Shot::anchor() const {
    return Vec2{std::round(view.position.x / anchorSpacing), std::round(view.position.y / anchorSpacing)} *
           anchorSpacing;
}

raster::Vec3 Shot::placeOf(const Vec3d& point) const {
    return withYUp({point.plan - anchor(), point.z});
}

raster::Projection Shot::projection() const {
    const ViewAxes axes = axesOf(view);
    return {placeOf({view.position, view.height}),
            withYUp(axes.right),
            -withYUp(axes.up),
            withYUp(axes.ahead),
            static_cast<float>(width / 2.0 / halfWidthOf(view)),
            width,
            height};
}

Vec3d Shot::rayThrough(Vec2 pixel) const {
    const raster::Projection lens = projection();
    const raster::Vec3 way =
        lens.turnedOut(lens.pointAt(static_cast<float>(pixel.x), static_cast<float>(pixel.y)));
    return {{way.x, -way.z}, way.y};
}

std::optional<Vec2> Shot::pixelOf(const Vec3d& point) const {
    const raster::Projection lens = projection();
    const raster::Vec3 seen = lens.turnedIn(placeOf(point) - lens.origin);
    if (seen.z < raster::Projection::nearest)
        return {};
    return Vec2{lens.halfWidth(), lens.halfHeight()} + Vec2{seen.x, seen.y} * (lens.focal / seen.z);
}

void assignTo(raster::Piece& piece, ActorId owner, bool isSelected) {
    piece.owner = owner;
    if (isSelected) {
        piece.surface.colour *= raster::Rgba{0.7F, 0.7F, 0.7F, 1};
        piece.surface.glow += raster::Rgba{0.3F, 0.12F, 0.01F, 0};
    }
}

} // namespace throng::shot
