#include "app/argument.h"
#include "app/console.h"
#include "app/sweep_table.h"
#include "core/analysis/statistics.h"
#include "core/formats/report_file.h"
#include "core/formats/tables/csv.h"
#include "core/formats/tables/workbook.h"
#include "core/formats/text_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

/// The values of each figure, in the runs of one setting that have it.
using Samples = std::vector<std::vector<double>>;

std::map<std::size_t, Samples> samplesBySetting(const SweepPlan& plan, const SweepTable& table) {
    std::map<std::size_t, Samples> samples;
    for (const auto& [run, result] : table.results()) {
        if (result.hasFailed())
            continue;
        Samples& own = samples.try_emplace(plan.settingOf(run), result.figures.size()).first->second;
        for (std::size_t i = 0; i < own.size(); ++i)
            if (result.figures[i])
                own[i].push_back(*result.figures[i]);
    }
    return samples;
}

std::string lineOf(std::span<const double> values, std::size_t runs) {
    if (values.empty())
        return fmt::format("{:>10}", "none");
    const double mean = *meanOf(values);
    const int decimals = std::abs(mean) < 10 ? 3 : std::abs(mean) < 100 ? 2 : 1;
    std::string line = fmt::format("{:>10.{}f}", mean, decimals);
    if (const auto margin = marginOfMean(values))
        line += fmt::format("  {1:.{0}f} to {2:.{0}f}", decimals, mean - *margin, mean + *margin);
    return values.size() < runs ? fmt::format("{} (in {})", line, counted(values.size(), "run", "runs"))
                                : line;
}

/// A row of the summary.
struct Mean {
    std::size_t setting;
    std::string_view figure;
    std::size_t runs;
    std::optional<double> value;
    std::optional<double> low = {};
    std::optional<double> high = {};
};

std::vector<Mean> meansOf(const SweepPlan& plan, const SweepTable& table) {
    std::vector<Mean> means;
    for (const auto& [setting, samples] : samplesBySetting(plan, table))
        for (std::size_t i = 0; i < samples.size(); ++i) {
            Mean& mean = means.emplace_back(
                Mean{setting, table.figureNames()[i], samples[i].size(), meanOf(samples[i])});
            if (const std::optional<double> margin = marginOfMean(samples[i])) {
                mean.low = *mean.value - *margin;
                mean.high = *mean.value + *margin;
            }
        }
    return means;
}

std::string csvOfMeans(const SweepPlan& plan, const SweepTable& table) {
    const auto leadingCells = [](const std::vector<std::string>& texts) {
        std::string cells;
        for (const std::string& text : texts)
            cells += sweepCell(text) + ',';
        return cells;
    };
    const auto cell = [](std::optional<double> value) { return value ? figureText(*value) : ""; };
    std::string text = leadingCells(plan.keys()) + "figure,runs,mean,low,high\n";
    for (const Mean& mean : meansOf(plan, table))
        text +=
            fmt::format("{}{},{},{},{},{}\n", leadingCells(plan.valuesOf(mean.setting)), csvCell(mean.figure),
                        mean.runs, cell(mean.value), cell(mean.low), cell(mean.high));
    return text;
}

/// The setting's values, and then the `rest`.
void addRow(Workbook& book, const std::vector<std::string>& values, const std::vector<Workbook::Cell>& rest) {
    std::vector<Workbook::Cell> cells;
    cells.reserve(values.size() + rest.size());
    for (const std::string& value : values)
        cells.push_back(numberIn(value) ? Workbook::Cell(numberIn(value)) : value);
    cells.insert(cells.end(), rest.begin(), rest.end());
    book.addRow(cells);
}

void addMeans(Workbook& book, const SweepPlan& plan, const SweepTable& table) {
    std::vector<std::string> headings = plan.keys();
    headings.insert(headings.end(), {"figure", "runs", "mean", "low", "high"});
    book.beginTable("Means", headings);
    for (const Mean& mean : meansOf(plan, table))
        addRow(book, plan.valuesOf(mean.setting), {mean.figure, mean.runs, mean.value, mean.low, mean.high});
}

void addRuns(Workbook& book, const SweepPlan& plan, const SweepTable& table) {
    std::vector<std::string> headings = plan.keys();
    headings.insert(headings.end(), {"seed", "status"});
    headings.insert(headings.end(), table.figureNames().begin(), table.figureNames().end());
    book.beginTable("Runs", headings);
    for (const auto& [run, result] : table.results()) {
        std::vector<Workbook::Cell> cells{plan.seedOf(run), result.status};
        cells.insert(cells.end(), result.figures.begin(), result.figures.end());
        addRow(book, plan.valuesOf(plan.settingOf(run)), cells);
    }
}

} // namespace

std::string summaryText(const SweepPlan& plan, const SweepTable& table) {
    const std::vector<std::string>& names = table.figureNames();
    std::vector<std::size_t> shown;
    std::vector<std::string> blank;
    std::size_t width = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto tells = [&](const auto& entry) {
            return !entry.second.hasFailed() && entry.second.figures[i].value_or(0) != 0;
        };
        if (std::ranges::any_of(table.results(), tells)) {
            shown.push_back(i);
            width = std::max(width, names[i].size());
        } else {
            blank.push_back(names[i]);
        }
    }
    std::string text;
    for (const auto& [setting, samples] : samplesBySetting(plan, table)) {
        const std::size_t runs = samples.front().size();
        text += fmt::format("{}{}{}\n  {:{}}{:>10}{}\n", fmt::join(plan.assignmentsOf(setting), ", "),
                            plan.keys().empty() ? "" : ": ", counted(runs, "run", "runs"), "", width, "mean",
                            runs > 1 ? "  95% interval" : "");
        for (const std::size_t i : shown)
            text += fmt::format("  {:{}}{}\n", names[i], width, lineOf(samples[i], runs));
        text += '\n';
    }
    if (!text.empty() && !blank.empty())
        text += fmt::format("0 or none in every run: {}\n", fmt::join(blank, ", "));
    return text;
}

void writeSummary(const std::filesystem::path& path, const SweepPlan& plan, const SweepTable& table) {
    if (suffixOf(path) == ".xlsx") {
        Workbook book(path);
        addMeans(book, plan, table);
        addRuns(book, plan, table);
        book.commit();
    } else {
        writeFile(path, csvOfMeans(plan, table));
    }
}

} // namespace throng
