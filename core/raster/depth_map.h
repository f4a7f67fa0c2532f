#pragma once

#include "core/raster/bins.h"

namespace throng::raster {

/// What is seen, at a coarser grain than the picture. The light is worked out for its texels.
struct DepthMap {
    /// In steps of the grid: how far a texel's sample lies before its middle, so as to be in line with the
    /// picture's.
    static constexpr int lag = 2;

    /// Each row has so many spare texels at both ends, and there are as many spare rows. They hold the sky.
    static constexpr int margin = 4;

    struct Plane {
        Vec3 normal;  ///< In the projection's axes, and toward the eye.
        float slopeX; ///< Of the nearness, for each texel.
        float slopeY;
    };

    Projection projection;
    int shift = 1; ///< A texel is `1 << shift` pixels wide.
    int width = 0;
    int height = 0;
    std::vector<float> nearness; ///< 0 for the sky.
    std::vector<Plane> planes;
    std::vector<std::uint32_t> pieces;

    void draw(const Bins& bins, int texelShift);

    int stride() const { return width + 2 * margin; }
    int indexOf(int x, int y) const { return (y + margin) * stride() + x + margin; }

    /// Texels to the metre, one metre ahead.
    float focal() const { return projection.focal / static_cast<float>(1 << shift); }

    /// Where the sample of texel 0 is, in pixels.
    float start() const { return static_cast<float>(1 << shift) / 2 - static_cast<float>(lag) / gridSteps; }

    /// In the projection's axes. It must not be the sky.
    Vec3 placeAt(int x, int y) const {
        return projection.pointAt(static_cast<float>(x << shift) + start(),
                                  static_cast<float>(y << shift) + start()) *
               (1 / nearness[indexOf(x, y)]);
    }

    /// Calls `visit(y)` for each row, on all threads.
    template <class Visit>
    void forEachRow(const Visit& visit) const {
        constexpr int band = 8;
        forEachTask((height + band - 1) / band, [&](std::size_t number) {
            const auto first = static_cast<int>(number) * band;
            for (int y = first; y < std::min(first + band, height); ++y)
                visit(y);
        });
    }

    /// Gives each texel that is not the sky `valueAt(x, y, index)`, and the others 1.
    template <class ValueAt>
    void fill(std::vector<float>& values, const ValueAt& valueAt) const {
        values.assign(nearness.size(), 1);
        forEachRow([&](int y) {
            for (int x = 0, i = indexOf(0, y); x < width; ++x, ++i)
                if (nearness[i] > 0)
                    values[i] = valueAt(x, y, i);
        });
    }

    /// Averages each value with those on the same surface, so that a pattern which repeats every `period`
    /// texels vanishes. That is 2 or 4.
    void smooth(std::vector<float>& values, int period, std::vector<float>& spare) const;
};

/// How alike two surfaces are, from 0 to 1, by how far one's nearness is from what the other's plane leads
/// one to expect.
inline Float4 likenessOf(Float4 found, Float4 expected, Float4 own) {
    const Float4 miss = (found - expected) * 150 / own;
    return 1 / (1 + miss * miss * miss * miss);
}

/// Points that spread evenly over a disk of radius 1, in fours. Each variant lies between the others.
struct Taps {
    Float4 x;
    Float4 y;
};
std::vector<Taps> spiralTaps(int fours, int variants, float spread);

} // namespace throng::raster
