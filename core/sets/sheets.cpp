#include "core/sets/stages.h"
#include "core/sets/survey.h"
#include "geometry/portable_math.h"

#include <numeric>
#include <unordered_map>

namespace throng::survey {
namespace {

constexpr std::size_t mostCuts = 1000;

/// A level's floor reaches this far past a joint, so the level has no ground of its own there.
constexpr double apronDepth = 1.4;

/// A straight line of cells from one border to another.
struct Chord {
    std::vector<Cell> cells;
    Vec2 through;
    Vec2 way;
};

/// Adds the cells that a ray passes through, until the ground ends. False if that takes more than `most`.
bool extend(std::vector<Cell>& line, const Cells& cells, Vec2 way, double most) {
    const std::array towards{way.x > 0 ? 0 : 2, way.y > 0 ? 1 : 3};
    for (Vec2 passed{0.5, 0.5}; static_cast<double>(line.size()) < most;) {
        const bool goesAlongX = passed.x * std::abs(way.y) < passed.y * std::abs(way.x);
        ++(goesAlongX ? passed.x : passed.y);
        const Cell next = cells.beside(line.back())[towards[goesAlongX ? 0 : 1]];
        if (next == noCell)
            return true;
        line.push_back(next);
    }
    return false;
}

bool apronsMeet(const Mouth& one, const Mouth& other) {
    const Polygon first = bandBeside(extended(one.edge, 0.1), 0, apronDepth);
    const Polygon second = bandBeside(extended(other.edge, 0.1), 0, apronDepth);
    bool meet = contains(first, second.outline[0]) || contains(second, first.outline[0]);
    forEachSide(first, [&](const Segment& a) {
        forEachSide(second, [&](const Segment& b) { meet = meet || crosses(a, b); });
    });
    return meet;
}

class Cutter {
public:
    Cutter(Cells& cells, const EvenGround& ground, const std::function<void()>& progress)
        : _cells(cells), _ground(ground), _progress(progress), _cameFrom(cells.count(), noCell) {
        Regions regions = regionsOf(cells);
        _sheetOf = std::move(regions.of);
        _sheetCount = static_cast<int>(regions.members.size());
    }

    Sheets run() {
        forEachPairInColumn([&](Cell lower, Cell upper) { part(lower, upper); });
        for (std::size_t done = 0; done < _cuts.size();) // which grows
            forEachPairAt(passageOver(_cuts[done++]), [&](Cell own, Cell other) { part(own, other); });
        mendNeedlessCuts();
        return sheets();
    }

private:
    template <class Visit>
    void forEachPairInColumn(Visit visit) const {
        for (const Cell lower : _cells.all())
            for (const Cell upper : _cells.in(_cells.columnOf(lower)))
                if (upper > lower)
                    visit(lower, upper);
    }

    std::vector<Mouth> mouths() const {
        std::vector<Mouth> all;
        for (const Chord& cut : _cuts)
            std::ranges::copy(passageOver(cut).mouths, std::back_inserter(all));
        return all;
    }

    /// Pairs the ground at each mouth with all that lies over or under the apron beyond it, other aprons too.
    template <class Visit>
    void forEachPairAt(const Passage& joint, Visit visit) const {
        const double stride = _cells.grid().size;
        for (const Mouth& mouth : joint.mouths) {
            const Segment edge = extended(mouth.edge, 3 * stride);
            Cell own = mouth.cellIn(_cells);
            for (const Mouth& other : mouths())
                if (std::abs(other.z() - mouth.z()) > 0.8 * _cells.headroom() && apronsMeet(mouth, other))
                    if (const Cell theirs = other.cellIn(_cells); own != noCell && theirs != noCell)
                        visit(own, theirs);

            for (int i = 0; i * stride < length(edge); ++i)
                for (int j = 0; j * stride < apronDepth + 3 * stride; ++j)
                    for (const Cell other : _cells.in(
                             _cells.grid().columnAt(edge.from + unit(edge.to - edge.from) * (i * stride) +
                                                    normalOf(edge) * (j * stride)))) {
                        if (std::abs(_cells.z(other) - mouth.z()) < 0.8 * _cells.headroom())
                            continue;
                        if (own == noCell || !_cells.isKept(own))
                            own = mouth.cellIn(_cells);
                        if (own != noCell)
                            visit(own, other);
                    }
        }
    }

    void part(Cell one, Cell other) {
        while (_cells.isKept(one) && _cells.isKept(other) && _sheetOf[one] == _sheetOf[other]) {
            _progress();
            const std::vector<Cell> path = pathBetween(one, other);
            if (path.empty())
                return;
            if (_cuts.size() == mostCuts)
                throw SurveyError(
                    "its ground lies over itself in too many places; mark trees and the like as "
                    "solid or as ignored");
            for (const Cell cell : _cuts.emplace_back(bestChordAcross(path)).cells)
                _cells.remove(cell);
        }
    }

    /// If there is none, the ground round `start` becomes a sheet of its own.
    std::vector<Cell> pathBetween(Cell end, Cell start) {
        std::vector reached{_cameFrom[start] = start};
        for (std::size_t i = 0; i < reached.size() && _cameFrom[end] == noCell; ++i)
            for (const Cell next : _cells.beside(reached[i]))
                if (next != noCell && _cameFrom[next] == noCell) {
                    _cameFrom[next] = reached[i];
                    reached.push_back(next);
                }
        std::vector<Cell> path;
        for (Cell cell = end; _cameFrom[end] != noCell && (path.empty() || path.back() != start);
             cell = _cameFrom[cell])
            path.push_back(cell);
        for (const Cell cell : reached) {
            _cameFrom[cell] = noCell;
            _sheetOf[cell] = path.empty() ? _sheetCount : _sheetOf[cell];
        }
        ++_sheetCount;
        return path;
    }

    Chord bestChordAcross(std::span<const Cell> path) const {
        constexpr int directions = 24;
        std::unordered_map<Cell, std::size_t> placeInPath;
        for (std::size_t i = 0; i < path.size(); ++i)
            placeInPath[path[i]] = i;
        const double size = _cells.grid().size;
        const double first = _cells.z(path.front());
        const double rise = _cells.z(path.back()) - first;
        // Failing all else, the path is at least broken.
        Chord best{{path[path.size() / 2]}, _cells.placeOf(path[path.size() / 2]), {1, 0}};
        double least = infinity;
        const std::size_t stride = 1 + std::min<std::size_t>(_cells.grid().cellsIn(0.2), path.size() / 40);
        for (std::size_t i = 1; i + 1 < path.size(); i += stride) {
            // Halfway up, each floor stays whole. Elsewhere the cut might follow a door and part a room.
            const double offMiddle = std::abs((_cells.z(path[i]) - first) / rise - 0.5);
            const double weight = offMiddle > 0.4 ? 10 : 1 + offMiddle;
            for (int direction = 0; direction < directions; ++direction) {
                Chord chord{
                    {path[i]}, _cells.placeOf(path[i]), directionAt(pi * direction / directions + 1e-7)};
                const double most = 1.5 * least / weight / size;
                if (!extend(chord.cells, _cells, -chord.way, most))
                    continue;
                std::ranges::reverse(chord.cells);
                if (!extend(chord.cells, _cells, chord.way, most) || !isCrossed(chord, path, placeInPath))
                    continue;
                if (const double cost = weight * costOf(chord); cost < least) {
                    least = cost;
                    best = std::move(chord);
                }
            }
        }
        return best;
    }

    /// Whether the path ends up on its other side, and does not merely touch it.
    bool isCrossed(const Chord& chord, std::span<const Cell> path,
                   const std::unordered_map<Cell, std::size_t>& placeInPath) const {
        const auto isLeft = [&](std::size_t i) {
            return cross(chord.way, _cells.placeOf(path[i]) - chord.through) > 0;
        };
        std::set<std::size_t> steps; // by the place that they lead to
        for (const Cell cell : chord.cells)
            if (const auto found = placeInPath.find(cell); found != placeInPath.end())
                steps.insert({found->second, found->second + 1});
        return std::ranges::count_if(
                   steps,
                   [&](std::size_t i) { return i > 0 && i < path.size() && isLeft(i - 1) != isLeft(i); }) %
                   2 ==
               1;
    }

    /// Short and level ones are best, with no other ground over or under their aprons, and no other cut near.
    double costOf(const Chord& chord) const {
        const Segment line = lineOf(chord);
        const double first = _ground.z[chord.cells.front()];
        const double last = _ground.z[chord.cells.back()];
        const auto count = static_cast<double>(chord.cells.size());
        double bump = 0;
        double covered = 0;
        for (double passed = 0.5; const Cell cell : chord.cells) {
            bump = std::max(bump, std::abs(_ground.z[cell] - std::lerp(first, last, passed++ / count)));
            for (const double side : {-apronDepth, 0.0, apronDepth})
                for (const Cell other :
                     _cells.in(_cells.grid().columnAt(_cells.placeOf(cell) + leftOf(chord.way) * side)))
                    if (_sheetOf[other] == _sheetOf[cell] &&
                        std::abs(_cells.z(other) - _cells.z(cell)) > 0.8 * _cells.headroom())
                        ++covered;
        }
        const bool meetsCut = std::ranges::any_of(_cuts, [&](const Chord& cut) {
            return distance(lineOf(cut), line) < 3 * _cells.grid().size &&
                   std::ranges::any_of(cut.cells, [&](Cell cell) {
                       return std::min(std::abs(_cells.z(cell) - first), std::abs(_cells.z(cell) - last)) <
                              0.5;
                   });
        });
        return (length(line) + 0.5) * (1 + bump / 0.2 + std::abs(last - first)) *
               (1 + (covered > 0 ? 1 : 0) + 3 * covered / count) * (meetsCut ? 50 : 1);
    }

    Segment lineOf(const Chord& chord) const {
        const auto onLine = [&](Cell cell) {
            return chord.through + chord.way * dot(_cells.placeOf(cell) - chord.through, chord.way);
        };
        return {onLine(chord.cells.front()), onLine(chord.cells.back())};
    }

    Passage passageOver(const Chord& chord) const {
        const double half = 1.25 * _cells.grid().size;
        const Segment line = lineOf(chord);
        const Cell first = chord.cells.front();
        const Cell last = chord.cells.back();
        const Vec2 aside = leftOf(chord.way) * half;
        const Cell middle = chord.cells[chord.cells.size() / 2];
        const auto heightAt = [&](Vec2 place) {
            const Cell cell = _cells.near(place, _cells.z(middle), 0.5);
            return _ground.z[cell != noCell ? cell : middle];
        };
        const double rise =
            std::clamp((heightAt(middleOf(line) + aside * 2) - heightAt(middleOf(line) - aside * 2)) / 4.0,
                       -0.6 * half, 0.6 * half);
        return {
            {Mouth{{line.from - aside, line.to - aside}, {_ground.z[first] - rise, _ground.z[last] - rise}},
             Mouth{{line.to + aside, line.from + aside}, {_ground.z[last] + rise, _ground.z[first] + rise}}},
            _ground.isNearStep[middle] && std::abs(rise) > 0.3 * half ? 1 : 0};
    }

    Sheets sheets() const {
        Sheets sheets{regionsOf(_cells), {}, {}};
        sheets.overlaps.resize(sheets.regions.members.size());
        const auto note = [&](Cell one, Cell other) {
            sheets.overlaps[sheets.regions.of[one]].insert(sheets.regions.of[other]);
            sheets.overlaps[sheets.regions.of[other]].insert(sheets.regions.of[one]);
        };
        forEachPairInColumn(note);
        for (const Chord& cut : _cuts)
            if (cut.cells.size() > 1)
                forEachPairAt(sheets.joints.emplace_back(passageOver(cut)), note);
        return sheets;
    }

    /// A later cut may have done an earlier one's job. The longest go first.
    void mendNeedlessCuts() {
        if (_cuts.empty())
            return;
        std::ranges::stable_sort(_cuts, std::greater(), [](const Chord& cut) { return cut.cells.size(); });
        const Sheets parts = sheets();
        std::vector<int> wholeOf(parts.overlaps.size());
        std::iota(wholeOf.begin(), wholeOf.end(), 0);
        std::vector<std::set<int>> touched;
        for (const Chord& cut : _cuts) {
            std::set<int>& beside = touched.emplace_back();
            for (const Cell cell : cut.cells)
                for (const int stride : _cells.grid().strides())
                    for (const Cell other : _cells.in(_cells.columnOf(cell) + stride))
                        if (std::abs(_cells.z(other) - _cells.z(cell)) < 0.8 * _cells.headroom())
                            beside.insert(parts.regions.of[other]);
        }
        std::vector<Chord> needed;
        for (std::size_t i = 0; i < _cuts.size(); ++i) {
            std::set<int> wholes;
            for (const int sheet : touched[i])
                wholes.insert(wholeOf[sheet]);
            bool isNeeded = false;
            for (std::size_t sheet = 0; sheet < wholeOf.size(); ++sheet)
                for (const int other : parts.overlaps[sheet])
                    isNeeded =
                        isNeeded || (wholes.contains(wholeOf[sheet]) && wholes.contains(wholeOf[other]));
            if (isNeeded) {
                needed.push_back(std::move(_cuts[i]));
                continue;
            }
            for (int& whole : wholeOf)
                whole = wholes.contains(whole) ? *wholes.begin() : whole;
            for (const Cell cell : _cuts[i].cells)
                _cells.restore(cell);
        }
        _cuts = std::move(needed);
    }

    Cells& _cells;
    const EvenGround& _ground;
    const std::function<void()>& _progress;
    std::vector<int> _sheetOf; ///< By cell. Two cells with one number may have been parted since.
    int _sheetCount = 0;
    std::vector<Cell> _cameFrom;
    std::vector<Chord> _cuts;
};

} // namespace

Sheets cutIntoSheets(Cells& cells, const EvenGround& ground, const std::function<void()>& progress) {
    return Cutter(cells, ground, progress).run();
}

} // namespace throng::survey
