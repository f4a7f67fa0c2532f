#pragma once

// A scene between Python, which edits it as plain JSON, and the engine. All throw InputError or WriteError.

#include "core/formats/scene_file.h"

namespace throng::python {

/// The files that it names have absolute paths.
LoadedScene openDocument(const std::filesystem::path& path);

/// The scene that this JSON gives, with the comments and the unknown keys of the `original`'s file. An
/// unknown key in the JSON itself is a script's mistake, and so an error.
LoadedScene documentFrom(std::string json, const LoadedScene& original);

void saveDocument(const LoadedScene& document, const std::filesystem::path& path);

/// The edit that makes of a scene what a script has made of its JSON.
Edit editOf(const Scene& scene, const Scene& edited);

} // namespace throng::python
