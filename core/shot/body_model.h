#pragma once

// A figure at several levels of detail, ready to be skinned and drawn.

#include "core/animation/figure.h"
#include "core/raster/piece.h"

#include <memory>

namespace throng::shot {

using animation::Vec3;
using Textures = std::vector<std::unique_ptr<const raster::Texture>>;

/// `textures` has one for each image of the material's owner, which is null if it is unused or unreadable.
raster::Surface surfaceOf(const animation::Material& material, const Textures& textures);

class BodyModel {
public:
    struct Part {
        int material;
        std::vector<animation::Vertex> vertices;
        std::vector<raster::Uv> uvs;
        std::vector<std::uint32_t> indices;
    };

    struct Level {
        float error = 0; ///< About how far it strays from the figure, in the figure's metres.
        std::vector<Part> parts = {};
        std::size_t vertices = 0;
        std::size_t triangles = 0;
    };

    /// `far` has the same joints and materials and fewer triangles, or is the figure itself.
    BodyModel(const animation::Figure& figure, const animation::Figure& far, Textures textures);

    /// The coarsest that strays no further.
    const Level& levelWithin(float error) const;

    const raster::Surface& surfaceOf(const Part& part) const { return _surfaces[part.material]; }

    /// Fills in the geometry of one piece for each part of the level, whose vertices go into the two arrays.
    /// `turn` and `scale` apply to the whole figure.
    /// Returns the joints, turned but not scaled, which are good until the thread's next call.
    std::span<const animation::Transform> skin(const Level& level, const animation::JointPose& pose,
                                               animation::Quat turn, float scale, std::span<Vec3> positions,
                                               std::span<Vec3> normals,
                                               std::span<raster::Piece> pieces) const;

private:
    std::vector<int> _parents;
    std::vector<animation::Transform> _unbinds;
    Textures _textures;
    std::vector<raster::Surface> _surfaces;
    std::vector<Level> _levels; ///< From the finest.
};

} // namespace throng::shot
