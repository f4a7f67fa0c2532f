#pragma once

// Paths that are drawn by hand, and changes to any path.

#include "core/scene/path.h"
#include "geometry/polygon.h"

namespace throng::ui {

double lengthOf(const Ring& line);
Ring lineOf(const Path& path);

/// The stroke of a hand, without the wobbles that are smaller than `reach`. Its ends stay.
Ring smoothed(const Ring& stroke, double reach);

/// A smooth line through the points.
Ring curveThrough(const Ring& points);

struct Pace {
    double start = 0;
    double speed = 1.34;
    bool startsAtRest = true;
    bool stops = true;
};

/// Empty if the line has no length.
Path pathAlong(const Ring& line, const Pace& pace);

/// The first path until the second begins.
Path spliced(const Path& earlier, const Path& later);

/// The same way between two other times. It takes a moment at least.
Path retimed(const Path& path, double start, double end);

/// With its end moved, and each key by its share of the way.
Path bent(const Path& path, Vec2 end);

} // namespace throng::ui
