#pragma once

#include "core/raster/depth_map.h"

namespace throng::raster {

/// For each texel, the share of the sky's light that nearby surfaces let through. It darkens corners.
/// The values are grainy, with a period of 4.
void findOpenness(const DepthMap& depths, int foursOfTaps, std::vector<float>& openness);

/// A soft patch of shade on the ground under something that is too slim for `findOpenness` to see.
struct Contact {
    Vec3 place;
    float radius = 0;
    float darkness = 0; ///< In its middle, from 0 to 1.
};

void shadeContacts(const DepthMap& depths, std::span<const Contact> contacts, std::vector<float>& openness);

} // namespace throng::raster
