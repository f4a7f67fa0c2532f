#pragma once

#include "core/recording/take.h"
#include "ui/timeline/moment.h"

#include <atomic>
#include <filesystem>
#include <map>
#include <set>
#include <unordered_set>

namespace throng::ui {

/// Whose routes are wanted, and whether trails are.
struct Detail {
    std::unordered_set<ActorId> routesOf = {}; ///< People and crowds.
    bool allRoutes = false;
    bool trails = false;
};

struct ExportJob {
    std::filesystem::path file;
    double fps = 30;
    double from = 0;
    std::optional<double> to = {}; ///< The end of the run if unset.
};

/// How far a long task has come, and the way to stop it. Shared between threads.
struct Progress {
    std::atomic<double> share = 0;
    std::atomic<bool> cancelled = false;
};

/// A simulation with its take. All of this may be slow, so it lives on the worker thread.
class Run {
public:
    /// A run that never ends of itself is taken this many seconds further at a time.
    static constexpr double longestStretch = 600;

    void restart(Scene scene);

    /// Step 0 starts the run afresh. Any other drops the motion after that step.
    void apply(const Edit& edit, std::int64_t step);

    /// Simulates until `time`, the end of the run, or until `goOn` says no.
    void advance(double time, const std::function<bool()>& goOn = {});

    /// `time` is held within the take. Routes behind its end need a replay, and come only if `mayReplay`.
    Moment momentAt(double time, const Detail& detail, bool mayReplay);

    /// False if it was cancelled. Throws as Export does.
    bool write(const ExportJob& job, Progress& progress);

    double recorded() { return head().time(); }
    bool hasEnded();
    double shareDone();
    std::vector<Problem> problems() { return head().problems(); }

private:
    Simulation& head();
    const Simulation* simulationAt(std::int64_t step, bool mayReplay);
    std::vector<std::shared_ptr<const Frame>> trailAt(double time);

    Scene _scene;
    std::optional<Simulation> _head; ///< At the take's end. Built when first needed.
    std::optional<Take> _take;
    std::optional<Simulation> _follower; ///< Keeps up with a playhead that is behind the take's end.
    std::set<std::int64_t> _editSteps;
    std::map<std::int64_t, std::shared_ptr<const Frame>> _trail;
};

/// The step within which this time falls.
inline std::int64_t stepAt(double time) {
    return static_cast<std::int64_t>(std::ceil(time * Simulation::stepsPerSecond - 1e-6));
}

inline double timeOf(std::int64_t step) {
    return static_cast<double>(step) / Simulation::stepsPerSecond;
}

} // namespace throng::ui
