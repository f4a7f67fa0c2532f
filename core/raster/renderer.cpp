#include "core/raster/renderer.h"

namespace throng::raster {
namespace {

/// In pixels. A larger picture is smooth enough without being drawn at twice its size.
constexpr int largestDoubled = 4096;

// Of the light: the first bounds the memory, and the second the time.
constexpr std::int64_t mostTexels = 9'000'000;
constexpr std::int64_t mostDraftTexels = 120'000;

/// The rows and the columns of `smoothPattern` are 4 steps of the grid apart.
constexpr int smoothSampleShift = 2;

} // namespace

PickMap::PickMap(const DepthMap& depths, std::span<const Piece> pieces)
    : _width(depths.width), _height(depths.height), _hits(static_cast<std::size_t>(_width) * _height) {
    depths.forEachRow([&](int y) {
        for (int x = 0, i = depths.indexOf(0, y); x < _width; ++x, ++i)
            if (depths.nearness[i] > 0)
                _hits[y * _width + x] = {1 / depths.nearness[i], pieces[depths.pieces[i]].owner};
    });
}

PickMap::Hit PickMap::at(double x, double y) const {
    if (_hits.empty() || !(x >= 0 && x < 1 && y >= 0 && y < 1))
        return {};
    return _hits[static_cast<int>(y * _height) * _width + static_cast<int>(x * _width)];
}

Picture Renderer::draw(const Subject& subject, Projection projection, Quality quality,
                       const std::atomic<bool>& isCancelled) {
    Picture picture{projection.width, projection.height, {}};
    picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
    const bool isFinal = quality == Quality::Final;
    const int shrink = isFinal && std::max(picture.width, picture.height) <= largestDoubled ? 2 : 1;
    projection.width *= shrink;
    projection.height *= shrink;
    projection.focal *= static_cast<float>(shrink);
    int texelShift = 1;
    while (std::int64_t{projection.width} * projection.height >> 2 * texelShift >
           (isFinal ? mostTexels : mostDraftTexels))
        ++texelShift;

    DepthMap& depths = _lighting.depths;
    _lighting.hazeStart = subject.hazeStart;
    const std::initializer_list<std::function<void()>> stages{
        [&] { _bins.fill(subject.pieces, projection, smoothSampleShift); },
        [&] { depths.draw(_bins, texelShift); },
        [&] { findOpenness(depths, isFinal ? 6 : 2, _lighting.openness); },
        [&] { depths.smooth(_lighting.openness, 4, _spare); },
        [&] { shadeContacts(depths, subject.contacts, _lighting.openness); },
        [&] { _shadows.cast(subject.pieces, depths); },
        [&] { _shadows.findSunlight(depths, isFinal ? 4 : 1, _lighting.sunlight); },
        [&] { depths.smooth(_lighting.sunlight, 2, _spare); },
        [&] {
            forEachTask(_bins.tileCount(), [&](std::size_t tile) {
                if (!isCancelled)
                    paintTile(_bins, static_cast<int>(tile), _lighting, shrink, picture.pixels.data());
            });
        }};
    for (const std::function<void()>& stage : stages) {
        stage();
        if (isCancelled)
            return {};
    }
    return picture;
}

} // namespace throng::raster
