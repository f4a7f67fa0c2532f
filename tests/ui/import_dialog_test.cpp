#include "tests/ui/editor_driver.h"

#include "core/scene/shapes.h"
#include "tests/support/plan_text.h"
#include "ui/importing/plan_preview.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

using namespace throng;
using namespace throng::ui;

namespace {

/// A room of 20 by 10 units with a pillar and a door, declared in millimetres.
std::string office(double pillarX = 4) {
    return dxfText({.entities = dxfRectangle("Room", 20, 10) +
                                dxfRectangle("<b>Pillars", pillarX + 1, 5, pillarX, 4) +
                                "0 LINE 8 Doors 10 9 20 0 11 9 21 1 0 TEXT 8 Room 10 1 20 1 1 Office",
                    .header = "9 $INSUNITS 70 4"});
}

class Importer : public EditorDriver {
public:
    using EditorDriver::EditorDriver;

    void open(const std::string& name, const std::string& content) {
        expectDialog(QString::fromStdString(_folder.write(name, content)));
        trigger(name.ends_with(".csv") ? "importPeople" : "import");
    }

    void waitForPreview() {
        waitUntil([&] { return find("planImport")->isEnabled() && preview().isSettled(); });
    }

    PlanPreview& preview() { return *find<PlanPreview>("planPreview"); }
    QString label(const char* name) { return find<QLabel>(name)->text(); }
    void clickPreview(Vec2 place) { clickOn(&preview(), preview().framing().toPixel(place).toPoint()); }

    void fill(const char* field, const QString& text) {
        find<QLineEdit>(field)->selectAll();
        QTest::keyClicks(find(field), text);
    }

    void finish() {
        waitForPreview();
        clickOn(find("planImport"));
    }

    QStringList roles() {
        const auto* list = find<QTreeWidget>("planLayers");
        QStringList all;
        for (int row = 0; row < list->topLevelItemCount(); ++row)
            all.append(list->topLevelItem(row)->text(0) + ": " + list->topLevelItem(row)->text(2));
        return all;
    }

private:
    ScratchFolder _folder;
};

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void previewsLayersAndWarnsOfTheWrongUnit() {
        Importer editor;
        editor.open("office.dxf", office());
        QVERIFY(!editor.window().findChild<QPushButton*>("planImport")->isEnabled()); // it is still reading
        editor.waitForPreview();
        QCOMPARE(editor.roles(), (QStringList{"<b>Pillars: Obstacles", "Doors: Underlay", "Room: Area"}));
        QVERIFY(editor.label("planNotes").contains("implausibly small"));
        QVERIFY(editor.label("planNotes").contains("texts (1)"));

        editor.choose(editor.find("planUnit"), "metres");
        editor.waitForPreview();
        QVERIFY(editor.label("planSize").startsWith("20 by 10 m"));
        QVERIFY(!editor.label("planNotes").contains("implausibly"));
        const QImage picture = editor.preview().grab().toImage();
        const auto colourAt = [&](Vec2 place) {
            return picture.pixel(editor.preview().framing().toPixel(place).toPoint());
        };
        QCOMPARE(colourAt({4.5, 4.5}), colours().obstacle.rgb());
        QCOMPARE(colourAt({12, 4.5}), colours().paper.rgb());
        QVERIFY(editor.scene().actors.empty());
    }

    void aPlanGoesIntoTheChosenLevel() {
        Importer editor;
        const auto import = [&](double pillarX, const QString& level) {
            editor.open("office.dxf", office(pillarX));
            editor.waitForPreview();
            if (!level.isEmpty())
                editor.choose(editor.find("planLevel"), level);
            editor.choose(editor.find("planUnit"), "metres");
            editor.finish();
        };
        const auto pillarOn = [&](const std::string& level) {
            const std::vector<Polygon> pieces = obstaclePieces(editor.scene(), editor.actor(level).id);
            return pieces.size() == 1 ? boundsOf(pieces[0].outline).low.x : -1;
        };
        import(4, {});
        QVERIFY(editor.document().levels().empty());
        import(6, "A new one on top");
        QCOMPARE(editor.document().level(), editor.actor("Level 1").id);
        import(8, {}); // the level in hand
        QVERIFY(pillarOn("Ground") == 4 && pillarOn("Level 1") == 8);
        QCOMPARE(editor.undoSteps(), 3);
    }

    void aMapMakesLevelsUnlessOneIsChosen() {
        const std::string map = R"([
            {"type": "Feature", "properties": {"indoor": "wall", "level": "0"},
             "geometry": {"type": "LineString", "coordinates": [[0, 0], [9, 0]]}},
            {"type": "Feature", "properties": {"indoor": "wall", "level": "1"},
             "geometry": {"type": "LineString", "coordinates": [[0, 5], [9, 5]]}}])";
        Importer editor;
        editor.open("mall.geojson", map);
        editor.waitForPreview();
        editor.choose(editor.find("planLevel"), "Ground");
        QCOMPARE(editor.roles(),
                 (QStringList{"indoor=wall: Walls", "indoor=wall/level 1 (hidden): Nothing"}));
        editor.choose(editor.find("planLevel"), "One for each of the map's 2 storeys");
        editor.finish();
        QCOMPARE(editor.actor("Wall 1 (Level 1)").level, editor.actor("Level 1").id);
        QCOMPARE(editor.document().level(), editor.actor("Ground").id);
    }

    void startsFromTheUnitOfTheDoors() {
        Importer editor;
        editor.open("hall.dxf",
                    dxfText({.entities = dxfLine("Walls", 0, 0, 20, 0) + dxfDoor("Walls", 5, 0, 0.9) +
                                         dxfLine("Glass", 0, 9, 9, 9),
                             .header = "9 $INSUNITS 70 4"}));
        editor.waitForPreview();
        QCOMPARE(editor.roles(),
                 (QStringList{"Glass: Obstacles", "Walls: Obstacles", "Walls/door swings: Underlay"}));
        QCOMPARE(editor.find<QComboBox>("planUnit")->currentText(), "metres, as its doors show");
        QVERIFY(editor.label("planSize").startsWith("20 by 9 m"));
        QVERIFY(editor.label("planNotes").contains("declares millimetres"));
    }

    void aRevisionKeepsPeopleAndChoicesAndIsOneStep() {
        Importer editor(sceneFrom(R"("goals": [{"name": "desk", "position": [8, 8]}],
            "agents": [{"name": "Ada", "position": [1, 1], "goals": ["desk"]}])"));
        editor.open("first.dxf", office());
        editor.waitForPreview();
        editor.choose(editor.find("planUnit"), "metres");
        editor.waitForPreview();
        editor.clickPreview({15, 10});
        editor.clickOn(editor.find("wallsRole"));
        editor.finish();
        const Scene first = editor.scene();
        QCOMPARE(first.actors.size(), 5);
        QVERIFY(!areaIn(first) && editor.selectedNames().isEmpty());

        editor.open("second.dxf", office(12));
        editor.finish();
        QCOMPARE(editor.scene().actors.size(), 5);
        QVERIFY(near(boundsOf(editor.actor("<b>Pillars 1")), Box{{12, 4}, {13, 5}}));
        QVERIFY(std::holds_alternative<Wall>(editor.actor("Room 1").as<Obstacle>()->shape));
        QCOMPARE(editor.actor("Ada").as<Agent>()->intent.goals.at(0).anyOf.at(0), editor.actor("desk").id);
        QCOMPARE(editor.undoSteps(), 2);
        editor.trigger("undo");
        QVERIFY(editor.scene() == first);
    }

    void twoClicksSetTheScale() {
        Importer editor;
        editor.open("plan.svg", svgText("<path d='M0 10H10V0' fill='none' stroke='red'/>"));
        editor.waitForPreview();
        editor.clickOn(editor.find("planMeasure"));
        editor.clickPreview({0.04, 0.03}); // near enough to snap
        editor.clickPreview({9.97, 0});
        editor.fill("planDistance", "7,5");
        editor.waitForPreview();
        QTest::keyClick(editor.find("planDistance"), Qt::Key_Return);
        QVERIFY(editor.scene().actors.empty());
        editor.finish();
        QVERIFY(near(boundsOf(std::get<Wall>(editor.lastActor().as<Obstacle>()->shape).line),
                     Box{{}, {7.5, 7.5}}));
    }

    void badChoicesSayWhyAndCannotBeImported() {
        Importer editor;
        editor.open("plan.svg", svgText("<path d='M0 10H10V0' fill='none' stroke='red'/>"));
        editor.waitForPreview();
        editor.fill("planThickness", "thin");
        EditorDriver::waitUntil([&] { return editor.label("planNotes").contains("thickness must be"); });
        QVERIFY(!editor.find("planImport")->isEnabled());
        editor.fill("planThickness", "0.1");
        editor.find<QTreeWidget>("planLayers")->selectAll();
        editor.clickOn(editor.find("areaRole"));
        EditorDriver::waitUntil([&] { return editor.label("planNotes").contains("no closed shape"); });
        QVERIFY(!editor.find("planImport")->isEnabled());
    }

    void aBrokenFileOrCancelChangesNothing() {
        Importer editor;
        editor.open("office.dxf", office());
        editor.find("importDialog")->close();
        editor.open("cut.dxf", office().substr(0, 250));
        editor.expectDialog("Close");
        EditorDriver::waitUntil([&] { return editor.allDialogsCame(); });
        QVERIFY(editor.messages().last().contains("cut off"));
        QCOMPARE(editor.undoSteps(), 0);
    }

    void peopleComeInOneStep() {
        Importer editor(sceneFrom(R"("goals": [{"name": "desk", "position": [8, 8]}])"));
        editor.open("cast.csv", "Name;X;Y;Goal\nAda;1,5;2;desk\nBo;3;4;\n");
        EditorDriver::waitUntil([&] { return editor.undoSteps() == 1; });
        QCOMPARE(editor.selectedNames(), (QStringList{"Ada", "Bo"}));
        QVERIFY(near(editor.actor("Ada").as<Agent>()->position, {1.5, 2}));
        editor.trigger("undo");
        QCOMPARE(editor.scene().actors.size(), 1);
    }
};

QTEST_MAIN(ImportDialogTest)
#include "import_dialog_test.moc"
