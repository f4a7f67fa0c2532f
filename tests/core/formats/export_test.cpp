#include "core/formats/export.h"
#include "core/simulation/simulation.h"
#include "geometry/portable_math.h"
#include "tests/support/scratch_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QScopeGuard>
#include <QTest>

#include <csignal>
#include <cstring>

#include <sys/resource.h>

using namespace throng;

namespace {

constexpr double fps = 24;

Frame frameOf(const std::vector<std::string>& names, std::vector<Pose> poses) {
    Cast cast;
    for (const std::string& name : names)
        cast.add({cast.size() + 100, name, {}, 0.2});
    return {0, std::make_shared<const Cast>(std::move(cast)), std::move(poses)};
}

/// One walks in circles, one comes late and leaves early, and one never comes.
std::vector<Frame> motionAround(Vec2 centre) {
    std::vector<Frame> frames;
    for (int number = 0; number < 1000; ++number) {
        const double angle = number / fps * 0.4 + 0.3 * directionAt(number / fps).y;
        std::vector<Pose> poses{{.position = centre + directionAt(angle) * 3,
                                 .velocity = {},
                                 .acceleration = {},
                                 .heading = toDegrees(wrapped(angle + pi / 2))}};
        if (number >= 100 && number < 300)
            poses.push_back({1, Activity::Walking, centre + Vec2{number / fps, 0}, {}, {}, 0});
        frames.push_back(frameOf({"Zoë", "2nd, \"extra\"", "Never"}, poses));
    }
    return frames;
}

void exportTo(const std::string& path, const std::vector<Frame>& frames, const Scene& scene = {}) {
    Export file(path, scene, fps);
    for (const Frame& frame : frames)
        file.add(frame);
    file.commit();
}

/// Reads and plays a GLB by the specification, without the library that wrote it.
class GlbPlayer {
public:
    explicit GlbPlayer(std::string bytes) : _bytes(std::move(bytes)) {
        const auto jsonSize = wordsAt<std::uint32_t>(12, 1)[0];
        json = QJsonDocument::fromJson(QByteArray(_bytes.data() + 20, jsonSize));
        _buffer = 20 + jsonSize + 8;
    }

    bool isWhole() const {
        return _bytes.starts_with("glTF") && wordsAt<std::uint32_t>(8, 1)[0] == _bytes.size();
    }

    int nodeNamed(const std::string& name) const {
        const QJsonArray nodes = json["nodes"].toArray();
        for (int node = 0; node < nodes.size(); ++node)
            if (nodes.at(node)["name"].toString().toStdString() == name)
                return node;
        return -1;
    }

    template <class Word = float>
    std::vector<Word> accessor(const QJsonValue& number) const {
        const QJsonValue item = json["accessors"][number.toInt()];
        const int width = item["type"] == "SCALAR" ? 1 : item["type"] == "VEC3" ? 3 : 4;
        const int view = json["bufferViews"][item["bufferView"].toInt()]["byteOffset"].toInt();
        return wordsAt<Word>(_buffer + view + item["byteOffset"].toInt(), item["count"].toInt() * width);
    }

    std::vector<double> valueAt(int node, const QString& path, double time) const {
        const QJsonValue animation = json["animations"][0];
        for (const QJsonValue channel : animation["channels"].toArray())
            if (channel["target"]["node"] == node && channel["target"]["path"] == path)
                return sample(animation["samplers"][channel["sampler"].toInt()], time);
        std::vector<double> value;
        for (const QJsonValue number : json["nodes"][node][path].toArray())
            value.push_back(number.toDouble());
        value.resize(4);
        return value;
    }

    QJsonDocument json;

private:
    template <class Word>
    std::vector<Word> wordsAt(std::size_t offset, std::size_t count) const {
        std::vector<Word> words(count);
        const std::string bytes = _bytes.substr(offset, count * sizeof(Word));
        std::memcpy(words.data(), bytes.data(), bytes.size());
        return words;
    }

    std::vector<double> sample(const QJsonValue& sampler, double time) const {
        const std::vector<float> times = accessor(sampler["input"]);
        const std::vector<float> values = accessor(sampler["output"]);
        const std::size_t width = values.size() / times.size();
        const std::size_t after = std::upper_bound(times.begin(), times.end(), time) - times.begin();
        const std::size_t from = std::max<std::size_t>(after, 1) - 1;
        const std::size_t to = sampler["interpolation"] == "STEP" ? from : std::min(after, times.size() - 1);
        const double share = from == to ? 0 : (time - times[from]) / (times[to] - times[from]);
        std::vector<double> value(width);
        for (std::size_t i = 0; i < width; ++i)
            value[i] = std::lerp(values[from * width + i], values[to * width + i], share);
        return value;
    }

    std::string _bytes;
    std::size_t _buffer;
};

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

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void csvHasARowForEachPose() {
        const ScratchFolder folder;
        const Pose first{0,  Activity::Walking, {-0.000004, 5334000.123456}, {1.3456789, -0.00123456789},
                         {}, -179.9996};
        const Pose second{1, Activity::Walking, {-0.05, 10}, {0, 1.23456789e-7}, {}, 90.25};
        exportTo(folder / "a.CSV",
                 {frameOf({"Zoë", "Bo"}, {first, second}), frameOf({"Zoë", "Bob"}, {second})});
        QCOMPARE(folder.read("a.CSV").c_str(), "frame,time,id,name,x,y,vx,vy,heading\n"
                                               "0,0,1,Zoë,0,5334000.12346,1.345679,-0.00123457,-180\n"
                                               "0,0,2,Bo,-0.05,10,0,1.23457e-07,90.25\n"
                                               "1,0.041667,2,Bob,-0.05,10,0,1.23457e-07,90.25\n");
    }

    void csvKeepsNamesText() {
        const ScratchFolder folder;
        for (const auto& [name, cell] :
             std::map<std::string, std::string>{{"=1+1", "'=1+1"},
                                                {" @home", "' @home"},
                                                {"-a,b", "\"'-a,b\""},
                                                {"a \"b\"\nc", "\"a \"\"b\"\"\nc\""},
                                                {"Jo-Ann", "Jo-Ann"}}) {
            exportTo(folder / "a.csv", {frameOf({name}, {Pose{}})});
            QVERIFY2(folder.read("a.csv").ends_with("\n0,0,1," + cell + ",0,0,0,0,0\n"), name.c_str());
        }
    }

    void glbPlaysTheMotion_data() {
        QTest::addColumn<double>("east");
        QTest::newRow("near the origin") << 10.0;
        QTest::newRow("survey coordinates") << 5334567.89;
    }

    void glbPlaysTheMotion() {
        QFETCH(double, east);
        const ScratchFolder folder;
        const std::vector<Frame> frames = motionAround({east, east / 7});
        exportTo(folder / "a.glb", frames);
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

    void glbHasSolidScenery() {
        const ScratchFolder folder;
        Polygon yard = rectangle({{0, 0}, {4, 4}});
        yard.holes = {rectangle({{1, 1}, {3, 2}}).outline};
        Scene scene;
        scene.actors = {{1, "Zoë", Obstacle{yard, 2}, 0xff0000},
                        {2, "Fence", Obstacle{Wall{{{10, 0}, {14, 0}, {14, 3}}, 0.5}, 1}},
                        {3, "Nothing", Obstacle{Polygon{{{0, 0}, {1, 1}, {2, 2}}}}}};
        exportTo(folder / "a.glb", {frameOf({"Zoë"}, {Pose{}})}, scene);
        const GlbPlayer player(folder.read("a.glb"));
        const auto partsOf = [&](const char* name) {
            return player
                .json["meshes"][player.json["nodes"][player.nodeNamed(name)]["mesh"].toInt(-1)]["primitives"];
        };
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

    void glbSceneryFollowsLiveEdits() {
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
        exportTo(folder / "a.glb", frames, simulation.scene());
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

    void aCancelledOrFailedExportLeavesTheOldFile() {
        for (const ExportFormat& format : exportFormats()) {
            const ScratchFolder folder;
            const std::string name = "a" + std::string(format.suffix);
            const std::string path = folder.write(name, "yesterday's work");
            Export(path, {}, fps).add(motionAround({})[0]);
            QCOMPARE(folder.read(name), "yesterday's work");

            // A short CSV fails only when it is flushed, and a long one on its way.
            for (const std::size_t count : {20, 1000}) {
                std::vector<Frame> frames = motionAround({});
                frames.resize(count);
                QVERIFY(failsOnAFullDisk(path, frames));
                QCOMPARE(folder.read(name), "yesterday's work");
                QCOMPARE(folder.names(), std::set{name});
            }
        }
    }

    void anUnknownSuffixIsRefused() {
        const ScratchFolder folder;
        QVERIFY_THROWS_EXCEPTION(InputError, Export(folder / "a.fbx", {}, fps));
        QVERIFY(folder.names().empty());
    }

private:
    static bool failsOnAFullDisk(const std::string& path, const std::vector<Frame>& frames) {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small{256, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        try {
            exportTo(path, frames);
        } catch (const WriteError& error) {
            return std::string_view(error.what()).find(path) != std::string_view::npos;
        }
        return false;
    }
};

QTEST_APPLESS_MAIN(ExportTest)
#include "export_test.moc"
