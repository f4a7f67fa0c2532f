#include "ui/importing/errand.h"

#include "ui/document/waiting.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace throng::ui {

void Errand::start(Work work) {
    std::exchange(_stop, {}).request_stop();
    // The application waits for this pool before it goes.
    QThreadPool::globalInstance()->start(
        [work = std::move(work), stop = _stop.get_token(), application = qApp] {
            if (stop.stop_requested())
                return;
            QMetaObject::invokeMethod(application, [sequel = work(stop), stop] {
                afterAwaiting(qApp, [sequel, stop] {
                    if (!stop.stop_requested())
                        sequel();
                });
            });
        });
}

} // namespace throng::ui
