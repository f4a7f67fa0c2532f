// The editor on a laptop's screen, and on one of 1080 lines at a scale factor of 2.

#include "tests/ui/editor_driver.h"

#include "ui/document/text.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolBar>
#include <QToolButton>

using namespace throng;
using namespace throng::ui;

namespace {

/// What is left of each screen beside a task bar and the window's frame.
constexpr QSize laptop(1356, 690);
constexpr QSize doubled(950, 470);

bool fits(QSize size, QSize room) {
    if (size.boundedTo(room) != size)
        qWarning("%d by %d does not fit", size.width(), size.height());
    return size.boundedTo(room) == size;
}

bool isWhollyShown(const QWidget& widget) {
    return widget.isVisible() && widget.parentWidget()->rect().contains(widget.geometry());
}

void resize(EditorDriver& editor, QSize size) {
    // As under the mouse: a window gets smaller than its layout allows only once it has another.
    for (int turn = 0; turn < 5; ++turn) {
        editor.window().resize(size);
        QApplication::processEvents();
    }
}

/// Opens a dialog by `open`, and closes it again.
QSize leastSizeOfDialog(const std::function<void()>& open) {
    QSize size;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        for (QWidget* widget : QApplication::topLevelWidgets())
            if (auto* dialog = qobject_cast<QDialog*>(widget); dialog && dialog->isVisible()) {
                size = dialog->minimumSize();
                auto* format = dialog->findChild<QComboBox*>("format");
                for (int i = 0; format && i < format->count(); ++i) {
                    format->setCurrentIndex(i);
                    dialog->findChild<QComboBox*>("origin")->setCurrentIndex(2);
                    size = size.expandedTo(dialog->sizeHint());
                }
                dialog->reject();
            }
    });
    watch.start(0);
    open();
    EditorDriver::waitUntil([&] { return size.isValid(); });
    return size;
}

} // namespace

class SmallScreenTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void everyPanelAndToolFits_data() {
        QTest::addColumn<QSize>("room");
        QTest::newRow("1366 by 768") << laptop;
        QTest::newRow("960 by 540") << doubled;
    }

    void everyPanelAndToolFits() {
        QFETCH(QSize, room);
        EditorDriver editor(sceneFrom(R"("levels": [{"name": "Ground"}],
            "obstacles": [{"wall": [[0, 0], [1, 0]], "layout": "fair"}])"));
        resize(editor, room);
        editor.key(Qt::Key_F5);
        editor.trigger("openCharacters");
        for (QDockWidget* dock : editor.window().findChildren<QDockWidget*>()) {
            QVERIFY(!dock->isHidden());
            dock->raise();
            QApplication::processEvents();
            QVERIFY2(isWhollyShown(*dock), qPrintable(dock->objectName()));
        }
        editor.find("results")->raise();
        QVERIFY(!editor.find<QScrollArea>("", "results")->horizontalScrollBar()->isVisible());
        const auto* commands = editor.find<QToolBar>("commands");
        for (const auto* tool : editor.find("tools")->findChildren<QToolButton*>()) {
            if (!tool->defaultAction())
                continue;
            tool->defaultAction()->trigger();
            editor.find("canvas");
            for (QAction* action : commands->actions())
                QVERIFY2(!action->isVisible() || commands->widgetForAction(action)->isVisible(),
                         qPrintable(tool->text()));
        }
        QCOMPARE(editor.window().size(), room);
        QVERIFY(fits({340, 220}, editor.canvas().size()));
        const auto* timeline = editor.find<QToolBar>("timeline");
        QVERIFY(isWhollyShown(*timeline->widgetForAction(editor.window().workspace().action("start"))));
    }

    void theWelcomeCardFits() {
        EditorDriver editor;
        for (const QSize room : {laptop, doubled}) {
            resize(editor, room);
            const QWidget* card = editor.find("welcome");
            QVERIFY(isWhollyShown(*card) && isWhollyShown(*editor.find("examples")));
            QVERIFY(editor.find("examples")->height() >= 90); // a row of pictures
        }
    }

    void panelsStayOpenOrShutAsTheWindowChangesSize() {
        EditorDriver editor;
        auto* outline = editor.find<QDockWidget>("outline");
        editor.trigger("showResults");
        editor.find<QDockWidget>("constants")->close();
        for (const QSize size : {doubled, laptop, doubled}) {
            resize(editor, size);
            QCOMPARE(editor.window().tabifiedDockWidgets(outline).isEmpty(), size == laptop);
            QVERIFY(!editor.window().findChild<QDockWidget*>("results")->isHidden());
            QVERIFY(editor.window().findChild<QDockWidget*>("constants")->isHidden());
        }
    }

    void everyDialogFits() {
        const ScratchFolder folder;
        MainWindow window; // without a driver, which would answer them
        const Workspace& w = window.workspace();
        window.show();
        for (const char* command : {"open", "saveAs", "export", "about"})
            QVERIFY2(fits(leastSizeOfDialog([&] { w.action(command)->trigger(); }), doubled), command);
        const std::string plan = folder.write("plan.wkt", "POLYGON ((0 0, 9 0, 9 9, 0 0))");
        QVERIFY(fits(leastSizeOfDialog([&] { window.open(toQt(plan)); }), doubled));
        for (const char* part : {"word ", "line\n", "x"})
            QVERIFY(fits(leastSizeOfDialog([&] { w.warn("Long", QString(part).repeated(5000)); }), doubled));
    }
};

QTEST_MAIN(SmallScreenTest)
#include "small_screen_test.moc"
