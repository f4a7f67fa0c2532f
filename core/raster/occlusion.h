#pragma once

#include "core/raster/depth_map.h"

namespace throng::raster {

/// For each texel, the share of the sky's light that nearby surfaces let through. It darkens corners and the
/// ground round feet. The values are grainy, with a period of 4.
void findOpenness(const DepthMap& depths, int foursOfTaps, std::vector<float>& openness);

} // namespace throng::raster
