#include "core/steering/retreat.h"

#include "geometry/portable_math.h"

#include <array>

namespace throng {
namespace {

/// The way that the leader would walk from here: the way to back off in where there is no room aside.
Vec2 onwardFor(const Company& company, BodyIndex leader, BodyIndex self) {
    if (company.bodies.chart[leader] != company.bodies.chart[self])
        return company.stances[leader].wish;
    const Disk body{company.bodies.position[self], company.bodies.radius[self]};
    Route route = company.routes[leader];
    popPassed(route, company.graphOf(self), body, true);
    return directionAlong(route, company.graphOf(self), body);
}

Vec2 wayOut(const Company& company, BodyIndex self, BodyIndex caller, const LanePlace& place) {
    const Request& request = company.requests[caller];
    const Disk body{company.bodies.position[self], company.bodies.radius[self]};
    const Floor& floor = company.graphOf(self).floor();
    for (const double hand : {1, -1}) {
        const Vec2 aside = leftOf(request.direction) * (place.left >= 0 ? hand : -hand);
        const Vec2 refuge =
            body.centre + aside * std::max(0.02, place.touching + 0.01 - std::abs(place.left) * hand);
        if ((hand > 0 || std::abs(place.left) < place.touching / 2) &&
            floor.hasRoom(refuge, body.radius - 0.005) && floor.isOpen(body.centre, refuge, body.width()))
            return aside;
    }
    const Vec2 away = unit(body.centre - company.bodies.position[caller]);
    if (place.ahead < place.touching / 2)
        return away;
    const Vec2 onward = onwardFor(company, request.leader, self);
    return dot(onward, away) > 0 ? unit(onward + away * 0.3) : away;
}

/// A wall or a body that makes some directions worse.
struct Hindrance {
    Vec2 toward;
    double harmless; ///< The share of a step that may go toward it.
    double weight;

    double costOf(Vec2 direction) const {
        const double excess = dot(direction, toward) - harmless;
        return weight / 2 * (excess + std::abs(excess)); // what is above 0, with no branch to mispredict
    }
};

/// Evenly round the circle, the least turn first.
const std::array<Vec2, 16> turns = [] {
    std::array<Vec2, 16> fan;
    for (int ray = 0; ray < 16; ++ray) {
        const int sixteenths = ray % 2 == 0 ? -ray / 2 : (ray + 1) / 2;
        fan[ray] = directionAt(sixteenths * pi / 8);
    }
    return fan;
}();

/// The direction nearest to `wanted` that leads neither into a wall nor toward the caller; null if cornered.
Retreat freeDirection(const Company& company, BodyIndex self, BodyIndex caller,
                      std::span<const BodyIndex> close, Vec2 wanted, Vec2 previous) {
    constexpr double berth = 0.3;
    const Bodies& bodies = company.bodies;
    const Vec2 position = bodies.position[self];
    thread_local std::vector<Hindrance> hindrances;
    hindrances.clear();
    company.graphOf(self).floor().walls().forEachWithin(
        position, bodies.radius[self] + 0.15, [&](WallIndex::Id, Vec2 nearest) {
            hindrances.push_back(
                {unit(nearest - position), (distance(position, nearest) - bodies.radius[self]) / 0.15, 30});
        });
    const std::size_t walls = hindrances.size();
    for (const BodyIndex other : close) {
        const Vec2 offset = bodies.position[other] - position;
        const double touching = bodies.radius[self] + bodies.radius[other];
        if (other == caller)
            hindrances.push_back({unit(offset), (length(offset) - touching) / 0.5 - 0.1, 30});
        else if (lengthSquared(offset) < squared(touching + berth))
            hindrances.push_back({unit(offset), (length(offset) - touching) * (1 / berth), 1.3});
    }
    Vec2 best;
    double highest = -8;
    const auto consider = [&](Vec2 direction) {
        double merit = dot(direction, wanted + previous * 0.5);
        if (merit <= highest)
            return;
        for (const Hindrance& hindrance : hindrances)
            merit -= hindrance.costOf(direction);
        if (merit > highest) {
            highest = merit;
            best = direction;
        }
    };
    for (const Vec2 turn : turns)
        consider(rotated(wanted, turn));
    // Out of a wedge there is no other way than exactly along the wall.
    for (const Hindrance& wall : std::span(hindrances).first(walls)) {
        consider(leftOf(wall.toward));
        consider(-leftOf(wall.toward));
    }
    double freeSpeed = infinity;
    for (const Hindrance& body : std::span(hindrances).subspan(walls))
        freeSpeed = std::min(freeSpeed,
                             (0.14 + 0.7 * std::abs(body.harmless)) / std::max(0.01, dot(best, body.toward)));
    return {best, freeSpeed};
}

} // namespace

Retreat retreatFrom(const Company& company, BodyIndex self, BodyIndex caller,
                    std::span<const BodyIndex> close, Vec2 previous) {
    const LanePlace place(company.bodies, caller, company.requests[caller].direction, self);
    return freeDirection(company, self, caller, close, wayOut(company, self, caller, place), previous);
}

} // namespace throng
