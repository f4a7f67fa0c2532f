// The editor and its file: what others write there, and what was written there by hand.

#include "tests/ui/editor_driver.h"

#include "core/formats/scene_file.h"
#include "ui/document/file_watch.h"

#include <QLabel>
#include <QRegularExpression>

using namespace throng;
using namespace throng::ui;

namespace {

std::string sceneOf(const std::string& name) {
    return R"({"format": "throng-scene", "version": 1, "shot": "of )" + name + R"(", "agents": [
        // The lead
        {"name": ")" +
           name + R"(", "position": [0, 0], "costume": "red"}]})";
}

/// An editor that has opened a.throng, a scene of Ada.
class Session : public EditorDriver {
public:
    Session() {
        expectDialog("Close"); // the warning of unknown keys
        window().open(QString::fromStdString(folder.write("a.throng", sceneOf("Ada"))));
    }

    void addPerson() {
        key(Qt::Key_P);
        click({1, 1});
    }

    std::string firstName() { return scene().actors.at(0).name; }
    bool showsNotice() { return window().findChild<QWidget*>("notice")->isVisible(); }

    QString awaitNotice() {
        waitUntil([this] { return showsNotice(); });
        return find<QLabel>("noticeText")->text();
    }

    void awaitSceneOf(const std::string& name) {
        waitUntil([&] { return firstName() == name; });
    }

    /// Until a watch that began later than the window's has told of the file.
    void awaitWatch() {
        FileWatch watch;
        int told = 0;
        QObject::connect(&watch, &FileWatch::touched, [&] {
            ++told;
            watch.remind();
        });
        watch.watch(document().file(), 0);
        waitUntil([&] { return told >= 2; });
    }

    QString saved(const std::string& name = "a.throng") const {
        return QString::fromStdString(folder.read(name));
    }

    ScratchFolder folder;
};

} // namespace

class FileChangesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void withNoEditsItReloadsAndUndoGoesBack() {
        Session editor;
        editor.canvas().look({3, 4}, 20);
        editor.folder.write("a.throng", sceneOf("Bo"));
        editor.awaitSceneOf("Bo");
        std::filesystem::rename(editor.folder.write("new", sceneOf("Cy")), editor.folder / "a.throng");
        editor.awaitSceneOf("Cy");
        QVERIFY(!editor.window().isWindowModified() && !editor.showsNotice());
        QVERIFY(near(editor.canvas().stage().framing.centre, {3, 4}));
        editor.trigger("undo");
        QVERIFY(editor.firstName() == "Ada" && editor.window().isWindowModified());
        editor.trigger("save");
        QVERIFY(editor.saved().contains("of Ada"));
    }

    void withEditsItAsks() {
        Session editor;
        editor.addPerson();
        editor.folder.write("a.throng", sceneOf("Bo"));
        QVERIFY(editor.awaitNotice().contains("unsaved changes"));
        const Scene mine = editor.scene();
        QCOMPARE(mine.actors.size(), 2U);
        editor.clickOn(editor.find("reload", "notice"));
        QVERIFY(editor.firstName() == "Bo" && !editor.window().isWindowModified() && !editor.showsNotice());
        editor.trigger("undo");
        QVERIFY(editor.scene() == mine);
    }

    void saveChecksAgainWhateverTheFilesTimesSay() {
        Session editor;
        editor.addPerson();
        const auto time = std::filesystem::last_write_time(editor.folder / "a.throng");
        std::filesystem::last_write_time(editor.folder.write("a.throng", sceneOf("Eve")), time);
        editor.expectDialog("Cancel");
        editor.trigger("save");
        QVERIFY(editor.folder.read("a.throng") == sceneOf("Eve") && editor.window().isWindowModified());
        editor.expectDialog("Save As…");
        editor.expectDialog(QString::fromStdString(editor.folder / "b.throng"));
        editor.trigger("save");
        QVERIFY(editor.folder.read("a.throng") == sceneOf("Eve") &&
                editor.saved("b.throng").contains("Person 1"));
        editor.folder.write("b.throng", "scribble");
        editor.expectDialog("Overwrite");
        editor.trigger("save");
        QVERIFY(editor.allDialogsCame() && editor.saved("b.throng").contains("Person 1"));
    }

    void itsOwnSaveAndATouchAreNoChange() {
        Session editor;
        editor.addPerson();
        editor.trigger("save");
        editor.addPerson();
        editor.folder.write("a.throng", editor.folder.read("a.throng"));
        editor.awaitWatch();
        QVERIFY(!editor.showsNotice());
        editor.trigger("save");
        QVERIFY(loadScene(editor.folder / "a.throng").scene == editor.scene());
    }

    void aDeletedFileLeavesUnsavedWork() {
        Session editor;
        std::filesystem::remove(editor.folder / "a.throng");
        QVERIFY(editor.awaitNotice().contains("deleted") && editor.window().isWindowModified());
        editor.folder.write("a.throng", sceneOf("Ada"));
        editor.waitUntil([&] { return !editor.showsNotice(); });
        QVERIFY(!editor.window().isWindowModified());
        std::filesystem::remove(editor.folder / "a.throng");
        editor.awaitNotice();
        editor.expectDialog("Save");
        QVERIFY(editor.window().close() && editor.saved().contains("Ada"));
    }

    void aFileThatDoesNotReadLeavesTheSceneUntilItIsMended() {
        Session editor;
        editor.folder.write("a.throng", sceneOf("Bo").substr(0, 100));
        QVERIFY(editor.awaitNotice().contains("a.throng, line 3") && editor.firstName() == "Ada");
        editor.expectDialog("Cancel");
        editor.trigger("save");
        QVERIFY(editor.allDialogsCame());
        editor.folder.write("a.throng", sceneOf("Bo"));
        editor.awaitSceneOf("Bo");
        QVERIFY(!editor.showsNotice() && !editor.window().isWindowModified());
    }

    void aShapeThatIsHalfDrawnHoldsOffTheReload() {
        Session editor;
        editor.key(Qt::Key_W);
        editor.clickEach({{1, 1}, {2, 1}});
        editor.folder.write("a.throng", sceneOf("Bo"));
        editor.awaitWatch();
        QCOMPARE(editor.firstName(), "Ada");
        editor.key(Qt::Key_Escape);
        editor.awaitSceneOf("Bo");
    }

    void recoveredWorkKnowsWhetherItsFileHasChanged_data() {
        QTest::addColumn<bool>("changes");
        QTest::newRow("the same") << false;
        QTest::newRow("changed") << true;
    }

    void recoveredWorkKnowsWhetherItsFileHasChanged() {
        QFETCH(bool, changes);
        const ScratchFolder folder;
        EditorDriver editor;
        MainWindow* earlier = MainWindow::openNew();
        earlier->open(QString::fromStdString(folder.write("a.throng", R"({"format": "throng-scene",
            "version": 1, "$schema": "s.json"} // by hand)")));
        earlier->workspace().document.apply("Add", putting({{1, "Ada", Agent{}}}));
        MainWindow::abandonAll();
        if (changes)
            folder.write("a.throng", sceneOf("Bo"));
        editor.expectDialog("Recover");
        editor.window().offerRecovery();
        if (changes)
            editor.expectDialog("Overwrite");
        editor.trigger("save");
        const QString saved = QString::fromStdString(folder.read("a.throng"));
        QVERIFY(editor.allDialogsCame() && saved.contains("Ada") && saved.contains("s.json") &&
                saved.contains("// by hand"));
    }

    void commentsAndKeysOutlastEditing() {
        Session editor;
        editor.click({0, 0});
        editor.type(editor.find("name"), "Eve");
        editor.trigger("delete");
        editor.trigger("undo");
        editor.trigger("save");
        QVERIFY2(editor.saved().contains(
                     QRegularExpression(R"(of Ada[^/]*// The lead\n.*"Eve".*"costume": "red")")),
                 qPrintable(editor.saved()));
        for (const char* command : {"cut", "paste", "duplicate", "save"})
            editor.trigger(command);
        QCOMPARE(editor.saved().count(R"("costume": "red")"), 2);
        QCOMPARE(editor.saved().count("// The lead"), 1);
        editor.trigger("new");
        editor.addPerson();
        editor.expectDialog(QString::fromStdString(editor.folder / "b.throng"));
        editor.trigger("save");
        QCOMPARE(editor.folder.read("b.throng"), sceneText(editor.scene()));
    }
};

QTEST_MAIN(FileChangesTest)
#include "file_changes_test.moc"
