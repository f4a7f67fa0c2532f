#include "core/sets/stages.h"
#include "geometry/portable_math.h"

#include <map>

namespace throng::survey {
namespace {

constexpr double deepestTread = 0.5;
constexpr double narrowestStair = 0.45;

/// The most that a link of this kind may have, with a little to spare.
constexpr double steepestStair = 1.15;

/// The border between a piece of ground and a higher one, as sums over the sides of its cells.
struct Riser {
    int upper = Regions::none;
    double count = 0;
    double rises = 0;
    double heights = 0; ///< Of the lower ground.
    Vec2 ways = {};     ///< From the lower cell to the upper. The sum is as long as a straight riser is.
    Vec2 places = {};
    std::array<double, 3> moments = {};

    void add(Vec2 place, Vec2 way, double z, double rise) {
        ++count;
        rises += rise;
        heights += z;
        ways += way;
        places += place;
        moments = {moments[0] + place.x * place.x, moments[1] + place.x * place.y,
                   moments[2] + place.y * place.y};
    }

    double rise() const { return rises / count; }
    double foot() const { return heights / count; }
    Vec2 middle() const { return places / count; }

    /// The variance of its places in a direction.
    double spread(Vec2 way) const {
        return (moments[0] * way.x * way.x + 2 * moments[1] * way.x * way.y + moments[2] * way.y * way.y) /
                   count -
               squared(dot(middle(), way));
    }
};

/// By piece of ground: the riser at its back if it is a tread.
std::map<int, Riser> treadsIn(const Cells& cells) {
    const Grid& grid = cells.grid();
    const double lowest = lowestRiserIn(grid);
    // Stringers and skirting boards would join the treads to each other.
    const int margin = grid.cellsIn(0.09);
    const std::vector<std::uint8_t> depths = depthsOf(cells, margin);
    const Regions pieces = regionsOf(cells, [&](Cell from, Cell to) {
        return depths[to] == margin && std::abs(cells.z(to) - cells.z(from)) < lowest;
    });
    std::map<std::pair<int, int>, Riser> risers;
    for (const Cell cell : cells.all())
        for (int side = 0; side < 4; ++side) {
            const Cell next = cells.beside(cell)[side];
            if (next == noCell || cells.z(next) - cells.z(cell) < lowest ||
                std::min(pieces.of[cell], pieces.of[next]) == Regions::none)
                continue;
            // The upper cell is the one that the true riser passes through.
            Riser& riser = risers[{pieces.of[cell], pieces.of[next]}];
            riser.upper = pieces.of[next];
            riser.add(cells.placeOf(next), sides[side] * grid.size, cells.z(cell),
                      cells.z(next) - cells.z(cell));
        }
    std::map<int, Riser> treads;
    for (const auto& [between, riser] : risers) {
        const double area = static_cast<double>(pieces.members[between.first].size()) * squared(grid.size);
        const double width = length(riser.ways);
        if (between.first != between.second && width > 0.2 && area < deepestTread * width &&
            riser.spread(riser.ways / width) < squared(grid.size + 0.02 * width) &&
            riser.count > treads[between.first].count)
            treads[between.first] = riser;
    }
    return treads;
}

bool continues(std::span<const Riser> flight, const Riser& next, double cell) {
    const Riser& last = flight.back();
    const Vec2 way = unit(last.ways);
    const double going = dot(next.middle() - last.middle(), way);
    return dot(way, unit(next.ways)) > 0.985 && std::abs(next.rise() - last.rise()) < 0.03 && going > 0.12 &&
           (flight.size() < 2 || std::abs(going - dot(last.middle() - flight[flight.size() - 2].middle(),
                                                      way)) < 0.03 + 1.5 * cell);
}

/// A flight with axes of its own: `along` from its foot, and `across` to the left of its middle.
class Flight {
public:
    /// The lowest riser is not among them, as the first tread may be open at its sides.
    Flight(Cells& cells, std::span<const Riser> risers)
        : _cells(cells), _steps(static_cast<int>(risers.size()) + 1) {
        // The way in which the risers spread least.
        Vec2 doubled;
        Vec2 ways;
        for (const Riser& riser : risers) {
            const double half = std::sqrt(0.5);
            doubled += Vec2{riser.spread({0, 1}) - riser.spread({1, 0}),
                            riser.spread({half, -half}) - riser.spread({half, half})};
            ways += riser.ways;
            _foot += riser.middle() / (_steps - 1);
            _width = std::max(_width, throng::length(riser.ways));
        }
        _way = directionAt(angleOf(doubled) / 2);
        _way = dot(_way, ways) < 0 ? -_way : _way;
        _going = dot(risers.back().middle() - risers.front().middle(), _way) / (_steps - 2);
        _rise = (risers.back().foot() - risers.front().foot()) / (_steps - 2);
        _low = risers.front().foot() - _rise;
        // It begins and ends half a tread from a riser, so that it is as steep as the stair.
        _foot -= _way * (_going * (_steps + 1) / 2);
    }

    /// With more steps at its foot and at its head.
    Flight longer(int below, int above) const {
        Flight flight = *this;
        flight._steps += below + above;
        flight._foot -= _way * (_going * below);
        flight._low -= _rise * below;
        return flight;
    }

    std::optional<Passage> extract() {
        const double cell = _cells.grid().size;
        const int most = _cells.grid().cellsIn(_width / 2 + 0.3);
        std::pair<int, int> widest(0, 0);
        for (int right = -most, left = -most; left <= most; ++left)
            if (!isClear(left * cell))
                right = left + 1;
            else if (left - right > widest.second - widest.first)
                widest = {right, left};
        const double right = (widest.first - 0.5) * cell;
        const double left = (widest.second + 0.5) * cell;
        if (left - right < std::max(narrowestStair, 0.7 * _width) || _rise > steepestStair * _going)
            return {};
        const double middle = (left + right) / 2;
        const double foot = _cells.z(cellAt(-cell, middle, _rise));
        const double head = _cells.z(cellAt(length() + cell, middle, _rise));
        removeCells(right, left);
        return Passage{{Mouth{{at(0, left), at(0, right)}, {foot, foot}},
                        Mouth{{at(length(), right), at(length(), left)}, {head, head}}},
                       _steps};
    }

private:
    double length() const { return _going * _steps; }
    Vec2 at(double along, double across) const { return _foot + _way * along + leftOf(_way) * across; }

    Cell cellAt(double along, double across, double reach) const {
        return _cells.near(at(along, across), _low + _rise * std::clamp(along / _going, 0.0, 1.0 * _steps),
                           reach);
    }

    /// Whether one can walk straight up, from level ground to level ground.
    bool isClear(double across) const {
        const double cell = _cells.grid().size;
        for (int i = 0; i * cell < length(); ++i)
            if (cellAt(i * cell, across, 1.3 * _rise) == noCell)
                return false;
        return std::ranges::none_of(
            std::array{-cell, -_going / 4, length() + cell, length() + _going / 4},
            [&](double along) { return cellAt(along, across, 0.4 * _rise) == noCell; });
    }

    /// Those that the link replaces, and what is left of the treads beside it.
    void removeCells(double right, double left) {
        const double stride = _cells.grid().size / 2;
        const double reach = std::max({_width / 2, left, -right}) + 0.2;
        for (int i = 1; (i + 1) * stride < length(); ++i)
            for (int j = 0; j * stride < 2 * reach; ++j) {
                const double across = j * stride - reach;
                const Cell cell = cellAt(i * stride, across, 2 * _rise);
                if (cell != noCell &&
                    ((across > right && across < left) ||
                     std::abs((_cells.z(cell) - _low) / _rise - _steps / 2.0) < (_steps - 1) / 2.0))
                    _cells.remove(cell);
            }
    }

    Cells& _cells;
    int _steps;
    Vec2 _foot;
    Vec2 _way;
    double _width = 0;
    double _going = 0;
    double _rise = 0;
    double _low = 0;
};

} // namespace

Cell Mouth::cellIn(const Cells& cells) const {
    for (const double depth : {1.0, 2.0, 3.0})
        for (const double share : {0.5, 0.3, 0.7, 0.1, 0.9})
            if (const Cell cell =
                    cells.near(lerp(edge.from, edge.to, share) - normalOf(edge) * depth * cells.grid().size,
                               std::lerp(heights[0], heights[1], share), 0.5);
                cell != noCell)
                return cell;
    return noCell;
}

std::vector<Passage> extractStairs(Cells& cells) {
    std::map<int, Riser> treads = treadsIn(cells);
    std::vector<std::pair<double, int>> fromBelow;
    fromBelow.reserve(treads.size());
    for (const auto& [tread, riser] : treads)
        fromBelow.emplace_back(riser.foot(), tread);
    std::ranges::sort(fromBelow);

    std::vector<Passage> stairs;
    for (const auto& [z, first] : fromBelow) {
        std::vector<Riser> flight;
        for (auto tread = treads.find(first);
             tread != treads.end() && (flight.empty() || continues(flight, tread->second, cells.grid().size));
             tread = treads.find(flight.back().upper)) {
            flight.push_back(tread->second);
            treads.erase(tread);
        }
        // A tread from which one can step aside onto the floor has no straight riser, so it is still missing.
        std::optional<Passage> stair;
        for (const auto& [below, above] : {std::pair(1, 1), {0, 1}, {1, 0}, {0, 0}})
            if (flight.size() >= 2 && !stair)
                stair = Flight(cells, flight).longer(below, above).extract();
        if (stair)
            stairs.push_back(*stair);
    }
    return stairs;
}

} // namespace throng::survey
