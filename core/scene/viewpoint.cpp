#include "core/scene/viewpoint.h"

#include "geometry/portable_math.h"

#include <algorithm>
#include <array>

namespace throng {
namespace {

/// A monotone cubic between the keys `next - 1` and `next`, which is level at the first key and the last.
template <class Get>
double easedValue(std::span<const CameraKey> keys, std::size_t next, double time, const Get& get) {
    const auto spanBefore = [&](std::size_t i) { return keys[i].time - keys[i - 1].time; };
    const auto rateBefore = [&](std::size_t i) {
        return (get(keys[i].view) - get(keys[i - 1].view)) / spanBefore(i);
    };
    const auto rateAt = [&](std::size_t i) {
        if (i == 0 || i + 1 == keys.size() || rateBefore(i) * rateBefore(i + 1) <= 0)
            return 0.0;
        const double early = spanBefore(i) + 2 * spanBefore(i + 1);
        const double late = 2 * spanBefore(i) + spanBefore(i + 1);
        return (early + late) / (early / rateBefore(i) + late / rateBefore(i + 1));
    };
    const double share = (time - keys[next - 1].time) / spanBefore(next);
    const double rest = 1 - share;
    return get(keys[next - 1].view) + spanBefore(next) * share *
                                          (rateBefore(next) * share * (3 - 2 * share) +
                                           rest * (rateAt(next - 1) * rest - rateAt(next) * share));
}

Viewpoint keyedViewAt(std::span<const CameraKey> keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &CameraKey::time);
    if (next == keys.begin() || next == keys.end())
        return (next == keys.begin() ? keys.front() : keys.back()).view;
    const auto eased = [&](const auto& get) { return easedValue(keys, next - keys.begin(), time, get); };
    const auto number = [&](double Viewpoint::*member) {
        return eased([&](const Viewpoint& view) { return view.*member; });
    };
    const auto point = [&](Vec2 Viewpoint::*member) {
        return Vec2{eased([&](const Viewpoint& view) { return (view.*member).x; }),
                    eased([&](const Viewpoint& view) { return (view.*member).y; })};
    };
    return {point(&Viewpoint::position),   number(&Viewpoint::height), point(&Viewpoint::aim),
            number(&Viewpoint::aimHeight), number(&Viewpoint::roll),   number(&Viewpoint::lens)};
}

Vec3d weightedSum(const Vec3d& a, double ofA, const Vec3d& b, double ofB) {
    return {a.plan * ofA + b.plan * ofB, a.z * ofA + b.z * ofB};
}

/// The part of a convex ring where a linear function is positive.
template <class Function>
Ring positivePartOf(const Ring& ring, const Function& valueAt) {
    Ring part;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 next = ring[(i + 1) % ring.size()];
        const double here = valueAt(ring[i]);
        const double there = valueAt(next);
        if (here > 0)
            part.push_back(ring[i]);
        if ((here > 0) != (there > 0))
            part.push_back(lerp(ring[i], next, here / (here - there)));
    }
    return part;
}

/// The normals of the four planes that bound the view. They point into it.
std::array<Vec3d, 4> sidesOfView(const Viewpoint& view, double aspect) {
    const ViewAxes axes = axesOf(view);
    const double half = halfWidthOf(view);
    return {weightedSum(axes.ahead, half, axes.right, -1),
            weightedSum(axes.ahead, half / aspect, axes.up, -1), weightedSum(axes.ahead, half, axes.right, 1),
            weightedSum(axes.ahead, half / aspect, axes.up, 1)};
}

double depthWithin(const Vec3d& side, const Viewpoint& view, const Vec3d& point) {
    return (dot(side.plan, point.plan - view.position) + side.z * (point.z - view.height)) /
           std::sqrt(lengthSquared(side.plan) + squared(side.z));
}

} // namespace

Viewpoint viewpointAt(const Camera& camera, double time, const std::optional<Vec3d>& feet) {
    Viewpoint view = camera.keys.empty() ? camera.view : keyedViewAt(camera.keys, time);
    if (!feet)
        return view;
    const double height = feet->z + followedHeight;
    if (camera.travels) {
        view.position += feet->plan - view.aim;
        view.height += height - view.aimHeight;
    }
    view.aim = feet->plan;
    view.aimHeight = height;
    return view;
}

ViewAxes axesOf(const Viewpoint& view) {
    const Vec2 bearing = unit(view.aim - view.position, {0, 1});
    const Vec2 pitch = unit({distance(view.position, view.aim), view.aimHeight - view.height}, {1, 0});
    const Vec3d right{-leftOf(bearing), 0};
    const Vec3d up{bearing * -pitch.y, pitch.x};
    const Vec2 roll = directionAt(toRadians(view.roll));
    return {weightedSum(right, roll.x, up, -roll.y),
            weightedSum(up, roll.x, right, roll.y),
            {bearing * pitch.x, pitch.y}};
}

bool isInFrame(const Viewpoint& view, double aspect, const Vec3d& feet, double reach) {
    return std::ranges::all_of(sidesOfView(view, aspect), [&](const Vec3d& side) {
        return depthWithin(side, view, {feet.plan, feet.z + (side.z > 0 ? headHeight : 0)}) > -reach;
    });
}

Ring groundInView(const Viewpoint& view, double aspect, double z, double range) {
    Ring ring = regularPolygon(view.position, range, 96).outline;
    for (const Vec3d& side : sidesOfView(view, aspect))
        ring = positivePartOf(ring, [&](Vec2 point) { return depthWithin(side, view, {point, z}); });
    return ring;
}

} // namespace throng
