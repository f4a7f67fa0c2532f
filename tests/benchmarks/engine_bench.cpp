// What a person costs for each simulated second, with the overlap and progress that make that count, beside
// DetourCrowd if that is installed. Usage: engine_bench [SECONDS] [ROW]...

#include "tests/benchmarks/stopwatch.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

#ifdef THRONG_HAS_DETOUR
#include "tests/benchmarks/detour_crowd.h"
#endif

#include <fmt/format.h>
#include <hwy/targets.h>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <map>

using namespace throng;

namespace {

/// Ten rooms of 10 by 10 m, each with 200 people, a door 1 m wide and an exit 5 m beyond.
Sketch doors() {
    Sketch sketch;
    sketch.area(box(0, 0, 16, 110));
    for (int room = 0; room < 10; ++room) {
        const double y = 11.0 * room;
        sketch.obstacle(box(0, y + 10, 16, y + 11));
        sketch.obstacle(box(10, y, 10.2, y + 4.5));
        sketch.obstacle(box(10, y + 5.5, 10.2, y + 10));
        sketch.people(scatter(200, {{0.4, y + 0.4}, {9.6, y + 9.6}}, room),
                      {sketch.exit(box(15, y, 16, y + 10))});
    }
    return sketch;
}

template <std::size_t People>
Sketch plazaOf() {
    return plaza(People);
}

Sketch townOf1024() {
    return town(32);
}

Sketch livelyPlaza() {
    Sketch sketch = plaza(10'000);
    for (Actor& actor : sketch.scene.actors)
        if (auto* agent = actor.as<Agent>())
            agent->kind = "adult";
    return sketch;
}

struct Result {
    double people = 0;
    double setup = 0;
    double timesRealTime = 0;
    double cost = 0; ///< Seconds for each person present and simulated second.
    double overlap = 0;
    double progress = 0; ///< Metres a second, as the crow flies.
    double megabytes = 0;
};

struct Row {
    std::string name;
    Result (*play)(const Row&);
    Sketch (*sketch)();
    int seconds = 10;
    std::string against = {};
    int threads = 1;
    std::int64_t instructionSet = 0; ///< One of Highway's targets, or 0 for the best.

    double secondsIn(Cost cost) const { return threads == 1 ? cost.processor : cost.clock; }
};

/// The middle of each one's goal.
std::vector<Vec2> targetsIn(const Frame& frame) {
    std::vector<Vec2> targets;
    targets.reserve(frame.poses.size());
    for (const Pose& pose : frame.poses) {
        const auto& shape = frame.scene->actors[pose.goal - 1].as<Goal>()->shape;
        const auto* circle = std::get_if<Circle>(&shape);
        targets.push_back(circle != nullptr ? circle->centre
                                            : boundsOf(std::get<Polygon>(shape).outline).centre());
    }
    return targets;
}

double metresToGo(const Frame& frame, const std::vector<Vec2>& targets) {
    double metres = 0;
    for (const Pose& pose : frame.poses)
        metres += distance(pose.position, targets[pose.member]);
    return metres;
}

/// Looks at the crowd once a second, outside the time that is taken.
template <class Engine>
Result watch(Engine& engine, const std::vector<Vec2>& targets, const Row& row) {
    Result result{static_cast<double>(targets.size())};
    const double atFirst = metresToGo(engine.frame(), targets);
    double stepping = 0;
    double personSeconds = 0;
    for (int second = 0; second < row.seconds; ++second) {
        stepping += row.secondsIn(costOfASecondOf(engine));
        const Frame frame = engine.frame();
        personSeconds += static_cast<double>(frame.poses.size());
        result.overlap = std::max(result.overlap, worstOverlapIn(frame));
        result.progress = (atFirst - metresToGo(frame, targets)) / result.people / row.seconds;
    }
    result.timesRealTime = row.seconds / stepping;
    result.cost = stepping / personSeconds;
    return result;
}

Result inThrong(const Row& row) {
    useThreads(row.threads);
    hwy::SetSupportedTargetsForTest(row.instructionSet);
    Scene scene = row.sketch().scene;
    std::unique_ptr<Simulation> simulation;
    const Cost setup = costOf([&] { simulation = std::make_unique<Simulation>(std::move(scene)); });
    simulation->step();
    const double megabytes = peakMegabytes(); // before looking adds memory of its own
    Result result = watch(*simulation, targetsIn(simulation->frame()), row);
    result.megabytes = megabytes;
    result.setup = row.secondsIn(setup);
    return result;
}

#ifdef THRONG_HAS_DETOUR
Result inDetour(const Row& row) {
    const Frame start = Simulation(row.sketch().scene).frame();
    const std::vector<Vec2> targets = targetsIn(start);
    DetourCrowd crowd(start, targets);
    return watch(crowd, targets, row);
}
#endif

/// In a process of its own, so that the peak of memory is that row's.
std::optional<Result> playApart(const Row& row) {
    void* shared = mmap(nullptr, sizeof(Result), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return std::nullopt;
    std::fflush(stdout);
    if (fork() == 0) {
        new (shared) Result(row.play(row));
        _exit(0);
    }
    int status = 1;
    wait(&status);
    const Result result = *static_cast<const Result*>(shared);
    munmap(shared, sizeof(Result));
    return status == 0 ? std::optional(result) : std::nullopt;
}

std::vector<Row> allRows() {
    std::vector<Row> rows{
#ifdef THRONG_HAS_DETOUR
        {"detour-plaza", inDetour, plazaOf<10'000>},
        {"detour-town", inDetour, townOf1024},
        {"detour-doors", inDetour, doors, 30},
#endif
        {"plaza", inThrong, plazaOf<10'000>, 10, "detour-plaza"},
        {"town", inThrong, townOf1024, 10, "detour-town"},
        {"doors", inThrong, doors, 30, "detour-doors"},
        {"plaza-lively", inThrong, livelyPlaza, 10, "plaza"},
        {"plaza-2", inThrong, plazaOf<10'000>, 10, "plaza", 2},
        {"doors-2", inThrong, doors, 30, "doors", 2},
        {"plaza-100k", inThrong, plazaOf<100'000>, 10, "plaza"},
        {"plaza-100k-2", inThrong, plazaOf<100'000>, 10, "plaza-100k", 2},
        {"plaza-1m", inThrong, plazaOf<1'000'000>, 10, "plaza-100k"},
    };
    // What other machines run, which the rows above would never show to be slow.
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (const std::int64_t target : std::span(targets).subspan(1))
        rows.push_back({fmt::format("plaza-{}", hwy::TargetName(target)), inThrong, plazaOf<10'000>, 10,
                        "plaza", 1, target});
    return rows;
}

/// Those that the arguments name, or all. None if an argument is neither a row nor a number of seconds.
std::vector<Row> rowsFor(std::span<char*> arguments) {
    const std::vector<Row> all = allRows();
    std::vector<Row> rows;
    long seconds = 0;
    for (const char* argument : arguments) {
        if (const auto named = std::ranges::find(all, argument, &Row::name); named != all.end())
            rows.push_back(*named);
        else if (seconds = std::strtol(argument, nullptr, 10); seconds <= 0)
            return {};
    }
    if (rows.empty())
        rows = all;
    for (Row& row : rows)
        row.seconds = seconds > 0 ? static_cast<int>(seconds) : row.seconds;
    return rows;
}

/// A short run is at the mercy of whatever else the machine does, so it is repeated for five seconds.
std::optional<Result> medianOf(const Row& row) {
    std::vector<Result> results;
    double spent = 0;
    while (spent < 5) {
        const std::optional<Result> result = playApart(row);
        if (!result)
            return std::nullopt;
        results.push_back(*result);
        spent += row.seconds / result->timesRealTime;
    }
    std::ranges::sort(results, {}, &Result::cost);
    return results[results.size() / 2];
}

} // namespace

int main(int count, char** arguments) {
    const std::vector<Row> rows = rowsFor({arguments + 1, arguments + count});
    if (rows.empty()) {
        fmt::print(stderr, "Usage: engine_bench [SECONDS] [ROW]...\nRows:");
        for (const Row& row : allRows())
            fmt::print(stderr, " {}", row.name);
        fmt::print(stderr, "\n");
        return 2;
    }
#ifndef THRONG_HAS_DETOUR
    fmt::print("Install librecast-dev and configure again to compare with DetourCrowd.\n");
#endif
    const auto ifKnown = [](double value, int digits) {
        return value > 0 ? fmt::format("{:.{}f}", value, digits) : "";
    };
    fmt::print("{:<13}{:>8}{:>8}{:>9}{:>9}{:>13}{:>10}{:>12}{:>14}\n", "", "people", "threads", "setup s",
               "peak MB", "x real time", "µs/(p s)", "overlap mm", "progress m/s");
    std::map<std::string, double> costs;
    for (const Row& row : rows) {
        const std::optional<Result> result = medianOf(row);
        if (!result) {
            fmt::print(stderr, "{} did not run to its end\n", row.name);
            return 1;
        }
        costs[row.name] = result->cost;
        fmt::print("{:<13}{:>8.0f}{:>8}{:>9}{:>9}{:>13.2f}{:>10.2f}{:>12.1f}{:>14.2f}", row.name,
                   result->people, row.threads, ifKnown(result->setup, 2), ifKnown(result->megabytes, 0),
                   result->timesRealTime, 1e6 * result->cost, 1000 * result->overlap, result->progress);
        if (costs.contains(row.against))
            fmt::print("  {:.2f} times as fast as {}", costs[row.against] / result->cost, row.against);
        fmt::print("\n");
    }
}
