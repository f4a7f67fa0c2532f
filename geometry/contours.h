#pragma once

// Outlines with few corners, from lines and from pixels.

#include "geometry/polygon.h"

#include <cstdint>

namespace throng {

/// Leaves out the points that a line can do without, if it may stray by `tolerance`. The ends stay.
std::vector<Vec2> simplified(std::span<const Vec2> line, double tolerance);

/// Pixels that are set or not, row by row. Those on its border must not be.
struct Mask {
    int width = 0;
    std::vector<std::uint8_t> pixels;
};

/// Pixels that hang together by their sides.
struct Blob {
    std::vector<int> pixels;
};

std::vector<Blob> blobsOf(const Mask& mask);

/// The pixel in column x and row y covers from (x, y) to (x + 1, y + 1). Slanting sides come out straight,
/// and stray by under half a pixel, so that no thin part is lost.
Polygon contourOf(const Blob& blob, const Mask& mask);

} // namespace throng
