#include "ui/tools/snapping.h"

#include "geometry/portable_math.h"
#include "ui/document/actor_shapes.h"

namespace throng::ui {
namespace {

/// How far a corner and a direction pull, in pixels.
constexpr double cornerReach = 8;
constexpr double angleReach = 4;

constexpr double angleStep = toRadians(15);

double rounded(double value, double step) {
    // Dividing by a whole number gives 0.3 where multiplying by 0.1 would not.
    return step < 1 ? std::round(value / step) / std::round(1 / step) : std::round(value / step) * step;
}

std::optional<Vec2> cornerNear(const Snapper& snapper, Vec2 place) {
    std::optional<Vec2> nearest;
    double least = cornerReach / snapper.stage.framing.scale;
    const auto offer = [&](Vec2 corner) {
        if (distance(corner, place) < least) {
            least = distance(corner, place);
            nearest = corner;
        }
    };
    for (const Actor& actor : snapper.stage.document.scene().actors) {
        if (intentOf(actor) || !snapper.stage.shows(actor) ||
            (snapper.ignoresSelection && snapper.stage.document.isSelected(actor.id)))
            continue;
        for (const Ring* ring : ringsOf(actor))
            std::ranges::for_each(*ring, offer);
        if (const Segment* span = spanOf(actor))
            std::ranges::for_each(std::array{span->from, span->to}, offer);
        if (const auto* link = actor.as<Link>())
            for (const Segment& edge : {link->from.edge, link->to.edge})
                std::ranges::for_each(std::array{edge.from, edge.to}, offer);
        if (const auto* underlay = actor.as<Underlay>())
            for (const Ring& line : underlay->lines)
                for (const Vec2 point : line)
                    offer(underlay->position + point);
    }
    return nearest;
}

} // namespace

Vec2 Snapper::operator()(const Pointer& pointer, std::optional<Vec2> from) const {
    const Vec2 place = pointer.place;
    if (pointer.isFree())
        return place;
    if (const auto corner = options.snapToCorners ? cornerNear(*this, place) : std::nullopt)
        return *corner;
    const double scale = stage.framing.scale;
    const double step = options.snapToGrid ? stage.framing.gridStep() : 0.001;
    const Vec2 onGrid{rounded(place.x, step), rounded(place.y, step)};
    if (!from || !(options.snapToAngles || pointer.shift()))
        return onGrid;

    const Vec2 way = directionAt(rounded(angleOf(place - *from) / angleStep, 1) * angleStep);
    const double aside = std::abs(cross(way, place - *from));
    if (!pointer.shift() && aside * scale > angleReach)
        return onGrid;
    if (std::abs(way.y) < 0.1)
        return {onGrid.x, from->y};
    if (std::abs(way.x) < 0.1)
        return {from->x, onGrid.y};
    if (!pointer.shift() && options.snapToGrid && distance(onGrid, place) * scale < angleReach)
        return onGrid;
    return *from + way * rounded(dot(way, place - *from), step);
}

Vec2 Snapper::carried(Vec2 point, const Pointer& start, Pointer pointer) const {
    pointer.place = point + (pointer.place - start.place);
    return (*this)(pointer);
}

double Snapper::angle(const Pointer& pointer, double radians) const {
    return options.snapToAngles && !pointer.isFree() ? std::round(radians / angleStep) * angleStep : radians;
}

} // namespace throng::ui
