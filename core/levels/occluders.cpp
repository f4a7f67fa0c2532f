#include "core/levels/occluders.h"

#include "core/scene/actor_parts.h"
#include "core/scene/shapes.h"

#include <array>

namespace throng {
namespace {

/// In metres from the middle of a body, with arms and legs in full swing.
constexpr double swingingReach = 0.45;

} // namespace

Occluders::Occluders(const Scene& scene, const Building& building) : _building(building) {
    for (const Actor& actor : scene.actors) {
        const auto* obstacle = actor.as<Obstacle>();
        if (obstacle == nullptr || !isInLayout(actor, scene.settings))
            continue;
        const Storey& storey = building.storeys()[building.patchOf(actor.level)];
        for (const Polygon& piece : piecesOf(*obstacle))
            forEachSide(piece, [&](const Segment& side) {
                const double foot = storey.heightAt(side.from);
                _faces.push_back({side, foot, foot + obstacle->height});
            });
    }
}

bool Occluders::shows(const Viewpoint& view, double aspect, const Vec3d& feet) const {
    if (!isInFrame(view, aspect, feet, swingingReach))
        return false;
    const Vec2 aside = leftOf(unit(feet.plan - view.position)) * swingingReach;
    const std::array outline{Vec3d{feet.plan, feet.z + headHeight}, Vec3d{feet.plan + aside, feet.z + 1},
                             Vec3d{feet.plan - aside, feet.z + 1}, Vec3d{feet.plan, feet.z + 0.1}};
    return !std::ranges::all_of(outline, [&](const Vec3d& point) {
        return hides({view.position, view.height}, point);
    });
}

bool Occluders::hides(const Vec3d& eye, const Vec3d& point) const {
    const Segment ray{eye.plan, point.plan};
    const auto isBehindFace = [&](const Face& face) {
        if (!crosses(ray, face.side))
            return false;
        const double near = sideOf(face.side.from, face.side.to, eye.plan);
        const double z =
            std::lerp(eye.z, point.z, near / (near - sideOf(face.side.from, face.side.to, point.plan)));
        return z >= face.foot && z <= face.top;
    };
    const auto isBeyondFloor = [&](const Storey& storey) {
        if (!storey.relief.isFlat() || (eye.z > storey.elevation) == (point.z > storey.elevation))
            return false;
        const Vec2 through = lerp(eye.plan, point.plan, (storey.elevation - eye.z) / (point.z - eye.z));
        return storey.covers(through) && std::ranges::none_of(storey.wells, [&](const Polygon& well) {
                   return contains(well, through);
               });
    };
    return std::ranges::any_of(_faces, isBehindFace) ||
           std::ranges::any_of(_building.storeys(), isBeyondFloor);
}

} // namespace throng
