// A character's clips, from its own file and from others.

#include "core/formats/rigs/rig.h"
#include "core/formats/scene_file.h"
#include "core/scene/clip_states.h"
#include "geometry/portable_math.h"
#include "tests/support/assertions.h"
#include "tests/support/wardrobe.h"

#include <QTest>

using namespace throng;
using namespace throng::animation;

namespace {

/// A T-pose in centimetres with z up and names that tell nothing, which faces -y. It takes three strides
/// round a bend. It leans by 10 degrees and swings its lowered arms by 40, which needs the right order of the
/// channels.
std::string bvhOfWalk(double legSwing = 25) {
    const auto joint = [](const QString& name, const QString& offset, const QString& inner) {
        return QString("JOINT %1 { OFFSET %2 CHANNELS 3 Zrotation Xrotation Yrotation\n%3 }\n")
            .arg(name, offset, inner);
    };
    const auto end = [](const QString& offset) { return QString("End Site { OFFSET %1 }\n").arg(offset); };
    QString legs;
    QString arms;
    for (const int sign : {1, -1}) {
        const QString side = sign > 0 ? "p" : "q";
        const auto out = [&](int x, int z = 0) { return QString("%1 0 %2").arg(sign * x).arg(z); };
        legs += joint(side + "1", out(9, -4),
                      joint(side + "2", "0 0 -42",
                            joint(side + "3", "0 0 -42", joint(side + "4", "0 -13 -7", end("0 -6 0")))));
        arms += joint(side + "5", out(18, 15),
                      joint(side + "6", out(28), joint(side + "7", out(26), end(out(9)))));
    }
    QString text =
        "HIERARCHY\nROOT r { OFFSET 0 0 95 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
        "Yrotation\n" +
        legs +
        joint("s1", "0 0 10",
              joint("s2", "0 0 20", arms + joint("s3", "0 0 20", joint("s4", "0 0 10", end("0 0 18"))))) +
        "}\nMOTION\nFrames: 150\nFrame Time: 0.025\n";
    for (int frame = 0; frame < 150; ++frame) {
        const double swing = directionAt(frame * 2 * pi / 50 + 1).y; // of the left leg, backward
        text += QString("0 %1 95 %2 10 0 ").arg(-3 * frame).arg(70 + 0.3 * frame);
        for (const int sign : {1, -1})
            text += QString("0 %1 0 ").arg(sign * legSwing * swing) + QString("0 0 0 ").repeated(3);
        text += QString("0 0 0 ").repeated(2);
        for (const int sign : {1, -1})
            text +=
                QString("0 %1 %2 ").arg(-sign * 40 * swing).arg(sign * 90) + QString("0 0 0 ").repeated(2);
        text += "0 0 0 0 0 0\n";
    }
    return text.toStdString();
}

/// In tenths of a radian, at the start of each clip of a state.
std::vector<int> tenthsOfNod(const LoadedCharacter& loaded, ClipState state) {
    std::vector<int> nods;
    for (const WeightedClip& each : loaded.repertoire.of(state))
        nods.push_back(
            static_cast<int>(std::lround(10 * std::asin((each.clip.at(0).trunk[Head] * upward).z))));
    return nods;
}

QString statesOf(const std::vector<std::string>& names) {
    QStringList found;
    for (const ClipChoice& choice : rigs::clipsByName(names))
        found.append(QString::fromStdString(std::string(wordFor(choice.state)) + '=' + choice.clip));
    return found.join(' ');
}

} // namespace

class ClipFilesTest : public QObject {
    Q_OBJECT

private slots:
    void onlyPlainNamesTellAState() {
        QCOMPARE(statesOf({"Sitting_Idle_Loop", "Pistol_Idle", "Idle_Talking", "Armature|WalkCycle",
                           "Sitting_Enter", "Jog_Fwd", "idle.001", "Sitting_Talking", "Walk_Back",
                           "mixamo.com", "", "IdleToWalk"}),
                 "walk=Armature|WalkCycle run=Jog_Fwd idle=idle.001 talk=Idle_Talking sit=Sitting_Idle_Loop");
        QCOMPARE(statesOf({"Knight_Walk", "Knight_Idle", "Knight_Death"}),
                 "walk=Knight_Walk idle=Knight_Idle");
    }

    void aListReplacesTheNamesOfItsStateAlone() {
        for (const Quat turn : {Quat{}, pitchBy(pi / 2) * yawBy(pi)}) {
            Wardrobe wardrobe({.scale = 100, .turn = turn, .clips = {"Walk", "Idle", "Rig|Strut", "Run"}});
            QCOMPARE(tenthsOfNod(wardrobe.load(), ClipState::Walk), std::vector{1});
            wardrobe.character.clips = {
                {ClipState::Walk, "Strut"}, {ClipState::Walk, "Run"}, noClipFor(ClipState::Run)};
            const LoadedCharacter loaded = wardrobe.load();
            QCOMPARE(tenthsOfNod(loaded, ClipState::Walk), (std::vector{3, 4}));
            QCOMPARE(tenthsOfNod(loaded, ClipState::Idle), std::vector{2});
            QVERIFY(loaded.repertoire.of(ClipState::Run).empty());
            QCOMPARE(wardrobe.problems(), "");
        }
    }

    void aClipComesFromAnotherRig() {
        const Wardrobe other(
            {.names = {"a", "b", "c"}, .scale = 0.01, .turn = yawBy(pi / 2), .clips = {"One", "Two"}});
        Wardrobe wardrobe;
        wardrobe.character.clips = {{ClipState::Talk, "Two", other / "own/rig.gltf"}};
        QCOMPARE(wardrobe.problems(), "");
        QCOMPARE(tenthsOfNod(wardrobe.load(), ClipState::Talk), std::vector{2});
    }

    void aStrideIsCutFromALongBvh() {
        Wardrobe wardrobe;
        wardrobe.write("own/walk.bvh", "\xef\xbb\xbf" + bvhOfWalk());
        wardrobe.character.clips = {{ClipState::Walk, "", "walk.bvh"}};
        QCOMPARE(wardrobe.problems(), "");
        const Clip clip = wardrobe.load().repertoire.of(ClipState::Walk).at(0).clip;
        VERIFY_NEAR(clip.seconds(), 1.25, 0.04);
        for (int side = 0; side < 2; ++side) { // the left foot is ahead, so the left arm is behind
            const Posture posture = clip.at(0);
            const Vec3 arm = posture.trunk[Chest] * posture.arms[side][0] * posture.arms[side][1] * -upward;
            VERIFY_NEAR(arm.z, std::sin(toRadians(-40 * signOf(side) - 10)), 0.04);
            VERIFY_BETWEEN(signOf(side) * arm.x, -0.02, 0.25);
        }
    }

    void eachBadClipHasItsCauseAndTheCharacterStays() {
        Wardrobe wardrobe({.clips = {"Idle", "Strut"}});
        const std::string walk = bvhOfWalk();
        const auto changed = [&](const char* from, const char* to) {
            return QString::fromStdString(walk).replace(from, to).toStdString();
        };
        const std::vector<std::pair<std::string, const char*>> files{
            {"", "the file is empty"},
            {"solid cube", "it is no BVH, FBX, glTF or GLB file"},
            {walk.substr(0, walk.size() / 2), "cut off"},
            {changed("Frames: 150", "Frames: 2000000000"), "cut off"},
            {changed("Time: 0.025", "Time: 25"), "600 s at most"},
            {changed("0 0 -42", "0 0 0"), "humanoid"},
            {bvhOfWalk(0), "take no steps"},
            {textOf(gltfOf(model(), {}).first), "the file has no clips"}};
        const auto faultOf = [&](const std::string& clip, const std::string& file) {
            wardrobe.character.clips = {{ClipState::Walk, clip, file}};
            return wardrobe.load().repertoire.of(ClipState::Idle).size() == 1 ? wardrobe.problems()
                                                                              : "no idle";
        };
        for (const auto& [content, cause] : files) {
            wardrobe.write("own/bad.bvh", content);
            QVERIFY2(faultOf("", "bad.bvh").contains(cause),
                     qPrintable(cause + (": " + faultOf("", "bad.bvh"))));
        }
        QCOMPARE(faultOf("", "lost.fbx"),
                 R"(character "own" (own/rig.gltf) lacks a clip, the first in lost.fbx for )"
                 R"("walk": the file is missing)");
        QVERIFY(faultOf("Strutt", "").contains(R"(did you mean "Strut")"));
    }

    void aWrongListNamesItsPlace() {
        const auto faultOf = [](const std::string& clips) -> QString {
            try {
                const LoadedScene loaded = parseScene(
                    R"({"format": "throng-scene", "version": 1, "characters": [{"name": "a", "file": "a.glb",)"
                    R"("clips": )" +
                    clips + "}]}");
                return loaded.warnings.at(0).message.c_str();
            } catch (const InputError& error) {
                return error.what();
            }
        };
        for (const auto& [clips, cause] : {std::pair{R"({"wakl": []})", R"("walk")"},
                                           {R"({"walk": "Walk"})", "list"},
                                           {R"({"walk": [{"weight": -1}]})", "weight"}})
            QVERIFY2(faultOf(clips).contains(cause), qPrintable(faultOf(clips)));
    }
};

QTEST_GUILESS_MAIN(ClipFilesTest)
#include "clip_files_test.moc"
