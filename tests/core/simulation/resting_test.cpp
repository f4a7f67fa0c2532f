// Those who stand or sit: they cost little, and still notice all that concerns them.

#include "tests/support/assertions.h"
#include "tests/support/building_scenes.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

using namespace throng;

namespace {

Frame frameAfter(Simulation& simulation, double seconds) {
    while (simulation.time() < seconds)
        simulation.step();
    return simulation.frame();
}

} // namespace

class RestingTest : public QObject {
    Q_OBJECT

private slots:
    void aFileThatHasStoppedStandsStillAndIsNotStuck() {
        Simulation simulation(tower(8, 60, 1).scene);
        std::vector<Pose> upstairs = frameAfter(simulation, 70).poses;
        std::erase_if(upstairs, [](const Pose& pose) { return pose.z < 12; });
        const auto still = std::ranges::count(upstairs, Vec2{}, &Pose::velocity);
        QVERIFY(upstairs.size() > 100);
        VERIFY_BETWEEN(static_cast<double>(still) / static_cast<double>(upstairs.size()), 0.6, 1);
        QCOMPARE(std::ranges::count(frameAfter(simulation, 150).poses, Activity::Stuck, &Pose::activity), 0);
        simulation.runToEnd();
        QCOMPARE(simulation.report().arrived, 480U);
    }

    void spectatorsTakeTheSeatsThatTheyStartAt() {
        Simulation simulation(stand(2, 0).scene);
        const Frame start = simulation.frame();
        const Frame later = frameAfter(simulation, 5);
        for (std::size_t i = 0; i < start.poses.size(); ++i) {
            QCOMPARE(later.poses[i].activity, Activity::Seated);
            VERIFY_BETWEEN(distance(start.poses[i].position, later.poses[i].position), 0, 0.41);
        }
    }

    void thoseWhoHaveLongStoodHeedACueInTime() {
        Sketch sketch;
        sketch.people(rows(0.5, {{0, 0}, {10, 10}}), {});
        sketch.add(Cue{.time = 10.1, .goals = {{{sketch.exit(box(30, 0, 31, 10))}}}});
        Simulation simulation(sketch.scene);
        for (const Pose& pose : frameAfter(simulation, 11.9).poses) // the slowest take 1.5 s
            QCOMPARE(pose.activity, Activity::Walking);
    }

    void aWaitEndsToTheStep() {
        for (const double wait : {6.0, 6.35, 6.7}) {
            Sketch sketch;
            sketch.person({0, 0}, {sketch.goal({0, 0}), sketch.goal({9, 0})}).intent.goals[0].wait = wait;
            Simulation simulation(sketch.scene);
            QCOMPARE(frameAfter(simulation, wait - 0.1).poses[0].activity, Activity::Waiting);
            QCOMPARE(frameAfter(simulation, wait + 0.25).poses[0].activity, Activity::Walking);
        }
    }

    void someoneGetsThroughACrowdThatHasLongStood() {
        Sketch sketch;
        sketch.area(box(0, 0, 30, 3));
        sketch.people(rows(3, {{15, 0.25}, {21, 2.75}}), {});
        sketch.person({1, 1.5}, {sketch.goal({29, 1.5})});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(70));
    }

    /// It has contacts enough to be solved in tiles, and lies across the corner of four.
    void aLargeJamGivesTheSameBitsOnAnyNumberOfThreads() {
        Sketch sketch;
        sketch.people(rows(4.5, {{-5, -5}, {25, 25}}), {sketch.goal({10.08, 10.08}), sketch.goal({90, 0})});
        const auto playOn = [&](int threads) {
            useThreads(threads);
            Simulation simulation(sketch.scene);
            Frame frame = frameAfter(simulation, 6);
            useThreads(0);
            return frame;
        };
        const Frame alone = playOn(1);
        QVERIFY(alone.poses == playOn(4).poses);
        VERIFY_BETWEEN(worstOverlapIn(alone), 0, 0.0011);
    }
};

QTEST_APPLESS_MAIN(RestingTest)
#include "resting_test.moc"
