// What a take of 10,000 people who walk for ten minutes costs, and how well it scrubs.

#include "core/recording/take.h"
#include "tests/benchmarks/stopwatch.h"

#include <fmt/format.h>

using namespace throng;

namespace {

constexpr int seconds = 600;

/// A hundred crowds, each of which walks laps of a square of its own.
Scene laps() {
    Scene scene;
    for (int square = 0; square < 100; ++square) {
        const Vec2 centre{square % 10 * 50.0, std::floor(square / 10.0) * 50};
        const ActorId first = unusedId(scene);
        const Polygon ground = rectangle(boxAround(centre, 16));
        for (const Vec2 corner : ground.outline)
            scene.actors.push_back({unusedId(scene), "Corner", Goal{Circle{corner, 4}}});
        Crowd crowd{ground, 100};
        for (ActorId leg = 0; leg < 60; ++leg)
            crowd.intent.goals.push_back({{first + leg % 4}});
        scene.actors.push_back({unusedId(scene), "Walkers", crowd});
    }
    return scene;
}

double secondsFor(const std::function<void()>& work) {
    return costOf(work).clock;
}

/// A run with a take and its twin without one go in turns, and are timed by the processor on one thread.
double shareOfRecording() {
    useThreads(1);
    Simulation plain(laps());
    Simulation recorded = plain;
    Take take(recorded);
    double without = 0;
    double with = 0;
    for (int until = 2; until <= 30; until += 2) {
        const auto stepPlainly = [&] {
            while (plain.time() < until)
                plain.step();
        };
        without += costOf(stepPlainly).processor;
        with += costOf([&] { take.advance(recorded, [&] { return recorded.time() < until; }); }).processor;
    }
    return (with - without) / without;
}

} // namespace

int main() {
    Simulation simulation(laps());
    const double megabytesBefore = peakMegabytes();
    Take take(simulation);
    std::vector<Frame> exact;
    take.advance(simulation, [&] {
        if (simulation.steps() % 1999 == 0)
            exact.push_back(simulation.frame());
        return simulation.time() < seconds;
    });
    fmt::print("A take of {} people for {} s\n", simulation.report().people, seconds);
    fmt::print("  memory                     {:6.0f} MB\n", peakMegabytes() - megabytesBefore);

    double slowest = 0;
    std::vector<double> errors;
    for (const Frame& frame : exact) {
        Frame shown;
        slowest = std::max(slowest, secondsFor([&] { shown = take.frameAt(frame.time); }));
        for (std::size_t i = 0; i < frame.poses.size(); ++i)
            errors.push_back(distance(frame.poses[i].position, shown.poses.at(i).position));
    }
    std::sort(errors.begin(), errors.end());
    fmt::print("  slowest frame to show      {:6.1f} ms\n", slowest * 1000);
    fmt::print("  its error, 99th percentile {:6.1f} cm\n", errors[errors.size() * 99 / 100] * 100);
    fmt::print("  rewinding by 10 s          {:6.1f} s\n", secondsFor([&] {
                   take.rewind(take.steps() - std::int64_t{10} * Simulation::stepsPerSecond);
               }));
    fmt::print("  rewinding to the middle    {:6.1f} s\n",
               secondsFor([&] { take.rewind(take.steps() / 2); }));
    fmt::print("  recording adds to stepping {:6.1f} %\n", 100 * shareOfRecording());
}
