#include "app/measuring.h"

#include "app/argument.h"
#include "core/formats/json.h"
#include "core/formats/report_file.h"
#include "core/formats/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace throng {
namespace {

std::vector<std::string_view> heatKeys() {
    std::vector<std::string_view> keys;
    for (const HeatKind& kind : heatKinds())
        keys.push_back(kind.key);
    return keys;
}

struct HeatMapRequest {
    const HeatKind& kind;
    std::string file;
};

HeatMapRequest requestOf(const std::string& argument) {
    const std::size_t equals = argument.find('=');
    if (equals == argument.npos)
        Argument("--heat-map", argument).refuse("it must look like density=FILE.png");
    const std::string key = argument.substr(0, equals);
    const auto kind = std::ranges::find(heatKinds(), key, &HeatKind::key);
    if (kind == heatKinds().end())
        Argument("--heat-map", argument)
            .refuse(fmt::format("there is no map of {}; the nearest is {}", inQuotes(key),
                                inQuotes(nearestWord(key, heatKeys()))));
    return {*kind, argument.substr(equals + 1)};
}

} // namespace

RunMeter::RunMeter(const Scene& scene, double from, double to, std::optional<double> cellSize)
    : _from(from - sameMoment), _to(to + sameMoment), _meter(scene, cellSize) {}

void RunMeter::watch(const Simulation& simulation) {
    if (simulation.time() < _from || simulation.time() > _to)
        return;
    _meter.add(simulation);
    if (simulation.time() + Simulation::stepSeconds > _to)
        _meter.catchUp(simulation.frame());
}

Measures RunMeter::finish(const Simulation& simulation) {
    if (simulation.time() <= _to)
        _meter.catchUp(simulation.frame());
    return _meter.measures();
}

std::vector<std::string> MeasuringOptions::heatMapFiles() const {
    std::vector<std::string> files;
    files.reserve(heatMaps.size());
    for (const std::string& argument : heatMaps)
        files.push_back(requestOf(argument).file);
    return files;
}

std::vector<std::string> MeasuringOptions::targets() const {
    std::vector<std::string> files = heatMapFiles();
    if (report)
        files.push_back(*report);
    return files;
}

std::vector<Option> describe(MeasuringOptions& given) {
    return {{"--report", "FILE", "Write who arrived, and all that was measured, as JSON", &given.report},
            {"--heat-map", "KIND=FILE",
             fmt::format("Write a map as .png, .csv or .xlsx. The kinds: {}", fmt::join(heatKeys(), ", ")),
             &given.heatMaps},
            {"--cell", "M",
             fmt::format("The side of a heat map's cells, in metres (default: {})", HeatGrid::usualCellSize),
             &given.cell}};
}

MeasuredFiles::MeasuredFiles(const MeasuringOptions& options, const ExportRequest& request,
                             const Scene& scene)
    : _options(options), _request(request) {
    const double cellSize =
        options.cell
            ? Argument("--cell", *options.cell).number(HeatGrid::leastCellSize, HeatGrid::mostCellSize)
            : HeatGrid::usualCellSize;
    for (const std::string& argument : options.heatMaps)
        _heatMaps.push_back(std::make_unique<HeatMapFile>(requestOf(argument).file));
    if (options.report)
        _report = std::make_unique<AtomicFile>(*options.report);
    if (_report || !_heatMaps.empty())
        _meter.emplace(scene, request.from, request.to.value_or(infinity),
                       _heatMaps.empty() ? std::nullopt : std::optional(cellSize));
}

void MeasuredFiles::watch(const Simulation& simulation) {
    if (_meter)
        _meter->watch(simulation);
}

void MeasuredFiles::write(const Simulation& simulation, Console& console) {
    if (!_meter)
        return;
    const Measures measures = _meter->finish(simulation);
    for (std::size_t i = 0; i < _heatMaps.size(); ++i) {
        const HeatMapRequest request = requestOf(_options.heatMaps[i]);
        _heatMaps[i]->write(measures, request.kind, simulation.scene(), _request.options);
        console.out() << fmt::format("wrote {}, in cells of {} m\n", request.file,
                                     measures.on(_request.options.level.value_or(0)).heat.cellSize());
    }
    if (_report) {
        _report->write(reportText(simulation.report(), measures));
        _report->commit();
        console.out() << "wrote " << *_options.report << '\n';
    }
}

} // namespace throng
