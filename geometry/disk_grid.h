#pragma once

#include "geometry/disk.h"
#include "geometry/layers.h"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace throng {

/// Disks that are put down one at a time and stay, for finding room for more. The cells wrap round a table
/// that grows with the number of disks and not with their spread.
class DiskGrid {
public:
    explicit DiskGrid(double cellSize) : _cellSize(cellSize) {}

    std::span<const Disk> disks() const { return _disks; }

    void add(const Disk& disk, double height = 0) {
        _disks.push_back(disk);
        _heights.push_back(height);
        if (4 * _disks.size() > _lastInCell.size()) {
            _lastInCell.assign(4 * _lastInCell.size(), none);
            _previous.clear();
        }
        for (auto i = static_cast<std::uint32_t>(_previous.size()); i < _disks.size(); ++i)
            _previous.push_back(std::exchange(_lastInCell[wrapped(cellOf(_disks[i].centre))], i));
    }

    /// Visits all at that height whose centres are within one cell's size of the point, and some others.
    template <class Visit>
    void forEachNear(Vec2 point, Visit visit, double height = 0) const {
        const std::uint64_t middle = cellOf(point);
        for (const std::uint64_t row : {middle - rowLength, middle, middle + rowLength})
            for (const std::uint64_t cell : {row - 1, row, row + 1})
                for (std::uint32_t i = _lastInCell[wrapped(cell)]; i != none; i = _previous[i])
                    if (areLevel(_heights[i], height))
                        visit(_disks[i]);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint64_t rowLength = 0x9e3779b1; ///< It scatters the rows over the table.

    std::uint64_t cellOf(Vec2 point) const {
        const auto along = [&](double coordinate) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(coordinate / _cellSize)));
        };
        return along(point.y) * rowLength + along(point.x);
    }

    std::size_t wrapped(std::uint64_t cell) const { return cell & (_lastInCell.size() - 1); }

    double _cellSize;
    std::vector<Disk> _disks;
    std::vector<double> _heights;
    std::vector<std::uint32_t> _lastInCell = std::vector<std::uint32_t>(64, none);
    std::vector<std::uint32_t> _previous; ///< For each disk, the one before it in its cell.
};

} // namespace throng
