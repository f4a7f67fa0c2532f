// How long the 3-D view takes for a picture of 1280 × 720 pixels.

#include "core/formats/studio/studio.h"
#include "core/recording/take.h"
#include "tests/benchmarks/stopwatch.h"

#include <fmt/format.h>

using namespace throng;

namespace {

constexpr std::size_t mostPlanned = 300; ///< As in the editor.

/// They cross a square with pillars, at one person to two square metres.
Scene squareOf(int people) {
    const double half = std::sqrt(people / 2.0);
    Scene scene;
    scene.actors = {
        {1, "Square", Area{rectangle(boxAround({}, 1.6 * half))}},
        {2, "East", Goal{rectangle({{1.5 * half, -half}, {1.6 * half, half}})}},
        {3, "Crowd", Crowd{.region = rectangle(boxAround({}, half)), .count = people, .intent = {{{{2}}}}}}};
    for (int i = 0; i < 16; ++i)
        scene.actors.push_back(
            {unusedId(scene), "",
             Obstacle{rectangle(boxAround(Vec2{i % 4 - 1.5, (i >> 2) - 1.5} * (half / 2), 0.3))}});
    return scene;
}

/// Of a frame, with all that the view's thread does for it.
Cost costOfAFrame(const Scene& scene, const Take& take, const shot::Shot& shot, int frames, double fps) {
    studio::Studio studio({}, mostPlanned);
    studio.build(scene, {}, {});
    const auto draw = [&](int number) {
        const Frame frame = take.frameAt(1 + number / fps);
        if (frame.poses.size() <= mostPlanned)
            studio.trails().catchUp(take, frame.time, [] { return true; });
        studio.shoot(frame, shot);
        studio.pickMap();
    };
    draw(0);
    const Cost cost = costOf([&] {
        for (int number = 1; number <= frames; ++number)
            draw(number);
    });
    return {cost.processor / frames, cost.clock / frames};
}

} // namespace

int main() {
    fmt::print("{:>8}  {:<12}{:>14}{:>12}{:>14}{:>10}\n", "People", "Seen from", "Draft, CPU ms", "Frames/s",
               "Final, CPU ms", "Peak MB");
    for (const int people : {200, 10'000, 100'000}) {
        const Scene scene = squareOf(people);
        const bool isSmall = people == 200;
        Simulation simulation(scene);
        Take take(simulation);
        take.advance(simulation, [&] { return simulation.time() < (isSmall ? 3 : 1.6); });
        const double half = std::sqrt(people / 2.0);
        for (const auto& [name, view] :
             {std::pair("above", Viewpoint{{0.6 * half, -2.4 * half}, 1.7 * half, {}, 0}),
              {"eye level", Viewpoint{{0, -half - 3}, 1.7, {}, 1.2}}}) {
            const Cost draft = costOfAFrame(scene, take, {view, 1280, 720, raster::Quality::Draft},
                                            isSmall ? 48 : 3, isSmall ? 24 : 5);
            const Cost final = costOfAFrame(scene, take, {view}, 1, 24);
            fmt::print("{:>8}  {:<12}{:>14.0f}{:>12.1f}{:>14.0f}{:>10.0f}\n", people, name,
                       1000 * draft.processor, 1 / draft.clock, 1000 * final.processor, peakMegabytes());
            std::fflush(stdout);
        }
    }
}
