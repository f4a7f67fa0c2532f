#pragma once

// One measure over the floor, cell by cell.

#include "core/analysis/measures.h"

#include <string_view>

namespace throng {

struct HeatKind {
    std::string_view key;
    std::string_view label;
    std::string_view unit;

    /// Of a cell of that area, in a run of so many seconds.
    double (*valueOf)(const HeatGrid::Cell& cell, double area, double seconds);

    /// Whether it counts rare events, which stand out better if cells with none are left clear.
    bool isSparse = false;
};

/// Density, speed, waiting, footfall and impacts.
std::span<const HeatKind> heatKinds();

struct HeatMap {
    const HeatKind* kind = nullptr;
    Vec2 corner; ///< South-west.
    double cellSize = 0;
    int columns = 0;
    int rows = 0;
    std::vector<float> values = {}; ///< Row by row from the south. Not a number where nobody came.

    float at(int column, int row) const { return values[static_cast<std::size_t>(row) * columns + column]; }
    Vec2 centreOf(int column, int row) const { return corner + Vec2{column + 0.5, row + 0.5} * cellSize; }
    Box bounds() const {
        return values.empty() ? Box{} : Box{corner, corner + Vec2{1.0 * columns, 1.0 * rows} * cellSize};
    }

    /// Whether a picture of the map has a colour for this value.
    bool shows(float value) const { return kind->isSparse ? value > 0 : value >= 0; }
};

/// Of one level. 0 is the first.
HeatMap heatMapOf(const Measures& measures, const HeatKind& kind, ActorId level = 0);

/// A round number for the top of the colour scale. One cell in a hundred may lie above it.
double topOfScale(const HeatMap& map);

/// The colour at this share of the scale. Equal steps look equally large, in grey too.
Colour heatColour(double share);

} // namespace throng
