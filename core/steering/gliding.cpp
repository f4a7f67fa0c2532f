#include "core/steering/gliding.h"

#include "core/steering/open_ground.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// The hand, 1 for left, of the nearest direction that is clear for `reach`, or else of the clearest.
double sideOfOpening(const Floor& floor, const Disk& body, Vec2 ahead, double reach) {
    double longest = 0;
    double side = 0;
    for (int step = 1; step <= 8 && longest < reach; ++step)
        for (const double hand : {-1, 1})
            if (const double run =
                    clearRun(floor, body, rotated(ahead, directionAt(hand * step * 0.3)), reach);
                run > longest) {
                longest = run;
                side = hand;
            }
    return side;
}

Vec2 turnAside(const Floor& floor, const Disk& body, Vec2 ahead, Vec2 wish, double reach) {
    const double urgency = 1 - clearRun(floor, body, ahead, reach) / reach;
    if (urgency <= 0)
        return {};
    const double side = std::abs(cross(ahead, wish)) > 0.05 ? std::copysign(1.0, cross(ahead, wish))
                                                            : sideOfOpening(floor, body, ahead, reach);
    return (leftOf(ahead) * (1.5 * side) - ahead * squared(urgency)) * urgency;
}

/// Off what the body is about to brush, which a look straight ahead misses.
Vec2 fendOff(const WallIndex& walls, const Disk& body, Vec2 stride) {
    const double berth = body.radius + 0.25;
    Vec2 strongest;
    walls.forEachWithin(body.centre, std::max(WallIndex::quickReach, 2 * berth),
                        [&](WallIndex::Id id, Vec2 nearest) {
                            const Segment& wall = walls.walls()[id];
                            const Vec2 off = unit(body.centre - nearest);
                            const double closest = distance(Segment{body.centre, body.centre + stride}, wall);
                            const Vec2 push = off * std::max(0.0, 1 - closest / berth);
                            if (dot(off, stride) < 0 && sideOf(wall.from, wall.to, body.centre) > 0 &&
                                lengthSquared(push) > lengthSquared(strongest))
                                strongest = push;
                        });
    return strongest;
}

} // namespace

Vec2 shareOut(double thrust, std::span<Claim> claims) {
    // Ties keep their order, as the sum depends on it in the last bit.
    for (auto claim = claims.begin(); claim != claims.end(); ++claim)
        std::rotate(std::ranges::upper_bound(claims.begin(), claim, claim->priority, std::greater{},
                                             &Claim::priority),
                    claim, claim + 1);
    Vec2 total;
    for (auto claim = claims.begin(); claim != claims.end() && claim->priority > 0 && thrust > 0;) {
        Vec2 together;
        for (const double priority = claim->priority; claim != claims.end() && claim->priority == priority;
             ++claim)
            together += claim->acceleration;
        total += capped(together, thrust);
        thrust -= length(together);
    }
    return total;
}

Vec2 swerveFromWalls(const Floor& floor, const Disk& body, Vec2 velocity, Vec2 wish, double thrust,
                     double reach) {
    const double speed = length(velocity);
    reach = std::min(reach, speed * speed / thrust + 0.8 * speed);
    if (reach < 0.01 || floor.walls().walls().empty())
        return {};
    return (turnAside(floor, body, velocity / speed, wish, reach) +
            fendOff(floor.walls(), body, capped(velocity * 0.35, reach))) *
           thrust;
}

Vec2 awayFromWalls(const WallIndex& walls, Vec2 point, double range) {
    Vec2 offset{range, 0};
    walls.forEachWithin(point, range, [&](WallIndex::Id, Vec2 nearest) {
        if (lengthSquared(point - nearest) < lengthSquared(offset))
            offset = point - nearest;
    });
    return unit(offset) * (1 - length(offset) / range);
}

Vec2 separationFrom(Vec2 offset, Vec2 closing, double touching, double spacing) {
    const double apart = length(offset);
    const Vec2 away = -unit(offset);
    const double nearness = std::max(0.0, 1 - (apart - touching) / spacing);
    const double seconds =
        std::clamp(dot(offset, closing) / (lengthSquared(closing) + 1e-9), 0.0, separationHorizon);
    const Vec2 miss = offset - closing * seconds;
    const double intrusion = std::max(0.0, 1 - length(miss) / std::min(touching + spacing / 2, apart + 1e-9));
    return away * (0.6 * nearness * nearness) +
           unit(away * 0.3 - unit(miss, leftOf(away))) * (1.5 * intrusion);
}

} // namespace throng
