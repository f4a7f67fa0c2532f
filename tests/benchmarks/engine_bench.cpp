// How many times faster than real time the engine runs, with the overlap and progress that make that count.

#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

#include <fmt/format.h>

#include <chrono>
#include <ctime>

using namespace throng;

namespace {

/// Streets between 10 m blocks, with ten people at each block bound for one of twenty crossings.
Sketch town(int blocks) {
    Sketch sketch;
    std::vector<ActorId> squares;
    for (const Vec2 place : scatter(20, {{0, 0}, {blocks - 1.0, blocks - 1.0}}))
        squares.push_back(sketch.goal(Vec2{std::round(place.x), std::round(place.y)} * 14 + Vec2{12, 12}, 2));
    for (int x = 0; x < 14 * blocks; x += 14)
        for (int y = 0; y < 14 * blocks; y += 14) {
            sketch.obstacle(box(x, y, x + 10, y + 10));
            for (int person = 0; person < 10; ++person)
                sketch.person({x + person + 0.5, y + 12.0}, {squares[sketch.lastId() % squares.size()]});
        }
    return sketch;
}

/// Ten rooms of 200, each with a door 1 m wide.
Sketch jams() {
    Sketch sketch;
    for (int room = 0; room < 10; ++room) {
        const double y = 20.0 * room;
        sketch.obstacle(box(10, y - 5, 10.2, y + 4.5));
        sketch.obstacle(box(10, y + 5.5, 10.2, y + 15));
        sketch.people(scatter(200, {{0.4, y + 0.4}, {9.6, y + 9.6}}, room),
                      {sketch.exit(box(15, y, 16, y + 10))});
    }
    return sketch;
}

/// Of the processor on one thread, which other work on the machine disturbs least; else of the clock.
double secondsNow(int threads) {
    return threads == 1
               ? static_cast<double>(std::clock()) / CLOCKS_PER_SEC
               : std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void measure(const char* name, const Sketch& sketch, double seconds, int threads = 1) {
    useThreads(threads);
    const double begin = secondsNow(threads);
    Simulation simulation(sketch.scene);
    const double ready = secondsNow(threads);
    const Frame first = simulation.frame();
    double stepping = 0;
    double overlap = 0;
    double speed = 0;
    while (simulation.time() < seconds) {
        const double before = secondsNow(threads);
        for (int step = 0; step < Simulation::stepsPerSecond; ++step)
            simulation.step();
        stepping += secondsNow(threads) - before;
        const Frame frame = simulation.frame();
        overlap = std::max(overlap, worstOverlapIn(frame));
        for (const Pose& pose : frame.poses)
            speed += length(pose.velocity) / static_cast<double>(frame.poses.size()) / seconds;
    }
    const auto people = static_cast<double>(first.poses.size());
    fmt::print("{:<22}{:>8}{:>9.2f}{:>12.1f}{:>11.1f}{:>12.1f}{:>8.2f}\n", name, first.poses.size(),
               ready - begin, seconds / stepping, 1e6 * stepping / seconds / people, 1000 * overlap, speed);
}

} // namespace

int main() {
    fmt::print("{:<22}{:>8}{:>9}{:>12}{:>11}{:>12}{:>8}\n", "", "people", "setup s", "x real time",
               "µs/(p s)", "overlap mm", "m/s");
    measure("plaza, one thread", plaza(10'000), 20);
    measure("plaza, all threads", plaza(10'000), 20, 0);
    measure("plaza, one thread", plaza(100'000), 5);
    measure("town, one thread", town(32), 10);
    measure("doors, one thread", jams(), 30);
}
