#include "core/analysis/heat_map.h"

#include "core/analysis/statistics.h"

#include <array>

namespace throng {
namespace {

using Cell = HeatGrid::Cell;

constexpr std::array<HeatKind, 5> kinds{{
    {"density", "Density", "people/m²",
     [](const Cell& cell, double area, double seconds) { return cell.seconds / area / seconds; }},
    {"speed", "Speed", "m/s", [](const Cell& cell, double, double) { return cell.metres / cell.seconds; }},
    {"waiting", "Waiting time", "s/m²",
     [](const Cell& cell, double area, double) { return cell.waited / area; }},
    {"footfall", "Footfall", "people/m",
     [](const Cell& cell, double area, double) { return cell.metres / area; }},
    {"impacts", "Impacts", "in a cell", [](const Cell& cell, double, double) { return cell.impacts; }, true},
}};

/// Even samples of viridis, the scale by Stéfan van der Walt and Nathaniel Smith (CC0).
constexpr std::array<Colour, 9> viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                        0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

} // namespace

std::span<const HeatKind> heatKinds() {
    return kinds;
}

HeatMap heatMapOf(const Measures& measures, const HeatKind& kind, ActorId level) {
    const HeatGrid& grid = measures.on(level).heat;
    const HeatGrid::Block block = grid.used();
    const double size = grid.cellSize();
    HeatMap map{&kind, Vec2{static_cast<double>(block.west), static_cast<double>(block.south)} * size, size,
                static_cast<int>(block.columns), static_cast<int>(block.rows)};
    map.values.reserve(static_cast<std::size_t>(block.columns * block.rows));
    for (std::int64_t row = block.south; row < block.south + block.rows; ++row)
        for (std::int64_t column = block.west; column < block.west + block.columns; ++column) {
            const Cell& cell = grid.at(column, row);
            map.values.push_back(
                cell.seconds > 0 || cell.impacts > 0
                    ? static_cast<float>(kind.valueOf(cell, size * size, measures.to - measures.from))
                    : std::numeric_limits<float>::quiet_NaN());
        }
    return map;
}

double topOfScale(const HeatMap& map) {
    std::vector<double> shown;
    for (const float value : map.values)
        if (value > 0)
            shown.push_back(value);
    return roundedUp(quantileOf(std::move(shown), 0.99).value_or(1));
}

Colour heatColour(double share) {
    const double place = std::clamp(share, 0.0, 1.0) * (viridis.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), viridis.size() - 2);
    Colour colour = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel = std::lerp(viridis[below] >> shift & 0xffU, viridis[below + 1] >> shift & 0xffU,
                                         place - static_cast<double>(below));
        colour |= static_cast<Colour>(std::lround(channel)) << shift;
    }
    return colour;
}

} // namespace throng
