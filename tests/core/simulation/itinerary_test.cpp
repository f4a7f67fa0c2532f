// What happens when: sources, waits, choices, repeats, cues, appointments, doors and the pre-roll.

#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "core/scene/duration.h"
#include "tests/support/assertions.h"
#include "tests/support/referee.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

#include <map>
#include <set>

using namespace throng;

namespace {

/// A source at the west end of a street, and an exit at its east end.
Sketch street(Source source) {
    Sketch sketch;
    source.region = box(0, 0, 2, 4);
    source.intent.goals = {{{sketch.exit(box(12, 0, 13, 4))}}};
    sketch.add(source, "Gate");
    return sketch;
}

/// When each person was first seen, in order.
std::vector<double> entrancesIn(Simulation& simulation, double until) {
    std::set<std::uint32_t> seen;
    std::vector<double> times;
    const auto look = [&](const Frame& frame) {
        for (const Pose& pose : frame.poses)
            if (seen.insert(pose.member).second)
                times.push_back(frame.time);
    };
    look(simulation.frame());
    watch(simulation, until, look);
    return times;
}

/// Two rooms with a door in the wall between them at x = 10, and an exit in the second.
Sketch twoRooms(bool open, std::vector<double> switches) {
    Sketch sketch;
    sketch.exit(box(19, 0, 20, 10));
    sketch.area(box(0, 0, 20, 10));
    sketch.obstacle(box(9.9, 0, 10.1, 4.3));
    sketch.obstacle(box(9.9, 5.7, 10.1, 10));
    sketch.add(Door{{{10, 4.3}, {10, 5.7}}, 0.1, 2, open, std::move(switches)}, "Door");
    return sketch;
}

} // namespace

class ItineraryTest : public QObject {
    Q_OBJECT

private slots:
    void aSourceKeepsItsRateBetweenItsTimes() {
        Sketch sketch = street({.region = {}, .rate = 2, .endTime = 30, .intent = {.startTime = 10}});
        Simulation simulation(sketch.scene);
        const std::vector<double> times = entrancesIn(simulation, 35);
        VERIFY_BETWEEN(times.size(), 40, 41);
        VERIFY_NEAR(times.front(), 10, 0.06);
        VERIFY_BETWEEN(times.back(), 29, 30.1);
        QVERIFY(!isEndless(sketch.scene));
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        QCOMPARE(referee.simulation.report().arrived, times.size());
    }

    void burstsComeAtOnceAndWaitForRoom() {
        Simulation small(street({.region = {}, .rate = 0.5, .burst = 5}).scene);
        QCOMPARE(entrancesIn(small, 15), (std::vector<double>{0, 0, 0, 0, 0, 10, 10, 10, 10, 10}));

        Referee crush(street({.region = {}, .rate = 1, .burst = 150, .endTime = 1}).scene);
        VERIFY_SOUND(crush.play());
        QCOMPARE(crush.simulation.report().arrived, 150U);
    }

    void memoryFollowsThePeoplePresent() {
        Simulation simulation(street({.region = {}, .rate = 2}).scene);
        watch(simulation, 600);
        std::size_t remembered = 0;
        simulation.frame().cast->forEach([&](std::uint32_t, const CastMember&) { ++remembered; });
        VERIFY_NEAR(simulation.report().people, 1200, 2);
        VERIFY_BETWEEN(remembered, 1, 3 * Cast::pageSize);
    }

    void thoseWhoLeaveInjuredStayInTheReport() {
        Sketch sketch = street({.region = {}, .rate = 2, .endTime = 10});
        sketch.area(box(0, 0, 13, 4));
        sketch.scene.settings.fatalInjury = 1'000'000;
        const ActorId bull = sketch.add(agentOfKind(profileNamed("bull", {}), {8, 2}));
        Simulation simulation(sketch.scene);
        watch(simulation, 15);
        const std::size_t injured = simulation.report().injured;
        QVERIFY(injured > 0);
        simulation.apply(removalOf(simulation.scene(), std::vector{bull}));
        watch(simulation, 90);
        QVERIFY(simulation.frame().poses.empty());
        QVERIFY(simulation.report().injured >= injured);
    }

    void aNewRateCountsFromTheEdit() {
        Sketch sketch = street({.region = {}, .rate = 0.1});
        Simulation simulation(sketch.scene);
        watch(simulation, 100);
        const std::size_t before = simulation.report().people;
        sketch.actor(2).as<Source>()->rate = 1;
        simulation.apply({{{sketch.actor(2)}}});
        watch(simulation, 110);
        VERIFY_BETWEEN(simulation.report().people - before, 9, 12);
        simulation.apply(removalOf(simulation.scene(), std::vector<ActorId>{2}));
        QVERIFY(simulation.frame().poses.empty());
    }

    void aSourceWithNoRoomIsNamedAndTheRunEnds() {
        Sketch walledIn = street({.region = {}, .endTime = 10});
        walledIn.obstacle(box(-1, -1, 3, 5));
        QVERIFY(!problemWith(Simulation(walledIn.scene), {"Gate", "no room for anyone"}).empty());
        QVERIFY(Referee(walledIn.scene).play(200).simulation.finished());

        Sketch idle;
        idle.add(Source{.region = box(0, 0, 1, 1), .rate = 5, .endTime = 10}, "Gate");
        Referee referee(idle.scene);
        QVERIFY(referee.play(200).simulation.finished());
        QVERIFY(!problemWith(referee.simulation, {"Gate", "nobody leaves"}).empty());
    }

    void thePreRollIsTheSameMotionEarlier() {
        Sketch sketch = street({.region = {}, .rate = 2});
        Simulation plain(sketch.scene);
        watch(plain, 20);
        sketch.scene.settings.preRoll = 20;
        const Simulation rolled(sketch.scene);
        QCOMPARE(rolled.time(), 0);
        QVERIFY(rolled.frame().poses.size() > 10);
        QVERIFY(rolled.frame().poses == plain.frame().poses);
    }

    void anotherSeedIsAnotherTakeButAnotherPersonChangesNoTraits() {
        Sketch sketch = street({.region = {}, .rate = 2});
        sketch.add(Crowd{box(3, 0, 8, 4), 10}, "Crowd");
        const auto radii = [&] {
            Simulation simulation(sketch.scene);
            watch(simulation, 5);
            std::map<ActorId, double> all;
            simulation.frame().cast->forEach([&](std::uint32_t, const CastMember& member) {
                if (crowdOf(member.id) != 0)
                    all[member.id] = member.radius;
            });
            return all;
        };
        const auto first = radii();
        sketch.person({1, 1});
        QVERIFY(radii() == first);
        ++sketch.scene.settings.seed;
        QVERIFY(radii() != first);
    }

    void waitsAreDrawnFromTheirRangeAndGoalsByWeight() {
        Sketch sketch;
        const ActorId east = sketch.exit(box(30, -1, 31, 900));
        const ActorId west = sketch.exit(box(-31, -1, -30, 900));
        for (int i = 0; i < 300; ++i) {
            const ActorId spot = sketch.goal({0, 3.0 * i});
            sketch.person({0, 3.0 * i}).intent.goals = {{.anyOf = {spot}, .wait = 2, .longestWait = 8},
                                                        {.anyOf = {east, west}, .weights = {3, 1}}};
        }
        Simulation simulation(sketch.scene);
        watch(simulation, 1.9);
        QCOMPARE(countOf(simulation.frame(), Activity::Waiting), 300U);
        watch(simulation, 5);
        VERIFY_NEAR(countOf(simulation.frame(), Activity::Waiting), 150, 25);
        watch(simulation, 8.2);
        QCOMPARE(countOf(simulation.frame(), Activity::Waiting), 0U);
        VERIFY_NEAR(std::ranges::count(simulation.frame().poses, east, &Pose::goal), 225, 22);
    }

    void someoneWhoWaitsKeepsLookingAtAnActor() {
        Sketch sketch;
        const ActorId spot = sketch.goal({0, 0});
        sketch.person({5, -5}, {sketch.goal({5, 5})});
        const ActorId passer = sketch.lastId();
        sketch.person({0, 0}).intent.goals = {{.anyOf = {spot}, .faceToward = passer}};
        Simulation simulation(sketch.scene);
        watch(simulation, 1.5);
        VERIFY_BETWEEN(poseOf(simulation.frame(), sketch.lastId())->heading, -45, -25);
        watch(simulation, 14);
        VERIFY_NEAR(poseOf(simulation.frame(), sketch.lastId())->heading, 45, 3);
    }

    void aStackRepeatsAsOftenAsAsked() {
        Sketch sketch;
        Intent& intent = sketch.person({0, 0}, {sketch.goal({5, 0}), sketch.goal({0, 0})}).intent;
        intent.repeat = true;
        QVERIFY(isEndless(sketch.scene));
        intent.rounds = 3;
        Referee referee(sketch.scene);
        QCOMPARE(referee.play().crossings({{2.5, -5}, {2.5, 5}}).size(), 1U);
        VERIFY_BETWEEN(referee.simulation.frame().poses[0].walked, 26, 30);
        QCOMPARE(referee.simulation.report().arrived, 1U);
    }

    void aCueEndsAWaitAndLatecomersSkipIt() {
        Sketch sketch;
        const ActorId lounge = sketch.goal({0, 5}, 1);
        const ActorId gate = sketch.exit(box(10, -1, 11, 1));
        const ActorId call = sketch.add(Cue{20});
        for (const double start : {0, 25}) {
            Intent& intent = sketch.person({0, 0}).intent;
            intent = {.goals = {{.anyOf = {lounge}, .until = call}, {{gate}}}, .startTime = start};
        }
        Simulation simulation(sketch.scene);
        VERIFY_BETWEEN(timeWhen(simulation, [&](const Frame& frame) { return frame.poses[0].goal == gate; }),
                       20, 21.6);
        watch(simulation, 25.1);
        QCOMPARE(poseOf(simulation.frame(), sketch.lastId())->goal, gate);
    }

    void anAlarmReplacesEveryonesGoalsAndSurvivesEdits() {
        Sketch sketch;
        const ActorId bar = sketch.goal({0, 0}, 2);
        const ActorId out = sketch.exit(box(20, -3, 21, 3));
        sketch.people(scatter(20, {{-5, -5}, {5, 5}}), {bar});
        sketch.person({0, 8});
        sketch.add(Cue{.time = 40, .goals = {{{out}}}});
        Simulation simulation(sketch.scene);
        watch(simulation, 39);
        QVERIFY(!simulation.finished());
        watch(simulation, 42);
        simulation.apply({{{Actor{100, "Bin", Obstacle{box(10, -1, 11, 1)}}}}});
        QVERIFY(timeWhen(simulation, [](const Frame& frame) { return frame.poses.empty(); }) < 75);
        QCOMPARE(simulation.report().arrived, 21U);
    }

    void aTimeIsKeptThroughEarlierGoalsAndWaits_data() {
        QTest::addColumn<double>("time");
        QTest::addColumn<double>("radius");
        QTest::newRow("in haste") << 24.5 << 0.3;
        QTest::newRow("at leisure") << 36.0 << 0.5;
        QTest::newRow("on a small mark") << 28.0 << 0.05;
        QTest::newRow("much later") << 150.0 << 0.3;
    }

    void aTimeIsKeptThroughEarlierGoalsAndWaits() {
        QFETCH(double, time);
        QFETCH(double, radius);
        Sketch sketch;
        sketch.obstacle(box(8, 4, 13, 5));
        const ActorId desk = sketch.goal({10, 0});
        const ActorId mark = sketch.goal({10, 12}, radius);
        sketch.person({0, 0}).intent.goals = {{{desk}, 4}, {.anyOf = {mark}, .arriveAt = time}};
        Simulation simulation(sketch.scene);
        QVERIFY(simulation.problems().empty());
        int crawling = 0;
        const double arrival = timeWhen(simulation, [&](const Frame& frame) {
            const double speed = length(frame.poses[0].velocity);
            crawling += speed > 0.02 && speed < 0.3 ? 1 : 0;
            return distance(frame.poses[0].position, {10, 12}) <= radius;
        });
        VERIFY_NEAR(arrival, time, 0.25);
        VERIFY_BETWEEN(crawling * Simulation::stepSeconds, 0, 3);
    }

    void anImpossibleTimeIsToldWithTheEarliest() {
        Sketch sketch;
        const ActorId mark = sketch.add(Goal{Circle{{30, 0}}}, "mark");
        sketch.person({0, 0}, {}, "hero").intent.goals = {{.anyOf = {mark}, .arriveAt = 5}};
        Simulation simulation(sketch.scene);
        const std::string told = problemWith(simulation, {"hero", "mark", "earliest possible time is "});
        QVERIFY(!told.empty());
        VERIFY_NEAR(
            timeWhen(simulation, [](const Frame& frame) { return frame.poses[0].position.x >= 29.5; }),
            std::stod(told.substr(told.find("time is ") + 8)), 0.25);
    }

    void peopleWaitAtAShutDoorUntilItOpens() {
        Sketch sketch = twoRooms(false, {60});
        sketch.people(scatter(40, {{1, 1}, {7, 9}}), {1});
        Referee referee(sketch.scene);
        QVERIFY(referee.simulation.problems().empty());
        const Frame before = referee.play(59.9).simulation.frame();
        QCOMPARE(countOf(before, Activity::Waiting), 40U);
        QCOMPARE(before.shutDoors, std::vector<ActorId>{5});
        for (const Pose& pose : before.poses)
            VERIFY_BETWEEN(pose.position.x, 4.5, 9.75);
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(referee.crossings({{10, 0}, {10, 10}}).front(), 60, 62);
        QCOMPARE(referee.simulation.report().arrived, 40U);
    }

    void aDoorShutsOnNobodyAndRoutesFollow() {
        Sketch sketch = twoRooms(true, {12});
        sketch.actor(4).body = Obstacle{box(9.9, 5.7, 10.1, 8.5)}; // a way round, at the top
        sketch.people(scatter(60, {{1, 1}, {7, 7}}), {1});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play());
        const std::vector<double> through = referee.crossings({{10, 4.3}, {10, 5.7}});
        QVERIFY(through.size() > 5);
        VERIFY_BETWEEN(through.back(), 11, 13);
        QCOMPARE(referee.simulation.report().arrived, 60U);
        for (const Referee::Track& track : referee.tracks)
            for (std::size_t step = 1; step < track.positions.size(); ++step)
                QVERIFY(distance(track.positions[step - 1], track.positions[step]) < 0.08);
    }

    void aDoorKeepsItsTimesWhileOthersSwitchFarAway() {
        Sketch sketch = twoRooms(true, {2.05, 20.05});
        for (const Vec2 place :
             scatter(80, {{13, 0.5}, {16, 2.5}}, 1, 0.08)) // they make the floor dear to lay
            sketch.obstacle(regularPolygon(place, 0.03, 12));
        Door far{{{11, 9.5}, {12, 9.5}}};
        for (int second = 1; second < 40; ++second)
            far.switches.push_back(second);
        sketch.add(far);
        sketch.person({6, 5}, {1});
        Referee referee(sketch.scene);
        VERIFY_SOUND(referee.play(60));
        const std::vector<double> through = referee.crossings({{10, 0}, {10, 10}});
        QCOMPARE(through.size(), 1U);
        VERIFY_BETWEEN(through.front(), 20.05, 21.5);
    }

    void aDoorThatNeverOpensMakesAGoalUnreachable() {
        Sketch sketch = twoRooms(false, {});
        sketch.person({2, 2}, {1}, "Ada");
        QVERIFY(!problemWith(Simulation(sketch.scene), {"Ada", "cannot reach"}).empty());
        QVERIFY(Referee(sketch.scene).play(30).simulation.finished());
    }

    void peopleWhoOnlySeekEachOtherAreNamed() {
        Sketch sketch;
        sketch.person({0, 0}, {2}, "Ada");
        sketch.person({9, 0}, {3}, "Bo");
        sketch.person({4, 8}, {1}, "Cleo");
        sketch.person({4, 12}, {1}, "Dev");
        Referee referee(sketch.scene);
        QCOMPARE(referee.simulation.problems().size(), 1U);
        QVERIFY(
            !problemWith(referee.simulation, {"\"Ada\", \"Bo\" and \"Cleo\" have only each other"}).empty());
        QVERIFY(referee.play(120).simulation.finished());
    }
};

QTEST_APPLESS_MAIN(ItineraryTest)
#include "itinerary_test.moc"
