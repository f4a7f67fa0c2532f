#include "ui/view/navigation.h"

#include "geometry/portable_math.h"

#include <algorithm>

namespace throng::ui {
namespace {

/// Short of straight down, where the bearing would be lost.
constexpr double steepest = toRadians(89.5);

// In metres.
constexpr double leastReach = 0.3;
constexpr double mostReach = 20'000;

double bearingOf(const Viewpoint& view) {
    return angleOf(unit(view.aim - view.position, {0, 1}));
}

double pitchOf(const Viewpoint& view) {
    return std::asin(std::clamp(axesOf(view).ahead.z, -1.0, 1.0));
}

void standBack(Viewpoint& view, const Vec3d& ahead, double reach) {
    view.position = view.aim - ahead.plan * reach;
    view.height = view.aimHeight - ahead.z * reach;
}

} // namespace

double reachOf(const Viewpoint& view) {
    return std::max(std::hypot(distance(view.position, view.aim), view.aimHeight - view.height), leastReach);
}

void shift(Viewpoint& view, const Vec3d& offset) {
    view.position += offset.plan;
    view.aim += offset.plan;
    view.height += offset.z;
    view.aimHeight += offset.z;
}

void orbitTo(Viewpoint& view, double bearing, double pitch) {
    const Vec2 tilt = directionAt(std::clamp(pitch, -steepest, steepest));
    standBack(view, {directionAt(bearing) * tilt.x, tilt.y}, reachOf(view));
}

void orbit(Viewpoint& view, double left, double up) {
    orbitTo(view, bearingOf(view) + left, pitchOf(view) + up);
}

void lookRound(Viewpoint& view, double left, double up) {
    const Viewpoint before = view;
    orbit(view, left, up);
    shift(view, {before.position - view.position, before.height - view.height});
}

void pan(Viewpoint& view, double right, double up) {
    const ViewAxes axes = axesOf(view);
    const double width = 2 * halfWidthOf(view) * reachOf(view);
    shift(view, {(axes.right.plan * right + axes.up.plan * up) * width,
                 (axes.right.z * right + axes.up.z * up) * width});
}

void dolly(Viewpoint& view, double factor) {
    standBack(view, axesOf(view).ahead, std::clamp(reachOf(view) * factor, leastReach, mostReach));
}

void walk(Viewpoint& view, double ahead, double right, double up) {
    shift(view, {rotated({ahead, -right}, directionAt(bearingOf(view))), up});
}

void frameBox(Viewpoint& view, double aspect, const Box& plan, double low, double high) {
    constexpr double filled = 0.9;
    const ViewAxes axes = axesOf(view);
    const double half = filled * halfWidthOf(view);
    view.aim = plan.centre();
    view.aimHeight = (low + high) / 2;
    double reach = leastReach;
    for (const double x : {plan.low.x, plan.high.x})
        for (const double y : {plan.low.y, plan.high.y})
            for (const double z : {low, high}) {
                const auto along = [&](const Vec3d& way) {
                    return dot(Vec2{x, y} - view.aim, way.plan) + (z - view.aimHeight) * way.z;
                };
                reach = std::max(
                    reach, std::max(std::abs(along(axes.right)), std::abs(along(axes.up)) * aspect) / half -
                               along(axes.ahead));
            }
    standBack(view, axes.ahead, std::min(reach, mostReach));
}

} // namespace throng::ui
