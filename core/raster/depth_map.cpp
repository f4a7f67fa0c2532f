#include "core/raster/depth_map.h"

#include "core/raster/tile.h"
#include <utility>

namespace throng::raster {

void DepthMap::draw(const Bins& bins, int texelShift) {
    projection = bins.projection();
    shift = texelShift;
    width = ((projection.width - 1) >> shift) + 1;
    height = ((projection.height - 1) >> shift) + 1;
    nearness.assign(static_cast<std::size_t>(stride()) * (height + 2 * margin), 0);
    planes.resize(nearness.size());
    pieces.resize(nearness.size());
    const auto side = static_cast<float>(gridSteps << shift);
    forEachTask(bins.tileCount(), [&](std::size_t number) {
        Bins::Id last = Bins::none;
        Plane plane{};
        const Tile tile(bins, static_cast<int>(number), texelPattern(shift, lag));
        tile.forEachTexel(width, height, [&](int x, int y, float found, Bins::Id id) {
            if (id == Bins::none)
                return;
            const Triangle& triangle = bins[id];
            if (std::exchange(last, id) != id) {
                // The plane's normal, over its distance from the eye, is what the nearness grows by.
                const float steps = projection.focal * gridSteps;
                const Vec3 growth{triangle.slopeX * steps, triangle.slopeY * steps,
                                  triangle.nearnessAt(projection.halfWidth() * gridSteps,
                                                      projection.halfHeight() * gridSteps)};
                plane = {unit(-growth, {0, 0, -1}), triangle.slopeX * side, triangle.slopeY * side};
            }
            const int i = indexOf(x, y);
            nearness[i] = found;
            planes[i] = plane;
            pieces[i] = triangle.piece;
        });
    });
}

void DepthMap::smooth(std::vector<float>& values, int period, std::vector<float>& spare) const {
    const auto pass = [&](const std::vector<float>& from, std::vector<float>& to, int step,
                          float Plane::*slope) {
        to.resize(from.size(), 1);
        forEachRow([&](int y) {
            for (int i = indexOf(0, y); i < indexOf(width, y); i += 4) {
                const Float4 own = greater(loaded(&nearness[i]), splat(1e-9F));
                const Float4 slopes{planes[i].*slope, planes[i + 1].*slope, planes[i + 2].*slope,
                                    planes[i + 3].*slope};
                Float4 total = loaded(&from[i]);
                Float4 weights = splat(1);
                for (int offset = -period / 2; offset <= period / 2; offset += offset == -1 ? 2 : 1) {
                    const int other = i + offset * step;
                    const Float4 weight =
                        likenessOf(loaded(&nearness[other]), own + slopes * static_cast<float>(offset), own) *
                        (std::abs(offset) == period / 2 ? 0.5F : 1.0F);
                    total += weight * loaded(&from[other]);
                    weights += weight;
                }
                store(total / weights, &to[i]);
            }
        });
    };
    pass(values, spare, 1, &Plane::slopeX);
    pass(spare, values, stride(), &Plane::slopeY);
}

std::vector<Taps> spiralTaps(int fours, int variants, float spread) {
    constexpr float goldenAngle = 2.39996323F;
    constexpr float turn = 6.2831853F;
    std::vector<Taps> taps(static_cast<std::size_t>(fours) * variants);
    for (int variant = 0; variant < variants; ++variant)
        for (int tap = 0; tap < 4 * fours; ++tap) {
            // Neighbours among the variants differ much, in angle and in radius.
            const float part =
                (static_cast<float>(variant * 7 % variants) + 0.5F) / static_cast<float>(variants);
            const float radius =
                std::pow((static_cast<float>(tap) + part) / static_cast<float>(4 * fours), spread);
            const float angle =
                static_cast<float>(tap) * goldenAngle +
                turn * static_cast<float>(variant * 5 % variants) / static_cast<float>(variants);
            Taps& four = taps[variant * fours + tap / 4];
            four.x[tap % 4] = radius * std::cos(angle);
            four.y[tap % 4] = radius * std::sin(angle);
        }
    return taps;
}

} // namespace throng::raster
