#pragma once

#include "app/sweep_plan.h"

#include <QFile>
#include <QLockFile>

#include <filesystem>
#include <map>

namespace throng {

/// What comes of one run of a sweep.
struct SweepResult {
    std::string status; ///< "ok", "unfinished" if the run was given up, or "failed: " and the cause.
    std::vector<std::optional<double>> figures = {};

    static SweepResult failure(std::string_view cause) { return {"failed: " + std::string(cause)}; }
    bool hasFailed() const { return status.starts_with("failed"); }
    bool wasGivenUp() const { return status == "unfinished"; }
};

/// So many of the last figures follow the column `setup` in a table, which keeps the others in their places.
inline constexpr std::size_t figuresAfterSetup = 2;

/// The names of the figures of any run of this scene.
std::vector<std::string> figureNamesFor(const Scene& scene);

/// Runs the scene to its end, and measures from that time on.
SweepResult resultOf(Scene scene, double measureFrom);

/// The CSV file of a sweep, which is also all that it needs to resume: each row is added as its run ends.
/// A row's `setup` is a checksum of the scene and the flags, so rows of another sweep are never mixed in.
class SweepTable {
public:
    /// Opens the file and, unless `restarts`, takes over its rows. Throws InputError if one of them is not
    /// of the `share`, or another sweep is writing there, and WriteError.
    SweepTable(std::filesystem::path path, const SweepPlan& plan, std::span<const std::size_t> share,
               double measureFrom, bool restarts);

    const std::vector<std::string>& figureNames() const { return _figureNames; }

    /// By run. Those that had failed before are not taken over.
    const std::map<std::size_t, SweepResult>& results() const { return _results; }

    /// Throws WriteError.
    void add(std::size_t run, const SweepResult& result);

    /// Writes the file anew with its rows in order. No more can be added then. Throws WriteError.
    void rewrite() const;

private:
    using Cells = std::vector<std::string>;

    std::string header() const;
    std::string rowOf(std::size_t run, const SweepResult& result) const;
    std::string setupOf(std::size_t setting) const;
    std::optional<SweepResult> resultIn(const Cells& cells) const;
    void takeOver(const std::string& bytes, std::span<const std::size_t> share);
    [[noreturn]] void failToWrite() const;

    std::filesystem::path _path;
    const SweepPlan& _plan;
    std::vector<std::string> _figureNames;
    std::string _sceneChecksum;
    std::map<std::size_t, SweepResult> _results;
    QLockFile _lock;
    QFile _file;
};

/// A text as the cell of a table in which numbers stay numbers.
std::string sweepCell(const std::string& text);

// The summary is the mean of each figure over the seeds, with its 95% confidence interval, for each setting.

/// For people to read. Figures that are 0 or missing in every run are only named.
std::string summaryText(const SweepPlan& plan, const SweepTable& table);

/// A row for each setting and figure, as CSV. An .xlsx file has the runs too. Throws WriteError.
void writeSummary(const std::filesystem::path& path, const SweepPlan& plan, const SweepTable& table);

} // namespace throng
