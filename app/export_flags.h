#pragma once

// The flags of `throng run` that say what to export, and how.

#include "app/command.h"
#include "core/direction/sightings.h"
#include "core/formats/export.h"

namespace throng {

struct ExportFlags {
    std::vector<std::string> outputs;
    std::vector<std::string> only;
    std::optional<std::string> fps;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> unit;
    std::optional<std::string> up;
    std::optional<std::string> origin;
    std::optional<std::string> usdPeople;
    std::optional<std::string> figures;
    std::optional<std::string> size;
    std::optional<std::string> view;
    std::optional<std::string> timeLapse;
    std::optional<std::string> level;
    std::optional<std::string> camera;
    std::optional<std::string> seenBy;
    std::optional<std::string> margin;
};

std::vector<Option> describe(ExportFlags& given);

struct ExportRequest {
    ExportOptions options;
    double from = 0;
    std::optional<double> to;

    /// If there are any, they have to be shown the whole range before anything is exported.
    std::shared_ptr<Sightings> sightings;
};

/// Throws InputError.
ExportRequest requestOf(const ExportFlags& flags, const Scene& scene);

/// Says which level these files show, if the scene has several and the flags choose none.
void warnOfOtherLevels(std::span<const std::string> files, const ExportFlags& flags, const Scene& scene,
                       Console& console);

/// Warns of each flag that an output's format cannot follow.
void warnOfUnheeded(const ExportFlags& flags, const ExportOptions& options, Console& console);

} // namespace throng
