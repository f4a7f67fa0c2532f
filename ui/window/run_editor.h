#pragma once

#include <filesystem>
#include <optional>

namespace throng {

/// Opens the editor, on a scene if one is given, and returns the exit status once it is closed.
/// Throws InputError if there is no display.
int runEditor(int argc, char** argv, const std::optional<std::filesystem::path>& scene);

} // namespace throng
