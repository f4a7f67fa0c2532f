#include "app/command_line.h"
#include "app/commands.h"

#include <iostream>

#include <unistd.h>

int main(int argc, char** argv) {
    throng::Console console(std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
    const auto openEditor = [&](const std::optional<std::filesystem::path>& /*scene*/) -> int {
        console.error("this build has no editor; see --help for the commands");
        return throng::BadInput;
    };
    return throng::runCommandLine({argv + 1, argv + argc}, console, openEditor);
}
