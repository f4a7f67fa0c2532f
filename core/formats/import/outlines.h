#pragma once

// Makes tidy shapes of what was drawn.

#include "core/formats/import/plan.h"

namespace throng {

enum class FillRule : std::uint8_t { EvenOdd, NonZero };

/// The polygons that rings fill, with those inside others as holes and islands.
std::vector<Polygon> nested(std::span<const Ring> rings, FillRule rule);

/// Drops repeated lines, and joins those of one width where just two ends lie within `reach`.
std::vector<Stroke> joined(std::vector<Stroke> strokes, double reach);

} // namespace throng
