#pragma once

// Where a camera is at one moment, and what it sees.

#include "core/scene/camera.h"
#include "geometry/polygon.h"

namespace throng {

/// In millimetres.
inline constexpr double sensorWidth = 36;

/// A camera that follows someone aims this far above their feet.
inline constexpr double followedHeight = 1.3;

/// In metres. A camera that sees nothing lower than this above the ground sees nobody.
inline constexpr double headHeight = 1.8;

/// A point or a direction in the scene's axes.
struct Vec3d {
    Vec2 plan;
    double z = 0;
};

/// A camera eases from key to key, and never overshoots one. `feet` are those of the person whom it follows,
/// if they are present.
Viewpoint viewpointAt(const Camera& camera, double time, const std::optional<Vec3d>& feet = {});

/// The directions of a picture's sides and of its line of sight, each of length 1.
struct ViewAxes {
    Vec3d right;
    Vec3d up;
    Vec3d ahead;
};

/// A view straight down has north at the top.
ViewAxes axesOf(const Viewpoint& view);

/// Half the width of the view, one metre from the camera.
inline double halfWidthOf(const Viewpoint& view) {
    return sensorWidth / 2 / view.lens;
}

/// Whether any of someone who stands there is in the frame, if they are taken to reach so many metres out.
bool isInFrame(const Viewpoint& view, double aspect, const Vec3d& feet, double reach);

/// The part of level ground at the height `z` that is in the frame and within `range`. May be empty.
Ring groundInView(const Viewpoint& view, double aspect, double z, double range);

} // namespace throng
