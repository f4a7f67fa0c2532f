#pragma once

// Has Qt SVG draw a document, and keeps the lines instead of pixels.

#include "core/formats/import/svg_copy.h"
#include "geometry/vec2.h"

namespace throng {

struct TracedShape {
    std::vector<std::vector<Vec2>> lines; ///< A closed one ends where it began.
    double scale = 0;                     ///< From its own coordinates.
    bool isCutShort = false;
};

/// One for each of the copy's shapes, in the coordinates that `transform` leads to. Curves are as fine as
/// suits a page of this size in those.
std::vector<TracedShape> traceSvg(const SvgCopy& copy, const QTransform& transform, double pageSize);

} // namespace throng
