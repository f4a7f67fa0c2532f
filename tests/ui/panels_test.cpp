#include "tests/ui/editor_driver.h"

#include "ui/document/actor_kinds.h"

#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeView>

using namespace throng;
using namespace throng::ui;

namespace {

Scene party() {
    return sceneFrom(R"(
        "obstacles": [{"name": "table", "polygon": [[0, 0], [4, 0], [4, 2], [0, 2]]}],
        "goals": [{"name": "bar", "position": [8, -6]}, {"name": "door", "position": [0, -8]}],
        "agents": [{"name": "Ada", "position": [-8, 0], "goals": ["bar"]},
                   {"name": "<b>Bo</b>", "position": [-8, -4], "max_speed": 1}],
        "crowds": [{"name": "guests", "polygon": [[6, 6], [12, 6], [12, 10], [6, 10]], "count": 5}])");
}

QLineEdit* field(EditorDriver& editor, const QString& name, int which = 0) {
    return editor.find<QLineEdit>(name, "properties", which);
}

} // namespace

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void aDoubleClickOpensTheOnePropertiesWindow() {
        EditorDriver editor(party());
        auto* dock = editor.find<QDockWidget>("properties");
        dock->close();
        editor.find("canvas");
        editor.doubleClick({1, 1});
        QVERIFY(dock->isVisible());
        editor.type(field(editor, "size.x"), "2,5");
        editor.type(field(editor, "name"), "long table");
        QVERIFY(near(boundsOf(editor.actor("long table")), {{0.75, 0}, {3.25, 2}}));
        editor.find<QPushButton>("colour")->menu()->actions().at(1)->trigger();
        QCOMPARE(editor.actor("long table").colour, 0xe69f00U);
        QCOMPARE(editor.undoSteps(), 3);

        editor.doubleClick({-8, 0});
        QCOMPARE(field(editor, "name")->text(), "Ada");
        editor.choose(editor.find("selector"), "door");
        QCOMPARE(editor.selectedNames(), QStringList{"door"});
        QCOMPARE(field(editor, "radius")->text(), "0.5");
    }

    void theKeyboardFindsItsWayBackFromAField() {
        EditorDriver editor(party());
        editor.doubleClick({-8, 0});
        editor.key(Qt::Key_Space);
        QVERIFY(editor.player().isPlaying() && editor.scene() == party());
        editor.key(Qt::Key_Escape);
        editor.key(Qt::Key_W);
        QVERIFY(editor.window().workspace().action("wallTool")->isChecked());
        editor.find("locked")->setFocus();
        editor.key(Qt::Key_Space);
        QVERIFY(editor.actor("Ada").locked && editor.player().isPlaying());
    }

    void refusesBadValuesAndSaysWhy() {
        EditorDriver editor(party());
        editor.click({-8, 0});
        editor.type(field(editor, "radius"), "0.3", false);
        QCOMPARE(editor.actor("Ada").as<Agent>()->radius, 0.3);
        editor.type(field(editor, "radius"), "50", false);
        QCOMPARE(editor.actor("Ada").as<Agent>()->radius, 0.2);
        editor.key(Qt::Key_Return);
        QCOMPARE(editor.find<QLabel>("fault")->text(), "Radius must be a number from 0.01 to 10 m.");
        QCOMPARE(field(editor, "radius")->text(), "0.2");
        editor.type(field(editor, "name"), "<b>Bo</b>");
        QVERIFY(editor.find<QLabel>("fault")->text().contains("<b>Bo</b>"));
        QCOMPARE(editor.find<QLabel>("fault")->textFormat(), Qt::PlainText);
        editor.type(field(editor, "max_speed"), "2", false);
        editor.key(Qt::Key_Escape);
        QVERIFY(editor.scene() == party() && editor.undoSteps() == 0);
    }

    void whatAFieldPassesOnTheWayLeavesNoTrace() {
        EditorDriver editor(party());
        editor.choose(editor.find("selector"), "guests");
        editor.choose(editor.find("kind"), "child");
        editor.type(field(editor, "weight.child"), "0.5");
        QVERIFY(*mixOf(editor.actor("guests")) == std::vector<ProfileShare>({{"child", 0.5}}));
        QCOMPARE(editor.undoSteps(), 2);
    }

    void aToolOptionKeepsItsValueIfTheTypingIsRefusedOrTakenBack() {
        EditorDriver editor;
        editor.key(Qt::Key_K);
        auto* count = editor.find<QLineEdit>("crowdCount");
        editor.type(count, "5000000");
        QCOMPARE(count->text(), "30");
        editor.type(count, "7", false);
        editor.key(Qt::Key_Escape);
        editor.drag({0, 0}, {8, 8});
        QCOMPARE(editor.lastActor().as<Crowd>()->count, 30);
    }

    void aClickAndADigitReplaceANumberAndSpaceThenStartsTheRun() {
        EditorDriver editor(party());
        editor.click({-8, 0});
        editor.clickOn(field(editor, "max_speed"));
        editor.key(Qt::Key_2);
        editor.key(Qt::Key_Space);
        QCOMPARE(editor.actor("Ada").as<Agent>()->maxSpeed, 2);
        QVERIFY(editor.player().isPlaying());
    }

    void aWholeNumberMayHaveGroupsOfThousands() {
        EditorDriver editor;
        for (const char* text : {"12,500", "12.500", "12 500", "12500,0"}) {
            editor.type(field(editor, "seed"), "1");
            editor.type(field(editor, "seed"), text);
            QCOMPARE(editor.scene().settings.seed, 12'500U);
        }
    }

    void theLongestWaitIsNeverBelowTheLeast() {
        EditorDriver editor(party());
        const auto entry = [&] { return intentOf(editor.actor("Ada"))->goals.at(0); };
        editor.click({-8, 0});
        editor.find<QAbstractButton>("more.1")->click();
        editor.type(field(editor, "wait"), "5");
        editor.type(field(editor, "longest_wait"), "12");
        QVERIFY(entry().wait == 5 && entry().longestWait == 12);
        editor.type(field(editor, "wait"), "20");
        QVERIFY(entry().wait == 20 && entry().longestWait == 20);
    }

    void editsManyAndShowsMixedValues() {
        EditorDriver editor(party());
        editor.drag({-11, 3}, {-6, -6});
        QCOMPARE(field(editor, "position.x")->text(), "-8");
        QCOMPARE(field(editor, "position.y")->placeholderText(), "Mixed");
        QCOMPARE(field(editor, "max_speed")->text(), "");
        editor.type(field(editor, "position.x"), "-7");
        editor.type(field(editor, "start_time"), "4");
        editor.choose(editor.find("navigation"), "Reactive");
        editor.choose(editor.find("edge_choice"), "Angle");
        for (const Actor& actor : editor.document().selectedActors()) {
            const Intent& intent = *intentOf(actor);
            QVERIFY(intent.startTime == 4 && intent.navigation == Navigation::Reactive &&
                    intent.edgeChoice == EdgeChoice::Angle);
        }
        QVERIFY(near(editor.actor("<b>Bo</b>").as<Agent>()->position, {-7, -4}));
        QCOMPARE(editor.actor("Ada").as<Agent>()->maxSpeed, 1.34);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.undoSteps(), 3);
    }

    void editsTheGoalStack() {
        EditorDriver editor(party());
        const ActorId bar = editor.actor("bar").id;
        const ActorId door = editor.actor("door").id;
        const ActorId bo = editor.actor("<b>Bo</b>").id;
        const auto stack = [&] { return intentOf(editor.actor("Ada"))->goals; };
        editor.click({-8, 0});
        editor.choose(editor.find("pushGoal"), "<b>Bo</b>");
        editor.choose(editor.find("anyOf", {}, 1), "door");
        editor.type(field(editor, "wait", 1), "5");
        editor.type(field(editor, "face", 1), "90");
        QVERIFY(stack() == std::vector<StackEntry>({{{bo}}, {{bar, door}, 5, 90}}));
        editor.find<QAbstractButton>("down")->click();
        QVERIFY(stack() == std::vector<StackEntry>({{{bar, door}, 5, 90}, {{bo}}}));
        editor.type(field(editor, "face"), "");
        editor.find<QAbstractButton>("remove", "properties", 1)->click();
        QVERIFY(stack() == std::vector<StackEntry>({{{bar, door}, 5}}));
    }

    void editsKnownPeople() {
        EditorDriver editor(party());
        const auto knows = [&] { return editor.actor("Ada").as<Agent>()->knows; };
        editor.click({-8, 0});
        editor.choose(editor.find("newKnownPerson"), "<b>Bo</b>");
        editor.type(field(editor, "attraction"), "-0,5");
        QVERIFY(knows() == std::vector<Acquaintance>({{editor.actor("<b>Bo</b>").id, -0.5}}));
        editor.find<QAbstractButton>("forget")->click();
        QVERIFY(knows().empty());
    }

    void friendsAreNotMixedForNotKnowingThemselves() {
        EditorDriver editor(sceneFrom(R"("agents": [{"position": [0, 0]}, {"position": [1, 0]}])"));
        editor.drag({-2, 2}, {3, -2});
        editor.key(Qt::Key_I);
        QCOMPARE(field(editor, "attraction")->text(), "1");
    }

    void aMixedAttractionCanBeTypedWhole() {
        EditorDriver editor(
            sceneFrom(R"("agents": [{"name": "Ada", "position": [0, 0], "knows": {"Cy": 1, "Di": 1}},
            {"name": "Bo", "position": [1, 0]}, {"name": "Cy", "position": [6, 0]}, {"name": "Di", "position": [8, 0]}])"));
        editor.drag({-2, 2}, {3, -2});
        editor.type(field(editor, "attraction", 1), "0.25");
        QVERIFY(editor.actor("Bo").as<Agent>()->knows ==
                std::vector<Acquaintance>({{editor.actor("Di").id, 0.25}}));
        QCOMPARE(editor.undoSteps(), 1);
    }

    void editsTheSceneAndItsProfiles() {
        EditorDriver editor(party());
        editor.type(editor.find("kp", "constants"), "6");
        editor.type(editor.find("repulsion", "constants"), "0,25");
        editor.choose(editor.find("keep_to"), "Left");
        QVERIFY(editor.scene().settings == Settings({.kp = 6, .repulsion = 0.25, .keepTo = Side::Left}));

        editor.clickOn(editor.find("profiles"));
        editor.clickOn(editor.find("newProfile"));
        editor.choose(editor.find("selector"), "guests");
        editor.type(field(editor, "weight.profile 1"), "3");
        editor.choose(editor.find("selector"), "Scene");
        editor.type(field(editor, "name"), "adults with prams");
        const auto mix = [&] { return editor.actor("guests").as<Crowd>()->mix; };
        QVERIFY(mix() == std::vector<ProfileShare>({{"adult", 1}, {"adults with prams", 3}}));
        editor.find<QAbstractButton>("remove", "properties")->click();
        QVERIFY(mix() == std::vector<ProfileShare>({{"adult", 1}}));
        QVERIFY(editor.scene().profiles.empty());
    }

    void theOutlineSearchesRenamesHidesAndLocks() {
        EditorDriver editor(party());
        auto* list = editor.find<QTreeView>({}, "outline");
        const auto clickCell = [&](int column) {
            editor.clickOn(list->viewport(), list->visualRect(list->model()->index(0, column)).center());
        };
        QCOMPARE(list->model()->rowCount(), 6);
        editor.type(editor.find("search"), "BA", false);
        QCOMPARE(list->model()->rowCount(), 1);
        clickCell(0);
        clickCell(1);
        clickCell(2);
        QVERIFY(editor.actor("bar").hidden && editor.actor("bar").locked);
        editor.key(Qt::Key_F2);
        editor.type(QApplication::focusWidget(), "counter");
        QCOMPARE(intentOf(editor.actor("Ada"))->goals.at(0).anyOf.at(0), editor.actor("counter").id);
    }

    void deletingAGoalTakesItOffStacksUntilUndo() {
        EditorDriver editor(party());
        editor.click({8, -6});
        editor.key(Qt::Key_Delete);
        QVERIFY(intentOf(editor.actor("Ada"))->goals.empty());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.scene() == party());
        QCOMPARE(editor.selectedNames(), QStringList{"bar"});
    }

    void describesWhatIsUnderThePointer() {
        EditorDriver editor(party());
        const auto* area = editor.find<QPlainTextEdit>({}, "description");
        editor.hover({1, 1});
        editor.waitUntil([&] { return area->toPlainText().startsWith("table"); });
        QVERIFY(area->toPlainText().contains("4 × 2 m, 8 m²"));
        editor.hover({-8, 0});
        editor.waitUntil([&] { return area->toPlainText().startsWith("Ada"); });
        QVERIFY(area->toPlainText().contains("Goals: bar"));
    }

    void aCrowdsProblemTakesOneLine() {
        EditorDriver editor(party());
        editor.drag({9, 8}, {8, -6});
        editor.drag({1, 1}, {7, -6});
        editor.settle();
        const auto* list = editor.find<QListWidget>({}, "problems");
        QCOMPARE(list->count(), 2);
        QVERIFY(list->item(1)->text().contains("guests") && list->item(1)->text().contains("and 4 more"));
    }

    void problemsFollowEditsAndLeadToTheirPlace() {
        EditorDriver editor(sceneFrom(R"(
            "obstacles": [{"wall": [[4, 0.15], [4, 4], [10, 4], [10, -4], [4, -4], [4, -0.15]]}],
            "goals": [{"name": "bar", "position": [8, 0]}],
            "agents": [{"name": "Ada", "position": [-8, 0], "goals": ["bar"]}])"));
        auto* list = editor.find<QListWidget>({}, "problems");
        QVERIFY(list->item(0)->text().contains("Ada") && list->item(0)->text().contains("bar"));
        editor.clickOn(list->viewport(), list->visualItemRect(list->item(0)).center());
        QVERIFY(distance(editor.canvas().stage().framing.centre, {4, 0}) < 0.2);
        QCOMPARE(editor.selectedNames(), QStringList{"Ada"});
        editor.key(Qt::Key_D);
        editor.click({7, 4});
        editor.settle();
        QCOMPARE(list->item(0)->text(), "No problems.");
    }
};

QTEST_MAIN(PanelsTest)
#include "panels_test.moc"
