// Long work that the user waits for, while the window lives on.

#include "ui/document/waiting.h"

#include <QSemaphore>
#include <QTest>
#include <QTimer>

using namespace throng::ui;

class WaitingTest : public QObject {
    Q_OBJECT

private slots:
    void eventsGoOnWhileChangesWait() {
        QSemaphore ticked;
        bool isChanged = false;
        QTimer::singleShot(0, this, [&] {
            afterAwaiting(this, [&] { isChanged = true; });
            ticked.release();
        });
        QVERIFY(awaited([&] { return ticked.tryAcquire(1, 60'000); }));
        QVERIFY(!isChanged && !isAwaiting());
        QTRY_VERIFY(isChanged);
    }

    void aFailureReachesTheCaller() {
        QVERIFY_THROWS_EXCEPTION(std::domain_error, await([] { throw std::domain_error("no"); }));
    }
};

QTEST_MAIN(WaitingTest)
#include "waiting_test.moc"
