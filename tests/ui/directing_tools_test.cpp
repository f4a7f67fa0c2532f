// Sources, queues, places, groups, cues, doors, pins and paths in the editor.

#include "tests/ui/editor_driver.h"

#include "core/formats/scene_file.h"
#include "ui/document/actor_kinds.h"
#include "ui/document/paths.h"
#include "ui/timeline/time_ruler.h"

#include <QAbstractButton>
#include <QLineEdit>

using namespace throng;
using namespace throng::ui;

namespace {

Scene station() {
    return sceneFrom(R"(
        "goals": [{"name": "desk", "position": [8, 4]}, {"name": "kiosk", "position": [8, 8]},
                  {"name": "gate", "position": [10, -4], "exit": true}],
        "agents": [{"name": "Ada", "position": [-10, -4], "goals": ["gate"]}, {"name": "Bo", "position": [-10, 0]}],
        "crowds": [{"name": "tour", "polygon": [[-8, -12], [-2, -12], [-2, -8], [-8, -8]], "count": 4, "goals": ["gate"]}])");
}

QPoint onLane(EditorDriver& editor, double time) {
    const auto* ruler = static_cast<TimeRuler*>(editor.find("ruler"));
    return editor.find("markers")->mapTo(&editor.window(), QPoint(qRound(ruler->xOf(time)), 8));
}

void dragMarker(EditorDriver& editor, double from, double to) {
    const QPoint end = onLane(editor, to);
    QWindow* window = editor.window().windowHandle();
    QTest::mousePress(window, Qt::LeftButton, {}, onLane(editor, from));
    QTest::mouseMove(window, end - QPoint(5, 0));
    QTest::mouseMove(window, end);
    QTest::mouseRelease(window, Qt::LeftButton, {}, end);
}

void doubleClickLane(EditorDriver& editor, double time) {
    QTest::mouseDClick(editor.window().windowHandle(), Qt::LeftButton, {}, onLane(editor, time));
}

/// To the pixel of the ruler.
bool isAbout(double time, double expected) {
    return std::abs(time - expected) < 0.1;
}

void stroke(EditorDriver& editor, const std::vector<Vec2>& places) {
    editor.hover(places.front());
    editor.press(places.front());
    for (const Vec2 place : places)
        editor.moveTo(place);
    editor.release(places.back());
}

std::size_t countPinned(EditorDriver& editor) {
    editor.settle();
    return std::ranges::count_if(editor.scene().actors, [](const Actor& actor) { return pathOf(actor); });
}

Vec2 placeOfMember(EditorDriver& editor, const std::string& name) {
    const Frame& frame = editor.canvas().stage().frame();
    for (const Pose& pose : frame.poses)
        if ((*frame.cast)[pose.member].name == name)
            return pose.position;
    throw std::out_of_range(name + " is absent");
}

} // namespace

class DirectingToolsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void drawsASourceThatPlaysOn() {
        EditorDriver editor(station());
        editor.key(Qt::Key_O);
        editor.type(editor.find("sourceRate"), "1");
        editor.drag({-14, 4}, {-10, 8});
        editor.key(Qt::Key_V);
        editor.drag({-12, 6}, {10, -4});
        editor.key(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(editor.player().recorded() == 60 && !editor.player().hasEnded());
        editor.runFor(70);
        QVERIFY(editor.player().time() == 70 && editor.canvas().stage().frame().poses.size() > 10);
    }

    void drawsAQueueThatSelectedGoalsShare() {
        EditorDriver editor(station());
        const auto goal = [&](const char* name) { return *editor.actor(name).as<Goal>(); };
        editor.drag({6, 10}, {10, 2});
        editor.key(Qt::Key_Q);
        editor.drag({8, 4}, {0, 4});
        QVERIFY(goal("desk").queue == Ring({{7, 4}, {0, 4}}));
        QVERIFY(goal("kiosk").sharesQueueOf == editor.actor("desk").id && goal("kiosk").capacity == 1);
        editor.key(Qt::Key_V);
        editor.drag({0, 4}, {0, 6});
        editor.drag({8, 4}, {8, 2});
        QVERIFY(goal("desk").queue == Ring({{7, 2}, {0, 4}}));
        editor.choose(editor.find("queue"), "None");
        QVERIFY(goal("desk").queue.empty() && goal("kiosk").sharesQueueOf == 0);
        QCOMPARE(editor.undoSteps(), 4);
    }

    void addsMovesAndDeletesSeats() {
        EditorDriver editor(station());
        const auto places = [&] { return editor.actor("desk").as<Goal>()->places; };
        editor.key(Qt::Key_E);
        editor.click({10, 4});
        editor.drag({6, 4}, {6, 1});
        QVERIFY(editor.actor("desk").as<Goal>()->seats);
        QVERIFY(places() == std::vector<Place>({{{10, 4}}, {{6, 4}, -90}}));
        editor.key(Qt::Key_V);
        editor.drag({10, 4}, {11, 5});
        editor.click({6, 4});
        editor.key(Qt::Key_Delete);
        editor.type(editor.find("place.face"), "45");
        QVERIFY(places() == std::vector<Place>({{{11, 5}, 45}}));
    }

    void editsEveryPartOfAStackEntry() {
        Scene scene = station();
        scene.actors.push_back({20, "boarding", Cue{30}});
        EditorDriver editor(scene);
        const auto idOf = [&](const char* name) { return editor.actor(name).id; };
        editor.click({-10, -4});
        editor.choose(editor.find("anyOf"), "desk");
        editor.find<QAbstractButton>("more.1")->click();
        editor.type(editor.find("longest_wait"), "8");
        editor.type(editor.find("arrive_at.frame"), "600");
        QCOMPARE(editor.find<QLineEdit>("arrive_at")->text(), "20");
        editor.choose(editor.find("lookAt"), "Bo");
        editor.choose(editor.find("until"), "boarding");
        editor.find<QAbstractButton>("by_lot")->click();
        editor.type(editor.find("weight", {}, 1), "3");
        editor.choose(editor.find("anyOf"), "gate");
        editor.choose(editor.find("anyOf"), "kiosk");
        editor.find<QAbstractButton>("by_lot")->click();
        editor.type(editor.find("weight", {}, 1), "2");
        editor.find<QAbstractButton>("repeat")->click();
        editor.type(editor.find("rounds"), "2");
        const StackEntry entry{
            {idOf("desk"), idOf("kiosk")}, 0, {}, {1, 2}, 8, idOf("Bo"), idOf("boarding"), 20, true};
        QVERIFY(*intentOf(editor.actor("Ada")) == Intent({.goals = {entry}, .repeat = true, .rounds = 2}));

        editor.canvas().setFocus();
        editor.key(Qt::Key_C, Qt::ControlModifier);
        editor.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(intentOf(editor.actor("Ada 2"))->goals == std::vector{entry});
    }

    void timesAnArrivalAtThePlayhead() {
        EditorDriver editor(station());
        editor.click({-10, -4});
        editor.runFor(10);
        editor.key(Qt::Key_T, Qt::ShiftModifier);
        QVERIFY(intentOf(editor.actor("Ada"))->goals[0].arriveAt == 10 && editor.player().time() == 0);
        dragMarker(editor, 10, 25);
        editor.runFor(23);
        QVERIFY(editor.canvas().stage().poseOf(editor.actor("Ada").id));
        editor.runFor(4);
        QVERIFY(!editor.canvas().stage().poseOf(editor.actor("Ada").id));
    }

    void groupsPeopleAndTheirCopiesApart() {
        EditorDriver editor(station());
        const auto groupOf = [&](const char* name) { return editor.actor(name).as<Agent>()->group; };
        editor.drag({-12, 2}, {-9, -6});
        editor.key(Qt::Key_G, Qt::ControlModifier);
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(!groupOf("Ada").empty() && groupOf("Ada") == groupOf("Bo"));
        QVERIFY(groupOf("Ada 2") == groupOf("Bo 2") && groupOf("Ada 2") != groupOf("Ada"));
        editor.key(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(groupOf("Ada 2").empty());
    }

    void aCueThatIsDraggedIntoThePastRewindsTheRun() {
        EditorDriver editor(station());
        doubleClickLane(editor, 20);
        editor.type(editor.find("name", "properties"), "alarm");
        editor.choose(editor.find("addLast"), "kiosk");
        editor.runFor(10);
        dragMarker(editor, 20, 4);
        editor.settle();
        QVERIFY(isAbout(editor.actor("alarm").as<Cue>()->time, 4) && editor.player().recorded() <= 4.1);
        editor.runFor(2);
        QCOMPARE(editor.canvas().stage().poseOf(editor.actor("Bo").id)->goal, editor.actor("kiosk").id);
        QCOMPARE(editor.undoSteps(), 4);
        editor.key(Qt::Key_Delete);
        QVERIFY(editor.scene() == station());
    }

    void actorsWithNoPlaceSurviveEveryCommand() {
        EditorDriver editor(station());
        editor.key(Qt::Key_Q, Qt::ShiftModifier);
        const Actor cue = editor.lastActor();
        for (const char* command : {"fitSelection", "copy", "paste", "duplicate", "selectAll", "alignLeft",
                                    "distributeX", "fitAll"})
            editor.trigger(command);
        QVERIFY(editor.actor("Cue 3").body == cue.body);
        QVERIFY(parseScene(sceneText(editor.scene())).scene == editor.scene());
        QVERIFY(std::isfinite(editor.canvas().stage().framing.centre.x));
    }

    void hangsADoorAndSwitchesItOnTheTimeline() {
        Scene scene = station();
        scene.actors.push_back({20, "wall", Obstacle{Wall{{{0, -2}, {0, 12}}}}});
        EditorDriver editor(scene);
        const auto switches = [&] { return editor.actor("Door 1").as<Door>()->switches; };
        editor.key(Qt::Key_D);
        editor.find<QAbstractButton>("doorShuts")->click();
        editor.click({0, 4});
        QVERIFY(editor.undoSteps() == 1 && editor.selectedNames() == QStringList{"Door 1"});
        editor.runFor(2);
        editor.key(Qt::Key_O, Qt::ShiftModifier);
        QVERIFY(editor.player().time() == 2 && switches() == std::vector{2.0});
        QVERIFY(editor.canvas().stage().frame().shutDoors == editor.document().selection());
        doubleClickLane(editor, 9);
        dragMarker(editor, 9, 5);
        QVERIFY(switches().size() == 2 && isAbout(switches()[1], 5));
        editor.runFor(4);
        QVERIFY(editor.canvas().stage().frame().shutDoors.empty());
        editor.key(Qt::Key_Delete);
        QVERIFY(switches() == std::vector{2.0});
    }

    void aBarrierIsShutUntilItsSwitchIsClicked() {
        EditorDriver editor(station());
        editor.key(Qt::Key_Z);
        editor.drag({0, -8}, {0, 0});
        QCOMPARE(editor.canvas().stage().frame().shutDoors.size(), 1U);
        editor.key(Qt::Key_V);
        editor.click({-0.9, -4});
        QVERIFY(editor.actor("Barrier 1").as<Door>()->open &&
                editor.canvas().stage().frame().shutDoors.empty());
    }

    void pinsACrowdThroughANewTakeAndUnpinsIt() {
        EditorDriver editor(station());
        editor.runFor(5);
        const Vec2 approved = placeOfMember(editor, "tour #2");
        editor.document().select({editor.actor("tour").id});
        editor.key(Qt::Key_P, Qt::ControlModifier);
        QVERIFY(countPinned(editor) == 4 && editor.undoSteps() == 1);
        editor.key(Qt::Key_T, Qt::ControlModifier);
        editor.runFor(5);
        QVERIFY(editor.scene().settings.seed == 2 && near(placeOfMember(editor, "tour #2"), approved));
        editor.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(editor.scene().actors == station().actors);
    }

    void pinsOneMemberBesideAGaugeThatTheRunHasNotHeardOf() {
        EditorDriver editor(station());
        editor.key(Qt::Key_J);
        editor.drag({0, 0}, {0, 5});
        editor.key(Qt::Key_V);
        const Vec2 member = placeOfMember(editor, "tour #3");
        editor.click(member);
        editor.click(member);
        editor.key(Qt::Key_P, Qt::ControlModifier);
        QCOMPARE(countPinned(editor), 1U);
        QVERIFY(editor.selectedNames() == QStringList{"tour #3"} && editor.actor("Line 1").as<Gauge>());
    }

    void deletesMembersPinnedOrNotAndBringsThemBack() {
        EditorDriver editor(station());
        const auto people = [&] {
            editor.settle();
            return editor.canvas().stage().frame().poses.size();
        };
        for (const char* name : {"tour #3", "tour #1"}) {
            const Vec2 member = placeOfMember(editor, name);
            editor.click(member);
            editor.click(member);
            if (people() == 5)
                editor.key(Qt::Key_P, Qt::ControlModifier);
            editor.settle();
            editor.key(Qt::Key_Delete);
            editor.key(Qt::Key_Delete); // the rest of the crowd is not selected
            editor.settle();
        }
        QVERIFY(people() == 4 &&
                editor.actor("tour").as<Crowd>()->omitted == (std::vector<std::uint32_t>{0, 2}));
        editor.document().select({editor.actor("tour").id});
        editor.clickOn(editor.find("restoreMembers"));
        QVERIFY(people() == 6 && editor.scene().actors == station().actors);
    }

    void aPinThatStartsInThePreRollCanBeShifted() {
        Scene scene = station();
        scene.settings.preRoll = 5;
        EditorDriver editor(scene);
        editor.document().select({editor.actor("Ada").id});
        editor.key(Qt::Key_P, Qt::ControlModifier);
        const auto start = [&] { return pathOf(editor.actor("Ada"))->keys().front().time; };
        QCOMPARE(start(), -5.0);
        editor.type(editor.find("path_start"), "-4");
        QCOMPARE(start(), -4.0);
        editor.type(editor.find("path_start.frame"), "-60");
        QCOMPARE(start(), -2.0);
        QCOMPARE(pathOf(editor.actor("Ada"))->states().front().time, -2.0);
    }

    void simulatesAheadUntilAllWhoCanFinishHave() {
        Scene scene = station();
        scene.actors[3].as<Agent>()->maxSpeed = 0.2;
        scene.actors[4].as<Agent>()->intent = {.goals = {{{scene.actors[0].id}}, {{scene.actors[1].id}}},
                                               .repeat = true};
        EditorDriver editor(scene);
        editor.key(Qt::Key_R, Qt::ControlModifier);
        const double end = editor.player().recorded();
        QVERIFY(end > 97 && end < 105 && !editor.player().hasEnded());
        editor.key(Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(editor.player().recorded(), end + 60);
    }

    void aPinThatIsCancelledOrOutOfDateChangesNothing() {
        Scene scene = station();
        scene.settings.duration = 86400;
        EditorDriver editor(scene);
        editor.click({-10, -4});
        editor.trigger("pin");
        editor.key(Qt::Key_Period, Qt::ControlModifier);
        QCOMPARE(countPinned(editor), 0U);
        editor.document().replace(station());
        editor.click({-10, -4});
        editor.trigger("pin");
        editor.trigger("newTake");
        QCOMPARE(countPinned(editor), 0U);
    }

    void drawsRetimesAndMovesAPath() {
        EditorDriver editor(station());
        const auto keys = [&] { return pathOf(editor.actor("Hero 1"))->keys(); };
        editor.key(Qt::Key_R);
        std::vector<Vec2> shaky;
        for (int i = 0; i <= 40; ++i)
            shaky.push_back({-5 + i * 0.25, 12 + i % 2 * 0.2});
        stroke(editor, shaky);
        QVERIFY(lengthOf(shaky) > 12 && lengthOf(lineOf(*pathOf(editor.actor("Hero 1")))) < 10.1);
        QVERIFY(std::abs(keys().back().time - 10 / 1.34) < 1);
        editor.type(editor.find("path_end"), "10");
        dragMarker(editor, 0, 5);
        QVERIFY(isAbout(keys().front().time, 5) && isAbout(keys().back().time, 15));
        editor.canvas().setFocus();
        editor.key(Qt::Key_V);
        editor.drag({0, 12.1}, {0, 14.1});
        editor.runFor(16);
        QVERIFY(near(*editor.canvas().stage().placeOf(editor.actor("Hero 1").id), {5, 14}));
    }

    void redrawsTheRestOfAMembersWay() {
        EditorDriver editor(station());
        editor.runFor(2);
        const Vec2 earlier = placeOfMember(editor, "tour #1");
        editor.runFor(2);
        editor.key(Qt::Key_R);
        editor.clickEach({placeOfMember(editor, "tour #1"), {4, -14}, {10, -14}});
        editor.key(Qt::Key_Return);
        QCOMPARE(countPinned(editor), 1U);
        const Path& path = *pathOf(editor.actor("tour #1"));
        QVERIFY(near(path.at(2).position, earlier) && near(path.keys().back().position, {10, -14}));
    }

    void afterAPreRollItIsTheStartThatIsEdited() {
        EditorDriver editor(station());
        editor.type(editor.find("pre_roll"), "5");
        editor.settle();
        QVERIFY(editor.player().time() == 0 && placeOfMember(editor, "Ada").x > -5);
        editor.drag({-10, -4}, {-12, -4});
        QVERIFY(near(editor.actor("Ada").as<Agent>()->position, {-12, -4}));
        editor.settle();
        QVERIFY(placeOfMember(editor, "Ada").x < -5);
    }

    void doesNotFinishAPreRollThatIsOutOfDate() {
        Scene scene = station();
        EditorDriver editor(scene);
        int takes = 0;
        connect(&editor.player(), &Player::takeReplaced, this, [&] { ++takes; });
        for (const double seconds : {3600, 1}) {
            scene.settings.preRoll = seconds;
            editor.document().apply("Pre-roll", {.settings = scene.settings});
        }
        editor.settle();
        QCOMPARE(takes, 1);
    }

    void aDrawnPathKeepsItsPace() {
        for (const bool passes : {false, true}) {
            for (const double speed : {0.1, 1.34, 30.0}) {
                const Ring line = curveThrough({{0, 0}, {20, 5}, {20.5, 5}, {10, 30}});
                const Path path = pathAlong(line, {3, speed, !passes, !passes});
                const auto keys = path.keys();
                QVERIFY(keys.front().time == 3 && near(keys.back().position, {10, 30}));
                QVERIFY(std::abs(keys.back().time - 3 - lengthOf(line) / speed - (passes ? 0 : 0.7)) < 0.25);
                for (std::size_t i = 1; i < keys.size(); ++i)
                    QVERIFY(distance(keys[i - 1].position, keys[i].position) <=
                            speed * (keys[i].time - keys[i - 1].time + 2e-4) + 2e-4);
            }
        }
    }
};

QTEST_MAIN(DirectingToolsTest)
#include "directing_tools_test.moc"
