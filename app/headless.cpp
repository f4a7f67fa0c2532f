// The commands without the editor, for render farms and clusters that have no Qt Widgets.

#include "app/command_line.h"
#include "core/formats/errors.h"

int main(int argc, char** argv) {
    throng::Console console = throng::Console::standard();
    return throng::runCommandLine({argv + 1, argv + argc}, console, [](const auto& /*scene*/) -> int {
        throw throng::InputError("this program has no editor; give a command, or see --help");
    });
}
