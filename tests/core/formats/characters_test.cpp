// Users' own characters.

#include "core/formats/export.h"
#include "core/formats/overwriting.h"
#include "core/formats/rigs/character_file.h"
#include "core/formats/rigs/rig.h"
#include "core/formats/rigs/troupe.h"
#include "core/recording/pinning.h"
#include "core/scene/crowd_members.h"
#include "tests/support/wardrobe.h"

#include <QBuffer>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <numbers>

using namespace throng;
using animation::Figure;
using animation::Quat;
using animation::Vec3;
using animation::Vertex;

namespace {

/// Of the middle bones, and then of one side's, where %1 is the side.
QStringList namesLike(const QString& bones, const QString& left, const QString& right) {
    const QStringList words = bones.split(',');
    QStringList names = words.first(animation::LeftShoulder);
    for (const QString& side : {left, right})
        for (const QString& word : words.sliced(animation::LeftShoulder))
            names.append(word.arg(side));
    return names;
}

std::string glbOf(const Figure& figure) {
    const auto [json, bytes] = gltfOf(figure, {.buffer = {}});
    std::string text = textOf(json);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    return "glTF" + word(2) + word(28 + text.size() + bytes.size()) + word(text.size()) + "JSON" + text +
           word(bytes.size()) + std::string("BIN\0", 4) + bytes;
}

/// How far the worst bone is from where the model has it.
float misfitOf(const Figure& figure) {
    const auto placesOf = [](const Figure& each) {
        const auto joints = inFigureSpace(each.joints, restPoseOf(each.joints));
        std::vector<Vec3> places;
        for (const int joint : each.bones)
            places.push_back(joint < 0 ? Vec3{9, 9, 9}
                                       : joints[joint].translation * (1.75F / heightOf(each)));
        return places;
    };
    const auto [found, wanted] = std::pair(placesOf(figure), placesOf(model()));
    float misfit = 0;
    for (std::size_t bone = 0; bone < found.size(); ++bone)
        misfit = std::max(misfit, length(found[bone] - wanted[bone]));
    return misfit;
}

std::string pictureAs(const char* format) {
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(Qt::red);
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data().toStdString();
}

Scene crowdScene(std::vector<CharacterShare> shares, int count) {
    Scene scene;
    const double side = std::sqrt(count);
    scene.actors = {{1, "Tour",
                     Crowd{.region = rectangle({{0, 0}, {side, side}}),
                           .count = count,
                           .characters = std::move(shares)}}};
    scene.settings.duration = 0.5;
    return scene;
}

std::unique_ptr<Take> takeOf(const Scene& scene) {
    Simulation simulation(scene);
    auto take = std::make_unique<Take>(simulation);
    while (!simulation.ending())
        take->step(simulation);
    return take;
}

} // namespace

#define VERIFY_SAYS(text, cause) QVERIFY2((text).contains(cause), qPrintable(text))

class CharactersTest : public QObject {
    Q_OBJECT

private slots:
    void bonesAreFoundWhateverTheNamesScaleAndFacing() {
        const std::vector<QStringList> namings{
            {},
            namesLike("m:Hips,m:Spine,m:Spine2,m:Neck,m:Head,m:%1Shoulder,m:%1Arm,m:%1ForeArm,m:%1Hand,m:%"
                      "1UpLeg,m:%1Leg,m:%1Foot,m:%1ToeBase",
                      "Left", "Right"),
            namesLike("pelvis,spine_01,spine_03,neck_01,head,clavicle_%1,upperarm_%1,lowerarm_%1,hand_%1,"
                      "thigh_%1,calf_%1,foot_%1,ball_%1",
                      "l", "r"),
            namesLike("DEF-spine,DEF-spine.001,DEF-spine.003,DEF-neck,DEF-head,DEF-shoulder.%1,DEF-upper_arm."
                      "%1,DEF-forearm.%1,DEF-hand.%1,DEF-thigh.%1,DEF-shin.%1,DEF-foot.%1,DEF-toe.%1",
                      "L", "R"),
            namesLike("J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_%1_Shoulder,"
                      "J_Bip_%1_UpperArm,J_Bip_%1_LowerArm,J_Bip_%1_Hand,J_Bip_%1_UpperLeg,J_Bip_%1_LowerLeg,"
                      "J_Bip_%1_Foot,J_Bip_%1_ToeBase",
                      "L", "R"),
            namesLike("Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 %1 Clavicle,Bip01 "
                      "%1 UpperArm,Bip01 %1 Forearm,Bip01 %1 Hand,Bip01 %1 Thigh,Bip01 %1 Calf,Bip01 %1 "
                      "Foot,Bip01 %1 Toe0",
                      "L", "R")};
        for (const QStringList& names : namings) {
            for (const auto& [scale, turn] : {std::pair(1.F, Quat{}),
                                              {100.F, Quat{0, 1, 0, 0}},
                                              {0.01F, animation::yawBy(0.7F)},
                                              {3.F, animation::pitchBy(std::numbers::pi_v<float> / 2)},
                                              {1.F, Quat{1, 0, 0, 0}}}) {
                const float misfit = misfitOf(Wardrobe({names, scale, turn}).load().figure);
                QVERIFY2(misfit < 0.02,
                         qPrintable(QString("%1 at %2: %3 m").arg(names.value(0)).arg(scale).arg(misfit)));
            }
            // With its arms hung from its hips it has no humanoid's shape, so only the names can tell.
            Figure odd = model();
            odd.joints[animation::LeftShoulder].parent = animation::Hips;
            const Wardrobe wardrobe({names}, odd);
            QCOMPARE(wardrobe.problems().contains("no humanoid"), names.isEmpty());
        }
    }

    void theUserCorrectsABone() {
        Wardrobe wardrobe({{"a", "b", "Ribs"}});
        wardrobe.character.bones = {{"spine", "Ribs"}, {"leftToes", ""}};
        const Figure figure = wardrobe.load().figure;
        QCOMPARE(figure.joints[figure.bones[animation::Spine]].name, "Ribs");
        QCOMPARE(figure.bones[animation::Chest], animation::noJoint);
        QCOMPARE(figure.bones[animation::LeftToes], animation::noJoint);
        wardrobe.character.bones = {{"spine", "Rips"}};
        VERIFY_SAYS(wardrobe.problems(), R"(no joint "Rips" to play spine; did you mean "Ribs"?)");
    }

    void aVrmIsReadAsGlb() {
        Wardrobe wardrobe;
        wardrobe.character.file = wardrobe.write("Zoë.vrm", glbOf(model()));
        QVERIFY(misfitOf(wardrobe.load().figure) < 0.02);
    }

    void aVrmsOwnBonesCount() {
        for (const char* extension :
             {R"({"VRM": {"humanoid": {"humanBones": [{"bone": "upperChest", "node": 1}]}}})",
              R"({"VRMC_vrm": {"humanoid": {"humanBones": {"chest": {"node": 1}}}}})"}) {
            const Wardrobe wardrobe;
            QJsonObject json = gltfOf(model(), {{"a", "Ribs"}}).first;
            json["extensions"] = QJsonDocument::fromJson(extension).object();
            wardrobe.write("own/rig.gltf", textOf(json));
            const Figure figure = wardrobe.load().figure;
            QCOMPARE(figure.joints[figure.bones[animation::Chest]].name, "Ribs");
        }
    }

    void fingersCurlAndNoSkinStaysBehind() {
        Figure figure = model();
        const auto joints = inFigureSpace(figure.joints, restPoseOf(figure.joints));
        const Vec3 knuckle = joints[animation::LeftHand].translation + Vec3{0, -0.1, 0};
        figure.joints.push_back({"index", animation::LeftHand, {{0, -0.1, 0}}});
        figure.joints.push_back({"brooch", animation::noJoint, joints[animation::Chest]});
        const Vertex tip{.position = knuckle + Vec3{0, -0.1, 0}, .joints = {animation::BoneCount}};
        const Vertex brooch{.position = {0, 1.3, 0.1},
                            .joints = {animation::BoneCount + 1, animation::Chest},
                            .weights = {0.75, 0.25}};
        figure.meshes.push_back({"", 0, {tip, brooch}, {0, 0, 1}});
        Disguise disguise;
        for (const animation::Joint& joint : figure.joints)
            disguise.names.append(joint.name.c_str());
        const Figure loaded = Wardrobe(disguise, figure).load().figure;
        const std::vector<Vertex>& vertices = loaded.meshes.at(0).vertices;
        QVERIFY(vertices.end()[-2].position.x < knuckle.x - 0.02);
        QCOMPARE(vertices.back().joints[1], loaded.bones[animation::Chest]);
        QCOMPARE(vertices.back().weights[1], 1.F);
    }

    void materialsAndPicturesAreKept() {
        const Wardrobe wardrobe({.picture = "../my%20coat.png"});
        wardrobe.write("my coat.png", pictureAs("png"));
        const Figure figure = wardrobe.load().figure;
        QCOMPARE(figure.materials.size(), 1U);
        QCOMPARE(figure.materials[0].colour[1], 0.25F);
        QCOMPARE(figure.materials[0].roughness, 0.5F);
        QCOMPARE(figure.meshes[0].vertices[0].uv[1], 0.125F);
        QCOMPARE(figure.images.at(figure.materials[0].colourImage.value_or(9)).bytes, pictureAs("png"));
        wardrobe.write("my coat.png", pictureAs("bmp"));
        QVERIFY(wardrobe.load().figure.images.at(0).isPng());
    }

    void onlyPicturesComeFromOutsideItsFolder() {
        const Wardrobe nosy({.picture = "../notes.png"});
        nosy.write("notes.png", "\x89PNG and private notes");
        QVERIFY(nosy.load().figure.images.empty());
        VERIFY_SAYS(nosy.problems(), "is no picture");

        const Wardrobe straying({.buffer = "../rig.bin"});
        straying.write("rig.bin", straying.read("own/rig.bin"));
        VERIFY_SAYS(straying.problems(), "outside its folder");
        const Wardrobe linked({.buffer = "link.bin"});
        std::filesystem::create_symlink(straying / "rig.bin", linked / "own/link.bin");
        VERIFY_SAYS(linked.problems(), "outside its folder");

        const QString address = QString::fromStdString("file://" + straying / "rig.bin");
        VERIFY_SAYS(Wardrobe({.buffer = address}).problems(), "nothing from the network");
        VERIFY_SAYS(Wardrobe({.picture = address}).problems(), "nothing from the network");
    }

    void eachFaultHasItsCause() {
        const Wardrobe wardrobe;
        QCOMPARE(wardrobe.problems(), "");
        const std::string text = wardrobe.read("own/rig.gltf");
        const std::string glb = glbOf(model());
        for (const auto& [content, cause] : std::vector<std::pair<std::string, const char*>>{
                 {"", "is empty"},
                 {"v 0 0 0", "no glTF, GLB, VRM or FBX"},
                 {text.substr(0, text.size() / 2), "cut off"},
                 {glb.substr(0, glb.size() - 9), "cut off"},
                 {"Kaydara FBX Binary  ", "cut off"},
                 {QString(text.c_str()).replace("\"skin\"", "\"unused\"").toStdString(), "no skin"},
                 {QString(text.c_str()).replace("inverseBind", "unused").toStdString(),
                  "no inverse bind matrices"},
                 {QString(text.c_str()).replace("rig.bin", "gone.bin").toStdString(),
                  R"("gone.bin", which is missing)"}}) {
            wardrobe.write("own/rig.gltf", content);
            VERIFY_SAYS(wardrobe.problems(), cause);
        }
        std::filesystem::resize_file(wardrobe / "own/rig.gltf", rigs::mostBytes + 1);
        VERIFY_SAYS(wardrobe.problems(), "250 MB at most");
        std::filesystem::remove(wardrobe / "own/rig.gltf");
        VERIFY_SAYS(
            wardrobe.problems(),
            R"(character "own" (own/rig.gltf) gives way to the built-in figure: the file is missing)");
        for (const Likeness animal : {Likeness::Beast, Likeness::Bird})
            VERIFY_SAYS(Wardrobe({}, *animation::builtInRole(
                                          {.name = "Bo", .colour = {}, .radius = 1, .likeness = animal}, 0)
                                          .figure)
                            .problems(),
                        "no humanoid");
    }

    void weightsHoldAndNeighboursDiffer() {
        const auto membersIn = [](const Scene& scene) {
            return membersOf(scene.actors[0], scene, [](Vec2, double) { return true; });
        };
        const auto characterOf = [](const Actor& member) { return member.as<Agent>()->character; };
        const auto uneven = membersIn(crowdScene({{"a", 9}, {"b", 1}, {"c", 0}}, 400));
        QVERIFY(std::abs(std::ranges::count(uneven, "b", characterOf) - 40) <= 3);
        QCOMPARE(std::ranges::count(uneven, "c", characterOf), 0);

        const std::vector<CharacterShare> four{{"a"}, {"b"}, {"c"}, {"d"}};
        const auto even = membersIn(crowdScene(four, 400));
        const auto twins = std::ranges::count_if(even, [&](const Actor& member) {
            return characterOf(member) ==
                   characterOf(*std::ranges::min_element(even, {}, [&](const Actor& other) {
                       return &other == &member
                                  ? infinity
                                  : distance(member.as<Agent>()->position, other.as<Agent>()->position);
                   }));
        });
        QVERIFY2(twins < 12, qPrintable(QString::number(twins))); // by lot there would be 100

        const Actor source{1, "Gate", Source{.region = rectangle({{0, 0}, {2, 2}}), .characters = four}};
        std::vector<std::string> entrants(100);
        for (std::size_t number = 0; number < entrants.size(); ++number)
            entrants[number] = characterOf(entrantOf(source, {}, number).value_or(source));
        QVERIFY(std::ranges::adjacent_find(entrants) == entrants.end());
        QVERIFY(std::abs(std::ranges::count(entrants, "d") - 25) <= 2);
    }

    void pinningKeepsAMembersCharacter() {
        Scene scene = crowdScene({{"own", 1}, {"", 1}}, 4);
        scene.profiles = {{.name = "adult", .character = "usual"}};
        const auto take = takeOf(scene);
        const auto before = membersOf(scene.actors[0], scene, [](Vec2, double) { return true; });
        applyEdit(scene, pinningOf(*take, std::array<ActorId, 1>{1}).value_or(Edit{}));
        QCOMPARE(scene.actors.size(), 5U);
        for (const Actor& actor : scene.actors)
            if (const auto* agent = actor.as<Agent>()) {
                QCOMPARE(agent->character, before[numberOf(agent->standsFor)].as<Agent>()->character);
                QCOMPARE(castMemberOf(actor, scene).character, agent->character.empty() ? "usual" : "own");
            }
    }

    void exportsShowTintedCharactersAndTellOfTheRest() {
        Wardrobe wardrobe({{"Root"}});
        wardrobe.character.tints = {{"Coat", {0xff0000, 0x0000ff}}};
        Scene scene = crowdScene({{"own", 6}, {"lost", 1}, {"owl", 1}}, 16);
        scene.characters = {wardrobe.character, {"lost", "lost.glb"}};
        const auto take = takeOf(scene);
        for (const std::string name : {"a.glb", "a.usda"}) {
            Export file(wardrobe / name, {.sceneFolder = wardrobe / ""});
            take->replay(0, take->duration(), 10, [&](const Frame& frame) { return file.add(frame), true; });
            file.commit();
            QCOMPARE(file.warnings().size(), 2U);
            for (const char* joint : {"Root", "leftUpperLeg"})
                QVERIFY2(wardrobe.read(name).find(joint) != std::string::npos, joint);
        }
        for (const char* material : {"Coat #ff0000", "Coat #0000ff"})
            QVERIFY2(wardrobe.read("a.glb").find(material) != std::string::npos, material);
    }

    void tooManyForBodiesIsToldIfCharactersGoUnused() {
        const auto warningsFor = [](const Scene& scene, const std::string& name, Figures figures) {
            const Wardrobe wardrobe;
            Export file(wardrobe / name, {.figures = figures});
            file.add(Simulation(scene).frame());
            file.commit();
            return file.warnings();
        };
        for (const std::string name : {"a.glb", "a.usda"}) {
            VERIFY_SAYS(QString(warningsFor(crowdScene({{"own"}}, 201), name, Figures::BySize).at(0).c_str()),
                        "characters are not used");
            QVERIFY(warningsFor(crowdScene({{"own"}}, 201), name, Figures::Markers).empty());
            QVERIFY(warningsFor(crowdScene({}, 201), name, Figures::BySize).empty());
        }
    }

    void anExportSparesACharactersFile() {
        const ScratchFolder folder;
        Scene scene;
        scene.characters = {{.name = "own", .file = "own.glb", .clips = {{.file = "walk.bvh"}}}};
        QVERIFY_THROWS_EXCEPTION(
            InputError, refuseToOverwrite(folder.write("walk.bvh", "HIERARCHY"), scene, folder / "a.throng"));
        QVERIFY_THROWS_EXCEPTION(
            InputError, refuseToOverwrite(folder.write("own.glb", "glTF"), scene, folder / "a.throng"));
    }
};

QTEST_GUILESS_MAIN(CharactersTest)
#include "characters_test.moc"
