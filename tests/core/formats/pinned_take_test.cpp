// Pinning everyone, saving and opening again leaves the exports as they were.

#include "core/formats/export.h"
#include "core/formats/scene_file.h"
#include "core/recording/pinning.h"
#include "core/scene/actor_parts.h"
#include "tests/support/scratch_folder.h"

#include <QDir>
#include <QTest>

using namespace throng;

Q_DECLARE_METATYPE(throng::Scene)

namespace {

/// A take with its simulation, played to the end.
struct Played {
    explicit Played(const Scene& scene, const std::optional<Edit>& atTwoSeconds = {})
        : simulation(scene), take(simulation) {
        while (!simulation.ending()) {
            if (atTwoSeconds && simulation.time() == 2)
                take.apply(simulation, *atTwoSeconds);
            take.step(simulation);
        }
    }

    /// Without the column `pinned`. At this rate most frames fall between the steps.
    QList<QByteArray> rows() const {
        const ScratchFolder folder;
        ExportOptions options;
        options.fps = 24;
        Export file(folder / "a.csv", options);
        take.replay(0, take.duration(), options.fps, [&](const Frame& frame) {
            file.add(frame);
            return true;
        });
        file.commit();
        QList<QByteArray> lines = QByteArray::fromStdString(folder.read("a.csv")).split('\n');
        for (QByteArray& line : lines)
            if (QList<QByteArray> cells = line.split(','); cells.size() >= 3) {
                cells.remove(cells.size() - 3); // only z and the level follow it
                line = cells.join(',');
            }
        return lines;
    }

    Scene allPinned() const {
        Scene scene = simulation.scene();
        std::vector<ActorId> people;
        for (const Actor& actor : scene.actors)
            if (intentOf(actor) != nullptr)
                people.push_back(actor.id);
        applyEdit(scene, *pinningOf(take, people));
        return parseScene(sceneText(scene)).scene;
    }

    Simulation simulation;
    Take take;
};

void compare(const Played& before, const Played& after) {
    const QList<QByteArray> expected = before.rows();
    const QList<QByteArray> actual = after.rows();
    QVERIFY(expected.size() > 100);
    for (qsizetype row = 0; row < std::min(expected.size(), actual.size()); ++row)
        if (actual[row] != expected[row])
            QFAIL((actual[row] + "\nwas\n" + expected[row]).constData());
    QCOMPARE(actual.size(), expected.size());

    const Frame last = after.simulation.frame();
    QVERIFY(
        std::ranges::all_of(last.poses, [&](const Pose& pose) { return (*last.cast)[pose.member].pinned; }));
    const auto figuresOf = [](const Report& report) {
        return std::tuple(report.simulatedSeconds, report.people, report.arrived, report.unserved.size(),
                          report.stuck, report.injured, report.dead, report.waitingToEnter);
    };
    QVERIFY(figuresOf(after.simulation.report()) == figuresOf(before.simulation.report()));
}

/// Two sources that let people in by turns, one of them with too little room, and a bench for two.
Scene busyHall() {
    const Intent sit{.goals = {{.anyOf = {2}, .wait = 4}, {{1}}}};
    const Intent leave{.goals = {{{1}}}};
    Scene scene;
    scene.actors = {
        {1, "Out", Goal{rectangle({{13, 0}, {14, 8}}), true}},
        {2, "Bench", Goal{.shape = Circle{{7, 6}}, .places = {{{6.5, 7}}, {{7.5, 7}}}, .seats = true}},
        {3, "Ada", Agent{.position = {1, 4}, .intent = sit}},
        {4, "Hatch", Source{.region = rectangle({{0, 0}, {0.6, 0.6}}), .rate = 4, .intent = leave}},
        {5, "Door",
         Source{.region = rectangle({{0, 6}, {2, 8}}), .rate = 0.7, .intent = sit, .groupSize = 2}}};
    scene.settings.duration = 25;
    return scene;
}

} // namespace

class PinnedTakeTest : public QObject {
    Q_OBJECT

private slots:
    void heightsAndLevelsAreAsBefore() {
        Scene scene =
            loadScene(QFINDTESTDATA("core/formats/scenes/version-1-levels.throng").toStdString()).scene;
        scene.actors.back().body =
            Agent{.position = {8, 6}, .intent = {{StackEntry{{14}}}}, .kind = "porter"};
        const Played before(scene);
        compare(before, Played(before.allPinned()));
    }

    void everyColumnIsAsBefore_data() {
        QTest::addColumn<Scene>("scene");
        const QDir examples(":/examples");
        for (const QString& name : examples.entryList()) {
            Scene scene = loadScene(examples.filePath(name).toStdString()).scene;
            scene.settings.duration = name.startsWith("bulls") ? 12 : name.startsWith("gas") ? 1 : 5;
            scene.settings.preRoll = std::min(scene.settings.preRoll, 15.0);
            QTest::newRow(qPrintable(name)) << scene;
        }
        Scene hall = busyHall();
        QTest::newRow("sources with a backlog") << hall;
        hall.settings.preRoll = 12;
        QTest::newRow("the same after a pre-roll") << hall;
        hall.settings = {};
        for (Actor& actor : hall.actors)
            if (auto* source = actor.as<Source>())
                source->endTime = 6;
        QTest::newRow("until all have left") << hall;
        hall.actors[2].as<Agent>()->intent = {.goals = {{{2}}}};
        QTest::newRow("until one stays seated") << hall;
    }

    void everyColumnIsAsBefore() {
        QFETCH(Scene, scene);
        const Played before(scene);
        compare(before, Played(before.allPinned()));
    }

    void soIsThatOfSomeoneWhoWasDraggedDuringTheTake() {
        Scene scene = busyHall();
        scene.actors.resize(3);
        Actor ada = scene.actors[2];
        ada.as<Agent>()->position = {10, 2};
        const Played before(scene, Edit{{{ada}}});
        compare(before, Played(before.allPinned()));
    }
};

QTEST_APPLESS_MAIN(PinnedTakeTest)
#include "pinned_take_test.moc"
