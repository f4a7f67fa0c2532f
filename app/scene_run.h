#pragma once

// What the commands that simulate a scene have in common.

#include "app/interruption.h"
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

/// The same for a scene that has been read.
LoadedScene withOptions(LoadedScene loaded, const SceneOptions& options);

/// Throws InputError if a file is to be written twice, over a scene, or over a file that this scene uses.
void refuseClashes(std::span<const std::string> targets, const Scene& scene, const std::string& sceneFile);

} // namespace throng
