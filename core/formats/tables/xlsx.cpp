#include "core/formats/pose_words.h"
#include "core/formats/tables/csv.h"
#include "core/formats/tables/workbook.h"
#include "core/formats/writers.h"

#include <fmt/format.h>

namespace throng {
namespace {

/// More places would only make the file larger.
double rounded(double value) {
    return std::round(value * 1e6) / 1e6 + 0.0; // the sum has no minus zero
}

class XlsxWriter : public FrameWriter {
public:
    XlsxWriter(const std::filesystem::path& path, ExportOptions options)
        : _path(path), _book(path), _options(std::move(options)) {
        _book.beginTable("Frames", {poseColumns.begin(), poseColumns.end()});
    }

    void add(std::int64_t number, const Frame& frame) override {
        _goals.follow(frame);
        const double scale = _options.unitsPerMetre();
        for (const Pose& pose : frame.poses) {
            const CastMember& member = (*frame.cast)[pose.member];
            const Vec2 place = _options.placed(pose.position);
            const Vec2 velocity = pose.velocity * scale;
            _book.addRow(std::array<Workbook::Cell, poseColumns.size()>{
                number, rounded(static_cast<double>(number) / _options.fps), exportIdOf(pose.member),
                member.name, rounded(place.x), rounded(place.y), rounded(velocity.x), rounded(velocity.y),
                rounded(pose.heading), rounded(length(velocity)), rounded(pose.walked * scale),
                wordFor(pose.activity), _goals[pose.goal], pose.injuries, member.kind, member.group,
                member.pinned ? 1 : 0, rounded(pose.z * scale), _goals[pose.level]});
        }
    }

    void commit() override { _book.commit(); }

    std::vector<std::string> warnings() const override {
        if (_book.sheetsOfTable() == 1)
            return {};
        return {fmt::format("{} has its rows on {} sheets, as Excel takes only {} on each", _path.string(),
                            _book.sheetsOfTable(), Workbook::rowsInSheet)};
    }

private:
    std::filesystem::path _path;
    Workbook _book;
    ExportOptions _options;
    GoalNames _goals;
};

} // namespace

std::unique_ptr<FrameWriter> makeXlsxWriter(const std::filesystem::path& path, const ExportOptions& options) {
    return std::make_unique<XlsxWriter>(path, options);
}

} // namespace throng
