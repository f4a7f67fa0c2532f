#include "ui/window/run_editor.h"

#include "core/formats/errors.h"
#include "ui/document/text.h"
#include "ui/translation/translators.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCoreApplication>
#include <QScopeGuard>

#include <array>
#include <atomic>
#include <csignal>
namespace throng {
namespace {

#ifdef Q_OS_UNIX
constexpr std::array endings{SIGTERM, SIGHUP, SIGINT};
#else
constexpr std::array endings{SIGTERM, SIGINT};
#endif

/// A handler may do little more than set this, so the event loop looks at it from time to time.
std::atomic<int> received = 0;
constexpr std::chrono::milliseconds betweenLooks{200};

void note(int signal) {
    int none = 0; // a logout or a closed terminal sends several
    received.compare_exchange_strong(none, signal);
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
        QObject::connect(&_looks, &QTimer::timeout, [] {
            if (received != 0)
                QCoreApplication::exit();
        });
        _looks.start(betweenLooks);
        handleWith(note);
    }

    ~EndSignals() { handleWith(SIG_DFL); }

    /// Ends the process by the signal that came, if one did.
    static void passOn() {
        if (received != 0)
            std::raise(received);
    }

private:
    QTimer _looks;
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
