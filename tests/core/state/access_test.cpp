#include "core/state/access.h"

#include <QTest>

using namespace throng;

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void narrowsButNeverWidens() {
        QVERIFY((std::is_convertible_v<TaskWriter, TaskReader>));
        QVERIFY((std::is_convertible_v<TaskReader, Situation>));
        QVERIFY((!std::is_convertible_v<TaskReader, TaskWriter>));
        QVERIFY((!std::is_convertible_v<Situation, TaskReader>));
        QVERIFY((!std::is_convertible_v<const World&, TaskWriter>));
    }

    void writesOnlyWhatIsNotConst() {
        World world;
        world.resize(2);
        const TaskWriter access = world;
        access.wake(1);
        QCOMPARE(world.alert, (std::vector<std::uint8_t>{0, 1}));
        QVERIFY((std::is_same_v<decltype(access.taskOf(0)), Task&>));
        QVERIFY((std::is_same_v<decltype(access.positionOf(0)), const Vec2&>));
        QVERIFY((std::is_same_v<decltype(TaskReader(access).taskOf(0)), const Task&>));
    }
};

QTEST_APPLESS_MAIN(AccessTest)
#include "access_test.moc"
