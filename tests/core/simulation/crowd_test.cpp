// Crowds that must not jam, and the pace that they keep.

#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/measured_crowds.h"
#include "tests/support/random_floor.h"
#include "tests/support/referee.h"

#include <set>

using namespace throng;

Q_DECLARE_METATYPE(throng::Scene)

class CrowdTest : public QObject {
    Q_OBJECT

private slots:
    void allArriveCalmly_data() {
        QTest::addColumn<Scene>("scene");
        QTest::addColumn<double>("within");
        QTest::newRow("four in perfect symmetry") << circleSwap(4, 6).scene << 14.0;
        QTest::newRow("a circle") << circleSwap(100, 12).scene << 55.0;
        QTest::newRow("a crossing") << crossing(40).scene << 80.0;
        QTest::newRow("a door used both ways") << twoRooms(25, 0.9, 0.2).scene << 80.0;
        QTest::newRow("a single lane") << twoRooms(10, 0.6, 6).scene << 70.0;
        QTest::newRow("the narrowest door") << roomWithDoor(40, 0.45).scene << 65.0;
        QTest::newRow("a centimetre short of two abreast") << twoRooms(4, 0.79, 4).scene << 45.0;
        Sketch kiosk;
        kiosk.people(scatter(60, {{0, 0}, {10, 10}}), {kiosk.goal({15, 5}), kiosk.exit(box(0, 14, 10, 16))});
        QTest::newRow("one waypoint") << kiosk.scene << 90.0;
    }

    void allArriveCalmly() {
        QFETCH(Scene, scene);
        QFETCH(double, within);
        Referee referee(scene);
        VERIFY_SOUND(referee.play(within));
        VERIFY_BETWEEN(referee.shakes(), 0, 1);
        VERIFY_BETWEEN(referee.accelerationAt(99), 0, 5);
        VERIFY_BETWEEN(referee.fastestTurn, 0, 540);
    }

    void everyoneArrivesOnRandomFloors() {
        for (std::uint64_t seed = 201; seed <= 240; ++seed) {
            const std::string faults = Referee(randomFloor(seed)).play(1800).faults();
            QVERIFY2(faults.empty(), ("seed " + std::to_string(seed) + ": " + faults).c_str());
        }
    }

    /// On this floor the first in turn ends up behind three others.
    void aQueueThatIsJumbledBetweenRopesMovesOn() {
        QCOMPARE(Referee(randomFloor(896)).play(1800).faults(), "");
    }

    void counterflowFormsLanesOnTheChosenSide() {
        for (const Side side : {Side::Right, Side::Left}) {
            double south = 0; // from run to run, 70 to 95% keep to their side
            for (const std::uint64_t seed : {1, 2, 3, 4}) {
                Sketch sketch = counterflow(80, seed);
                sketch.scene.settings.keepTo = side;
                Referee referee(sketch.scene);
                VERIFY_SOUND(referee.play(70));
                referee.tracks.resize(80); // those bound east
                south += static_cast<double>(referee.crossings({{25, 0}, {25, 2}}).size()) / (4 * 80);
            }
            VERIFY_BETWEEN(side == Side::Right ? south : 1 - south, 0.75, 1.0);
        }
    }

    void peopleWhoStandStepAsideAndReturn() {
        Sketch sketch;
        sketch.area(box(0, 0, 12, 2));
        for (const double y : {0.25, 0.75, 1.25, 1.75})
            sketch.person({6, y});
        sketch.person({1, 1}, {sketch.goal({11, 1})});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(25));
        for (std::size_t person = 0; person < 4; ++person)
            VERIFY_NEAR(
                distance(referee.tracks[person].positions.front(), referee.tracks[person].positions.back()),
                0, 0.2);
    }

    void someoneInADeadEndComesOutToLetAnotherIn() {
        Sketch sketch;
        sketch.area({{{0, 0}, {4, 0}, {4, 1.7}, {8, 1.7}, {8, 2.3}, {4, 2.3}, {4, 4}, {0, 4}}});
        sketch.person({6, 2});
        sketch.person({1, 2}, {sketch.goal({7.7, 2}, 0.1), sketch.exit(box(0, 0, 0.5, 4))});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(120));
        VERIFY_NEAR(distance(referee.tracks[0].positions.back(), {6, 2}), 0, 0.2);
    }

    void manyGatherRoundOneGoalAndStand() {
        Sketch sketch;
        sketch.people(scatter(100, {{0, 0}, {10, 10}}), {sketch.goal({20, 20})});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(60));
        QCOMPARE(referee.simulation.report().arrived, 100U);
        for (const Referee::Track& track : referee.tracks)
            VERIFY_BETWEEN(distance(track.positions.back(), {20, 20}), 0, 5);
    }

    void aRegionIsFilledBeforeAnyoneStopsOutside() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Sketch sketch;
            sketch.people(scatter(60, {{0, 0}, {8, 8}}, seed), {sketch.add(Goal{box(15, 0, 23, 8)})});
            Referee referee(sketch.scene);
            VERIFY_SOUND(referee.play(60));
            for (const Referee::Track& track : referee.tracks)
                QVERIFY(contains(box(14.9, -0.1, 23.1, 8.1), track.positions.back()));
        }
    }

    void aCrowdUsesTheWidthOfABend() {
        Referee referee(bend(rows(2, {{0.2, 0.2}, {8, 7.8}}), 8, 10).scene);
        VERIFY_SOUND(referee.play(45));
        VERIFY_BETWEEN(static_cast<double>(referee.crossings({{11.5, 6.5}, {18, 0}}).size()) /
                           static_cast<double>(referee.tracks.size()),
                       0.4, 0.9);
    }

    void someLeaveALongQueueForAFurtherExit() {
        for (const std::size_t people : {5, 200}) {
            Sketch sketch;
            sketch.area(box(0, 0, 24, 13));
            for (const Polygon& wall :
                 {box(0, 10, 14, 10.2), box(15, 10, 20, 10.2), box(21, 10, 24, 10.2), box(17, 10, 18, 13)})
                sketch.obstacle(wall);
            const std::vector<ActorId> exits{sketch.exit(box(13, 12, 16, 13)),
                                             sketch.exit(box(19, 12, 22, 13))};
            for (const Vec2 place : scatter(people, {{0.3, 0.3}, {12, 9.7}}))
                sketch.person(place).intent.goals = {{exits}};
            Referee referee(sketch.scene);
            VERIFY_SOUND(referee.play(90));
            const auto further = static_cast<double>(referee.crossings({{20, 10.1}, {21, 10.1}}).size());
            VERIFY_BETWEEN(further, people == 5 ? 0 : 50, people == 5 ? 0 : 99);
        }
    }

    void doorsPassWhatLaboratoryDoorsPass() {
        std::set<double> widths;
        for (const LaboratoryDoor& door : laboratoryDoors)
            widths.insert(door.width);
        for (const double width : widths) {
            const auto flows = flowsThroughDoor(width);
            QVERIFY2(
                matchesLaboratory(width, flows),
                qPrintable(QString("%1 m: %2, %3, %4").arg(width).arg(flows[0]).arg(flows[1]).arg(flows[2])));
        }
    }

    void speedFollowsWeidmannsCurve() {
        for (const double density : {0.5, 1.0, 1.5, 2.0, 2.5, 3.0, densestBound})
            VERIFY_NEAR(speedInCorridor(density), weidmannsSpeed(density), speedBound);
    }

    void crossingTrafficStaysBrisk() {
        const Sketch sketch = plaza(1600);
        Referee referee(sketch.scene);
        referee.play(8);
        double gained = 0;
        for (std::size_t person = 0; person < referee.tracks.size(); ++person) {
            const Vec2 goal = std::get<Circle>(sketch.scene.actors[2 * person].as<Goal>()->shape).centre;
            gained += distance(referee.tracks[person].positions.front(), goal) -
                      distance(referee.tracks[person].positions.back(), goal);
        }
        VERIFY_BETWEEN(static_cast<double>(referee.simulation.report().collisions), 0, 100);
        VERIFY_BETWEEN(gained / 8 / static_cast<double>(referee.tracks.size()), 0.78, 1.1);
    }

    void joggersWhoMeetHeadOnDoNotCollide() {
        Sketch sketch;
        for (int pair = 0; pair < 40; ++pair) {
            const Vec2 start{0, 10.0 * pair};
            const Vec2 end = start + Vec2{20 + 0.03 * pair, 0};
            sketch.person(start, {sketch.goal(end)}).maxSpeed = 2.3;
            sketch.person(end, {sketch.goal(start)}).maxSpeed = 2.3;
        }
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(referee.simulation.report().collisions, 0U);
    }

    void sprintersStayOutOfAThinWall() {
        Sketch sketch = roomWithDoor(60, 0.8, 0.01);
        for (Actor& actor : sketch.scene.actors)
            if (auto* agent = actor.as<Agent>())
                agent->maxSpeed = actor.id % 2 == 0 ? 6 : 40;
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(120));
    }
};

QTEST_APPLESS_MAIN(CrowdTest)
#include "crowd_test.moc"
