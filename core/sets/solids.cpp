// The part of `Cells` that rasterises a set with Recast.

#include "core/sets/cells.h"

#include "core/sets/survey.h"
#include "geometry/portable_math.h"

#ifdef THRONG_HAS_RECAST

#include <Recast.h>

#include <new>
#include <utility>

namespace throng::survey {
namespace {

/// What the top of a span is. Where two are within a step of each other, the later in this list counts.
enum Top : std::uint8_t { Steep = RC_NULL_AREA, Walkable, MarkedFloor, MarkedSolid };

Top topOf(const SetFacet& facet, std::optional<ObjectRole> role, double steepest) {
    if (role == ObjectRole::Solid)
        return MarkedSolid;
    if (role == ObjectRole::Floor)
        return facet.isGentlerThan(steepestSurface) ? MarkedFloor : Steep;
    return facet.isGentlerThan(steepest) ? Walkable : Steep;
}

/// Where a row of the plan enters and leaves a triangle.
std::pair<double, double> crossingOf(const std::array<Vec2, 3>& corners, double y) {
    std::pair ends(infinity, -infinity);
    for (std::size_t i = 0; i < 3; ++i)
        if (const Vec2 from = corners[i], to = corners[(i + 1) % 3]; (from.y <= y) != (to.y <= y)) {
            const double x = std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
            ends = {std::min(ends.first, x), std::max(ends.second, x)};
        }
    return ends;
}

} // namespace

Cells::Cells(std::span<const SetFacet> facets, std::span<const std::optional<ObjectRole>> roles,
             const Set& set, const Grid& grid, const std::function<void(double)>& progress)
    : _grid(grid), _step(set.step), _headroom(set.headroom), _solids(std::make_shared<rcHeightfield>()) {
    // Recast has y up, and counts heights in so few bits that a sky dome must not stretch them.
    const Box inside{{}, Vec2{1.0 * grid.width, 1.0 * grid.depth} * grid.size};
    const Vec2 slope = directionAt(toRadians(set.slope));
    const double steepest = slope.y / slope.x + 1e-3;
    float lowest = HUGE_VALF;
    float highest = -HUGE_VALF;
    for (const SetFacet& facet : facets)
        if (topOf(facet, roles[facet.object], steepest) != Steep &&
            inside.overlaps(
                boundsOf(std::array{grid.fromScene(facet.corners[0]), grid.fromScene(facet.corners[1]),
                                    grid.fromScene(facet.corners[2])}))) {
            lowest = std::min(lowest, std::ranges::min(facet.heights));
            highest = std::max(highest, std::ranges::max(facet.heights));
        }
    if (lowest > highest)
        throw SurveyError("it has no floor; check which axis is up, and the slope");
    const auto real = [](double value) { return static_cast<float>(value); };
    const std::array low{0.F, lowest - 0.105F, 0.F};
    const std::array high{real(inside.high.x), highest + 2 * real(_headroom), real(inside.high.y)};
    const float notch = std::max(0.01F, (high[1] - low[1]) / RC_SPAN_MAX_HEIGHT);
    const auto climb = static_cast<int>(_step / notch);
    rcContext context(false);
    if (!rcCreateHeightfield(&context, *_solids, grid.width, grid.depth, low.data(), high.data(),
                             real(grid.size), notch))
        throw std::bad_alloc();

    // Floors go first, or Recast would take the top of a wall for the floor that its foot touches.
    std::size_t done = 0;
    for (const bool floors : {true, false})
        for (const SetFacet& facet : facets) {
            const Top top = topOf(facet, roles[facet.object], steepest);
            if ((top == Walkable || top == MarkedFloor) != floors)
                continue;
            std::array<std::array<float, 3>, 3> corners{};
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec2 place = grid.fromScene(facet.corners[i]);
                corners[i] = {real(place.x), facet.heights[i], real(place.y)};
            }
            if (!rcRasterizeTriangle(&context, corners[0].data(), corners[1].data(), corners[2].data(), top,
                                     *_solids, climb))
                throw std::bad_alloc();
            if (++done % 256 == 0)
                progress(static_cast<double>(done) / static_cast<double>(facets.size()));
        }
    rcFilterLowHangingWalkableObstacles(&context, climb, *_solids);

    listCells();
    for (const SetFacet& facet : facets)
        if (facet.isGentlerThan(steepestSurface))
            measureHeights(facet);
    for (Record& record : _cells)
        if (std::isinf(record.z)) // no facet covers its middle
            record.z = record.top;
    for (Cell cell = 0; cell < _firsts.back(); ++cell)
        restore(cell);
}

double Cells::heightOf(unsigned notch) const {
    return _solids->bmin[1] + static_cast<double>(notch) * _solids->ch;
}

void Cells::listCells() {
    for (int column = 0; column < _grid.width * _grid.depth; ++column) {
        _firsts.push_back(static_cast<Cell>(_cells.size()));
        const int x = column % _grid.width;
        const int y = column / _grid.width;
        if (x == 0 || y == 0 || x == _grid.width - 1 || y == _grid.depth - 1)
            continue;
        for (const rcSpan* span = _solids->spans[column]; span != nullptr; span = span->next) {
            const double top = heightOf(span->smax);
            const double ceiling = span->next != nullptr ? heightOf(span->next->smin + 1) : infinity;
            if ((span->area == Walkable || span->area == MarkedFloor) &&
                ceiling - top >= _headroom - _solids->ch)
                _cells.push_back({.column = column,
                                  .top = static_cast<float>(top),
                                  .ceiling = static_cast<float>(ceiling),
                                  .isMarkedAsFloor = span->area == MarkedFloor});
        }
    }
    _firsts.push_back(static_cast<Cell>(_cells.size()));
}

/// A span ends at the highest point in its column, rounded up. The facet has the true height in the middle.
void Cells::measureHeights(const SetFacet& facet) {
    SetFacet local = facet;
    for (Vec2& corner : local.corners)
        corner = _grid.fromScene(corner) / _grid.size - Vec2{0.5, 0.5};
    const Box bounds = boundsOf(local.corners);
    const Vec2 slope = local.slope();
    const double reach = 2 * _solids->ch + std::abs(slope.x) + std::abs(slope.y);
    const auto upTo = [](double value, int most) {
        return static_cast<int>(std::ceil(std::clamp(value, 0.0, 1.0 * most)));
    };
    for (int y = upTo(bounds.low.y, _grid.depth); y < upTo(bounds.high.y, _grid.depth); ++y) {
        const auto [from, to] = crossingOf(local.corners, y);
        for (int x = upTo(from, _grid.width), end = upTo(to, _grid.width); x < end; ++x) {
            const auto z =
                static_cast<float>(local.heights[0] + dot(slope, Vec2{1.0 * x, 1.0 * y} - local.corners[0]));
            const int column = y * _grid.width + x;
            for (Cell cell = _firsts[column]; cell < _firsts[column + 1]; ++cell)
                if (Record& record = _cells[cell]; z > record.top - reach && z < record.top + _solids->ch)
                    record.z = std::max(record.z, z);
        }
    }
}

std::optional<double> Cells::solidTop(int column, double low, double high) const {
    std::optional<double> top;
    for (const rcSpan* span = _solids->spans[column]; span != nullptr && heightOf(span->smin) < high;
         span = span->next)
        if (heightOf(span->smax) > low)
            top = heightOf(span->smax);
    return top;
}

bool Cells::isMarkedAsSolid(int column, double z) const {
    for (const rcSpan* span = _solids->spans[column]; span != nullptr; span = span->next)
        if (span->area == MarkedSolid && std::abs(heightOf(span->smax) - z) <= _step)
            return true;
    return false;
}

} // namespace throng::survey

#else

namespace throng::survey {

Cells::Cells(std::span<const SetFacet>, std::span<const std::optional<ObjectRole>>, const Set& set,
             const Grid& grid, const std::function<void(double)>&)
    : _grid(grid), _step(set.step), _headroom(set.headroom) {
    throw SurveyError("this build of Throng has no Recast, and so cannot find the ground of a set");
}

// As there can be no cells, nothing calls these.
std::optional<double> Cells::solidTop(int, double, double) const {
    return std::nullopt;
}

bool Cells::isMarkedAsSolid(int, double) const {
    return false;
}

} // namespace throng::survey

#endif
