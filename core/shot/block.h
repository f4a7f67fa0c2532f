#pragma once

#include "core/raster/piece.h"

namespace throng::shot {

/// Triangles that never change their shape.
struct Block {
    std::vector<raster::Vec3> positions;
    std::vector<raster::Vec3> normals;
    std::vector<raster::Uv> uvs;
    std::vector<std::uint32_t> indices;
    raster::Bounds bounds;

    raster::Piece piece() const { return {positions, normals, uvs, indices, bounds}; }
};

/// Cuts a mesh into blocks of triangles that lie together, so that those out of sight cost nothing.
std::vector<Block> blocksOf(const raster::Piece& mesh);

} // namespace throng::shot
