#include "core/steering/retreat.h"

#include "geometry/portable_math.h"

namespace throng {
namespace {

/// The way that the leader would walk from here: the way to back off in where there is no room aside.
Vec2 onwardFor(const Company& company, BodyIndex leader, const Disk& self) {
    Route route = company.routes[leader];
    popPassed(route, company.graph, self, true);
    return directionAlong(route, company.graph, self);
}

Vec2 wayOut(const Company& company, BodyIndex self, BodyIndex caller, const LanePlace& place) {
    const Request& request = company.requests[caller];
    const Disk body{company.bodies.position[self], company.bodies.radius[self]};
    const Floor& floor = company.graph.floor();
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
    const Vec2 onward = onwardFor(company, request.leader, body);
    return dot(onward, away) > 0 ? unit(onward + away * 0.3) : away;
}

/// The direction nearest to `wanted` that leads neither into a wall nor toward the caller; null if cornered.
Vec2 freeDirection(const Company& company, BodyIndex self, BodyIndex caller, std::span<const BodyIndex> close,
                   Vec2 wanted, Vec2 previous) {
    struct Hindrance {
        Vec2 toward;
        double harmless; ///< The share of a step that may go toward it.
        double weight;
    };
    const Bodies& bodies = company.bodies;
    const Vec2 position = bodies.position[self];
    thread_local std::vector<Hindrance> hindrances;
    thread_local std::vector<Vec2> directions;
    hindrances.clear();
    directions.assign(1, wanted);
    static const Vec2 turn = directionAt(pi / 8);
    while (directions.size() < 16)
        directions.push_back(rotated(directions.back(), turn));
    company.graph.floor().walls().forEachWithin(
        position, bodies.radius[self] + 0.15, [&](WallIndex::Id, Vec2 nearest) {
            const Vec2 toward = unit(nearest - position);
            hindrances.push_back({toward, (distance(position, nearest) - bodies.radius[self]) / 0.15, 30});
            // Out of a wedge there is no other way than exactly along the wall.
            directions.insert(directions.end(), {leftOf(toward), -leftOf(toward)});
        });
    for (const BodyIndex other : close) {
        const Vec2 offset = bodies.position[other] - position;
        const double gap = length(offset) - bodies.radius[self] - bodies.radius[other];
        hindrances.push_back(other == caller ? Hindrance{unit(offset), gap / 0.5 - 0.1, 30}
                                             : Hindrance{unit(offset), gap / 0.3, 1.3});
    }
    Vec2 best;
    double highest = -8;
    for (const Vec2 direction : directions) {
        double merit = dot(direction, wanted + previous * 0.5);
        for (const Hindrance& hindrance : hindrances)
            merit -= hindrance.weight * std::max(0.0, dot(direction, hindrance.toward) - hindrance.harmless);
        if (merit > highest) {
            highest = merit;
            best = direction;
        }
    }
    return best;
}

} // namespace

Vec2 retreatFrom(const Company& company, BodyIndex self, BodyIndex caller, std::span<const BodyIndex> close,
                 Vec2 previous) {
    const LanePlace place(company.bodies, caller, company.requests[caller].direction, self);
    return freeDirection(company, self, caller, close, wayOut(company, self, caller, place), previous);
}

} // namespace throng
