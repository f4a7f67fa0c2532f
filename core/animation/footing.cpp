#include "core/animation/footing.h"

namespace throng::animation {
namespace {

/// In metres: what a foot keeps from a riser, and how finely its place is looked for.
constexpr double riserMargin = 0.012;

/// What toes that point upstairs keep besides, to get round the next edge.
constexpr double toeRoom = 0.04;

bool isOneSurface(const Surface& a, const Surface& b, Vec2 between) {
    const double rise = a.going > 0 || b.going > 0 ? 0 : dot(a.slope + b.slope, between) / 2;
    return std::abs(b.height - a.height - rise) < 0.04;
}

/// Level, and still even if the toes are on a belt.
Surface treadOf(const Surface& surface) {
    return {.height = surface.height, .going = surface.going};
}

} // namespace

Footprint footprintOn(const Ground& ground, Vec2 position, double yaw, const Spot& from, const Sole& sole) {
    const Vec2 ahead = aheadAt(yaw);
    Vec2 low = ahead * (sole.heel - riserMargin);
    Vec2 high = ahead * (sole.tip + riserMargin);
    const Surface heel = ground.surfaceAt(position + low, from);
    const Surface tip = ground.surfaceAt(position + high, from);
    const double span = length(high - low);
    if (Surface under = ground.surfaceAt(position, from); under.moves) { // its steps are level
        const bool facesUp = tip.height > heel.height;
        under.slope = {};
        under.height = std::max(tip.height, heel.height);
        return {position, yaw, under, ahead * (facesUp ? sole.tip : sole.heel)};
    }
    if (heel.going == 0 && tip.going == 0 && isOneSurface(heel, tip, high - low)) {
        // It rests on both ends, also across the foot of a ramp.
        Surface surface = ground.surfaceAt(position, from);
        if (heel.slope != Vec2{} || tip.slope != Vec2{}) {
            const double slope = (tip.height - heel.height) / span;
            surface.slope = ahead * slope + leftOf(ahead) * cross(ahead, surface.slope);
            surface.height = heel.height + slope * length(low);
        }
        return {position, yaw, surface};
    }

    const Vec2 uphill = unit(heel.slope + tip.slope, tip.height > heel.height ? ahead : -ahead);
    if (dot(high - low, uphill) < 0)
        std::swap(low, high);
    else
        high += ahead * toeRoom;
    // Where the treads are too short, the lower end of the foot hangs over the edge.
    for (const double overhang : {0.0, 0.2, 0.35, 0.5}) {
        const Vec2 borne = lerp(low, high, overhang) - uphill * (overhang == 0 ? 0 : riserMargin);
        for (int tried = 0; tried < 32; ++tried) {
            const int notches = tried % 2 == 0 ? -tried / 2 : (tried + 1) / 2;
            const Vec2 moved = position + uphill * (notches * riserMargin);
            // A foot that lies along a tread needs room for its width.
            const Vec2 beside = uphill * (0.25 * span * std::abs(cross(ahead, uphill)));
            const Surface surface = ground.surfaceAt(moved + high + beside, from);
            if (std::abs(surface.height - ground.surfaceAt(moved + borne, from).height) < 0.005)
                return {moved, yaw, treadOf(surface)};
        }
    }
    return {position, yaw, treadOf(heel.height > tip.height ? heel : tip)};
}

} // namespace throng::animation
