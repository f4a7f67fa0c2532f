#include "ui/window/run_editor.h"

#include "core/formats/errors.h"
#include "ui/document/text.h"
#include "ui/translation/translators.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCoreApplication>
#include <QScopeGuard>
#include <QSocketNotifier>

#include <array>
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace throng {
namespace {

constexpr std::array endings{SIGTERM, SIGHUP, SIGINT};

std::atomic<int> received = 0;

/// A handler may do little more than write to a pipe, which wakes the event loop.
std::array<int, 2> pipeEnds{-1, -1};

void note(int signal) {
    // A logout or a closed terminal sends several.
    if (received.exchange(signal) == 0)
        std::ignore = write(pipeEnds[1], "!", 1);
}

void handleWith(void (*handler)(int)) {
    for (const int signal : endings)
        if (std::signal(signal, handler) == SIG_IGN) // as under nohup
            std::signal(signal, SIG_IGN);
}

/// While it lives, SIGTERM, SIGHUP and SIGINT end the application's event loops, and not the process.
class EndSignals {
public:
    EndSignals() {
        if (pipe(pipeEnds.data()) != 0)
            return;
        for (const int end : pipeEnds)
            fcntl(end, F_SETFD, FD_CLOEXEC);
        _notifier.setSocket(pipeEnds[0]);
        _notifier.setEnabled(true);
        QObject::connect(&_notifier, &QSocketNotifier::activated, [] { QCoreApplication::exit(); });
        handleWith(note);
    }

    ~EndSignals() {
        handleWith(SIG_DFL);
        _notifier.setEnabled(false);
        for (const int end : pipeEnds)
            close(end);
    }

    /// Ends the process by the signal that came, if one did.
    static void passOn() {
        if (received != 0)
            std::raise(received);
    }

private:
    QSocketNotifier _notifier{QSocketNotifier::Read};
};

int runApplication(int argc, char** argv, const std::optional<std::filesystem::path>& scene) {
    QApplication application(argc, argv);
    const EndSignals endSignals;
    // Qt calls `exit` when the display goes, as at a logout. A thread's objects go before all static ones.
    thread_local const QScopeGuard atExit([] {
        if (qApp)
            ui::MainWindow::abandonAll();
    });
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
    const int status = QApplication::exec();
    ui::MainWindow::abandonAll();
    return status;
}

} // namespace

int runEditor(int argc, char** argv, const std::optional<std::filesystem::path>& scene) {
#ifdef Q_OS_LINUX
    // Qt would abort.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw InputError(
            "the editor needs a display, and there is none; see --help for the commands that do not");
#endif
    const int status = runApplication(argc, argv, scene);
    EndSignals::passOn();
    return status;
}

} // namespace throng
