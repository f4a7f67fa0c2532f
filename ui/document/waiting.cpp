#include "ui/document/waiting.h"

#include <QCursor>
#include <QEventLoop>
#include <QGuiApplication>
#include <QScopeGuard>
#include <QTimer>

#include <future>

namespace throng::ui {
namespace {

/// Nobody notices a window that stands still for so long.
constexpr std::chrono::milliseconds unnoticed{50};

int awaiting = 0;

} // namespace

void await(const std::function<void()>& work) {
    QEventLoop loop;
    std::future<void> done = std::async(std::launch::async, [&] {
        const QScopeGuard tell(
            [&] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
        work();
    });
    if (done.wait_for(unnoticed) != std::future_status::ready) {
        ++awaiting;
        QGuiApplication::setOverrideCursor(Qt::BusyCursor);
        loop.exec(QEventLoop::ExcludeUserInputEvents);
        QGuiApplication::restoreOverrideCursor();
        --awaiting;
    }
    done.get();
}

bool isAwaiting() {
    return awaiting > 0;
}

void afterAwaiting(const QObject* context, const std::function<void()>& act) {
    if (isAwaiting())
        QTimer::singleShot(unnoticed, context, [context, act] { afterAwaiting(context, act); });
    else
        act();
}

} // namespace throng::ui
