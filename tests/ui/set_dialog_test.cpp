#include "tests/ui/editor_driver.h"

#include "tests/support/assertions.h"
#include "tests/support/set_shapes.h"
#include "ui/importing/set_preview.h"
#include "ui/window/notice_bar.h"

#include <QLabel>
#include <QTreeWidget>

using namespace throng;
using namespace throng::ui;

namespace {

class SetImporter : public EditorDriver {
public:
    void open(const std::string& content) {
        expectDialog(QString::fromStdString(folder.write("hall.obj", content)));
        trigger("importSet");
    }

    SetPreview& preview() { return *find<SetPreview>("setPreview"); }

    void waitForGround() {
        waitUntil([&] { return find("setImport")->isEnabled() && preview().isSettled(); });
    }

    QPoint pixelOf(const Vec3d& point) {
        const Vec2 pixel = preview().view().shot.pixelOf(point).value_or(Vec2{});
        return QPointF(pixel.x, pixel.y).toPoint();
    }

    bool isGreenAt(const Vec3d& point) {
        const QColor colour = preview().grab().toImage().pixelColor(pixelOf(point));
        return colour.green() > 1.3 * colour.red();
    }

    bool showsNotice() {
        return std::ranges::any_of(window().findChildren<NoticeBar*>(), &QWidget::isVisible);
    }

    ScratchFolder folder;
};

} // namespace

class SetDialogTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void anObjectIsClickedAndMarked() {
        SetImporter editor;
        editor.open(hallWithGallery().text());
        editor.waitForGround();
        const Vec3d kerb{{-8, 4.5}, 0.12};
        QVERIFY(editor.isGreenAt(kerb) && editor.isGreenAt({{9, 0}, 3.4}));
        QVERIFY(!editor.isGreenAt({{-5.5, 0}, 3}));

        editor.clickOn(&editor.preview(), editor.pixelOf(kerb));
        QCOMPARE(editor.find<QTreeWidget>("setObjects")->currentItem()->text(0), "Kerb");
        editor.clickOn(editor.find("setSolid"));
        editor.waitForGround();
        QVERIFY(!editor.isGreenAt(kerb));

        editor.clickOn(editor.find("setImport"));
        QVERIFY((editor.scene().set.objects == std::vector{MarkedObject{"Kerb", ObjectRole::Solid}}));
        QCOMPARE(editor.document().building().links().size(), 1U);
        QCOMPARE(editor.undoSteps(), 1);
        editor.document().undo();
        QVERIFY(editor.scene() == Scene());
    }

    void oneClickUpdatesTheGround() {
        SetImporter editor;
        editor.open(hallWithGallery().text());
        editor.waitForGround();
        editor.clickOn(editor.find("setImport"));
        editor.document().apply(
            "Add",
            {{{{.id = 500, .name = "Ada", .body = Agent{{9, 0}}, .level = editor.actor("Level 1").id}}}});
        QVERIFY(!editor.showsNotice());

        editor.folder.write("hall.obj", hallWithGallery(0, 3).text());
        EditorDriver::waitUntil([&] { return editor.showsNotice(); });
        editor.trigger("updateGround");
        EditorDriver::waitUntil([&] { return editor.undoSteps() == 3; });
        VERIFY_NEAR(editor.document().find(editor.actor("Ada").level)->as<Level>()->elevation, 3, 0.001);
        QVERIFY(!editor.showsNotice());
    }

    void aBadFileSaysWhyAndCannotBeImported() {
        SetImporter editor;
        editor.open("v 0 0 0\nv 9 0 0\nv 9 9 0\nf 1 2 3\n");
        EditorDriver::waitUntil(
            [&] { return editor.find<QLabel>("setNotes")->text().contains("which axis is up"); });
        QVERIFY(!editor.find("setImport")->isEnabled());
        editor.choose(editor.find("setUp"), "Z");
        editor.waitForGround();
        QVERIFY(editor.find<QLabel>("setSummary")->text().startsWith("41 m²"));
    }
};

QTEST_MAIN(SetDialogTest)
#include "set_dialog_test.moc"
