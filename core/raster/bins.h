#pragma once

// Projects the triangles of pieces, and sorts them into the tiles of a picture.

#include "core/raster/facet.h"

namespace throng::raster {

/// Corners are snapped to a grid of so many steps to the pixel, on which edges are exact.
inline constexpr int gridShift = 4;
inline constexpr int gridSteps = 1 << gridShift;

inline constexpr int tileShift = 6;
inline constexpr int tileSide = 1 << tileShift; ///< In pixels.

struct Triangle {
    std::array<std::int32_t, 3> x; ///< On the grid, and clockwise in the picture.
    std::array<std::int32_t, 3> y;

    // Nearness is 1 / z, or -z in a parallel projection, and so changes evenly across the picture.
    float nearness; ///< At the first corner.
    float slopeX;   ///< For each step of the grid.
    float slopeY;
    float leastNearness;
    float mostNearness;

    std::uint32_t piece;
    std::uint32_t first; ///< Among the piece's indices.

    float nearnessAt(float gridX, float gridY) const {
        return nearness + slopeX * (gridX - static_cast<float>(x[0])) +
               slopeY * (gridY - static_cast<float>(y[0]));
    }
};

/// It keeps its memory from one picture to the next.
class Bins {
public:
    using Id = std::int32_t;
    static constexpr Id none = -1;

    /// Leaves out the triangles that lie between the rows or the columns of samples, which are
    /// `1 << sampleShift` steps of the grid apart. The pieces have to outlast the use of the bins.
    void fill(std::span<const Piece> pieces, const Projection& projection, int sampleShift);

    const Projection& projection() const { return _projection; }
    int columns() const { return (_projection.width + tileSide - 1) / tileSide; }
    int tileCount() const { return columns() * ((_projection.height + tileSide - 1) / tileSide); }

    const Triangle& operator[](Id id) const { return _batches[id >> batchShift].triangles[id & indexMask]; }
    const Piece& pieceOf(const Triangle& triangle) const { return _pieces[triangle.piece]; }
    Facet facetOf(const Triangle& triangle) const { return {pieceOf(triangle), triangle.first, _projection}; }

    /// Calls `visit(id)` for its triangles, those of the nearest pieces first.
    template <class Visit>
    void forEachIn(int tile, const Visit& visit) const {
        for (const Batch& batch : std::span(_batches).first(_batchCount))
            for (std::uint32_t i = batch.starts[tile]; i < batch.starts[tile + 1]; ++i)
                visit(batch.ids[i]);
    }

private:
    static constexpr int batchShift = 25;
    static constexpr Id indexMask = (1 << batchShift) - 1;

    /// What one thread makes of some pieces.
    struct Batch {
        std::vector<std::uint32_t> pieces;
        std::vector<Triangle> triangles;
        std::vector<std::uint32_t> starts; ///< Of each tile's ids.
        std::vector<Id> ids;
    };

    void sortIntoTiles(std::size_t number);

    std::span<const Piece> _pieces;
    Projection _projection;
    std::array<Batch, 48> _batches;
    std::size_t _batchCount = 0;
};

} // namespace throng::raster
