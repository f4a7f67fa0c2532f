#include "core/formats/import/doors.h"
#include "core/formats/import/layer_names.h"
#include "core/formats/import/linework.h"

namespace throng {
namespace {

/// Three lines side by side, or two that reach from wall to wall. A sill is one line, and the panel of a
/// sliding door has a free end.
bool isOfWindow(std::size_t index, const Linework& lines) {
    const Segment& side = lines.sides()[index];
    const std::size_t layer = lines.shapeOf(index).layer;
    const double size = distance(side.from, side.to);
    const Vec2 along = unit(side.to - side.from);
    std::set<long> offsets; // so that a line that is drawn twice counts once
    for (const std::size_t i : lines.near(lerp(side.from, side.to, 0.5), size / 2)) {
        const Segment& other = lines.sides()[i];
        const auto [start, end] =
            std::minmax({dot(other.from - side.from, along), dot(other.to - side.from, along)});
        const double offset = cross(along, other.from - side.from) / size;
        if (lines.shapeOf(i).layer == layer && std::abs(start) < size / 10 &&
            std::abs(end - size) < size / 10 && std::abs(cross(along, other.to - other.from)) < size / 50 &&
            std::abs(offset) < 0.5)
            offsets.insert(std::lround(offset * 500));
    }
    const auto isAtWall = [&](Vec2 end) {
        return std::ranges::any_of(lines.builtNear(end, size / 20), [&](std::size_t i) {
            return lines.shapeOf(i).layer != layer && lines.gap(i, end) < size / 20;
        });
    };
    return offsets.size() >= 3 || (offsets.size() == 2 && isAtWall(side.from) && isAtWall(side.to));
}

} // namespace

void separateWindows(Plan& plan) {
    std::set<std::size_t> layers;
    for (std::size_t i = 0; i < plan.layers.size(); ++i)
        if (!plan.layers[i].role && subjectOf(plan.layers[i].name) == Subject::Openings)
            layers.insert(i);
    if (layers.empty())
        return;
    const Linework lines(plan);
    std::set<std::size_t> sides;
    for (std::size_t side = 0; side < lines.sides().size(); ++side)
        if (layers.contains(lines.shapeOf(side).layer) && isOfWindow(side, lines))
            sides.insert(side);
    lines.separate(sides, plan, "windows", LayerRole::Obstacles);
}

} // namespace throng
