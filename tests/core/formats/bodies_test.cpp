// The exports of bodies.

#include "core/formats/glb/skins.h"
#include "core/formats/scene_file.h"
#include "core/formats/usd/skeletons.h"
#include "core/recording/pinning.h"
#include "tests/core/formats/export_samples.h"
#include "tests/core/formats/glb_player.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch_folder.h"

using namespace throng;
using namespace throng::samples;
using animation::Quat;
using animation::Transform;
using animation::Vec3;

namespace {

/// Ada goes to a seat past two friends, and Bo comes late and leaves.
Scene square() {
    Scene scene;
    scene.actors = {{1, "Seat", Goal{.shape = Circle{{6, 0}}, .places = {{{6, 0}, 180}}, .seats = true}},
                    {2, "Out", Goal{Circle{{0, 6}}, true}},
                    {3, "Ada", Agent{.position = {0, 0}, .intent = {{{{1}}}}, .kind = "adult"}},
                    {4, "Bo", Agent{.position = {3, 3}, .intent = {.goals = {{{2}}}, .startTime = 2}}},
                    {5, "Pair", Crowd{.region = rectangle({{2, -3}, {4, -1}}), .count = 2, .groupSize = 2}}};
    scene.settings.duration = 10;
    return scene;
}

struct Shoot {
    explicit Shoot(const Scene& scene) : simulation(scene), take(simulation) {
        while (!simulation.ending())
            take.step(simulation);
    }

    std::string file(const std::string& suffix, double from = 0, const ExportOptions& options = {}) const {
        const ScratchFolder folder;
        Export file(folder / ("a" + suffix), options);
        take.replay(0, take.duration(), Simulation::stepsPerSecond,
                    [&](const Frame& frame) { return file.follow(frame), true; });
        take.replay(from, take.duration(), options.fps,
                    [&](const Frame& frame) { return file.add(frame), true; });
        file.commit();
        return folder.read("a" + suffix);
    }

    Simulation simulation;
    Take take;
};

/// In the file's axes. Unset if the node has no such joint under it.
std::optional<Vec3> jointAt(const GlbPlayer& player, int node, const QString& joint, double time) {
    const auto value = [&](const char* path) {
        const std::vector<double> numbers = player.valueAt(node, path, time);
        return std::vector<float>(numbers.begin(), numbers.end());
    };
    std::optional<Vec3> place;
    if (player.json["nodes"][node]["name"] == joint)
        place = Vec3{};
    for (const QJsonValue child : player.json["nodes"][node]["children"].toArray())
        place = place ? place : jointAt(player, child.toInt(), joint, time);
    if (!place)
        return {};
    const auto [shift, turn, scale] = std::tuple(value("translation"), value("rotation"), value("scale"));
    const bool isScaled = !player.json["nodes"][node]["scale"].isUndefined();
    return Transform{{shift[0], shift[1], shift[2]}, normalised(Quat{turn[0], turn[1], turn[2], turn[3]})} *
           (*place * (isScaled ? scale[0] : 1));
}

QList<QStringList> rowsOf(const std::string& text, char separator) {
    QList<QStringList> rows;
    for (const QString& line : QString::fromStdString(text).split('\n', Qt::SkipEmptyParts))
        rows.append(line.trimmed().split(separator));
    return rows;
}

/// Where a BVH file puts a joint in a frame.
Vec3 jointInBvh(const std::string& text, const QString& joint, int frame) {
    const QList<QStringList> rows = rowsOf(text, ' ');
    const QStringList& numbers = rows[rows.indexOf(QStringList{"MOTION"}) + 3 + frame];
    auto number = numbers.begin();
    std::vector<Transform> stack{{}};
    Transform local;
    bool isWanted = false;
    for (const QStringList& row : rows) {
        isWanted = isWanted || row.last() == joint;
        if (row[0] == "OFFSET") {
            local = {{row[1].toFloat(), row[2].toFloat(), row[3].toFloat()}};
            stack.push_back(stack.back());
        } else if (row[0] == "}") {
            stack.pop_back();
        } else if (row[0] == "CHANNELS") {
            for (const QString& channel : row.mid(2)) {
                const Vec3 axis = std::array{animation::leftward, animation::upward,
                                             animation::forward}[channel[0].toLatin1() - 'X'];
                const float value = number++->toFloat();
                if (channel.endsWith("position"))
                    local.translation += axis * (value - dot(axis, local.translation));
                else
                    local.rotation = local.rotation * turnAbout(axis, wrapped(toRadians(value)));
            }
            stack.back() = stack.back() * local;
            if (isWanted)
                break;
        }
    }
    return stack.back().translation;
}

std::size_t skinsFor(std::uint32_t people, Figures figures) {
    std::vector<std::string> names(people);
    std::vector<Frame> frames;
    for (std::uint32_t member = 0; member < people; ++member)
        names[member] = std::to_string(member);
    for (std::uint32_t half = 0; half < 2; ++half) { // they are never there all at once
        frames.push_back(frameOf(names, {}));
        for (std::uint32_t member = half; member < people; member += 2)
            frames.back().poses.push_back({member, Activity::Standing, {member * 5.0, 0}, {}, {}});
    }
    const ScratchFolder folder;
    for (const char* name : {"a.glb", "a.usda"})
        exportTo(folder / name, frames, {.figures = figures});
    const qsizetype skins = GlbPlayer(folder.read("a.glb")).json["skins"].toArray().size();
    return QByteArray::fromStdString(folder.read("a.usda")).count("def SkelAnimation") == skins ? skins
                                                                                                : SIZE_MAX;
}

} // namespace

class BodiesTest : public QObject {
    Q_OBJECT

private slots:
    void theRangeTheRateAndPinningLeaveEveryPose() {
        const Shoot shoot(square());
        Scene pinned = shoot.simulation.scene();
        applyEdit(pinned, *pinningOf(shoot.take, std::vector<ActorId>{3, 4, 5}));
        const GlbPlayer whole(shoot.file(".glb"));
        const GlbPlayer other(Shoot(parseScene(sceneText(pinned)).scene).file(".glb", 2.5, {.fps = 24}));
        for (const char* name : {"Ada", "Bo", "Pair #1"})
            for (const char* joint : {"leftToes", "rightHand", "head"})
                for (const double time : {2.5, 3.0, 4.5, name[0] == 'B' ? 4.0 : 10.0})
                    VERIFY_BETWEEN(length(jointAt(whole, whole.nodeNamed(name), joint, time).value() -
                                          jointAt(other, other.nodeNamed(name), joint, time - 2.5).value()),
                                   0, 0.0005);
    }

    void eachFootfallIsWhereTheFootThenRests() {
        const Shoot shoot(square());
        const GlbPlayer player(shoot.file(".glb"));
        const QList<QStringList> rows = rowsOf(shoot.file(".footfalls.csv"), ',');
        QCOMPARE(rows[0].join(','), "frame,time,id,name,foot,x,y,z,heading,speed,lift_time");
        int steps = 0;
        for (const QStringList& row : rows)
            if (row[3] == "Ada") {
                const auto toesAt = [&](int late) {
                    return *jointAt(player, player.nodeNamed("Ada"), row[4] + "Toes",
                                    (row[0].toInt() + late) / 30.0);
                };
                VERIFY_BETWEEN(length(toesAt(6) - Vec3{row[5].toFloat(), 0, -row[6].toFloat()}), 0.04, 0.08);
                VERIFY_BETWEEN(length(toesAt(7) - toesAt(6)), 0, 0.0003);
                ++steps;
            }
        VERIFY_BETWEEN(steps, 9, 18);
    }

    void bvhAgreesWithGltf() {
        const Shoot shoot(square());
        const GlbPlayer player(shoot.file(".glb"));
        const std::string bvh = shoot.file(".bvh", 0, {.unit = 1});
        QVERIFY(bvh.find("Frames: 301\n") != bvh.npos);
        for (const char* joint : {"hips", "leftToes", "rightHand"})
            for (const int frame : {0, 70, 170, 300})
                VERIFY_BETWEEN(length(jointInBvh(bvh, joint, frame) * 0.01F -
                                      *jointAt(player, player.nodeNamed("Ada"), joint, frame / 30.0)),
                               0, 0.001);
    }

    void bvhSaysWhomItHolds() {
        const ScratchFolder folder;
        QVERIFY(QString::fromStdString(exportTo(folder / "a.bvh", motionAround({})).at(0))
                    .contains("only \"Zoë\", the first of 2"));
        QVERIFY_THROWS_EXCEPTION(WriteError, exportTo(folder / "b.bvh", {frameOf({}, {})}));
        QCOMPARE(folder.names(), std::set<std::string>{"a.bvh"});
    }

    void usdHasSmoothBodiesAsSubdivisionSurfaces() {
        const QString stage = Shoot(square()).file(".usda", 9.9).c_str();
        QVERIFY(stage.count("primvars:skel:jointWeights") > 4);
        QCOMPARE(stage.count(R"(subdivisionScheme = "loop")"), stage.count("primvars:skel:jointWeights"));
    }

    void aBigCrowdGetsMarkersUnlessAsked() {
        QCOMPARE(skinsFor(200, Figures::BySize), 200U);
        QCOMPARE(skinsFor(201, Figures::BySize), 0U);
        QCOMPARE(skinsFor(201, Figures::FarBodies), 201U);
        QCOMPARE(skinsFor(2, Figures::Markers), 0U);
    }

    void aFiguresPicturesAndExtraJointsComeAlong() {
        const ScratchFolder folder;
        AtomicFile file(folder / "a.glb");
        Spool spool(folder / "a.glb", file);
        usd::Skeletons skeletons(folder / "a b.usda", {}, spool);
        skeletons.bodies().add(0, frameOf({"Ada"}, {Pose{}}));
        spatial::Appearance ada = *skeletons.bodies().appearanceOf(0);
        auto figure = std::make_shared<animation::Figure>(*ada.role.figure);
        figure->images = {{"Shirt", "\x89PNG of an odd size"}};
        figure->materials[0].colourImage = 0;
        figure->joints.push_back({"hat", animation::Head, {{0, 0.25, 0}}});
        ada.role = playedBy(ada.role, figure);

        glb::Document document(spool);
        const std::array<glb::Document::Channel, 2> place{
            {{"translation", "LINEAR", {0}, {0, 0, 0}}, {"rotation", "LINEAR", {0}, {0, 0, 0, 1}}}};
        glb::Skins(document, spool, skeletons.bodies())
            .add(ada, {document.addNode({"Ada"}, place), place[0], place[1], {}, 30}, "Ada body");
        document.writeTo(file);
        file.commit();
        const GlbPlayer player(folder.read("a.glb"));
        QVERIFY(player.isWhole());
        QCOMPARE(player.json["skins"][0]["joints"].toArray().size(), animation::BoneCount + 1);
        VERIFY_NEAR(jointAt(player, 0, "hat", 0)->y, 1.82, 0.03);
        const QJsonValue shirt = player.partsOf(player.nodeNamed("Ada body"))[0];
        QVERIFY(shirt["attributes"]["TEXCOORD_0"].isDouble());
        QCOMPARE(player
                     .json["materials"][shirt["material"].toInt()]["pbrMetallicRoughness"]["baseColorTexture"]
                          ["index"]
                     .toInt(-1),
                 0);
        const QJsonValue view = player.json["bufferViews"][player.json["images"][0]["bufferView"].toInt()];
        QCOMPARE(view["byteLength"].toInt(), std::ssize(figure->images[0].bytes));

        AtomicFile stage(folder / "a b.usda");
        skeletons.writeBody(ada, "Ada", [&](std::string_view text) { stage.write(text); });
        skeletons.writeFigures(stage);
        stage.commit();
        const QString text = QString::fromStdString(folder.read("a b.usda"));
        QVERIFY(text.contains("hips/spine/chest/neck/head/hat"));
        QCOMPARE(folder.read(text.section('@', 1, 1).toStdString()), figure->images[0].bytes);
    }
};

QTEST_GUILESS_MAIN(BodiesTest)
#include "bodies_test.moc"
