// Creatures, layouts, gauges and drawn underlays in the editor.

#include "tests/ui/editor_driver.h"

#include "core/formats/linked_files.h"
#include "ui/document/pictures.h"
#include "ui/widgets/widgets.h"

#include <QAbstractButton>
#include <QLineEdit>

using namespace throng;
using namespace throng::ui;

namespace {

Scene street() {
    return sceneFrom(R"("area": {"polygon": [[-15, -6], [15, -6], [15, 6], [-15, 6]]},
        "goals": [{"name": "shop", "position": [12, 0]}],
        "agents": [{"name": "Ada", "position": [-4, 0], "goals": ["shop"]}])");
}

bool hasRow(EditorDriver& editor, const QString& key) {
    editor.find("selector");
    return editor.find("properties")->findChild<QWidget*>(key) != nullptr;
}

const Pose& poseOf(EditorDriver& editor, const std::string& name) {
    if (const Pose* pose = editor.canvas().stage().poseOf(editor.actor(name).id))
        return *pose;
    throw std::out_of_range(name + " is absent");
}

QColor colourAt(EditorDriver& editor, Vec2 place) {
    return editor.canvas().grab().toImage().pixelColor(
        editor.canvas().stage().framing.toPixel(place).toPoint());
}

} // namespace

class CreatureToolsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void dropsABullIntoARun() {
        EditorDriver editor(street());
        editor.runFor(1);
        editor.key(Qt::Key_N);
        editor.click({-8, 0});
        editor.runFor(0.5);
        QCOMPARE(editor.actor("Bull 1").as<Agent>()->radius, findProfile("bull", {})->radius);
        QCOMPARE(poseOf(editor, "Bull 1").activity, Activity::Chasing);
        QCOMPARE(poseOf(editor, "Ada").activity, Activity::Chased);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.scene() == street() && editor.canvas().stage().frame().poses.size() == 1);
    }

    void throwsABallFasterThanAnyoneWalks() {
        EditorDriver editor;
        editor.key(Qt::Key_N);
        editor.choose(editor.find("creature"), "ball");
        editor.drag({-10, 0}, {-2, 0});
        const Vec2 velocity = editor.actor("Ball 1").as<Agent>()->velocity;
        QVERIFY(velocity.x > 10 && velocity.y == 0);
        QVERIFY(!hasRow(editor, "pushGoal") && !hasRow(editor, "navigation") && hasRow(editor, "velocity.x"));
        editor.runFor(1);
        QVERIFY(near(poseOf(editor, "Ball 1").position, Vec2{-10, 0} + velocity));
    }

    void anotherKindBringsItsBodyAndItsBehaviour() {
        EditorDriver editor(street());
        editor.click({-4, 0});
        QVERIFY(!hasRow(editor, "chases"));
        editor.choose(editor.find("kind"), "bull");
        QCOMPARE(editor.actor("Ada").as<Agent>()->radius, findProfile("bull", {})->radius);
        editor.type(editor.find("run_speed"), "9");
        QCOMPARE(findProfile("bull", editor.scene().profiles)->behaviour.runSpeed, 9);
        QCOMPARE(editor.undoSteps(), 2);
    }

    void makesANewCreatureWithOnlyTheRowsThatApply() {
        EditorDriver editor(street());
        editor.clickOn(editor.find("profiles"));
        editor.choose(editor.find("profile"), "ball");
        QVERIFY(!hasRow(editor, "chases") && !hasRow(editor, "name"));
        editor.find<QAbstractButton>("newProfile")->click();
        editor.type(editor.find("name", "properties"), "hawk");
        editor.choose(editor.find("locomotion"), "Glides");
        QVERIFY(hasRow(editor, "cohesion") && !hasRow(editor, "sight"));
        editor.choose(editor.find("chases"), "bird");
        editor.type(editor.find("sight"), "15");
        const Behaviour hawk = editor.scene().profiles.at(0).behaviour;
        QVERIFY(hawk.chases == "bird" && hawk.sight == 15 && hawk.locomotion == Locomotion::Glides);
        editor.key(Qt::Key_N);
        editor.choose(editor.find("creature"), "hawk");
        editor.click({0, 3});
        QCOMPARE(editor.actor("Hawk 1").as<Agent>()->kind, "hawk");
    }

    void whateverNamesAProfileFollowsIt() {
        EditorDriver editor(
            sceneFrom(R"("profiles": [{"name": "hen", "radius": 0.1}, {"name": "fox", "chases": "hen"}],
            "agents": [{"name": "Henny", "kind": "hen", "position": [0, 0]},
                       {"name": "Fatty", "kind": "hen", "radius": 0.3, "position": [2, 0]}])"));
        editor.clickOn(editor.find("profiles"));
        editor.type(editor.find("name", "properties"), "goose");
        // On the way it is 0.3, which must not make Fatty follow.
        editor.type(editor.find("radius"), "0.35");
        QCOMPARE(editor.scene().profiles.at(1).behaviour.chases, "goose");
        QCOMPARE(editor.actor("Henny").as<Agent>()->radius, 0.35);
        QCOMPARE(editor.actor("Fatty").as<Agent>()->radius, 0.3);

        editor.click({0, 0});
        editor.key(Qt::Key_C, Qt::ControlModifier);
        EditorDriver other;
        other.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(other.scene().profiles == std::vector{editor.scene().profiles.at(0)});
    }

    void dragsATargetThroughItsChasers() {
        EditorDriver editor(sceneFrom(R"("goals": [{"name": "lure", "position": [0, 0], "radius": 1}],
            "crowds": [{"name": "swarm", "polygon": [[-1, -1], [1, -1], [1, 1], [-1, 1]], "count": 40,
                        "mix": {"chaser": 1}, "goals": ["lure"]}])"));
        editor.runFor(0.2);
        const Stage& stage = editor.canvas().stage();
        const Vec2 covered = std::ranges::min(stage.frame().poses, {}, [](const Pose& pose) {
                                 return length(pose.position);
                             }).position;
        editor.drag(covered, covered + Vec2{12, 0});
        QCOMPARE(editor.selectedNames(), QStringList{"lure"});
        editor.runFor(3);
        QVERIFY(
            std::ranges::all_of(stage.frame().poses, [](const Pose& pose) { return pose.position.x > 3; }));
    }

    void setsTheCountOfACrowdOfBalls() {
        EditorDriver editor(street());
        editor.key(Qt::Key_K);
        editor.drag({0, -5}, {10, 5});
        editor.choose(editor.find("kind"), "ball");
        editor.type(editor.find("count"), "120");
        editor.settle();
        QCOMPARE(editor.canvas().stage().frame().poses.size(), 121U);
        editor.choose(editor.find("mix", "properties"), "bird");
        QVERIFY(editor.lastActor().as<Crowd>()->mix == std::vector<ProfileShare>({{"ball"}, {"bird"}}));
    }

    void showsInjuryAndDeathOverSomeonesOwnColour() {
        Scene scene;
        scene.actors.push_back({1, "Giant", Agent{.position = {}, .radius = 2}, 0x00ff00});
        EditorDriver editor(scene);
        for (const Activity activity : {Activity::Chased, Activity::Injured, Activity::Dead}) {
            Frame frame = editor.canvas().stage().frame();
            frame.poses[0].activity = activity;
            editor.canvas().setMoment({std::make_shared<Frame>(frame)});
            QCOMPARE(colourAt(editor, {-1.6, 0}), colours().of(activity));
        }
    }

    void switchesTheLayoutDuringARun() {
        EditorDriver editor(sceneFrom(R"("settings": {"layout": "market"}, "obstacles": [
            {"name": "stall", "polygon": [[0, 4], [2, 4], [2, 6], [0, 6]], "layout": "market"},
            {"name": "stage", "polygon": [[0, -3], [2, -3], [2, 3], [0, 3]], "layout": "concert"}],
            "goals": [{"name": "shop", "position": [12, 0]}],
            "agents": [{"name": "Ada", "position": [-8, 0], "goals": ["shop"]}])"));
        QVERIFY(colourAt(editor, {1.2, 1.2}) != colours().obstacle);
        editor.click({1, 1});
        QVERIFY(editor.selectedNames().isEmpty());
        editor.runFor(1);
        editor.choose(editor.find("layoutChoice"), "concert");
        editor.runFor(5);
        QVERIFY(std::abs(poseOf(editor, "Ada").position.y) > 1);
        QCOMPARE(colourAt(editor, {1.2, -1.2}), colours().obstacle);
        editor.key(Qt::Key_L, Qt::ControlModifier);
        QCOMPARE(editor.scene().settings.layout, "market");
    }

    void drawsGaugesWithoutDisturbingTheRun() {
        EditorDriver editor(street());
        editor.runFor(3);
        editor.player().seek(1);
        editor.key(Qt::Key_J);
        editor.clickEach({{2, -3}, {2, 3}});
        editor.find<QAbstractButton>("gaugeIsRegion")->click();
        editor.drag({4, -2}, {8, 2});
        QVERIFY(near(boundsOf(editor.actor("Region 1")), {{4, -2}, {8, 2}}));
        editor.key(Qt::Key_V);
        editor.click({2, 1});
        editor.drag({2, 3}, {2, 5});
        QVERIFY(*spanOf(editor.actor("Line 1")) == Segment({2, -3}, {2, 5}));
        editor.settle();
        QCOMPARE(editor.player().recorded(), 3);
    }

    void snapsToTheLinesOfAnUnderlay() {
        Scene scene;
        scene.actors.push_back(
            {1, "plan", Underlay{.file = {}, .position = {1, 1}, .lines = {{{0.13, 0.17}, {6.13, 0.17}}}}});
        QVERIFY(withAbsoluteFiles(scene, "/plans/hall.throng") == scene);
        EditorDriver editor(scene);
        editor.key(Qt::Key_W);
        editor.drag({1, 1}, {7, 1});
        QVERIFY(near(boundsOf(editor.lastActor()), {{1.13, 1.17}, {7.13, 1.17}}));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_V);
        editor.drag({4, 1.2}, {4, 4.2});
        QVERIFY(near(boundsOf(editor.actor("plan")), {{1.13, 4.17}, {7.13, 4.17}}));
    }
};

QTEST_MAIN(CreatureToolsTest)
#include "creature_tools_test.moc"
