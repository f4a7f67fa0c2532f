#include "core/steering/giving_way.h"

#include "core/steering/tune.h"
#include "geometry/portable_math.h"

namespace throng {
namespace {

/// A request that goes round in a circle dies out after this many people.
constexpr int mostHops = 40;

/// How much wider than the two bodies a lane is cleared.
constexpr double laneMargin = 0.04;

/// Where someone stands in the lane that another means to take.
struct LanePlace {
    double ahead;
    double left;
    double touching; ///< The distance between their centres in contact.
    double gap;

    LanePlace(const Bodies& bodies, BodyIndex walker, Vec2 direction, BodyIndex other) {
        const Vec2 offset = bodies.position[other] - bodies.position[walker];
        ahead = dot(direction, offset);
        left = cross(direction, offset);
        touching = bodies.radius[walker] + bodies.radius[other];
        gap = length(offset) - touching;
    }

    bool blocks(double reach, double margin) const {
        return ahead > 0 && gap < reach && std::abs(left) < touching + margin;
    }
};

/// The way that the leader would walk from here: the way to back off in where there is no room aside.
Vec2 onwardFor(const Company& company, BodyIndex leader, const Disk& self) {
    Route route = company.routes[leader];
    popPassed(route, company.graph, self, true);
    return directionAlong(route, company.graph, self);
}

/// Aside if there is room beside the lane, else along it.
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
    company.graph.floor().walls().forEachWithin(position, bodies.radius[self] + 0.15, [&](WallIndex::Id, Vec2 nearest) {
        const Vec2 toward = unit(nearest - position);
        hindrances.push_back({toward, (distance(position, nearest) - bodies.radius[self]) / 0.15, 30});
        directions.insert(directions.end(), {leftOf(toward), -leftOf(toward)}); // out of a wedge there is no other
    });
    for (const BodyIndex other : close) {
        const Vec2 offset = bodies.position[other] - position;
        const double gap = length(offset) - bodies.radius[self] - bodies.radius[other];
        hindrances.push_back(other == caller ? Hindrance{unit(offset), gap / 0.5 - 0.1, 30} : Hindrance{unit(offset), gap / 0.3, TUNE(YSHUN, 1.35)});
    }
    Vec2 best;
    double highest = -8;
    for (const Vec2 direction : directions) {
        double merit = dot(direction, wanted + previous * TUNE(YHYST, 0.5));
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

bool Courtesy::heeds(const Company& company, BodyIndex self, BodyIndex other) const {
    const Request& request = company.requests[other];
    if (request.leader == nobody || request.leader == self || request.hops >= mostHops ||
        !(company.stances[request.leader].precedence < company.stances[self].precedence))
        return false;
    const LanePlace place(company.bodies, other, request.direction, self);
    const Vec2 wish = company.stances[self].wish;
    const bool oncoming = dot(wish, request.direction) < -0.5;
    if (other == _caller && request.hops == 0) // keep clear until they have gone by
        return place.blocks(earshot, oncoming ? 0.4 : 0.1);
    if (wish == Vec2{} && request.hops == 0) // those who stand see people coming
        return (request.urgent || _wary > 0) && place.blocks(earshot, 0);
    if (oncoming && _wary > 0 && request.hops == 0)
        return place.blocks(earshot, 0);
    return (request.urgent || other == _caller) &&
           place.blocks(other == _caller ? 0.2 : TUNE(YREACH, 0.217) + (oncoming ? 0.2 : 0), 0);
}

Courtesy::Response Courtesy::respond(const Company& company, BodyIndex self, std::span<const BodyIndex> close,
                                     bool stalled, double seconds) {
    const Stance& stance = company.stances[self];
    const auto weightOf = [&](BodyIndex other) {
        const Request& request = company.requests[other];
        return std::tuple(company.stances[request.leader].precedence, request.hops, other);
    };
    BodyIndex caller = nobody;
    for (const BodyIndex other : close)
        if (heeds(company, self, other) && (caller == nobody || weightOf(other) < weightOf(caller)))
            caller = other;
    _insistent = stalled ? TUNE(INSIST, 0.257) : std::max(0.0F, _insistent - static_cast<float>(seconds));
    _wary = std::max(0.0F, _wary - static_cast<float>(seconds));
    _pressed = std::max(0.0F, _pressed - static_cast<float>(seconds) / 2);
    _caller = nobody;

    Response response{{}, {stance.wish == Vec2{} ? nobody : self, 0, _insistent > 0, stance.wish}};
    if (caller == nobody) {
        _retreat = {};
        response.goesFirst = stalled && std::none_of(close.begin(), close.end(), [&](BodyIndex other) {
                                 const BodyIndex leader = company.requests[other].leader;
                                 return leader != nobody &&
                                        company.stances[leader].precedence < stance.precedence &&
                                        LanePlace(company.bodies, self, stance.wish, other).blocks(0.3, 0);
                             });
        return response;
    }
    const Request& heard = company.requests[caller];
    response.request.leader = heard.leader;
    response.request.hops = heard.hops + 1;
    const Vec2 away = unit(company.bodies.position[self] - company.bodies.position[caller]);
    if (dot(stance.wish, away) > TUNE(CARRY, 0.3) &&
        dot(stance.wish, heard.direction) > 0) // walking on clears the way
        return response;

    _caller = caller;
    _wary = 2;
    const LanePlace place(company.bodies, caller, heard.direction, self);
    const double intrusion = std::clamp((place.touching + laneMargin - std::abs(place.left)) / 0.1, 0.0, 1.0);
    _retreat = intrusion > 0 ? freeDirection(company, self, caller, close,
                                             wayOut(company, self, caller, place), _retreat)
                             : Vec2{};
    const double haste = std::clamp(1.2 - place.gap / earshot, 0.3, 1.0) *
                         (0.3 + 0.7 * std::max(0.0, place.ahead) / (place.touching + place.gap));
    response.velocity = _retreat * (TUNE(YSPEED, 0.624) * haste * std::max(0.3, intrusion));
    _leader = heard.leader;
    if (intrusion > 0 && place.gap < 0.1 && length(company.bodies.velocity[self]) < 0.15)
        _pressed = std::min(3.0F, _pressed + 1.5F * static_cast<float>(seconds));
    response.request.direction = _retreat;
    response.request.urgent = true;
    if (_retreat == Vec2{})
        response.request.leader = nobody;
    return response;
}

} // namespace throng
