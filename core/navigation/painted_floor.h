#pragma once

// Ways that heed zones. The corner graph knows only lengths, so a floor with zones is also laid out in cells,
// each with the price of a metre there.

#include "core/navigation/destination.h"
#include "core/navigation/shelf.h"

namespace throng {

/// It may be used from any thread.
class PaintedFloor {
public:
    /// Where zones overlap, the later counts. The floor has to outlive it.
    PaintedFloor(const Floor& floor, std::span<const Zone* const> zones);

    /// Where a way ends: in the shape, or at one of the spots.
    struct End {
        const GoalShape& shape;
        std::function<std::vector<Vec2>()> spots;
        std::int64_t key; ///< Names both for good.
    };

    /// A straight leg of the cheapest way, with the length of the rest as its `beyond`. None for someone who
    /// is nearly there, or who has to take the shortest way for want of another.
    std::optional<Route> legToward(const Disk& walker, const End& end) const;

    /// The push that keeps someone from straying on to dearer ground beside their course.
    Vec2 leaningAt(Vec2 position, Vec2 course) const;

private:
    using Cell = std::int32_t;
    static constexpr Cell noCell = -1;

    struct Ground {
        float price = 1;
        float laneX = 0; ///< The direction of a lane.
        float laneY = 0;
        bool isFree = false;
    };

    /// For each cell, the price of the cheapest way to one end, and the next cell on it.
    struct Field {
        std::vector<float> prices;
        std::vector<Cell> next;
    };

    Cell cellAt(Vec2 point) const;
    Vec2 centreOf(Cell cell) const;
    void forEachCellIn(const Box& box, const std::function<void(Cell)>& visit) const;
    void paint(const Zone& zone);
    void softenEdges();
    double priceOf(Cell cell, Vec2 direction) const;
    double priceAlong(Vec2 from, Vec2 to) const;
    Field fieldFor(const End& end) const;

    const Floor& _floor;
    Box _bounds;
    double _cellSize = 0;
    int _columns = 0;
    int _rows = 0;
    std::vector<Ground> _cells;
    mutable Shelf<std::int64_t, Field> _fields;
};

} // namespace throng
