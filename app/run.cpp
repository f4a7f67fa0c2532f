#include "app/measuring.h"
#include "app/scene_run.h"
#include "core/formats/decimals.h"
#include "core/formats/json.h"
#include "core/recording/frame_sampler.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/duration.h"

#include <fmt/format.h>

#include <set>

namespace throng {
namespace {

struct RunOptions {
    SceneOptions scene;
    ExportFlags exports;
    MeasuringOptions measuring;
};

/// One line on how a run stands, in words that suit who is in it.
class Summary {
public:
    explicit Summary(const Scene& scene) {
        std::set<Likeness> likenesses;
        for (const Actor& actor : scene.actors) {
            const auto* agent = actor.as<Agent>();
            _hasGoals = _hasGoals || (stackOf(actor) != nullptr && !stackOf(actor)->empty()) ||
                        (agent != nullptr && !agent->path.empty());
            if (agent != nullptr)
                likenesses.insert(profileNamed(agent->kind, scene.profiles).likeness);
            else if (const auto* mix = mixOf(actor))
                for (const Profile* profile : profilesIn(*mix, scene))
                    likenesses.insert(profile->likeness);
        }
        if (likenesses == std::set{Likeness::Ball})
            _noun = {"ball", "balls"};
        else if (!likenesses.empty() && likenesses != std::set{Likeness::Person})
            _noun = {"agent", "agents"};
    }

    std::string of(const Report& report) const {
        const std::string everyone = counted(report.people, _noun.first, _noun.second);
        std::string line = fmt::format("{:.1f} s simulated, ", report.simulatedSeconds);
        line += _hasGoals ? fmt::format("{} of {} arrived", report.arrived, everyone)
                          : everyone + ", " + counted(report.collisions, "collision", "collisions");
        for (const auto& [count, word] : {std::pair{report.unreachable.size(), "cannot"},
                                          {report.stuck.size(), "stuck"},
                                          {report.unserved.size(), "unserved"},
                                          {report.waitingToEnter, "waiting to enter"},
                                          {report.injured, "injured"},
                                          {report.dead, "dead"}})
            if (count > 0)
                line += fmt::format(", {} {}", count, word);
        return line;
    }

private:
    bool _hasGoals = false;
    std::pair<std::string_view, std::string_view> _noun{"person", "people"};
};

std::vector<std::string> targetsOf(const RunOptions& options) {
    std::vector<std::string> targets = options.exports.outputs;
    for (const std::string& output : targets)
        exportFormatOf(output);
    std::ranges::move(options.measuring.targets(), std::back_inserter(targets));
    return targets;
}

/// Those that hold a single level.
std::vector<std::string> flatTargetsOf(const RunOptions& options) {
    std::vector<std::string> targets = options.exports.outputs;
    std::erase_if(targets, [&](const std::filesystem::path& output) {
        const ExportFormat& format = exportFormatOf(output);
        return !format.isFlat() || (options.exports.camera && format.takesCamera());
    });
    std::ranges::move(options.measuring.heatMapFiles(), std::back_inserter(targets));
    return targets;
}

[[noreturn]] void refuseRange(std::string_view flag, double time, double end) {
    throw InputError(fmt::format("{} {}: the run ends before that, at {} s", flag, time, decimal<2>(end)));
}

/// The end of the range is that of the run too, unless --duration says otherwise.
void fitRunToRange(Scene& scene, const ExportRequest& request, const SceneOptions& options) {
    if (request.to && !options.duration)
        scene.settings.duration = request.to;
    const double end = fixedDurationOf(scene).value_or(infinity);
    if (request.to > end)
        refuseRange("--to", *request.to, end);
    if (request.from > end)
        refuseRange("--from", request.from, end);
}

/// One for each rate at which the exports want frames.
std::vector<FrameSampler> samplersFor(std::vector<Export>& exports, double from, double to) {
    std::set<double> rates;
    for (const Export& file : exports)
        rates.insert(file.sampleRate());
    std::vector<FrameSampler> samplers;
    samplers.reserve(rates.size());
    for (const double rate : rates)
        samplers.emplace_back(from, to, rate, [&exports, rate](const Frame& frame) {
            for (Export& file : exports)
                if (file.sampleRate() == rate)
                    file.add(frame);
            return !InterruptGuard::hasFired();
        });
    return samplers;
}

/// For the exports that have bodies. False once they need no more.
bool followStep(std::vector<Export>& exports, const Simulation& simulation, double to) {
    if (simulation.time() > lastStepTimeToForesee(to) + sameMoment ||
        std::ranges::none_of(exports, &Export::needsSteps))
        return false;
    const Frame frame = simulation.frame();
    for (Export& file : exports)
        if (simulation.time() > lastStepTimeFor(to) + sameMoment)
            file.foresee(frame);
        else
            file.follow(frame);
    return true;
}

/// Feet are planned ahead, so a copy of the run goes on for a little while.
void foreseePastEnd(std::vector<Export>& exports, const Simulation& ended, double to) {
    if (std::ranges::none_of(exports, &Export::needsSteps))
        return;
    Simulation simulation = ended;
    simulation.step();
    while (!InterruptGuard::hasFired() && followStep(exports, simulation, std::min(to, ended.time())))
        simulation.step();
}

/// In a run of its own.
void findWhoIsSeen(Simulation simulation, Sightings& sightings, double from, double to) {
    simulation.runToEnd([&](const Simulation& now) {
        if (now.time() > from - Simulation::stepSeconds)
            sightings.add(now.frame());
        return now.time() < to && !InterruptGuard::hasFired();
    });
}

void simulate(Simulation& simulation, const std::function<void(const Simulation&)>& record,
              Console& console) {
    const std::optional<double> duration = fixedDurationOf(simulation.scene());
    const Summary summary(simulation.scene());
    simulation.runToEnd([&](const Simulation& now) {
        record(now);
        if (console.progressIsDue())
            console.showProgress((duration ? fmt::format("{:.0f}%: ", 100 * now.time() / *duration) : "") +
                                 summary.of(now.report()));
        return !InterruptGuard::hasFired();
    });
}

/// Unless the reason is plain.
void tellWhyItEnded(const Simulation& simulation, Console& console) {
    const Scene& scene = simulation.scene();
    std::string reason;
    if (simulation.ending() == Ending::NoProgress) {
        reason = "though not everyone is done";
    } else if (simulation.ending() == Ending::Endless) {
        const auto endless = std::ranges::find(scene.actors, scheduleOf(scene).endless, &Actor::id);
        reason = "as all who can finish have, and " + inQuotes(endless->name) + " would go on for ever";
    }
    if (!reason.empty())
        console.warning(fmt::format("the run stops at {:.1f} s, {}; --duration sets another length",
                                    simulation.time(), reason));
}

/// Those that were not there at the start.
std::vector<Problem> laterProblems(const Simulation& simulation, const std::vector<Problem>& atStart) {
    std::set<std::string_view> told;
    for (const Problem& problem : atStart)
        told.insert(problem.message);
    std::vector<Problem> problems = simulation.problems();
    std::erase_if(problems, [&](const Problem& problem) { return told.contains(problem.message); });
    return problems;
}

void commit(Export& file, const std::string& name, Console& console) {
    if (console.progressIsDue())
        console.showProgress("writing " + name);
    file.commit();
    console.out() << "wrote " << name << '\n';
    for (const std::string& warning : file.warnings())
        console.warning(warning);
}

ExitStatus run(const RunOptions& options, Console& console) {
    const std::vector<std::string> targets = targetsOf(options);
    LoadedScene loaded = loadScene(options.scene);
    refuseClashes(targets, loaded.scene, options.scene.scene);
    ExportRequest request = requestOf(options.exports, loaded.scene);
    request.options.sceneFolder = std::filesystem::path(options.scene.scene).parent_path();
    fitRunToRange(loaded.scene, request, options.scene);

    // Files are opened first, so that a path that cannot be written costs no run.
    const InterruptGuard guard;
    const std::vector<std::string>& outputs = options.exports.outputs;
    std::vector<Export> exports;
    exports.reserve(outputs.size());
    for (const std::string& output : outputs)
        exports.emplace_back(output, request.options);
    MeasuredFiles measured(options.measuring, request, loaded.scene);
    const double to = request.to.value_or(timeLimitOf(loaded.scene));
    auto samplers = samplersFor(exports, request.from, to);

    ExportFlags forExports = options.exports;
    if (!options.measuring.heatMaps.empty()) { // which heed these too
        forExports.size.reset();
        forExports.view.reset();
        forExports.level.reset();
    }
    warnOfUnheeded(forExports, request.options, console);
    warnOfOtherLevels(flatTargetsOf(options), options.exports, loaded.scene, console);
    console.warnOf(loaded.warnings);
    Simulation simulation(std::move(loaded.scene), [&](const Simulation& now) {
        InterruptGuard::check();
        if (console.progressIsDue())
            console.showProgress(fmt::format("pre-roll: {:.0f} s to go", -now.time()));
    });
    const std::vector<Problem> atStart = simulation.problems();
    console.warnOf(atStart);
    if (request.sightings)
        findWhoIsSeen(simulation, *request.sightings, request.from, to);
    const auto record = [&](const Simulation& now) {
        followStep(exports, now, to);
        for (FrameSampler& sampler : samplers)
            sampler.sample(now);
        measured.watch(now);
    };
    simulate(simulation, record, console);
    foreseePastEnd(exports, simulation, to);
    InterruptGuard::check();

    console.warnOf(laterProblems(simulation, atStart));
    tellWhyItEnded(simulation, console);
    if (request.from > simulation.time() || !std::ranges::all_of(exports, &Export::hasFrames))
        refuseRange("--from", request.from, simulation.time());

    for (std::size_t i = 0; i < exports.size(); ++i)
        for (int drawn = 1; exports[i].drawWaiting(); ++drawn) {
            InterruptGuard::check();
            if (console.progressIsDue())
                console.showProgress(
                    fmt::format("drawing the last seconds of {}: {} frames", outputs[i], drawn));
        }
    console.out() << Summary(simulation.scene()).of(simulation.report()) << '\n';
    for (std::size_t i = 0; i < exports.size(); ++i)
        commit(exports[i], outputs[i], console);
    if (const Vec2 origin = request.options.origin; origin != Vec2{})
        console.out() << fmt::format("their origin is at {},{} in the scene\n", origin.x, origin.y);
    measured.write(simulation, console);
    return Done;
}

} // namespace

Command runCommand() {
    const auto given = std::make_shared<RunOptions>();
    std::vector<Option> options = describe(given->scene);
    std::ranges::move(describe(given->measuring), std::back_inserter(options));
    std::ranges::move(describe(given->exports), std::back_inserter(options));
    return {"run", "Simulate a scene and export the paths", options,
            [given](Console& console) { return run(*given, console); }};
}

} // namespace throng
