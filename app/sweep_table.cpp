#include "app/sweep_table.h"

#include "app/argument.h"
#include "core/formats/atomic_file.h"
#include "core/formats/import/csv_reader.h"
#include "core/formats/report_file.h"
#include "core/formats/scene_file.h"
#include "core/formats/tables/csv.h"
#include "core/formats/text_file.h"

#include <QCryptographicHash>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

/// In letters only, since a spreadsheet would take some hexadecimal ones for numbers.
std::string checksumOf(const std::string& text) {
    std::string letters;
    for (const char byte :
         QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256).left(10))
        letters += static_cast<char>('a' + static_cast<unsigned char>(byte) % 26);
    return letters;
}

/// Hidden, and the same through any symbolic link to the table.
QString lockNameFor(const std::filesystem::path& table) {
    std::error_code ignored;
    const std::filesystem::path real = std::filesystem::weakly_canonical(table, ignored);
    return QFile(real.parent_path() / ('.' + real.filename().string() + ".lock")).fileName();
}

std::string endOfRow(std::vector<std::string> figures, const std::string& setup) {
    figures.insert(figures.end() - figuresAfterSetup, setup);
    return fmt::format("{}\n", fmt::join(figures, ","));
}

} // namespace

SweepTable::SweepTable(std::filesystem::path path, const SweepPlan& plan, std::span<const std::size_t> share,
                       double measureFrom, bool restarts)
    : _path(std::move(path)), _plan(plan), _figureNames(figureNamesFor(plan.scene())),
      _sceneChecksum(checksumOf(sceneText(plan.scene()) + figureText(measureFrom))),
      _lock(lockNameFor(_path)), _file(_path) {
    const AtomicFile trial(_path); // throws now if `rewrite` would
    // A sweep that was killed on another machine must not keep the lock. Qt never takes it from one that
    // lives.
    _lock.setStaleLockTime(std::chrono::seconds(1));
    if (!_lock.tryLock() && _lock.error() == QLockFile::LockFailedError)
        throw InputError(
            fmt::format("another sweep is writing {}; each shard needs a file of its own. If none "
                        "is running, delete {}",
                        _path.string(), _lock.fileName().toStdString()));

    if (!restarts && _file.exists())
        takeOver(readFile(_path), share);
    rewrite();
    if (!_file.open(QIODevice::Append | QIODevice::Unbuffered))
        failToWrite();
}

std::string SweepTable::rowOf(std::size_t run, const SweepResult& result) const {
    std::string row;
    for (const std::string& value : _plan.valuesOf(_plan.settingOf(run)))
        row += sweepCell(value) + ',';
    row += fmt::format("{},{},", _plan.seedOf(run), csvCell(result.status));
    Cells figures(_figureNames.size());
    for (std::size_t i = 0; i < std::min(figures.size(), result.figures.size()); ++i)
        figures[i] = result.figures[i] ? figureText(*result.figures[i]) : "";
    return row + endOfRow(std::move(figures), setupOf(_plan.settingOf(run)));
}

void SweepTable::add(std::size_t run, const SweepResult& result) {
    const std::string row = rowOf(run, result);
    if (!writeAll(_file, row))
        failToWrite();
    // As rounded in the file, so that resuming changes no mean.
    _results[run] =
        resultIn(CsvReader(row).next().value()).value_or(SweepResult::failure("a figure is not a number"));
}

void SweepTable::rewrite() const {
    AtomicFile file(_path);
    file.write(header());
    for (const auto& [run, result] : _results)
        file.write(rowOf(run, result));
    file.commit();
}

std::string SweepTable::header() const {
    std::string row;
    for (const std::string& key : _plan.keys())
        row += csvCell(key) + ',';
    Cells names;
    std::ranges::transform(_figureNames, std::back_inserter(names), csvCell);
    return row + "seed,status," + endOfRow(std::move(names), "setup");
}

std::string SweepTable::setupOf(std::size_t setting) const {
    return checksumOf(fmt::format("{}\n{}", _sceneChecksum, fmt::join(_plan.assignmentsOf(setting), "\n")));
}

std::optional<SweepResult> SweepTable::resultIn(const Cells& cells) const {
    const std::size_t status = _plan.keys().size() + 1;
    if (cells.size() != status + _figureNames.size() + 2)
        return std::nullopt;
    SweepResult result{cells[status]};
    for (std::size_t i = status + 1; i < cells.size(); ++i)
        if (i + figuresAfterSetup + 1 != cells.size() && !result.figures.emplace_back(numberIn(cells[i])) &&
            !cells[i].empty())
            return std::nullopt;
    return result;
}

void SweepTable::takeOver(const std::string& bytes, std::span<const std::size_t> share) {
    const auto refuse = [&](std::string_view cause) {
        throw InputError(
            fmt::format("{} {}; name another file, or add --restart to overwrite it", _path.string(), cause));
    };
    if (header().starts_with(bytes))
        return;
    // A kill may have cut the last line short.
    const std::string text = decodeText(bytes.substr(0, bytes.rfind('\n') + 1)).utf8;
    CsvReader reader(text);
    const std::optional<Cells> heads = reader.next();
    if (heads != CsvReader(header()).next())
        refuse("does not have the columns of this sweep");

    std::map<std::pair<std::string, std::string>, std::size_t> runs;
    for (const std::size_t run : share)
        runs[{setupOf(_plan.settingOf(run)), std::to_string(_plan.seedOf(run))}] = run;
    while (const std::optional<Cells> cells = reader.next()) {
        if (cells == heads || *cells == Cells(1))
            continue; // as where the files of shards were joined
        const std::optional<SweepResult> result = resultIn(*cells);
        if (!result)
            refuse(fmt::format("has a damaged row on line {}", reader.line()));
        const auto run = runs.find({cells->rbegin()[figuresAfterSetup], (*cells)[_plan.keys().size()]});
        if (run == runs.end())
            refuse(fmt::format("has a run on line {} that is not one of these: the scene, the seeds, a value "
                               "or the shard differs",
                               reader.line()));
        if (!result->hasFailed())
            _results[run->second] = *result;
    }
}

void SweepTable::failToWrite() const {
    throw WriteError(fmt::format("cannot write {}: {}", _path.string(), _file.errorString().toStdString()));
}

std::string sweepCell(const std::string& text) {
    return numberIn(text) ? text : csvCell(text);
}

} // namespace throng
