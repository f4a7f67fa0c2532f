#pragma once

// What the commands that simulate a scene have in common.

#include "app/command.h"
#include "core/formats/scene_file.h"
#include "core/simulation/simulation.h"

namespace throng {

/// The scene file, and the flags that change it for one run.
struct SceneOptions {
    std::string scene;
    std::optional<std::string> duration;
    std::optional<std::string> seed;
    int threads = 0;
    std::vector<std::string> assignments;
};

/// SCENE, --duration, --seed, --threads and --set, with their values going to `given`.
std::vector<Option> describe(SceneOptions& given);

/// Reads the scene, applies the flags to it, and sets the number of threads. Throws InputError.
LoadedScene loadScene(const SceneOptions& options);

/// Throws InputError if a file is to be written twice, or over the scene.
void refuseClashes(std::span<const std::string> targets, const std::string& scene);

/// While it lives, Ctrl+C ends every `runToEnd` at its next step, so that no half-written file is left
/// behind.
class InterruptGuard {
public:
    InterruptGuard();
    ~InterruptGuard();

    static bool hasFired();

private:
    void (*_previous)(int);
};

enum class Ending : std::uint8_t {
    Finished,
    GaveUp,  ///< At `timeLimitOf` the scene, with not everyone done.
    Stopped, ///< By Ctrl+C.
};

/// Steps until the scene's duration is over or, if it has none, until all are done. Calls `visit` at the
/// start and after each step.
Ending runToEnd(Simulation& simulation, const std::function<void(const Simulation&)>& visit = {});

} // namespace throng
