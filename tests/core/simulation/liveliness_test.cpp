// Lively people vary, hesitate and fidget, and still keep every promise that exact ones do.

#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"
#include "tests/support/random_floor.h"
#include "tests/support/referee.h"
#include "tests/support/watching.h"

#include <numeric>

using namespace throng;

namespace {

constexpr double step = Simulation::stepSeconds;

/// With every single agent made an adult of this liveliness.
Scene lively(Scene scene, double liveliness = 1) {
    scene.profiles.push_back(profileNamed("adult", {}));
    scene.profiles.back().behaviour.liveliness = liveliness;
    for (Actor& actor : scene.actors)
        if (auto* agent = actor.as<Agent>())
            agent->kind = "adult";
    return scene;
}

double meanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviationOf(std::vector<double> values) {
    const double mean = meanOf(values);
    for (double& value : values)
        value = squared(value - mean);
    return std::sqrt(meanOf(values));
}

double rangeOf(const std::vector<double>& values) {
    return std::ranges::max(values) - std::ranges::min(values);
}

/// `measure` of each track.
std::vector<double> each(const Referee& referee,
                         const std::function<double(const Referee::Track&)>& measure) {
    std::vector<double> values(referee.tracks.size());
    std::ranges::transform(referee.tracks, values.begin(), measure);
    return values;
}

std::vector<double> speedsOf(const Referee::Track& track) {
    std::vector<double> speeds;
    for (std::size_t i = 1; i < track.positions.size(); ++i)
        speeds.push_back(distance(track.positions[i - 1], track.positions[i]) / step);
    return speeds;
}

/// Twenty who walk 40 m east, out of each other's sight.
Sketch loneWalkers() {
    Sketch sketch;
    for (int lane = 0; lane < 20; ++lane)
        sketch.person({0, 20.0 * lane}, {sketch.goal({40, 20.0 * lane})});
    return sketch;
}

double bowOf(const Referee::Track& track) {
    double bow = 0;
    for (const Vec2 position : track.positions)
        bow = std::max(bow, std::abs(position.y - track.positions.front().y));
    return bow;
}

/// Over so many seconds from now, the headings and the places of one person.
struct Wait {
    std::vector<double> headings;
    std::vector<double> shifts; ///< From where they were at first.
    double still = 0;           ///< The share of the steps in which they neither move nor turn.

    Wait(Simulation simulation, ActorId person, double seconds) {
        const Pose first = poseOf(simulation.frame(), person).value();
        Pose last = first;
        watch(simulation, simulation.time() + seconds, [&](const Frame& frame) {
            const Pose pose = poseOf(frame, person).value();
            headings.push_back(std::remainder(pose.heading - first.heading, 360));
            shifts.push_back(distance(pose.position, first.position));
            if (pose.position == last.position && std::abs(pose.heading - last.heading) < 0.1)
                still += step / seconds;
            last = pose;
        });
    }
};

} // namespace

class LivelinessTest : public QObject {
    Q_OBJECT

private slots:
    void theEverydayKindsAreLivelyAndThePlainPersonIsNot() {
        for (const char* kind : {"adult", "child", "elderly", "hurried"})
            QCOMPARE(profileNamed(kind, {}).behaviour.liveliness, 1.0);
        Referee plain(loneWalkers().scene);
        Referee calmed(lively(loneWalkers().scene, 0));
        QVERIFY(plain.play().tracks[7].positions == calmed.play().tracks[7].positions);
        QCOMPARE(std::ranges::max(each(plain, bowOf)), 0.0);
    }

    void paceAndCourseVarySlowlyBelowTheLimit() {
        Referee referee(lively(loneWalkers().scene));
        VERIFY_SOUND(referee.play());
        for (const Referee::Track& track : referee.tracks) {
            const std::vector<double> speeds = speedsOf(track);
            VERIFY_BETWEEN(std::ranges::max(speeds), 1.25, 1.34 + 1e-6);
            VERIFY_BETWEEN(deviationOf({speeds.begin() + 80, speeds.begin() + 540}), 0.03, 0.15);
        }
        VERIFY_BETWEEN(meanOf(each(referee, bowOf)), 0.5, 2);
        VERIFY_BETWEEN(referee.accelerationAt(80), 0.05, 0.3);
        VERIFY_BETWEEN(referee.accelerationAt(100), 0, 2);
        QCOMPARE(referee.shakes(), 0.0);
    }

    void livelinessSetsHowMuchAndTheSeedHow() {
        Scene scene = lively(loneWalkers().scene);
        const std::vector<double> full = each(Referee(scene).play(), bowOf);
        VERIFY_NEAR(meanOf(each(Referee(lively(loneWalkers().scene, 0.5)).play(), bowOf)) / meanOf(full), 0.5,
                    0.1);
        QVERIFY(each(Referee(scene).play(), bowOf) == full);
        ++scene.settings.seed;
        QVERIFY(each(Referee(scene).play(), bowOf) != full);
    }

    void nobodyStraysIntoTheWallsOfACorridor() {
        Sketch sketch;
        sketch.area(box(0, 0, 60, 1.6));
        const ActorId exit = sketch.exit(box(59, 0, 60, 1.6));
        for (int person = 0; person < 10; ++person)
            sketch.person({1, 0.8}, {exit}).intent.startTime = 15 * person;
        Referee referee(lively(sketch.scene));
        VERIFY_SOUND(referee.play());
        VERIFY_BETWEEN(std::ranges::max(each(referee, bowOf)), 0.1, 0.45);
    }

    void peopleSetOffOneByOne() {
        Referee referee(lively(loneWalkers().scene));
        const std::vector<double> starts = each(referee.play(3), [](const Referee::Track& track) {
            return step * static_cast<double>(std::ranges::count(track.positions, track.positions.front()));
        });
        VERIFY_BETWEEN(rangeOf(starts), 0.6, 1.4);
    }

    void aWaitIsNotDrawnOutByAReactionTime() {
        Sketch sketch;
        const ActorId bar = sketch.goal({4, 0});
        sketch.person({0, 0}, {bar, sketch.goal({20, 0})}).intent.goals[0].wait = 6;
        for (std::uint32_t seed = 1; seed <= 5; ++seed) {
            sketch.scene.settings.seed = seed;
            Simulation simulation(lively(sketch.scene));
            const double came = timeWhen(
                simulation, [](const Frame& frame) { return countOf(frame, Activity::Waiting) > 0; });
            watch(simulation, came + 6.5);
            VERIFY_BETWEEN(simulation.frame().poses.at(0).velocity.x, 0.3, 1);
        }
    }

    void cornersAreRoundedAtABerthOfOnesOwn() {
        Sketch sketch = bend({}, 5, 10);
        const ActorId exit = sketch.lastId();
        for (int person = 0; person < 20; ++person)
            sketch.person({1, 3}, {exit}).intent.startTime = 10 * person;
        Referee referee(lively(sketch.scene));
        VERIFY_SOUND(referee.play());
        const std::vector<double> gaps = each(referee, [](const Referee::Track& track) {
            const auto toCorner = [](Vec2 position) { return distance(position, {10, 5}) - 0.2; };
            return toCorner(std::ranges::min(track.positions, {}, toCorner));
        });
        VERIFY_BETWEEN(std::ranges::min(gaps), 0.08, 0.3);
        VERIFY_BETWEEN(std::ranges::max(gaps), 0.5, 0.9);
        VERIFY_BETWEEN(referee.accelerationAt(100), 0, 2);
    }

    void oncomersPartEarlyAndGently() {
        Sketch sketch;
        for (int pair = 0; pair < 20; ++pair) {
            sketch.person({0, 20.0 * pair}, {sketch.goal({16, 20.0 * pair})});
            sketch.person({14, 20.0 * pair}, {sketch.goal({-2, 20.0 * pair})});
        }
        Referee referee(lively(sketch.scene));
        referee.play(10);
        std::vector<double> passes;
        for (std::size_t pair = 0; pair < 20; ++pair) {
            const auto offsetAt = [&](std::size_t i) {
                return referee.tracks[2 * pair + 1].positions[i] - referee.tracks[2 * pair].positions[i];
            };
            std::size_t i = 1;
            while (offsetAt(i).x > 4)
                ++i;
            // At 4 m they are on course to miss each other already.
            VERIFY_BETWEEN(std::abs(cross(offsetAt(i), unit(offsetAt(i) - offsetAt(i - 1)))), 0.4, infinity);
            while (offsetAt(i).x > 0)
                ++i;
            passes.push_back(length(offsetAt(i)));
        }
        VERIFY_BETWEEN(std::ranges::min(passes), 0.65, 1.1);
        VERIFY_BETWEEN(referee.accelerationAt(100), 0, 1.5);
    }

    void nobodyDodgesSomeoneBehindAWall() {
        Sketch sketch;
        sketch.obstacle(box(-5, 0.45, 25, 0.55));
        sketch.person({0, 0}, {sketch.goal({20, 0})});
        const auto alone = Referee(lively(sketch.scene)).play(12).tracks[0].positions;
        sketch.person({20, 0.8}, {sketch.goal({0, 0.8})});
        QVERIFY(Referee(lively(sketch.scene)).play(12).tracks[0].positions == alone);
    }

    void friendsKeepALoosePlace() {
        Sketch sketch;
        const ActorId exit = sketch.exit(box(80, -10, 81, 10));
        for (const double y : {0.0, 0.7})
            sketch.person({0, y}, {exit}).group = "couple";
        Referee referee(lively(sketch.scene));
        VERIFY_SOUND(referee.play());
        std::vector<double> gaps;
        std::vector<double> leads;
        for (std::size_t i = 100; i < 1100; ++i) {
            const Vec2 offset = referee.tracks[1].positions[i] - referee.tracks[0].positions[i];
            gaps.push_back(length(offset));
            leads.push_back(offset.x);
        }
        VERIFY_BETWEEN(meanOf(gaps), 0.65, 1);
        VERIFY_BETWEEN(deviationOf(gaps), 0.05, 0.25);
        VERIFY_BETWEEN(deviationOf(leads), 0.08, 0.4);
    }

    void friendsWithDifferentGoalsPartWhereTheirWaysDo() {
        Sketch sketch;
        sketch.area({{{0, 0}, {30, 0}, {30, -15}, {34, -15}, {34, 19}, {30, 19}, {30, 4}, {0, 4}}});
        for (const auto& [y, speed, exit] : {std::tuple(1.6, 1.6, -15.0), std::tuple(2.3, 1.0, 18.0)}) {
            Agent& agent = sketch.person({1, y}, {sketch.exit(box(30, exit, 34, exit + 1))});
            agent.maxSpeed = speed;
            agent.group = "couple";
        }
        for (const Scene& scene : {sketch.scene, lively(sketch.scene)}) {
            Referee referee(scene);
            VERIFY_SOUND(referee.play());
            const Referee::Track& quick = referee.tracks[0];
            VERIFY_BETWEEN(distance(quick.positions[300], referee.tracks[1].positions[300]), 0.5, 1.3);
            VERIFY_BETWEEN(speedsOf(quick).rbegin()[60], 1.15, 1.61);
            QCOMPARE(referee.shakes(), 0.0);
        }
    }

    void aQueueIsLooseAndKeepsToItsLine() {
        Sketch sketch;
        const ActorId desk =
            sketch.add(Goal{.shape = Circle{{0, 0}, 0.3}, .capacity = 1, .queue = {{1, 0}, {15, 0}}});
        const ActorId exit = sketch.exit(box(-1, 5, 1, 6));
        for (int person = 0; person < 14; ++person) {
            Intent& intent = sketch.person({16, 2}, {desk, exit}).intent;
            intent.goals[0].wait = 50;
            intent.startTime = 2 * person;
        }
        Referee referee(lively(sketch.scene));
        std::vector<double> across;
        std::vector<double> headings;
        for (const Pose& pose : referee.play(55).simulation.frame().poses)
            if (pose.activity == Activity::Queueing) {
                across.push_back(pose.position.y);
                headings.push_back(std::remainder(pose.heading - 180, 360));
                VERIFY_NEAR(across.back(), 0, 0.3);
                VERIFY_NEAR(headings.back(), 0, 35 + 15); // a glance, from a place beside the line
            }
        QCOMPARE(across.size(), 13U);
        VERIFY_BETWEEN(deviationOf(across), 0.05, 0.2);
        VERIFY_BETWEEN(deviationOf(headings), 8, 30);
        VERIFY_SOUND(referee.play(900));
    }

    void thoseWhoWaitShiftAndGlanceButMostlyStandStill() {
        Sketch sketch;
        sketch.person({0, 0});
        const Wait wait(Simulation(lively(sketch.scene)), sketch.lastId(), 300);
        VERIFY_BETWEEN(rangeOf(wait.headings), 40, 71);
        VERIFY_BETWEEN(std::ranges::max(wait.shifts), 0.04, 0.12);
        VERIFY_BETWEEN(wait.still, 0.65, 0.95);
    }

    void aSeatAndAGivenFacingAreKept() {
        Sketch sketch;
        sketch.person({0, 0},
                      {sketch.add(Goal{.shape = Circle{{3, 0}}, .places = {{{3, 0}, 90}}, .seats = true})});
        const ActorId seated = sketch.lastId();
        sketch.person({0, 5}, {sketch.goal({3, 5})}).intent.goals[0].face = 90;
        Simulation simulation(lively(sketch.scene));
        watch(simulation, 12);
        VERIFY_NEAR(Wait(simulation, seated, 60).still, 1, 1e-9);
        VERIFY_NEAR(poseOf(simulation.frame(), sketch.lastId()).value().heading, 90, 0.1);
        VERIFY_NEAR(rangeOf(Wait(simulation, sketch.lastId(), 60).headings), 0, 0.1);
    }

    void aRunEndsAlthoughSomeoneIsAlwaysFidgeting() {
        Sketch sketch;
        sketch.people(rows(0.5, {{0, 5}, {40, 45}}), {});
        sketch.person({0, 0}, {sketch.goal({10, 0})});
        Simulation simulation(lively(sketch.scene));
        QVERIFY(simulation.runToEnd() == Ending::AllDone);
        VERIFY_BETWEEN(simulation.time(), 8, 15);
    }

    void aTimedMarkIsHit() {
        Sketch sketch;
        sketch.obstacle(box(8, -3, 10, 3));
        sketch.person({0, 0}, {sketch.goal({18, 0}, 0.3)});
        for (const double time : {15.5, 20.0, 40.0}) {
            sketch.scene.actors.back().as<Agent>()->intent.goals[0].arriveAt = time;
            Simulation simulation(lively(sketch.scene));
            VERIFY_NEAR(timeWhen(simulation, [](const Frame& frame) { return frame.poses.at(0).arrived; }),
                        time, 0.3);
        }
    }

    void inAJamPeopleStandAtTimesAndHoldTheirHeading() {
        const auto measure = [](const Scene& scene) {
            Simulation simulation(scene);
            watch(simulation, 15);
            std::vector<double> still;
            std::vector<double> turns;
            std::vector<double> headings(100);
            watch(simulation, 45, [&](const Frame& frame) {
                for (const Pose& pose : frame.poses) {
                    const double turn = std::remainder(
                        pose.heading - std::exchange(headings[pose.member], pose.heading), 360);
                    if (pose.position.x < 10 && frame.time > 16) {
                        still.push_back(pose.velocity == Vec2{} ? 1 : 0);
                        turns.push_back(std::abs(turn) / step);
                    }
                }
            });
            return std::pair(meanOf(still), meanOf(turns));
        };
        const Scene jam = roomWithDoor(100, 0.7).scene;
        const auto [still, turning] = measure(lively(jam));
        VERIFY_BETWEEN(still, 0.12, 0.35);
        VERIFY_BETWEEN(turning, 0, 0.6 * measure(jam).second);
    }

    void livelyCrowdsArriveCalmly() {
        for (const Sketch& sketch :
             {twoRooms(25, 0.9, 0.2), twoRooms(8, 0.6, 6), crossing(25), circleSwap(40, 8)}) {
            Referee referee(lively(sketch.scene));
            VERIFY_SOUND(referee.play(100));
            VERIFY_BETWEEN(referee.shakes(), 0, 1);
            VERIFY_BETWEEN(referee.fastestTurn, 0, 540);
        }
        for (std::uint64_t seed = 301; seed <= 310; ++seed)
            VERIFY_SOUND(Referee(lively(randomFloor(seed))).play(1800));
    }

    void livelinessCanBeTurnedOnAndOffDuringARun() {
        const Scene plain = loneWalkers().scene;
        Simulation simulation(plain);
        watch(simulation, 3);
        Actor walker = plain.actors.back();
        const auto strayAs = [&](const std::string& kind) {
            walker.as<Agent>()->kind = kind;
            simulation.apply({{{walker}}});
            watch(simulation, simulation.time() + 4);
            const Wait walk(simulation, walker.id, 7);
            watch(simulation, simulation.time() + 7);
            return rangeOf(walk.headings);
        };
        VERIFY_BETWEEN(strayAs("adult"), 2, 45);
        VERIFY_BETWEEN(strayAs("person"), 0, 0.2);
    }

    void threadsAndCheckpointsChangeNoBit() {
        Sketch sketch = roomWithDoor(150, 1);
        sketch.actor(1).as<Area>()->shape = box(0, 0, 70, 50);
        for (const Vec2 place : scatter(300, {{20, 0}, {70, 50}}))
            sketch.person(place, {sketch.goal({90 - place.x, place.y})}).group = place.y < 1 ? "friends" : "";
        const auto runFor = [](Simulation& simulation, int threads) {
            useThreads(threads);
            watch(simulation, simulation.time() + 6);
            useThreads(0);
            return simulation.frame().poses;
        };
        Simulation one(lively(sketch.scene));
        runFor(one, 1);
        Simulation checkpoint = one;
        Simulation many(lively(sketch.scene));
        runFor(many, 8);
        const std::vector<Pose> poses = runFor(one, 1);
        QVERIFY(runFor(checkpoint, 2) == poses);
        QVERIFY(runFor(many, 8) == poses);
    }
};

QTEST_APPLESS_MAIN(LivelinessTest)
#include "liveliness_test.moc"
