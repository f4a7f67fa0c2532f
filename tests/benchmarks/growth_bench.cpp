// What ten times as much of one thing costs, on one thread and in processor time, with the opening.

#include "core/scene/random_stream.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/support/crowd_scenes.h"

#include <fmt/format.h>

using namespace throng;

namespace {

/// So many points in rows, from the origin up and to the right.
std::vector<Vec2> lattice(int count, double spacing) {
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    std::vector<Vec2> points(count);
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        points[i] = Vec2{i % columns + 0.5, row + 0.5} * spacing;
    }
    return points;
}

/// 200 people cross a field of booths, whose doors each switch four times a minute.
Sketch booths(int count) {
    Sketch sketch;
    RandomStream dice(1);
    const std::vector<Vec2> corners = lattice(count, 6);
    for (const Vec2 corner : corners) {
        sketch.obstacle(box(corner.x, corner.y + 1.2, corner.x + 2, corner.y + 2.5));
        Door door{{corner, corner + Vec2{0, 1.2}}};
        for (const double from : {0, 15, 30, 45})
            door.switches.push_back(dice.uniform(from, from + 14));
        sketch.add(door);
    }
    const Box field = boundsOf(corners);
    sketch.people(scatter(200, {{-16, 0}, {-2, 16}}), {sketch.goal({field.high.x + 90, field.centre().y})});
    return sketch;
}

Sketch seats(int count) {
    Sketch sketch;
    const double side = std::sqrt(count) + 1;
    Goal goal{.shape = box(0, 0, side, side), .seats = true};
    for (const Vec2 place : lattice(count, 1))
        goal.places.push_back({place});
    sketch.add(
        Crowd{.region = box(-side - 2, 0, -2, side), .count = count, .intent = {{{{sketch.add(goal)}}}}});
    return sketch;
}

Sketch holes(int count) {
    Sketch sketch;
    const double side = 3 * std::sqrt(count) + 4;
    Polygon area = box(0, 0, side, side);
    for (const Vec2 middle : lattice(count, 3))
        area.holes.push_back(regularPolygon(middle, 0.6, 5).outline);
    sketch.area(std::move(area));
    sketch.person({0.4, 0.4}, {sketch.goal({side - 0.5, side - 0.5})});
    return sketch;
}

void compare(const char* name, Sketch (*sketchOf)(int), int few, int seconds) {
    const auto costWith = [&](int count) {
        const Scene scene = sketchOf(count).scene;
        return costOf([&] {
                   for (Simulation simulation(scene); simulation.time() < seconds;)
                       simulation.step();
               })
            .processor;
    };
    const double before = costWith(few);
    const double after = costWith(10 * few);
    fmt::print("{:<16}{:>8}{:>8.2f}{:>8}{:>8.2f}{:>8.1f}\n", name, few, before, 10 * few, after,
               after / before);
}

} // namespace

int main() {
    useThreads(1);
    fmt::print("{:<16}{:>8}{:>8}{:>8}{:>8}{:>8}\n", "", "few", "s", "many", "s", "ratio");
    compare("switching doors", booths, 30, 60);
    compare(
        "blocks of a town", [](int count) { return town(static_cast<int>(std::lround(std::sqrt(count)))); },
        490, 20);
    compare("seats", seats, 2000, 30);
    compare("holes", holes, 2000, 1);
}
