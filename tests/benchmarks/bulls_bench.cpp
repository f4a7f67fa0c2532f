// How many times faster than real time the running of the bulls is, with 10,000 runners.

#include "tests/benchmarks/stopwatch.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"

#include <fmt/format.h>

using namespace throng;

namespace {

constexpr int runners = 10'000;
constexpr int seconds = 60;

/// A town 234 m square, of 144 blocks between streets 6 m wide.
Sketch town(int bulls) {
    Sketch sketch;
    const Polygon ground = box(0, 0, 234, 234);
    sketch.area(ground);
    for (int x = 6; x < 234; x += 19)
        for (int y = 6; y < 234; y += 19)
            sketch.obstacle(box(x, y, x + 13, y + 13));
    sketch.add(Crowd{ground, runners, {{"runner"}}});
    sketch.add(Crowd{ground, bulls, {{"bull"}}, 2});
    return sketch;
}

void measure(int bulls) {
    Simulation simulation(town(bulls).scene);
    double stepping = 0;
    double overlap = 0;
    double chased = 0;
    for (int second = 0; second < seconds; ++second) {
        stepping += costOfASecondOf(simulation).processor;
        const Frame frame = simulation.frame();
        overlap = std::max(overlap, worstOverlapIn(frame));
        chased += static_cast<double>(std::ranges::count(frame.poses, Activity::Chased, &Pose::activity));
    }
    const Report report = simulation.report();
    fmt::print("{:>8}{:>8}{:>13.1f}{:>9.0f}{:>9}{:>8}{:>12.1f}\n", report.people - bulls, bulls,
               seconds / stepping, chased / seconds, report.injured, report.dead, 1000 * overlap);
}

} // namespace

int main() {
    useThreads(1);
    fmt::print("The bulls for {} s, on one thread\n{:>8}{:>8}{:>13}{:>9}{:>9}{:>8}{:>12}\n", seconds,
               "runners", "bulls", "x real time", "chased", "injured", "dead", "overlap mm");
    for (const int bulls : {10, 100})
        measure(bulls);
}
