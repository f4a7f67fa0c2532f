#pragma once

#include "core/raster/lanes.h"

#include <vector>

namespace throng::raster {

/// From the top left corner of a picture.
using Uv = std::array<float, 2>;

/// A picture that repeats, with its smaller copies.
class Texture {
public:
    /// The pixels are 0xAARRGGBB in sRGB, row by row. Both sides are powers of two.
    Texture(int width, int height, std::vector<std::uint32_t> pixels);

    /// The mean over a patch whose side is that share of the picture's.
    Rgba colourAt(Uv place, float footprint) const;

private:
    struct Level {
        int width;
        int height;
        std::vector<std::uint32_t> pixels;

        Rgba colourAt(Uv place) const;
    };

    std::vector<Level> _levels;
    float _side;
};

Rgba linearOf(std::uint32_t argb);

/// From 0 to 255.
std::uint32_t srgbOf(float linear);

} // namespace throng::raster
