// How many times faster than real time a tower is emptied by its stairs.

#include "tests/benchmarks/stopwatch.h"
#include "tests/support/building_scenes.h"
#include "tests/support/referee.h"

#include <fmt/format.h>

using namespace throng;

namespace {

void measure(int storeys, std::size_t peopleOnEach) {
    const Scene scene = tower(storeys, peopleOnEach).scene;
    std::optional<Simulation> simulation;
    const double opening = costOf([&] { simulation.emplace(scene); }).processor;
    double stepping = 0;
    double overlap = 0;
    for (int second = 0; !simulation->finished(); ++second) {
        stepping += costOfASecondOf(*simulation).processor;
        if (second % 20 == 0)
            overlap = std::max(overlap, worstOverlapIn(simulation->frame()));
    }
    const Report report = simulation->report();
    fmt::print("{:>8}{:>8}{:>8}{:>11.0f}{:>11.2f}{:>13.1f}{:>12.1f}\n", storeys, report.people,
               report.arrived, simulation->time(), opening, simulation->time() / (opening + stepping),
               1000 * overlap);
}

} // namespace

int main() {
    useThreads(1);
    fmt::print("A tower with two stairwells, on one thread\n{:>8}{:>8}{:>8}{:>11}{:>11}{:>13}{:>12}\n",
               "storeys", "people", "out", "after, s", "opening, s", "x real time", "overlap mm");
    measure(5, 100);
    measure(50, 100);
}
