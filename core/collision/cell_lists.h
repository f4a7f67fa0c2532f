#pragma once

#include "geometry/box.h"
#include "geometry/prefetch.h"

#include <cstdint>
#include <vector>

namespace throng {

/// Lists things by the cell that their centre is in, and lets each move by itself.
///
/// Things of unlike size go in separate grids, so that a giant does not coarsen everyone's cells. Each grid
/// wraps round a table that grows with the number of things and not with their spread, so a search may also
/// turn up some from far away.
class CellLists {
public:
    using Id = std::uint32_t;

    /// A thing reaches no further than `extent` from its centre, along either axis.
    struct Thing {
        Vec2 centre;
        double extent = 0;
    };

    /// Room for a search to work in. Each thread needs its own.
    using Scratch = std::vector<Id>;

    /// Starts anew. Ids are indices into `things`.
    void lay(std::span<const Thing> things, double leastCellSize);

    void move(Id id, const Thing& thing);

    /// A thing's move to one of the four cells beside its own.
    struct Shift {
        Id id;
        std::int16_t right;
        std::int16_t up;
    };

    void shift(Shift shift) {
        unlink(shift.id);
        _homes[shift.id].column += shift.right;
        _homes[shift.id].row += shift.up;
        link(shift.id);
    }

    Box cellOf(Id id) const {
        const Home& home = _homes[id];
        const double size = _grids[home.grid].cellSize;
        const Vec2 low = Vec2{static_cast<double>(home.column), static_cast<double>(home.row)} * size;
        return {low, low + Vec2{size, size}};
    }

    /// Of the things that may reach into the box, those that pass `test(Id)`. The list lies in `scratch`.
    template <class Test>
    std::span<const Id> near(const Box& box, Scratch& scratch, Test test) const {
        Id* end = begin(scratch);
        for (const Grid& grid : _grids)
            end = addHeads(grid, box, end);
        Id* passed = scratch.data();
        follow(scratch.data(), end, [&](Id id) {
            *passed = id;
            passed += static_cast<int>(test(id));
        });
        return {scratch.data(), passed};
    }

    /// Calls `visit(Id)` for all that a thing may touch while both stay in their cells, and for itself. No
    /// thing may have grown since `lay`.
    template <class Visit>
    void forEachNeighbour(Id id, double extent, Scratch& scratch, Visit& visit) const {
        Id* end = begin(scratch);
        forEachCellAround(id, [&](const Id& head) { end = add(head, end); });
        follow(scratch.data(), addHeadsOfOtherGrids(id, extent, end), visit);
    }

    /// The same after this `shift`, leaving out most that were neighbours before.
    template <class Visit>
    void forEachNewNeighbour(Shift shift, double extent, Scratch& scratch, Visit& visit) const {
        Id* end = begin(scratch);
        forEachCellAhead(shift, 1, [&](const Id& head) { end = add(head, end); });
        follow(scratch.data(), addHeadsOfOtherGrids(shift.id, extent, end), visit);
    }

    /// Starts to load into the cache the records of most that `forEachNeighbour` will visit for `staying`,
    /// and `forEachNewNeighbour` for `shifting`. Loads that are asked for together overlap in time.
    template <class Record>
    void prefetchAround(std::span<const Id> staying, std::span<const Shift> shifting,
                        std::span<Record> records) const {
        const auto forEachCell = [&](auto visit) {
            for (const Id id : staying)
                forEachCellAround(id, visit);
            for (const Shift shift : shifting)
                forEachCellAhead(shift, 2, visit);
        };
        if (_next.size() > manyThings)
            forEachCell([](const Id& head) { prefetch(&head); });
        const Record* first = records.data();
        const auto last = static_cast<Id>(records.size() - 1);
        forEachCell([=](Id head) { prefetch(first + std::min(head, last)); });
    }

    void prefetchHome(Id id) const { prefetch(&_homes[id]); }

private:
    static constexpr Id none = ~Id{0};

    /// The table for so many no longer stays in a core's cache.
    static constexpr std::size_t manyThings = 20'000;

    struct Grid {
        double largest = 0; ///< Extent. 0 until it holds something.
        double cellSize = 0;
        std::int64_t columns = 0; ///< A power of two, as are the rows.
        std::int64_t rows = 0;
        std::size_t firstSlot = 0;

        std::size_t slotOf(std::int64_t column, std::int64_t row) const {
            return firstSlot + (row & (rows - 1)) * columns + (column & (columns - 1));
        }

        std::int64_t indexOf(double coordinate) const {
            const double cells = coordinate / cellSize;
            const auto truncated = static_cast<std::int64_t>(cells); // `floor` may be a call
            return truncated - static_cast<std::int64_t>(cells < static_cast<double>(truncated));
        }
    };

    struct Home {
        std::int64_t column = 0;
        std::int64_t row = 0;
        std::uint32_t grid = 0;
    };

    std::uint32_t gridFor(double extent) const;
    void addGrid(double cellSize, std::size_t count, const Box& bounds);
    void insert(Id id, const Thing& thing);

    Id& headOf(Id id) { return _heads[_grids[_homes[id].grid].slotOf(_homes[id].column, _homes[id].row)]; }

    void link(Id id) {
        Id& head = headOf(id);
        _next[id] = head;
        head = id;
    }

    void unlink(Id id) {
        Id* at = &headOf(id);
        while (*at != id)
            at = &_next[*at];
        *at = _next[id];
    }

    /// Calls `visit` with the head of the list of a thing's cell, and with those of the eight round it.
    template <class Visit>
    void forEachCellAround(Id id, Visit visit) const {
        const Home home = _homes[id];
        const Grid& grid = _grids[home.grid];
        const std::int64_t mask = grid.columns - 1;
        const auto visitRow = [&](std::int64_t row) {
            const Id* heads = &_heads[grid.slotOf(0, row)];
            visit(heads[(home.column - 1) & mask]);
            visit(heads[home.column & mask]);
            visit(heads[(home.column + 1) & mask]);
        };
        visitRow(home.row - 1);
        visitRow(home.row);
        visitRow(home.row + 1);
    }

    /// The same for the three cells abreast that lie so many shifts from a thing's own.
    template <class Visit>
    void forEachCellAhead(Shift shift, std::int64_t shifts, Visit visit) const {
        const Home& home = _homes[shift.id];
        const Grid grid = _grids[home.grid];
        const std::int64_t column = home.column + shifts * shift.right;
        const std::int64_t row = home.row + shifts * shift.up;
        visit(_heads[grid.slotOf(column - shift.up, row - shift.right)]);
        visit(_heads[grid.slotOf(column, row)]);
        visit(_heads[grid.slotOf(column + shift.up, row + shift.right)]);
    }

    Id* begin(Scratch& scratch) const {
        if (scratch.size() <= _next.size())
            scratch.resize(_next.size() + 1);
        return scratch.data();
    }

    // The lists are walked side by side through one queue, with no branch on whether one has ended or a
    // thing has passed. A processor would guess many such branches wrong.
    static Id* add(Id id, Id* end) {
        *end = id;
        return end + static_cast<int>(id != none);
    }

    Id* addHeads(const Grid& grid, const Box& box, Id* end) const;

    Id* addHeadsOfOtherGrids(Id id, double extent, Id* end) const {
        for (std::size_t grid = 0; grid < _grids.size(); ++grid)
            if (grid != _homes[id].grid)
                end = addHeads(_grids[grid], cellOf(id).grown(extent), end);
        return end;
    }

    template <class Visit>
    void follow(const Id* first, Id* end, Visit&& visit) const {
        for (const Id* at = first; at != end; ++at) {
            const Id id = *at;
            end = add(_next[id], end);
            visit(id);
        }
    }

    double _smallest = 0; ///< The extent that the classes of size are measured from.
    std::vector<Grid> _grids;
    std::vector<Id> _heads;
    std::vector<Id> _next;
    std::vector<Home> _homes;
};

} // namespace throng
