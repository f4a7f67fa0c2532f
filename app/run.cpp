#include "app/scene_run.h"
#include "core/formats/atomic_file.h"
#include "core/formats/export.h"
#include "core/formats/property_text.h"
#include "core/formats/report_file.h"
#include "core/recording/frame_sampler.h"
#include "core/scene/duration.h"

#include <fmt/format.h>

#include <set>

namespace throng {
namespace {

constexpr std::size_t mostWarningsOfAKind = 10;

struct RunOptions {
    SceneOptions scene;
    std::vector<std::string> outputs;
    std::optional<std::string> report;
    std::string fps = "30";
};

/// A number, or a fraction such as 30000/1001.
double frameRateOf(std::string_view text) {
    const PropertyInfo rate{"fps", {}, {}, PropertyType::Number, {}, 0.001, 1000};
    const std::size_t slash = text.find('/');
    PropertyValue value = valueFromText(rate, text.substr(0, slash));
    if (auto* above = std::get_if<double>(&value); above && slash != text.npos) {
        const PropertyValue below = valueFromText(rate, text.substr(slash + 1));
        value =
            std::holds_alternative<double>(below) ? PropertyValue(*above / std::get<double>(below)) : below;
    }
    if (const auto fault = faultIn(rate, value))
        throw InputError(fmt::format("--fps {}: it {}", text, *fault));
    return std::get<double>(value);
}

void checkTargets(const RunOptions& options) {
    for (const std::string& output : options.outputs)
        exportFormatOf(output);

    std::vector<std::string> targets = options.outputs;
    if (options.report)
        targets.push_back(*options.report);
    refuseClashes(targets, options.scene.scene);
}

std::string summaryOf(const Report& report) {
    std::string line = fmt::format("{:.1f} s simulated, {} of {} arrived", report.simulatedSeconds,
                                   report.arrived, counted(report.people, "person", "people"));
    if (!report.unreachable.empty())
        line += fmt::format(", {} cannot", report.unreachable.size());
    if (!report.stuck.empty())
        line += fmt::format(", {} stuck", report.stuck.size());
    return line;
}

/// False if it was interrupted.
bool simulate(Simulation& simulation, double fps, std::vector<Export>& exports, Console& console) {
    const InterruptGuard guard;
    const bool timed = fixedDurationOf(simulation.scene()).has_value();
    const double limit = timeLimitOf(simulation.scene());
    FrameSampler sampler(0, limit, fps, [&](const Frame& frame) {
        for (Export& file : exports)
            file.add(frame);
        return true;
    });
    const Ending ending = runToEnd(simulation, [&](const Simulation& now) {
        if (!exports.empty())
            sampler.sample(now);
        if (console.progressIsDue())
            console.showProgress((timed ? fmt::format("{:.0f}%: ", 100 * now.time() / limit) : "") +
                                 summaryOf(now.report()));
    });
    if (ending == Ending::GaveUp)
        console.warning(fmt::format("not everyone is done after {} s; --duration runs for longer", limit));
    return ending != Ending::Stopped;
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

ExitStatus run(const RunOptions& options, Console& console) {
    const double fps = frameRateOf(options.fps);
    checkTargets(options);
    LoadedScene loaded = loadScene(options.scene);

    // Files are opened first, so that a path that cannot be written costs no run.
    std::vector<Export> exports;
    exports.reserve(options.outputs.size());
    for (const std::string& output : options.outputs)
        exports.emplace_back(output, loaded.scene, fps);
    const auto reportFile = options.report ? std::make_unique<AtomicFile>(*options.report) : nullptr;

    console.warnOf(loaded.warnings, mostWarningsOfAKind);
    Simulation simulation(std::move(loaded.scene));
    const std::vector<Problem> atStart = simulation.problems();
    console.warnOf(atStart, mostWarningsOfAKind);
    if (!simulate(simulation, fps, exports, console)) {
        console.error("interrupted; nothing was written");
        return Interrupted;
    }
    console.warnOf(laterProblems(simulation, atStart), mostWarningsOfAKind);

    const Report report = simulation.report();
    console.out() << summaryOf(report) << '\n';
    for (std::size_t i = 0; i < exports.size(); ++i) {
        exports[i].commit();
        console.out() << "wrote " << options.outputs[i] << '\n';
    }
    if (reportFile) {
        reportFile->write(reportText(report));
        reportFile->commit();
        console.out() << "wrote " << *options.report << '\n';
    }
    return Done;
}

} // namespace

Command runCommand() {
    std::string formats;
    for (const ExportFormat& format : exportFormats())
        formats.append(" ").append(format.suffix);
    const auto given = std::make_shared<RunOptions>();
    std::vector<Option> options = describe(given->scene);
    options.insert(options.begin() + 1,
                   {{"-o,--output", "FILE", "Export to this file; its suffix picks the format:" + formats,
                     &given->outputs},
                    {"--report", "FILE", "Write who arrived, and more, as JSON", &given->report},
                    {"--fps", "N", "Frames a second in the exports, such as 24 or 30000/1001 (default: 30)",
                     &given->fps}});
    return {"run", "Simulate a scene and export the paths", options,
            [given](Console& console) { return run(*given, console); }};
}

} // namespace throng
