#pragma once

// Splines as lines. GDAL's own go astray if they are periodic, cut their corners, and need control points.

#include "geometry/vec2.h"

#include <vector>

namespace throng {

struct Nurbs {
    std::size_t degree = 3;
    std::vector<Vec2> controls = {};
    std::vector<double> knots = {};
    std::vector<double> weights = {}; ///< Empty if all are 1.
};

/// Empty if the numbers make no spline.
std::vector<Vec2> pointsAlong(const Nurbs& spline);

struct FitPoints {
    std::vector<Vec2> points = {};
    bool isLoop = false;
    Vec2 firstTangent = {}; ///< Null if that end is free.
    Vec2 lastTangent = {};
};

/// The cubic spline through the points, with chord lengths for its parameter.
Nurbs splineThrough(FitPoints fit);

} // namespace throng
