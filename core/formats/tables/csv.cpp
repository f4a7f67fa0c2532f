#include "core/formats/tables/csv.h"

#include "core/formats/atomic_file.h"
#include "core/formats/decimals.h"
#include "core/formats/pose_words.h"
#include "core/formats/writers.h"
#include "core/recording/roster.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace throng {
namespace {

constexpr std::size_t blockSize = 1 << 18;
constexpr std::size_t numbersInRow = 8;

/// To six significant digits at least.
char* writeVelocity(char* at, double value) {
    if (value == 0 || std::abs(value) >= 0.1)
        return writeDecimal<6>(at, value);
    if (std::abs(value) >= 0.0001)
        return writeDecimal<9>(at, value);
    return std::to_chars(at, at + longestNumber, value, std::chars_format::scientific, 5).ptr;
}

char* writeText(char* at, std::string_view text) {
    return std::copy(text.begin(), text.end(), at);
}

/// The cells of someone's row that seldom change: those before most numbers, those after them, and those
/// after z.
struct Labels {
    std::string text;
    std::size_t split = 0;
    std::size_t splitAtZ = 0;
    std::optional<PoseState> state = {}; ///< Which they tell of.
};

class CsvWriter : public FrameWriter {
public:
    CsvWriter(const std::filesystem::path& path, ExportOptions options)
        : _file(path), _options(std::move(options)), _scale(_options.unitsPerMetre()) {
        _file.write(fmt::format("{}\n", fmt::join(poseColumns, ",")));
    }

    void add(std::int64_t number, const Frame& frame) override {
        // Only a live edit changes a member of the cast, and that brings another scene.
        const bool isEdited = _goals.follow(frame);
        const std::string moment =
            std::to_string(number) + ',' + decimal<6>(static_cast<double>(number) / _options.fps) + ',';
        _present.update(
            frame, [](const Pose&) { return Labels{}; }, [](Labels&) {},
            [&](Labels& labels, const Pose& pose) {
                if (isEdited || labels.state != stateOf(pose))
                    relabel(labels, pose, (*frame.cast)[pose.member]);
                addRow(moment, labels, pose);
            });
    }

    void commit() override {
        flush();
        _file.commit();
    }

private:
    void relabel(Labels& labels, const Pose& pose, const CastMember& member) const {
        std::string& text = labels.text;
        text.assign(std::to_string(exportIdOf(pose.member)))
            .append(",")
            .append(csvCell(member.name))
            .append(",");
        labels.split = text.size();
        text.append(wordFor(pose.activity));
        for (const std::string& cell : {csvCell(_goals[pose.goal]), std::to_string(pose.injuries),
                                        csvCell(member.kind), csvCell(member.group)})
            text.append(",").append(cell);
        text.append(member.pinned ? ",1," : ",0,");
        labels.splitAtZ = text.size();
        text.append(",").append(csvCell(_goals[pose.level])).append("\n");
        labels.state = stateOf(pose);
    }

    void addRow(std::string_view moment, const Labels& labels, const Pose& pose) {
        const std::string_view text = labels.text;
        if (const std::size_t room = moment.size() + text.size() + numbersInRow * longestNumber;
            _used + room > _block.size()) {
            flush();
            _block.resize(std::max(blockSize, room));
        }
        char* at = writeText(writeText(_block.data() + _used, moment), text.substr(0, labels.split));
        const auto endCell = [&](char* end) {
            *end = ',';
            at = end + 1;
        };
        const Vec2 place = (pose.position - _options.origin) * _scale;
        const Vec2 velocity = pose.velocity * _scale;
        endCell(writeDecimal<5>(at, place.x));
        endCell(writeDecimal<5>(at, place.y));
        endCell(writeVelocity(at, velocity.x));
        endCell(writeVelocity(at, velocity.y));
        endCell(writeDecimal<3>(at, pose.heading));
        endCell(writeDecimal<6>(at, length(velocity)));
        endCell(writeDecimal<5>(at, pose.walked * _scale));
        at = writeText(at, text.substr(labels.split, labels.splitAtZ - labels.split));
        _used = writeText(writeDecimal<5>(at, pose.z * _scale), text.substr(labels.splitAtZ)) - _block.data();
    }

    void flush() { _file.write({_block.data(), std::exchange(_used, 0)}); }

    AtomicFile _file;
    ExportOptions _options;
    double _scale;
    GoalNames _goals;
    Roster<Labels> _present;
    std::string _block;
    std::size_t _used = 0;
};

} // namespace

std::unique_ptr<FrameWriter> makeCsvWriter(const std::filesystem::path& path, const ExportOptions& options) {
    return std::make_unique<CsvWriter>(path, options);
}

std::string csvCell(std::string_view text) {
    // A spreadsheet would run a cell that begins like a formula. The apostrophe marks it as text.
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool isFormula = first != text.npos && std::string_view("=+-@").find(text[first]) != text.npos;
    std::string cell = isFormula ? "'" : "";
    if (text.find_first_of(",;\"\t\r\n") == text.npos)
        return cell.append(text);
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return '"' + cell + '"';
}

} // namespace throng
