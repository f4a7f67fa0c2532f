#pragma once

// Finds the nearest triangle at each sample of one tile. A tile is made of square cells with four samples
// each.

#include "core/raster/bins.h"

namespace throng::raster {

struct SamplePattern {
    int shift; ///< A cell's side is `1 << shift` steps of the grid.
    Int4 x;    ///< From the cell's corner.
    Int4 y;

    /// If not, what is mostly see-through is left out.
    bool blends = false;
};

/// One cell for each pixel, with the samples in a turned square.
inline constexpr SamplePattern smoothPattern{gridShift, Int4{6, 14, 2, 10}, Int4{2, 6, 10, 14}, true};

/// Two by two texels to a cell, each `1 << texelShift` pixels wide, with its sample `lag` steps before its
/// middle.
inline SamplePattern texelPattern(int texelShift, int lag) {
    const int side = gridSteps << texelShift;
    return {gridShift + texelShift + 1, Int4{0, 1, 0, 1} * side + side / 2 - lag,
            Int4{0, 0, 1, 1} * side + side / 2 - lag};
}

class Tile {
public:
    /// What is nearest at the samples of a cell.
    struct Cell {
        Float4 nearness;
        Int4 ids;
    };

    /// Draws the triangles of that tile. It borrows the thread's memory, so a thread has one tile at a time.
    Tile(const Bins& bins, int number, const SamplePattern& pattern);

    /// In pixels.
    int left() const { return _left / gridSteps; }
    int top() const { return _top / gridSteps; }

    const Cell& at(int column, int row) const { return _cells[row * _side + column]; }

    /// For a `texelPattern`: calls `visit(x, y, nearness, id)` for those texels that a map of this size has.
    template <class Visit>
    void forEachTexel(int width, int height, const Visit& visit) const {
        const int left = _left >> (_pattern.shift - 1);
        const int top = _top >> (_pattern.shift - 1);
        for (int y = 0; y < std::min(2 * _side, height - top); ++y)
            for (int x = 0; x < std::min(2 * _side, width - left); ++x) {
                const Cell& cell = at(x / 2, y / 2);
                const int lane = y % 2 * 2 + x % 2;
                visit(left + x, top + y, cell.nearness[lane], cell.ids[lane]);
            }
    }

private:
    template <class Cover>
    void draw(const Triangle& triangle, Bins::Id id, const Cover& coverAt);
    void drawSeeThrough(const Bins& bins, Bins::Id id);

    /// Brings `_furthest` up to date.
    void survey();

    /// Cells are surveyed in squares of `1 << patchShift` each way.
    static constexpr int patchShift = 2;
    static constexpr int patches = tileSide >> patchShift;

    SamplePattern _pattern;
    int _left; ///< On the grid.
    int _top;
    int _side; ///< In cells.
    Cell* _cells;

    /// For each patch, a nearness that all of it has reached. A triangle that is further is hidden there.
    std::array<std::array<float, patches>, patches> _furthest;
    int _cellsSinceSurvey = 0;
};

} // namespace throng::raster
