#pragma once

// Cuts a drawing down to what a clipping path lets show.

#include "core/formats/import/plan.h"

namespace throng {

/// Keeps what lies in any of the polygons of `region`, and lines that run along its border.
void clip(Layer& drawing, std::span<const Polygon> region);

} // namespace throng
