// Everyday situations, in which people have to show some sense.

#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

#include "geometry/floor.h"
#include "geometry/portable_math.h"

using namespace throng;

namespace {

/// A wall along x = `x` from y = 0 to `north`, with openings between these pairs of marks.
void addWall(Sketch& sketch, double x, double north, std::vector<double> marks, double thickness = 0.2) {
    marks.insert(marks.begin(), 0);
    marks.push_back(north);
    for (std::size_t i = 0; i < marks.size(); i += 2)
        sketch.obstacle(box(x - thickness / 2, marks[i], x + thickness / 2, marks[i + 1]));
}

void addCrowd(Sketch& sketch, const Polygon& region, int count, ActorId goal, int groupSize = 1) {
    sketch.add(
        Crowd{.region = region, .count = count, .intent = {.goals = {{{goal}}}}, .groupSize = groupSize});
}

/// Rows that are 0.7 m clear, closed at their east end, with their seats in them or on their benches.
ActorId addRows(Sketch& sketch, int rows, int seats, bool onBenches) {
    const double east = 3 + 0.55 * seats;
    sketch.area(box(-4, -4, east, 1.1 * rows + 0.4));
    Goal goal{.shape = box(3, 0, east, 1.1 * rows), .seats = true};
    for (int row = 0; row <= rows; ++row) {
        sketch.obstacle(box(3, 1.1 * row, east, 1.1 * row + 0.4));
        for (int seat = 0; row < rows && seat < seats; ++seat)
            goal.places.push_back({{3.28 + 0.55 * seat, 1.1 * row + (onBenches ? 0.2 : 0.64)}, 90});
    }
    return sketch.add(goal);
}

std::size_t countIn(const Frame& frame, const Box& within) {
    return std::ranges::count_if(frame.poses,
                                 [&](const Pose& pose) { return within.contains(pose.position); });
}

} // namespace

class SenseTest : public QObject {
    Q_OBJECT

private slots:
    void aCrowdSpreadsOverGatesWithoutDithering() {
        Sketch sketch;
        sketch.area(box(0, 0, 20, 10));
        addWall(sketch, 12, 10, {2, 2.7, 3.2, 3.9, 4.4, 5.1, 5.6, 6.3}, 1.2);
        addCrowd(sketch, box(1, 0, 10, 4), 120, sketch.exit(box(19, 0, 20, 1)));
        Referee referee(sketch.scene);
        QCOMPARE(referee.play().faults(), "");
        for (const double y : {2.0, 3.2, 4.4, 5.6})
            VERIFY_BETWEEN(referee.crossings({{12, y}, {12, y + 0.7}}).size(), 18, 45);
        for (const Referee::Track& track : referee.tracks)
            VERIFY_BETWEEN(track.length(), 8, 28);
    }

    void aFewKeepToTheShortestWay() {
        Sketch sketch;
        sketch.area(box(0, 0, 20, 10));
        addWall(sketch, 12, 10, {1, 2, 7, 8});
        addCrowd(sketch, box(1, 0, 10, 3), 6, sketch.exit(box(19, 0, 20, 1)));
        QCOMPARE(Referee(sketch.scene).play().crossings({{12, 1}, {12, 2}}).size(), 6U);
    }

    void aShutDoorIsKnownOnlyOnceItIsSeen_data() {
        QTest::addColumn<bool>("byLot");
        QTest::addRow("the soonest") << false;
        QTest::addRow("by lot") << true;
    }

    void aShutDoorIsKnownOnlyOnceItIsSeen() {
        QFETCH(bool, byLot);
        Sketch sketch;
        sketch.area(box(-30, 0, 14, 8));
        addWall(sketch, 6, 8, {0.5, 2});
        addWall(sketch, 10, 8, {6, 7.5});
        sketch.add(Door{.span = {{10, 6}, {10, 7.5}}, .switches = {0.5}});
        StackEntry entry{{sketch.exit(box(12, 6, 13, 8)), sketch.exit(box(-30, 0, -29, 8))}};
        if (byLot)
            entry.weights = {1, 0};
        sketch.person({2, 7}).intent.goals = {entry};
        Referee referee(sketch.scene);
        referee.play();
        QCOMPARE(referee.simulation.report().arrived, 1U);
        VERIFY_BETWEEN(std::ranges::max(referee.tracks[0].positions, {}, &Vec2::x).x, 5, 7);
        VERIFY_BETWEEN(referee.tracks[0].positions.back().x, -30, -28);
    }

    void peopleGatherRoundAShutDoorAndLeaveAWay() {
        Sketch sketch;
        sketch.area(box(0, 0, 20, 10));
        addWall(sketch, 15, 10, {4.4, 5.6});
        sketch.add(Door{.span = {{15, 4.4}, {15, 5.6}}, .open = false, .switches = {40}});
        addCrowd(sketch, box(0, 3, 6, 7), 30, sketch.exit(box(19, 0, 20, 10)));
        Referee referee(sketch.scene);
        const Frame frame = referee.play(39).simulation.frame();
        QCOMPARE(countIn(frame, {{10, 0}, {15, 10}}), 30U);
        QCOMPARE(countIn(frame, {{12, 4.6}, {15, 5.4}}), 0U);
        VERIFY_BETWEEN(countIn(frame, {{0, 0}, {15, 5}}), 9, 21);
        QCOMPARE(referee.play().faults(), "");
    }

    void peopleGetOffBeforeOthersGetOn() {
        Sketch sketch;
        sketch.area(box(0, 0, 13, 14));
        addWall(sketch, 10, 14, {6.3, 7.7});
        sketch.add(Door{.span = {{10, 6.3}, {10, 7.7}}, .open = false, .switches = {20, 50}});
        addCrowd(sketch, box(10.3, 1, 13, 13), 16, sketch.exit(box(0, 0, 1, 14)));
        addCrowd(sketch, box(3, 1, 8, 13), 16, sketch.add(Goal{box(10.5, 0, 13, 14)}));
        Referee referee(sketch.scene);
        QCOMPARE(referee.play().faults(), "");
        const auto crossing = [](const Referee::Track& track) {
            return std::ranges::find_if(track.positions,
                                        [&](Vec2 at) { return (at.x > 10) != (track.positions[0].x > 10); }) -
                   track.positions.begin();
        };
        const std::span tracks(referee.tracks);
        QVERIFY(crossing(std::ranges::max(tracks.first(16), {}, crossing)) <
                crossing(std::ranges::min(tracks.last(16), {}, crossing)));
    }

    void anAudienceSitsDownAndStaysSeated_data() {
        QTest::addColumn<bool>("onBenches");
        QTest::addRow("in the rows") << false;
        QTest::addRow("on the benches") << true;
    }

    void anAudienceSitsDownAndStaysSeated() {
        QFETCH(bool, onBenches);
        Sketch sketch;
        addCrowd(sketch, box(-4, -4, 1, 3), 24, addRows(sketch, 3, 8, onBenches));
        Simulation simulation(sketch.scene);
        std::size_t seated = 0;
        std::size_t risings = 0;
        double overlap = 0;
        watch(simulation, 70, [&](const Frame& frame) {
            risings += countOf(frame, Activity::Seated) < seated ? 1 : 0;
            seated = countOf(frame, Activity::Seated);
            overlap = std::max(overlap, worstOverlapIn(frame));
        });
        QCOMPARE(seated, 24U);
        VERIFY_BETWEEN(risings, 0, 2);
        VERIFY_BETWEEN(overlap, 0, 0.001);
        QCOMPARE(simulation.problems().size(), 0U);
        for (const Pose& pose : simulation.frame().poses)
            VERIFY_BETWEEN(std::remainder(pose.position.y - (onBenches ? 0.2 : 0.64), 1.1), -0.13, 0.13);
    }

    void aLatecomerSidlesPastKnees() {
        Sketch sketch;
        const ActorId row = addRows(sketch, 1, 4, false);
        Goal far = *sketch.actor(row).as<Goal>();
        far.places = {far.places.back()};
        sketch.actor(row).as<Goal>()->places.pop_back();
        sketch.people({{2, 0.7}, {1, 0.7}, {0, 0.7}}, {row});
        const ActorId last = sketch.add(far);
        sketch.person({0, 0.7}, {last}).intent.startTime = 15;
        const ActorId latecomer = sketch.lastId();
        Simulation simulation(sketch.scene);
        watch(simulation, 15);
        const Frame before = simulation.frame();
        double leastHeading = 180;
        watch(simulation, 30, [&](const Frame& frame) {
            for (std::size_t i = 0; i < 3; ++i) {
                QCOMPARE(frame.poses[i].activity, Activity::Seated);
                VERIFY_BETWEEN(distance(frame.poses[i].position, before.poses[i].position), 0, 0.01);
            }
            if (const auto pose = poseOf(frame, latecomer); pose && std::abs(pose->position.x - 3.83) < 0.2) {
                QCOMPARE(pose->activity, Activity::Sidling);
                leastHeading = std::min(leastHeading, pose->heading);
            }
        });
        VERIFY_BETWEEN(leastHeading, 70, 110);
        QCOMPARE(countOf(simulation.frame(), Activity::Seated), 4U);
    }

    void aRegionFillsEvenly() {
        Sketch sketch;
        sketch.area(box(-12, 0, 40, 4));
        addCrowd(sketch, box(-12, 0, -1, 4), 100, sketch.add(Goal{box(0, 0, 40, 4)}));
        const Frame frame = Referee(sketch.scene).play(90).simulation.frame();
        for (const double x : {0, 10, 20, 30})
            VERIFY_BETWEEN(countIn(frame, {{x, 0}, {x + 10, 4}}), 15, 36);
    }

    void friendsStandInKnotsThatKeepApart_data() {
        QTest::addColumn<bool>("haveGoal");
        QTest::addRow("in a region") << true;
        QTest::addRow("with no goal") << false;
    }

    void friendsStandInKnotsThatKeepApart() {
        QFETCH(bool, haveGoal);
        Sketch sketch;
        const std::vector<ActorId> square{sketch.add(Goal{box(12, 0, 22, 10)})};
        int number = 0;
        for (const Vec2 place : scatter(15, {{0, 0}, {10, 10}}, 3, 1))
            sketch.person(place, haveGoal ? square : std::vector<ActorId>{}).group =
                std::to_string(number++ % 5);
        const Frame frame = Referee(sketch.scene).play(60).simulation.frame();
        for (const Pose& one : frame.poses)
            for (const Pose& other : frame.poses)
                if (const Vec2 offset = other.position - one.position; one.member % 5 != other.member % 5) {
                    VERIFY_BETWEEN(length(offset), 0.9, 30);
                } else if (one.member != other.member) {
                    VERIFY_BETWEEN(length(offset), 0.5, 1.25);
                    VERIFY_BETWEEN(dot(unit(offset), directionAt(toRadians(one.heading))), 0.6, 1);
                }
    }

    void aRopedQueueIsJoinedAtItsTail() {
        Sketch sketch;
        sketch.area(box(0, 0, 12, 7));
        sketch.obstacle(box(3, 3, 8, 3.05));
        sketch.obstacle(box(3, 4, 8, 4.05));
        const ActorId desk = sketch.add(
            Goal{.shape = Circle{{1.8, 3.5}, 0.3}, .capacity = 1, .queue = {{3.3, 3.5}, {8, 3.5}}});
        const ActorId out = sketch.exit(box(0, 6, 1, 7));
        for (int number = 0; number < 6;
             ++number) // the shortest way to the tail is straight through the ropes
            sketch.person({0.5, 3}).intent = {.goals = {{{desk}, 4}, {{out}}}, .startTime = 3.0 * number};
        Referee referee(sketch.scene);
        QCOMPARE(referee.play().faults(), "");
        const std::vector<double> tail = referee.crossings({{7.5, 3}, {7.5, 4}});
        const std::vector<double> head = referee.crossings({{3.6, 3}, {3.6, 4}});
        QCOMPARE(tail.size(), 6U);
        for (std::size_t i = 0; i < 6; ++i)
            QVERIFY(tail[i] < head.at(i));
    }

    void aMarkIsHitByAWindingWay() {
        Sketch sketch;
        sketch.area(box(0, 0, 10, 4));
        for (int wall = 1; wall < 8; ++wall)
            sketch.obstacle(box(1.25 * wall, wall % 2, 1.25 * wall + 0.05, wall % 2 + 3));
        const ActorId mark = sketch.goal({9.5, 2}, 0.3);
        sketch.person({0.5, 2}).intent.goals = {{.anyOf = {mark}, .arriveAt = 60}};
        Simulation simulation(sketch.scene);
        VERIFY_BETWEEN(timeWhen(simulation, [](const Frame& frame) { return frame.poses[0].arrived; }), 59.7,
                       60.3);
    }

    void aLineAlongAnEdgeOfTheMeshStillMeetsWalls() {
        const Polygon area = box(0, 0, 8, 8);
        const std::vector<Polygon> block{box(3, 3, 5, 5)};
        const Floor floor(&area, block);
        for (const Vec2 corner : {Vec2{1, 1}, Vec2{7, 1}, Vec2{7, 7}, Vec2{1, 7}}) {
            QVERIFY(!floor.isOpen(corner, Vec2{8, 8} - corner, 0.1));
            QVERIFY(floor.isOpen(corner, lerp(corner, {4, 4}, 0.3), 0.1));
        }
    }

    void stripsAlongTheEdgeLetPeopleInAndOut() {
        Sketch sketch;
        sketch.area(box(0, 0, 12, 6));
        const ActorId out = sketch.exit(box(11.95, 0, 12, 6));
        sketch.add(
            Source{.region = box(0, 0, 0.05, 6), .rate = 1, .endTime = 5, .intent = {.goals = {{{out}}}}});
        Referee referee(sketch.scene);
        QCOMPARE(referee.play().faults(), "");
        VERIFY_BETWEEN(referee.simulation.report().arrived, 5, 6);
        QCOMPARE(referee.simulation.problems().size(), 0U);
    }

    void birdsHoldUpNoQueue() {
        Sketch sketch;
        const ActorId desk = sketch.add(Goal{.shape = Circle{{10, 0}, 0.5}, .capacity = 1});
        sketch.add(Crowd{.region = box(7, -2, 9, 2),
                         .count = 4,
                         .mix = {{"bird"}},
                         .intent = {.goals = {{{desk}, 500}, {{desk}}}}});
        const ActorId out = sketch.exit(box(20, -1, 21, 1));
        sketch.person({0, 0}).intent.goals = {{{desk}, 2}, {{out}}};
        Simulation simulation(sketch.scene);
        watch(simulation, 40);
        QCOMPARE(simulation.frame().poses.size(), 4U);
    }

    void someoneBetweenTwoThreatsRunsFromBoth() {
        Sketch sketch;
        sketch.person({0, 0});
        for (const double x : {-6.0, 7.0}) {
            Agent& bull = sketch.person({x, 0});
            bull.kind = "bull";
            bull.path = Path({{0, {x, 0}}, {9, {x, 0}}});
        }
        Simulation simulation(sketch.scene);
        watch(simulation, 1);
        const Vec2 position = simulation.frame().poses[0].position;
        VERIFY_BETWEEN(std::abs(position.y), std::max(1.0, 2 * std::abs(position.x)), 5);
    }
};

QTEST_APPLESS_MAIN(SenseTest)
#include "sense_test.moc"
