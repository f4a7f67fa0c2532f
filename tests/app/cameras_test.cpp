#include "app/command_line.h"
#include "core/formats/assignment.h"
#include "core/formats/scene_file.h"
#include "core/scene/edit.h"
#include "core/scene/viewpoint.h"
#include "tests/core/formats/glb_player.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch_folder.h"

#include <QImage>

using namespace throng;

namespace {

/// A hero in red walks east, past a second person, and leaves.
std::string sceneWith(const std::string& camera, const std::string& more = {}) {
    return R"({"format": "throng-scene", "version": 1, )" + more + R"(
      "goals": [{"name": "Out", "position": [3, 0], "exit": true}],
      "agents": [{"name": "Hero", "position": [-2, 0], "colour": "#ff0000", "goals": ["Out"]},
                 {"name": "Extra", "position": [0, 4], "colour": "#0000ff"}],
      "cameras": [{"name": "Shot", )" +
           camera + "}]}";
}

const std::string level = R"("position": [0, -6, 1.2], "look_at": [0, 0, 1.2])";

struct Shoot {
    Shoot(const std::string& scene, const std::string& output, const QString& flags) : file(output) {
        std::vector<std::string> arguments{"run", folder.write("a.throng", scene), "-o", folder / output};
        for (const QString& flag : flags.split(' ', Qt::SkipEmptyParts))
            arguments.push_back(flag.toStdString());
        std::ostringstream words;
        Console console(words, words, false);
        status = runCommandLine(arguments, console, {});
        said = QString::fromStdString(words.str());
    }

    std::string bytes() const { return folder.read(file); }
    QImage image(const std::string& name = {}) const {
        return QImage((folder / (name.empty() ? file : name)).c_str());
    }

    ScratchFolder folder;
    std::string file;
    int status;
    QString said;
};

/// Round the hero's shirt.
QRect redPartOf(const QImage& image) {
    QRect part;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (const QRgb colour = image.pixel(x, y);
                qRed(colour) > 3 * std::max({qGreen(colour), qBlue(colour), 20}))
                part |= QRect(x, y, 1, 1);
    return part;
}

/// Where a glTF node's -z points, in the scene's axes.
Vec3d aheadOf(const GlbPlayer& player, double time) {
    const std::vector<double> q = player.valueAt(player.nodeNamed("Shot"), "rotation", time);
    return {{-2 * (q[0] * q[2] + q[3] * q[1]), 1 - 2 * (q[0] * q[0] + q[1] * q[1])},
            2 * (q[3] * q[0] - q[1] * q[2])};
}

QString refusalOf(const std::string& camera) {
    return Shoot(sceneWith(camera), "a.csv", "").said.section(": ", 2).trimmed();
}

} // namespace

class CamerasTest : public QObject {
    Q_OBJECT

private slots:
    void keysAreEasedAndNeverOvershot() {
        Camera camera;
        for (const auto& [time, x] : {std::pair(1.0, 0.0), {2, 1}, {3, 9}, {8, 9}})
            camera.keys.push_back({time, {.position = {x, 0}}});
        const auto xAt = [&](double time) { return viewpointAt(camera, time).position.x; };
        QCOMPARE(xAt(0), 0);
        QCOMPARE(xAt(2), 1);
        QCOMPARE(xAt(5), 9);
        VERIFY_BETWEEN(xAt(1.01), 0, 0.001);
        VERIFY_NEAR(xAt(2.001) - xAt(2), xAt(2) - xAt(1.999), 1e-4);
        for (int i = 0; i < 900; ++i)
            QVERIFY(xAt(0.01 * i) <= xAt(0.01 * (i + 1)));
    }

    void theGroundInViewEndsAtTheFrame() {
        const Box seen = boundsOf(groundInView({{}, 10, {}, 0}, 2, 0, 100));
        VERIFY_NEAR(seen.high.x, 5, 1e-9);
        VERIFY_NEAR(seen.high.y, 2.5, 1e-9);
        VERIFY_NEAR(boundsOf(groundInView({{}, 2, {0, 1}, 2}, 2, 0, 100)).low.y, 8, 1e-9);
        QVERIFY(groundInView({{}, 2, {0, 1}, 5}, 2, 0, 100).empty());
    }

    void mistakesAreNamed() {
        QCOMPARE(refusalOf(R"("lens": 50)"), R"(camera "Shot": "position" is missing)");
        QVERIFY(refusalOf(R"("position": [0, 0, 1e9])").contains(R"("height" must be from)"));
        QVERIFY(refusalOf(R"("position": [0, 0, 1], "height": 2)").contains("has a height already"));
        QVERIFY(
            refusalOf(R"("position": [0, 0], "follows": "Out")").contains("which is a goal and no person"));
        QVERIFY(refusalOf(R"("keys": [{"time": 2}, {"time": 1}])").contains("\"keys\""));
        QVERIFY(refusalOf(R"("keys": [{"time": 2, "lens": 0}])").contains(R"("lens" must be from 1)"));
        QVERIFY(Shoot(sceneWith(level), "a.png", "--camera shot").said.contains("did you mean \"Shot\"?"));
        QVERIFY(Shoot(sceneWith(level), "a.csv", "--camera Shot").said.contains("--camera has no effect"));
    }

    void setChangesEveryKeyAndDeletingEndsFollowing() {
        Scene scene = parseScene(sceneWith(R"("keys": [{"time": 0}, {"time": 1, "lens": 20}])")).scene;
        for (const char* text :
             {"Shot.lens=85", "Shot.look_at=[1, 2, 3]", "Shot.position=4,5", "Shot.follows=Hero"})
            applyAssignment(scene, text);
        const auto camera = [&] { return *scene.actors.back().as<Camera>(); };
        QVERIFY((viewpointAt(camera(), 0.5) == Viewpoint{{4, 5}, 1.6, {1, 2}, 3, 0, 85}));
        const ActorId hero = camera().follows;
        QCOMPARE(std::ranges::find(scene.actors, hero, &Actor::id)->name, "Hero");
        applyEdit(scene, removalOf(scene, {&hero, 1}));
        QCOMPARE(camera().follows, 0);
    }

    void gltfHasTheMove() {
        const Shoot shoot(
            sceneWith(R"("aspect": 2, "keys": [{"time": 1, "position": [0, -4, 3], "look_at": [0, 0, 0]},
                                                 {"time": 3, "position": [4, 0, 3], "lens": 50}])"),
            "a.glb", "--from 1 --to 4");
        const GlbPlayer player(shoot.bytes());
        const int node = player.nodeNamed("Shot");
        QVERIFY((player.valueAt(node, "translation", 0) == std::vector<double>{0, 3, 4}));
        QVERIFY((player.valueAt(node, "translation", 1) == std::vector<double>{2, 3, 2}));
        VERIFY_NEAR(aheadOf(player, 0).plan.y, 0.8, 1e-6);
        VERIFY_NEAR(aheadOf(player, 2.5).plan.x, -0.8, 1e-6);
        VERIFY_NEAR(aheadOf(player, 2.5).z, -0.6, 1e-6);
        VERIFY_NEAR(std::tan(player.json["cameras"][0]["perspective"]["yfov"].toDouble() / 2), 0.25, 1e-9);
        QVERIFY(shoot.said.contains("glTF cannot hold a zoom"));
    }

    void aCameraFollowsSomeoneWhoIsLeftOutAndStaysWhenTheyGo() {
        const Shoot shoot(sceneWith(level + R"(, "follows": "Hero", "travels": true)"), "a.glb",
                          "--only Extra --to 8");
        const GlbPlayer player(shoot.bytes());
        const auto xAt = [&](double time) {
            return player.valueAt(player.nodeNamed("Shot"), "translation", time)[0];
        };
        QCOMPARE(xAt(0), -2);
        VERIFY_BETWEEN(xAt(2), -0.5, 0.7);
        VERIFY_BETWEEN(xAt(8), 2.4, 3);
    }

    void usdHasTheZoomInItsOwnUnits() {
        const std::string scene =
            sceneWith(level + R"(, "keys": [{"time": 0, "lens": 20}, {"time": 1, "lens": 40}])");
        const QString text =
            Shoot(scene, "a.usda", "--to 1 --fps 2 --unit cm --up z --figures markers").bytes().c_str();
        for (const char* part :
             {"def Camera \"Shot\"", "horizontalAperture = 36\n", "{ 0: 20, 1: 30, 2: 40, }",
              "0: (0, -600, 120)", "0: (0.7071068, 0.7071068, 0.0000000, 0.0000000)"})
            QVERIFY2(text.contains(part), qPrintable(text.mid(text.indexOf("def Camera"))));
    }

    void aSequenceShowsTheWalk() {
        const Shoot shoot(sceneWith(level), "f-##.png", "--camera Shot --size 240x136 --fps 1 --to 3");
        QCOMPARE(shoot.folder.names().size(), 5);
        const QRect first = redPartOf(shoot.image("f-00.png"));
        VERIFY_NEAR(first.center().x(), 120 - 2 * 40, 3);
        VERIFY_BETWEEN(first.height(), 18, 34);
        VERIFY_BETWEEN(redPartOf(shoot.image("f-03.png")).center().x(), 160, 205);
    }

    void aStillIsTheFrameAtFrom() {
        const std::string flags = "--camera Shot --size 120x68 --fps 1 ";
        const Shoot still(sceneWith(level), "a.png", (flags + "--from 2").c_str());
        const Shoot sequence(sceneWith(level), "f-##.png", flags.c_str());
        QVERIFY(!redPartOf(still.image()).isEmpty());
        QCOMPARE(still.image(), sequence.image("f-02.png"));
    }

    void rollAndAspectShapeThePicture() {
        const QImage image = Shoot(sceneWith(level + R"(, "roll": 90, "lens": 2, "aspect": 10)"), "a.png",
                                   "--camera Shot --to 0")
                                 .image();
        QCOMPARE(image.size(), QSize(1920, 192));
        // The camera lies on its right side, so the sky is on the left.
        QVERIFY(qBlue(image.pixel(100, 96)) > qRed(image.pixel(100, 96)) + 30);
        QVERIFY(redPartOf(image).top() > 96 + 25);
    }

    void surveyCoordinatesLoseNothing() {
        const auto sceneAt = [](const std::string& x) {
            return R"({"format": "throng-scene", "version": 1, "agents": [{"name": "Hero", "colour": "#f00", "position": [)" +
                   x + R"(, 0]}], "cameras": [{"name": "Shot", "position": [)" + x +
                   R"(, -3], "look_at": [)" + x + ", 0, 1]}]}";
        };
        const auto shirtAt = [&](const std::string& x) {
            return redPartOf(Shoot(sceneAt(x), "a.png", "--camera Shot --to 0 --size 200x150").image());
        };
        QVERIFY(!shirtAt("0.3").isEmpty());
        QCOMPARE(shirtAt("69100000.3"), shirtAt("0.3"));
    }

    void aLevelCanBeLaidOpen() {
        const std::string scene = sceneWith(
            R"("position": [0, -5, 8], "look_at": [-2, 0, 1])",
            R"("levels": [{"name": "Ground"}, {"name": "Roof", "elevation": 3, "area": {"polygon": [[-9, -9], [9, -9], [9, 9], [-9, 9]]}}],)");
        const Shoot shut(scene, "a.png", "--camera Shot --to 0 --size 160x90");
        QVERIFY(redPartOf(shut.image()).isEmpty());
        QVERIFY2(!shut.said.contains("warning"), qPrintable(shut.said));
        QVERIFY(!redPartOf(Shoot(scene, "a.png", "--camera Shot --to 0 --size 160x90 --level Ground").image())
                     .isEmpty());
    }

    void aSetStandsInForWhatWasImported() {
        const ScratchFolder sets;
        sets.write("wall.mtl", "newmtl Green\nKd 0 1 0\n");
        const std::string wall =
            sets.write("wall.obj", "mtllib wall.mtl\nusemtl Green\nv -9 0 -2\nv 9 0 -2\nv 0 9 -2\nf 1 2 3\n");
        const auto shootWith = [](const std::string& file) {
            const QString more = R"("set": {"file": "%1"}, "obstacles": [{"colour": "#00f", "imported": true,
                                    "polygon": [[-1, -3], [1, -3], [1, -2], [-1, -2]]}],)";
            return Shoot(sceneWith(level, more.arg(file.c_str()).toStdString()), "a.png",
                         "--camera Shot --to 0 --size 160x90");
        };
        const QRgb shown = shootWith(wall).image().pixel(80, 40);
        QVERIFY(qGreen(shown) > 150 && qBlue(shown) < 30);
        const Shoot missing = shootWith(sets / "gone.obj");
        QVERIFY2(missing.said.contains("plain scenery stands in for the set"), qPrintable(missing.said));
        QVERIFY(qBlue(missing.image().pixel(80, 40)) > 150 && qGreen(missing.image().pixel(80, 40)) < 30);
    }

    void aVideoOfOddSizeIsWritten() {
        const Shoot shoot(sceneWith(level), "a.mp4", "--camera Shot --size 63x35 --to 0.2");
        QVERIFY2(shoot.status == 0, qPrintable(shoot.said));
        QVERIFY(shoot.bytes().find("avc1") != std::string::npos);
    }
};

QTEST_APPLESS_MAIN(CamerasTest)
#include "cameras_test.moc"
