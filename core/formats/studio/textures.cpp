#include "core/formats/studio/textures.h"

#include <QImage>

#include <set>

namespace throng::studio {
namespace {

constexpr unsigned largestSide = 2048;

/// The more pictures a model has, the smaller each is kept.
constexpr std::size_t mostTexels = 64'000'000;

std::unique_ptr<const raster::Texture> decoded(const animation::Image& file, unsigned mostSide) {
    QImage image = QImage::fromData(QByteArrayView(file.bytes.data(), std::ssize(file.bytes)));
    if (image.isNull())
        return nullptr;
    const auto sideFor = [&](unsigned side) {
        return static_cast<int>(std::min(std::bit_ceil(side), mostSide));
    };
    image = image
                .scaled(sideFor(image.width()), sideFor(image.height()), Qt::IgnoreAspectRatio,
                        Qt::SmoothTransformation)
                .convertToFormat(QImage::Format_ARGB32);
    const auto* pixels = reinterpret_cast<const std::uint32_t*>(image.constBits());
    return std::make_unique<raster::Texture>(image.width(), image.height(),
                                             std::vector(pixels, pixels + image.sizeInBytes() / 4));
}

} // namespace

shot::Textures texturesOf(std::span<const animation::Material> materials,
                          std::span<const animation::Image> images) {
    std::set<int> used;
    for (const animation::Material& material : materials)
        if (material.colourImage)
            used.insert(*material.colourImage);
    unsigned side = largestSide;
    while (used.size() * side * side > mostTexels)
        side /= 2;
    shot::Textures textures(images.size());
    for (const int image : used)
        textures.at(image) = decoded(images[image], side);
    return textures;
}

} // namespace throng::studio
