#pragma once

// The program's commands. Each returns its exit status, or throws InputError or WriteError.

#include "app/console.h"

#include <filesystem>
#include <optional>

namespace throng {

enum ExitStatus { Done = 0, NotWritten = 1, HasProblems = 1, BadInput = 2, Interrupted = 130 };

struct RunOptions {
    std::filesystem::path scene;
    std::vector<std::string> outputs;
    std::optional<std::string> report;
    std::optional<std::string> duration;
    std::optional<std::string> seed;
    std::string fps = "30";
    int threads = 0;
    std::vector<std::string> assignments;
};

ExitStatus runCommand(const RunOptions& options, Console& console);
ExitStatus checkCommand(const std::filesystem::path& scene, Console& console);

} // namespace throng
