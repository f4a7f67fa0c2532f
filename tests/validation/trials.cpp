// trials FOLDER: runs the RiMEA tests, and writes the speed and door curves to
// FOLDER/curves.csv.

#include "core/scene/actor_parts.h"
#include "core/scene/random_stream.h"
#include "tests/support/building_scenes.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/measured_crowds.h"
#include "tests/support/referee.h"

#include <fmt/format.h>
#include <fmt/os.h>
#include <fmt/ranges.h>

using namespace throng;

namespace {

int failures = 0;

void verdict(int test, bool holds, const std::string& result) {
    fmt::print("RiMEA {:<2} {}  {}\n", test, holds ? "holds" : "FAILS", result);
    failures += holds ? 0 : 1;
}

/// The seconds until all have arrived; infinite if anything went wrong.
double clearingTime(Referee& referee) {
    return referee.play(1200).faults().empty() ? referee.simulation.time() : infinity;
}

double clearingTime(const Sketch& sketch) {
    Referee referee(sketch.scene);
    return clearingTime(referee);
}

Sketch corridor(double length, double width, const std::vector<Vec2>& starts) {
    Sketch sketch;
    sketch.area(box(0, 0, length + 1, width));
    sketch.people(starts, {sketch.exit(box(length, 0, length + 1, width))});
    return sketch;
}

/// A wall along x at this y, with a 1 m door from each of `doors` on.
void addWall(Sketch& sketch, double y, double length, const std::vector<double>& doors) {
    double from = 0;
    for (const double door : doors) {
        sketch.obstacle(box(from, y, door, y + 0.2));
        from = door + 1;
    }
    sketch.obstacle(box(from, y, length, y + 0.2));
}

void walkingSpeed() {
    Sketch sketch = corridor(41, 2, {{1, 1}});
    sketch.scene.actors.back().as<Agent>()->maxSpeed = 1.33;
    const double seconds = clearingTime(sketch);
    verdict(1, seconds >= 26 && seconds <= 34, fmt::format("{:.1f} s", seconds));
}

/// A flight of 10 m along its incline. The walker's speed on it is that of Weidmann's tables.
void speedOnStairs() {
    for (const bool up : {true, false}) {
        const double rise = 10 / std::sqrt(1 + squared(5.8 / 3.4));
        const double run = rise * 5.8 / 3.4;
        Sketch sketch;
        const ActorId low = sketch.addLevel(0, box(-3, 0, 0, 2));
        const ActorId high = sketch.addLevel(rise, box(run, 0, run + 3, 2));
        sketch.add(linkAlongX(low, 0, high, run, 0, 2));
        sketch.level = up ? high : low;
        const ActorId goal = sketch.goal({up ? run + 2 : -2, 1});
        sketch.level = up ? low : high;
        sketch.person({up ? -2 : run + 2, 1}, {goal});
        Referee referee(sketch.scene);
        const bool sound = clearingTime(referee) < infinity;
        const double speed = run / std::abs(referee.crossings({{run, 0}, {run, 2}}).at(0) -
                                            referee.crossings({{0, 0}, {0, 2}}).at(0));
        const double expected = up ? 0.61 : 0.69;
        verdict(up ? 2 : 3, sound && std::abs(speed / expected - 1) < 0.05,
                fmt::format("{:.3f} m/s in plan, against {}", speed, expected));
    }
}

/// 448 people on three storeys, with the walking speed as the parameter.
void parameterStudy() {
    std::vector<double> seconds;
    for (const double speed : {0.75, 1.0, 1.25, 1.5}) {
        Sketch sketch = tower(2, 150, 1, 2);
        sketch.level = firstLevelOf(sketch.scene);
        sketch.people(scatter(148, {{-21, 0.5}, {-2, 13.5}}),
                      sketch.scene.actors.back().as<Agent>()->intent.goals.front().anyOf);
        for (Actor& actor : sketch.scene.actors)
            if (auto* agent = actor.as<Agent>())
                agent->maxSpeed = speed;
        seconds.push_back(clearingTime(sketch));
    }
    verdict(8, seconds.front() < infinity && std::ranges::is_sorted(seconds, std::greater{}),
            fmt::format("{:.0f} s at 0.75, 1, 1.25 and 1.5 m/s", fmt::join(seconds, ", ")));
}

/// A room, a corridor of 12 by 2 m, and a stair of 3 by 2 m that leads up.
void jamBeforeStair() {
    Sketch sketch;
    const ActorId low = sketch.addLevel(
        0, Polygon{{{0, 0}, {8, 0}, {8, 1.5}, {20, 1.5}, {20, 3.5}, {8, 3.5}, {8, 5}, {0, 5}}});
    sketch.add(linkAlongX(low, 20, sketch.addLevel(1.76, box(23, 1.5, 26, 3.5)), 23, 1.5, 3.5));
    const ActorId exit = sketch.exit(box(25, 1.5, 26, 3.5));
    sketch.level = low;
    std::vector<Vec2> places = rows(4.2, {{0.25, 0.25}, {7.9, 4.9}}, 0);
    places.resize(std::min<std::size_t>(150, places.size()));
    sketch.people(places, {exit});
    Referee referee(sketch.scene);
    std::ptrdiff_t most = 0;
    while (!referee.simulation.finished() && referee.simulation.time() < 600)
        most = std::max(most,
                        std::ranges::count_if(referee.play(1).simulation.frame().poses, [](const Pose& pose) {
                            return pose.position.x > 17 && pose.position.x < 20;
                        }));
    const double density = static_cast<double>(most) / 6;
    verdict(
        13, referee.faults().empty() && density > 2.5,
        fmt::format("{} people; up to {:.1f} persons/m² at the foot of the stair", places.size(), density));
}

void stairFlows() {
    for (const double width : {1.2, 2.0, 3.0})
        for (const bool up : {true, false})
            fmt::print("stair of {:.1f} m, {}: {:.2f} persons/(m s)\n", width, up ? "up" : "down",
                       Referee(crowdOnStair(width, up).scene).play().flowPast(1.7) / width);
}

void speedByDensity(fmt::ostream& curves) {
    double worst = 0;
    for (const double density : {0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0}) {
        const double speed = speedInCorridor(density);
        curves.print("corridor,{},{:.3f}\n", density, speed);
        if (density <= densestBound)
            worst = std::max(worst, std::abs(speed - weidmannsSpeed(density)));
    }
    verdict(4, worst <= speedBound,
            fmt::format("at most {:.3f} m/s from Weidmann's curve up to {} persons/m²", worst, densestBound));
}

void delays() {
    Sketch sketch;
    sketch.area(box(0, 0, 8, 7));
    addWall(sketch, 5, 8, {3.5});
    const ActorId exit = sketch.exit(box(0, 6, 8, 7));
    double delay = 0;
    for (const Vec2 place : scatter(10, {{0.5, 0.5}, {7.5, 3}}, 1, 1))
        sketch.person(place, {exit}).intent.startTime = delay += 10;
    Referee referee(sketch.scene);
    double worst = clearingTime(referee) < infinity ? 0 : infinity;
    delay = 0;
    for (const Referee::Track& track : referee.tracks) {
        const auto moving =
            std::ranges::find_if(track.positions, [&](Vec2 at) { return at != track.positions[0]; });
        const auto stepsStill = static_cast<double>(moving - track.positions.begin() - 1);
        worst = std::max(worst, std::abs(track.start + stepsStill * Simulation::stepSeconds - (delay += 10)));
    }
    verdict(5, worst < 0.1, fmt::format("the latest start is {:.2f} s off", worst));
}

void roundACorner() {
    Referee referee(bend(scatter(20, {{0.3, 0.3}, {6, 1.7}}), 2, 10).scene);
    const double seconds = clearingTime(referee);
    verdict(
        6, seconds < infinity,
        fmt::format("out in {:.1f} s, at most {:.1f} mm into a wall", seconds, 1000 * referee.deepestInWall));
}

void speedsByAge() {
    RandomStream dice(1);
    Sketch sketch;
    const ActorId exit = sketch.exit(box(40, -1, 41, 150));
    std::vector<double> drawn;
    for (int person = 0; person < 50; ++person) {
        const double age = dice.uniform(20, 70);
        drawn.push_back(
            (age < 50 ? std::lerp(1.6, 1.4, (age - 20) / 30) : std::lerp(1.4, 1.07, (age - 50) / 20)) +
            dice.uniform(-0.45, 0.45));
        sketch.person({0, 3.0 * person}, {exit}).maxSpeed = drawn.back();
    }
    Referee referee(sketch.scene);
    referee.play();
    double worst = 0;
    for (std::size_t person = 0; person < drawn.size(); ++person) {
        const auto& at = referee.tracks[person].positions;
        worst = std::max(worst, std::abs(distance(at[40], at[240]) / 10 / drawn[person] - 1));
    }
    verdict(7, worst < 0.01, fmt::format("walked speeds are within {:.2f}% of those drawn", 100 * worst));
}

/// A hall of 30 by 20 m with doors in its north wall, and perhaps in its south wall too, for all to choose
/// from.
Sketch hall(const std::vector<double>& doors, bool bothSides, const Box& filled) {
    Sketch sketch;
    sketch.area(box(0, bothSides ? -3 : 0, 30, 23));
    addWall(sketch, 20, 30, doors);
    if (bothSides)
        addWall(sketch, -0.2, 30, doors);
    std::vector<ActorId> exits;
    for (const double door : doors) {
        exits.push_back(sketch.exit(box(door - 0.5, 21.5, door + 1.5, 22.5)));
        if (bothSides)
            exits.push_back(sketch.exit(box(door - 0.5, -2.5, door + 1.5, -1.5)));
    }
    for (const Vec2 place : scatter(1000, filled))
        sketch.person(place).intent.goals = {{exits}};
    return sketch;
}

void halfTheDoors() {
    const Box filled{{0.5, 0.5}, {29.5, 19.5}};
    const double four = clearingTime(hall({7, 22}, true, filled));
    const double two = clearingTime(hall({7, 22}, false, filled));
    verdict(9, std::abs(two / four - 2) < 0.25,
            fmt::format("{:.0f} s by four doors, {:.0f} s by two: {:.2f} times", four, two, two / four));
}

void assignedExits() {
    Sketch sketch;
    sketch.area(box(0, 0, 18, 11.4));
    const std::vector<double> doors{1, 4, 7, 10, 13, 16};
    addWall(sketch, 5, 18, doors);
    addWall(sketch, 6.2, 18, doors);
    const ActorId exits[] = {sketch.exit(box(0, 5.2, 0.5, 6.2)), sketch.exit(box(17.5, 5.2, 18, 6.2))};
    for (const double x : {3, 6, 9, 12, 15}) {
        sketch.obstacle(box(x - 0.1, 0, x + 0.1, 5));
        sketch.obstacle(box(x - 0.1, 6.4, x + 0.1, 11.4));
    }
    const auto exitOf = [](std::size_t person) { return person / 2 % 6 < 4 ? 0 : 1; };
    for (std::size_t person = 0; person < 23; ++person)
        sketch.person({doors[person / 2 % 6] + static_cast<double>(person % 2), person < 12 ? 2.5 : 9},
                      {exits[exitOf(person)]});
    Referee referee(sketch.scene);
    const bool sound = clearingTime(referee) < infinity;
    int right = 0;
    for (std::size_t person = 0; person < 23; ++person)
        right += (referee.tracks[person].positions.back().x > 9 ? 1 : 0) == exitOf(person) ? 1 : 0;
    verdict(10, sound && right == 23, fmt::format("{} of 23 use their exit", right));
}

void choiceOfExit() {
    Referee referee(hall({21, 27}, false, {{0.3, 0.3}, {19, 19.7}}).scene);
    const double seconds = clearingTime(referee);
    const auto further = std::ranges::count_if(
        referee.tracks, [](const Referee::Track& track) { return track.positions.back().x > 25; });
    verdict(11, seconds < infinity && further > 0 && further < 500,
            fmt::format("{} take the nearer door and {} the further, in {:.0f} s", 1000 - further, further,
                        seconds));
}

void twoBottlenecks() {
    Sketch sketch;
    sketch.area(box(0, 0, 28, 10));
    for (const Polygon& wall :
         {box(10, 0, 15, 4.5), box(10, 5.5, 15, 10), box(25, 0, 25.2, 4.5), box(25, 5.5, 25.2, 10)})
        sketch.obstacle(wall);
    sketch.people(scatter(150, {{0.3, 0.3}, {6, 9.7}}), {sketch.exit(box(27, 0, 28, 10))});
    Referee referee(sketch.scene);
    std::ptrdiff_t longest[2] = {};
    for (referee.play(5); !referee.simulation.finished() && referee.simulation.time() < 600; referee.play(1))
        for (const int room : {0, 1})
            longest[room] = std::max(
                longest[room], std::ranges::count_if(referee.simulation.frame().poses, [&](const Pose& pose) {
                    return (pose.position.x > 15) == (room == 1) && length(pose.velocity) < 0.4;
                }));
    verdict(12, referee.faults().empty() && longest[0] > 50 && longest[1] < 5,
            fmt::format("at most {} queue in the first room and {} in the second", longest[0], longest[1]));
}

void largeBend() {
    const std::vector<Vec2> starts = scatter(500, {{0.3, 0.3}, {12, 19.7}});
    const double inner = clearingTime(corridor(44, 20, starts));
    const double bent = clearingTime(bend(starts, 20, 22.5));
    const double outer = clearingTime(corridor(75.4, 20, starts));
    verdict(15, inner < bent && bent < outer,
            fmt::format("{:.0f} s short, {:.0f} s round the bend, {:.0f} s long", inner, bent, outer));
}

void doorFlows(fmt::ostream& curves) {
    for (const double width : {0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.6, 2.0, 2.5, 3.0, 3.6, 4.0}) {
        const auto flows = flowsThroughDoor(width);
        for (const double flow : flows)
            curves.print("door,{},{:.3f}\n", width, flow);
        const bool holds = matchesLaboratory(width, flows);
        fmt::print("door of {:.1f} m: {:.2f} persons/s{}\n", width, (flows[0] + flows[1] + flows[2]) / 3,
                   holds ? "" : ", which FAILS to match the laboratory");
        failures += holds ? 0 : 1;
    }
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        fmt::print(stderr, "Usage: trials FOLDER\n");
        return 2;
    }
    fmt::ostream curves = fmt::output_file(std::string(argv[1]) + "/curves.csv");
    curves.print("curve,x,y\n");
    walkingSpeed();
    speedOnStairs();
    speedByDensity(curves);
    for (const auto trial : {delays, roundACorner, speedsByAge, parameterStudy, halfTheDoors, assignedExits,
                             choiceOfExit, twoBottlenecks, jamBeforeStair, largeBend, stairFlows})
        trial();
    doorFlows(curves);
    return failures == 0 ? 0 : 1;
}
