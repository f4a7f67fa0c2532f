#pragma once

#include "core/raster/piece.h"

namespace throng::raster {

/// Takes points to the pixels of a picture. In its own axes x points right, y down and z ahead.
struct Projection {
    /// Nothing nearer is seen in perspective.
    static constexpr float nearest = 0.05F;

    Vec3 origin;
    Vec3 right;
    Vec3 down;
    Vec3 ahead;
    float focal = 1; ///< Pixels to the metre: one metre ahead, or everywhere if it is parallel.
    int width = 0;
    int height = 0;
    bool isParallel = false;

    float halfWidth() const { return static_cast<float>(width) / 2; }
    float halfHeight() const { return static_cast<float>(height) / 2; }

    Vec3 turnedIn(Vec3 way) const { return {dot(way, right), dot(way, down), dot(way, ahead)}; }
    Vec3 turnedOut(Vec3 way) const { return right * way.x + down * way.y + ahead * way.z; }

    /// The point of a pixel at z = 1, in its own axes.
    Vec3 pointAt(float x, float y) const {
        return {(x - halfWidth()) / focal, (y - halfHeight()) / focal, 1};
    }

    /// False only if none of the box is in the picture.
    bool maySee(const Bounds& box, Vec3 shift) const {
        const Vec3 centre = box.centre() + (shift - origin);
        const auto isBeyond = [&](Vec3 side, float half) {
            const Vec3 outward = isParallel ? side : side - ahead * (half / focal);
            return dot(centre, outward) - box.reachAlong(outward) > (isParallel ? half / focal : 0);
        };
        return !isBeyond(right, halfWidth()) && !isBeyond(-right, halfWidth()) &&
               !isBeyond(down, halfHeight()) && !isBeyond(-down, halfHeight()) &&
               (isParallel || dot(centre, ahead) + box.reachAlong(ahead) > 0);
    }
};

} // namespace throng::raster
