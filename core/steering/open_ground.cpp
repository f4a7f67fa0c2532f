#include "core/steering/open_ground.h"

#include "geometry/portable_math.h"

#include <array>

namespace throng {
namespace {

/// A blind alley deeper than this looks like a way out.
constexpr double horizon = 40;

/// A dash shorter than this is hardly worth starting.
constexpr double elbowRoom = 2.5;

constexpr int fanSize = 12;

struct Run {
    double length = 0;
    Vec2 wall; ///< The direction of what ends it; null if nothing does.
};

Run runAlong(const Floor& floor, const Disk& body, Vec2 direction, double limit) {
    const Floor::Passage passage = floor.passage(body.centre, body.centre + direction * limit, body.width());
    if (passage.width >= body.width())
        return {limit, {}};
    const Vec2 corner = floor.mesh().from(passage.triangle);
    const Vec2 wall = unit(floor.mesh().to(passage.triangle) - corner);
    const double squareness = std::max(1e-9, std::abs(cross(wall, direction)));
    const double toWall = std::abs(cross(wall, corner - body.centre)) / squareness;
    // At a slant the body touches sooner, but it can also slide on.
    return {std::clamp(toWall - body.radius / std::max(0.25, squareness), 0.0, limit), wall};
}

struct Dash {
    Vec2 direction;
    double length = 0;
    double room = 0; ///< With what lies beyond one turn, the less the sharper that is.
};

Dash dashAlong(Vec2 direction, Vec2 threat, const Floor& floor, const Disk& body) {
    const Run first = runAlong(floor, body, direction, horizon);
    Dash dash{direction, first.length, first.length};
    if (first.wall == Vec2{} || first.length == 0)
        return dash;
    const Disk there{body.centre + direction * first.length, body.radius};
    for (const Vec2 onward : {first.wall, -first.wall})
        if (const double straightness = dot(onward, direction);
            straightness > -0.5 && dot(onward, unit(threat - there.centre)) < 0.7)
            dash.room = std::max(dash.room,
                                 first.length + (0.55 + 0.4 * straightness) *
                                                    clearRun(floor, there, onward, horizon - first.length));
    return dash;
}

/// 1 for a dash straight at the threat, and 0 for one that stays well clear of it.
double rashnessOf(const Dash& dash, Vec2 toThreat) {
    const double berth = std::min(3.0, length(toThreat)) + 1e-9;
    return dot(dash.direction, toThreat) <= 0
               ? 0
               : std::max(0.0, 1 - std::abs(cross(dash.direction, toThreat)) / berth);
}

} // namespace

double clearRun(const Floor& floor, const Disk& body, Vec2 direction, double limit) {
    return runAlong(floor, body, direction, limit).length;
}

Vec2 escapeFrom(std::span<const Vec2> threats, const Floor& floor, const Disk& body, Vec2 present,
                RandomStream& dice, const std::function<bool(Vec2)>& leadsOn) {
    const Vec2 threat = threats.front();
    Vec2 away;
    for (const Vec2 each : threats)
        away += (body.centre - each) / (lengthSquared(body.centre - each) + 1e-9);
    away = unit(away, {1, 0});
    const auto rashness = [&](const Dash& dash) {
        double worst = 0;
        for (const Vec2 each : threats)
            worst = std::max(worst, rashnessOf(dash, each - body.centre));
        return worst;
    };
    // By the threat that a dash gets away from least. The nearer count for more.
    const auto awayness = [&](const Dash& dash) {
        double least = 1;
        for (const Vec2 each : threats) {
            const double weight = distance(body.centre, threat) / (distance(body.centre, each) + 1e-9);
            least = std::min(least, 1 - weight * (1 - dot(dash.direction, unit(body.centre - each))));
        }
        return least;
    };
    const auto nears = [&](Vec2 each) { return dot(away, each - body.centre) > 0; };
    if (std::ranges::none_of(threats, nears) && clearRun(floor, body, away, horizon) == horizon)
        return body.centre + away * horizon;

    // The fan lies differently each time, so that no side street stays between two rays for long.
    static const Vec2 turn = directionAt(2 * pi / fanSize);
    std::array<Dash, fanSize + 2> dashes{dashAlong(away, threat, floor, body),
                                         dashAlong(unit(present, away), threat, floor, body)};
    Vec2 ray = directionAt(dice.uniform(0, 2 * pi));
    for (std::size_t i = 2; i < dashes.size(); ++i, ray = rotated(ray, turn))
        dashes[i] = dashAlong(ray, threat, floor, body);

    for (Dash& dash : dashes)
        if (leadsOn && leadsOn(body.centre + dash.direction * dash.length))
            dash = {dash.direction, std::max(dash.length, 2 * elbowRoom), dash.length + horizon / 2};

    double most = elbowRoom;
    for (const Dash& dash : dashes)
        most = std::max(most, dash.room * (1 - rashness(dash)));
    const Dash best = std::ranges::max(dashes, {}, [&](const Dash& dash) {
        return squared(std::min(1.0, dash.room / most)) + 0.5 * awayness(dash) +
               0.15 * dot(dash.direction, present) - 1.5 * rashness(dash) -
               1.2 * std::max(0.0, 1 - dash.length / elbowRoom);
    });
    return body.centre + best.direction * best.length;
}

std::optional<Vec2> strollFrom(const Floor& floor, const Disk& body, Vec2 onward, RandomStream& dice) {
    constexpr double wallGap = 0.5;
    constexpr int tries = 8;
    for (int tried = 1; tried <= tries; ++tried) {
        const Vec2 direction =
            rotated(onward, directionAt(dice.uniform(-pi, pi) * (tried + 1) / (tries + 1)));
        const double wanted = dice.uniform(4, 12);
        const double length = clearRun(floor, body, direction, wanted + wallGap) - wallGap;
        if (length > 3.0 - 0.3 * tried)
            return body.centre + direction * length;
    }
    return std::nullopt;
}

} // namespace throng
