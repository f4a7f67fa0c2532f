#include "core/navigation/painted_floor.h"

#include <queue>
#include <ranges>

namespace throng {
namespace {

constexpr double finestCell = 0.25;
constexpr double mostCells = 400'000;

/// In metres: no way leads through a gap that is narrower than twice this.
constexpr double paintedClearance = 0.26;

// The metres that people would walk round, to be spared one metre of each.
constexpr float offPavementPrice = 4;
constexpr float avoidedPrice = 12;
constexpr float wrongWayPrice = 15;

/// The edge of dear ground costs this much more than its own, so that people keep a little off it.
constexpr float edgePrice = 1.5F;

// In metres.
constexpr double longestLeg = 20;
constexpr double lastStretch = 2.5; ///< Where the ordinary route takes over.

constexpr float unreached = std::numeric_limits<float>::infinity();

Vec2 directionOfWay(std::span<const Vec2> way, Vec2 point) {
    Segment nearest{way[0], way[1]};
    for (std::size_t i = 2; i < way.size(); ++i)
        if (const Segment piece{way[i - 1], way[i]}; distance(piece, point) < distance(nearest, point))
            nearest = piece;
    return unit(nearest.to - nearest.from);
}

} // namespace

PaintedFloor::PaintedFloor(const Floor& floor, std::span<const Zone* const> zones) : _floor(floor) {
    for (const Zone* zone : zones)
        _bounds.add(boundsOf(zone->region.outline));
    for (const auto& wall : floor.walls().walls())
        _bounds.add(wall.from);
    _bounds = _bounds.grown(4);
    const Vec2 size = _bounds.size();
    _cellSize = std::max({finestCell, std::sqrt(size.x * size.y / mostCells), (size.x + size.y) / mostCells});
    _columns = static_cast<int>(size.x / _cellSize) + 1;
    _rows = static_cast<int>(size.y / _cellSize) + 1;

    const bool hasPavement = std::ranges::count(zones, Zone::Rule::Prefer, &Zone::rule) > 0;
    _cells.assign(static_cast<std::size_t>(_columns) * _rows, {hasPavement ? offPavementPrice : 1});
    for (const Zone* zone : zones)
        paint(*zone);
    softenEdges();
    // No wall fits between two free cells that share a side.
    const double clearance = std::max(paintedClearance, 0.51 * _cellSize);
    for (Cell cell = 0; cell < std::ssize(_cells); ++cell)
        _cells[cell].isFree = floor.hasRoom(centreOf(cell), clearance);
}

std::optional<Route> PaintedFloor::legToward(const Disk& walker, const End& end) const {
    const Field& field = _fields.get(end.key, [&] { return fieldFor(end); });
    Cell first = noCell;
    const auto priceFrom = [&](Cell cell) {
        return field.prices[cell] + wrongWayPrice * distance(walker.centre, centreOf(cell));
    };
    forEachCellIn(boxAround(walker.centre, 1.5 * _cellSize), [&](Cell cell) {
        if (field.prices[cell] < unreached && (first == noCell || priceFrom(cell) < priceFrom(first)) &&
            _floor.isOpen(walker.centre, centreOf(cell), 1e-3))
            first = cell;
    });
    if (first == noCell)
        return std::nullopt;

    std::vector<std::pair<Cell, double>> stops; // with the length of the way up to each
    double way = 0;
    for (Cell cell = first; field.next[cell] != noCell; cell = field.next[cell]) {
        way += distance(centreOf(cell), centreOf(field.next[cell]));
        if (way <= std::max(longestLeg, 2 * _cellSize) &&
            way >= (stops.empty() ? 0 : stops.back().second) + 0.7)
            stops.emplace_back(field.next[cell], way);
    }
    if (way < lastStretch)
        return std::nullopt;
    for (const auto& [cell, wayThere] : stops | std::views::reverse) {
        const Vec2 stop = centreOf(cell);
        if ((cell == stops.front().first ||
             priceAlong(walker.centre, stop) <= field.prices[first] - field.prices[cell] + 0.5) &&
            _floor.isOpen(walker.centre, stop, walker.width()))
            return Route{
                .stack = {}, .end = stop, .beyond = static_cast<float>(std::max(0.1, way - wayThere))};
    }
    return std::nullopt;
}

Vec2 PaintedFloor::leaningAt(Vec2 position, Vec2 course) const {
    const auto priceAt = [&](double left) {
        const Cell cell = cellAt(position + course * 0.3 + leftOf(course) * left);
        return cell != noCell ? std::min(priceOf(cell, course), 3.0) : 1;
    };
    return leftOf(course) * (0.9 * (priceAt(-0.25) + priceAt(-0.5) / 2 - priceAt(0.25) - priceAt(0.5) / 2));
}

PaintedFloor::Cell PaintedFloor::cellAt(Vec2 point) const {
    const Vec2 place = (point - _bounds.low) / _cellSize;
    return _bounds.contains(point) ? static_cast<int>(place.y) * _columns + static_cast<int>(place.x)
                                   : noCell;
}

Vec2 PaintedFloor::centreOf(Cell cell) const {
    const int row = cell / _columns;
    return _bounds.low + Vec2{cell % _columns + 0.5, row + 0.5} * _cellSize;
}

void PaintedFloor::forEachCellIn(const Box& box, const std::function<void(Cell)>& visit) const {
    if (!box.overlaps(_bounds))
        return;
    const auto clamped = [&](Vec2 point) {
        return cellAt({std::clamp(point.x, _bounds.low.x, _bounds.high.x),
                       std::clamp(point.y, _bounds.low.y, _bounds.high.y)});
    };
    const Cell low = clamped(box.low);
    const Cell high = clamped(box.high);
    for (int row = low / _columns; row <= high / _columns; ++row)
        for (int column = low % _columns; column <= high % _columns; ++column)
            visit(row * _columns + column);
}

void PaintedFloor::paint(const Zone& zone) {
    forEachCellIn(boundsOf(zone.region.outline), [&](Cell cell) {
        if (!contains(zone.region, centreOf(cell)))
            return;
        const Vec2 lane = zone.rule == Zone::Rule::Lane && zone.way.size() > 1
                              ? directionOfWay(zone.way, centreOf(cell))
                              : Vec2{};
        _cells[cell] = {zone.rule == Zone::Rule::Avoid ? avoidedPrice : 1, static_cast<float>(lane.x),
                        static_cast<float>(lane.y)};
    });
}

void PaintedFloor::softenEdges() {
    const std::vector<Ground> painted = _cells;
    for (Cell cell = 2 * _columns + 2; cell + 2 * _columns + 2 < std::ssize(_cells); ++cell)
        for (const Cell row : {cell - 2 * _columns, cell, cell + 2 * _columns})
            for (const Cell other : {row - 2, row, row + 2})
                if (painted[other].price > painted[cell].price)
                    _cells[cell].price = painted[cell].price * edgePrice;
}

double PaintedFloor::priceOf(Cell cell, Vec2 direction) const {
    const Ground& ground = _cells[cell];
    // A lane may be crossed, but not by tacking against it.
    const double against = std::clamp(-4 * dot(direction, {ground.laneX, ground.laneY}) - 0.5, 0.0, 1.0);
    return ground.price + against * wrongWayPrice;
}

double PaintedFloor::priceAlong(Vec2 from, Vec2 to) const {
    const int pieces = static_cast<int>(distance(from, to) / _cellSize) + 1;
    const Vec2 direction = unit(to - from);
    double total = 0;
    for (int piece = 0; piece < pieces; ++piece)
        if (const Cell cell = cellAt(lerp(from, to, (piece + 0.5) / pieces)); cell != noCell)
            total += priceOf(cell, direction);
    return total * distance(from, to) / pieces;
}

PaintedFloor::Field PaintedFloor::fieldFor(const End& end) const {
    Field field{std::vector(_cells.size(), unreached), std::vector(_cells.size(), noCell)};
    using Offer = std::pair<float, Cell>;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> open;
    const auto offer = [&](Cell cell, double price, Cell next) {
        if (!_cells[cell].isFree || static_cast<float>(price) >= field.prices[cell])
            return;
        field.prices[cell] = static_cast<float>(price);
        field.next[cell] = next;
        open.emplace(field.prices[cell], cell);
    };
    forEachCellIn(boundsOf(end.shape), [&](Cell cell) {
        if (contains(end.shape, centreOf(cell)))
            offer(cell, 0, noCell);
    });
    for (const Vec2 spot : end.spots()) {
        // From one that lies beyond the cells, only their rim is in sight. The ground is open out there.
        const bool isBeyond = !_bounds.contains(spot);
        forEachCellIn(isBeyond ? _bounds : boxAround(spot, 2 * _cellSize), [&](Cell cell) {
            if ((!isBeyond || !_bounds.grown(-_cellSize).contains(centreOf(cell))) && _cells[cell].isFree &&
                _floor.isOpen(centreOf(cell), spot, 1e-3))
                offer(cell, isBeyond ? wrongWayPrice * distance(centreOf(cell), spot) : 0, noCell);
        });
    }
    while (!open.empty()) {
        const auto [price, cell] = open.top();
        open.pop();
        if (price > field.prices[cell])
            continue;
        const int row = cell / _columns;
        const int column = cell % _columns;
        for (int y = std::max(row - 1, 0); y <= std::min(row + 1, _rows - 1); ++y)
            for (int x = std::max(column - 1, 0); x <= std::min(column + 1, _columns - 1); ++x) {
                const Cell from = y * _columns + x;
                const Vec2 step{static_cast<double>(column - x), static_cast<double>(row - y)};
                if (from != cell && _cells[y * _columns + column].isFree && _cells[row * _columns + x].isFree)
                    offer(from, price + length(step) * _cellSize * priceOf(from, unit(step)), cell);
            }
    }
    return field;
}

} // namespace throng
