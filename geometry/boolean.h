#pragma once

// Union and difference of polygons that may touch, overlap or cross themselves.
//
// Corners are snapped to a grid of 1/1024 m, on which the arithmetic is exact. Results do not
// overlap; their outlines run counter-clockwise and their holes clockwise.

#include "geometry/polygon.h"

#include <array>

namespace throng {

/// Shapes that lie further apart than this, in metres, are snapped to a coarser grid.
inline constexpr double fineGridExtent = 30000;

std::vector<Polygon> merged(std::span<const Polygon> shapes);
std::vector<Polygon> subtracted(std::span<const Polygon> shapes, std::span<const Polygon> cutters);

/// What the shapes have in common with `frame`.
std::vector<Polygon> clipped(std::span<const Polygon> shapes, const Polygon& frame);

/// The rings of the area less the obstacles and with the `additions`, with the ground on their left. No
/// `area` is the whole plane.
std::vector<Ring> bordersOfGround(const Polygon* area, std::span<const Polygon> obstacles,
                                  std::span<const Polygon> additions = {});

bool crossesItself(const Ring& ring);

/// Counter-clockwise triangles that cover polygons as `merged` returns them.
std::vector<std::array<Vec2, 3>> trianglesOf(std::span<const Polygon> shapes);

} // namespace throng
