#include "core/tasks/zoning.h"

#include "core/tasks/wayfinding.h"

#include <ranges>

namespace throng {
namespace {

/// Someone who has got no further for so many seconds no longer minds where they tread.
constexpr float longestScruple = 8;

const PaintedFloor& paintedFloorUnder(Situation world, BodyIndex body) {
    const ChartIndex level = world.bodies().chart[body];
    return world.map()->paintedFloorOf(level, world.compiled()->zonesOn(level));
}

} // namespace

std::optional<Route> legAmongZones(TaskReader world, BodyIndex body, const Route& shortest) {
    const Task& task = world.taskOf(body);
    const bool leadsToGate = shortest.gate != noGate;
    if (task.way.spot || task.way.gap || shortest.guessed ||
        world.steeringOf(body).patience.futile() > longestScruple ||
        (!leadsToGate && (task.target.goal == nullptr || shortest.beyond > 0)))
        return std::nullopt;
    const GoalShape& shape =
        leadsToGate ? world.map()->gates()[shortest.gate].strip : task.target.goal->shape;
    const auto spots = [&] {
        constexpr double usualRadius = 0.2;
        return leadsToGate ? spotsThroughout(shape, world.floorOf(body), usualRadius)
                           : spotsOf(task.target, world.floorOf(body), usualRadius);
    };
    const std::int64_t key = leadsToGate ? -1 - shortest.gate : static_cast<std::int64_t>(task.target.id);
    std::optional<Route> leg =
        paintedFloorUnder(world, body).legToward(world.diskOf(body), {shape, spots, key});
    if (leg)
        leg->beyond += shortest.beyond;
    return leg;
}

bool isShunned(Situation world, PatchIndex level, Vec2 spot) {
    const auto zones = world.compiled()->zonesOn(level);
    for (const Zone* zone : zones | std::views::reverse)
        if (contains(zone->region, spot))
            return zone->rule == Zone::Rule::Avoid;
    return std::ranges::count(zones, Zone::Rule::Prefer, &Zone::rule) > 0;
}

Vec2 leaningAmongZones(Situation world, BodyIndex body, Vec2 course) {
    return paintedFloorUnder(world, body).leaningAt(world.positionOf(body), course);
}

} // namespace throng
