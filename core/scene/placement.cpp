#include "core/scene/placement.h"

#include "core/scene/random_stream.h"
#include "geometry/disk_grid.h"

namespace throng {
namespace {

constexpr double comfortableGap = 0.4;
constexpr double leastGap = 0.004;

/// A body tries this many places, and asks for less of a gap with each of the first few.
constexpr int triesInAll = 150;
constexpr int triesForComfort = 12;

/// What is to be placed, and where.
struct Filling {
    std::span<const double> radii;
    const Polygon& region;
    const RoomTest& hasRoom;
    Box bounds;
    double largestRadius;

    double boundsArea() const { return bounds.size().x * bounds.size().y; }
    double count() const { return static_cast<double>(radii.size()); }
};

/// The bodies placed so far.
class Placed {
public:
    Placed(const Filling& filling, double widestGap)
        : _radii(filling.radii), _grid(2 * filling.largestRadius + widestGap) {}

    bool complete() const { return centres.size() == _radii.size(); }
    double nextRadius() const { return _radii[centres.size()]; }

    /// How far east the next body must move from `centre` to keep `gap` from those near; 0 if it does.
    double shiftToClear(Vec2 centre, double gap) const {
        double shift = 0;
        _grid.forEachNear(centre, [&](const Disk& other) {
            const Vec2 offset = other.centre - centre;
            const double reach = squared(other.radius + nextRadius() + gap);
            if (lengthSquared(offset) < reach)
                shift = std::max(shift, offset.x + std::sqrt(reach - squared(offset.y)) + 1e-6);
        });
        return shift;
    }

    void add(Vec2 centre) {
        _grid.add({centre, nextRadius()});
        centres.push_back(centre);
    }

    std::vector<Vec2> centres;

private:
    std::span<const double> _radii;
    DiskGrid _grid;
};

bool scatterNext(Placed& placed, const Filling& filling, RandomStream random) {
    // Draws that miss the region are no tries, but a sliver must not go on for ever.
    for (int tries = 0, draws = 0; tries < triesInAll && draws < 100 * triesInAll; ++draws) {
        const Vec2 centre = random.within(filling.bounds);
        if (!contains(filling.region, centre))
            continue;
        const double gap = std::max(leastGap, comfortableGap * (triesForComfort - tries++) / triesForComfort);
        if (placed.shiftToClear(centre, gap) == 0 && filling.hasRoom(centre, placed.nextRadius())) {
            placed.add(centre);
            return true;
        }
    }
    return false;
}

std::vector<Vec2> scattered(const Filling& filling, std::uint64_t seed) {
    Placed placed(filling, comfortableGap);
    while (!placed.complete() && scatterNext(placed, filling, RandomStream(seed, placed.centres.size()))) {
    }
    return std::move(placed.centres);
}

/// Sweeps the region line by line and puts each body at the first place where it keeps `gap`.
std::vector<Vec2> packed(const Filling& filling, double gap) {
    // A vast region with no room is swept coarsely, so that the work follows the count.
    const double mostProbes = 200'000 + 200 * filling.count();
    const double stride =
        std::max({(2 * filling.largestRadius + gap) / 10, std::sqrt(filling.boundsArea() / mostProbes),
                  (filling.bounds.size().x + filling.bounds.size().y) / mostProbes});
    Placed placed(filling, gap);
    Vec2 centre = filling.bounds.low + Vec2{stride, stride} / 2;
    while (!placed.complete() && centre.y < filling.bounds.high.y) {
        if (centre.x >= filling.bounds.high.x)
            centre = {filling.bounds.low.x + stride / 2, centre.y + stride};
        else if (const double shift = placed.shiftToClear(centre, gap); shift > 0)
            centre.x += shift;
        else if (contains(filling.region, centre) && filling.hasRoom(centre, placed.nextRadius()))
            placed.add(centre);
        else
            centre.x += stride;
    }
    return std::move(placed.centres);
}

/// Packs with about the widest gap at which all fit, so that they fill the region evenly.
std::vector<Vec2> packedEvenly(const Filling& filling) {
    std::vector<Vec2> best = packed(filling, leastGap);
    double fits = leastGap;
    double tooWide = comfortableGap;
    for (int round = 0; round < 6 && best.size() == filling.radii.size(); ++round) {
        const double gap = (fits + tooWide) / 2;
        if (std::vector<Vec2> centres = packed(filling, gap); centres.size() == best.size()) {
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
    const Filling filling{radii, region, hasRoom, boundsOf(region.outline),
                          *std::max_element(radii.begin(), radii.end())};
    std::vector<Vec2> loose = scattered(filling, seed);
    if (loose.size() == radii.size())
        return loose;
    std::vector<Vec2> dense = packedEvenly(filling);
    return dense.size() > loose.size() ? dense : loose;
}

} // namespace throng
