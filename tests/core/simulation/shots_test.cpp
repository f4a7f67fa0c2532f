// What the crowd does for a camera, and for zones.

#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

#include "core/scene/viewpoint.h"

#include <map>

using namespace throng;

namespace {

const Viewpoint fromTheSouth{.position = {0, -12}};

/// A hero crosses the busy hall from 15 s on.
struct HeroShot {
    explicit HeroShot(Camera given) : camera(std::move(given)) {
        const ActorId mark = sketch.add(Goal{Circle{{6, 0}}, true});
        sketch.person({-6, 0}, {mark}, "Hero").intent.startTime = 15;
        hero = sketch.lastId();
    }

    /// The least gap to the eyeline from one time to another.
    double leastGap(double from = 0, double to = infinity) {
        Sketch filmed = sketch;
        filmed.add(camera, "Shot");
        Simulation simulation(filmed.scene);
        double least = infinity;
        std::map<std::uint32_t, double> stood;
        watch(simulation, 40, [&](const Frame& frame) {
            const auto own = poseOf(frame, hero);
            for (const Pose& pose : frame.poses) {
                longestStand =
                    std::max(longestStand, stood[pose.member] += length(pose.velocity) < 0.2 ? 0.05 : 0);
                if (own && own->member != pose.member && frame.time >= from && frame.time <= to)
                    least =
                        std::min(least, distance({viewpointAt(camera, frame.time).position, own->position},
                                                 pose.position));
            }
        });
        fault = problemWith(simulation, {"hides"});
        return least;
    }

    Sketch sketch = busyHall(0.8);
    Camera camera;
    ActorId hero = 0;
    double longestStand = 0;
    std::string fault;
};

/// The share of all poses in a run that pass the test.
double shareOf(const Scene& scene, const std::function<bool(const Pose&)>& test) {
    Simulation simulation(scene);
    double passing = 0;
    double all = 0;
    watch(simulation, 75, [&](const Frame& frame) {
        passing += static_cast<double>(std::ranges::count_if(frame.poses, test));
        all += static_cast<double>(frame.poses.size());
    });
    return simulation.report().arrived > 10 && simulation.report().stuck.empty() ? passing / all : -1;
}

} // namespace

class ShotsTest : public QObject {
    Q_OBJECT

private slots:
    void aHeroStaysClearAndNobodyStopsForIt() {
        for (const std::uint32_t seed : {1, 2, 3}) {
            HeroShot shot({fromTheSouth});
            shot.sketch.scene.settings.seed = seed;
            QVERIFY(shot.leastGap() < 0.1);
            shot.camera.keepClear = {shot.hero};
            VERIFY_BETWEEN(shot.leastGap(), 0.3, 1.5);
            VERIFY_BETWEEN(shot.longestStand, 0, 2);
            QCOMPARE(shot.fault, "");
        }
    }

    void soTheyDoForACameraThatMoves() {
        HeroShot shot({.view = {}, .keys = {{15, {.position = {-8, -5}}}, {25, {.position = {7, -9}}}}});
        shot.camera.keepClear = {shot.hero};
        VERIFY_BETWEEN(shot.leastGap(), 0.3, 1.5);
    }

    void andOnlyForTheFramesThatAreAskedFor() {
        HeroShot shot({.view = fromTheSouth, .clearFrom = 16, .clearUntil = 18});
        shot.camera.keepClear = {shot.hero};
        QVERIFY(shot.leastGap(16, 18) >= 0.3);
        QVERIFY(shot.leastGap(19) < 0.1);
    }

    void thoseWhoStandMakeWayToo() {
        HeroShot shot({fromTheSouth});
        shot.camera.keepClear = {shot.hero};
        shot.sketch.add(Crowd{box(-5, -5, 5, -1), 12});
        const double gap = shot.leastGap();
        QVERIFY2(gap >= 0.3, shot.fault.c_str());
    }

    void someonePinnedInTheWayIsAProblemWithItsFrame() {
        HeroShot shot({fromTheSouth});
        shot.camera.keepClear = {shot.hero};
        shot.sketch.person({0, -4}, {}, "Post").path = Path({PathKey{0, {0, -4}}});
        shot.leastGap();
        QVERIFY2(shot.fault.starts_with(R"("Post" hides "Hero" from "Shot" at frame 5)"), shot.fault.c_str());
    }

    void peopleAppearAndVanishOutOfView() {
        Sketch sketch;
        const ActorId exit = sketch.add(Goal{Circle{{3, 0}}, true});
        sketch.add(Source{.region = box(-10, -1, 0, 1), .rate = 1, .endTime = 20, .intent = {{{{exit}}}}});
        sketch.add(Camera{.view = fromTheSouth, .isMain = true});
        Referee referee(sketch.scene);
        referee.play();
        QCOMPARE(referee.simulation.report().arrived, referee.simulation.report().people);
        QVERIFY(referee.tracks.size() > 15);
        for (const Referee::Track& track : referee.tracks)
            if (track.start > 0) {
                QVERIFY(!isInFrame(fromTheSouth, 16.0 / 9, {track.positions.front()}, 0.3));
                QVERIFY(!isInFrame(fromTheSouth, 16.0 / 9, {track.positions.back()}, 0.3));
            }
        QVERIFY(referee.simulation.problems().empty());
    }

    void withNoWayRoundItIsAProblemUnlessAWallHidesIt() {
        Sketch sketch;
        sketch.area(box(-4, -2, 4, 2));
        const ActorId exit = sketch.add(Goal{Circle{{3, 0}}, true});
        sketch.add(Source{.region = box(-4, -1, -3, 1), .rate = 1, .intent = {{{{exit}}}, {}, {}, 1}},
                   "Door");
        sketch.add(Camera{.view = fromTheSouth, .isMain = true}, "Shot");
        Simulation open(sketch.scene);
        watch(open, 20);
        QCOMPARE(problemWith(open, {"appears"}), R"("Door #1" appears in view of "Shot" at frame 30)");
        QVERIFY(!problemWith(open, {"vanishes in view", "at frame"}).empty());
        QCOMPARE(open.problems().size(), 2U);

        sketch.obstacle(box(-6, -4, 6, -3.5));
        Simulation walled(sketch.scene);
        watch(walled, 20);
        QVERIFY(walled.problems().empty());
    }

    void aHeroPassesAMarkOnItsFrameAtTheirOwnPace_data() {
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("exitY");
        QTest::newRow("with time to spare") << 12.0 << 0.0;
        QTest::newRow("from part of the way") << 2.0 << 0.0;
        QTest::newRow("at a bend") << 8.0 << -5.0;
    }

    void aHeroPassesAMarkOnItsFrameAtTheirOwnPace() {
        QFETCH(const double, time);
        QFETCH(const double, exitY);
        Sketch sketch = busyHall(1);
        sketch.scene.settings.preRoll = 20;
        const ActorId mark = sketch.goal({0, 0});
        const ActorId exit = sketch.add(Goal{Circle{{10, exitY}}, true});
        StackEntry& entry = sketch.person({-8, 0}, {mark, exit}).intent.goals[0];
        entry.arriveAt = time;
        entry.ownPace = true;
        const ActorId hero = sketch.lastId();
        Simulation simulation(sketch.scene);
        QVERIFY(simulation.scene() == sketch.scene);
        watch(simulation, time);
        const Pose pose = poseOf(simulation.frame(), hero).value();
        VERIFY_BETWEEN(length(pose.position), 0, 0.01);
        VERIFY_BETWEEN(length(pose.velocity), 1.2, 1.4);
        const double gone = timeWhen(simulation, [&](const Frame& frame) { return !poseOf(frame, hero); });
        VERIFY_BETWEEN(gone - time, 6, 12);
    }

    void peopleKeepOffALawnUnlessTheirGoalIsOnIt() {
        Sketch sketch = busyHall(0.5);
        const Polygon lawn = box(-8, -3, 8, 1);
        const auto isOnLawn = [&](const Pose& pose) { return contains(lawn, pose.position); };
        QVERIFY(shareOf(sketch.scene, isOnLawn) > 0.1);
        sketch.add(Zone{lawn, Zone::Rule::Avoid});
        VERIFY_BETWEEN(shareOf(sketch.scene, isOnLawn), 0, 0.01);

        sketch.person({-15, 0}, {sketch.goal({0, -1})});
        const ActorId picnicker = sketch.lastId();
        Simulation simulation(sketch.scene);
        QVERIFY(timeWhen(simulation,
                         [&](const Frame& frame) { return poseOf(frame, picnicker).value().arrived; }) < 25);
    }

    void peopleKeepToAPavement() {
        Sketch sketch = busyHall(0.5, 20);
        for (const Polygon& part : {box(-20, -10, -14, 10), box(-14, 6, 14, 10), box(14, -10, 20, 10)})
            sketch.add(Zone{part});
        VERIFY_BETWEEN(
            shareOf(sketch.scene,
                    [](const Pose& pose) { return contains(box(-13.7, -10, 13.7, 5.7), pose.position); }),
            0, 0.01);
    }

    void nobodyWalksAgainstALane() {
        Sketch sketch = busyHall(0.5);
        sketch.add(Zone{box(-12, 0, 12, 6), Zone::Rule::Lane, {{-12, 3}, {12, 3}}});
        sketch.add(Zone{box(-12, -6, 12, 0), Zone::Rule::Lane, {{12, -3}, {-12, -3}}});
        const auto goesWrongWay = [](const Pose& pose) {
            return std::abs(pose.position.x) < 11 && std::abs(pose.position.y) > 0.3 &&
                   pose.velocity.x * pose.position.y < 0;
        };
        VERIFY_BETWEEN(shareOf(sketch.scene, goesWrongWay), 0, 0.01);
    }

    void zonesHoldOnTheWayToAStairAndBeyondIt() {
        Sketch sketch;
        const ActorId ground = sketch.addLevel(0, box(0, 0, 30, 12));
        sketch.add(Zone{box(6, 3, 16, 9), Zone::Rule::Avoid});
        const ActorId upper = sketch.addLevel(3, box(28, 0, 50, 12));
        sketch.add(Zone{box(33, 3, 43, 9), Zone::Rule::Avoid});
        const ActorId exit = sketch.exit(box(48, 5, 50, 7));
        sketch.add(Link{{ground, {{22, 5}, {22, 7}}}, {upper, {{28, 5}, {28, 7}}}});
        sketch.level = ground;
        sketch.add(Source{.region = box(1, 5, 3, 7), .rate = 1.5, .intent = {{{{exit}}}}});
        const auto trespasses = [](const Pose& pose) {
            return contains(box(6, 3, 16, 9), pose.position) || contains(box(33, 3, 43, 9), pose.position);
        };
        VERIFY_BETWEEN(shareOf(sketch.scene, trespasses), 0, 0.01);
    }
};

QTEST_GUILESS_MAIN(ShotsTest)
#include "shots_test.moc"
