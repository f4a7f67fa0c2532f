#include "core/shot/block.h"

#include <meshoptimizer.h>

namespace throng::shot {
namespace {

constexpr std::size_t indicesInBlock = std::size_t{3} * 1024;

} // namespace

std::vector<Block> blocksOf(const raster::Piece& mesh) {
    std::vector<std::uint32_t> indices(mesh.indices.begin(), mesh.indices.end());
    if (indices.size() > indicesInBlock)
        meshopt_spatialSortTriangles(indices.data(), mesh.indices.data(), indices.size(),
                                     &mesh.positions.front().x, mesh.positions.size(), sizeof(raster::Vec3));
    std::vector<Block> blocks;
    // For each vertex of the mesh: how many blocks there were when it was last used, and its number in that
    // one.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> copies(mesh.positions.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        Block& block = i % indicesInBlock == 0 ? blocks.emplace_back() : blocks.back();
        const std::uint32_t vertex = indices[i];
        if (copies[vertex].first != blocks.size()) {
            copies[vertex] = {blocks.size(), block.positions.size()};
            block.positions.push_back(mesh.positions[vertex]);
            block.bounds.add(mesh.positions[vertex]);
            if (!mesh.normals.empty())
                block.normals.push_back(mesh.normals[vertex]);
            if (!mesh.uvs.empty())
                block.uvs.push_back(mesh.uvs[vertex]);
        }
        block.indices.push_back(copies[vertex].second);
    }
    return blocks;
}

} // namespace throng::shot
