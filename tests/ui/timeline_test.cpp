#include "tests/ui/editor_driver.h"

#include "core/recording/take.h"
#include "ui/exporting/export_commands.h"
#include "ui/timeline/live_edits.h"
#include "ui/timeline/time_ruler.h"

using namespace throng;
using namespace throng::ui;

namespace {

Scene street() {
    return sceneFrom(R"(
        "obstacles": [{"name": "van", "polygon": [[2, 5], [4, 5], [4, 9], [2, 9]]}],
        "goals": [{"name": "shop", "position": [10, 0]}],
        "agents": [{"name": "Ada", "position": [-10, 0], "goals": ["shop"]}])");
}

Vec2 placeOfFirst(EditorDriver& editor) {
    editor.settle();
    return editor.canvas().stage().frame().poses.at(0).position;
}

void stepSeconds(EditorDriver& editor, int seconds) {
    for (int second = 0; second < seconds; ++second)
        editor.key(Qt::Key_PageDown);
    editor.settle();
}

struct Row {
    double time;
    Vec2 position;
};

std::vector<Row> exportedRows(EditorDriver& editor) {
    const ScratchFolder folder;
    exportTo(editor.window().workspace(), QString::fromStdString(folder / "paths.csv"));
    editor.settle();
    const QStringList lines =
        QString::fromStdString(folder.read("paths.csv")).split('\n', Qt::SkipEmptyParts);
    const QStringList header = lines.value(0).split(',');
    std::vector<Row> rows;
    for (const QString& line : lines.mid(1)) {
        const auto cell = [&](const char* column) {
            return line.split(',').at(header.indexOf(column)).toDouble();
        };
        rows.push_back({cell("time"), {cell("x"), cell("y")}});
    }
    return rows;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void buildsRunsObstructsAndExports() {
        EditorDriver editor;
        editor.key(Qt::Key_P);
        editor.click({-10, 0});
        editor.key(Qt::Key_G);
        editor.click({10, 0});
        editor.key(Qt::Key_S);
        editor.drag({2, 5}, {4, 9});
        editor.key(Qt::Key_V);
        editor.drag({-10, 0}, {10, 0});
        editor.doubleClick({-10, 0});
        editor.type(editor.find("max_speed"), "1,5");

        editor.key(Qt::Key_Space);
        editor.waitUntil([&] { return editor.player().time() > 0.3; });
        editor.drag({3, 7}, {3, 0});
        QVERIFY(editor.player().isPlaying());
        editor.player().setSpeed(16);
        std::vector<Row> watched;
        connect(&editor.player(), &Player::momentChanged, this, [&] {
            const Frame& frame = *editor.player().moment().frame;
            watched.push_back({frame.time, frame.poses.at(0).position});
        });
        editor.waitUntil([&] { return !editor.player().isPlaying(); });

        const std::vector<Row> rows = exportedRows(editor);
        QVERIFY(distance(rows.back().position, {10, 0}) < 0.5);
        for (const Row& row : rows)
            QVERIFY(!boundsOf(editor.actor("Square 1")).grown(0.1).contains(row.position));
        QVERIFY(watched.size() > 10);
        for (const Row& seen : watched)
            QVERIFY(distance(rows.at(static_cast<std::size_t>(seen.time * 30)).position, seen.position) <
                    0.06);
        QVERIFY(near(editor.actor("Person 1").as<Agent>()->position, {-10, 0}));
    }

    void stepsScrubsAndResets() {
        EditorDriver editor(street());
        stepSeconds(editor, 3);
        const Vec2 afterThree = placeOfFirst(editor);
        editor.key(Qt::Key_Period);
        QCOMPARE(editor.player().time(), 91.0 / 30);
        QVERIFY(placeOfFirst(editor).x > afterThree.x);
        editor.key(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(editor.player().hasEnded() && editor.player().recorded() > 14);
        QCOMPARE(editor.player().time(), 91.0 / 30);

        auto* ruler = static_cast<TimeRuler*>(editor.find("ruler"));
        editor.clickOn(ruler, QPoint(qRound(ruler->xOf(12)), 20));
        QVERIFY(placeOfFirst(editor).x > 4);
        editor.clickOn(ruler, QPoint(qRound(ruler->xOf(3)), 20));
        QVERIFY(distance(placeOfFirst(editor), afterThree) < 0.1);
        QVERIFY(!editor.document().isModified());

        editor.drag({3, 7}, {3, 0});
        editor.settle();
        QVERIFY(editor.player().recorded() < 3.2);
        editor.key(Qt::Key_Comma);
        editor.key(Qt::Key_Comma);
        QVERIFY(near(boundsOf(editor.player().moment().formerly.at(0)).low, {2, 5}));
        editor.key(Qt::Key_Space, Qt::ShiftModifier);
        QVERIFY(near(placeOfFirst(editor), {-10, 0}) && editor.player().recorded() == 0);
        QVERIFY(near(boundsOf(editor.actor("van")).low, {2, -2}));
    }

    void movesSomeoneFromWhereTheyAreNow() {
        EditorDriver editor(street());
        stepSeconds(editor, 3);
        editor.drag(placeOfFirst(editor), {-5, 6});
        QVERIFY(near(placeOfFirst(editor), {-5, 6}));
        QCOMPARE(editor.player().time(), 3.0);
    }

    void goesOnFromTheEndWhenGivenMoreToDo() {
        EditorDriver editor(street());
        stepSeconds(editor, 25);
        const double end = editor.player().time();
        QVERIFY(editor.player().hasEnded() && end < 25);
        editor.key(Qt::Key_G);
        editor.click({10, -5});
        editor.drag(placeOfFirst(editor), {10, -5});
        editor.settle();
        editor.key(Qt::Key_Space);
        QVERIFY(editor.player().time() >= end);
        editor.waitUntil([&] { return editor.canvas().stage().frame().poses.at(0).position.y < -0.5; });
    }

    void problemsFollowLiveEdits() {
        EditorDriver editor(street());
        stepSeconds(editor, 2);
        editor.drag({3, 7}, {10, 0});
        editor.settle();
        QCOMPARE(editor.player().problems().at(0).kind, Problem::Kind::Unreachable);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.player().problems().empty());
    }

    void drawsEveryoneInALargeCrowd() {
        Scene scene;
        scene.actors = {{1, "crowd", Crowd{rectangle({{-25, -25}, {25, 25}}), 1500}, 0xff0000}};
        EditorDriver editor(scene);
        const QImage picture = editor.canvas().grab().toImage();
        int drawn = 0;
        for (const Pose& pose : editor.canvas().stage().frame().poses) {
            const QPoint behind =
                editor.canvas().stage().framing.toPixel(pose.position - Vec2{0.12, 0}).toPoint();
            if (!picture.rect().adjusted(0, 0, 0, -40).contains(behind))
                continue;
            QVERIFY(picture.pixelColor(behind).green() < 200);
            ++drawn;
        }
        QVERIFY(drawn > 500);
    }

    void hidingAndLockingKeepTheTake() {
        EditorDriver editor(street());
        stepSeconds(editor, 4);
        editor.key(Qt::Key_PageUp);
        editor.click({3, 7});
        editor.key(Qt::Key_L);
        QVERIFY(editor.actor("van").locked);
        QCOMPARE(editor.player().recorded(), 4.0);
    }

    void showsSubgoalsAndTrailsAtAnyMoment() {
        EditorDriver editor(street());
        editor.drag({3, 7}, {3, 0});
        editor.click({-10, 0});
        editor.key(Qt::Key_1);
        stepSeconds(editor, 14);
        QCOMPARE(editor.player().moment().routes.at(0).subgoals.size(), 1U);
        editor.player().seek(2);
        editor.settle();
        QVERIFY(editor.player().moment().routes.at(0).subgoals.size() > 1);
        QVERIFY(near(editor.player().moment().trail.at(0)->poses.at(0).position, {-10, 0}));
    }

    void eachViewToggleChangesThePicture() {
        EditorDriver editor(sceneFrom(R"("goals": [{"name": "shop", "position": [10, 0]}], "agents": [
            {"name": "Ada", "position": [-10, 0], "velocity": [0, 1], "goals": ["shop"], "knows": {"Bo": 1}},
            {"name": "Bo", "position": [-10, 5]}])"));
        editor.player().stepFrames(12);
        for (int key = Qt::Key_1; key <= Qt::Key_9; ++key) {
            editor.settle();
            const QImage before = editor.canvas().grab().toImage();
            editor.key(static_cast<Qt::Key>(key));
            editor.settle();
            QVERIFY2(editor.canvas().grab().toImage() != before, qPrintable(QChar(key)));
        }
    }

    void exportsTheRangeAtTheFrameRate() {
        EditorDriver editor(street());
        stepSeconds(editor, 2);
        const Vec2 first = placeOfFirst(editor);
        editor.key(Qt::Key_BracketLeft, Qt::ControlModifier);
        stepSeconds(editor, 3);
        editor.key(Qt::Key_BracketRight, Qt::ControlModifier);
        editor.player().setFrameRate(24);
        const std::vector<Row> rows = exportedRows(editor);
        QCOMPARE(rows.size(), 73U);
        QVERIFY(near(rows.front().position, first) && near(rows.back().position, placeOfFirst(editor)));
    }

    void exportsAsFarAsTheCommandLineWould() {
        Scene scene = street();
        scene.actors.push_back({9, "Late", Agent{.position = {0, 3}, .intent = {.startTime = 900}}});
        EditorDriver editor(scene);
        editor.player().setFrameRate(1);
        QVERIFY(exportedRows(editor).back().time >= 900);

        intentOf(scene.actors[2])->repeat = true;
        editor.document().replace(scene);
        QCOMPARE(exportedRows(editor).back().time, 900);
        scene.actors.pop_back();
        editor.document().replace(scene);
        QCOMPARE(exportedRows(editor).back().time, 60);
    }

    void saysWhenAnExportEndsBeforeEveryoneIsDone() {
        EditorDriver editor(sceneFrom(R"(
            "goals": [{"name": "west", "position": [-5, 0]}, {"name": "east", "position": [5, 0]}],
            "agents": [{"name": "Guard", "position": [0, 0], "goals": ["west", "east"], "repeat": true},
                       {"name": "Ada", "position": [0, 3], "max_speed": 0.01, "goals": ["Ball"]},
                       {"name": "Ball", "position": [0, 9], "kind": "ball", "velocity": [0, 1]}])"));
        editor.player().setFrameRate(1);
        editor.expectDialog("Close");
        const double end = exportedRows(editor).back().time;
        QVERIFY(end > 300 && end < 400);
        QVERIFY(editor.messages().value(0).contains("those who are not done get no nearer"));
    }

    void runsActorsInTheOrderOfTheDocument() {
        Scene scene = street();
        scene.actors.insert(scene.actors.begin(), {8, "gauge", Gauge{}});
        scene.actors.push_back({9, "Bo", Agent{{0, 3}}});
        EditorDriver editor(scene);
        editor.document().apply("Delete", {.remove = {8}});
        editor.document().apply("Delete", {.remove = {9}});
        editor.document().undo();
        editor.settle();
        QVERIFY(editor.player().take()->simulationAt(0).scene() == editor.scene());
    }

    void slowsDownRatherThanJumping() {
        EditorDriver editor(street());
        double longestAdvance = 0;
        connect(&editor.player(), &Player::momentChanged, this, [&, last = 0.0]() mutable {
            const double time = editor.player().moment().frame->time;
            longestAdvance = std::max(longestAdvance, time - std::exchange(last, time));
            QTest::qSleep(120);
        });
        editor.key(Qt::Key_Space);
        editor.waitUntil([&] { return editor.player().achievedSpeed().has_value(); });
        QVERIFY(*editor.player().achievedSpeed() < 0.6);
        QVERIFY(longestAdvance > 0 && longestAdvance < 0.0501);
    }

    void cancelsLongTasksAndKeepsTheOldFile() {
        Scene scene = street();
        scene.settings.duration = 86400;
        EditorDriver editor(scene);
        editor.trigger("simulateAhead");
        editor.waitUntil([&] { return editor.player().recorded() > 0; });
        editor.key(Qt::Key_Period, Qt::ControlModifier);
        QVERIFY(!editor.player().hasEnded());

        const ScratchFolder folder;
        exportTo(editor.window().workspace(), QString::fromStdString(folder.write("paths.csv", "old")));
        editor.key(Qt::Key_Period, Qt::ControlModifier);
        QVERIFY(folder.read("paths.csv") == "old" && folder.names().size() == 1);

        editor.expectDialog("Close");
        exportTo(editor.window().workspace(), QString::fromStdString(folder / "missing/paths.glb"));
        editor.waitUntil([&] { return editor.allDialogsCame(); });
        QVERIFY(editor.messages().last().contains("missing/paths.glb"));
        QVERIFY(near(placeOfFirst(editor), {-10, 0}));
    }

    void leadsToWhoeverGotStuck() {
        EditorDriver editor(sceneFrom(R"("area": {"polygon": [[0, 0], [8, 0], [8, 0.5], [0, 0.5]]},
            "goals": [{"name": "east", "position": [7.7, 0.25], "radius": 0.1, "exit": true},
                      {"name": "west", "position": [0.3, 0.25], "radius": 0.1, "exit": true}],
            "agents": [{"name": "Ada", "position": [3, 0.25], "goals": ["east"]},
                       {"name": "Bo", "position": [5, 0.25], "goals": ["west"]}])"));
        editor.key(Qt::Key_R, Qt::ControlModifier);
        const Problem stuck = editor.player().problems().at(0);
        QCOMPARE(stuck.kind, Problem::Kind::Stuck);
        editor.key(Qt::Key_F8);
        QVERIFY(editor.player().time() > 0 && editor.player().time() == stuck.time);
        QVERIFY(near(editor.canvas().stage().framing.centre, *stuck.place));
    }
};

QTEST_MAIN(TimelineTest)
#include "timeline_test.moc"
