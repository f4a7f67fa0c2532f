#include "core/analysis/meter.h"
#include "core/recording/history.h"
#include "core/recording/packed_frame.h"
#include "core/recording/take.h"
#include "tests/support/assertions.h"
#include "tests/support/crowd_scenes.h"

#include <QTest>

#include <atomic>
#include <map>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace throng;

namespace {

constexpr ActorId pillar = 2;
constexpr double fps = 30;

Actor pillarAt(Vec2 centre) {
    return {pillar, "Pillar", Obstacle{rectangle(boxAround(centre, 1))}};
}

/// People who walk east past a pillar and leave, far from the origin.
Scene street() {
    const Intent leave{{StackEntry{{1}}}};
    Scene scene;
    scene.actors = {
        {1, "Out", Goal{rectangle({{1e6 + 30, -5}, {1e6 + 31, 5}}), true}},
        pillarAt({1e6 + 12, 0}),
        {3, "Walkers", Crowd{.region = rectangle({{1e6, -4}, {1e6 + 6, 4}}), .count = 30, .intent = leave}}};
    return scene;
}

/// At the start, on a checkpoint, and two between checkpoints.
std::multimap<std::int64_t, Edit> liveEdits() {
    const Agent latecomer{.position = {1e6 - 3, 0}, .intent = {{StackEntry{{1}}}}};
    return {{0, {.settings = Settings{.kv = 3}}},
            {80, {.put = {{pillarAt({1e6 + 14, 1})}}}},
            {133, {.put = {{{4, "Latecomer", latecomer}}}}},
            {133, {.remove = {pillar}}}};
}

/// A take, and the exact frames of the run that made it: of each step, and at `fps`.
struct Watched {
    explicit Watched(std::int64_t steps, std::size_t memory = Take::usualMemory) : take(simulation, memory) {
        FrameSampler sampler(0, infinity, fps, [this](const Frame& frame) {
            sampled.push_back(frame);
            return true;
        });
        for (;; take.step(simulation)) {
            sampler.samplePast(simulation);
            for (const auto& [step, edit] : liveEdits())
                if (step == simulation.steps())
                    take.apply(simulation, edit);
            sampler.sample(simulation);
            stepped.push_back(simulation.frame());
            if (simulation.steps() == steps)
                return;
        }
    }

    Simulation simulation{street()};
    Take take;
    std::vector<Frame> stepped;
    std::vector<Frame> sampled;
};

std::vector<Frame> replayed(const Take& take, double from, double to) {
    std::vector<Frame> frames;
    take.replay(from, to, fps, [&](const Frame& frame) {
        frames.push_back(frame);
        return true;
    });
    return frames;
}

/// Of those who are in both.
double worstDistance(const Frame& a, const Frame& b) {
    double worst = 0;
    for (const Pose& one : a.poses)
        for (const Pose& other : b.poses)
            if (one.member == other.member)
                worst = std::max(worst, distance(one.position, other.position));
    return worst;
}

std::size_t heapInUse() {
#ifdef __GLIBC__
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
    return 0;
#endif
}

} // namespace

class TakeTest : public QObject {
    Q_OBJECT

private slots:
    void framesComeAtASteadyRate() {
        const Watched run(40);
        QCOMPARE(run.sampled.size(), 61U);
        for (std::size_t i = 0; i < run.sampled.size(); ++i)
            QVERIFY(std::abs(run.sampled[i].time - static_cast<double>(i) / fps) < 1e-9);
        QCOMPARE(run.take.steps(), 40);
        QCOMPARE(run.take.duration(), 2.0);
    }

    void scrubbingShowsWhatHappened() {
        const Watched run(600);
        QVERIFY(run.stepped.back().poses.size() < 30);
        for (const Frame& exact : run.stepped) {
            const Frame shown = run.take.frameAt(exact.time);
            QCOMPARE(shown.poses.size(), exact.poses.size());
            QVERIFY(*shown.cast == *exact.cast);
            for (std::size_t i = 0; i < exact.poses.size(); ++i) {
                const Pose& a = shown.poses[i];
                const Pose& b = exact.poses[i];
                QVERIFY(a.member == b.member && a.activity == b.activity && a.goal == b.goal);
                QVERIFY(distance(a.position, b.position) < 0.001 && distance(a.velocity, b.velocity) < 0.01);
                QVERIFY(distance(a.acceleration, b.acceleration) < 0.1 &&
                        std::abs(a.heading - b.heading) <= 0.5);
            }
        }
        for (const Frame& exact : run.sampled)
            QVERIFY(worstDistance(run.take.frameAt(exact.time), exact) < 0.01);
        QCOMPARE(run.take.frameAt(-1).time, 0.0);
        QCOMPARE(run.take.frameAt(1e9).time, 30.0);
    }

    void replayIsExact_data() {
        QTest::addColumn<std::size_t>("memory");
        QTest::newRow("all kept") << Take::usualMemory;
        QTest::newRow("thinned") << std::size_t{10'000};
    }

    void replayIsExact() {
        QFETCH(std::size_t, memory);
        const Watched run(400, memory);
        const std::vector<Frame> whole = replayed(run.take, 0, 20);
        QCOMPARE(whole.size(), run.sampled.size());
        for (std::size_t i = 0; i < whole.size(); ++i)
            QVERIFY(whole[i].poses == run.sampled[i].poses);

        for (const std::size_t first : {119, 120, 121, 200}) {
            const std::vector<Frame> part = replayed(run.take, static_cast<double>(first) / fps, 10);
            QCOMPARE(part.size(), 301 - first);
            for (std::size_t i = 0; i < part.size(); ++i)
                QVERIFY(worstDistance(part[i], run.sampled[first + i]) < 1e-8);
        }
        for (const std::int64_t step : {0, 79, 80, 81, 133, 400})
            QVERIFY(run.take.simulationAt(step).frame().poses == run.stepped[step].poses);
    }

    void aReviewShowsEveryStep_data() { replayIsExact_data(); }

    void aReviewShowsEveryStep() {
        QFETCH(std::size_t, memory);
        const Watched run(200, memory);
        std::vector<Frame> frames;
        const auto keep = [&](const Frame& frame) { frames.push_back(frame); };
        run.take.review(70, 1000, keep, [] { return true; });
        QCOMPARE(frames.size(), 131U);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            QCOMPARE(frames[i].time, run.stepped[70 + i].time);
            QVERIFY(worstDistance(frames[i], run.stepped[70 + i]) < 0.001);
        }
        frames.clear();
        run.take.review(70, 200, keep, [&] { return frames.size() < 5; });
        QCOMPARE(frames.size(), 5U);
    }

    void aLargeCrowdComesBackWhole() {
        Scene scene;
        scene.actors = {{1, "Crowd", Crowd{rectangle({{0, 0}, {60, 60}}), 3000}}};
        const Simulation simulation(scene);
        const Frame shown = Take(simulation).frameAt(0);
        QCOMPARE(shown.poses.size(), 3000U);
        QVERIFY(worstDistance(shown, simulation.frame()) < 0.001);
    }

    void aLargeCrowdIsKeptAtKeySteps() {
        Simulation simulation(plaza(1100).scene);
        Take take(simulation);
        Meter live(simulation.scene());
        std::vector<Frame> exact;
        take.advance(simulation, [&] {
            live.add(exact.emplace_back(simulation.frame()));
            return simulation.steps() < 63;
        });
        QCOMPARE(take.steps(), 63);
        QVERIFY(worstDistance(take.frameAt(infinity), exact.back()) < 0.001);
        QVERIFY(worstDistance(take.frameAt(exact[47].time), exact[47]) < 0.05);

        Meter reviewing(simulation.scene());
        std::vector<Frame> kept;
        take.review(
            0, 63, [&](const Frame& frame) { reviewing.add(kept.emplace_back(frame)); }, [] { return true; });
        QCOMPARE(kept.size(), exact.size());
        for (std::size_t step = 0; step < kept.size(); ++step) {
            QCOMPARE(isBare(kept[step]), step % stepsBetweenKeys != 0 && step != 63);
            QVERIFY(kept[step].time == exact[step].time && kept[step].impacts == exact[step].impacts);
        }
        QCOMPARE(reviewing.measures().impactsBySecond, live.measures().impactsBySecond);
        QCOMPARE(reviewing.measures().outcomes.arrivals.size(), live.measures().outcomes.arrivals.size());

        QVERIFY(take.rewind(47).frame().poses == exact[47].poses);
        QVERIFY(take.steps() == 47 && worstDistance(take.frameAt(infinity), exact[47]) < 0.001);
    }

    void manyBallsAreKeptAtEveryStep() {
        Sketch sketch;
        sketch.area(box(0, 0, 22, 22));
        sketch.add(Crowd{.region = box(0, 0, 22, 22), .count = 1100, .mix = {{"ball"}}});
        Simulation simulation(sketch.scene);
        Take take(simulation);
        take.advance(simulation, [&] { return simulation.steps() < 20; });
        const Frame exact = take.simulationAt(12).frame();
        QCOMPARE(exact.poses.size(), 1100U);
        QVERIFY(worstDistance(take.frameAt(exact.time), exact) < 0.001);
    }

    void aThinnedLargeCrowdIsMeasuredExactly() {
        Simulation simulation(plaza(1100).scene);
        Take take(simulation, 100'000);
        Meter live(simulation.scene());
        take.advance(simulation, [&] {
            if (simulation.steps() >= 5)
                live.add(simulation);
            return simulation.steps() < 63;
        });
        live.catchUp(simulation.frame());

        Meter reviewing(simulation.scene());
        Frame last;
        take.review(
            5, 63, [&](const Frame& frame) { reviewing.add(last = frame); }, [] { return true; });
        reviewing.catchUp(last);
        QVERIFY(last.poses == simulation.frame().poses);
        QVERIFY(reviewing.measures().outcomes.metres == live.measures().outcomes.metres);
    }

    void aShortWayBackIsNearACheckpoint() {
        History<int> history(10, Thinning::OldFirst);
        for (std::int64_t step = 0; step <= 12'000; step += 40) {
            history.add({step, {}, 1});
            QVERIFY(step < 200 || step - 100 - history.upTo(step - 100).step <= 600);
        }
        for (std::int64_t step = 0; step <= 12'000; ++step)
            QVERIFY(step - history.upTo(step).step <= 3200);
    }

    void aPackedFrameKeepsEveryPart() {
        Frame frame{.time = 2, .cast = {}, .poses = {}, .shutDoors = {7, 9}, .impacts = {{1e6, -2.5}}};
        for (std::uint32_t i = 0; i < activityCount; ++i)
            frame.poses.push_back({.member = i * i,
                                   .activity = static_cast<Activity>(i),
                                   .position = {},
                                   .velocity = {},
                                   .acceleration = {},
                                   .goal = ActorId{i / 2} << 40U,
                                   .walked = 100.123 * i,
                                   .injuries = static_cast<int>(i / 3 * 10),
                                   .arrived = i % 3 == 0});
        Frame kept = PackedFrame(frame).unpacked();
        QVERIFY(kept.shutDoors == frame.shutDoors && kept.impacts == frame.impacts);
        QCOMPARE(kept.poses.size(), frame.poses.size());
        for (std::size_t i = 0; i < activityCount; ++i) {
            QVERIFY(std::abs(kept.poses[i].walked - frame.poses[i].walked) < 0.0051);
            kept.poses[i].walked = frame.poses[i].walked;
        }
        QVERIFY(kept.poses == frame.poses);
    }

    void aBallBetweenKeptFramesStaysOffTheWalls() {
        // At 5 m/s between walls that its centre meets at x = 0 and x = 4.
        const auto ballAt = [](double time) {
            const double swing = std::remainder(5 * time, 8);
            const Pose ball{0, Activity::Flying, {std::abs(swing), time}, {std::copysign(5, swing), 1}, {}};
            return Frame{time, {}, {ball}};
        };
        for (const double gap : {0.05, 0.35, 0.7, 2.3})
            for (int tenth = 1; tenth < 300; ++tenth) {
                const double start = 0.013 * tenth;
                const double time = start + gap * (tenth % 10) / 10;
                const Frame shown = frameBetween(ballAt(start), ballAt(start + gap), time);
                const double x = shown.poses.at(0).position.x;
                QVERIFY(x > -0.05 && x < 4.05);
                QVERIFY(gap > 0.4 || worstDistance(shown, ballAt(time)) < 1e-6);
            }
    }

    void aTakeKnowsHowMuchMemoryItTakes() {
        if (heapInUse() == 0)
            QSKIP("only glibc's own allocator tells how much of the heap is in use");
        Scene scene = street();
        scene.actors[2].body = Crowd{
            .region = rectangle({{1e6 - 40, -20}, {1e6, 20}}), .count = 1000, .intent = {{StackEntry{{1}}}}};
        const Simulation simulation(scene);
        const std::size_t before = heapInUse();
        const Take take(simulation);
        QVERIFY(heapInUse() - before <= take.memoryInUse());
    }

    void replayCanBeCancelled() {
        int frames = 0;
        QVERIFY(!Watched(40).take.replay(0, 2, fps, [&](const Frame& /*frame*/) { return ++frames < 5; }));
        QCOMPARE(frames, 5);
    }

    void rewindingDropsMotionAndKeepsEdits() {
        Watched run(200);
        Simulation simulation = run.take.rewind(50);
        QCOMPARE(run.take.steps(), 50);
        QCOMPARE(simulation.steps(), 50);
        QVERIFY(simulation.scene() == run.simulation.scene());
        QVERIFY(run.take.simulationAt(49).frame().poses == run.stepped[49].poses);

        while (simulation.steps() < 200)
            run.take.step(simulation);
        QVERIFY(simulation.frame().poses != run.stepped[200].poses);
        QVERIFY(replayed(run.take, 0, 10).back().poses == simulation.frame().poses);
        QVERIFY(run.take.simulationAt(200).frame().poses == simulation.frame().poses);
    }

    void aSmallMemoryKeepsALikeness() {
        const Watched full(2000);
        const std::size_t memory = full.take.memoryInUse() / 4;
        const Watched run(2000, memory);
        QVERIFY(run.take.memoryInUse() <= memory);
        QCOMPARE(run.take.steps(), 2000);

        const Watched tight(400, 100'000); // nearly half of it is for frames
        double worst = 0;
        for (const Frame& exact : tight.stepped)
            worst = std::max(worst, worstDistance(tight.take.frameAt(exact.time), exact));
        VERIFY_BETWEEN(worst, 0.001, 0.1);
    }

    void othersReadWhileItGrows() {
        Simulation simulation(street());
        Take take(simulation, 100'000);
        std::atomic<bool> done = false;
        std::vector<Frame> seen;
        std::thread reader([&] {
            do {
                const double end = take.frameAt(take.duration()).time;
                seen.push_back(replayed(take, end, end).at(0));
            } while (!done);
        });
        std::vector<Frame> exact{simulation.frame()};
        while (simulation.steps() < 400) {
            take.step(simulation);
            exact.push_back(simulation.frame());
        }
        done = true;
        reader.join();
        for (const Frame& frame : seen)
            QVERIFY(frame.poses == exact[std::lround(frame.time * Simulation::stepsPerSecond)].poses);
    }
};

QTEST_APPLESS_MAIN(TakeTest)
#include "take_test.moc"
