// `throng import` with 3-D sets.

#include "app/command_line.h"
#include "core/formats/models/trial.h"
#include "core/formats/scene_file.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/set_shapes.h"

#include <csignal>
#include <latch>
#include <mutex>
#include <thread>

using namespace throng;

namespace {

struct Shoot {
    /// Returns the exit status.
    int call(const std::vector<std::string>& words) {
        std::ostringstream both;
        Console console(both, both, false);
        const int status = runCommandLine(words, console, {});
        said = QString::fromStdString(both.str());
        return status;
    }

    int import(const std::string& name, std::string_view content, std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"import", folder.write(name, content), "-o", file});
        return call(options);
    }

    Scene scene() const { return loadScene(file).scene; }

    template <class Kind>
    Actor first() const {
        const std::vector<Actor> actors = scene().actors;
        return actors.at(std::ranges::find_if(actors, [](const Actor& actor) { return actor.as<Kind>(); }) -
                         actors.begin());
    }

    ScratchFolder folder;
    std::string file = folder / "shot.throng";
    QString said;
};

/// A floor of 10 by 10 m, and a camera that a parent node carries 4 m east in 2 s.
std::string gltfWith(const std::string& buffer = {}) {
    const std::array<float, 26> numbers{0, 0,   0, 10, 0,   0, 10, 0, -10, 0, 0, 0, 10,
                                        0, -10, 0, 0,  -10, 0, 2,  0, 0,   0, 4, 0, 0};
    const std::string bytes =
        QByteArray(reinterpret_cast<const char*>(numbers.data()), sizeof numbers).toBase64().toStdString();
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
      "nodes": [{"name": "Floor", "mesh": 0}, {"name": "Dolly", "children": [2]},
                {"name": "Shot", "camera": 0, "translation": [1, 1.6, 5]}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 0.489957, "aspectRatio": 2, "znear": 0.1}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
                      "samplers": [{"input": 1, "output": 2}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
                    {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 2, "type": "SCALAR"},
                    {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 104}],
      "buffers": [{"byteLength": 104, "uri": ")" +
           (buffer.empty() ? "data:application/octet-stream;base64," + bytes : buffer) + "\"}]}";
}

/// In millimetres: a slab of 6 by 4 m on a storey at 3 m.
constexpr const char* oneSlab = R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCAXIS2PLACEMENT3D(#1,$,$);
#3=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);
#4=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#5=IFCUNITASSIGNMENT((#4));
#6=IFCPROJECT('0000000000000000000001',#30,'Project',$,$,$,$,(#3),#5);
#7=IFCLOCALPLACEMENT($,#2);
#8=IFCSITE('0000000000000000000002',#30,'Site',$,$,#7,$,$,.ELEMENT.,$,$,$,$,$);
#9=IFCCARTESIANPOINT((0.,0.,3000.));
#10=IFCAXIS2PLACEMENT3D(#9,$,$);
#11=IFCLOCALPLACEMENT(#7,#10);
#12=IFCBUILDINGSTOREY('0000000000000000000003',#30,'\X2\00C9\X0\tage d''amis',$,$,#11,$,$,.ELEMENT.,3000.);
#13=IFCRELAGGREGATES('0000000000000000000004',#30,$,$,#6,(#8));
#14=IFCRELAGGREGATES('0000000000000000000005',#30,$,$,#8,(#12));
#15=IFCCARTESIANPOINT((0.,0.));
#16=IFCAXIS2PLACEMENT2D(#15,$);
#17=IFCRECTANGLEPROFILEDEF(.AREA.,$,#16,6000.,4000.);
#18=IFCDIRECTION((0.,0.,1.));
#19=IFCEXTRUDEDAREASOLID(#17,#2,#18,200.);
#20=IFCSHAPEREPRESENTATION(#3,'Body','SweptSolid',(#19));
#21=IFCPRODUCTDEFINITIONSHAPE($,$,(#20));
#22=IFCLOCALPLACEMENT(#11,#2);
#23=IFCSLAB('0000000000000000000006',#30,'Slab',$,$,#22,#21,$,.FLOOR.);
#24=IFCRELCONTAINEDINSPATIALSTRUCTURE('0000000000000000000007',#30,$,$,(#23),#12);
#26=IFCPERSON($,'Nobody',$,$,$,$,$,$);
#27=IFCORGANIZATION($,'Tests',$,$,$);
#28=IFCPERSONANDORGANIZATION(#26,#27,$);
#29=IFCAPPLICATION(#27,'1','Tests','Tests');
#30=IFCOWNERHISTORY(#28,#29,$,.ADDED.,$,$,$,0);
ENDSEC;
END-ISO-10303-21;
)";

} // namespace

#define VERIFY_SAID(shoot, words) QVERIFY2((shoot).said.contains(words), qPrintable((shoot).said))

class ImportSetTest : public QObject {
    Q_OBJECT

private slots:
    void theSceneRefersToItsSetAndRemembersTheChoices() {
        Shoot shoot;
        const std::string hall = hallWithGallery().text();
        QCOMPARE(shoot.import("hall.obj", hall, {"--step", "0.2", "--ignore", "Bench", "--solid", "Bnech"}),
                 0);
        VERIFY_SAID(shoot, "no object \"Bnech\"");
        QCOMPARE(shoot.scene().set.file, "hall.obj");
        QCOMPARE(shoot.call({"check", shoot.file}), 0);

        shoot.folder.write("hall.obj", hallWithGallery(0, 3).text());
        QCOMPARE(shoot.call({"check", shoot.file}), 1);
        VERIFY_SAID(shoot, "has changed");
        QCOMPARE(shoot.import("hall.obj", hallWithGallery(0, 3).text()), 0);
        QCOMPARE(shoot.scene().set.step, 0.2);
        QCOMPARE(shoot.scene().set.objects.size(), 2U);
        QCOMPARE(shoot.call({"check", shoot.file}), 0);

        std::filesystem::remove(shoot.folder / "hall.obj");
        QCOMPARE(shoot.call({"run", shoot.file, "--duration", "1", "-o", shoot.folder / "take.glb"}), 0);
    }

    void aUnitAndAnAxisCanBeGiven() {
        Shoot shoot;
        QCOMPARE(shoot.import("floor.obj", "v 0 0 50\nv 800 0 50\nv 800 500 50\nv 0 500 50\nf 1 2 3 4\n",
                              {"--units", "cm", "--up", "Z"}),
                 0);
        VERIFY_NEAR(shoot.first<Level>().as<Level>()->elevation, 0.5, 0.001);
        const Box bounds = boundsOf(shoot.first<Area>().as<Area>()->shape.outline);
        VERIFY_NEAR(distance(bounds.low, {}) + distance(bounds.high, {8, 5}), 0, 0.1);
    }

    void aMovingCameraComesAlong() {
        Shoot shoot;
        QCOMPARE(shoot.import("set.gltf", gltfWith()), 0);
        const Actor actor = shoot.first<Camera>();
        const Camera& camera = *actor.as<Camera>();
        QCOMPARE(actor.name, "Shot");
        QCOMPARE(camera.aspect, 2);
        QCOMPARE(camera.keys.back().time, 2);
        const Viewpoint& last = camera.keys.back().view;
        VERIFY_NEAR(last.lens, 36, 0.01);
        VERIFY_NEAR(distance(last.position, {5, -5}) + std::abs(last.height - 1.6), 0, 0.001);
        VERIFY_NEAR(distance(unit(last.aim - last.position), {0, 1}), 0, 0.001);
        QCOMPARE(shoot.import("set.gltf", gltfWith()), 0);
        QCOMPARE(shoot.first<Camera>().id, actor.id);
    }

    void aStoreyOfAnIfcNamesItsLevel() {
        Shoot shoot;
        qputenv("XDG_CACHE_HOME", QByteArray::fromStdString(shoot.folder / "cache"));
        QVERIFY2(shoot.import("house.ifc", oneSlab) == 0, qPrintable(shoot.said));
        QCOMPARE(shoot.first<Level>().name, "Étage d'amis");
        VERIFY_NEAR(shoot.first<Level>().as<Level>()->elevation, 3.2, 0.001);
    }

    void aReaderThatCrashesDoesNoHarm() {
        int calls = 0;
        QVERIFY(survives([&] { ++calls; }));
        QVERIFY(!survives([] { std::raise(SIGSEGV); }));
        QCOMPARE(calls, 0);
    }

    void aLockOfAnotherThreadOnlyDelaysTheTrial() {
        std::mutex mutex;
        std::latch isHeld(1);
        const std::jthread holder([&] {
            const std::scoped_lock lock(mutex);
            isHeld.count_down();
            std::this_thread::sleep_for(std::chrono::milliseconds(300));
        });
        isHeld.wait();
        QVERIFY(!survives([&] {
            const std::scoped_lock lock(mutex);
            std::raise(SIGSEGV);
        }));
        QVERIFY(survives([&] { const std::scoped_lock lock(mutex); }));
    }

    void aLongTrialIsSeenToItsEnd() {
#ifdef __SANITIZE_THREAD__
        QSKIP("ThreadSanitizer holds signals back in a forked copy");
#endif
        QVERIFY(!survives([] {
            const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(2500);
            while (std::chrono::steady_clock::now() < end) {
            }
            std::raise(SIGSEGV);
        }));
    }

    void badInputNamesItsCauseAndLosesNothing() {
        Shoot shoot;
        const std::string hall = hallWithGallery().text();
        QCOMPARE(shoot.import("hall.obj", hall), 0);
        const std::string before = shoot.folder.read("shot.throng");
        struct Case {
            std::string name;
            std::string content;
            const char* cause;
            std::vector<std::string> options = {};
        };
        for (const Case& bad :
             std::vector<Case>{{"a.obj", "", "empty"},
                               {"a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n", "no floor"},
                               {"a.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n", "no number"},
                               {"a.obj", hall, "about 600", {"--scale", "100"}},
                               {"a.obj", hall, "check its unit", {"--units", "mm"}},
                               {"a.obj", hall, "--step must be", {"--step", "high"}},
                               {"a.obj", hall, "layers", {"--layer", "Floor"}},
                               {"a.wkt", "POINT (0 0)", "for 3-D sets", {"--step", "0.2"}},
                               {"a.glb", "a letter", "no glTF"},
                               {"a.gltf", gltfWith().substr(0, 200), "cut off"},
                               {"a.gltf", gltfWith("../other.bin"), "outside its folder"},
                               {"a.gltf", gltfWith("https://set.invalid/a.bin"), "nothing from the network"},
                               {"a.ifc", std::string(oneSlab, 400), "cut off"}}) {
            QVERIFY2(shoot.import(bad.name, bad.content, bad.options) == 2, bad.cause);
            VERIFY_SAID(shoot, bad.cause);
        }
        QCOMPARE(shoot.folder.read("shot.throng"), before);
    }
};

QTEST_MAIN(ImportSetTest)
#include "import_set_test.moc"
