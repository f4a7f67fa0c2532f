// What measuring adds to a run of 10,000 people: for a report, and with heat maps and gauges too. Steps and
// measuring are timed in turns, in one run.

#include "core/analysis/meter.h"
#include "core/simulation/simulation.h"
#include "tests/support/crowd_scenes.h"

#include <fmt/format.h>

#include <chrono>
#include <ctime>

using namespace throng;

namespace {

constexpr double seconds = 20;

/// With five counting lines and five regions, which together cover a tenth of it.
Scene gaugedPlaza() {
    Sketch sketch = plaza(10'000);
    for (int i = 0; i < 5; ++i) {
        const double x = 10 + 20 * i;
        sketch.add(Gauge{Segment{{x, 0}, {x, 100}}});
        sketch.add(Gauge{box(x - 5, x - 5, x + 5, x + 5)});
    }
    return sketch.scene;
}

void measure(const char* name, int threads, Scene scene, std::optional<double> cellSize) {
    useThreads(threads);
    // Other work on the machine disturbs the processor's time least, but that counts every thread.
    const auto now = [&] {
        return threads == 1
                   ? static_cast<double>(std::clock()) / CLOCKS_PER_SEC
                   : std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
                         .count();
    };
    Simulation simulation(std::move(scene));
    const double start = now();
    Meter meter(simulation.scene(), cellSize);
    double stepping = 0;
    for (meter.add(simulation); simulation.time() < seconds; meter.add(simulation)) {
        const double before = now();
        simulation.step();
        stepping += now() - before;
    }
    const Measures measures = meter.measures();
    const double measuring = now() - start - stepping;
    fmt::print("{:<26}{:>12.2f}{:>13.3f}{:>8.1f}%{:>10}\n", name, stepping, measuring,
               100 * measuring / stepping, measures.outcomes.arrivals.size());
}

} // namespace

int main() {
    fmt::print("{:<26}{:>12}{:>13}{:>9}{:>10}\n", "", "stepping s", "measuring s", "adds", "arrivals");
    measure("a report, one thread", 1, plaza(10'000).scene, std::nullopt);
    measure("everything, one thread", 1, gaugedPlaza(), HeatGrid::usualCellSize);
    measure("everything, all threads", 0, gaugedPlaza(), HeatGrid::usualCellSize);
}
