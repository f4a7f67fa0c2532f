#pragma once

// Draws triangles in daylight, on the processor alone.

#include "core/raster/occlusion.h"
#include "core/raster/shading.h"
#include "core/raster/shadows.h"

namespace throng::raster {

/// A draft has 4 samples to the pixel, and its light is worked out at every second or fourth pixel each way.
/// A final picture has 16, and light at every pixel.
enum class Quality : std::uint8_t { Draft, Final };

/// All that there is to draw.
struct Subject {
    std::vector<Piece> pieces;
    std::vector<Contact> contacts = {};
    float hazeStart = endless; ///< As in `Lighting`.
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels; ///< 0xffRRGGBB, row by row.
};

/// What a picture shows where, to within a few pixels.
class PickMap {
public:
    struct Hit {
        float depth = endless; ///< Along the line of sight.
        std::uint64_t owner = 0;
    };

    PickMap() = default;
    PickMap(const DepthMap& depths, std::span<const Piece> pieces);

    /// The place is in shares of the picture's width and height.
    Hit at(double x, double y) const;

private:
    int _width = 0;
    int _height = 0;
    std::vector<Hit> _hits;
};

/// It keeps its memory from one picture to the next.
class Renderer {
public:
    /// The projection is in perspective. Any thread may set
    /// `isCancelled`,
    /// after which the picture has no pixels.
    Picture draw(const Subject& subject, Projection projection, Quality quality,
                 const std::atomic<bool>& isCancelled);

    /// Of the last picture, whose pieces these are.
    PickMap pickMap(std::span<const Piece> pieces) const { return {_lighting.depths, pieces}; }

private:
    Bins _bins;
    Shadows _shadows;
    Lighting _lighting;
    std::vector<float> _spare;
};

} // namespace throng::raster
