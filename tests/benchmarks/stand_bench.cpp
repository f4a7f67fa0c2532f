// How many times faster than real time a stand full of spectators runs, once they have sat down.

#include "tests/benchmarks/stopwatch.h"
#include "tests/support/crowd_scenes.h"

#include <fmt/format.h>

using namespace throng;

namespace {

void measure(int blocks) {
    constexpr int sittingDown = 10;
    constexpr int seconds = 30;
    Simulation simulation(stand(blocks, 5).scene);
    while (simulation.time() < sittingDown)
        simulation.step();
    double stepping = 0;
    for (int second = 0; second < seconds; ++second)
        stepping += costOfASecondOf(simulation).processor;
    const Frame frame = simulation.frame();
    const auto seated = std::ranges::count(frame.poses, Activity::Seated, &Pose::activity);
    fmt::print("{:>8}{:>8}{:>13.1f}\n", seated, std::ssize(frame.poses) - seated, seconds / stepping);
}

} // namespace

int main() {
    useThreads(1);
    fmt::print("A full stand, on one thread\n{:>8}{:>8}{:>13}\n", "seated", "afoot", "x real time");
    measure(10);
    measure(100);
}
