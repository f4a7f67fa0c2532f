#include "core/scene/random_stream.h"
#include "tests/core/animation/filming.h"
#include "tests/support/assertions.h"

using namespace throng;
using namespace throng::animation;

#define VERIFY_PLANTED(film)                                                                                 \
    VERIFY_BETWEEN((film).slide, 0, 0.01);                                                                   \
    VERIFY_BETWEEN((film).sinking, 0, 0.004)

namespace {

Walk straightOn(double speed, double seconds = 12) {
    return Stroll(level).go(seconds, {speed, 0}, 0).samples;
}

/// Starts, stops, turns, sidesteps and steps back, as in a jam.
Walk milling(std::uint64_t seed, double topSpeed = 1.5) {
    RandomStream random(seed);
    Stroll stroll(level);
    for (int stretch = 0; stretch < 20; ++stretch) {
        const double heading = stroll.samples.back().heading + random.uniform(-170, 170);
        const double choice = random.uniform();
        const Vec2 velocity = choice < 0.25 ? Vec2{}
                              : choice < 0.55
                                  ? directionAt(random.uniform(-pi, pi)) * random.uniform(0, 0.6)
                                  : directionAt(toRadians(heading)) * random.uniform(0.2, topSpeed);
        stroll.go(random.uniform(0.4, 2.5), velocity, heading);
    }
    return stroll.samples;
}

std::pair<double, double> hipHeights(const Film& film, double from = 0) {
    return film.rangeOf([&](std::size_t frame) { return film.joints[frame][Hips].z; }, from);
}

} // namespace

class GaitTest : public QObject {
    Q_OBJECT

private slots:
    void aWalkIsAsMeasured() {
        // Winiarski et al. (2019), and Orendurff et al. (2004).
        for (const auto& [speed, cadence] : {std::pair{1.04, 101}, {1.32, 116}, {1.62, 128}})
            for (const char* name : {"Ada", "Ben", "Cy", "Di"}) {
                const Film film(straightOn(speed), roleOf(name));
                VERIFY_PLANTED(film);
                QCOMPARE(film.airborne, 0.0);
                VERIFY_NEAR(film.stepsAMinute(3), cadence, 0.08 * cadence);
                const auto [lowest, highest] = hipHeights(film, 3);
                VERIFY_BETWEEN(highest - lowest, 0.021, 0.055);
                const auto [least, most] =
                    film.rangeOf([&](std::size_t frame) { return film.knee(frame, 0); }, 3);
                VERIFY_BETWEEN(least, 3, 13);
                VERIFY_BETWEEN(most, 55, 70);
            }
    }

    void runnersLeaveTheGround() {
        for (const double speed : {3, 4, 6}) {
            const Film film(straightOn(speed), roleOf("Ada"));
            VERIFY_PLANTED(film);
            VERIFY_BETWEEN(film.airborne, 0.13, 0.6);
            VERIFY_BETWEEN(film.stepsAMinute(4), 155, 215);
            VERIFY_BETWEEN(film.greatestJolt(Hips), 0, 25);
        }
    }

    void aRunnerStopsWithoutALunge() {
        for (const char* name : {"Ada", "Ben", "Cy", "Di"}) {
            Walk path = straightOn(4, 4);
            for (int step = 0; step < 40; ++step)
                path.push_back({path.back().position + Vec2{4 * decay(0.15 * step) / samplesPerSecond, 0}});
            const auto [lowest, highest] = hipHeights(Film(path, roleOf(name)), 3);
            VERIFY_BETWEEN(highest - lowest, 0, 0.15);
        }
    }

    void childrenAndTheOldTakeShorterSteps() {
        const auto cadenceOf = [](const char* kind) {
            return Film(straightOn(1.1), roleOf("Ada", kind)).stepsAMinute(3);
        };
        VERIFY_BETWEEN(cadenceOf("child") / cadenceOf("person"), 1.15, 1.5);
        VERIFY_BETWEEN(cadenceOf("elderly") / cadenceOf("person"), 1.05, 1.25);
    }

    void feetHoldWhateverThePath() {
        for (std::uint64_t seed = 0; seed < 24; ++seed) {
            const Role role = roleOf(std::to_string(seed), std::array{"adult", "child", "elderly"}[seed % 3]);
            const Film film(milling(seed, 1.4 * role.scale), role);
            const auto [lowest, highest] = hipHeights(film);
            const double gap = film.rangeOf([&](std::size_t i) {
                                       return distance(film.joints[i][LeftFoot], film.joints[i][RightFoot]);
                                   })
                                   .first;
            VERIFY_PLANTED(film);
            VERIFY_BETWEEN(film.fastestKnee(), 0, 700);
            VERIFY_BETWEEN((highest - lowest) / role.scale, 0, 0.16);
            VERIFY_BETWEEN(film.greatestJolt(Hips), 0, 25);
            VERIFY_BETWEEN(gap / role.scale, 0.07, 1);
        }
    }

    void aTurnOnTheSpotIsStepped() {
        const Film film(Stroll(level).stand(1).go(4, {}, 179).samples, roleOf("Ada"));
        VERIFY_PLANTED(film);
        VERIFY_BETWEEN(film.footfalls.size(), 3, 6);
        for (const Footfall& footfall : std::span(film.footfalls).last(2))
            VERIFY_BETWEEN(std::abs(footfall.heading), 150, 180);
    }

    void thoseWhoStandMoveButTakeNoStep() {
        const Film film(Stroll(level).stand(30).samples, roleOf("Ada"));
        QVERIFY(film.footfalls.empty());
        VERIFY_BETWEEN(film.slide, 0, 1e-4);
        const auto [right, left] =
            film.rangeOf([&](std::size_t frame) { return film.joints[frame][Hips].plan.y; });
        VERIFY_BETWEEN(left - right, 0.03, 0.08);
    }

    void feetLandOnOneTreadAfterAnother() {
        for (const double going : {0.25, 0.29, 0.34})
            for (const double speed : {0.45, 0.6, -0.6, -0.72}) {
                Incline stair;
                stair.steps = 20;
                stair.run = 20 * going;
                const double heading = speed > 0 ? 0 : 180;
                const Walk path = stair.strollFrom(speed > 0 ? -2 : stair.run + 2, heading)
                                      .go(11 / std::abs(speed), {speed, 0}, heading)
                                      .samples;
                const Film film(path, roleOf("Ada"), stair);
                VERIFY_BETWEEN(film.slide, 0, 0.01);
                VERIFY_BETWEEN(film.sinking, 0, 0.005);
                VERIFY_BETWEEN(film.greatestJolt(Hips), 0, 25);
                QCOMPARE(
                    std::ranges::count_if(film.footfalls,
                                          [](const Footfall& step) { return step.z > 0.1 && step.z < 3.3; }),
                    19);
            }
    }

    void feetLieOnASlope() {
        Incline ramp;
        ramp.rise = 1.2;
        for (const double heading : {0, 180, 50}) {
            const Film film(ramp.strollFrom(heading == 180 ? 8 : -2, heading)
                                .go(12, directionAt(toRadians(heading)) * 1.1, heading)
                                .samples,
                            roleOf("Ada"), ramp);
            VERIFY_BETWEEN(film.slide, 0, 0.01);
            VERIFY_BETWEEN(film.sinking, 0, 0.015);
            VERIFY_BETWEEN(film.airborne, 0, 0.01);
        }
    }

    void anEscalatorCarriesTheFeet() {
        Incline escalator;
        escalator.belt = 0.43;
        const Walk path = escalator.strollFrom(-2, 0)
                              .go(2.3, {1, 0}, 0)
                              .stand(11.5, Activity::Standing)
                              .go(4, {1, 0}, 0)
                              .samples;
        const Film film(path, roleOf("Ada"), escalator);
        VERIFY_BETWEEN(film.slide, 0, 0.015);
        VERIFY_BETWEEN(film.sinking, 0, 0.06);
        QVERIFY(std::ranges::none_of(
            film.footfalls, [](const Footfall& step) { return step.time > 4.5 && step.time < 13.5; }));
        VERIFY_NEAR(film.joints[270][LeftFoot].z,
                    escalator.evenHeightAt(film.joints[270][LeftFoot].plan) + 0.18, 0.015);
        VERIFY_BETWEEN(film.greatestJolt(Hips), 0, 25);
    }

    void nobodyCrouchesToBoardAnEscalator() {
        Incline escalator;
        escalator.belt = 0.43;
        for (int start = 0; start < 12; ++start) {
            Stroll stroll = escalator.strollFrom(-2 - 0.1 * start, 0);
            while (stroll.samples.back().position.x < 0)
                stroll.go(0.05, {1.2, 0}, 0);
            const Film film(stroll.stand(3, Activity::Riding).samples, roleOf("Ada"), escalator);
            const auto overPath = [&](std::size_t frame) {
                return film.joints[frame][Hips].z - escalator.evenHeightAt(film.joints[frame][Hips].plan);
            };
            VERIFY_BETWEEN(overPath(0) - film.rangeOf(overPath).first, 0, 0.14);
        }
    }

    void theySitDownAndRise() {
        const Film film(
            Stroll(level).go(2, {1, 0}, 0).go(6, {}, 179, Activity::Seated).go(3, {-1, 0}, 179).samples,
            roleOf("Ada"));
        VERIFY_PLANTED(film);
        VERIFY_BETWEEN(film.greatestJolt(Head), 0, 20);
        VERIFY_BETWEEN(film.joints[180][Hips].z, 0.5, 0.6);
        VERIFY_NEAR(film.joints[180][Hips].plan.x, 2, 0.05);
        VERIFY_NEAR(film.knee(180, 0), 90, 12);
        VERIFY_BETWEEN(film.joints[240][Hips].z, 0.88, 1);
    }

    void theDeadFallAndLie() {
        for (const double speed : {0, 3})
            for (const char* name : {"Ada", "Ben", "Cy"}) {
                const Film film(Stroll(level).go(3, {speed, 0}, 0).stand(3, Activity::Dead).samples,
                                roleOf(name));
                VERIFY_BETWEEN(film.lastHeight, 0.15, 0.35);
                VERIFY_BETWEEN(film.sinking, 0, 0.09);
                const auto& last = film.joints.back();
                QCOMPARE(last[Head].plan.x > last[Hips].plan.x, speed > 0);
            }
    }

    void aJumpInThePathLeavesTheBodyWhole() {
        Walk path = straightOn(1.3, 8);
        for (PathSample& sample : std::span(path).subspan(80))
            sample.position += {500, -300};
        const Film film(path, roleOf("Ada"));
        VERIFY_BETWEEN(hipHeights(film).first, 0.6, 1);
        VERIFY_BETWEEN(hipHeights(film, 5.5).first, 0.88, 1);
    }

    void aPoseDependsOnThePathAlone() {
        for (const char* kind : {"adult", "bull", "bird"}) {
            Walk path = milling(3, 4);
            for (PathSample& sample : std::span(path).subspan(200, 100))
                sample.activity = Activity::Seated;
            const Role role = roleOf("Ada", kind);
            const auto whole = animatorOn(path, role);
            whole->poseAt(25);

            // This one hears of the path only just in time, forgets it at once, and is asked for fewer
            // frames.
            const auto streaming = makeAnimator(role, level);
            for (std::size_t step = 0; step < path.size(); ++step) {
                streaming->add(path[step]);
                if (const double time = static_cast<double>(step) / samplesPerSecond - foresight;
                    time > 0 && step % 3 == 0) {
                    streaming->forgetBefore(time);
                    QVERIFY2(streaming->poseAt(time).joints == whole->poseAt(time).joints,
                             qPrintable(QString("%1 at %2").arg(kind).arg(time)));
                }
            }
        }
    }

    void oneSampleIsEnough() {
        for (const char* kind : {"adult", "bull", "bird"}) {
            const Film film({{.position = {5'334'000.5, 2}}}, roleOf("Ada", kind));
            VERIFY_NEAR(film.joints[0][0].plan.x, 5'334'000.5, 0.06);
            VERIFY_BETWEEN(film.joints[0][0].z, 0.8, 1.7);
        }
    }

    void aStylingMovesTheArmsAndLeavesTheFeet() {
        Role role = roleOf("Ada");
        double strides = 0;
        role.styling = [&](const Beat& beat, HumanPose& pose) {
            strides = beat.strides;
            pose.pelvis.y += 0.03;
            pose.turns[LeftUpperArm] = pose.turns[LeftLowerArm] = rollBy(3);
        };
        const Film film(straightOn(1.3), role);
        VERIFY_PLANTED(film);
        VERIFY_BETWEEN(film.joints.back()[LeftHand].z, 1.8, 2.1);
        VERIFY_NEAR(strides, film.footfalls.size() / 2.0, 1.5);
    }

    void bullsWalkTrotAndGallopOnPlantedHooves() {
        for (const double speed : {1.2, 3.0, 7.0}) {
            const Film film(Stroll(level).go(8, {speed, 0}, 0).go(4, {0, speed / 2}, 90).stand(3).samples,
                            roleOf("Ada", "bull"));
            VERIFY_BETWEEN(film.slide, 0, 0.03);
            VERIFY_BETWEEN(film.sinking, 0, 0.01);

            // How long after the left hind hoof the right fore one lands, and the right hind one, in strides.
            const auto landing = [&](int hoof, double after) {
                return std::ranges::find_if(
                           film.footfalls,
                           [&](const Footfall& step) { return step.foot == hoof && step.time > after; })
                    ->time;
            };
            const double start = landing(2, 5);
            const double stride = landing(2, start) - start;
            VERIFY_NEAR((landing(1, start - 0.1) - start) / stride,
                        speed < 2   ? 0.75
                        : speed < 4 ? 0
                                    : 0.62,
                        0.1);
            VERIFY_NEAR((landing(3, start) - start) / stride, speed < 4 ? 0.5 : 0.14, 0.1);
        }
    }

    void aBullThatBouncesOffSomeoneDoesNotJolt() {
        Walk path = Stroll(level).go(5, {7, 0}, 0).samples;
        for (int step = 0; step < 60;
             ++step) { // as in a run, it flies back at once and spins to face that way
            PathSample next = path.back();
            next.position += Vec2{-2, 1.5} / samplesPerSecond;
            next.heading = std::min(next.heading + 24, 143.0);
            path.push_back(next);
        }
        const Film film(path, roleOf("Ada", "bull"));
        VERIFY_BETWEEN(film.greatestJolt(0), 0, 35);
        VERIFY_BETWEEN(film.greatestJolt(2), 0, 70);
        VERIFY_BETWEEN(film.slide, 0, 0.03);
    }

    void birdsBeatTheirWings() {
        const Film film(straightOn(5, 6), roleOf("Ada", "bird"));
        const auto lift = [&](std::size_t frame) {
            return film.joints[frame].back().z - film.joints[frame].front().z;
        };
        int beats = 0;
        for (std::size_t frame = 1; frame < film.joints.size(); ++frame)
            beats += lift(frame) < 0 && lift(frame - 1) >= 0 ? 1 : 0;
        VERIFY_BETWEEN(beats, 12, 30);
    }
};

QTEST_APPLESS_MAIN(GaitTest)
#include "gait_test.moc"
