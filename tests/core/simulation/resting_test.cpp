// Those who stand or sit: they cost little, and still notice all that concerns them.

#include "core/population/assignment.h"
#include "core/tasks/attention.h"
#include "core/tasks/itinerary.h"
#include "tests/support/assertions.h"
#include "tests/support/building_scenes.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

Frame frameAfter(Simulation& simulation, double seconds) {
    watch(simulation, seconds);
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

    void peopleDozeUnlessSomethingThatTheyFleeIsAbout() {
        for (const std::string other : {"bird", "bull"}) {
            Sketch sketch;
            sketch.person({0, 0}, {});
            sketch.add(Agent{.position = {100, 0}, .kind = other});
            World world;
            adopt(world, std::make_shared<const CompiledScene>(sketch.scene, nullptr, 0));
            listDeciders(world);
            navigate(world);
            QCOMPARE(turnsToDoze(world, 0, false), other == "bull" ? 0 : dozesInPlace);
        }
    }

    void thoseWhoHaveLongSatFleeTheFirstBullAtOnce() {
        Sketch sketch = stand(1, 0);
        sketch.add(Agent{.position = {7, -3}, .intent = {.startTime = 10}, .kind = "bull"});
        Simulation simulation(sketch.scene);
        std::vector<Pose> near = frameAfter(simulation, 10.6).poses;
        std::erase_if(
            near, [](const Pose& pose) { return pose.member >= 25 || std::abs(pose.position.x - 7) > 3; });
        QVERIFY(near.size() > 8);
        for (const Pose& pose : near)
            QCOMPARE(pose.activity, Activity::Chased);
    }

    void thoseWhoMadeWayGoBackToTheirPlaces() {
        for (int start = 0; start < 20; ++start) { // each step of a doze
            Sketch sketch;
            sketch.area(box(0, 0, 30, 2.1));
            for (const double y : {0.3, 0.8, 1.3, 1.8})
                sketch.person({15, y}, {sketch.goal({15, y}, 0.2)});
            sketch.person({8 + 0.067 * start, 1.05}, {sketch.exit(box(29, 0, 30, 2.1))});
            Simulation simulation(sketch.scene);
            const Frame before = simulation.frame();
            for (const Pose& pose : frameAfter(simulation, 40).poses)
                VERIFY_BETWEEN(distance(pose.position, before.poses[pose.member].position), 0, 0.3);
        }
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
