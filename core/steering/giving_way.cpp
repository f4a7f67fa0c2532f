#include "core/steering/giving_way.h"

#include "core/steering/personal_space.h"
#include "core/steering/retreat.h"

#include <tuple>

namespace throng {
namespace {

/// A request that goes round in a circle dies out after this many people.
constexpr int mostHops = 40;

/// The first so many to give way shove those behind them, which breaks an arch quickly. The rest only nudge.
constexpr int shovingHops = 3;

/// How much wider than the two bodies a lane is cleared.
constexpr double laneMargin = 0.04;

constexpr double retreatSpeed = 0.65;
constexpr float insistence = 0.3F; ///< Seconds that a request stays urgent after the stall has ended.
constexpr float wariness = 2;

/// Rules out most of those close by, with one branch that is easy to predict.
bool isComingAt(const Company& company, BodyIndex self, BodyIndex other) {
    const Vec2 offset = company.bodies.position[self] - company.bodies.position[other];
    const Vec2 direction = company.requests[other].direction;
    const double touching = company.bodies.radius[self] + company.bodies.radius[other];
    return std::min(dot(direction, offset), touching - std::abs(cross(direction, offset))) > 0;
}

/// Whether all who stand in someone's way owe it to them to move.
bool goesFirst(const Company& company, BodyIndex self, std::span<const BodyIndex> close) {
    const Stance& stance = company.stances[self];
    return std::ranges::none_of(close, [&](BodyIndex other) {
        const BodyIndex leader = company.requests[other].leader;
        return leader != nobody && company.stances[leader].precedence < stance.precedence &&
               LanePlace(company.bodies, self, stance.wish, other).blocks(0.3, 0);
    });
}

} // namespace

bool Courtesy::isInTheWayOf(const Company& company, BodyIndex self, BodyIndex other) const {
    const Request& request = company.requests[other];
    const bool goingOn = other == _caller;
    const LanePlace place(company.bodies, other, request.direction, self);
    const Vec2 wish = company.stances[self].wish;
    const bool oncoming = dot(wish, request.direction) < -0.5;
    if (request.hops == 0 && goingOn) // keep clear until they have gone by
        return place.blocks(earshot, oncoming ? 0.4 : 0.1);
    if (request.hops == 0 && (wish == Vec2{} || (oncoming && isWary()))) // they see the next one coming
        return place.blocks(earshot, 0);
    return (request.urgent || goingOn) && place.blocks(oncoming && !goingOn ? 0.4 : 0.2, 0);
}

bool Courtesy::heeds(const Company& company, BodyIndex self, BodyIndex other) const {
    const Request& request = company.requests[other];
    return (request.urgent || isWary()) && request.leader != nobody && request.leader != self &&
           request.hops < mostHops &&
           company.stances[request.leader].precedence < company.stances[self].precedence &&
           isInTheWayOf(company, self, other);
}

BodyIndex Courtesy::weightiestCaller(const Company& company, BodyIndex self,
                                     std::span<const BodyIndex> close) const {
    const auto rankOf = [&](BodyIndex other) {
        const Request& request = company.requests[other];
        return std::tuple(company.stances[request.leader].precedence, request.hops, other);
    };
    BodyIndex caller = nobody;
    for (const BodyIndex other : close)
        if ((other == _caller || isComingAt(company, self, other)) && heeds(company, self, other) &&
            (caller == nobody || rankOf(other) < rankOf(caller)))
            caller = other;
    return caller;
}

Vec2 Courtesy::giveWay(const Company& company, BodyIndex self, std::span<const BodyIndex> close,
                       float seconds) {
    const Request& heard = company.requests[_caller];
    const LanePlace place(company.bodies, _caller, heard.direction, self);
    const double intrusion = std::clamp((place.touching + laneMargin - std::abs(place.left)) / 0.1, 0.0, 1.0);
    _wary = wariness;
    _leader = heard.leader;
    _leaderReturns = company.stances[_leader].settled;
    const Retreat retreat = intrusion > 0 ? retreatFrom(company, self, _caller, close, _retreat) : Retreat{};
    _retreat = retreat.direction;
    if (intrusion > 0 && place.gap < 0.1 && length(company.bodies.velocity[self]) < 0.15)
        _pressed = std::min(3.0F, _pressed + 1.5F * seconds);
    // Quickest when the caller is close and comes straight at them. Abrupt starts and stops look like
    // shaking.
    const double closeness = std::clamp(1.2 - place.gap / earshot, 0.3, 1.0);
    const double squareness = 0.3 + 0.7 * std::max(0.0, place.ahead) / (place.touching + place.gap);
    // Backing along the lane sets the caller's pace too, however little they are in the way.
    const double backing = std::max(0.0, 2 * dot(_retreat, heard.direction) - 1.2);
    const double haste = closeness * std::max(backing, squareness * std::max(0.3, intrusion));
    return _retreat * std::min(retreatSpeed * haste, heard.hops < shovingHops ? infinity : retreat.freeSpeed);
}

Courtesy::Response Courtesy::respond(const Company& company, BodyIndex self, std::span<const BodyIndex> close,
                                     bool stalled, float seconds) {
    const Vec2 wish = company.stances[self].wish;
    const BodyIndex caller = weightiestCaller(company, self, close);
    _insistent = stalled ? insistence : std::max(0.0F, _insistent - seconds);
    _wary = std::max(0.0F, _wary - seconds);
    _pressed = std::max(0.0F, _pressed - seconds / 2);
    _caller = nobody;
    if (caller == nobody) {
        _retreat = {};
        return {{},
                {wish == Vec2{} ? nobody : self, 0, _insistent > 0, wish},
                stalled && goesFirst(company, self, close)};
    }
    const Request& heard = company.requests[caller];
    const auto hops = static_cast<std::uint16_t>(heard.hops + 1);
    const Vec2 away = unit(company.bodies.position[self] - company.bodies.position[caller]);
    if (dot(wish, away) > 0.3 &&
        dot(wish, heard.direction) > 0) // walking on clears the way, at the leader's rank
        return {{}, {heard.leader, hops, _insistent > 0, wish}};
    _caller = caller;
    const Vec2 velocity = giveWay(company, self, close, seconds);
    return {velocity, {Vec2(_retreat) == Vec2{} ? nobody : heard.leader, hops, true, _retreat}};
}

} // namespace throng
