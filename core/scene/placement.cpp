#include "core/scene/placement.h"

#include "core/scene/random_stream.h"

namespace throng {
namespace {

constexpr double comfortableGap = 0.4;
constexpr double leastGap = 0.004;

/// A body tries this many places, and asks for less of a gap with each of the first few.
constexpr int triesInAll = 150;
constexpr int triesForComfort = 12;

/// What is to be placed, and where.
struct Task {
    std::span<const double> radii;
    const Polygon& region;
    const RoomTest& hasRoom;
    Box bounds;
    double largestRadius;

    double boundsArea() const { return bounds.size().x * bounds.size().y; }
    double count() const { return static_cast<double>(radii.size()); }
};

/// The bodies placed so far, in a grid of linked lists.
class Placed {
public:
    Placed(const Task& task, double widestGap)
        : _radii(task.radii), _corner(task.bounds.low),
          _cellSize(std::max({2 * task.largestRadius + widestGap, std::sqrt(task.boundsArea() / task.count()),
                              (task.bounds.size().x + task.bounds.size().y) / task.count()})),
          _columns(static_cast<std::size_t>(task.bounds.size().x / _cellSize) + 4),
          _lastInCell(_columns * (static_cast<std::size_t>(task.bounds.size().y / _cellSize) + 4), none) {}

    bool complete() const { return centres.size() == _radii.size(); }
    double nextRadius() const { return _radii[centres.size()]; }

    /// How far east the next body must move from `centre` to keep `gap` from those near; 0 if it does.
    double shiftToClear(Vec2 centre, double gap) const {
        double shift = 0;
        const std::size_t middle = cellOf(centre);
        for (const std::size_t row : {middle - _columns, middle, middle + _columns})
            for (const std::size_t cell : {row - 1, row, row + 1})
                for (std::uint32_t i = _lastInCell[cell]; i != none; i = _previous[i]) {
                    const Vec2 offset = centres[i] - centre;
                    const double reach = squared(_radii[i] + nextRadius() + gap);
                    if (lengthSquared(offset) < reach)
                        shift = std::max(shift, offset.x + std::sqrt(reach - squared(offset.y)) + 1e-6);
                }
        return shift;
    }

    void add(Vec2 centre) {
        std::uint32_t& last = _lastInCell[cellOf(centre)];
        _previous.push_back(last);
        last = static_cast<std::uint32_t>(centres.size());
        centres.push_back(centre);
    }

    std::vector<Vec2> centres;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    std::size_t cellOf(Vec2 point) const {
        const Vec2 cells = (point - _corner) / _cellSize;
        return (static_cast<std::size_t>(cells.y) + 1) * _columns + static_cast<std::size_t>(cells.x) + 1;
    }

    std::span<const double> _radii;
    Vec2 _corner;
    double _cellSize;
    std::size_t _columns;
    std::vector<std::uint32_t> _lastInCell;
    std::vector<std::uint32_t> _previous;
};

bool scatterNext(Placed& placed, const Task& task, RandomStream random) {
    // Draws that miss the region are no tries, but a sliver must not go on for ever.
    for (int tries = 0, draws = 0; tries < triesInAll && draws < 100 * triesInAll; ++draws) {
        const Vec2 centre{random.uniform(task.bounds.low.x, task.bounds.high.x),
                          random.uniform(task.bounds.low.y, task.bounds.high.y)};
        if (!contains(task.region, centre))
            continue;
        const double gap = std::max(leastGap, comfortableGap * (triesForComfort - tries++) / triesForComfort);
        if (placed.shiftToClear(centre, gap) == 0 && task.hasRoom(centre, placed.nextRadius())) {
            placed.add(centre);
            return true;
        }
    }
    return false;
}

std::vector<Vec2> scattered(const Task& task, std::uint64_t seed) {
    Placed placed(task, comfortableGap);
    while (!placed.complete() && scatterNext(placed, task, RandomStream(seed, placed.centres.size()))) {
    }
    return std::move(placed.centres);
}

/// Sweeps the region line by line and puts each body at the first place where it keeps `gap`.
std::vector<Vec2> packed(const Task& task, double gap) {
    // A vast region with no room is swept coarsely, so that the work follows the count.
    const double mostProbes = 200'000 + 200 * task.count();
    const double stride =
        std::max({(2 * task.largestRadius + gap) / 10, std::sqrt(task.boundsArea() / mostProbes),
                  (task.bounds.size().x + task.bounds.size().y) / mostProbes});
    Placed placed(task, gap);
    Vec2 centre = task.bounds.low + Vec2{stride, stride} / 2;
    while (!placed.complete() && centre.y < task.bounds.high.y) {
        if (centre.x >= task.bounds.high.x)
            centre = {task.bounds.low.x + stride / 2, centre.y + stride};
        else if (const double shift = placed.shiftToClear(centre, gap); shift > 0)
            centre.x += shift;
        else if (contains(task.region, centre) && task.hasRoom(centre, placed.nextRadius()))
            placed.add(centre);
        else
            centre.x += stride;
    }
    return std::move(placed.centres);
}

/// Packs with about the widest gap at which all fit, so that they fill the region evenly.
std::vector<Vec2> packedEvenly(const Task& task) {
    std::vector<Vec2> best = packed(task, leastGap);
    double fits = leastGap;
    double tooWide = comfortableGap;
    for (int round = 0; round < 6 && best.size() == task.radii.size(); ++round) {
        const double gap = (fits + tooWide) / 2;
        if (std::vector<Vec2> centres = packed(task, gap); centres.size() == best.size()) {
            best = std::move(centres);
            fits = gap;
        } else {
            tooWide = gap;
        }
    }
    return best;
}

} // namespace

std::vector<Vec2> placesFor(std::span<const double> radii, const Polygon& region, const RoomTest& hasRoom,
                            std::uint64_t seed) {
    if (radii.empty() || region.outline.size() < 3)
        return {};
    const Task task{radii, region, hasRoom, boundsOf(region.outline),
                    *std::max_element(radii.begin(), radii.end())};
    std::vector<Vec2> loose = scattered(task, seed);
    if (loose.size() == radii.size())
        return loose;
    std::vector<Vec2> dense = packedEvenly(task);
    return dense.size() > loose.size() ? dense : loose;
}

} // namespace throng
