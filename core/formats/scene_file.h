#pragma once

// The .throng file, which docs/scene-format.md describes.

#include "core/formats/errors.h"
#include "core/scene/problem.h"

#include <filesystem>

namespace throng {

/// A scene whose values are in range and whose references hold.
struct LoadedScene {
    Scene scene;
    std::vector<Problem> warnings; ///< About what the file holds and the scene does not.
};

/// Reads a file or a Qt resource such as ":/examples/pub.throng". Throws InputError.
LoadedScene loadScene(const std::filesystem::path& path);

/// Reads the content of a file, which messages call `source`. Throws InputError.
LoadedScene parseScene(std::string content, const std::string& source = "scene");

/// Reads back as the same scene. References to actors that it lacks are left out, and a goal, person
/// or crowd whose name is empty or taken gets a free one.
std::string sceneText(const Scene& scene);

/// Replaces the file whole or not at all. Throws WriteError.
void saveScene(const Scene& scene, const std::filesystem::path& path);

} // namespace throng
