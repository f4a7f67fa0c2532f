#include "core/animation/attention.h"
#include "core/scene/random_stream.h"
#include "tests/core/animation/filming.h"
#include "tests/support/assertions.h"

#include <set>

using namespace throng;
using namespace throng::animation;

namespace {

std::size_t trianglesOf(const Figure& figure) {
    std::size_t corners = 0;
    for (const SkinnedMesh& mesh : figure.meshes)
        corners += mesh.indices.size();
    return corners / 3;
}

/// The same skin on a rig as others make them: it rests with its arms out, its joints have axes of their own,
/// its left shoulder is no bone, and its left foot hangs from a root.
Figure rerigged(const Figure& plain) {
    JointPose spread = restPoseOf(plain.joints);
    spread[LeftUpperArm].rotation = rollBy(pi / 2);
    spread[RightUpperArm].rotation = rollBy(-pi / 2);
    std::vector<Transform> placed = inFigureSpace(plain.joints, spread);
    const std::vector<Vec3> points = skinned(plain, spread);

    constexpr int added = 1;
    Figure figure = plain;
    figure.joints.insert(figure.joints.begin(), {"root"});
    placed.insert(placed.begin(), Transform{});
    RandomStream random(1);
    for (std::size_t i = 0; i < placed.size(); ++i) {
        Joint& joint = figure.joints[i];
        placed[i].rotation = yawBy(random.uniform(-3, 3)) * pitchBy(random.uniform(-3, 3));
        if (i > 0)
            joint.parent = i == LeftFoot + added ? 0 : joint.parent + added;
        joint.rest = i > 0 ? inverse(placed[joint.parent]) * placed[i] : placed[i];
    }
    for (int& joint : figure.bones)
        joint += added;
    figure.bones[LeftShoulder] = noJoint;
    auto point = points.begin();
    for (SkinnedMesh& mesh : figure.meshes)
        for (Vertex& vertex : mesh.vertices) {
            vertex.position = *point++;
            for (std::uint16_t& joint : vertex.joints)
                joint += added;
        }
    return figure;
}

Frame frameOf(const std::vector<Pose>& poses, const std::string& group = {}) {
    Cast cast;
    for (const Pose& pose : poses)
        cast.add({.name = std::to_string(pose.member), .colour = {}, .group = group});
    return {0, std::make_shared<const Cast>(std::move(cast)), poses};
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void peopleDifferAndKeepToTheirBudget() {
        std::set<const Figure*> builds;
        std::set<std::pair<const Figure*, std::vector<Colour>>> looks;
        for (int number = 0; number < 100; ++number) {
            const std::string name = "Crowd #" + std::to_string(number);
            const Role role = roleOf(name);
            builds.insert(role.figure.get());
            looks.emplace(role.figure.get(), role.tints);
            QCOMPARE(role.tints[0], Colour{0x0072b2});
            VERIFY_BETWEEN(role.scale * heightOf(*role.figure), 1.7, 1.8);
            VERIFY_BETWEEN(trianglesOf(*role.figure), 1300, 1650);
            VERIFY_BETWEEN(trianglesOf(*roleOf(name, "person", Detail::Far).figure), 250, 340);
            const Role child = roleOf(name, "child");
            VERIFY_BETWEEN(child.scale * heightOf(*child.figure), 1.1, 1.45);
        }
        QCOMPARE(builds.size(), 12U);
        VERIFY_BETWEEN(looks.size(), 95, 100);
    }

    void skinsFaceOutward() {
        for (const char* kind : {"person", "bull", "bird"})
            for (const Detail detail : {Detail::Near, Detail::Far}) {
                double volume = 0;
                for (const SkinnedMesh& mesh : roleOf("Ada", kind, detail).figure->meshes)
                    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                        const auto corner = [&](std::size_t n) {
                            return mesh.vertices[mesh.indices[i + n]].position;
                        };
                        volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
                    }
                VERIFY_BETWEEN(volume, 0.001, 1);
            }
    }

    void anotherRigTakesTheSamePose() {
        const Role plain = roleOf("Ada");
        const Role other = playedBy(plain, std::make_shared<Figure>(rerigged(*plain.figure)));
        const Walk path = Stroll(level).go(3, {1.3, 0}, 0).go(2, {0, 1}, 90).stand(2).samples;
        const Film expected(path, plain);
        const Film film(path, other);
        VERIFY_BETWEEN(film.slide, 0, 0.01);
        for (int bone = 0; bone < BoneCount; ++bone) {
            const auto miss = [&](std::size_t frame) {
                return distance(film.joints[frame][bone + 1], expected.joints[frame][bone]);
            };
            VERIFY_BETWEEN(film.rangeOf(miss).second, 0, 0.001);
        }
    }

    void aPoseReadsBack() {
        const Figure figure = rerigged(*roleOf("Ada").figure);
        const Humanoid humanoid(figure);
        RandomStream random(2);
        HumanPose pose{{0.1, 0.8, -0.2}};
        for (Quat& turn : pose.turns)
            turn = rollBy(random.uniform(-1, 1)) * yawBy(random.uniform(-2, 2));
        pose.turns[LeftShoulder] = pose.turns[Chest];
        JointPose joints = restPoseOf(figure.joints);
        humanoid.apply(pose, joints);
        const HumanPose read = humanoid.read(joints);
        VERIFY_BETWEEN(length(read.pelvis - pose.pelvis), 0, 1e-4);
        for (int bone = 0; bone < BoneCount; ++bone)
            VERIFY_NEAR(std::abs(dot(read.turns[bone], pose.turns[bone])), 1, 1e-3);
    }

    void aKnotSpeaksInTurnAndLooksAtTheSpeaker() {
        std::vector<Pose> poses;
        poses.reserve(3);
        for (std::uint32_t i = 0; i < 3; ++i)
            poses.push_back(
                {i, Activity::Waiting, directionAt(i * 2 * pi / 3) * 0.6, {}, {}, i * 120 + 180.0});
        Frame frame = frameOf(poses);
        std::set<std::size_t> speakers;
        int heeded = 0;
        for (int second = 0; second < 100; ++second) {
            frame.time = second;
            const std::vector<PathSample> samples = samplesOf(frame);
            QCOMPARE(std::ranges::count_if(samples, &PathSample::speaks), 1);
            const std::size_t speaker = std::ranges::find_if(samples, &PathSample::speaks) - samples.begin();
            speakers.insert(speaker);
            const PathSample& listener = samples[(speaker + 1) % 3];
            heeded +=
                listener.gaze && std::abs(*listener.gaze -
                                          toDegrees(angleOf(poses[speaker].position - listener.position))) < 3
                    ? 1
                    : 0;
        }
        QCOMPARE(speakers.size(), 3U);
        VERIFY_BETWEEN(heeded, 70, 97);
    }

    void strangersInALineDoNotTalk() {
        const Frame frame =
            frameOf({{0, Activity::Queueing, {0, 0}, {}, {}}, {1, Activity::Queueing, {0.7, 0}, {}, {}}});
        QVERIFY(std::ranges::none_of(samplesOf(frame), &PathSample::hasCompany));
    }

    void theHeadTurnsToWhomTheyLookAt() {
        Walk path = Stroll(level).stand(3).samples;
        for (PathSample& sample : path)
            sample.gaze = 50;
        const Role role = roleOf("Ada");
        const Vec3 nose =
            inFigureSpace(role.figure->joints, animatorOn(path, role)->poseAt(2).joints)[Head].rotation *
            forward;
        VERIFY_NEAR(toDegrees(angleOf({nose.z, nose.x})), 50, 6);
    }
};

QTEST_APPLESS_MAIN(FiguresTest)
#include "figures_test.moc"
