#include "tests/support/crowd_scenes.h"

#include "core/scene/random_stream.h"
#include "geometry/portable_math.h"

#include <numeric>
#include <tuple>

namespace throng {

Sketch roomWithDoor(std::size_t people, double width, double thickness, std::uint64_t seed) {
    Sketch sketch;
    const double more = people > 300 ? 2 : 0; // on each side but that of the door
    sketch.area(box(-more, -more, 16, 10 + more));
    sketch.obstacle(box(10, -more, 10 + thickness, 5 - width / 2));
    sketch.obstacle(box(10, 5 + width / 2, 10 + thickness, 10 + more));
    sketch.people(scatter(people, {{0.4 - more / 2, 0.4 - more}, {9.6, 9.6 + more}}, seed),
                  {sketch.exit(box(15, 0, 16, 10))});
    return sketch;
}

Sketch twoRooms(std::size_t eachWay, double width, double length, std::uint64_t seed) {
    const double far = 8 + length;
    Sketch sketch;
    sketch.area(box(0, 0, far + 8, 8));
    sketch.obstacle(box(8, 0, far, 4 - width / 2));
    sketch.obstacle(box(8, 4 + width / 2, far, 8));
    sketch.people(scatter(eachWay, {{2, 0.5}, {7, 7.5}}, seed), {sketch.exit(box(far + 7, 0, far + 8, 8))});
    sketch.people(scatter(eachWay, {{far + 1, 0.5}, {far + 6, 7.5}}, ~seed), {sketch.exit(box(0, 0, 1, 8))});
    return sketch;
}

Sketch counterflow(std::size_t eachWay, std::uint64_t seed) {
    Sketch sketch;
    sketch.area(box(0, 0, 50, 4));
    sketch.people(scatter(eachWay, {{2, 0.3}, {22, 3.7}}, seed), {sketch.exit(box(49, 0, 50, 4))});
    sketch.people(scatter(eachWay, {{28, 0.3}, {48, 3.7}}, ~seed), {sketch.exit(box(0, 0, 1, 4))});
    return sketch;
}

Sketch crossing(std::size_t eachArm, std::uint64_t seed) {
    Sketch sketch;
    sketch.area(box(-20, -20, 20, 20));
    for (const Vec2 turn : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        const auto turned = [&](std::vector<Vec2> points) {
            for (Vec2& point : points)
                point = rotated(point, turn);
            return points;
        };
        sketch.obstacle({turned(box(2, 2, 20, 20).outline)});
        const ActorId exit = sketch.exit({turned(box(19, -2, 20, 2).outline)});
        sketch.people(turned(scatter(eachArm, {{-18, -1.7}, {-5, 1.7}}, seed + exit)), {exit});
    }
    return sketch;
}

Sketch circleSwap(int people, double radius) {
    Sketch sketch;
    for (const Vec2 place : regularPolygon({}, radius, people).outline)
        sketch.person(place, {sketch.goal(-place)});
    return sketch;
}

Sketch filledCorridor(double density) {
    Sketch sketch;
    sketch.area(box(0, 0, 140, 5));
    sketch.people(rows(density, {{0.3, 0}, {90, 5}}, density < 4.5 ? 0.03 : 0),
                  {sketch.exit(box(139, 0, 140, 5))});
    return sketch;
}

Sketch bend(const std::vector<Vec2>& starts, double width, double leg) {
    const double far = leg + width;
    Sketch sketch;
    sketch.area({{{0, 0}, {far, 0}, {far, far}, {leg, far}, {leg, width}, {0, width}}});
    sketch.people(starts, {sketch.exit(box(leg, far - 1, far, far))});
    return sketch;
}

Sketch plaza(std::size_t people) {
    const double side = std::sqrt(people);
    RandomStream dice(1);
    Sketch sketch;
    for (const Vec2 place : rows(1, {{0, 0}, {side, side}}, 0.25))
        sketch.person(place, {sketch.goal({dice.uniform(0, side), dice.uniform(0, side)})});
    return sketch;
}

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

Sketch stand(int blocks, std::size_t strollersEach) {
    Sketch sketch;
    for (int block = 0; block < blocks; ++block) {
        const double west = 16.0 * block;
        const bool hasBenches = block % 2 == 1;
        Goal goal{.shape = box(west, 0, west + 14, 24), .seats = true};
        std::vector<Vec2> starts;
        for (int row = 0; row < 20; ++row) {
            const double y = 0.8 + 1.2 * row;
            if (hasBenches)
                sketch.obstacle(box(west, y - 0.15, west + 14, y + 0.25));
            for (int seat = 0; seat < 25; ++seat) {
                goal.places.push_back({{west + 0.4 + 0.55 * seat, y}, -90});
                starts.push_back(goal.places.back().position - Vec2{0, hasBenches ? 0.4 : 0});
            }
        }
        sketch.people(starts, {sketch.add(std::move(goal))});
        const std::vector<ActorId> ends{sketch.goal({west - 40, -3}, 2), sketch.goal({west + 54, -3}, 2)};
        sketch.people(scatter(strollersEach, {{west, -5}, {west + 14, -1}}, block), ends);
    }
    return sketch;
}

Sketch maze(int size, std::uint64_t seed) {
    constexpr double cell = 1.5;
    RandomStream dice(seed);
    std::vector<std::tuple<std::uint64_t, int, bool>> walls; // east or north of a cell, in random order
    for (int index = 0; index < size * size; ++index) {
        if (index % size + 1 < size)
            walls.emplace_back(dice.bits(), index, true);
        if (index / size + 1 < size)
            walls.emplace_back(dice.bits(), index, false);
    }
    std::ranges::sort(walls);
    std::vector<int> part(size * size);
    std::iota(part.begin(), part.end(), 0);
    Sketch sketch;
    sketch.area(box(0, 0, size * cell, size * cell));
    for (const auto& [order, index, east] : walls) {
        const int here = part[index];
        const int there = part[index + (east ? 1 : size)];
        const int row = index / size;
        const Vec2 far{(index % size + 1) * cell, (row + 1) * cell};
        if (here == there)
            sketch.obstacle(rectangle(Box{far - (east ? Vec2{0, cell} : Vec2{cell, 0}), far}.grown(0.1)));
        std::replace(part.begin(), part.end(), there, here);
    }
    return sketch;
}

Sketch busyHall(double rateEachWay, double width) {
    Sketch sketch;
    const double half = width / 2;
    const ActorId east = sketch.exit(box(19, -half, 20, half));
    const ActorId west = sketch.exit(box(-20, -half, -19, half));
    sketch.add(
        Source{.region = box(-18, 1 - half, -16, half - 1), .rate = rateEachWay, .intent = {{{{east}}}}},
        "East");
    sketch.add(Source{.region = box(16, 1 - half, 18, half - 1), .rate = rateEachWay, .intent = {{{{west}}}}},
               "West");
    sketch.area(box(-20, -half, 20, half));
    sketch.obstacle(box(-0.5, 2.5, 0.5, 3.5));
    return sketch;
}

} // namespace throng
