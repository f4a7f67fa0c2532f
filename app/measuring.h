#pragma once

// The measuring side of the commands that simulate.

#include "app/export_flags.h"
#include "core/analysis/meter.h"
#include "core/formats/heat_map_file.h"

namespace throng {

/// Measures the part of a run between two times.
class RunMeter {
public:
    RunMeter(const Scene& scene, double from, double to, std::optional<double> cellSize);

    /// Call it at the start and after each step.
    void watch(const Simulation& simulation);
    Measures finish(const Simulation& simulation);

private:
    double _from;
    double _to;
    Meter _meter;
};

struct MeasuringOptions {
    std::optional<std::string> report;
    std::vector<std::string> heatMaps;
    std::optional<std::string> cell;

    /// The files that these ask for. Throws InputError.
    std::vector<std::string> targets() const;
    std::vector<std::string> heatMapFiles() const;
};

/// --report, --heat-map and --cell, with their values going to `given`.
std::vector<Option> describe(MeasuringOptions& given);

/// The report and the heat maps of one run. If none are asked for, it measures nothing.
class MeasuredFiles {
public:
    /// Opens the files. They heed the range, the level, the size and the view of the request. Throws
    /// InputError or WriteError.
    MeasuredFiles(const MeasuringOptions& options, const ExportRequest& request, const Scene& scene);

    /// Call it at the start and after each step.
    void watch(const Simulation& simulation);

    /// Throws WriteError.
    void write(const Simulation& simulation, Console& console);

private:
    MeasuringOptions _options;
    ExportRequest _request;
    std::unique_ptr<AtomicFile> _report;
    std::vector<std::unique_ptr<HeatMapFile>> _heatMaps;
    std::optional<RunMeter> _meter;
};

} // namespace throng
