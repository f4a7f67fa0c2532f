#include "tests/ui/editor_driver.h"
#include "ui/exporting/export_commands.h"
#include "ui/exporting/export_dialog.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace throng;
using namespace throng::ui;

namespace {

Scene twoWalkers() {
    return sceneFrom(R"("goals": [{"name": "End", "position": [1010, 4]}],
                        "agents": [{"name": "Ada", "position": [1000, 0], "goals": ["End"]},
                                   {"name": "Bo", "position": [1000, 4], "goals": ["End"]}])");
}

/// The dialog, open beside the editor, so that the driver leaves it alone.
class Form : public ExportDialog {
public:
    explicit Form(EditorDriver& editor) : ExportDialog(editor.window().workspace()), _editor(editor) {
        show();
    }

    void choose(const char* id, const QString& entry) { _editor.choose(findChild<QComboBox*>(id), entry); }
    bool shows(const char* id) const { return findChild<QWidget*>(id)->isVisible(); }
    QString note() const { return findChild<QLabel*>("note")->text(); }
    QPushButton* button() const { return findChild<QPushButton*>("accept"); }

    void type(const char* id, const QString& text) {
        findChild<QLineEdit*>(id)->selectAll();
        QTest::keyClicks(findChild<QLineEdit*>(id), text);
    }

private:
    EditorDriver& _editor;
};

void exportAsRemembered(EditorDriver& editor, const std::string& file, const QStringList& laterAnswers = {}) {
    for (const QString& answer : QStringList{"Export…", QString::fromStdString(file)} + laterAnswers)
        editor.expectDialog(answer);
    editor.trigger("export");
    editor.settle();
}

} // namespace

class ExportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void replacesNeitherAnUnderlayNorAScene() {
        const ScratchFolder folder;
        Scene scene = twoWalkers();
        scene.actors.push_back({100, "Plan", Underlay{folder.write("plan.png", "pixels")}});
        const std::string other = R"({"format": "throng-scene", "version": 1})";
        EditorDriver editor(scene);
        for (const std::string& file : {folder / "plan.png", folder.write("other.csv", other)}) {
            editor.expectDialog("Close");
            exportTo(editor.window().workspace(), QString::fromStdString(file), {});
            editor.settle();
        }
        QVERIFY(editor.allDialogsCame() && folder.read("plan.png") == "pixels");
        QCOMPARE(folder.read("other.csv"), other);
    }

    void showsTheOptionsOfTheFormat() {
        EditorDriver editor(twoWalkers());
        Form form(editor);
        QVERIFY(form.shows("origin") && !form.shows("unit") && !form.shows("up") && !form.shows("size"));
        form.choose("format", "USD (.usda)");
        form.choose("unit", "Feet");
        form.choose("up", "Z (Blender, Unreal)");
        QVERIFY(form.shows("unit") && form.shows("up"));
        QCOMPARE(form.options().up, UpAxis::Z);
        form.choose("format", "PedPy text (.txt)");
        QCOMPARE(form.options().unit, 0U);
        form.choose("format", "MP4 video (.mp4)");
        QVERIFY(form.shows("size") && form.shows("timeLapse") && !form.shows("origin"));
    }

    void offersTheLevelWhereAFormatHoldsOne() {
        EditorDriver editor(twoWalkers());
        editor.trigger("addLevel");
        Form form(editor);
        QVERIFY(!form.shows("level") && !form.options().level);
        form.choose("format", "MP4 video (.mp4)");
        QVERIFY(form.shows("level") && form.options().level == editor.actor("Level 1").id);
        form.choose("level", "Ground");
        QVERIFY(form.options().level == editor.actor("Ground").id);
    }

    void enterExports() {
        EditorDriver editor(twoWalkers());
        Form form(editor);
        QTest::keyClick(&form, Qt::Key_Return);
        QCOMPARE(form.result(), QDialog::Accepted);
    }

    void namesWhatIsWrong() {
        EditorDriver editor(twoWalkers());
        Form form(editor);
        form.choose("format", "MP4 video (.mp4)");
        for (const auto& [field, bad, word, good] : {std::array{"from", "soon", "seconds", "1,5"},
                                                     {"to", "1", "later", "3"},
                                                     {"size", "4k", "1920", "640 x 360"},
                                                     {"timeLapse", "0", "time-lapse", "2"}}) {
            form.type(field, bad);
            QVERIFY2(form.note().contains(word) && !form.button()->isEnabled(), field);
            form.type(field, good);
            QVERIFY(form.button()->isEnabled());
        }
        QCOMPARE(form.from(), 1.5);
        QCOMPARE(form.to(), 3.0);
        QCOMPARE(form.options().size->width, 640);
    }

    void remembersItsSettingsAndExportsByThem() {
        {
            EditorDriver editor(twoWalkers());
            editor.document().select({editor.actor("Ada").id});
            Form form(editor);
            form.choose("format", "CSV table (.csv)");
            form.choose("people", "Selected only (1)");
            form.choose("unit", "Centimetres");
            form.choose("origin", "A point");
            form.type("originX", "999");
            form.button()->click();
        }
        EditorDriver editor(twoWalkers());
        const ScratchFolder folder;
        editor.player().setRange(0, 1);
        editor.document().select({editor.actor("Bo").id});
        exportAsRemembered(editor, folder / "a");
        const QStringList rows = QString::fromStdString(folder.read("a.csv")).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 1 + 31);
        QVERIFY2(rows[1].startsWith("0,0,2,Bo,100,400,"), qPrintable(rows[1]));
        QCOMPARE(editor.undoSteps(), 0);

        // With nobody selected, it is everyone rather than nobody.
        editor.document().select({});
        QVERIFY(!Form(editor).options().only);
    }

    void aSequenceIsNumberedAndReplacedOnlyWithLeave() {
        EditorDriver editor(twoWalkers());
        {
            Form form(editor);
            form.choose("format", "PNG sequence (-####.png)");
            form.type("size", "64x32");
            form.type("timeLapse", "30");
            form.button()->click();
        }
        const ScratchFolder folder;
        editor.player().setRange(0, 2);
        exportAsRemembered(editor, folder / "shot.png");
        QCOMPARE(folder.names(), (std::set<std::string>{"shot-0000.png", "shot-0001.png", "shot-0002.png"}));
        folder.write("shot-0000.png", "retouched");
        exportAsRemembered(editor, folder / "shot.png", {"Cancel"});
        QVERIFY(editor.allDialogsCame());
        QCOMPARE(folder.read("shot-0000.png"), "retouched");
    }

    void bodiesWalkAlikeWhereverTheRangeStarts() {
        EditorDriver editor(twoWalkers());
        {
            Form form(editor);
            form.choose("figures", "Markers");
            QVERIFY(form.options().figures == Figures::Markers);
            form.choose("format", "Footfalls as CSV (.footfalls.csv)");
            QVERIFY(!form.shows("figures"));
            form.button()->click();
        }
        const ScratchFolder folder;
        const auto lastPlaceFrom = [&](int from) {
            const std::string name = std::to_string(from);
            editor.player().setRange(from, 5);
            exportAsRemembered(editor, folder / (name + ".csv"));
            const QString table = QString::fromStdString(folder.read(name + ".footfalls.csv"));
            return table.trimmed().section('\n', -1).section(',', 3, 8);
        };
        const QString whole = lastPlaceFrom(0);
        QVERIFY(whole.startsWith("Bo,"));
        QCOMPARE(lastPlaceFrom(3), whole);
    }
};

QTEST_MAIN(ExportDialogTest)
#include "export_dialog_test.moc"
