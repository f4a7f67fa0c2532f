#include "core/raster/texture.h"

#include <algorithm>
#include <cmath>

namespace throng::raster {
namespace {

const std::array<float, 256> linearLevels = [] {
    std::array<float, 256> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const float share = static_cast<float>(i) / 255;
        levels[i] = share <= 0.04045F ? share / 12.92F : std::pow((share + 0.055F) / 1.055F, 2.4F);
    }
    return levels;
}();

/// Quicker than by way of light, and near enough among neighbours.
std::uint32_t meanOf(const std::array<std::uint32_t, 4>& pixels) {
    std::uint32_t mean = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        std::uint32_t total = 2;
        for (const std::uint32_t pixel : pixels)
            total += pixel >> shift & 255;
        mean |= total / 4 << shift;
    }
    return mean;
}

} // namespace

Rgba linearOf(std::uint32_t argb) {
    return Rgba{linearLevels[argb >> 16 & 255], linearLevels[argb >> 8 & 255], linearLevels[argb & 255],
                static_cast<float>(argb >> 24) / 255};
}

std::uint32_t srgbOf(float linear) {
    const float share = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return std::lround(255 * std::clamp(share, 0.0F, 1.0F));
}

Texture::Texture(int width, int height, std::vector<std::uint32_t> pixels)
    : _side(std::sqrt(static_cast<float>(width * height))) {
    _levels.push_back({width, height, std::move(pixels)});
    while (_levels.back().pixels.size() > 1) {
        const Level& large = _levels.back();
        Level small{std::max(large.width / 2, 1), std::max(large.height / 2, 1), {}};
        const auto at = [&](int x, int y) {
            return large.pixels[std::min(y, large.height - 1) * large.width + std::min(x, large.width - 1)];
        };
        for (int y = 0; y < large.height; y += 2)
            for (int x = 0; x < large.width; x += 2)
                small.pixels.push_back(meanOf({at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)}));
        _levels.push_back(std::move(small));
    }
}

Rgba Texture::Level::colourAt(Uv place) const {
    // Shifted by a whole picture, so that both are positive.
    const float x = (place[0] + 1) * static_cast<float>(width) - 0.5F;
    const float y = (place[1] + 1) * static_cast<float>(height) - 0.5F;
    const auto left = static_cast<int>(x);
    const auto top = static_cast<int>(y);
    const auto along = [&](int row) {
        const std::uint32_t* line = &pixels[static_cast<std::size_t>(row & (height - 1)) * width];
        return mixed(linearOf(line[left & (width - 1)]), linearOf(line[(left + 1) & (width - 1)]),
                     x - static_cast<float>(left));
    };
    return mixed(along(top), along(top + 1), y - static_cast<float>(top));
}

Rgba Texture::colourAt(Uv place, float footprint) const {
    for (float& part : place)
        part = std::abs(part) < 1e6F ? part - std::floor(part) : 0;
    const float texels = footprint * _side;
    if (!(texels > 1))
        return _levels.front().colourAt(place);
    // A float's exponent and mantissa are near enough to its logarithm.
    const auto bits = std::bit_cast<std::uint32_t>(texels);
    const std::size_t level = (bits >> 23) - 127;
    if (level + 1 >= _levels.size())
        return linearOf(_levels.back().pixels.front());
    return mixed(_levels[level].colourAt(place), _levels[level + 1].colourAt(place),
                 static_cast<float>(bits & 0x7fffff) / 0x800000);
}

} // namespace throng::raster
