#include "core/sets/cells.h"

#include <utility>

namespace throng::survey {

Cell Cells::near(Vec2 place, double z, double reach) const {
    for (const Cell cell : in(_grid.columnAt(place)))
        if (std::abs(this->z(cell) - z) <= reach)
            return cell;
    return noCell;
}

void Cells::remove(Cell cell) {
    _cells[cell].isKept = false;
    for (int side = 0; side < 4; ++side)
        if (const Cell other = std::exchange(_cells[cell].beside[side], noCell); other != noCell)
            _cells[other].beside[side ^ 2] = noCell;
}

void Cells::restore(Cell cell) {
    Record& record = _cells[cell];
    record.isKept = true;
    for (int side = 0; side < 4; ++side)
        for (const Cell other : in(record.column + _grid.strides()[side]))
            if (Record& next = _cells[other];
                std::abs(next.z - record.z) <= _step + 0.005 &&
                std::min(next.ceiling, record.ceiling) - std::max(next.z, record.z) >= _headroom - _step) {
                record.beside[side] = other;
                next.beside[side ^ 2] = cell;
            }
}

Regions regionsOf(const Cells& cells, const std::function<bool(Cell, Cell)>& joins) {
    Regions regions{std::vector(cells.count(), Regions::none), {}};
    for (const Cell seed : cells.all()) {
        if (regions.of[seed] != Regions::none || (joins && !joins(seed, seed)))
            continue;
        const int number = regions.of[seed] = static_cast<int>(regions.members.size());
        std::vector<Cell>& members = regions.members.emplace_back(1, seed);
        for (std::size_t i = 0; i < members.size(); ++i)
            for (const Cell next : cells.beside(members[i]))
                if (next != noCell && regions.of[next] == Regions::none &&
                    (!joins || joins(members[i], next))) {
                    regions.of[next] = number;
                    members.push_back(next);
                }
    }
    return regions;
}

std::vector<std::uint8_t> stepsFrom(const Cells& cells, const std::function<bool(Cell)>& isSource, int most) {
    std::vector steps(cells.count(), static_cast<std::uint8_t>(most));
    std::vector<Cell> reached;
    for (const Cell cell : cells.all())
        if (isSource(cell)) {
            steps[cell] = 0;
            reached.push_back(cell);
        }
    for (std::size_t i = 0; i < reached.size(); ++i)
        for (const Cell next : cells.beside(reached[i]))
            if (next != noCell && steps[next] > steps[reached[i]] + 1) {
                steps[next] = steps[reached[i]] + 1;
                reached.push_back(next);
            }
    return steps;
}

std::vector<std::uint8_t> depthsOf(const Cells& cells, int most) {
    return stepsFrom(
        cells, [&](Cell cell) { return std::ranges::count(cells.beside(cell), noCell) > 0; }, most);
}

} // namespace throng::survey
