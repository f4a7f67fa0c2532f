#include "core/formats/usd/usd.h"

#include "core/formats/spatial/scenery.h"
#include "core/formats/usd/people.h"

#include <fmt/format.h>

namespace throng::usd {
namespace {

/// With more people than this at the start, a stage has an instancer.
constexpr std::size_t mostPrims = 1000;

constexpr std::string_view propIndent = "            ";

class UsdWriter : public FrameWriter {
public:
    UsdWriter(const std::filesystem::path& path, ExportOptions options)
        : _file(path), _spool(path, _file), _options(std::move(options)) {}

    void add(std::int64_t number, const Frame& frame) override {
        if (!_people)
            begin(frame);
        _lastFrame = number;
        _scenery.add(number, frame);
        _goals.follow(frame);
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
        _file.write("}\n");
        _file.commit();
    }

private:
    Space space() const { return {_options, _anchor}; }

    void begin(const Frame& frame) {
        const auto expected = spatial::expectedIn(frame, _options);
        const auto others = std::ranges::count_if(
            frame.poses, [&](const Pose& pose) { return !expected.contains(pose.member); });
        const bool isBig = expected.size() + others > mostPrims;
        _anchor = _options.origin;
        if (_options.usdPeople == UsdPeople::Prims || (_options.usdPeople == UsdPeople::BySize && !isBig)) {
            _people = makePrims(_spool, space());
            return;
        }
        // An instancer's positions are 32-bit floats.
        _anchor += spatial::anchorFor(extentOf(*frame.scene), _options.origin);
        _people = makeInstancer(_spool, space(), expected);
    }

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
        _file.write("    }\n");
    }

    void writeScenery() {
        _file.write("    def Xform \"Scenery\"\n    {\n");
        PrimNames names;
        const std::vector<spatial::Prop> props = _scenery.takeProps();
        std::map<std::size_t, std::string> models; // for each look, a prim with it that is not animated
        for (const spatial::Prop& prop : props) {
            const auto model = models.find(prop.twin);
            const bool isCopy = model != models.end();
            const spatial::Mesh mesh = isCopy ? spatial::Mesh{} : prop.mesh();
            if (!isCopy && mesh.indices.empty())
                continue;
            const std::string name = names.takeLike(prop.name);
            _file.write(fmt::format(R"(        def Mesh "{1}" (displayName = {2}{3})
        {{
{4}{5}{0}uniform token[] xformOpOrder = ["xformOp:translate"]
{0}double3 xformOp:translate{6}
        }}
)",
                                    propIndent, name, stringOf(prop.name),
                                    isCopy ? "; references = </World/Scenery/" + model->second + '>' : "",
                                    isCopy ? "" : space().mesh(mesh, prop.colour, propIndent),
                                    visibilityOf(prop.presence, propIndent), placesOf(prop)));
            if (!prop.centre.changes() && !prop.presence.changes())
                models.try_emplace(prop.twin, name);
        }
        _file.write("    }\n");
    }

    std::string placesOf(const spatial::Prop& prop) const {
        const auto& steps = prop.centre.steps();
        if (!prop.centre.changes())
            return " = " + space().place(steps[0].value);
        // Samples are blended, so each place holds until the frame before the next.
        std::string text = ".timeSamples = { ";
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const std::string place = space().place(steps[i].value);
            text += fmt::format("{}: {}, ", steps[i].frame, place);
            if (i + 1 < steps.size() && steps[i + 1].frame - 1 > steps[i].frame)
                text += fmt::format("{}: {}, ", steps[i + 1].frame - 1, place);
        }
        return text + '}';
    }

    AtomicFile _file;
    Spool _spool;
    ExportOptions _options;
    spatial::Scenery _scenery;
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
