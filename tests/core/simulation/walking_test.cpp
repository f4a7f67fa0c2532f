// Goal stacks, starts, live edits and reports.

#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

using namespace throng;

namespace {

Edit putting(Actor actor) {
    return {{{std::move(actor)}}};
}

std::vector<Problem> problemsOf(const Simulation& simulation, Problem::Kind kind) {
    std::vector<Problem> problems = simulation.problems();
    std::erase_if(problems, [&](const Problem& problem) { return problem.kind != kind; });
    return problems;
}

bool mentions(const Problem& problem, const std::string& words) {
    return problem.message.find(words) != std::string::npos;
}

} // namespace

class WalkingTest : public QObject {
    Q_OBJECT

private slots:
    void aStackIsWalkedInOrderAndEndsAtRest() {
        Sketch sketch;
        sketch.obstacle(box(3, -1, 4, 7));
        sketch.person({0, 0},
                      {sketch.goal({8, 0}, 0.01), sketch.add(Goal{box(0, 5, 0.01, 6)}), sketch.goal({8, 6})});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(referee.fastestTurn, 90, 540);
        const Pose last = referee.simulation.frame().poses.at(0);
        VERIFY_NEAR(distance(last.position, {8, 6}), 0, 0.05);
        QVERIFY(last.activity == Activity::Arrived);
        for (int step = 0; step < 100; ++step)
            referee.simulation.step();
        QVERIFY(referee.simulation.frame().poses.at(0).position == last.position);
        QCOMPARE(referee.simulation.frame().poses.at(0).heading, last.heading);
    }

    void aWaitIsSpentFacingAsAsked() {
        Sketch sketch;
        sketch.person({0, 0}, {sketch.goal({5, 0}), sketch.exit(box(9, -1, 10, 1))}).intent.goals[0] = {
            {1}, 6, 90};
        Referee referee(sketch.scene);
        const Pose waiting = referee.play(8).simulation.frame().poses.at(0);
        QVERIFY(waiting.activity == Activity::Waiting);
        VERIFY_NEAR(waiting.heading, 90, 0.1);
        VERIFY_SOUND(referee.play());
        VERIFY_NEAR(referee.simulation.time(), 9 / 1.34 + 6, 1);
        QVERIFY(referee.simulation.frame().poses.empty());
    }

    void aPersonIsFollowedRoundAWall() {
        Sketch sketch;
        sketch.obstacle(box(10, -6, 11, 6));
        sketch.person({6, 0}, {sketch.goal({25, 0})}).maxSpeed = 1;
        sketch.person({0, -4}, {sketch.lastId()});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(distance(referee.tracks[0].positions.back(), referee.tracks[1].positions.back()), 0.6,
                       1.3);
        QCOMPARE(referee.simulation.report().arrived, 2U);
    }

    void aLargeFollowerReachesSomeoneInANiche() {
        Sketch sketch;
        sketch.area(box(0, 0, 10, 10));
        sketch.person({9.85, 9.85}).radius = 0.12;
        sketch.person({1, 5}, {sketch.lastId()}).radius = 0.5;
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(20));
    }

    void twoWhoSeekEachOtherMeet() {
        Sketch sketch;
        sketch.obstacle(box(4, -3, 5, 3));
        sketch.person({0, 0}, {3});
        sketch.person({9, 0}, {2});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(30));
        QCOMPARE(referee.simulation.report().arrived, 2U);
    }

    void someoneWhoHasLeftIsFollowedToWhereTheyLeft() {
        Sketch sketch;
        sketch.person({8, 0}, {sketch.exit(box(10, -1, 11, 1))});
        sketch.person({0, 0}, {sketch.lastId()});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(30));
        VERIFY_NEAR(referee.tracks[1].positions.back().x, 9.5, 0.6);
    }

    void someoneYetToEnterIsWaitedFor() {
        Sketch sketch;
        sketch.person({8, 0}).intent.startTime = 20;
        sketch.person({0, 0}, {sketch.lastId(), sketch.exit(box(-3, -1, -2, 1))});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(referee.simulation.time(), 20 + 9 / 1.34, 35);
    }

    void lateEntrancesWaitForRoom() {
        Sketch sketch;
        const ActorId exit = sketch.exit(box(10, -2, 11, 2));
        for (int person = 0; person < 4; ++person)
            sketch.person({0, 0}, {exit}).intent.startTime = 4;
        sketch.person({5, 5});
        sketch.person({5, 5}, {exit}).intent.startTime = 1; // where someone stands for good
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(referee.tracks[0].start, 4.0);
        QVERIFY(referee.tracks[3].start > referee.tracks[2].start);
        QVERIFY(referee.tracks[3].positions[0] == Vec2{});
    }

    void badStartsAreMendedAndNamed() {
        Sketch sketch;
        sketch.area(box(0, 0, 6, 6));
        sketch.obstacle(box(2, 2, 4, 4));
        sketch.person({1, 1}, {}, "first");
        sketch.person({1, 1}, {}, "second");
        sketch.person({3, 3.6}, {}, "buried");
        sketch.person({70, 2}, {}, "outside");
        const Referee referee(sketch.scene);
        QVERIFY(referee.tracks[0].positions[0] == (Vec2{1, 1}));
        VERIFY_NEAR(distance(referee.tracks[1].positions[0], {1, 1}), 0.41, 0.02);
        VERIFY_NEAR(distance(referee.tracks[2].positions[0], {3, 4.2}), 0, 0.001);
        VERIFY_NEAR(distance(referee.tracks[3].positions[0], {5.8, 2}), 0, 0.001);
        const auto problems = problemsOf(referee.simulation, Problem::Kind::BadStart);
        QCOMPARE(problems.size(), 3U);
        QVERIFY(mentions(problems[0], "\"second\" starts on top of someone"));
        QVERIFY(mentions(problems[1], "\"buried\" starts inside an obstacle"));
        QVERIFY(mentions(problems[2], "\"outside\" starts outside the area"));
    }

    void aCrowdMakesRoomWithoutComplaint() {
        Sketch sketch;
        sketch.add(Crowd{box(0, 0, 4, 4), 50});
        sketch.people(rows(1, {{0, 0}, {4, 4}}), {});
        const Referee referee(sketch.scene);
        VERIFY_BETWEEN(referee.worstOverlap, 0, 0.002);
        QVERIFY(referee.simulation.problems().empty());
        QVERIFY(referee.tracks.back().positions[0] == sketch.scene.actors.back().as<Agent>()->position);
    }

    void badShapesAreNamed() {
        Sketch sketch;
        sketch.add(Obstacle{Polygon{{{5, 5}, {6, 6}, {7, 7}}}}, "sliver");
        sketch.add(Obstacle{Polygon{{{0, 0}, {4, 2}, {4, 0}, {0, 2}}}}, "bow");
        const auto problems = Simulation(sketch.scene).problems();
        QCOMPARE(problems.size(), 2U);
        QVERIFY(mentions(problems[0], "\"sliver\" encloses nothing"));
        QVERIFY(mentions(problems[1], "\"bow\" crosses itself"));
    }

    void thoseWhoDoNotFitAreLeftOutAndNamed() {
        Sketch sketch;
        sketch.area(box(0, 0, 0.5, 0.5));
        sketch.people({{0.25, 0.25}, {0.25, 0.25}}, {});
        const Simulation simulation(sketch.scene);
        QCOMPARE(simulation.frame().poses.size(), 1U);
        QVERIFY(mentions(simulation.problems().at(0), "left out"));
    }

    void anUnreachableGoalIsExplained() {
        Sketch sketch;
        sketch.area(box(0, 0, 10, 6));
        sketch.obstacle(box(5, 0, 5.2, 2.85));
        sketch.obstacle(box(5, 3.15, 5.2, 6));
        const ActorId near = sketch.goal({3, 5});
        sketch.person({1, 3}, {near, sketch.add(Goal{Circle{{9, 3}}}, "garden")}, "Ada");
        sketch.person({1, 5}, {near});
        Referee referee(sketch.scene);
        const auto problems = problemsOf(referee.simulation, Problem::Kind::Unreachable);
        QCOMPARE(problems.size(), 1U);
        QVERIFY(mentions(problems[0], "\"Ada\" cannot reach \"garden\""));
        QVERIFY(problems[0].gap);
        VERIFY_NEAR(distance(problems[0].gap->from, problems[0].gap->to), 0.3, 0.002);
        QVERIFY(referee.play(30).simulation.finished());
        QCOMPARE(referee.simulation.report().unreachable, std::vector<std::string>{"Ada"});
        QCOMPARE(referee.simulation.report().arrived, 1U);
    }

    void twoInAClosedLaneAreReportedAsStuck() {
        Sketch sketch;
        sketch.area(box(0, 0, 10, 0.6));
        sketch.person({1, 0.3}, {sketch.goal({9, 0.3})});
        sketch.person({9, 0.3}, {sketch.goal({1, 0.3})});
        Referee referee(sketch.scene);
        QVERIFY(referee.play(300).simulation.finished());
        const auto problems = problemsOf(referee.simulation, Problem::Kind::Stuck);
        QVERIFY(!problems.empty());
        QVERIFY(problems[0].place && problems[0].time);
        QCOMPARE(referee.simulation.report().stuck.size(), problems.size());
        VERIFY_BETWEEN(referee.worstOverlap, 0, 0.001);
    }

    void routesFollowObstaclesThatComeAndGo() {
        Sketch sketch;
        sketch.area(box(0, 0, 20, 10));
        sketch.person({1, 5}, {sketch.goal({19, 5})});
        Referee referee(sketch.scene);
        referee.play(2).simulation.apply(putting({9, "wall", Obstacle{box(10, 0, 11, 10)}}));
        QVERIFY(referee.play(5).simulation.finished());
        QCOMPARE(referee.simulation.report().unreachable.size(), 1U);
        referee.simulation.apply(putting({9, "wall", Obstacle{box(10, 0, 11, 9)}}));
        QCOMPARE(referee.simulation.subgoalsOf(3).size(), 3U);
        referee.play(2).simulation.apply({{}, {9}});
        QCOMPARE(referee.simulation.subgoalsOf(3).size(), 1U);
        VERIFY_SOUND(referee.play());
    }

    void aDroppedObstacleMovesPeopleOutByTheNearestSide() {
        Sketch sketch;
        sketch.person({0, 0}, {sketch.goal({0, 20})});
        sketch.person({-2.5, 1});
        Referee referee(sketch.scene);
        referee.play(1).simulation.apply(putting({9, "crate", Obstacle{box(-3, -3, 0.5, 5)}}));
        VERIFY_NEAR(referee.simulation.frame().poses.at(0).position.x, 0.7, 0.001);
        VERIFY_NEAR(referee.simulation.frame().poses.at(1).position.x, -3.2, 0.001);
        VERIFY_SOUND(referee.play());
    }

    void anEditedStackKeepsWhatWasDone() {
        Sketch sketch;
        const ActorId behind = sketch.goal({-2, 0});
        const ActorId aside = sketch.goal({4, 4});
        sketch.person({0, 0}, {behind, sketch.goal({8, 0})});
        Referee referee(sketch.scene);
        Actor edited = sketch.scene.actors.back();
        auto& goals = edited.as<Agent>()->intent.goals;
        goals.insert(goals.begin(), {{aside}});
        referee.play(5).simulation.apply(putting(edited));
        referee.play();
        QCOMPARE(referee.crossings({{4, 3}, {4, 5}}).size(), 1U);
        const auto& track = referee.tracks[0].positions;
        QVERIFY(std::all_of(track.begin() + 100, track.end(), [](Vec2 position) { return position.x > 0; }));
        VERIFY_NEAR(distance(track.back(), {8, 0}), 0, 0.05);
    }

    void peopleAndGoalsComeMoveAndGoDuringARun() {
        Sketch sketch;
        sketch.person({0, 0}, {sketch.goal({3, 0})});
        Referee referee(sketch.scene);
        Simulation& simulation = referee.play().simulation;
        simulation.apply(putting({1, "goal", Goal{Circle{{3, 6}}}}));
        simulation.apply(putting({7, "newcomer", Agent{{3, 0}}}));
        QVERIFY(!simulation.finished());
        VERIFY_SOUND(referee.play());
        VERIFY_NEAR(distance(referee.tracks[0].positions.back(), {3, 6}), 0, 0.05);
        simulation.apply(removalOf(simulation.scene(), std::vector<ActorId>{2}));
        QCOMPARE(simulation.frame().poses.size(), 1U);
        QCOMPARE(simulation.frame().poses[0].member, 1U);
        QCOMPARE(simulation.report().people, 1U);
    }

    void aFrameBetweenStepsLiesBetweenThem() {
        Simulation simulation(circleSwap(2, 5).scene);
        while (simulation.time() < 3)
            simulation.step();
        const Vec2 before = simulation.frame().poses[0].position;
        simulation.step();
        const Vec2 expected = lerp(before, simulation.frame().poses[0].position, 0.2);
        VERIFY_NEAR(distance(simulation.frameAt(3.01).poses[0].position, expected), 0, 1e-12);
    }

    void threadsAndCheckpointsChangeNoBit() {
        Sketch sketch = roomWithDoor(250, 1);
        sketch.people(rows(3, {{11, 0.3}, {15, 9.7}}), {sketch.goal({2, 2})});
        const auto runFor = [](Simulation& simulation, int threads) {
            useThreads(threads);
            for (int step = 0; step < 100; ++step)
                simulation.step();
            useThreads(0);
            return simulation.frame().poses;
        };
        Simulation one(sketch.scene);
        Simulation many(sketch.scene);
        QVERIFY(runFor(one, 1) == runFor(many, 8));
        Simulation checkpoint = one;
        QVERIFY(runFor(one, 1) == runFor(checkpoint, 2));
    }

    void surveyCoordinatesWalkAlike() {
        const Vec2 shift{99'000'000, -5'334'000};
        Sketch sketch = maze(5, 1);
        sketch.person({0.75, 0.75}, {sketch.goal({6.75, 6.75})});
        const auto near = Referee(sketch.scene).play(10).tracks[0].positions;
        const auto far = Referee(transformed(sketch.scene, 0, shift)).play(10).tracks[0].positions;
        QCOMPARE(far.size(), near.size());
        VERIFY_NEAR(distance(far.back() - shift, near.back()), 0, 0.001);
    }
};

QTEST_APPLESS_MAIN(WalkingTest)
#include "walking_test.moc"
