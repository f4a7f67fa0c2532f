#pragma once

// The stages from the cells of a set to its levels and links. Places are those of the grid.

#include "core/sets/cells.h"

#include <set>

namespace throng::survey {

/// Fine enough for doors and treads where the set is small, and with a bounded number of cells where it is
/// not. Throws SurveyError.
Grid gridFor(std::span<const SetFacet> facets, std::vector<std::string>& warnings);

/// Those that are too narrow for anyone, such as sills and the tops of walls.
void removeLedges(Cells& cells);

/// Tables, roofs and the insides of solids.
void removeIslands(Cells& cells, const SetSurfaces& surfaces);

/// Both sides of each drop, so that a gap parts them in plan.
void removeCliffEdges(Cells& cells);

/// Where a link meets the ground, which is on the right of its edge.
struct Mouth {
    Segment edge;
    std::array<double, 2> heights; ///< At the ends of the edge.

    double z() const { return (heights[0] + heights[1]) / 2; }

    /// One just before it, or `noCell`.
    Cell cellIn(const Cells& cells) const;
};

/// What becomes a link.
struct Passage {
    std::array<Mouth, 2> mouths;
    int steps = 0;
};

/// Takes the straight flights of stairs out of the cells.
std::vector<Passage> extractStairs(Cells& cells);

/// By cell. The ground rises evenly over the steps that are left.
struct EvenGround {
    std::vector<float> z;
    std::vector<bool> isNearStep;
};

EvenGround evenGroundOf(const Cells& cells);

/// Ground that hangs together and nowhere lies over itself.
struct Sheets {
    Regions regions;
    std::vector<std::set<int>> overlaps; ///< For each, those that cannot be in one plan with it.
    std::vector<Passage> joints;         ///< Across the cuts between them.
};

/// Cuts through ramps and winding stairs, from side to side, where the ground lies over itself.
Sheets cutIntoSheets(Cells& cells, const EvenGround& ground, const std::function<void()>& progress);

/// What becomes a level: sheets that only walls part.
struct Deck {
    std::vector<int> sheets;
    Polygon area;

    struct Solid {
        Polygon shape;
        double height;
        Vec2 place; ///< Of a point on its top, with `z`.
        double z;
    };

    std::vector<Solid> solids;
};

/// Each of the `wanted` sheets is in one. The largest come first.
std::vector<Deck> decksOf(const Cells& cells, const Sheets& sheets, std::vector<int> wanted);

/// Few spots between which the ground slopes evenly, with heights from `elevation`. None if it is level.
struct Lie {
    double elevation = 0;
    std::vector<SpotHeight> spots;
};

/// `depths` are those of the cells, up to 8 at least. It meets the mouths flush. The spots are in the scene's
/// axes.
Lie lieOf(std::span<const Cell> members, const Cells& cells, const EvenGround& ground,
          std::span<const std::uint8_t> depths, std::span<const Mouth> mouths);

/// The least rise from one cell to the next that is a step and no slope.
inline double lowestRiserIn(const Grid& grid) {
    return std::max(0.07, 0.8 * grid.size);
}

} // namespace throng::survey
