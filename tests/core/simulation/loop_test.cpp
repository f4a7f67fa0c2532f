#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/posing.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

/// With people who pass, chat, sit and ride an escalator.
Scene busyLobby(double loop) {
    Sketch sketch;
    const ActorId ground = sketch.addLevel(0, box(0, 0, 30, 14));
    const ActorId east = sketch.exit(box(29, 0, 30, 6));
    const ActorId bench =
        sketch.add(Goal{.shape = Circle{{6, 12}}, .places = {{{5, 12}, -90}, {{6, 12}, -90}}, .seats = true});
    sketch.add(Crowd{.region = box(3, 8, 9, 11), .count = 2, .intent = {{{{bench}}}}});
    sketch.add(Crowd{.region = box(10, 1, 20, 6), .count = 6, .groupSize = 3});
    const ActorId upper = sketch.addLevel(3, box(22, 7, 30, 14));
    const ActorId top = sketch.exit(box(28, 8, 30, 13));
    sketch.add(Link{{ground, {{16, 10}, {16, 11}}}, {upper, {{22, 10}, {22, 11}}}, LinkKind::Escalator});
    sketch.level = ground;
    sketch.add(Source{.region = box(0, 0, 2, 6), .rate = 0.6, .intent = {{{{east}}}}});
    sketch.add(Source{.region = box(0, 4, 2, 8), .rate = 0.3, .intent = {{{{top}}}}});
    sketch.scene.settings.loop = loop;
    return sketch.scene;
}

double largestDifference(std::span<const double> one, std::span<const double> other) {
    double largest = one.size() == other.size() ? 0 : infinity;
    for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i)
        largest = std::max(largest, std::abs(one[i] - other[i]));
    return largest;
}

} // namespace

class LoopTest : public QObject {
    Q_OBJECT

private slots:
    void theLastFrameIsTheFirst_data() {
        QTest::addColumn<double>("loop");
        QTest::newRow("whole seconds") << 10.0;
        QTest::newRow("200 frames at 24 a second") << 200.0 / 24;
    }

    void theLastFrameIsTheFirst() {
        QFETCH(const double, loop);
        Simulation simulation(busyLobby(loop));
        const Frame first = simulation.frame();
        double overlap = 0;
        while (!simulation.ending()) {
            simulation.step();
            overlap = std::max(overlap, worstOverlapIn(simulation.frame()));
        }
        VERIFY_NEAR(simulation.time(), loop + 0.02, 0.03);
        VERIFY_BETWEEN(overlap, 0, 0.01);
        VERIFY_NO_PROBLEM(simulation);
        QCOMPARE(countOf(first, Activity::Seated), 2U);
        QCOMPARE(countOf(first, Activity::Standing), 6U);
        QVERIFY(countOf(first, Activity::Riding) > 0 && countOf(first, Activity::Walking) > 12);

        const Frame last = simulation.frameAt(loop);
        QCOMPARE(last.poses.size(), first.poses.size());
        for (const Pose& pose : first.poses) {
            const Pose twin = std::ranges::min(last.poses, {}, [&](const Pose& other) {
                return distance(other.position, pose.position) + std::abs(other.z - pose.z);
            });
            VERIFY_BETWEEN(distance(twin.position, pose.position) + std::abs(twin.z - pose.z), 0, 0.002);
            VERIFY_BETWEEN(distance(twin.velocity, pose.velocity), 0, 0.005);
            VERIFY_NEAR(std::remainder(twin.heading - pose.heading, 360), 0, 0.1);
            QCOMPARE((*last.cast)[twin.member].original(), (*first.cast)[pose.member].original());
        }
    }

    void soAreTheLooksAndThePosesAndNothingJumpsOnTheWay() {
        const PosedRun run(busyLobby(10), 10);
        int compared = 0;
        for (const auto& [name, body] : run.bodies) {
            if (!body.isThereAt(0))
                continue;
            const auto isTwin = [&role = body.role, start = body.numbersAt(0)](const auto& entry) {
                const PosedRun::Body& other = entry.second;
                return other.isThereAt(10) && other.role.figure == role.figure &&
                       other.role.tints == role.tints && other.role.scale == role.scale &&
                       largestDifference(other.numbersAt(10), start) < 1e-4;
            };
            QVERIFY2(std::ranges::any_of(run.bodies, isTwin), name.c_str());
            if (body.isThereAt(10))
                VERIFY_BETWEEN(largestDifference(body.numbersAt(10 - 1e-3), body.numbersAt(10)), 0, 0.02);
            ++compared;
        }
        QVERIFY(compared > 25);
    }

    void itGoesOnForALongerShot() {
        Scene scene = busyLobby(10);
        scene.settings.duration = 35;
        Simulation simulation(scene);
        const std::size_t people = simulation.frame().poses.size();
        watch(simulation, 30);
        QCOMPARE(simulation.frame().poses.size(), people);
        QVERIFY(simulation.scene() == scene);
    }

    void aCrowdThatIsTooDenseSaysHowManyFit() {
        Sketch sketch = busyHall(2.5, 3);
        sketch.scene.settings.loop = 6;
        Simulation simulation(sketch.scene);
        const std::string message = problemWith(simulation, {"too dense to loop"});
        QVERIFY(!message.empty());
        VERIFY_NEAR(std::stod(message.substr(message.find("about ") + 6)),
                    static_cast<double>(simulation.frame().poses.size()), 6);
        watch(simulation, 6, [](const Frame& frame) { VERIFY_BETWEEN(worstOverlapIn(frame), 0, 0.01); });
    }

    void aPatrolCannotLoopAndSaysSo() {
        Sketch sketch;
        sketch.person({0, 0}, {sketch.goal({9, 0}), sketch.goal({0, 9})}).intent.repeat = true;
        sketch.scene.settings.loop = 5;
        const Simulation simulation(sketch.scene);
        QCOMPARE(simulation.frame().poses.size(), 1U);
        QVERIFY(!problemWith(simulation, {"stand still in a loop"}).empty());
    }
};

QTEST_GUILESS_MAIN(LoopTest)
#include "loop_test.moc"
