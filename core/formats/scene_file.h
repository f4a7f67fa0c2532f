#pragma once

// The .throng file, which docs/scene-format.md describes.

#include "core/formats/annotation.h"
#include "core/formats/errors.h"
#include "core/scene/problem.h"

#include <filesystem>

namespace throng {

/// A scene whose values are in range and whose references hold.
struct LoadedScene {
    Scene scene;
    std::vector<Problem> warnings; ///< About what the file holds and the scene does not.
    Annotation annotation = {};
};

/// Reads a file or a Qt resource such as ":/examples/pub.throng". Throws InputError.
LoadedScene loadScene(const std::filesystem::path& path);

/// Reads the content of a file, which messages call `source`. That is empty for a text that a
/// program has made, in which an unknown key is an error. Throws InputError.
LoadedScene parseScene(std::string content, const std::string& source = "scene");

/// Reads back as the same scene. What the reader would refuse is mended: references to actors and profiles
/// that the scene lacks are left out, times are put in order, and a name that is empty or taken is changed.
std::string sceneText(const Scene& scene, const Annotation& annotation = {});

/// Tells one content of a file from another.
using Fingerprint = std::size_t;
Fingerprint fingerprintOf(std::string_view content);

/// Replaces the file whole or not at all. Throws WriteError, also for a scene too large to open again.
Fingerprint saveScene(const Scene& scene, const std::filesystem::path& path,
                      const Annotation& annotation = {});

} // namespace throng
