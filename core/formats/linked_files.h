#pragma once

// The files that a scene names: pictures, characters and the set. A scene file gives them from its own
// folder, so that all can be moved together. A scene that is being edited has their absolute paths.

#include "core/scene/scene.h"

#include <filesystem>

namespace throng {

Scene withAbsoluteFiles(Scene scene, const std::filesystem::path& sceneFile);
Scene withRelativeFiles(Scene scene, const std::filesystem::path& sceneFile);

} // namespace throng
