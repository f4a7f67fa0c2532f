#include "core/formats/import/clipping.h"

#include "geometry/boolean.h"

#include <utility>

namespace throng {
namespace {

/// The share of its own size by which a shape may pass the border and still count as within.
constexpr double slack = 1e-6;

bool isWithin(std::span<const Polygon> region, Vec2 point, double margin) {
    return std::ranges::any_of(region, [&](const Polygon& part) {
        return contains(part, point) || distance(nearestPointOnBorder(part, point), point) <= margin;
    });
}

/// The ends of the segment and the points where it crosses the border, in order.
std::vector<Vec2> stopsAlong(const Segment& segment, std::span<const Polygon> region) {
    std::vector<double> shares;
    for (const Polygon& part : region)
        forEachSide(part, [&](const Segment& side) {
            const double before = sideOf(side.from, side.to, segment.from);
            if (crosses(segment, side))
                shares.push_back(before / (before - sideOf(side.from, side.to, segment.to)));
        });
    std::ranges::sort(shares);
    std::vector<Vec2> stops{segment.from};
    for (const double share : shares)
        stops.push_back(lerp(segment.from, segment.to, share));
    stops.push_back(segment.to);
    return stops;
}

void addPartsWithin(std::span<const Polygon> region, const Stroke& stroke, std::vector<Stroke>& parts) {
    const double rounding = slack * length(boundsOf(stroke.points).size());
    bool isDrawing = false;
    for (std::size_t end = 1; end < stroke.points.size(); ++end) {
        const std::vector<Vec2> stops = stopsAlong({stroke.points[end - 1], stroke.points[end]}, region);
        for (std::size_t i = 1; i < stops.size(); ++i) {
            const bool shows =
                isWithin(region, lerp(stops[i - 1], stops[i], 0.5), rounding + stroke.width / 2);
            if (shows && !isDrawing)
                parts.push_back({{stops[i - 1]}, stroke.width});
            if (shows)
                parts.back().points.push_back(stops[i]);
            isDrawing = shows;
        }
    }
}

bool borderEnters(std::span<const Polygon> region, const Box& box) {
    bool enters = false;
    for (const Polygon& part : region)
        forEachSide(part, [&](const Segment& side) {
            enters = enters || box.overlaps(boundsOf(std::array{side.from, side.to}));
        });
    return enters;
}

/// `all` holds both. The drawing's unit may be anything, so it is enlarged to suit the grid of `subtracted`.
std::vector<Polygon> intersection(const Polygon& fill, std::span<const Polygon> region, const Box& all) {
    constexpr double reach = fineGridExtent / 4;
    const double zoom = reach / length(all.size());
    const auto mapped = [](std::vector<Polygon> shapes, const auto& map) {
        Layer layer{.name = {}, .fills = std::move(shapes)};
        forEachOutline(layer, [&](Ring& ring) { std::ranges::transform(ring, ring.begin(), map); });
        return std::move(layer.fills);
    };
    const auto enlarge = [&](Vec2 point) { return (point - all.centre()) * zoom; };
    const std::vector<Polygon> outside = subtracted(std::array{rectangle(boxAround({}, reach))},
                                                    mapped({region.begin(), region.end()}, enlarge));
    return mapped(subtracted(mapped({fill}, enlarge), outside),
                  [&](Vec2 point) { return all.centre() + point / zoom; });
}

} // namespace

void clip(Layer& drawing, std::span<const Polygon> region) {
    Box all = boundsOf(drawing);
    for (const Polygon& part : region)
        all.add(boundsOf(part.outline));
    if (!std::isnormal(lengthSquared(all.size())))
        return;

    for (const Stroke& stroke : std::exchange(drawing.strokes, {}))
        addPartsWithin(region, stroke, drawing.strokes);
    for (Polygon& fill : std::exchange(drawing.fills, {})) {
        const Box box = boundsOf(fill.outline);
        const double rounding = slack * length(box.size());
        if (borderEnters(region, box.grown(-rounding)))
            std::ranges::move(intersection(fill, region, all), std::back_inserter(drawing.fills));
        else if (isWithin(region, box.centre(), rounding))
            drawing.fills.push_back(std::move(fill));
    }
}

} // namespace throng
