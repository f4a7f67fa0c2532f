// Keys go to the menu or the widget that the user is in, before any shortcut.

#include "tests/ui/editor_driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>

using namespace throng;
using namespace throng::ui;

namespace {

class Editor : public EditorDriver {
public:
    Editor()
        : EditorDriver(sceneFrom(R"("goals": [{"name": "bar", "position": [9, 0]}],
              "agents": [{"name": "Ada", "position": [0, 0], "goals": "bar"}])")) {
        click({0, 0});
    }

    /// As the window system sends it, whichever window is active.
    void hit(Qt::Key key, Qt::KeyboardModifiers held = {}) {
        QTest::keyClick(QGuiApplication::focusWindow(), key, held);
    }

    bool hasChosen(const char* command) { return window().workspace().action(command)->isChecked(); }
};

} // namespace

class KeyRightsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void arrowsMoveThroughTheMenus() {
        Editor editor;
        QMenuBar* bar = editor.window().menuBar();
        QTest::keyClick(editor.window().windowHandle(), Qt::Key_E, Qt::AltModifier);
        editor.hit(Qt::Key_Right);
        QCOMPARE(bar->activeAction()->text(), "&Tools");
        editor.hit(Qt::Key_Left);
        editor.hit(Qt::Key_Left);
        QCOMPARE(bar->activeAction()->text(), "&File");
        for (const Qt::Key arrow : {Qt::Key_Down, Qt::Key_Up, Qt::Key_Left, Qt::Key_Right})
            for (const Qt::KeyboardModifier held : {Qt::ShiftModifier, Qt::ControlModifier})
                editor.hit(arrow, held);
        QVERIFY(!editor.document().isEdited() && near(editor.canvas().stage().framing.centre, {}));
        editor.hit(Qt::Key_Escape);
        editor.key(Qt::Key_Escape);
        editor.key(Qt::Key_Right);
        QVERIFY(near(editor.actor("Ada").as<Agent>()->position, {0.1, 0}));
    }

    void aLetterInAMenuIsThatOfAnEntry() {
        Editor editor;
        QTest::keyClick(editor.window().windowHandle(), Qt::Key_T, Qt::AltModifier);
        editor.hit(Qt::Key_R); // otherwise the Path tool
        QVERIFY(editor.hasChosen("barrierTool") && !QApplication::activePopupWidget());
    }

    void aLetterOnTheMenuBarOpensAMenu() {
        Editor editor;
        QTest::keyClick(editor.window().windowHandle(), Qt::Key_E, Qt::AltModifier);
        editor.hit(Qt::Key_Escape);
        editor.key(Qt::Key_H); // otherwise Hide
        QVERIFY(!editor.document().isEdited());
        QCOMPARE(editor.window().menuBar()->activeAction()->text(), "&Help");
    }

    void anOpenListHasAllKeys() {
        Editor editor;
        editor.find<QComboBox>("selector")->showPopup();
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Right, Qt::Key_Delete, Qt::Key_H, Qt::Key_W})
            editor.hit(key);
        QVERIFY(!editor.document().isEdited() && editor.hasChosen("selectTool"));
        editor.hit(Qt::Key_End);
        editor.hit(Qt::Key_Return);
        QCOMPARE(editor.selectedNames(), QStringList{"bar"});
    }

    void theOutlineHasHomeAndEnd() {
        Editor editor;
        editor.runFor(1);
        editor.find<QAbstractItemView>("", "outline")->setFocus();
        editor.key(Qt::Key_End);
        QCOMPARE(editor.selectedNames(), QStringList{"bar"});
        editor.key(Qt::Key_Home);
        QCOMPARE(editor.selectedNames(), QStringList{"Ada"});
        QCOMPARE(editor.player().time(), 1.0);
    }

    void spaceOpensTheChoiceInFocus() {
        Editor editor;
        editor.find("selector")->setFocus();
        editor.key(Qt::Key_Space);
        QVERIFY(QApplication::activePopupWidget() && !editor.player().isPlaying());
    }

    void spaceTicksABoxInAFloatingPanel() {
        Editor editor;
        auto* dock = editor.find<QDockWidget>("properties");
        dock->setFloating(true);
        dock->activateWindow();
        editor.waitUntil([&] { return QApplication::activeWindow() == dock; });
        editor.find("locked")->setFocus();
        editor.hit(Qt::Key_Space);
        QVERIFY(editor.actor("Ada").locked && !editor.player().isPlaying());
    }

    void aFieldHasWhatIsTypedWithAltGr() {
        Editor editor;
        auto* search = editor.find<QLineEdit>("search");
        search->setFocus();
        QTest::keyClick(editor.window().windowHandle(), ']', Qt::GroupSwitchModifier);
        QCOMPARE(search->text(), "]");
        QCOMPARE(editor.player().speed(), 1.0);
    }
};

QTEST_MAIN(KeyRightsTest)
#include "key_rights_test.moc"
