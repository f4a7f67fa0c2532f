#include "core/formats/export.h"

#include "core/animation/animator.h"
#include "core/formats/text_file.h"
#include "core/formats/writers.h"
#include "core/levels/building.h"
#include "core/state/time_step.h"

#include <utility>

namespace throng {
namespace {

constexpr std::string_view sequenceSuffix = "-####.png";
constexpr std::string_view footfallSuffix = ".footfalls.csv";

} // namespace

std::span<const ExportFormat> exportFormats() {
    using enum ExportFormat::Kind;
    static constexpr std::array formats{
        ExportFormat{".glb", "Binary glTF", Spatial, glb::makeWriter},
        ExportFormat{".usda", "USD", Spatial, usd::makeWriter, exportUnits.size(), true},
        ExportFormat{".csv", "CSV table", Table, makeCsvWriter, exportUnits.size()},
        ExportFormat{".txt", "PedPy text", Table, makePedPyWriter, 2},
        ExportFormat{".sqlite", "JuPedSim database", Table, makeJuPedSimWriter},
        ExportFormat{".svg", "Paths as SVG", Still, picture::makeSvgWriter},
        ExportFormat{".png", "PNG picture", Still, picture::makePngWriter},
        ExportFormat{".mp4", "MP4 video", Film, picture::makeVideoWriter},
        ExportFormat{sequenceSuffix, "PNG sequence", Film, picture::makeSequenceWriter},
        ExportFormat{".xlsx", "Excel workbook", Table, makeXlsxWriter, exportUnits.size()},
        ExportFormat{".bvh", "BVH of one person", Motion, makeBvhWriter, exportUnits.size()},
        ExportFormat{footfallSuffix, "Footfalls as CSV", Motion, makeFootfallWriter, exportUnits.size()},
    };
    return formats;
}

const ExportFormat& exportFormatOf(const std::filesystem::path& path) {
    std::string suffix = suffixOf(path);
    if (suffix == ".png" && picture::namesSequence(path))
        suffix = sequenceSuffix;
    if (suffixOf(path.stem()) + suffix == footfallSuffix)
        suffix = footfallSuffix;
    std::string known;
    for (const ExportFormat& format : exportFormats()) {
        if (format.suffix == suffix)
            return format;
        known.append(known.empty()                        ? ""
                     : &format == &exportFormats().back() ? " or "
                                                          : ", ")
            .append(format.suffix);
    }
    throw InputError("cannot export " + path.string() + ": the name must end in " + known);
}

double lastStepTimeFor(double end) {
    return std::ceil((end - sameMoment) * TimeStep::perSecond) / TimeStep::perSecond;
}

double lastStepTimeToForesee(double end) {
    return lastStepTimeFor(end) + animation::foresight;
}

Export::Export(const std::filesystem::path& path, ExportOptions options)
    : _path(path), _format(&exportFormatOf(path)), _options(std::move(options)) {
    if (_options.unit >= _format->units)
        _options.unit = 0;
    if (_format->kind != ExportFormat::Kind::Film)
        _options.timeLapse = 1;
    if (_format->hasAllLevels())
        _options.level.reset();
    if (!_format->takesCamera())
        _options.camera = 0;
    _writer = _format->makeWriter(path, _options);
}

void Export::add(const Frame& frame) {
    std::optional<Frame> altered;
    if (_options.only || !frame.scene || !frame.building)
        altered = completed(frame);
    _writer->aim(_frames, altered ? *altered : frame);
    if (_options.only)
        std::erase_if(altered->poses,
                      [&](const Pose& pose) { return !_options.includes((*frame.cast)[pose.member]); });
    // Pictures choose for themselves, as they show the far halves of links too.
    if (const Building& building = *(altered ? *altered : frame).building;
        building.storeys().size() > 1 && !_format->isPicture() && (_options.level || _format->isFlat())) {
        if (!altered)
            altered = frame;
        const PatchIndex level = building.patchOf(_options.level.value_or(0));
        std::erase_if(altered->poses,
                      [&](const Pose& pose) { return building.patchOf(pose.level) != level; });
    }
    const Frame& written = altered ? *altered : frame;
    _hasAnyone = _hasAnyone || !written.poses.empty();
    _writer->add(_frames++, written);
}

Frame Export::completed(Frame frame) {
    static const auto noScene = std::make_shared<const Scene>();
    frame.scene = frame.scene ? frame.scene : noScene;
    if (!frame.building && std::exchange(_scene, frame.scene) != frame.scene)
        _building = std::make_shared<Building>(*_scene);
    frame.building = frame.building ? frame.building : _building;
    return frame;
}

void Export::commit() {
    if (!hasFrames())
        throw WriteError("cannot write " + _path.string() + ": the range holds no frame");
    _writer->commit();
}

std::vector<std::string> Export::warnings() const {
    std::vector<std::string> warnings = _writer->warnings();
    if (!_hasAnyone && (_options.only || _options.level))
        warnings.push_back(_path.string() + " holds nobody, as none of those chosen is present in its range");
    return warnings;
}

} // namespace throng
