#include "tests/ui/editor_driver.h"

#include "core/formats/scene_file.h"
#include "ui/document/autosave.h"

#include <QAbstractButton>
#include <QDir>
#include <QDockWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QProcess>
#include <QStandardPaths>

using namespace throng;
using namespace throng::ui;

namespace {

constexpr const char* crashVariable = "THRONG_TEST_AWAIT_KILL";

void addPerson(EditorDriver& editor) {
    editor.key(Qt::Key_P);
    editor.click({3, 4});
}

QString inFolder(const ScratchFolder& folder, const std::string& name) {
    return QString::fromStdString(folder / name);
}

void collectActions(const QWidget& menu, QList<QAction*>& actions) {
    for (QAction* action : menu.actions()) {
        actions.append(action);
        if (action->menu())
            collectActions(*action->menu(), actions);
    }
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    /// In the process that recoversAfterAKill starts, this edits a scene and never returns.
    void initTestCase() {
        if (qEnvironmentVariableIsEmpty(crashVariable))
            return;
        EditorDriver editor;
        editor.window().open(qEnvironmentVariable(crashVariable));
        addPerson(editor);
        editor.waitUntil([] { return false; });
    }

    void init() { EditorDriver::startAfresh(); }

    void savesOpensAndListsRecentFiles() {
        const ScratchFolder folder;
        EditorDriver editor;
        addPerson(editor);
        QVERIFY(editor.window().isWindowModified());
        editor.expectDialog(inFolder(folder, "R&D"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        const Scene saved = editor.scene();
        QVERIFY(loadScene(folder / "R&D.throng").scene == saved && !editor.window().isWindowModified());

        editor.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(editor.scene().actors.empty());
        auto* recent = editor.window().findChild<QMenu*>("recent");
        emit recent->aboutToShow();
        QVERIFY(recent->actions().at(0)->text().endsWith("R&&D.throng"));
        recent->actions().at(0)->trigger();
        QVERIFY(editor.scene() == saved);
    }

    void aVersionNumberInANameIsNoSuffix() {
        const ScratchFolder folder;
        folder.write("shot 1.v2.throng", "older");
        EditorDriver editor;
        for (const char* answer : {"Cancel", "Replace"}) {
            QCOMPARE(folder.read("shot 1.v2.throng"), "older");
            editor.expectDialog(inFolder(folder, "shot 1.v2"));
            editor.expectDialog(answer);
            editor.trigger("saveAs");
        }
        QVERIFY(editor.allDialogsCame() && folder.names().size() == 1);
        QVERIFY(loadScene(folder / "shot 1.v2.throng").scene == editor.scene());
    }

    void savesTheBlenderAddOn() {
        const ScratchFolder folder;
        EditorDriver editor;
        editor.expectDialog(inFolder(folder, "takes"));
        editor.trigger("saveAddOn");
        const std::string archive = folder.read("takes.zip");
        QVERIFY(archive.starts_with("PK") &&
                archive.find("throng_takes/blender_manifest.toml") != archive.npos);
    }

    void aFittedViewStaysWholeWhenResultsOpen() {
        EditorDriver editor(sceneFrom(R"("area": {"polygon": [[0, 0], [20, 0], [20, 30], [0, 30]]})"));
        const int height = editor.find("properties")->height();
        editor.trigger("fitAll");
        editor.trigger("showResults");
        QCOMPARE(editor.find("properties")->height(), height);
        QVERIFY(editor.canvas().stage().framing.visible().contains({20, 30}));
    }

    void asksBeforeDiscarding() {
        EditorDriver editor;
        addPerson(editor);
        editor.expectDialog("Cancel");
        editor.key(Qt::Key_N, Qt::ControlModifier);
        editor.expectDialog("Save");
        editor.expectDialog("Cancel");
        QVERIFY(!editor.window().close());
        QCOMPARE(editor.scene().actors.size(), 1U);
        editor.expectDialog("Discard");
        editor.trigger("example");
        QVERIFY(editor.allDialogsCame() && editor.scene().actors.size() > 1 &&
                editor.document().file().isEmpty());
    }

    void aFailedSaveSaysWhyAndOffersSaveAs() {
        const ScratchFolder folder;
        QVERIFY(QDir().mkdir(inFolder(folder, "stick")));
        saveScene({}, folder / "stick/a.throng");
        EditorDriver editor;
        editor.window().open(inFolder(folder, "stick/a.throng"));
        addPerson(editor);
        QVERIFY(QDir(inFolder(folder, "stick")).removeRecursively());
        editor.expectDialog("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(editor.messages().last().contains("stick/a.throng") && editor.window().isWindowModified());
        editor.expectDialog("Save As…");
        editor.expectDialog(inFolder(folder, "b.throng"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(loadScene(folder / "b.throng").scene == editor.scene() &&
                !editor.window().isWindowModified());
    }

    void aBadFileLeavesTheSceneAsItWas() {
        const ScratchFolder folder;
        EditorDriver editor(sceneFrom(R"("agents": [{"name": "Ada", "position": [0, 0]}])"));
        editor.expectDialog("Close");
        editor.window().open(QString::fromStdString(folder.write("bad.throng", "{\n\"format\": <b>")));
        QVERIFY(editor.messages().last().contains("bad.throng"));
        QCOMPARE(editor.lastActor().name, "Ada");
    }

    void opensADroppedFile() {
        const ScratchFolder folder;
        saveScene(sceneFrom(R"("agents": [{"name": "Ada", "position": [0, 0]}])"), folder / "a.throng");
        EditorDriver editor;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(inFolder(folder, "a.throng"))});
#if QT_VERSION < QT_VERSION_CHECK(6, 12, 0)
        const QPoint middle = editor.window().rect().center();
#else
        const QPointF middle = editor.window().rect().center();
#endif
        QDragEnterEvent enter(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop(middle, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(editor.window().windowHandle(), &enter);
        QCoreApplication::sendEvent(editor.window().windowHandle(), &drop);
        editor.waitUntil([&] { return !editor.scene().actors.empty(); });
        QCOMPARE(editor.lastActor().name, "Ada");
    }

    void picturesMoveWithTheirScene() {
        const ScratchFolder folder;
        saveScene(sceneFrom(R"("underlays": [{"file": "plans/a.png"}])"), folder / "a.throng");
        EditorDriver editor;
        editor.window().open(inFolder(folder, "a.throng"));
        QCOMPARE(editor.lastActor().as<Underlay>()->file, folder / "plans/a.png");
        editor.trigger("save");
        QCOMPARE(loadScene(folder / "a.throng").scene.actors.at(0).as<Underlay>()->file, "plans/a.png");
    }

    void charactersMoveWithTheirScene() {
        const ScratchFolder folder;
        saveScene(sceneFrom(R"("characters": [{"name": "a", "file": "rigs/a.glb"}])"), folder / "a.throng");
        EditorDriver editor;
        editor.window().open(inFolder(folder, "a.throng"));
        QCOMPARE(editor.scene().characters.at(0).file, folder / "rigs/a.glb");
        editor.trigger("save");
        QCOMPARE(loadScene(folder / "a.throng").scene.characters.at(0).file, "rigs/a.glb");
    }

    void recoversAfterAKill() {
        const ScratchFolder folder;
        saveScene({}, folder / "a.throng");
        const QString copies =
            QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
        const auto copyCount = [&] { return QDir(copies).entryList({"*.throng"}).size(); };
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(crashVariable, inFolder(folder, "a.throng"));
        environment.insert("TMPDIR", inFolder(folder, ""));
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {});
        EditorDriver::waitUntil([&] { return copyCount() == 1; });
        QVERIFY(abandonedCopies().empty());
        victim.kill();
        QVERIFY(victim.waitForFinished());

        EditorDriver editor;
        editor.expectDialog("Later");
        editor.window().offerRecovery();
        editor.expectDialog("Recover");
        editor.window().offerRecovery();
        QVERIFY(near(editor.actor("Person 1").as<Agent>()->position, {3, 4}));
        QVERIFY(editor.window().isWindowModified() && loadScene(folder / "a.throng").scene.actors.empty());
        QCOMPARE(copyCount(), 1);
        editor.trigger("save");
        QVERIFY(loadScene(folder / "a.throng").scene == editor.scene());
        editor.waitUntil([&] { return copyCount() == 0; });
    }

    void remembersItsLayoutAndLook() {
        {
            EditorDriver first;
            first.find<QDockWidget>("outline")->close();
            first.key(Qt::Key_1);
            first.trigger("darkTheme");
            QVERIFY(first.window().close());
        }
        EditorDriver second;
        QVERIFY(second.window().findChild<QDockWidget*>("outline")->isHidden());
        QVERIFY(second.canvas().stage().options.trails);
        QVERIFY(second.canvas().grab().toImage().pixelColor(3, 3).lightness() < 80);
        second.trigger("lightTheme");
        second.settle();
        QVERIFY(second.canvas().grab().toImage().pixelColor(3, 3).lightness() > 200);
        second.trigger("resetLayout");
        QVERIFY(second.window().findChild<QDockWidget*>("outline")->isVisible());
    }

    void aNarrowToolBarShowsThatThereIsMoreInTheDark() {
        EditorDriver editor;
        editor.trigger("darkTheme");
        const QImage arrow =
            editor.window().findChild<QAbstractButton*>("qt_toolbar_ext_button")->icon().pixmap(48).toImage();
        int lightest = 0;
        for (int y = 0; y < arrow.height(); ++y)
            lightest = std::max(lightest, arrow.pixelColor(arrow.width() / 2, y).lightness());
        QVERIFY(lightest > 180);
    }

    void everyCommandIsInAMenuWithItsOwnKeysAndItsIcon() {
        EditorDriver editor;
        QList<QAction*> inMenus;
        collectActions(*editor.window().menuBar(), inMenus);
        QSet<QKeySequence> taken;
        for (QAction* action : editor.window().findChildren<QAction*>(Qt::FindDirectChildrenOnly)) {
            QVERIFY2(inMenus.contains(action), qPrintable(action->text()));
            QVERIFY2(action->icon().isNull() || !action->icon().pixmap(20).isNull(),
                     qPrintable(action->text()));
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken.insert(keys);
            }
        }
        QVERIFY(taken.size() > 60);
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
