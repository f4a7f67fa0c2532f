#pragma once

// One run of a sweep, and what comes of it.

#include "core/scene/scene.h"

namespace throng {

struct SweepResult {
    std::string status; ///< "ok", "unfinished" if the run was given up, or "failed: " and the cause.
    std::vector<std::optional<double>> figures = {};

    static SweepResult failure(std::string_view cause) { return {"failed: " + std::string(cause)}; }
    bool hasFailed() const { return status.starts_with("failed"); }
    bool wasGivenUp() const { return status == "unfinished"; }
};

/// So many of the last figures follow the column `setup` in a table, which keeps the others in their places.
inline constexpr std::size_t figuresAfterSetup = 2;

/// The names of the figures of any run of this scene.
std::vector<std::string> figureNamesFor(const Scene& scene);

/// Runs the scene to its end, and measures from that time on.
SweepResult resultOf(Scene scene, double measureFrom);

} // namespace throng
