#include "core/raster/shadows.h"

#include "core/raster/tile.h"

#include <mutex>
#include <utility>

namespace throng::raster {
namespace {

// In metres.
constexpr float firstSliceDepth = 5;
constexpr float finestTexel = 0.008F;
constexpr float widestPenumbra = 0.16F;

constexpr float sliceGrowth = 3;
constexpr float largestMap = 2560;

/// The tangent of the sun's radius. A hazy sun is much larger than a clear one.
constexpr float sunSize = 0.035F;

Projection sunAxes() {
    const Vec3 right = unit(cross(animation::upward, towardSun));
    return {.origin = {},
            .right = right,
            .down = cross(-towardSun, right),
            .ahead = -towardSun,
            .isParallel = true};
}

/// Takes the axes of a view to the sun's.
class SunFromView {
public:
    explicit SunFromView(const Projection& view) {
        const Projection sun = sunAxes();
        _axes = {.origin = sun.turnedIn(view.origin),
                 .right = sun.turnedIn(view.right),
                 .down = sun.turnedIn(view.down),
                 .ahead = sun.turnedIn(view.ahead)};
    }

    Vec3 direction(Vec3 way) const { return _axes.turnedOut(way); }
    Vec3 place(Vec3 point) const { return _axes.origin + direction(point); }

private:
    Projection _axes;
};

std::size_t sliceAt(float depth, std::size_t count) {
    std::size_t slice = 0;
    for (float end = firstSliceDepth; depth > end && slice + 1 < count; ++slice)
        end *= sliceGrowth;
    return slice;
}

/// In the sun's axes.
Bounds boundsOfCasters(std::span<const Piece> pieces) {
    const Projection sun = sunAxes();
    Bounds casters;
    for (const Piece& piece : pieces)
        if (piece.surface.castsShadow && !piece.bounds.empty()) {
            const Vec3 centre = sun.turnedIn(piece.bounds.centre() + piece.shift);
            const Vec3 reach{piece.bounds.reachAlong(sun.right) + widestPenumbra,
                             piece.bounds.reachAlong(sun.down) + widestPenumbra, 0};
            casters.add(centre - reach);
            casters.add(centre + reach);
        }
    return casters;
}

bool holdsInPlan(const Bounds& box, Vec3 point) {
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y && point.y <= box.high.y;
}

} // namespace

void Shadows::cast(std::span<const Piece> pieces, const DepthMap& depths) {
    fitSlices(pieces, depths);
    for (Slice& slice : _slices)
        if (slice.projection.width > 0)
            draw(pieces, slice);
}

void Shadows::findSunlight(const DepthMap& depths, int foursOfTaps, std::vector<float>& sunlight) const {
    const SunFromView toSun(depths.projection);
    const std::vector<Taps> taps = spiralTaps(foursOfTaps, 4, 0.5F);
    depths.fill(sunlight, [&](int x, int y, int index) {
        const Vec3 seen = depths.placeAt(x, y);
        const Vec3 place = toSun.place(seen);
        const Slice& slice = _slices[sliceAt(seen.z, _slices.size())];
        if (!holdsInPlan(slice.receivers, place))
            return 1.0F;
        return slice.lightAt(
            place, toSun.direction(depths.planes[index].normal),
            std::span(taps).subspan(std::size_t{1} * (y % 2 * 2 + x % 2) * foursOfTaps, foursOfTaps));
    });
}

void Shadows::fitSlices(std::span<const Piece> pieces, const DepthMap& depths) {
    const Bounds casters = boundsOfCasters(pieces);
    const SunFromView toSun(depths.projection);
    for (Slice& slice : _slices)
        slice.receivers = {};
    std::mutex mutex;
    depths.forEachRow([&](int y) {
        std::array<Bounds, std::tuple_size_v<decltype(_slices)>> own;
        for (int x = 0; x < depths.width; ++x)
            if (depths.nearness[depths.indexOf(x, y)] > 0) {
                const Vec3 seen = depths.placeAt(x, y);
                if (const Vec3 place = toSun.place(seen); holdsInPlan(casters, place))
                    own[sliceAt(seen.z, own.size())].add(place);
            }
        const std::scoped_lock lock(mutex);
        for (std::size_t i = 0; i < own.size(); ++i)
            if (!own[i].empty()) {
                _slices[i].receivers.add(own[i].low);
                _slices[i].receivers.add(own[i].high);
            }
    });

    float depth = firstSliceDepth;
    for (Slice& slice : _slices) {
        // A power of two on a fixed grid, so that shadows hold still while the camera moves.
        const float wanted =
            std::max(finestTexel, std::exchange(depth, depth * sliceGrowth) / 2 / depths.focal());
        slice.projection = sunAxes();
        if (slice.receivers.empty())
            continue;
        const Vec3 size = slice.receivers.high - slice.receivers.low;
        const float texel = std::exp2(std::max(std::round(std::log2(wanted)),
                                               std::ceil(std::log2(std::max(size.x, size.y) / largestMap))));
        const auto texels = [&](float metres) {
            return 2 * static_cast<int>((metres / 2 + widestPenumbra) / texel + 8);
        };
        const Vec3 centre = slice.receivers.centre();
        slice.projection.origin = slice.projection.turnedOut(
            {std::round(centre.x / texel) * texel, std::round(centre.y / texel) * texel, centre.z});
        slice.projection.focal = 1 / texel;
        slice.projection.width = texels(size.x);
        slice.projection.height = texels(size.y);
        slice.origin = slice.projection.turnedIn(slice.projection.origin);
    }
}

void Shadows::draw(std::span<const Piece> pieces, Slice& slice) {
    const int width = slice.projection.width;
    const int height = slice.projection.height;
    slice.nearness.resize(static_cast<std::size_t>(width) * height);
    _bins.fill(pieces, slice.projection, gridShift);
    forEachTask(_bins.tileCount(), [&](std::size_t number) {
        const Tile tile(_bins, static_cast<int>(number), texelPattern(0, 0));
        for (int y = 0; y < std::min(tileSide, height - tile.top()); y += 2) {
            float* row = &slice.nearness[static_cast<std::size_t>(tile.top() + y) * width + tile.left()];
            for (int x = 0; x < std::min(tileSide, width - tile.left()); x += 2) {
                const auto four = std::bit_cast<std::array<float, 4>>(tile.at(x / 2, y / 2).nearness);
                std::copy_n(four.begin(), 2, row + x);
                std::copy_n(four.begin() + 2, 2, row + width + x);
            }
        }
    });
}

float Shadows::Slice::lightAt(Vec3 place, Vec3 normal, std::span<const Taps> taps) const {
    const float texel = 1 / projection.focal;
    // Lifted off its surface, and judged against that surface's plane, so that nothing shades itself.
    const float grazing = 1 - std::abs(normal.z);
    place = place - origin + normal * (0.5F * texel + grazing * (texel + 0.015F));
    const float steepness = texel / std::min(normal.z, -0.25F);
    const float x = place.x * projection.focal + projection.halfWidth();
    const float y = place.y * projection.focal + projection.halfHeight();
    const float own = 0.5F * texel - place.z;
    const auto risesAt = [&](Float4 dx, Float4 dy) {
        const Int4 columns = truncated(clamped(x + dx, 0, static_cast<float>(projection.width - 1)));
        const Int4 rows = truncated(clamped(y + dy, 0, static_cast<float>(projection.height - 1)));
        const Float4 plane =
            own +
            ((floatsOf(columns) + 0.5F - x) * normal.x + (floatsOf(rows) + 0.5F - y) * normal.y) * steepness;
        return gathered(nearness.data(), rows * projection.width + columns) - plane;
    };

    // The further off the things in the way are, the wider the penumbra.
    constexpr float leastRadius = 1.2F;
    const float widest = std::max(widestPenumbra * projection.focal, leastRadius);
    Float4 blockers{};
    Float4 heights{};
    const auto search = [&](Float4 dx, Float4 dy, float weight) {
        const Float4 rises = risesAt(dx, dy);
        blockers += onlyWhere(rises > 0, splat(weight));
        heights += onlyWhere(rises > 0, rises * weight);
    };
    search(Float4{-1, 1, -1, 1} * 0.7F, Float4{-1, -1, 1, 1} * 0.7F, 4);
    for (const Taps& four : taps)
        search(four.x * widest, four.y * widest, 1);
    if (sum(blockers) == 0)
        return 1;
    const float radius =
        std::clamp(sum(heights) / sum(blockers) * sunSize * projection.focal, leastRadius, widest);
    Float4 lit{};
    for (const Taps& four : taps)
        lit += onlyWhere(risesAt(four.x * radius, four.y * radius) <= 0, splat(1));
    return sum(lit) / static_cast<float>(4 * taps.size());
}

} // namespace throng::raster
