#include "app/export_flags.h"
#include "app/scene_run.h"
#include "app/sweep_table.h"
#include "app/sweep_workers.h"
#include "core/formats/atomic_file.h"
#include "core/formats/text_file.h"

#include <QThread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

namespace throng {
namespace {

struct SweepOptions {
    SceneOptions scene;
    std::string output;
    std::optional<std::string> summary;
    std::optional<std::string> seeds;
    std::vector<std::string> assignments;
    std::string shard = "1/1";
    ExportFlags range; ///< Only `from` is offered.
    bool restarts = false;
};

void checkTargets(const SweepOptions& options, const Scene& scene) {
    if (options.output.empty())
        throw InputError("a sweep needs -o FILE.csv for its rows");
    std::vector<std::string> targets{options.output};
    if (options.summary)
        targets.push_back(*options.summary);
    refuseClashes(targets, scene, options.scene.scene);

    if (!lowerCase(options.output).ends_with(".csv"))
        throw InputError(options.output + " must end in .csv; for Excel, add --summary FILE.xlsx");
    if (options.summary && !lowerCase(*options.summary).ends_with(".csv") &&
        !lowerCase(*options.summary).ends_with(".xlsx"))
        throw InputError(*options.summary + " must end in .csv or .xlsx");
}

/// Reads what `sweepJob` gives.
SweepResult resultFrom(const JobOutcome& outcome) {
    if (!outcome.succeeded)
        return SweepResult::failure(outcome.text);
    const QStringList lines = QString::fromStdString(outcome.text).split('\n');
    SweepResult result{lines.front().toStdString()};
    for (const QString& line : lines.mid(1))
        result.figures.push_back(line.isEmpty() ? std::nullopt : std::optional(line.toDouble()));
    return result;
}

/// False if it was interrupted.
bool runAll(std::span<const std::size_t> runs, const SweepOptions& options, const SweepPlan& plan,
            double measureFrom, SweepTable& table, Console& console) {
    const InterruptGuard guard;
    const auto cores = static_cast<std::size_t>(options.scene.threads > 0 ? options.scene.threads
                                                                          : QThread::idealThreadCount());
    std::size_t done = 0;
    const auto argumentsOf = [&](std::size_t run) {
        std::vector<std::string> words = plan.assignmentsOf(plan.settingOf(run));
        words.insert(words.begin(),
                     {sweepJobFlag, fmt::to_string(std::max<std::size_t>(cores / runs.size(), 1)),
                      fmt::to_string(measureFrom), fmt::to_string(plan.seedOf(run))});
        return words;
    };
    const auto receive = [&](std::size_t run, const JobOutcome& outcome) {
        table.add(run, resultFrom(outcome));
        ++done;
    };
    const auto goOn = [&] {
        if (console.progressIsDue())
            console.showProgress(fmt::format("{} of {} done", done, counted(runs.size(), "run", "runs")));
        return !InterruptGuard::hasFired();
    };
    runApart(runs, cores, {argumentsOf, receive, goOn, sceneText(plan.scene())});
    return done == runs.size();
}

/// Returns whether any run failed.
bool warnOfFaults(const SweepPlan& plan, const SweepTable& table, Console& console) {
    std::size_t failed = 0;
    std::size_t givenUp = 0;
    for (const auto& [run, result] : table.results()) {
        givenUp += result.wasGivenUp() ? 1 : 0;
        if (!result.hasFailed() || ++failed > mostProblemsTold)
            continue;
        std::vector<std::string> name = plan.assignmentsOf(plan.settingOf(run));
        name.push_back(fmt::format("seed {}", plan.seedOf(run)));
        console.warning(fmt::format("the run with {} {}", fmt::join(name, ", "), result.status));
    }
    if (givenUp > 0)
        console.warning(fmt::format("in {} people stopped getting nearer to their goals before all were done",
                                    counted(givenUp, "run", "runs")));
    if (failed > 0)
        console.error(counted(failed, "run", "runs") + " failed; the same command tries those again");
    return failed > 0;
}

ExitStatus sweep(const SweepOptions& options, Console& console) {
    LoadedScene loaded = loadScene(options.scene);
    checkTargets(options, loaded.scene);
    const SweepPlan plan(std::move(loaded.scene), options.seeds, options.assignments);
    const std::vector<std::size_t> share = plan.share(options.shard);
    const double measureFrom = requestOf(options.range, plan.scene()).from;
    console.warnOf(loaded.warnings);

    if (options.summary)
        AtomicFile{*options.summary}; // a path that cannot be written costs no run
    SweepTable table(options.output, plan, share, measureFrom, options.restarts);
    std::vector<std::size_t> toDo = share;
    std::erase_if(toDo, [&](std::size_t run) { return table.results().contains(run); });
    if (toDo.size() < share.size())
        console.out() << fmt::format("resuming: {} has {} of {}\n\n", options.output, table.results().size(),
                                     counted(share.size(), "run", "runs"))
                      << std::flush;
    if (!runAll(toDo, options, plan, measureFrom, table, console)) {
        console.error(fmt::format("interrupted; {} has {} of {}, and the same command resumes",
                                  options.output, table.results().size(),
                                  counted(share.size(), "run", "runs")));
        return InterruptGuard::exitStatus();
    }

    table.rewrite();
    console.out() << summaryText(plan, table)
                  << fmt::format("wrote {}, with {}\n", options.output, counted(share.size(), "run", "runs"));
    if (options.summary) {
        writeSummary(*options.summary, plan, table);
        console.out() << "wrote " << *options.summary << '\n';
    }
    return warnOfFaults(plan, table, console) ? HasProblems : Done;
}

} // namespace

int sweepJob(std::span<const std::string> words) {
    return serveJob([&] {
        if (words.size() < 3)
            throw InputError("only a sweep gives this flag");
        const SceneOptions options{.scene = {},
                                   .duration = {},
                                   .seed = words[2],
                                   .threads = std::stoi(words[0]),
                                   .assignments = {words.begin() + 3, words.end()}};
        LoadedScene loaded = parseScene(std::string(std::istreambuf_iterator<char>(std::cin), {}));
        const SweepResult result =
            resultOf(withOptions(std::move(loaded), options).scene, std::stod(words[1]));
        std::string text = result.status;
        for (const std::optional<double>& figure : result.figures)
            text += figure ? fmt::format("\n{}", *figure) : "\n";
        return text;
    });
}

Command sweepCommand() {
    const auto given = std::make_shared<SweepOptions>();
    std::vector<Option> options = describe(given->scene);
    std::erase_if(options,
                  [](const Option& option) { return option.names == "--seed" || option.names == "--set"; });
    options.insert(
        options.begin() + 1,
        {{"-o,--output", "FILE",
          "The .csv file with a row for each run. Rows that are there are not run again", &given->output},
         {"--seeds", "LIST", "Such as 1..100 or 1,5,9 (default: the scene's seed)", &given->seeds},
         {"--set", "KEY=A,B,C", "Try each value of settings.NAME or ACTOR.PROPERTY; 1..2:0.25 is a range",
          &given->assignments},
         {"--shard", "K/N", "Do only the Kth of N shares of the runs, with K from 1", &given->shard},
         {"--summary", "FILE", "Write the means and their intervals as .csv, or with the runs as .xlsx",
          &given->summary},
         {"--restart", "", "Overwrite the file instead of resuming", &given->restarts},
         {"--from", "S", "Leave the seconds before this out of the measures", &given->range.from}});
    return {"sweep", "Run a scene with many seeds and settings, and compare the measures", options,
            [given](Console& console) { return sweep(*given, console); }};
}

} // namespace throng
