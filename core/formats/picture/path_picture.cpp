#include "core/formats/palette.h"
#include "core/formats/picture/drawing.h"
#include "core/formats/picture/film_writer.h"
#include "core/formats/picture/image_sheet.h"
#include "core/formats/picture/sheet.h"
#include "core/formats/spatial/thinned_curve.h"
#include "core/formats/work_file.h"
#include "core/formats/writers.h"
#include "core/recording/roster.h"

#include <cstring>

namespace throng::picture {
namespace {

/// On the spool, a path is this, its name and its points.
struct PathHeader {
    std::uint64_t colour;
    std::uint64_t nameBytes;
    std::uint64_t pointBytes;
};

template <class Plain>
std::string_view bytesOf(const Plain& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Paths wait on disk, since only the end of the run tells how much ground the picture must show.
class PathPicture : public FrameWriter {
public:
    PathPicture(const std::filesystem::path& path, ExportOptions options, bool isSvg)
        : _file(path), _spool(path, _file), _options(std::move(options)), _isSvg(isSvg) {}

    void add(std::int64_t number, const Frame& frame) override {
        _start = number == 0 ? frame.time : _start;
        if (frame.scene != _last.scene)
            _plan = std::make_unique<LevelPlan>(frame.scene, _options.level.value_or(0), frame.building);
        _last = frame;
        std::erase_if(_last.poses, [&](const Pose& pose) { return _plan->opacityOf(pose) == 0; });
        _present.update(
            _last,
            [&](const Pose& pose) {
                const CastMember& member = (*frame.cast)[pose.member];
                return Trail{member.name, palette::of(member, pose.member)};
            },
            [&](Trail& trail) { finish(trail); },
            [&](Trail& trail, const Pose& pose) {
                _trodden.add(pose.position);
                trail.curve.add({number, {pose.position.x, pose.position.y}});
                store(trail, false);
            });
    }

    void commit() override {
        _present.dismissAll([&](Trail& trail) { finish(trail); });
        const View view(_options.view.value_or(groundToShow(*_last.scene, _trodden)), _options.size);
        if (_isSvg) {
            writeSvg(_file, view, [this](Sheet& sheet) { draw(sheet); });
        } else {
            QImage image = imageFor(view);
            {
                ImageSheet sheet(image, view);
                draw(sheet);
            }
            writePng(image, _file);
        }
        _file.commit();
    }

private:
    struct Trail {
        std::string name;
        Colour colour;
        spatial::ThinnedCurve<2> curve{0.005};
        Spool::Text points = {};
    };

    void store(Trail& trail, bool all) {
        trail.curve.handOver(all, [&](const auto& key) { _spool.append(trail.points, bytesOf(key.value)); });
    }

    void finish(Trail& trail) {
        store(trail, true);
        std::string points;
        _spool.read(trail.points, [&](std::string_view piece) { points += piece; });
        const PathHeader header{trail.colour, trail.name.size(), points.size()};
        _spool.append(_paths, std::string(bytesOf(header)) + trail.name + points);
        ++_pathCount;
    }

    void draw(Sheet& sheet) {
        const LevelPlan& plan = *_plan;
        drawFloor(sheet, plan);
        plan.drawCars(sheet.painter, sheet.view.framing, _last.cars, sheet.look);
        drawWallsAndDoors(sheet, plan, _last.shutDoors);
        sheet.beginLayer("paths");
        _spool.read(_paths, [&](std::string_view piece) {
            while (!piece.empty())
                piece.remove_prefix(drawPath(sheet, piece));
        });
        sheet.beginLayer("people");
        std::set<Activity> states;
        for (const Pose& pose : _last.poses) {
            drawPerson(sheet, pose, (*_last.cast)[pose.member], plan.opacityOf(pose));
            states.insert(pose.activity);
        }
        drawNames(sheet, plan);
        drawFooter(sheet, states, headingOf(plan) + clockOf(_start) + " to " + clockOf(_last.time));
    }

    /// Draws the first of these, and returns its length in bytes.
    std::size_t drawPath(Sheet& sheet, std::string_view paths) const {
        PathHeader header{};
        std::memcpy(&header, paths.data(), sizeof header);
        const std::string_view name = paths.substr(sizeof header, header.nameBytes);
        std::vector<Vec2> points(header.pointBytes / sizeof(Vec2));
        std::memcpy(static_cast<void*>(points.data()), name.data() + name.size(), header.pointBytes);

        // The more there are the fainter they are, so that the busy ways stand out.
        const double boldness = std::clamp(5 / std::sqrt(static_cast<double>(_pathCount)), 0.2, 1.0);
        const QColor colour = QColor::fromRgb(static_cast<QRgb>(header.colour));
        const QPolygonF line = toPixels(sheet.view.framing, points);
        sheet.painter.setPen(QPen(faded(colour, 0.1 + 0.8 * boldness), 0.6 + 1.2 * boldness, Qt::SolidLine,
                                  Qt::FlatCap, Qt::RoundJoin));
        sheet.title(name);
        sheet.longLine(line);
        sheet.painter.setPen(Qt::NoPen);
        sheet.painter.setBrush(colour);
        sheet.painter.drawEllipse(line.front(), 1 + 2 * boldness, 1 + 2 * boldness);
        return sizeof header + header.nameBytes + header.pointBytes;
    }

    AtomicFile _file;
    Spool _spool;
    ExportOptions _options;
    bool _isSvg;
    Roster<Trail> _present;
    Spool::Text _paths;
    std::size_t _pathCount = 0;
    Box _trodden;
    double _start = 0;
    Frame _last; ///< With only those who are seen.
    std::unique_ptr<LevelPlan> _plan;
};

} // namespace

std::unique_ptr<FrameWriter> makeSvgWriter(const std::filesystem::path& path, const ExportOptions& options) {
    return std::make_unique<PathPicture>(path, options, true);
}

std::unique_ptr<FrameWriter> makePngWriter(const std::filesystem::path& path, const ExportOptions& options) {
    if (options.camera != 0)
        return makeStillWriter(path, options);
    return std::make_unique<PathPicture>(path, options, false);
}

} // namespace throng::picture
