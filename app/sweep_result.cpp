#include "app/measuring.h"
#include "app/sweep_table.h"
#include "core/analysis/figures.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// Calls `visit(name, value)` for each, in the order of the columns.
template <class Visit>
void forEachFigure(const Report& report, const Measures& measures, Visit visit) {
    visit("simulated_seconds", report.simulatedSeconds);
    const std::initializer_list<std::pair<const char*, std::uint64_t>> counts{
        {"people", report.people},
        {"arrived", report.arrived},
        {"unreachable", report.unreachable.size()},
        {"stuck", report.stuck.size()},
        {"collisions", report.collisions},
        {"injured", report.injured},
        {"dead", report.dead}};
    for (const auto& [name, count] : counts)
        visit(name, static_cast<double>(count));
    for (const auto& figure : runFigures())
        visit(std::string(figure.key), figure.valueFor(measures));
    for (const GaugeReading& gauge : measures.gauges)
        for (const auto& figure : gaugeFigures())
            visit(gauge.name + '.' + std::string(figure.key), figure.valueFor(gauge));
    visit("unserved", static_cast<double>(report.unserved.size()));
    visit("waiting_to_enter", static_cast<double>(report.waitingToEnter));
}

} // namespace

std::vector<std::string> figureNamesFor(const Scene& scene) {
    std::vector<std::string> names;
    forEachFigure({}, Meter(scene).measures(),
                  [&](const std::string& name, std::optional<double> /*value*/) { names.push_back(name); });
    return names;
}

SweepResult resultOf(Scene scene, double measureFrom) {
    RunMeter meter(scene, measureFrom, infinity, std::nullopt);
    Simulation simulation(std::move(scene));
    const std::optional<Ending> ending = simulation.runToEnd([&](const Simulation& now) {
        meter.watch(now);
        return true;
    });
    if (simulation.time() < measureFrom - sameMoment) // its measures would pass for zeros
        return SweepResult::failure(fmt::format("it ends before --from, at {:.2f} s", simulation.time()));
    SweepResult result{ending == Ending::NoProgress ? "unfinished" : "ok"};
    forEachFigure(
        simulation.report(), meter.finish(simulation),
        [&](const std::string& /*name*/, std::optional<double> value) { result.figures.push_back(value); });
    return result;
}

} // namespace throng
