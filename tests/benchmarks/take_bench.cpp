// What a take of 10,000 people who walk for ten minutes costs, and how well it scrubs.

#include "core/recording/take.h"

#include <fmt/format.h>

#include <chrono>

#include <sys/resource.h>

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
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

} // namespace

int main() {
    Simulation simulation(laps());
    const double megabytesBefore = peakMegabytes();
    Take take(simulation);
    std::vector<Frame> exact;
    while (simulation.time() < seconds) {
        take.step(simulation);
        if (simulation.steps() % 1999 == 0)
            exact.push_back(simulation.frame());
    }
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
    fmt::print("  rewinding to the middle    {:6.1f} s\n",
               secondsFor([&] { take.rewind(take.steps() / 2); }));
}
