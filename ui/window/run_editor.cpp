#include "ui/window/run_editor.h"

#include "core/formats/errors.h"
#include "ui/document/text.h"
#include "ui/translation/translators.h"
#include "ui/window/main_window.h"

#include <QApplication>

namespace throng {

int runEditor(int argc, char** argv, const std::optional<std::filesystem::path>& scene) {
#ifdef Q_OS_LINUX
    // Qt would abort.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw InputError(
            "the editor needs a display, and there is none; see --help for the commands that do not");
#endif
    QApplication application(argc, argv);
    QApplication::setOrganizationName("Throng");
    QApplication::setApplicationName("Throng");
    QApplication::setDesktopFileName("throng");
    ui::installTranslators(application);
    ui::MainWindow* window = ui::MainWindow::openNew();
    // Once the window has its size, which the view is fitted to.
    QTimer::singleShot(0, window, [window, &scene] {
        if (scene)
            window->open(ui::fromPath(*scene));
        window->offerRecovery();
    });
    return QApplication::exec();
}

} // namespace throng
