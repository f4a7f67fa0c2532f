#include "core/formats/import/globe.h"

#include "geometry/portable_math.h"

namespace throng {
namespace {

constexpr double equatorialRadius = 6'378'137;
constexpr double flattening = 1 / 298.257223563;
constexpr double eccentricitySquared = flattening * (2 - flattening);

/// The distances from the Earth's axis and from the plane of the equator.
Vec2 inMeridianPlane(double latitude) {
    const Vec2 up = directionAt(toRadians(latitude));
    const double normal = equatorialRadius / std::sqrt(1 - eccentricitySquared * squared(up.y));
    return {normal * up.x, normal * (1 - eccentricitySquared) * up.y};
}

} // namespace

Vec2 projectedAbout(Vec2 origin, Vec2 place) {
    const Vec2 there = inMeridianPlane(place.y);
    const Vec2 turn = directionAt(toRadians(place.x - origin.x));
    const Vec2 offset = Vec2{there.x * turn.x, there.y} - inMeridianPlane(origin.y);
    return {there.x * turn.y, cross(directionAt(toRadians(origin.y)), offset)};
}

} // namespace throng
