#include "app/scene_run.h"

#include "app/argument.h"
#include "core/formats/assignment.h"
#include "core/scene/duration.h"

#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <set>

namespace throng {
namespace {

constexpr int mostThreads = 1024;

std::atomic<bool> interrupted = false;

void noteInterrupt(int /*signal*/) {
    interrupted = true;
    std::signal(SIGINT, SIG_DFL);
}

std::filesystem::path resolved(const std::filesystem::path& path) {
    std::error_code failure;
    const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, failure), failure);
    return failure ? path : real;
}

} // namespace

std::vector<Option> describe(SceneOptions& given) {
    return {
        {"SCENE", "", "A .throng file", &given.scene},
        {"--duration", "S", "Seconds to simulate (default: until everyone is done)", &given.duration},
        {"--seed", "N", "Another number gives another take", &given.seed},
        {"--threads", "N", "How many threads to use (default: all cores)", &given.threads},
        {"--set", "KEY=VALUE", "Change settings.NAME or ACTOR.PROPERTY for this run", &given.assignments}};
}

LoadedScene loadScene(const SceneOptions& options) {
    if (options.threads < 0 || options.threads > mostThreads)
        throw InputError(fmt::format("--threads must be from 0 (all cores) to {}", mostThreads));
    useThreads(options.threads);
    LoadedScene loaded = loadScene(std::filesystem::path(options.scene));
    const auto apply = [&](std::string_view flag, const std::string& prefix, const std::string& argument) {
        Argument(flag, argument).blame([&] { applyAssignment(loaded.scene, prefix + argument); });
    };
    for (const std::string& assignment : options.assignments)
        apply("--set", "", assignment);
    if (options.duration)
        apply("--duration", "settings.duration=", *options.duration);
    if (options.seed)
        apply("--seed", "settings.seed=", *options.seed);
    return loaded;
}

void refuseClashes(std::span<const std::string> targets, const std::string& scene) {
    std::set<std::filesystem::path> seen;
    for (const std::string& target : targets) {
        if (resolved(target) == resolved(scene))
            throw InputError(target + " is the scene itself, and would be overwritten");
        if (!seen.insert(resolved(target)).second)
            throw InputError(target + " is given twice");
    }
}

InterruptGuard::InterruptGuard() : _previous(std::signal(SIGINT, noteInterrupt)) {}

InterruptGuard::~InterruptGuard() {
    std::signal(SIGINT, _previous);
    interrupted = false;
}

bool InterruptGuard::hasFired() {
    return interrupted;
}

Ending runToEnd(Simulation& simulation, const std::function<void(const Simulation&)>& visit) {
    const bool timed = fixedDurationOf(simulation.scene()).has_value();
    const double limit = timeLimitOf(simulation.scene());
    for (; !interrupted; simulation.step()) {
        if (visit)
            visit(simulation);
        if (!timed && simulation.finished())
            return Ending::Finished;
        if (simulation.time() >= limit - sameMoment)
            return timed ? Ending::Finished : Ending::GaveUp;
    }
    return Ending::Stopped;
}

} // namespace throng
