#include "core/tasks/ropes.h"

#include "core/tasks/doors.h"
#include "core/tasks/queue_line.h"

namespace throng {

void closeRopes(TaskWriter world) {
    Queues& queues = world.queues();
    if (queues.roundRopes)
        return;
    std::vector<Blocker> plugs;
    for (std::size_t service = 0; service < queues.lines.size(); ++service)
        if (const auto& line = queues.lines[service]; line && line->entrance() > 0)
            plugs.push_back({world.compiled()->services()[service].patch, line->plug()});
    if (!plugs.empty())
        queues.roundRopes = mapAlsoWith(world, plugs);
}

void reorderBetweenRopes(TaskWriter world, const QueueLine& line, std::span<BodyIndex> queue) {
    const auto isHeldUp = [&](BodyIndex body) { return world.steeringOf(body).patience.futile() > 5; };
    if (line.entrance() == 0 || world.steps() % stepsIn(1) != 0 || std::ranges::none_of(queue, isHeldUp))
        return;
    std::vector<std::tuple<double, std::uint32_t, BodyIndex>> order;
    std::vector<std::uint32_t> numbers;
    for (const BodyIndex body : queue) {
        Task& task = world.taskOf(body);
        const auto depth = world.patchOf(body) == task.target.patch
                               ? line.depthInRopes(world.positionOf(body), world.floorOf(body))
                               : std::nullopt;
        order.emplace_back(depth.value_or(infinity), numbers.emplace_back(task.ticket.number), body);
    }
    std::ranges::sort(order);
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const auto [depth, number, body] = order[i];
        queue[i] = body;
        Ticket& ticket = world.taskOf(body).ticket;
        ticket.number = numbers[i];
        if (depth < infinity && number != numbers[i]) {
            ticket.along = static_cast<float>(depth);
            ticket.inLine = true;
        }
    }
}

std::optional<Route> routeRoundRopes(TaskReader world, BodyIndex body, const Circle& tail) {
    if (!world.queues().roundRopes)
        return std::nullopt;
    const Chart& chart = world.queues().roundRopes->chart(world.patchOf(body));
    const Disk walker = world.diskOf(body);
    const auto round = chart.floor().hasRoom(walker.centre, walker.radius / 2)
                           ? chart.planner->plan(walker, tail)
                           : std::nullopt;
    if (!round || round->stack.empty())
        return std::nullopt;
    // Its corners are those of another map, so they follow it a metre at a time.
    Route route{{}, walker.centre + directionAlong(*round, *chart.graph, walker)};
    route.beyond =
        static_cast<float>(std::max(0.1, remainingLength(*round, *chart.graph, walker.centre) - 1));
    return route;
}

} // namespace throng
