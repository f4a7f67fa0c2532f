#pragma once

// Ways to move a viewpoint. Angles are in radians.

#include "core/scene/viewpoint.h"
#include "geometry/box.h"

namespace throng::ui {

/// From the camera to its aim.
double reachOf(const Viewpoint& view);

void shift(Viewpoint& view, const Vec3d& offset);

/// Round its aim, so that it then looks along that bearing, counter-clockwise from east, and so far upward.
void orbitTo(Viewpoint& view, double bearing, double pitch);
void orbit(Viewpoint& view, double left, double up);

/// The same round the camera itself.
void lookRound(Viewpoint& view, double left, double up);

/// The aim moves by these shares of the view's width.
void pan(Viewpoint& view, double right, double up);

/// Multiplies the distance to its aim.
void dolly(Viewpoint& view, double factor);

/// In metres. Ahead and to the right are level, however it looks.
void walk(Viewpoint& view, double ahead, double right, double up);

/// Keeps its direction, and takes in the whole of a box between two heights.
void frameBox(Viewpoint& view, double aspect, const Box& plan, double low, double high);

} // namespace throng::ui
