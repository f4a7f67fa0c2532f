// People on stairs, slopes and belts, and all that a flat floor has, across levels.

#include "tests/support/assertions.h"
#include "tests/support/building_scenes.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

using namespace throng;

namespace {

/// In plan, between two heights.
double speedBetween(const Referee::Track& track, double low, double high) {
    double metres = 0;
    double seconds = 0;
    for (std::size_t i = 1; i < track.positions.size(); ++i)
        if (track.heights[i] > low && track.heights[i] < high) {
            metres += distance(track.positions[i - 1], track.positions[i]);
            seconds += Simulation::stepSeconds;
        }
    return metres / seconds;
}

/// How many were half way up between two values of y.
double climbersBetween(const Referee& referee, double south, double north) {
    return static_cast<double>(std::ranges::count_if(referee.tracks, [&](const Referee::Track& track) {
        const auto half = std::ranges::find_if(track.heights, [](double z) { return z > 1.5 && z < 1.9; });
        const double y =
            half != track.heights.end() ? track.positions[half - track.heights.begin()].y : infinity;
        return y > south && y < north;
    }));
}

/// With a stair of 2 m, and Ada below who is bound for a goal above.
TwoFloors climb(LinkKind kind = LinkKind::Stair) {
    TwoFloors floors;
    floors.link(-1, 1, kind);
    const ActorId top = floors.on(floors.high).goal({12, 0});
    floors.on(floors.low).person({-5, 0}, {top}, "Ada");
    return floors;
}

Profile wheelchair() {
    return {.name = "wheelchair", .behaviour = {.avoidsStairs = true}};
}

} // namespace

class BuildingsTest : public QObject {
    Q_OBJECT

private slots:
    void peopleSlowDownOnStairsAsMeasuredOnesDo() {
        TwoFloors floors = climb();
        const ActorId foot = floors.goal({-5, 3});
        floors.on(floors.high).person({12, 3}, {foot}).intent.startTime = 20;
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_NEAR(speedBetween(referee.tracks[0], 0.5, 2.9), 0.61, 0.01);
        VERIFY_NEAR(speedBetween(referee.tracks[1], 0.5, 2.9), 0.69, 0.01);
        QCOMPARE(referee.simulation.frame().poses[0].level, floors.high);
        QCOMPARE(referee.simulation.frame().poses[1].z, 0.0);
    }

    void aStairPassesWhatTheImoAllows() {
        for (const auto& [up, flow] : {std::pair(true, 0.88), std::pair(false, 1.1)}) {
            Referee referee(crowdOnStair(2, up).scene);
            VERIFY_SOUND(referee.play());
            VERIFY_NEAR(referee.flowPast(1.7) / 2, flow, 0.1 * flow);
        }
    }

    void aHillSlowsThoseWhoClimbIt() {
        Sketch sketch;
        sketch.add(Area{box(0, 0, 30, 4), {{{0, 0}, 0}, {{30, 0}, 6}}});
        sketch.person({1, 1}, {sketch.goal({29, 1})});
        sketch.person({29, 3}, {sketch.goal({1, 3})});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(speedBetween(referee.tracks[0], 1, 5), 1, 1.1);
        VERIFY_BETWEEN(speedBetween(referee.tracks[1], 1, 5), 1.2, 1.34);
        VERIFY_NEAR(referee.tracks[0].heights.back(), 5.8, 0.01);
    }

    void aSingleStepAndAnOddStairAreCrossedBothWays() {
        for (const auto& [run, rise] : {std::pair(0.28, 0.17), std::pair(0.9, 0.5), std::pair(1.6, 1.7)}) {
            Sketch sketch;
            const ActorId low = sketch.addLevel(0, box(-8, -4, 0, 4));
            const ActorId west = sketch.exit(box(-8, -4, -7, 4));
            const ActorId high = sketch.addLevel(rise, box(run, -4, 10, 4));
            const ActorId east = sketch.exit(box(9, -4, 10, 4));
            sketch.add(linkAlongX(low, 0, high, run, -0.7, 0.7));
            sketch.people(scatter(15, {{3, -3}, {8, 3}}), {west});
            sketch.level = low;
            sketch.people(scatter(15, {{-6, -3}, {-1, 3}}), {east});
            VERIFY_SOUND(Referee(sketch.scene).play());
        }
    }

    void nobodySensesThroughAFloor() {
        TwoFloors floors;
        floors.person({-10, 0}, {floors.goal({10, 0})}).kind = "adult";
        const auto alone = Referee(floors.scene).play(10).tracks[0].positions;
        floors.on(floors.low).people(rows(2, {{-5, -3}, {5, 3}}), {});
        floors.person({-8, 1}).kind = "bull";
        QVERIFY(Referee(floors.scene).play(10).tracks[0].positions == alone);
    }

    void aGoalIsNotReachedFromBelow() {
        TwoFloors floors;
        floors.link(3, 5);
        const ActorId above = floors.on(floors.high).exit(box(-6, -6, 8, 6)); // it lies over the stair too
        floors.on(floors.low).person({-5, 0}, {above});
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_NEAR(referee.tracks[0].heights.back(), 3.4, 0.05);
    }

    void aCrowdSpreadsOverTwoStairs() {
        TwoFloors floors = crowdOnStair(1.2, true);
        floors.link(4.4, 5.6);
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(climbersBetween(referee, 4, 6), 55, 85);
    }

    void peopleTakeTheEscalatorUntilItsQueueIsLong() {
        for (const auto& [people, least, most] : {std::tuple(8, 0, 0), std::tuple(150, 40, 90)}) {
            TwoFloors floors;
            floors.link(-1.3, -0.3, LinkKind::Escalator);
            floors.link(0, 2);
            const ActorId exit = floors.exit(box(16, -6, 18, 6));
            floors.on(floors.low).people(scatter(people, {{-11, -5}, {-2, 5}}), {exit});
            Referee referee(floors.scene);
            VERIFY_SOUND(referee.play());
            VERIFY_BETWEEN(climbersBetween(referee, 0, 2), least, most);
        }
    }

    void onAnEscalatorSomeStandOnTheRightAndOthersWalk() {
        TwoFloors floors;
        floors.link(-0.5, 0.5, LinkKind::Escalator);
        const ActorId exit = floors.exit(box(16, -6, 18, 6));
        floors.on(floors.low)
            .add(Source{.region = box(-9, -1, -8, 1), .rate = 0.3, .endTime = 120, .intent = {{{{exit}}}}});
        Simulation simulation(floors.scene);
        int standing = 0;
        int walking = 0;
        std::map<std::uint32_t, double> walked;
        watch(simulation, 140, [&](const Frame& frame) {
            for (const Pose& pose : frame.poses) {
                const double before = std::exchange(walked[pose.member], pose.walked);
                if (pose.z < 2 || pose.z > 3)
                    continue;
                const bool stands = pose.activity == Activity::Riding && pose.walked - before < 1e-3;
                standing +=
                    stands && pose.position.y < -0.2 && std::abs(pose.velocity.x - 0.431) < 0.005 ? 1 : 0;
                walking += pose.velocity.x > 0.9 && pose.position.y > 0.2 ? 1 : 0;
            }
        });
        VERIFY_BETWEEN(standing / (20 * 1 / 0.253), 15, 32); // people, by the steps that a metre takes
        VERIFY_BETWEEN(walking / (20 * 1 / 0.61), 5, 20);
    }

    void nobodyGoesDownAnEscalatorThatRunsUp() {
        TwoFloors floors;
        floors.link(-0.5, 0.5, LinkKind::Escalator);
        const ActorId foot = floors.on(floors.low).goal({-3, 0}, 0.5);
        floors.on(floors.high).person({8, 0}, {foot}, "Ada");
        QVERIFY(!problemWith(Simulation(floors.scene), {"Ada", "\"level 1\" is cut off from \"level 3\""})
                     .empty());
        floors.link(3, 5);
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(climbersBetween(referee, 3, 5), 1.0);
    }

    void aMovingWalkwayIsTakenWhereItIsQuicker() {
        Sketch sketch;
        sketch.area(box(0, 0, 70, 8));
        sketch.add(linkAlongX(0, 5, 0, 65, 1, 2.2, LinkKind::Walkway));
        sketch.person({1, 4}, {sketch.goal({69, 4})}).maxSpeed = 1.7;
        sketch.person({69, 6}, {sketch.goal({1, 6})}).maxSpeed = 1.7;
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(referee.crossings({{35, 1}, {35, 2.2}}).size(), 1U);
        VERIFY_NEAR(referee.speedEast({{20, 1}, {50, 2.2}}, 0), 2.2, 0.01);
    }

    void aWheelchairGoesRoundByTheRamp() {
        TwoFloors floors = climb();
        floors.scene.profiles.push_back(wheelchair());
        floors.scene.actors.back().as<Agent>()->kind = "wheelchair";
        QVERIFY(!problemWith(Simulation(floors.scene), {"Ada", "no ramp or lift"}).empty());
        floors.add(linkAlongX(floors.low, -10, floors.high, 16, 4, 5.5, LinkKind::Ramp));
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(climbersBetween(referee, 4, 5.5), 1.0);
    }

    void someoneIsFollowedUpstairs() {
        TwoFloors floors = climb();
        floors.person({-9, 2}, {floors.lastId()});
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(referee.tracks[1].heights.back(), 3.4);
        VERIFY_BETWEEN(distance(referee.tracks[1].positions.back(), {12, 0}), 0.4, 1.2);
    }

    void aQueueAndItsSeatsStayOnTheirLevel() {
        TwoFloors floors;
        floors.link(-1, 1);
        const ActorId till =
            floors.add(Goal{.shape = Circle{{-8, 4}, 0.3}, .capacity = 1, .queue = {{-7, 4}, {0, 4}}});
        Goal seats{.shape = box(10, -4, 16, 4), .seats = true};
        for (const Vec2 place : rows(0.5, {{10.5, -3.5}, {15.5, 3.5}}))
            seats.places.push_back({place});
        const ActorId room = floors.add(seats);
        for (const Vec2 place : scatter(10, {{-10, 2}, {-2, 5}}))
            floors.on(floors.low).person(place).intent.goals = {{{till}, 3}, {{room}}};
        Referee referee(floors.scene);
        double lowestInQueue = infinity;
        while (!referee.simulation.finished() && referee.simulation.time() < 300)
            for (const Pose& pose : referee.play(1).simulation.frame().poses)
                lowestInQueue =
                    std::min(lowestInQueue, pose.activity == Activity::Queueing ? pose.z : infinity);
        VERIFY_SOUND(referee);
        QCOMPARE(lowestInQueue, 3.4);
        QCOMPARE(countOf(referee.simulation.frame(), Activity::Seated), 10U);
    }

    void peopleWalkUpToAShutDoorUpstairs() {
        TwoFloors floors = climb();
        const ActorId ada = floors.lastId();
        floors.person({5, 4}, {floors.goal({14, 4})});
        floors.on(floors.high).add(Door{.span = {{10, -6}, {10, 6}}, .open = false, .switches = {40}});
        Referee referee(floors.scene);
        const Frame frame = referee.play(39).simulation.frame();
        VERIFY_BETWEEN(poseOf(frame, ada)->position.x, 8.5, 9.8);
        QCOMPARE(poseOf(frame, ada)->level, floors.high);
        QVERIFY(frame.poses[1].arrived);
        VERIFY_SOUND(referee.play());
    }

    void aMarkUpstairsIsHitOnTime() {
        TwoFloors floors = climb();
        floors.scene.actors.back().as<Agent>()->intent.goals[0].arriveAt = 30;
        Simulation simulation(floors.scene);
        VERIFY_NEAR(timeWhen(simulation, [](const Frame& frame) { return frame.poses[0].arrived; }), 30, 0.3);
    }

    void friendsTakeTheSameStair() {
        TwoFloors floors;
        floors.link(-4, -2);
        floors.link(2, 4);
        const ActorId exit = floors.exit(box(16, -6, 18, 6));
        for (const double y : {-0.6, 0.6})
            floors.on(floors.low).person({-8, y}, {exit}).group = "two";
        Referee referee(floors.scene);
        VERIFY_SOUND(referee.play());
        QVERIFY(climbersBetween(referee, 2, 4) != 1);
    }

    void aBullChasesSomeoneUpstairs() {
        Sketch sketch;
        const ActorId low = sketch.addLevel(0, box(-12, -1, 0, 1));
        sketch.person({-3, 0}, {sketch.goal({-1, 0})}).kind = "adult";
        sketch.person({-9, 0}).kind = "bull";
        sketch.add(linkAlongX(low, 0, sketch.addLevel(3.4, box(5.8, -1, 30, 1)), 5.8, -1, 1));

        Referee referee(sketch.scene);
        referee.play(25);
        QCOMPARE(std::ranges::max(referee.tracks[1].heights), 3.4);
        QCOMPARE(referee.astray, 0);
        VERIFY_BETWEEN(std::max(referee.deepestInWall, referee.worstOverlap), 0, 0.003);
    }

    void ballsAndBirdsKeepToTheirLevel() {
        for (const auto engine : {CollisionEngine::Stepped, CollisionEngine::Event}) {
            TwoFloors floors;
            floors.scene.settings.collisions = engine;
            floors.link(-1, 1);
            floors.add(Crowd{box(-11, -5, 17, 5), 20, {{"ball"}, {"bird"}}});
            const auto alone = Referee(floors.scene).play(20).tracks;
            floors.on(floors.low).add(Crowd{box(-11, -5, 17, 5), 20, {{"ball"}, {"bird"}}, 2});
            Referee referee(floors.scene);
            referee.play(20);
            QCOMPARE(referee.astray, 0);
            QCOMPARE(referee.fastestClimb, 0.0);
            VERIFY_BETWEEN(distance(referee.tracks[0].positions[100], alone[0].positions[100]), 0, 1e-6);
        }
    }

    void aSourceAndAStartOnAStairTakeTheirHeight() {
        TwoFloors floors = climb();
        floors.person({2.9, 0.5});
        floors.on(floors.high).add(Source{.region = box(-8, -1, -7, 1), .rate = 5});
        Simulation simulation(floors.scene);
        watch(simulation, 1);
        VERIFY_NEAR(simulation.frame().poses[1].z, 1.7, 1e-6);
        QCOMPARE(simulation.frame().poses.back().z, 3.4);
    }

    void aBuildingCanBeEditedWhilePeopleAreOnIt() {
        TwoFloors floors = climb();
        const ActorId stair = 5;
        const ActorId ada = floors.lastId();
        Referee referee(floors.scene);
        VERIFY_BETWEEN(poseOf(referee.play(7).simulation.frame(), ada)->z, 0.5, 2);
        Actor raised = floors.actor(floors.high);
        raised.as<Level>()->elevation = 4;
        referee.simulation.apply({.put = {{raised}, {{99, "Cellar", Level{-3}}}}});
        VERIFY_BETWEEN(poseOf(referee.play(1).simulation.frame(), ada)->z, 1, 3);
        referee.simulation.apply({.remove = {stair}});
        QCOMPARE(referee.play(1).simulation.report().unreachable.size(), 1U);
        referee.simulation.apply(
            {.put = {{{100, "New stair", linkAlongX(floors.low, 0, floors.high, 7, 3, 5)}}}});
        VERIFY_SOUND(referee.play());
        QCOMPARE(poseOf(referee.simulation.frame(), ada)->z, 4.0);
    }

    void aBadLinkIsNamedWithItsCause() {
        const auto faultOf = [](auto change, std::string_view cause) {
            TwoFloors floors = climb();
            change(*floors.actor(5).as<Link>());
            return problemWith(Simulation(floors.scene), {"actor 5", cause});
        };
        QVERIFY(!faultOf([](Link& link) { link.to.edge = {{1, -1}, {1, 1}}; }, "too steep").empty());
        QVERIFY(!faultOf([](Link& link) { link.to.edge = reversed(link.to.edge); }, "twisted").empty());
        QVERIFY(!faultOf([](Link& link) { link.to.edge = {{19, -1}, {19, 1}}; }, "off the level").empty());
        QVERIFY(faultOf([](Link&) {}, "").empty());
    }

    void aTowerEmpties() { VERIFY_SOUND(Referee(tower(6, 25, 1).scene).play()); }

    void everyoneArrivesInRandomBuildings() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed)
            VERIFY_SOUND(Referee(randomBuilding(seed)).play(1800));
    }

    void threadsAndCheckpointsGiveTheSameBits() {
        Sketch sketch = tower(6, 90);
        sketch.add(Lift{box(-12, 6, -10, 8), {{-12, 6.5}, {-12, 7.5}}});
        useThreads(1);
        Simulation alone(sketch.scene);
        watch(alone, 20);
        Simulation checkpoint = alone;
        watch(alone, 40);
        useThreads(4);
        Simulation shared(sketch.scene);
        for (Simulation* other : {&checkpoint, &shared}) {
            watch(*other, 40);
            QVERIFY(other->frame().poses == alone.frame().poses && other->frame().cars == alone.frame().cars);
        }
        useThreads(0);
    }
};

QTEST_APPLESS_MAIN(BuildingsTest)
#include "buildings_test.moc"
