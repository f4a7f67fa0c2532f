#include "core/sets/stages.h"
#include "core/sets/survey.h"
#include "geometry/portable_math.h"

#include <fmt/format.h>

namespace throng::survey {
namespace {

constexpr double finestCell = 0.04;
constexpr double coarsestCell = 0.25;
constexpr double mostCells = 6e6;

/// The direction, within a quarter turn, that most walls have.
Vec2 grainOf(std::span<const SetFacet> facets) {
    constexpr int bins = 360;
    struct Bin {
        double area = 0;
        Vec2 sum;
    };
    std::array<Bin, bins> all{};
    for (const SetFacet& facet : facets) {
        Vec2 normal = facet.rise();
        if (facet.isGentlerThan(steepestSurface) || normal == Vec2{})
            continue;
        while (normal.x <= 0 || normal.y < 0)
            normal = leftOf(normal);
        Bin& bin = all.at(static_cast<int>(std::round(angleOf(normal) * 2 / pi * bins)) % bins);
        bin.area += length(normal);
        bin.sum += normal;
    }
    const auto* most = std::ranges::max_element(all, {}, &Bin::area);
    return most == all.begin() || most->area < 1.5 * all.front().area ? Vec2{1, 0} : unit(most->sum);
}

} // namespace

Grid gridFor(std::span<const SetFacet> facets, std::vector<std::string>& warnings) {
    constexpr double largestDetail = 30;
    Grid grid{.turn = grainOf(facets)};
    Box bounds;
    Box details;
    std::size_t detailCount = 0;
    for (const SetFacet& facet : facets) {
        Box box;
        for (const Vec2 corner : facet.corners)
            box.add(grid.fromScene(corner));
        if (facet.isGentlerThan(steepestSurface))
            bounds.add(box);
        if (std::max(box.size().x, box.size().y) < largestDetail) {
            details.add(box);
            ++detailCount;
        }
    }
    if (bounds.empty())
        throw SurveyError("it has no floor; check which axis is up");

    const auto cellFor = [&](const Box& box) {
        // A slab has two faces, and floors may lie over each other.
        double floors = 0;
        for (const SetFacet& facet : facets)
            if (facet.area() > 0)
                floors += std::min(facet.area(), box.size().x * box.size().y / 2);
        const Vec2 size = box.grown(1).size();
        return std::max(finestCell, std::sqrt(std::max(size.x * size.y, floors / 2) / mostCells));
    };
    // A ground plane that runs to the horizon must not cost the doors their width.
    if (const Box near = details.grown(largestDetail);
        cellFor(bounds) > 2.5 * finestCell && 2 * detailCount > facets.size() && near.overlaps(bounds)) {
        const Box cropped{{std::max(near.low.x, bounds.low.x), std::max(near.low.y, bounds.low.y)},
                          {std::min(near.high.x, bounds.high.x), std::min(near.high.y, bounds.high.y)}};
        if (cellFor(cropped) < 0.6 * cellFor(bounds)) {
            bounds = cropped;
            warnings.push_back(
                fmt::format("its ground runs on far beyond all else, so only the {:.0f} × {:.0f} m "
                            "round the rest are walkable",
                            bounds.size().x, bounds.size().y));
        }
    }
    grid.size = cellFor(bounds);
    if (grid.size > coarsestCell)
        throw SurveyError(fmt::format(
            "it is {:.0f} × {:.0f} m, and a set may have about 600 × 600 m of ground; check its unit, "
            "or mark what is far away as ignored",
            bounds.size().x, bounds.size().y));
    // A face that lay on the border of two columns would fill both.
    bounds = bounds.grown(1.99 * grid.size);
    grid.corner = grid.toScene(bounds.low);
    grid.width = grid.cellsIn(bounds.size().x) + 1;
    grid.depth = grid.cellsIn(bounds.size().y) + 1;
    return grid;
}

} // namespace throng::survey
