#include "core/formats/spatial/camera_tracks.h"
#include "core/formats/spatial/scenery.h"
#include "core/formats/usd/people.h"
#include "core/formats/writers.h"

#include <fmt/format.h>

namespace throng::usd {
namespace {

/// With more people than this at the start, a stage has an instancer.
constexpr std::size_t mostPrims = 1000;

constexpr std::string_view propIndent = "            ";

/// The instances of an instancer share their pose, so bodies need prims.
ExportOptions settled(ExportOptions options) {
    if (options.usdPeople == UsdPeople::Instancer)
        options.figures = Figures::Markers;
    else if (options.figures == Figures::Bodies || options.figures == Figures::FarBodies)
        options.usdPeople = UsdPeople::Prims;
    return options;
}

class UsdWriter : public FrameWriter {
public:
    UsdWriter(const std::filesystem::path& path, ExportOptions options)
        : _file(path), _spool(path, _file), _options(settled(std::move(options))),
          _skeletons(path, _options, _spool) {}

    bool needsSteps() const override { return _skeletons.bodies().areWanted(); }
    void follow(const Frame& frame) override { _skeletons.bodies().follow(frame); }
    void foresee(const Frame& frame) override { _skeletons.bodies().foresee(frame); }
    std::vector<std::string> warnings() const override { return _skeletons.bodies().warnings(); }

    void aim(std::int64_t number, const Frame& frame) override {
        trackCameras(_cameras, number, frame, _options, _options.up);
    }

    void add(std::int64_t number, const Frame& frame) override {
        if (!_people)
            begin(frame);
        _lastFrame = number;
        _scenery.add(number, frame);
        _goals.follow(frame);
        _skeletons.bodies().add(number, frame);
        _people->add(number, frame, _goals);
    }

    void commit() override {
        _file.write(fmt::format(R"(#usda 1.0
(
    defaultPrim = "World"
    upAxis = "{0}"
    metersPerUnit = {1}
    timeCodesPerSecond = {2}
    framesPerSecond = {2}
    startTimeCode = 0
    endTimeCode = {3}
    customLayerData = {{
        string creator = "Throng"
        double2 origin = ({4}, {5})
    }}
)

def Xform "World" (kind = "component")
{{
)",
                                _options.up == UpAxis::Y ? "Y" : "Z", exportUnits[_options.unit].metres,
                                _options.fps, _lastFrame, _options.origin.x, _options.origin.y));
        if (_anchor != _options.origin)
            _file.write(fmt::format("    double3 xformOp:translate = {}\n"
                                    "    uniform token[] xformOpOrder = [\"xformOp:translate\"]\n",
                                    Space(_options, _options.origin).place(_anchor)));
        writeFigures(_people->writeTo(_file));
        writeScenery();
        writeCameras();
        _file.write("}\n");
        _file.commit();
    }

private:
    Space space() const { return {_options, _anchor}; }

    void begin(const Frame& frame) {
        const auto expected = spatial::expectedIn(frame, _options);
        const auto others = std::ranges::count_if(frame.poses, [&](const Pose& pose) {
            return !std::ranges::binary_search(expected, pose.member);
        });
        const bool isBig = expected.size() + others > mostPrims;
        _anchor = _options.origin;
        if (_options.usdPeople == UsdPeople::Prims || (_options.usdPeople == UsdPeople::BySize && !isBig)) {
            _people = makePrims(_spool, space(), _skeletons);
            return;
        }
        // An instancer's positions are 32-bit floats.
        _anchor += spatial::anchorFor(extentOf(*frame.scene), _options.origin);
        _people = makeInstancer(_spool, space(), *frame.cast, expected);
    }

    /// People inherit these, as only that arc sees the overrides of a shot that references this file.
    void writeFigures(const std::set<spatial::Figure>& figures) {
        _file.write("    class Scope \"Figures\"\n    {\n");
        for (const spatial::Figure figure : figures) {
            _file.write(fmt::format("        def Xform \"{}\"\n        {{\n", nameOf(figure)));
            for (const spatial::BodyPart& part : partsOf(figure))
                _file.write(
                    fmt::format("{0}def Mesh \"{1}\"\n{0}{{\n{2}{0}}}\n", propIndent, part.name,
                                space().mesh(part.mesh, part.colour, std::string(propIndent) + "    ")));
            _file.write("        }\n");
        }
        _skeletons.writeFigures(_file);
        _file.write("    }\n");
    }

    void writeScenery() {
        const std::vector<spatial::Prop> props = _scenery.takeProps();
        const std::map<std::size_t, std::string> shapes = writeSharedShapes(props);
        _file.write("    def Xform \"Scenery\"\n    {\n");
        PrimNames names;
        for (const spatial::Prop& prop : props) {
            const auto shape = shapes.find(prop.twin);
            const bool isShared = shape != shapes.end();
            const spatial::Mesh mesh = isShared ? spatial::Mesh{} : prop.mesh();
            if (!isShared && mesh.indices.empty())
                continue;
            _file.write(fmt::format(R"(        def Mesh "{1}" (displayName = {2}{3})
        {{
{4}{5}{0}uniform token[] xformOpOrder = ["xformOp:translate"]
{0}double3 xformOp:translate{6}
        }}
)",
                                    propIndent, names.takeLike(prop.name), stringOf(prop.name),
                                    isShared ? "; inherits = </World/Shapes/" + shape->second + '>' : "",
                                    isShared ? "" : space().mesh(mesh, prop.colour, propIndent),
                                    visibilityOf(prop.presence, propIndent), placesOf(prop)));
        }
        _file.write("    }\n");
    }

    void writeCameras() {
        if (_cameras.empty())
            return;
        _file.write("    def Xform \"Cameras\"\n    {\n");
        PrimNames names;
        for (const spatial::CameraTrack& track : _cameras)
            _file.write(cameraPrimOf(track, names.takeLike(track.name)));
        _file.write("    }\n");
    }

    std::string cameraPrimOf(const spatial::CameraTrack& track, const std::string& name) const {
        using Key = const spatial::CameraTrack::Key&;
        const auto samples = [&](bool changes, const auto& spell) {
            if (!changes)
                return " = " + spell(track.keys.front());
            std::string text = ".timeSamples = { ";
            for (Key key : track.keys)
                text += fmt::format("{}: {}, ", key.frame, spell(key));
            return text + '}';
        };
        // USD measures a lens and a sensor in tenths of the stage's unit.
        const auto optical = [&](double millimetres) {
            return fmt::format("{:.7g}", millimetres / 100 * _options.unitsPerMetre());
        };
        const auto place = [&](Key key) { return space().place(key.view.position, key.view.height); };
        const auto turn = [](Key key) {
            return fmt::format("({3:.7f}, {0:.7f}, {1:.7f}, {2:.7f})", key.turn[0], key.turn[1], key.turn[2],
                               key.turn[3]);
        };
        return fmt::format(R"(        def Camera "{1}" (displayName = {2})
        {{
{0}float2 clippingRange = ({3}, {4})
{0}float horizontalAperture = {5}
{0}float verticalAperture = {6}
{0}float focalLength{7}
{0}uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient"]
{0}double3 xformOp:translate{8}
{0}quatf xformOp:orient{9}
        }}
)",
                           propIndent, name, stringOf(track.name), space().length(0.05),
                           space().length(10'000), optical(sensorWidth),
                           optical(sensorWidth / track.camera.aspect),
                           samples(track.zooms(), [&](Key key) { return optical(key.view.lens); }),
                           samples(track.moves(), place), samples(track.moves(), turn));
    }

    /// Props that look alike inherit from a class, so that hiding or painting one leaves the others alone.
    /// Returns the classes' names by `twin`.
    std::map<std::size_t, std::string> writeSharedShapes(std::span<const spatial::Prop> props) {
        std::set<std::size_t> shared;
        for (std::size_t i = 0; i < props.size(); ++i)
            if (props[i].twin != i)
                shared.insert(props[i].twin);
        _file.write("    class Scope \"Shapes\"\n    {\n");
        PrimNames names;
        std::map<std::size_t, std::string> shapes;
        for (const std::size_t twin : shared)
            if (const spatial::Mesh mesh = props[twin].mesh(); !mesh.indices.empty()) {
                shapes[twin] = names.takeLike(props[twin].name);
                _file.write(fmt::format("        def Mesh \"{}\"\n        {{\n{}        }}\n", shapes[twin],
                                        space().mesh(mesh, props[twin].colour, propIndent)));
            }
        _file.write("    }\n");
        return shapes;
    }

    std::string placesOf(const spatial::Prop& prop) const {
        const auto sample = [&](std::int64_t frame, const SpotHeight& spot) {
            return fmt::format("{}: {}, ", frame, space().place(spot.position, spot.height));
        };
        std::string text = ".timeSamples = { ";
        if (prop.glides()) {
            for (const auto& [frame, place] : prop.course.keys())
                text += sample(frame, {{place[0], place[1]}, place[2]});
            return text + '}';
        }
        const auto& steps = prop.centre.steps();
        if (!prop.centre.changes())
            return " = " + space().place(steps[0].value.position, steps[0].value.height);
        // Samples are blended, so each place holds until the frame before the next.
        for (std::size_t i = 0; i < steps.size(); ++i) {
            text += sample(steps[i].frame, steps[i].value);
            if (i + 1 < steps.size() && steps[i + 1].frame - 1 > steps[i].frame)
                text += sample(steps[i + 1].frame - 1, steps[i].value);
        }
        return text + '}';
    }

    AtomicFile _file;
    Spool _spool;
    ExportOptions _options;
    Skeletons _skeletons;
    spatial::Scenery _scenery;
    std::vector<spatial::CameraTrack> _cameras;
    GoalNames _goals;
    std::unique_ptr<People> _people;
    Vec2 _anchor; ///< The scene's point at the origin of /World.
    std::int64_t _lastFrame = 0;
};

} // namespace

std::unique_ptr<FrameWriter> makeWriter(const std::filesystem::path& path, const ExportOptions& options) {
    return std::make_unique<UsdWriter>(path, options);
}

} // namespace throng::usd
