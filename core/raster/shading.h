#pragma once

#include "core/raster/depth_map.h"

namespace throng::raster {

/// How much of each light reaches the texels of a depth map.
struct Lighting {
    DepthMap depths;
    std::vector<float> openness;
    std::vector<float> sunlight;
    float hazeStart = 100; ///< In metres from the eye. The ground fades into the sky from there on.
};

/// Draws one tile into a picture of 0xffRRGGBB, which has the bins' size if `shrink` is 1, and half that if
/// it is 2.
void paintTile(const Bins& bins, int number, const Lighting& lighting, int shrink, std::uint32_t* pixels);

} // namespace throng::raster
