#include "core/formats/import/door_swings.h"

#include <numbers>

namespace throng {
namespace {

constexpr int mostArcsInLayer = 50;

struct Arc {
    Vec2 centre;
    double radius;
};

std::optional<Arc> quarterCircleOf(std::span<const Vec2> line) {
    if (line.size() < 5)
        return {};
    const Vec2 chord = line.back() - line.front();
    const double turn = sideOf(line.front(), line.back(), line[line.size() / 2]) > 0 ? -1 : 1;
    const Arc arc{line.front() + (chord + leftOf(chord) * turn) / 2, length(chord) / std::numbers::sqrt2};
    const auto isOnIt = [&](Vec2 point) {
        return std::abs(distance(point, arc.centre) - arc.radius) < 0.02 * arc.radius;
    };
    return std::ranges::all_of(line, isOnIt) ? std::optional(arc) : std::nullopt;
}

/// A rounded corner has nothing at its centre.
bool hasLeaf(const Layer& layer, const Arc& arc) {
    bool found = false;
    forEachOutline(layer, [&](const std::vector<Vec2>& line) {
        found = found || std::ranges::any_of(line, [&](Vec2 point) {
                    return lengthSquared(point - arc.centre) < squared(0.1 * arc.radius);
                });
    });
    return found;
}

} // namespace

std::vector<double> doorSwingsIn(const Plan& plan) {
    std::vector<double> radii;
    for (const Layer& layer : plan.layers) {
        int arcs = 0;
        for (const Stroke& stroke : layer.strokes)
            if (const auto arc = quarterCircleOf(stroke.points);
                arc && ++arcs <= mostArcsInLayer && hasLeaf(layer, *arc))
                radii.push_back(arc->radius);
    }
    std::ranges::sort(radii);
    return radii;
}

} // namespace throng
