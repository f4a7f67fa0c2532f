#include "core/analysis/figures.h"
#include "core/analysis/heat_map.h"
#include "core/analysis/meter.h"
#include "core/analysis/statistics.h"
#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/referee.h"

#include <numbers>

using namespace throng;

namespace {

/// Someone's place at any time, or none while they are absent.
using Motion = std::function<std::optional<Vec2>(double time)>;

/// Motion that is given by formulas, so that its measures can be worked out on paper.
struct Puppets {
    Sketch sketch;
    std::vector<Motion> motions;
    Cast cast;
    std::function<void(Frame&)> retouch = [](Frame& /*frame*/) {};

    void add(Motion motion, double radius = 0.2) {
        sketch.person({});
        cast.add({.id = sketch.lastId(),
                  .name = "p" + std::to_string(motions.size()),
                  .colour = {},
                  .radius = radius});
        motions.push_back(std::move(motion));
    }

    void walker(Vec2 start, Vec2 velocity, double enters = 0, double leaves = infinity) {
        add([=](double time) {
            return time > enters - 1e-9 && time < leaves - 1e-9
                       ? std::optional(start + velocity * (time - enters))
                       : std::nullopt;
        });
    }

    /// Lanes 1 m apart in y from 0.25, in which people 2 m apart walk east at 1.25 m/s: 0.5 to the square
    /// metre.
    void stream(int lanes) {
        for (int lane = 0; lane < lanes; ++lane)
            for (int place = -20; place < 10; ++place)
                walker({2 * place + 0.01, lane + 0.25}, {1.25, 0});
    }

    Measures measured(double seconds, double cellSize = 1, double from = 0) const {
        Meter meter(sketch.scene, cellSize);
        Frame frame{0, std::make_shared<Cast>(cast), {}};
        for (auto step = std::lround(from * 20); step <= std::lround(seconds * 20); ++step) {
            frame = {static_cast<double>(step) / 20, frame.cast, {}};
            for (std::uint32_t i = 0; i < motions.size(); ++i)
                if (const std::optional<Vec2> place = motions[i](frame.time)) {
                    const Vec2 velocity = (motions[i](frame.time + 1e-3).value_or(*place) - *place) / 1e-3;
                    frame.poses.push_back({i, Activity::Walking, *place, velocity, {}, 0, 0, frame.time});
                }
            retouch(frame);
            meter.add(frame);
        }
        meter.catchUp(frame);
        return meter.measures();
    }
};

/// The levels 1 and 2, 3 m apart, with a stair that rises from x = 0 to 6 between y = 0 and 2. Puppets with
/// even numbers keep to the ground, and the others take the stair or the upper level.
Puppets onTwoLevels() {
    Puppets run;
    run.sketch.add(Level{0}, "low");
    run.sketch.add(Level{3}, "high");
    run.sketch.add(Link{{1, {{0, 0}, {0, 2}}}, {2, {{6, 0}, {6, 2}}}});
    run.retouch = [](Frame& frame) {
        for (Pose& pose : frame.poses) {
            pose.z = pose.member % 2 == 0 ? 0 : std::clamp(pose.position.x / 2, 0.0, 3.0);
            pose.level = pose.z < 1.5 ? 1 : 2;
        }
    };
    return run;
}

HeatMap mapOf(const Measures& measures, std::string_view key, ActorId level = 0) {
    return heatMapOf(measures, *std::ranges::find(heatKinds(), key, &HeatKind::key), level);
}

double valueAt(const HeatMap& map, Vec2 place) {
    const Vec2 cell = (place - map.corner) / map.cellSize;
    return map.at(static_cast<int>(cell.x), static_cast<int>(cell.y));
}

double sumOf(const HeatMap& map) {
    double sum = 0;
    for (const float value : map.values)
        sum += std::isnan(value) ? 0 : value;
    return sum;
}

std::optional<double> figure(const Measures& measures, std::string_view key) {
    return std::ranges::find(runFigures(), key, &FigureOf<Measures>::key)->valueFor(measures);
}

/// CIE L*.
double lightnessOf(Colour colour) {
    const auto linear = [&](unsigned shift) {
        const double channel = (colour >> shift & 0xffU) / 255.0;
        return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
    };
    return 116 * std::cbrt(0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0)) - 16;
}

} // namespace

class MeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void gaugesCountOnlyTheirLevel() {
        Puppets run = onTwoLevels();
        for (const double x : {1.0, 3.5, 5.0, 8.0})
            for (const ActorId level : {1, 2})
                run.sketch.actor(run.sketch.add(Gauge{Segment{{x, 0}, {x, 2}}})).level = level;
        run.walker({4.2, 1}, {1, 0}); // from under the stair
        run.walker({-1.01, 0.5}, {1, 0});
        run.walker({4.2, 1.5}, {1, 0});
        const Measures measures = run.measured(10);
        std::vector<std::size_t> counts;
        for (const GaugeReading& gauge : measures.gauges) {
            counts.push_back(gauge.passings.size());
            VERIFY_NEAR(gauge.area, 2, 0.01);
        }
        // A stair belongs to both levels, but for the part that has ground under it.
        QCOMPARE(counts, (std::vector<std::size_t>{1, 1, 1, 1, 2, 1, 2, 1}));
    }

    void eachLevelHasItsOwnMapAndHeadcount() {
        Puppets run = onTwoLevels();
        run.walker({8.5, 0.5}, {}, 0, 2.5);
        run.walker({8.5, 0.5}, {});
        run.walker({12.5, 0.5}, {}, 0, 1);
        run.retouch = [raise = run.retouch](Frame& frame) {
            raise(frame);
            frame.impacts = {{8.5, 0.5}};
            frame.impactLevels = {2};
        };
        const Measures measures = run.measured(10);
        VERIFY_NEAR(valueAt(mapOf(measures, "density"), {8.5, 0.5}), 0.25, 0.01);
        VERIFY_NEAR(valueAt(mapOf(measures, "density", 2), {8.5, 0.5}), 1, 1e-6);
        QCOMPARE(valueAt(mapOf(measures, "impacts", 1), {8.5, 0.5}), 0.0);
        QCOMPARE(valueAt(mapOf(measures, "impacts", 2), {8.5, 0.5}), 200.0);
        QCOMPARE(measures.on(1).mostPeople, 2U);
        QCOMPARE(measures.on(1).emptyFrom, 2.5);
        QVERIFY(!measures.on(2).emptyFrom);
        QCOMPARE(measures.worstOverlap.size, 0.0);

        run.walker({8.5, 0.8}, {});
        const Incident worst = run.measured(1).worstOverlap;
        VERIFY_NEAR(worst.size, 0.1, 1e-9);
        QCOMPARE(worst.level, 2U);
    }

    void anEvenStream_data() {
        QTest::addColumn<int>("lanes");
        QTest::newRow("every step") << 4;
        QTest::newRow("a large crowd") << 40;
    }

    void anEvenStream() {
        QFETCH(int, lanes);
        Puppets run;
        run.stream(lanes);
        run.sketch.add(Gauge{Segment{{5, 4}, {5, 0}}});
        run.sketch.add(Gauge{Segment{{5, 0}, {5, 4}}});
        run.sketch.add(Gauge{box(2, 0, 8, 2)});
        const Measures measures = run.measured(16);

        VERIFY_NEAR(valueAt(mapOf(measures, "density"), {4.5, 1.5}), 0.5, 0.01);
        VERIFY_NEAR(valueAt(mapOf(measures, "speed"), {4.5, 1.5}), 1.25, 1e-6);
        VERIFY_NEAR(valueAt(mapOf(measures, "footfall"), {4.5, 1.5}), 10, 0.2);
        QCOMPARE(sumOf(mapOf(measures, "waiting")), 0.0);
        VERIFY_NEAR(sumOf(mapOf(measures, "density")), 30.0 * lanes, 0.01);
        VERIFY_NEAR(*figure(measures, "speed_mean"), 1.25, 1e-9);

        for (const GaugeReading& gauge : measures.gauges) {
            const Tally total = gauge.sum();
            QCOMPARE(gauge.bySecond.size(), 16U);
            VERIFY_NEAR(*gauge.flowIn(total), gauge.isLine ? 2.5 : 1.25, 1e-9);
            VERIFY_NEAR(*gauge.steadyFlow(), gauge.isLine ? 2.5 : 1.25, 0.01);
            VERIFY_NEAR(*gauge.densityIn(total), 0.5, 0.01);
            VERIFY_NEAR(*gauge.speedIn(total), 1.25, 1e-9);
        }
        QVERIFY(measures.gauges[0].sum().forward == 40 && measures.gauges[0].sum().backward == 0);
        QVERIFY(measures.gauges[1].sum().forward == 0 && measures.gauges[1].sum().backward == 40);
        QVERIFY(measures.gauges[2].sum().forward == 20 && measures.gauges[2].sum().backward == 20);
        VERIFY_NEAR(measures.gauges[0].passings.front(), 0.99 / 1.25, 1e-9);
    }

    void swayingOnALineCountsOnce() {
        Puppets run;
        run.add([](double time) { return Vec2{time < 10 ? 0.1 * std::sin(6 * time - 1) : time - 10, 0}; });
        run.add([](double time) { return Vec2{time < 10 ? 0.1 * std::sin(6 * time - 1) : 9.9 - time, 1}; });
        run.add([](double time) { return Vec2{std::abs(time - 6) - 3.01, 2}; }); // there and back
        run.walker({-3, 3.1}, {1, 0});                                           // past its end
        run.sketch.add(Gauge{Segment{{0, 3}, {0, -1}}});
        const Tally total = run.measured(12).gauges[0].sum();
        QCOMPARE(total.forward, 2U);
        QCOMPARE(total.backward, 1U);
    }

    void aRegionCountsAllWhoPassHoweverThinItIs_data() { anEvenStream_data(); }

    void aRegionCountsAllWhoPassHoweverThinItIs() {
        QFETCH(int, lanes);
        Puppets run;
        run.stream(lanes);
        for (const double depth : {0.002, 0.05, 0.2, 0.3, 0.31, 1.0})
            run.sketch.add(Gauge{box(5, 0, 5 + depth, 4)});
        for (const GaugeReading& gauge : run.measured(16).gauges) {
            QCOMPARE(gauge.sum().forward, 40U);
            QCOMPARE(gauge.sum().backward, 40U);
            VERIFY_NEAR(*gauge.densityIn(gauge.sum()), 0.5, 0.03);
            VERIFY_NEAR(*gauge.speedIn(gauge.sum()), 1.25, 1e-6);
        }
    }

    void swayingIntoARegionIsNoEntry() {
        Puppets run;
        run.add([](double time) {
            return Vec2{0.1 * std::sin(6 * time - 1), 0};
        }); // right across the thin one
        run.add([](double time) { return Vec2{time < 10 ? 0.1 * std::sin(6 * time - 1) : time - 10, 1}; });
        run.sketch.add(Gauge{box(0, -1, 0.05, 3)});
        run.sketch.add(Gauge{box(0, -1, 1, 3)});
        for (const GaugeReading& gauge : run.measured(12.5).gauges)
            QVERIFY(gauge.passings.size() == 1 && gauge.sum().backward == 1);
    }

    void densityIsOfTheFreeGround() {
        Puppets run;
        run.walker({1, 1}, {});
        run.walker({1, 2}, {}, 0, 2);
        run.sketch.area(box(0, 0, 10, 10));
        run.sketch.obstacle(box(2, -1, 5, 2));
        run.sketch.add(Gauge{box(-3, 0, 4, 4)});
        run.sketch.add(Gauge{box(3, 0, 4, 1)});
        const Measures measures = run.measured(4);
        VERIFY_NEAR(measures.gauges[0].area, 12, 1e-6);
        VERIFY_NEAR(*measures.gauges[0].peakDensity(), 2.0 / 12, 1e-6);
        VERIFY_NEAR(*measures.gauges[0].densityIn(measures.gauges[0].bySecond[3]), 1.0 / 12, 1e-6);
        QVERIFY(!measures.gauges[1].peakDensity() && !measures.gauges[1].steadyFlow());
    }

    void waitingAndStalls() {
        Puppets run;
        run.add([](double time) { return Vec2{0.5 + std::min(time, 2.0) + std::max(time - 9, 0.0), 0.5}; });
        run.walker({0.5, 3.5}, {});
        run.walker({0.5, 5.5}, {0.3, 0});
        run.retouch = [](Frame& frame) {
            frame.poses[1].activity = Activity::Standing;
            frame.poses[2].activity = Activity::Queueing;
        };
        const Measures measures = run.measured(12);
        const HeatMap waiting = mapOf(measures, "waiting");
        VERIFY_NEAR(valueAt(waiting, {2.5, 0.5}), 7, 1e-5);
        QCOMPARE(valueAt(waiting, {0.5, 3.5}), 0.0);
        QVERIFY(std::isnan(valueAt(waiting, {2.5, 3.5})));
        VERIFY_NEAR(*figure(measures, "waiting_time_mean"), (7.0 + 12) / 3, 1e-9);
        const Incident& stall = measures.outcomes.longestStall;
        VERIFY_BETWEEN(stall.size, 7, 8);
        QVERIFY(stall.who == std::vector<std::string>{"p0"} && distance(stall.place, {2.5, 0.5}) < 0.6);
        VERIFY_BETWEEN(stall.time, 1.5, 2);
    }

    void arrivalsAndTravelTimes() {
        Puppets run;
        for (int i = 0; i < 5; ++i)
            run.walker({0, 1.0 * i}, {1, 0}, i, i + 2.0 * (i + 1));
        run.walker({0, 9}, {1, 0}, 0, 3);
        run.sketch.scene.actors.pop_back(); // deleted by a live edit
        const Measures whole = run.measured(20);
        QCOMPARE(travelTimesIn(whole), (std::vector<double>{2, 4, 6, 8, 10}));
        QCOMPARE(*figure(whole, "last_arrival"), 14.0);
        QCOMPARE(*figure(whole, "travel_time_median"), 6.0);
        QCOMPARE(*figure(whole, "travel_time_p95"), 9.6);
        QCOMPARE(*figure(whole, "longest_stall"), 0.0);
        QCOMPARE(arrivalsBySecond(whole).at(4), 1U);

        const Measures late = run.measured(12, 1, 2.5);
        QCOMPARE(late.from, 2.5);
        QCOMPARE(late.outcomes.arrivals.size(), 3U);
        QCOMPARE(travelTimesIn(late), std::vector<double>{8});
        QVERIFY(!figure(run.measured(1), "travel_time_mean"));
    }

    void onlyTheLastArrivalCounts() {
        Puppets run;
        run.walker({}, {});
        run.walker({0, 1}, {});
        run.retouch = [](Frame& frame) {
            for (Pose& pose : frame.poses)
                pose.arrived = (frame.time >= 2 && frame.time < 4) || frame.time >= 7;
            frame.poses[1].goal = frame.time < 4 ? 1 : 2;
        };
        const Measures measures = run.measured(9);
        QCOMPARE(measures.outcomes.arrivals.size(), 2U);
        QCOMPARE(measures.outcomes.arrivals[0].time, 2.0);
        QCOMPARE(measures.outcomes.arrivals[1].time, 7.0);
    }

    void impactsAndInjuriesOfEveryStepCount() {
        Puppets run;
        run.stream(40);
        run.retouch = [](Frame& frame) {
            frame.impacts = {{3.5, -7.5}};
            frame.poses[0].injuries = 5;
            frame.poses[1].injuries = frame.time > 1 ? 3 : 1;
            frame.poses[2].injuries = frame.time > 1 ? 40 : 0;
            frame.poses[2].activity = frame.time > 1 ? Activity::Dead : Activity::Chased;
            frame.poses[3].activity = frame.time < 1 ? Activity::Stuck : Activity::Walking;
        };
        const Measures measures = run.measured(2.1);
        QCOMPARE(measures.to, 2.1);
        QCOMPARE(measures.impactsBySecond, (std::vector<std::uint64_t>{20, 20, 2}));
        QCOMPARE(valueAt(mapOf(measures, "impacts"), {3.5, -7.5}), 42.0);
        // The first was hurt in the pre-roll, and is among the injured as they are in the report.
        QVERIFY(measures.outcomes.injuries == 42 && measures.outcomes.injured == 2 &&
                measures.outcomes.dead == 1);
        QCOMPARE(measures.outcomes.stuck, std::vector<std::string>{"p3"});
    }

    void theWorstOverlapIsThatOfAllPairs() {
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            Puppets run;
            Frame frame;
            for (const Vec2 place : scatter(60, {{1e7, -9}, {1e7 + 18, 9}}, seed, 0.3)) {
                frame.poses.push_back({static_cast<std::uint32_t>(run.motions.size()), {}, place, {}, {}});
                run.add([=](double /*time*/) { return place; },
                        seed % 2 == 0 && run.motions.size() == seed ? 2 : 0.25);
            }
            frame.cast = std::make_shared<Cast>(run.cast);
            VERIFY_NEAR(run.measured(0).worstOverlap.size, worstOverlapIn(frame), 1e-8);
        }
        Puppets run;
        run.walker({-2, 0}, {1, 0});
        run.walker({2, 0.3}, {-1, 0});
        const Incident worst = run.measured(4).worstOverlap;
        VERIFY_NEAR(worst.size, 0.1, 1e-9);
        QVERIFY(worst.time == 2 && worst.who == (std::vector<std::string>{"p0", "p1"}));
    }

    void theGridLosesNothingAsItGrowsAndCoarsens() {
        Puppets run;
        run.walker({-1e8 + 0.3, -3.3}, {});
        run.walker({-1e8, 0}, {-900, 700});
        const Measures measures = run.measured(10, 0.5);
        const HeatMap density = mapOf(measures, "density");
        QCOMPARE(density.cellSize, 8.0);
        VERIFY_NEAR(sumOf(density) * 64, 2, 1e-4);
        VERIFY_NEAR(valueAt(density, {-1e8 + 0.3, -3.3}) * 64, 1, 1e-6);
        VERIFY_NEAR(sumOf(mapOf(measures, "footfall")) * 64, 10 * std::hypot(900, 700), 0.1);
        QVERIFY(mapOf(Puppets().measured(1), "speed").values.empty());
    }

    void aDoorAgreesWithTheReferee() {
        Sketch sketch = roomWithDoor(80, 1);
        const Segment door{{10.1, 4}, {10.1, 6}};
        sketch.add(Gauge{door});
        const Box exit =
            boundsOf(std::get<Polygon>(
                         std::ranges::find_if(sketch.scene.actors,
                                              [](const Actor& actor) { return actor.as<Goal>() != nullptr; })
                             ->as<Goal>()
                             ->shape)
                         .outline);
        sketch.add(Gauge{Segment{{exit.low.x, -20}, {exit.low.x, 30}}});
        Simulation simulation(sketch.scene);
        Meter meter(sketch.scene);
        for (meter.add(simulation); !simulation.finished(); meter.add(simulation))
            simulation.step();
        const Measures measures = meter.measures();

        Referee referee(sketch.scene);
        VERIFY_NEAR(*measures.gauges[0].steadyFlow() / referee.play().flow(door), 1, 0.01);
        QCOMPARE(measures.gauges[0].passings.size(), 80U);
        QCOMPARE(measures.gauges[1].passings.size(), 80U); // though nobody is ever seen beyond that line
        QCOMPARE(measures.outcomes.arrivals.size(), simulation.report().arrived);
        QCOMPARE(sumOf(mapOf(measures, "impacts")), static_cast<double>(simulation.report().collisions));
        VERIFY_NEAR(measures.worstOverlap.size, referee.worstOverlap, 1e-8);
    }

    void arrivalsAgreeWithTheReport() {
        Sketch sketch;
        const ActorId bench = sketch.add(
            Goal{.shape = box(4, -1, 6, 3), .places = {{{5, 0}}, {{5, 1}}, {{5, 2}}}, .seats = true});
        const ActorId out = sketch.exit(box(8, 10, 9, 14));
        sketch.person({0, 0}, {bench});
        sketch.person({0, 1}, {bench, out}).intent.goals[0].wait = 1000;
        sketch.person({0, -4}, {sketch.goal({5, -4})});
        sketch.person({0, -20}, {sketch.goal({5, -20})}).kind = "chaser"; // who never shows as standing there
        sketch.add(Source{.region = box(0, 10, 2, 14), .rate = 3, .intent = {{StackEntry{{out}}}}});
        Simulation simulation(sketch.scene);
        Meter meter(sketch.scene);
        for (meter.add(simulation); simulation.time() < 90; meter.add(simulation))
            simulation.step();
        const Measures measures = meter.measures();
        QVERIFY(simulation.report().arrived > 3 * Cast::pageSize);
        QCOMPARE(measures.outcomes.arrivals.size(), simulation.report().arrived);
        VERIFY_BETWEEN(*figure(measures, "travel_time_median"), 4.5, 7.5);
    }

    void aLargeCrowdIsMeasuredAsIfAtEveryStep() {
        Simulation simulation(plaza(1100).scene);
        Journeys atEveryStep(simulation.scene());
        Meter plain(simulation.scene(), std::nullopt);
        Meter withHeat(simulation.scene());
        for (; simulation.time() <= 15; simulation.step()) {
            atEveryStep.follow(simulation.frame());
            plain.add(simulation);
            withHeat.add(simulation);
        }
        Measures exact;
        exact.outcomes = atEveryStep.outcomes();
        const Measures measures = plain.measures();
        QVERIFY(measures.outcomes.people > largeCrowd);
        QCOMPARE(measures.outcomes.arrivals.size(), exact.outcomes.arrivals.size());
        VERIFY_NEAR(*figure(measures, "travel_time_mean"), *figure(exact, "travel_time_mean"), 0.04);
        VERIFY_NEAR(*figure(measures, "speed_mean"), *figure(exact, "speed_mean"), 0.015);
        VERIFY_NEAR(*figure(measures, "waiting_time_mean"), *figure(exact, "waiting_time_mean"), 0.15);
        for (const auto& each : runFigures())
            QCOMPARE(each.valueFor(withHeat.measures()), each.valueFor(measures));
    }

    void secondsAreWholeWhereverTheMeasuringBegins() {
        Puppets run;
        run.stream(40);
        run.sketch.add(Gauge{box(2, 0, 8, 2)});
        const GaugeReading gauge = run.measured(4.1, 1, 1.1).gauges[0];
        QCOMPARE(gauge.bySecond.size(), 3U);
        for (const Tally& second : gauge.bySecond) {
            VERIFY_NEAR(second.seconds, 1, 1e-9);
            VERIFY_NEAR(*gauge.densityIn(second), 0.5, 1e-9);
            VERIFY_NEAR(*gauge.speedIn(second), 1.25, 1e-9);
        }
    }

    void theColourScaleGrowsEvenlyLighter() {
        const double stride = (lightnessOf(heatColour(1)) - lightnessOf(heatColour(0))) / 10;
        QVERIFY(stride > 7);
        for (int tenth = 0; tenth < 10; ++tenth)
            VERIFY_NEAR(lightnessOf(heatColour((tenth + 1) / 10.0)) - lightnessOf(heatColour(tenth / 10.0)),
                        stride, 1);
        QCOMPARE(heatColour(7), heatColour(1));
    }

    void statisticsMatchTheTables() {
        // Student's t for 97.5% is 12.706 with one degree of freedom, and 2.776 with four.
        VERIFY_NEAR(*marginOfMean(std::vector<double>{1, 3}), 12.706, 1e-3);
        VERIFY_NEAR(*marginOfMean(std::vector<double>{1, 2, 3, 4, 5}), 2.776 * std::numbers::sqrt2 / 2, 1e-3);
        QVERIFY(!marginOfMean(std::vector<double>{1}) && !meanOf({}) && !quantileOf({}, 0.5));
        QCOMPARE(*quantileOf({4, 1, 3, 2}, 0.5), 2.5);
        QCOMPARE(*quantileOf({4, 1, 3, 2}, 1), 4.0);
        QCOMPARE(roundedUp(0.0123), 0.015);
        QCOMPARE(roundedUp(81), 100.0);
    }
};

QTEST_APPLESS_MAIN(MeasuresTest)
#include "measures_test.moc"
