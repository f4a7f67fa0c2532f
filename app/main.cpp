#include "app/command_line.h"
#include "ui/window/run_editor.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    throng::Console console = throng::Console::standard();
    const auto openEditor = [&](const std::optional<std::filesystem::path>& scene) {
        QCoreApplication::setApplicationVersion(THRONG_VERSION);
        return throng::runEditor(argc, argv, scene);
    };
    return throng::runCommandLine({argv + 1, argv + argc}, console, openEditor);
}
