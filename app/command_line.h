#pragma once

// Parsing the arguments, and calling a command or the editor.

#include "app/command.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace throng {

using OpenEditor = std::function<int(const std::optional<std::filesystem::path>& scene)>;

std::vector<Command> allCommands();

/// Does what the arguments after the program's name ask, and returns the exit status.
int runCommandLine(std::vector<std::string> arguments, Console& console, const OpenEditor& openEditor);

} // namespace throng
