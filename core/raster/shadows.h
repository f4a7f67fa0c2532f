#pragma once

// The sun's shadows, which are sharp where they touch what casts them and soften further off. Each slice of
// the view's depth has a shadow map of its own, fitted to what is seen in it.

#include "core/raster/depth_map.h"

namespace throng::raster {

/// The sun stands high in the south-west.
inline constexpr Vec3 towardSun{-0.54F, 0.72F, 0.436F};

class Shadows {
public:
    /// Draws the shadow maps.
    void cast(std::span<const Piece> pieces, const DepthMap& depths);

    /// For each texel, the share of the sun that it sees. The values are grainy, with a period of 2.
    void findSunlight(const DepthMap& depths, int foursOfTaps, std::vector<float>& sunlight) const;

private:
    struct Slice {
        Bounds receivers;      ///< In the sun's axes.
        Projection projection; ///< Of no width if nothing in the slice can be in shadow.
        Vec3 origin;           ///< The projection's, in the sun's axes.
        std::vector<float> nearness;

        float lightAt(Vec3 place, Vec3 normal, std::span<const Taps> taps) const;
    };

    void fitSlices(std::span<const Piece> pieces, const DepthMap& depths);
    void draw(std::span<const Piece> pieces, Slice& slice);

    std::array<Slice, 7> _slices;
    Bins _bins;
};

} // namespace throng::raster
