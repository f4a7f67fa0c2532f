// The list of levels, and editing on the level in hand.

#include "tests/ui/editor_driver.h"

#include "core/formats/scene_file.h"
#include "core/levels/building.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"

#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QStatusBar>
#include <QTreeView>

using namespace throng;
using namespace throng::ui;

namespace {

/// What names no level is on the first.
Scene house() {
    return sceneFrom(R"("levels": [
            {"name": "Ground", "area": {"polygon": [[-12, -8], [12, -8], [12, 8], [-12, 8]]}},
            {"name": "First", "elevation": 3, "area": {"polygon": [[-12, -8], [12, -8], [12, 8], [-12, 8]]}}],
        "links": [{"name": "Stair", "from": {"edge": [[0, -1], [0, 1]]}, "to": {"level": "First", "edge": [[5, -1], [5, 1]]}}],
        "lifts": [{"name": "Lift", "polygon": [[8, 4], [10, 4], [10, 6], [8, 6]], "door": [[8, 4.5], [8, 5.5]]}],
        "obstacles": [{"name": "Hall wall", "wall": [[-10.2, 5.2], [-4, 5.2]]},
                      {"name": "Bed", "level": "First", "polygon": [[-9, 4], [-6, 4], [-6, 6], [-9, 6]]}],
        "goals": [{"name": "Door", "position": [-10, -5]}, {"name": "Desk", "level": "First", "position": [9, -5]}],
        "agents": [{"name": "Ada", "position": [-3, 0]}])");
}

QString levelsOf(EditorDriver& editor) {
    QStringList names;
    const QAbstractItemModel& list = *editor.find<QTreeView>("levelList")->model();
    for (int row = 0; row < list.rowCount(); ++row)
        names.append(list.index(row, 0).data().toString() + ' ' + list.index(row, 1).data().toString());
    return names.join(", ");
}

QString levelOf(EditorDriver& editor, const std::string& name) {
    return levelName(editor.document(), editor.actor(name).level);
}

QString inHand(EditorDriver& editor) {
    return editor.document().nameOf(editor.document().level());
}

QPoint cellOf(QTreeView* list, int row, int column) {
    return list->visualRect(list->model()->index(row, column)).center();
}

void clickCell(EditorDriver& editor, int row, int column) {
    auto* list = editor.find<QTreeView>("levelList");
    editor.clickOn(list->viewport(), cellOf(list, row, column));
}

void typeInCell(EditorDriver& editor, int row, int column, const QString& text) {
    auto* list = editor.find<QTreeView>("levelList");
    QTest::mouseDClick(editor.window().windowHandle(), Qt::LeftButton, {},
                       list->viewport()->mapTo(&editor.window(), cellOf(list, row, column)));
    editor.type(editor.find<QLineEdit>({}, "levels"), text);
    QApplication::processEvents();
}

QStringList outlineOf(EditorDriver& editor) {
    QStringList names;
    const QAbstractItemModel& list = *editor.find<QTreeView>({}, "outline")->model();
    for (int row = 0; row < list.rowCount(); ++row)
        names.append(list.index(row, 0).data().toString());
    return names;
}

void goUp(EditorDriver& editor) {
    editor.key(Qt::Key_PageUp, Qt::ControlModifier);
}

QColor colourAt(EditorDriver& editor, Vec2 place) {
    return editor.canvas().viewport()->grab().toImage().pixelColor(
        editor.canvas().stage().framing.toPixel(place).toPoint());
}

} // namespace

class LevelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void aFlatSceneHasNoTraceOfLevels() {
        EditorDriver editor;
        const auto* dock = editor.window().findChild<QDockWidget*>("levels");
        editor.key(Qt::Key_P);
        editor.click({1, 1});
        QVERIFY(dock->isHidden() && sceneText(editor.scene()).find("level") == std::string::npos);
        const Scene flat = editor.scene();
        editor.trigger("addBasement");
        QCOMPARE(levelsOf(editor), "Ground 0 m, Basement 1 -3 m");
        QCOMPARE(inHand(editor), "Basement 1");
        QCOMPARE(levelOf(editor, flat.actors.at(0).name), "Ground");
        editor.trigger("undo");
        QVERIFY(dock->isHidden() && editor.scene() == flat);
    }

    void theListRenamesRaisesAndReorders() {
        EditorDriver editor(house());
        typeInCell(editor, 0, 0, "Attic");
        typeInCell(editor, 0, 1, "3,5");
        QCOMPARE(levelsOf(editor), "Attic 3.5 m, Ground 0 m");
        for (const auto& [column, text] : {std::pair(0, "Ground"), {0, ""}, {1, "high"}, {1, "1e9"}}) {
            editor.window().statusBar()->clearMessage();
            typeInCell(editor, 0, column, text);
            QVERIFY(!editor.window().statusBar()->currentMessage().isEmpty());
        }
        QCOMPARE(editor.undoSteps(), 2);

        editor.trigger("lowerLevel");
        QCOMPARE(levelsOf(editor), "Ground 3.5 m, Attic 0 m");
        QVERIFY(levelOf(editor, "Ada") == "Ground" && levelOf(editor, "Bed") == "Attic");
        QVERIFY(parseScene(sceneText(editor.scene())).scene == editor.scene());
    }

    void theLevelBelowIsFaintUnlessHidden() {
        EditorDriver editor(house());
        const Vec2 wall{-5.2, 5.2};
        const int paper = colourAt(editor, {-5.2, 3.2}).lightness();
        const int full = colourAt(editor, wall).lightness();
        QCOMPARE(colourAt(editor, {-7.2, 4.3}).lightness(), paper);
        clickCell(editor, 0, 0);
        const int faint = colourAt(editor, wall).lightness();
        QVERIFY(full + 50 < faint && faint < paper - 10);
        clickCell(editor, 1, 2);
        QCOMPARE(inHand(editor), "First");
        QVERIFY(colourAt(editor, wall).lightness() > paper - 10);
        QVERIFY(!editor.window().workspace().action("levelBelow")->isEnabled());
    }

    void toolsWorkOnTheLevelInHand() {
        EditorDriver editor(house());
        editor.click({-7, 5.2});
        QCOMPARE(editor.selectedNames(), {"Hall wall"});
        goUp(editor);
        QVERIFY(editor.selectedNames().isEmpty());
        QVERIFY(outlineOf(editor).contains("Stair") && outlineOf(editor).contains("Bed") &&
                !outlineOf(editor).contains("Ada"));
        for (const Vec2 below : {Vec2{-5, 5.2}, {-3, 0}, {-10, -5}}) {
            editor.click(below);
            QVERIFY(editor.selectedNames().isEmpty());
        }
        editor.trigger("selectAll");
        QVERIFY(editor.selectedNames().contains("Desk") && !editor.selectedNames().contains("Door"));

        editor.key(Qt::Key_D);
        editor.click({-5, 5.2});
        QCOMPARE(editor.undoSteps(), 0);
        editor.key(Qt::Key_P);
        editor.click({-10.2, 5.2}); // a corner of the wall below
        QVERIFY(near(editor.lastActor().as<Agent>()->position, {-10, 5}));
        QCOMPARE(levelOf(editor, editor.lastActor().name), "First");
        editor.key(Qt::Key_E);
        editor.click({-9, -5});
        QCOMPARE(editor.actor("Desk").as<Goal>()->places.size(), 1);
        editor.key(Qt::Key_A);
        editor.drag({-11, -7}, {11, 7});
        QCOMPARE(areaOf(*editor.document().building().storeys()[0].area), 24 * 16);
        QCOMPARE(areaOf(*editor.document().building().storeys()[1].area), 22 * 14);
    }

    void undoAndSearchGoToTheLevel() {
        EditorDriver editor(house());
        editor.drag({-10, -5}, {-8, -5});
        goUp(editor);
        editor.trigger("undo");
        QCOMPARE(inHand(editor), "Ground");
        editor.type(editor.find("search"), "bed", false);
        QCOMPARE(outlineOf(editor), {"Bed (First)"});
        editor.key(Qt::Key_Return);
        QCOMPARE(inHand(editor), "First");
    }

    void copiesOfALevelMakeATower() {
        EditorDriver editor(house());
        goUp(editor);
        editor.trigger("copyLevel");
        editor.trigger("copyLevel");
        QCOMPARE(levelsOf(editor), "Level 2 9 m, Level 1 6 m, First 3 m, Ground 0 m");
        QCOMPARE(levelOf(editor, "Bed 3"), "Level 2");
        const Building& building = editor.document().building();
        QVERIFY(building.faults().empty() && building.storeys()[3].area);
        QCOMPARE(building.links().size(), 3);
        QCOMPARE(building.links()[2].levels, (std::array<PatchIndex, 2>{2, 3}));
        QCOMPARE(building.shafts()[0].stops.size(), 4);
    }

    void removingALevelTakesWhatNeedsIt() {
        EditorDriver editor(house());
        editor.trigger("removeLevel");
        QStringList left;
        for (const Actor& actor : editor.scene().actors)
            left.append(toQt(actor.name));
        QCOMPARE(left.join(", "), "First, Area, Bed, Desk");
        QCOMPARE(inHand(editor), "First");
        editor.trigger("undo");
        QVERIFY(editor.scene() == house() && inHand(editor) == "Ground");
    }

    void pasteLandsOnTheLevelInHand() {
        EditorDriver editor(house());
        editor.document().select({editor.actor("Hall wall").id, editor.actor("Stair").id});
        editor.trigger("copy");
        goUp(editor);
        editor.trigger("pasteInPlace");
        QCOMPARE(editor.selectedNames(), {"Hall wall 2"});
        QCOMPARE(levelOf(editor, "Hall wall 2"), "First");
        QVERIFY(editor.window().statusBar()->currentMessage().contains("a level for Stair"));
        editor.trigger("addLevel");
        editor.trigger("levelBelow");
        editor.trigger("pasteInPlace");
        const Link& stair = *editor.actor("Stair 2").as<Link>();
        QVERIFY(stair.from.level == editor.actor("First").id && stair.to.level == editor.actor("Level 1").id);

        editor.document().replace({});
        editor.trigger("pasteInPlace");
        QVERIFY(editor.scene().actors.size() == 1 && editor.lastActor().level == 0);
    }

    void aPersonIsSentToAGoalOnAnotherLevel() {
        EditorDriver editor(house());
        const std::vector<StackEntry> toDesk{{{editor.actor("Desk").id}}};
        editor.drag({-3, 0}, {9, -5}); // to its badge
        QVERIFY(editor.actor("Ada").as<Agent>()->intent.goals == toDesk);
        QCOMPARE(inHand(editor), "Ground");
        editor.trigger("undo");

        editor.press({-3, 0});
        editor.moveTo({0, -4});
        editor.key(Qt::Key_PageUp);
        editor.release({9, -5});
        QVERIFY(editor.actor("Ada").as<Agent>()->intent.goals == toDesk);
        QVERIFY(levelOf(editor, "Ada") == "Ground" &&
                near(editor.actor("Ada").as<Agent>()->position, {-3, 0}));
        QCOMPARE(editor.undoSteps(), 1);
    }

    void anActorMovesToAnotherLevel() {
        EditorDriver editor(house());
        auto* list = editor.find<QTreeView>("levelList");
        const Vec2 row = editor.canvas().stage().framing.toPlace(
            editor.canvas().viewport()->mapFromGlobal(list->viewport()->mapToGlobal(cellOf(list, 0, 0))));
        editor.drag({-10, -5}, row);
        QCOMPARE(levelOf(editor, "Door"), "First");
        QVERIFY(near(boundsOf(editor.actor("Door")).centre(), {-10, -5}));
        editor.choose(editor.find("level", "properties"), "Ground");
        QVERIFY(levelOf(editor, "Door") == "Ground" && inHand(editor) == "Ground");
    }

    void theViewFollowsSomeoneUpstairs() {
        EditorDriver editor(house());
        editor.drag({-3, 0}, {9, -5});
        editor.canvas().look({-3, 0}, 80);
        editor.key(Qt::Key_V, Qt::ShiftModifier);
        editor.runFor(25);
        QApplication::processEvents();
        QCOMPARE(inHand(editor), "First");
        QVERIFY(editor.canvas().stage().framing.visible().contains({9, -5}));

        // She is picked where she is, and a move in mid-run leaves her there.
        const Vec2 place = *editor.canvas().stage().placeOf(editor.actor("Ada").id);
        editor.drag(place, place + Vec2{-2, 1}, Qt::ControlModifier);
        editor.settle();
        QCOMPARE(levelOf(editor, "Ada"), "First");
        QCOMPARE(editor.canvas().stage().poseOf(editor.actor("Ada").id)->z, 3);
        editor.trigger("levelBelow");
        QVERIFY(!editor.window().workspace().action("follow")->isChecked());
    }

    void aPinnedPathIsPickedOnTheLevelThatItCrosses() {
        EditorDriver editor(house());
        editor.drag({-3, 0}, {9, -5});
        editor.trigger("pin");
        editor.settle();
        const Path path = editor.actor("Ada").as<Agent>()->path;
        const auto picks = [&](double time) {
            editor.trigger("selectNone");
            editor.click(path.at(time).position);
            return editor.selectedNames() == QStringList{"Ada"};
        };
        const double upstairs =
            std::ranges::find_if(path.keys(), [](const PathKey& key) { return key.position.y < -3; })->time;
        QVERIFY(picks(1.8) && !picks(upstairs));
        goUp(editor);
        QVERIFY(!picks(1.8) && picks(upstairs));
        QCOMPARE(inHand(editor), "First");
    }

    void aStairThatIsDrawnInMidRunIsUsed() {
        Scene scene = house();
        std::erase_if(scene.actors, [](const Actor& actor) { return actor.as<Link>() || actor.as<Lift>(); });
        scene.settings.duration = 60;
        EditorDriver editor(scene);
        editor.drag({-3, 0}, {9, -5});
        editor.runFor(2);
        editor.trigger("stairTool");
        editor.drag({0, 0}, {5, 0});
        editor.runFor(25);
        const Pose& pose = *editor.canvas().stage().poseOf(editor.actor("Ada").id);
        QVERIFY(pose.arrived && pose.level == editor.actor("First").id);
    }

    void aProblemLeadsToItsLevel() {
        Scene scene = house();
        std::ranges::find(scene.actors, "Stair", &Actor::name)->as<Link>()->to.edge = {{14, -1}, {14, 1}};
        EditorDriver editor(scene);
        editor.key(Qt::Key_F8);
        QCOMPARE(inHand(editor), "First");
        QCOMPARE(editor.selectedNames(), {"Stair"});
    }

    void theHeatMapIsThatOfTheLevelInHand() {
        EditorDriver editor(house());
        editor.drag({-3, 0}, {9, -5});
        editor.trigger("selectNone");
        const Vec2 downstairs{-1.7, 0.1};
        const Vec2 upstairs{7.2, -2.9};
        const auto isColoured = [&](Vec2 place) { return colourAt(editor, place).hsvSaturation() > 40; };
        editor.runFor(25);
        editor.trigger("densityMap");
        EditorDriver::waitUntil(
            [&] { return editor.window().workspace().action("exportHeatMap")->isEnabled(); });
        QVERIFY(isColoured(downstairs) && !isColoured(upstairs));
        goUp(editor);
        QVERIFY(!isColoured(downstairs) && isColoured(upstairs));
    }
};

QTEST_MAIN(LevelsTest)
#include "levels_test.moc"
