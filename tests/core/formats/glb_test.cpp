#include "core/simulation/simulation.h"
#include "tests/core/formats/export_samples.h"
#include "tests/core/formats/glb_player.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch_folder.h"

using namespace throng;
using namespace throng::samples;

namespace {

const ExportOptions markers{.fps = fps, .figures = Figures::Markers};

/// Positive only for a closed surface whose triangles face outward.
double volumeOf(const GlbPlayer& player, const QJsonValue& primitive) {
    const std::vector<float> numbers = player.accessor(primitive["attributes"]["POSITION"]);
    const auto indices = player.accessor<std::uint32_t>(primitive["indices"]);
    double volume = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return &numbers[3 * indices[i + which]]; };
        const auto flat = [&](std::size_t which) { return Vec2{corner(which)[0], -corner(which)[2]}; };
        volume += sideOf(flat(0), flat(1), flat(2)) / 2 * (corner(0)[1] + corner(1)[1] + corner(2)[1]) / 3;
    }
    return volume;
}

} // namespace

class GlbTest : public QObject {
    Q_OBJECT

private slots:
    void peopleAndLiftsRise() {
        const ScratchFolder folder;
        const std::vector<Frame> frames = climb();
        exportTo(folder / "a.glb", frames, {.fps = 1, .level = 3});
        const GlbPlayer player(folder.read("a.glb"));
        const auto placeOf = [&](const char* name, double time) {
            return player.valueAt(player.nodeNamed(name), "translation", time);
        };
        for (int second = 0; second < 4; ++second) {
            VERIFY_NEAR(placeOf("Ada", second)[1], frames[second].poses[0].z, 0.002);
            VERIFY_NEAR(placeOf("Lift car", second)[1], frames[second].cars[0].z, 0.002);
        }
        VERIFY_NEAR(placeOf("Lift car", 1.5)[1], 1.7, 0.002);
        // The door opens at the landing where the car is, and not at the one below.
        VERIFY_NEAR(std::abs(placeOf("Lift car door", 3)[2] - placeOf("Lift car door", 0)[2]), 0.5, 0.002);
        VERIFY_NEAR(std::abs(placeOf("Lift landing door 3", 3)[2] - placeOf("Lift landing door 3", 0)[2]),
                    0.5, 0.002);
        QCOMPARE(placeOf("Lift landing door", 3), placeOf("Lift landing door", 0));
        VERIFY_NEAR(volumeOf(player, player.partsOf(player.nodeNamed("Escalator"))[0]), 6 * 0.105, 0.001);
    }

    void playsTheMotion_data() {
        QTest::addColumn<double>("east");
        QTest::newRow("near the origin") << 10.0;
        QTest::newRow("survey coordinates") << 5334567.89;
    }

    void playsTheMotion() {
        QFETCH(double, east);
        const ScratchFolder folder;
        const std::vector<Frame> frames = motionAround({east, east / 7});
        exportTo(folder / "a.glb", frames, markers);
        const GlbPlayer player(folder.read("a.glb"));
        QVERIFY(player.isWhole());
        QCOMPARE(player.json["animations"].toArray().size(), 1);
        const std::vector<double> origin = player.valueAt(player.nodeNamed("Origin"), "translation", 0);

        for (std::size_t number = 0; number < frames.size(); ++number) {
            const Frame& frame = frames[number];
            const double time = static_cast<double>(number) / fps;
            for (std::size_t member = 0; member < frame.cast->size(); ++member) {
                const int node = player.nodeNamed((*frame.cast)[member].name);
                QVERIFY(node >= 0);
                QCOMPARE(player.valueAt(node, "scale", time)[0], member < frame.poses.size() ? 1 : 0);
                if (member >= frame.poses.size())
                    continue;
                const std::vector<double> place = player.valueAt(node, "translation", time);
                QVERIFY(distance(Vec2{origin[0] + place[0], -origin[2] - place[2]},
                                 frame.poses[member].position) < 0.01);
                const std::vector<double> turn = player.valueAt(node, "rotation", time);
                const double heading = 2 * toDegrees(angleOf({turn[3], turn[1]})) - 90;
                QVERIFY(std::abs(std::remainder(heading - frame.poses[member].heading, 360)) < 1);
            }
        }

        const QJsonValue samplers = player.json["animations"][0]["samplers"];
        QVERIFY(player.accessor(samplers[0]["input"]).size() < frames.size() / 4);
        QCOMPARE(player.accessor(samplers[2]["input"]).size(), 2U); // the straight walk
    }

    void hasSolidScenery() {
        const ScratchFolder folder;
        Polygon yard = rectangle({{0, 0}, {4, 4}});
        yard.holes = {rectangle({{1, 1}, {3, 2}}).outline};
        Frame frame = frameOf({"Zoë"}, {Pose{}});
        setScene(frame, {{1, "Zoë", Obstacle{yard, 2}, 0xff0000},
                         {2, "Fence", Obstacle{Wall{{{10, 0}, {14, 0}, {14, 3}}, 0.5}, 1}},
                         {3, "Nothing", Obstacle{Polygon{{{0, 0}, {1, 1}, {2, 2}}}}}});
        exportTo(folder / "a.glb", {frame}, markers);
        const GlbPlayer player(folder.read("a.glb"));
        const auto partsOf = [&](const char* name) { return player.partsOf(player.nodeNamed(name)); };
        QVERIFY(std::abs(volumeOf(player, partsOf("Zoë 2")[0]) - 14 * 2) < 1e-3);
        QVERIFY(std::abs(volumeOf(player, partsOf("Fence")[0]) - 7 * 0.5) < 1e-3);
        QVERIFY(volumeOf(player, partsOf("Floor")[0]) > 0);
        QCOMPARE(player.nodeNamed("Nothing"), -1);
        QCOMPARE(player.valueAt(player.nodeNamed("Zoë 2"), "translation", 0),
                 (std::vector<double>{2, 0, -2, 0}));
        QCOMPARE(player.json["materials"][partsOf("Zoë 2")[0]["material"].toInt()]["pbrMetallicRoughness"]
                            ["baseColorFactor"],
                 (QJsonArray{1, 0, 0, 1}));
        QCOMPARE(partsOf("Zoë").toArray().size(), 3);
        for (const QJsonValue part : partsOf("Zoë").toArray())
            QVERIFY(volumeOf(player, part) > 0.001);
    }

    void aFigureKeepsItsColourWhenAnotherIsDeleted() {
        const ScratchFolder folder;
        const auto colourOf = [&](const char* name, const std::vector<std::string>& names) {
            exportTo(folder / "a.glb", {frameOf(names, {Pose{}})}, markers);
            const GlbPlayer player(folder.read("a.glb"));
            QJsonArray colours;
            for (const QJsonValue part : player.partsOf(player.nodeNamed(name)).toArray())
                colours.append(player.json["materials"][part["material"].toInt()]["pbrMetallicRoughness"]);
            return colours;
        };
        QCOMPARE(colourOf("Fan #2", {"Fan #2"}), colourOf("Fan #2", {"Fan #1", "Fan #2"}));
        QVERIFY(colourOf("Fan #1", {"Fan #1"}) != colourOf("Fan #2", {"Fan #2"}));
    }

    void sceneryFollowsLiveEdits() {
        const auto crate = [](Vec2 centre, double reach) {
            return Actor{1, "Crate", Obstacle{rectangle(boxAround(centre, reach))}};
        };
        Simulation simulation(Scene{{}, {}, {crate({2, 0}, 1), {2, "Zoë", Agent{{-5, 0}}}}});
        std::vector<Frame> frames{simulation.frame()};
        for (const Edit& edit : {Edit{{{crate({6, 1}, 1)}}}, Edit{{{crate({6, 1}, 2)}}}, Edit{{}, {1}}}) {
            simulation.step();
            simulation.apply(edit);
            frames.push_back(simulation.frame());
        }
        const ScratchFolder folder;
        exportTo(folder / "a.glb", frames, markers);
        const GlbPlayer player(folder.read("a.glb"));
        const int small = player.nodeNamed("Crate");
        QCOMPARE(player.valueAt(small, "translation", 0), (std::vector<double>{2, 0, 0}));
        QCOMPARE(player.valueAt(small, "translation", 1.0 / fps), (std::vector<double>{6, 0, -1}));
        for (int frame = 0; frame < 4; ++frame) {
            const double time = static_cast<double>(frame) / fps;
            QCOMPARE(player.valueAt(small, "scale", time)[0], frame < 2 ? 1.0 : 0.0);
            QCOMPARE(player.valueAt(player.nodeNamed("Crate 2"), "scale", time)[0], frame == 2 ? 1.0 : 0.0);
        }
    }

    void doorsAndLayoutsComeAndGo() {
        const ScratchFolder folder;
        exportTo(folder / "a.glb", changingRoom(), markers);
        const GlbPlayer player(folder.read("a.glb"));
        for (int frame = 0; frame < 3; ++frame) {
            QCOMPARE(player.valueAt(player.nodeNamed("Gate"), "scale", frame / fps)[0],
                     frame == 1 ? 1.0 : 0.0);
            QCOMPARE(player.valueAt(player.nodeNamed("Crate"), "scale", frame / fps)[0],
                     frame < 2 ? 1.0 : 0.0);
        }
    }

    void extrasTellOfTheWalkAndTheDeadLieDown() {
        std::vector<Frame> frames;
        for (int number = 0; number < 48; ++number) {
            const bool isDead = number >= 24;
            const double walked = std::min(number, 24) / fps;
            frames.push_back(frameOf({"Ada"}, {{0,
                                                isDead ? Activity::Dead : Activity::Chased,
                                                {walked, 0},
                                                {isDead ? 0.0 : 1.0, 0},
                                                {},
                                                0,
                                                7,
                                                walked,
                                                isDead ? 31 : 0}}));
            setScene(frames.back(), {{7, "Gate \"B\"", Goal{Circle{{9, 9}}}}});
        }
        const ScratchFolder folder;
        exportTo(folder / "a.glb", frames, markers);
        const GlbPlayer player(folder.read("a.glb"));
        QCOMPARE(player.json["scenes"][0]["extras"]["frames"], 48);
        const QJsonValue extras = player.json["nodes"][player.nodeNamed("Ada")]["extras"];
        QCOMPARE(extras["id"], 1);
        QCOMPARE(extras["walked"]["frames"], (QJsonArray{0, 24, 47}));
        QCOMPARE(extras["walked"]["values"], (QJsonArray{0, 1, 1}));
        QCOMPARE(extras["speed"]["values"], (QJsonArray{1, 1, 0, 0}));
        QCOMPARE(extras["state"]["frames"], (QJsonArray{0, 24}));
        QCOMPARE(extras["state"]["words"], (QJsonArray{"chased", "dead"}));
        QCOMPARE(extras["state"]["values"], (QJsonArray{0, 1}));
        QCOMPARE(extras["goal"]["words"], (QJsonArray{"Gate \"B\""}));
        QCOMPARE(extras["injuries"]["values"], (QJsonArray{0, 31}));

        const int lying = player.nodeNamed("Ada person_lying");
        for (const int frame : {23, 24}) {
            QCOMPARE(player.valueAt(lying, "scale", frame / fps)[0], frame - 23.0);
            QCOMPARE(player.valueAt(player.nodeNamed("Ada person"), "scale", frame / fps)[0], 24.0 - frame);
        }
        for (const QJsonValue part : player.partsOf(lying).toArray())
            VERIFY_BETWEEN(
                player.json["accessors"][part["attributes"]["POSITION"].toInt()]["max"][1].toDouble(), 0.1,
                0.35);
    }

    void aGoalThatIsRenamedChangesItsWord() {
        std::vector frames(2, frameOf({"Ada"}, {{0, Activity::Walking, {}, {}, {}, 0, 7}}));
        setScene(frames[0], {{7, "Bar", Goal{}}});
        setScene(frames[1], {{7, "Pub", Goal{}}});
        const ScratchFolder folder;
        exportTo(folder / "a.glb", frames, markers);
        const GlbPlayer player(folder.read("a.glb"));
        QCOMPARE(player.json["nodes"][player.nodeNamed("Ada")]["extras"]["goal"]["words"],
                 (QJsonArray{"Bar", "Pub"}));
    }

    void eachLikenessHasItsOwnSolidFigure() {
        Cast cast;
        Frame frame;
        for (const Likeness likeness : {Likeness::Person, Likeness::Ball, Likeness::Beast, Likeness::Bird})
            frame.poses.push_back({cast.add({cast.size() + 1, "", {}, 0.5, likeness}), {}, {}, {}, {}});
        frame.cast = std::make_shared<const Cast>(cast);
        const ScratchFolder folder;
        exportTo(folder / "a.glb", {frame}, markers);
        const GlbPlayer player(folder.read("a.glb"));
        std::set<double> volumes;
        for (int node = 0; node < 4; ++node) {
            volumes.insert(volumeOf(player, player.partsOf(node)[0]));
            for (const QJsonValue part : player.partsOf(node).toArray())
                QVERIFY(volumeOf(player, part) > 0);
        }
        QCOMPARE(volumes.size(), 4U);
        QCOMPARE(player.valueAt(1, "scale", 0), (std::vector<double>{2.5, 2.5, 2.5, 0}));
    }

    void alikePropsShareAMesh() {
        Frame frame = frameOf({}, {});
        setScene(frame, {{1, "A", Goal{Circle{{0.123, 0}}}},
                         {18, "B", Goal{Circle{{7.77, 3}}}},
                         {35, "C", Goal{Circle{{0, 5}, 1}}}});
        const ScratchFolder folder;
        exportTo(folder / "a.glb", {frame}, markers);
        const GlbPlayer player(folder.read("a.glb"));
        QCOMPARE(player.partsOf(player.nodeNamed("A")), player.partsOf(player.nodeNamed("B")));
        QVERIFY(player.partsOf(player.nodeNamed("A")) != player.partsOf(player.nodeNamed("C")));
    }

    void aLocalOriginNeedsNoRoot() {
        const ScratchFolder folder;
        exportTo(folder / "a.glb", motionAround({691001, 5334002}),
                 {.fps = fps, .origin = {691000, 5334000}});
        const GlbPlayer player(folder.read("a.glb"));
        QCOMPARE(player.nodeNamed("Origin"), -1);
        QCOMPARE(player.valueAt(player.nodeNamed("Zoë"), "translation", 0), (std::vector<double>{4, 0, -2}));
    }
};

QTEST_APPLESS_MAIN(GlbTest)
#include "glb_test.moc"
