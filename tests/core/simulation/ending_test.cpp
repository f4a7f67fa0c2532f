// When a run ends, and what its report then says.

#include "core/analysis/meter.h"
#include "core/scene/actor_parts.h"
#include "core/scene/duration.h"
#include "tests/support/assertions.h"
#include "tests/support/sketch.h"
#include "tests/support/watching.h"

#include <numeric>

using namespace throng;

Q_DECLARE_METATYPE(throng::Scene)

namespace {

constexpr ActorId out = 1;

/// A hall 20 by 6 m with an exit at its east end.
Sketch hall() {
    Sketch sketch;
    sketch.exit(box(19, 0, 20, 6));
    sketch.area(box(0, 0, 20, 6));
    return sketch;
}

Intent& addGuard(Sketch& sketch) {
    Intent& intent = sketch.person({2, 5}, {sketch.goal({3, 5}), sketch.goal({8, 5})}, "Guard").intent;
    intent.repeat = true;
    return intent;
}

Source& addSource(Sketch& sketch, Source source) {
    source.intent.goals = {{{out}}};
    return *sketch.actor(sketch.add(source, "Gate")).as<Source>();
}

Sketch twoSeatsFor(std::size_t people) {
    Sketch sketch = hall();
    const ActorId seats =
        sketch.add(Goal{.shape = Circle{{15, 3}}, .places = {{{15, 2}}, {{15, 4}}}, .seats = true}, "Bench");
    sketch.people(scatter(people, {{0.5, 0.5}, {6, 5.5}}), {seats});
    return sketch;
}

/// Two seats in a row that is one body wide and shut at its far end. The first to come takes the nearer.
Sketch narrowRow(std::uint32_t seed) {
    Sketch sketch;
    sketch.scene.settings.seed = seed;
    sketch.area({{{0, 0}, {8, 0}, {8, 2.7}, {10, 2.7}, {10, 3.3}, {8, 3.3}, {8, 6}, {0, 6}}});
    const ActorId row = sketch.add(
        Goal{.shape = box(8, 2.7, 10, 3.3), .places = {{{8.8, 3}}, {{9.6, 3}}}, .seats = true}, "Row");
    sketch.people({{6, 3}, {1, 1}}, {row});
    return sketch;
}

Simulation ended(const Scene& scene, Meter* meter = nullptr) {
    for (Simulation simulation(scene);; simulation.step()) {
        if (meter != nullptr)
            meter->add(simulation);
        if (simulation.ending())
            return simulation;
    }
}

} // namespace

class EndingTest : public QObject {
    Q_OBJECT

private slots:
    void thoseWhoNeverFinishCutNobodyShort() {
        for (const std::string kind : {"guard", "source", "ball", "bird", "runner"}) {
            Sketch sketch = hall();
            sketch.person({1, 1}, {out}).maxSpeed = 0.2;
            const ActorId slow = sketch.lastId();
            if (kind == "guard")
                addGuard(sketch);
            else if (kind == "source")
                addSource(sketch, {.region = box(15, 4, 17, 6), .rate = 0.2});
            else
                sketch.actor(sketch.add(agentOfKind(profileNamed(kind, {}), {10, 5}))).as<Agent>()->velocity =
                    {1, 0};
            QVERIFY(isEndless(sketch.scene) && !fixedDurationOf(sketch.scene));
            const Simulation simulation = ended(sketch.scene);
            QVERIFY2(!poseOf(simulation.frame(), slow) && simulation.finished(), kind.c_str());
            VERIFY_BETWEEN(simulation.time(), 90, 100);
        }
    }

    void aTrainThatIsDueLateStillComes() {
        Sketch sketch = hall();
        addGuard(sketch);
        addSource(sketch,
                  {.region = box(0, 0, 2, 4), .rate = 1, .endTime = 150, .intent = {.startTime = 90}});
        const Report report = ended(sketch.scene).report();
        QCOMPARE(report.ending, Ending::Endless);
        VERIFY_BETWEEN(report.arrived, 60, 61);
        QCOMPARE(report.people, report.arrived + 1);
    }

    void anEndlessSceneIsShownForAMinuteFromItsLastStart() {
        Sketch sketch = hall();
        addGuard(sketch);
        QCOMPARE(fixedDurationOf(sketch.scene), 60.0);
        addSource(sketch, {.region = box(0, 0, 2, 4), .intent = {.startTime = 90}});
        QCOMPARE(timeLimitOf(sketch.scene), 150.0);
        const Simulation simulation = ended(sketch.scene);
        QVERIFY(simulation.time() == 150 && simulation.ending() == Ending::Endless && !simulation.finished());
    }

    void everyCueSoundsAndEverySourceEnds() {
        Sketch sketch = hall();
        sketch.person({15, 3}, {out});
        sketch.add(Cue{40});
        QCOMPARE(ended(sketch.scene).time(), 40.0);
        addSource(sketch, {.region = box(15, 0, 17, 4), .rate = 0.001, .endTime = 70});
        const Report report = ended(sketch.scene).report();
        QVERIFY(report.simulatedSeconds == 70 && report.ending == Ending::AllDone && report.arrived == 2);
    }

    void anAlarmEndsAPatrol() {
        for (const std::optional<double> every : {std::optional<double>(), std::optional(5.0)}) {
            Sketch sketch = hall();
            addGuard(sketch);
            sketch.add(Cue{.time = 100, .every = every, .goals = {{{out}}}});
            QCOMPARE(ended(sketch.scene).report().arrived, 1U);
        }
    }

    void aRoundWithAnExitOnItIsNoPatrol() {
        Sketch sketch = hall();
        Intent& intent = addGuard(sketch);
        intent.goals[1] = {.anyOf = {intent.goals[1].anyOf[0], out}, .weights = {30, 1}};
        QVERIFY(!isEndless(sketch.scene));
        QCOMPARE(ended(sketch.scene).report().arrived, 1U);
    }

    void aQueueThatMovesIsNeverCut() {
        Sketch sketch = hall();
        const ActorId desk =
            sketch.add(Goal{.shape = Circle{{15, 3}}, .capacity = 1, .queue = {{14, 3}, {2, 3}}});
        for (const Vec2 place : scatter(5, {{1, 1}, {6, 5}}))
            sketch.person(place).intent.goals = {{.anyOf = {desk}, .wait = 2000}, {{out}}};
        const Report report = ended(sketch.scene).report();
        QVERIFY(report.arrived == 5 && report.ending == Ending::AllDone);
    }

    void aLongWaitForADoorOrALongWalkIsNeverCut() {
        Sketch sketch = hall();
        sketch.add(Door{.span = {{10, 0}, {10, 6}}, .open = false, .switches = {900}});
        sketch.person({1, 3}, {out}).maxSpeed = 0.012;
        const Report report = ended(sketch.scene).report();
        QVERIFY(report.arrived == 1 && report.simulatedSeconds > 1500);
    }

    void aRunThatGetsNowhereIsGivenUpAndSaysSo() {
        Sketch sketch;
        sketch.person({30, 0}, {sketch.goal({30, 0}), sketch.goal({30, 30}), sketch.goal({0, 30})})
            .intent.repeat = true;
        sketch.person({24, 24}, {sketch.lastId()}, "Ada").maxSpeed = 0.05; // too slow to catch up
        const Simulation simulation = ended(sketch.scene);
        QCOMPARE(simulation.ending(), Ending::NoProgress);
        VERIFY_BETWEEN(simulation.time(), 300, 1500);
        QVERIFY(!problemWith(simulation, {"\"Ada\" has not finished"}).empty());
    }

    void onlyTheSeatedHaveArrived() {
        const Simulation simulation = ended(twoSeatsFor(20).scene);
        const Report report = simulation.report();
        QVERIFY(report.arrived == 2 && report.unserved.size() == 18 && report.stuck.empty());
        QCOMPARE(countOf(simulation.frame(), Activity::Queueing), 18U);
        QVERIFY(!problemWith(simulation, {"17 others still wait for a seat at \"Bench\""}).empty());
    }

    void thoseWhoTurnEachOtherOutOfSeatsGiveUp() {
        for (std::uint32_t seed = 1; seed <= 12; ++seed) {
            Sketch sketch = narrowRow(seed);
            if (seed > 6) { // open at both ends, and entered from both
                sketch.actor(1).body = Area{
                    {box(0, 0, 16, 6).outline, {box(8, 1, 10, 2.7).outline, box(8, 3.3, 10, 5).outline}}};
                sketch.actor(3).as<Agent>()->position = {12, 3};
                sketch.actor(4).as<Agent>()->position = {5, 3};
            }
            const Simulation simulation = ended(sketch.scene);
            const Report report = simulation.report();
            QCOMPARE(report.arrived, countOf(simulation.frame(), Activity::Seated));
            QCOMPARE(report.arrived + report.unserved.size() + report.stuck.size(), 2U);
            VERIFY_BETWEEN(simulation.time(), 0, 200);
        }
    }

    void aQueueIsAProblemOnlyOnceTheRunIsOver() {
        Sketch sketch = twoSeatsFor(5);
        for (Actor& actor : sketch.scene.actors)
            if (Intent* intent = intentOf(actor))
                intent->goals = {{intent->goals[0].anyOf, 100}, {{out}}};
        sketch.scene.settings.duration = 30;
        Simulation simulation(sketch.scene);
        watch(simulation, 29);
        QVERIFY(simulation.problems().empty());
        watch(simulation, 30);
        QCOMPARE(simulation.report().unserved.size(), 3U);
        QVERIFY(!problemWith(simulation, {"Bench", "when the run ends"}).empty());
    }

    void aSourceThatFallsBehindSaysHowManyWait() {
        for (const double rate : {10, 5000}) {
            Sketch sketch = hall();
            addSource(sketch, {.region = box(0, 0, 1, 1), .rate = rate, .omitted = {1, 200, 290}});
            sketch.scene.settings.duration = 30;
            const Simulation simulation = ended(sketch.scene);
            const Report report = simulation.report();
            VERIFY_BETWEEN(report.people + report.waitingToEnter, 30 * rate - 3, 30 * rate - 2);
            QVERIFY(!problemWith(simulation, {"\"Gate\"", std::to_string(report.waitingToEnter)}).empty());
        }
    }

    void aSourceThatCatchesUpStillSaysThatItWasLate() {
        Sketch sketch = hall();
        addSource(sketch, {.region = box(0, 0, 1, 1), .rate = 10, .endTime = 10});
        const Simulation late = ended(sketch.scene);
        QCOMPARE(late.report().waitingToEnter, 0U);
        QVERIFY(!problemWith(late, {"\"Gate\"", "s late"}).empty());
        sketch.scene.actors.back().as<Source>()->rate = 0.5;
        QVERIFY(ended(sketch.scene).problems().empty());
    }

    void aStandingPlaceOnAnObstacleIsNamedAsTheCause() {
        Sketch sketch;
        sketch.obstacle(box(4, 0, 8, 0.5));
        sketch.person({0, -2}, {sketch.add(Goal{.shape = Circle{{6, 0.25}}, .places = {{{5, 0.25}}}})});
        const Simulation simulation(sketch.scene);
        QVERIFY(!problemWith(simulation, {"cannot reach", "its places have no room"}).empty());
        QVERIFY(problemWith(simulation, {"gap"}).empty());
    }

    void theReportTheMeasuresAndTheFramesAgree_data() {
        QTest::addColumn<Scene>("scene");
        QTest::newRow("too few seats") << twoSeatsFor(12).scene;
        QTest::newRow("a narrow row") << narrowRow(2).scene;
        for (const char* kind : {"adult", "bird", "chaser", "runner"})
            for (const bool withBull : {false, true}) {
                Sketch sketch = hall();
                const ActorId spot = sketch.goal({10, 3}, 2);
                for (const ActorId goal : {spot, out})
                    sketch.add(Crowd{
                        .region = box(0, 0, 5, 6), .count = 8, .mix = {{kind}}, .intent = {{{{goal}}}}});
                addSource(sketch, {.region = box(15, 0, 17, 2), .mix = {{kind}}});
                if (withBull)
                    sketch.add(agentOfKind(profileNamed("bull", {}), {18, 5}));
                sketch.scene.settings.duration = 25;
                QTest::addRow("%s%s", kind, withBull ? " and a bull" : "") << sketch.scene;
                sketch.scene.settings.preRoll = 15;
                QTest::addRow("%s%s after a pre-roll", kind, withBull ? " and a bull" : "") << sketch.scene;
            }
    }

    void theReportTheMeasuresAndTheFramesAgree() {
        QFETCH(Scene, scene);
        Meter meter(scene, std::nullopt);
        const Simulation simulation = ended(scene, &meter);
        const Report report = simulation.report();
        const Measures measures = meter.measures();
        const Frame last = simulation.frame();
        QCOMPARE(measures.outcomes.people, report.people);
        QCOMPARE(measures.outcomes.arrivals.size(), report.arrived);
        QCOMPARE(report.people - last.poses.size() + std::ranges::count(last.poses, true, &Pose::arrived),
                 report.arrived);
        QCOMPARE(measures.outcomes.injured, report.injured);
        QCOMPARE(measures.outcomes.dead, report.dead);
        QCOMPARE(countOf(last, Activity::Dead), report.dead);
        QCOMPARE(std::accumulate(measures.impactsBySecond.begin(), measures.impactsBySecond.end(),
                                 std::uint64_t{0}),
                 report.collisions);
    }
};

QTEST_APPLESS_MAIN(EndingTest)
#include "ending_test.moc"
