// Clips give a person their style, and leave them their feet.

#include "core/animation/repertoire.h"
#include "tests/core/animation/filming.h"
#include "tests/support/assertions.h"

#include <QTest>

using namespace throng;
using namespace throng::animation;

namespace {

Recording recordingOf(int frames, const std::function<void(double, HumanPose&)>& move) {
    Recording recording{std::vector<HumanPose>(frames), Humanoid(*roleOf("Ada").figure).proportions()};
    for (int frame = 0; frame < frames; ++frame)
        move(frame / Recording::fps, recording.poses[frame]);
    return recording;
}

void turnArm(HumanPose& pose, int side, Quat turn) {
    for (const Bone bone : {LeftUpperArm, LeftLowerArm, LeftHand})
        pose.turns[onSide(bone, side)] = turn;
}

/// A stride a second, in which each arm goes with its own leg, as Throng's never do.
Clip amble(int frames, double start = 0, float heading = 0) {
    return strideOf(recordingOf(frames,
                                [&](double time, HumanPose& pose) {
                                    for (int side = 0; side < 2; ++side) {
                                        const Quat swing = pitchBy(-0.4 * signOf(side) *
                                                                   directionAt(2 * pi * (time + start)).x);
                                        pose.turns[onSide(LeftUpperLeg, side)] =
                                            pose.turns[onSide(LeftLowerLeg, side)] = swing;
                                        turnArm(pose, side, swing);
                                    }
                                    for (Quat& turn : pose.turns)
                                        turn = yawBy(heading) * turn;
                                }))
        .value();
}

/// It holds the left arm out by so many radians, and drifts, so that its end does not meet its start.
Clip holding(float radians, bool isSeated = false) {
    return loopOf(recordingOf(70,
                              [&](double time, HumanPose& pose) {
                                  pose.pelvis.x = 0.05 * time;
                                  turnArm(pose, 0, rollBy(radians));
                                  turnArm(pose, 1, pitchBy(-0.2 * time));
                              }),
                  isSeated);
}

Repertoire everyState() {
    Repertoire repertoire{.leg = 0.85};
    repertoire.of(ClipState::Walk) = {{amble(31)}};
    repertoire.of(ClipState::Run) = {{amble(31)}};
    repertoire.of(ClipState::Idle) = {{holding(0.4)}};
    repertoire.of(ClipState::Queue) = {{holding(0.8)}};
    repertoire.of(ClipState::Talk) = {{holding(1.2)}};
    repertoire.of(ClipState::Sit) = {{holding(1.6, true)}};
    return repertoire;
}

Role playing(const Repertoire& repertoire, const std::string& name = "Ada") {
    Role role = roleOf(name);
    role.styling = stylingOf(std::make_shared<Repertoire>(repertoire), role.seed);
    return role;
}

double armOutAt(const Role& role, Animator& animator, double time) {
    const HumanPose pose = Humanoid(*role.figure).read(animator.poseAt(time).joints);
    const Vec3 arm = inverse(pose.turns[Chest]) * pose.turns[LeftUpperArm] * -upward;
    return std::atan2(arm.x, std::copysign(std::hypot(arm.y, arm.z), -arm.y));
}

/// Through all the states, some for only a moment.
Walk busyDay() {
    Stroll stroll(level);
    stroll.stand(3).go(4, {1.3, 0}, 0).go(3, {3.5, 0}, 0).go(3, {0, 1}, 90).go(2, {0, -0.5}, 90);
    for (int turn = 0; turn < 4; ++turn)
        stroll.stand(0.15 + turn, Activity::Queueing).go(0.3 * turn + 0.1, {0, 0.5}, 90);
    stroll.stand(6).stand(8, Activity::Seated).stand(4);
    for (std::size_t step = 0; step < stroll.samples.size(); ++step)
        stroll.samples[step].speaks = step % 130 > 100;
    return stroll.samples;
}

} // namespace

class ClipsTest : public QObject {
    Q_OBJECT

private slots:
    void aWalkKeepsTimeWithTheFeetHoweverItWasCut() {
        for (const Clip& clip : {amble(31), amble(30, 0.3, 2), amble(31, 0.76, -3), amble(100, 0.6, 1)})
            for (const double speed : {1.0, 1.7, 3.5}) {
                VERIFY_NEAR(clip.seconds(), 1, 0.04);
                Repertoire repertoire;
                repertoire.of(speed < 2 ? ClipState::Walk : ClipState::Run) = {{clip}};
                const Film film(Stroll(level).go(8, {speed, 0}, 0).samples, playing(repertoire));
                double both = 0;
                Vec2 each;
                for (const auto& joints : std::span(film.joints).subspan(60)) {
                    const double hands = joints[LeftHand].plan.x - joints[RightHand].plan.x;
                    const double feet = joints[LeftFoot].plan.x - joints[RightFoot].plan.x;
                    both += hands * feet;
                    each += {hands * hands, feet * feet};
                }
                VERIFY_BETWEEN(both / std::sqrt(each.x * each.y), 0.93, 1);
            }
    }

    void eachStateHasItsClip() {
        const Role role = playing(everyState());
        for (const auto& [sample, radians] : {std::pair{PathSample{}, 0.4},
                                              {{.position = {}, .activity = Activity::Queueing}, 0.8},
                                              {{.position = {}, .speaks = true}, 1.2},
                                              {{.position = {}, .activity = Activity::Seated}, 1.6}})
            VERIFY_NEAR(armOutAt(role, *animatorOn({sample}, role), 5), radians, 0.05);
    }

    void weightsHold() {
        Repertoire repertoire;
        repertoire.of(ClipState::Idle) = {{holding(0.4), 3}, {holding(1.2), 1}};
        double first = 0;
        for (int person = 0; person < 100; ++person) {
            const Role role = playing(repertoire, std::to_string(person));
            const auto animator = animatorOn({{}}, role);
            for (const double time : {0, 20, 40, 60})
                first += armOutAt(role, *animator, time) < 0.8 ? 1 : 0;
        }
        VERIFY_NEAR(first / 400, 0.75, 0.06);
    }

    void theFeetStayAndNothingPops() {
        Repertoire repertoire = everyState();
        repertoire.of(ClipState::Idle).push_back({holding(1.5)});
        for (const char* name : {"Ada", "Bo", "Cy"}) {
            const Film plain(busyDay(), roleOf(name));
            const Film film(busyDay(), playing(repertoire, name));
            VERIFY_BETWEEN(film.slide, 0, 0.01);
            VERIFY_BETWEEN(film.sinking, 0, plain.sinking + 0.002);
            for (const Bone bone : {Hips, Head, LeftHand, RightHand})
                VERIFY_BETWEEN(film.greatestJolt(bone), 0, std::max(1.5 * plain.greatestJolt(bone), 45.0));
        }
    }

    void aStateWithNoClipKeepsItsOwnMotion() {
        Repertoire repertoire;
        repertoire.of(ClipState::Sit) = {{holding(1.6, true)}};
        const Walk path = Stroll(level).go(3, {1.3, 0}, 0).stand(2).samples;
        const Film plain(path, roleOf("Ada"));
        const Film film(path, playing(repertoire));
        const auto gap = [&](std::size_t frame) {
            return distance(film.joints[frame][LeftHand], plain.joints[frame][LeftHand]);
        };
        VERIFY_BETWEEN(film.rangeOf(gap).second, 0, 1e-4);
    }

    void aPoseStillDependsOnThePathAlone() {
        const Walk path = busyDay();
        const Role role = playing(everyState());
        const auto whole = animatorOn(path, role);
        whole->poseAt(45);
        const auto streaming = makeAnimator(role, level);
        for (std::size_t step = 0; step < path.size(); ++step) {
            streaming->add(path[step]);
            if (const double time = static_cast<double>(step) / samplesPerSecond - foresight; time > 0) {
                streaming->forgetBefore(time);
                QVERIFY2(streaming->poseAt(time).joints == whole->poseAt(time).joints,
                         qPrintable(QString::number(time)));
            }
        }
    }
};

QTEST_GUILESS_MAIN(ClipsTest)
#include "clips_test.moc"
