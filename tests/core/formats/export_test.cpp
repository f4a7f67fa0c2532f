#include "core/formats/decimals.h"
#include "core/formats/tables/one_polygon.h"
#include "core/formats/work_file.h"
#include "core/scene/crowd_members.h"
#include "core/scene/random_stream.h"
#include "geometry/boolean.h"
#include "tests/core/formats/export_samples.h"
#include "tests/support/assertions.h"
#include "tests/support/scratch_folder.h"

#include <QImage>
#include <QProcess>
#include <QScopeGuard>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QStandardPaths>
#include <QXmlStreamReader>

#include <csignal>

#include <sys/resource.h>

using namespace throng;
using namespace throng::samples;

namespace {

bool hasFfmpeg() {
    return !QStandardPaths::findExecutable("ffmpeg").isEmpty();
}

/// Each row with its cells joined by |.
QStringList rowsOf(const std::string& path, const char* question) {
    QStringList rows;
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "reader");
        database.setDatabaseName(QString::fromStdString(path));
        database.open();
        for (QSqlQuery query(question, database); query.next();) {
            QStringList cells;
            for (int i = 0; i < query.record().count(); ++i)
                cells.append(query.value(i).toString());
            rows.append(cells.join('|'));
        }
    }
    QSqlDatabase::removeDatabase("reader");
    return rows;
}

/// Too low for a footer, and with ten pixels to the metre of `changingRoom`.
ExportOptions smallPicture() {
    return {.fps = fps, .size = PixelSize{100, 40}, .view = Box{{0, 0}, {10, 4}}};
}

QRgb colourAt(const std::string& path, Vec2 place) {
    return QImage(QString::fromStdString(path)).pixel(qRound(place.x * 10), qRound(40 - place.y * 10)) &
           0xffffffU;
}

constexpr QRgb paper = 0xfcfbf8;

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void decimalsReadBackAsTheyWereRounded() {
        RandomStream random(1);
        for (int i = 0; i < 20'000; ++i) {
            const double value = random.uniform(-1, 1) * std::pow(10, i % 15 - 6);
            for (const auto& [text, parts] :
                 {std::pair{decimal<2>(value), 1e2}, {decimal<5>(value), 1e5}, {decimal<6>(value), 1e6}}) {
                QVERIFY2(QByteArray::fromStdString(text).toDouble() == std::rint(value * parts) / parts,
                         text.c_str());
                QVERIFY2(text.find('.') == text.npos || !(text.ends_with('0') || text.ends_with('.')),
                         text.c_str());
            }
        }
        QCOMPARE(decimal<9>(-0.000100001), "-0.000100001");
        QCOMPARE(decimal<3>(-0.0004), "0");
    }

    void aSpoolKeepsItsTextsApart() {
        const ScratchFolder folder;
        const AtomicFile file(folder / "a");
        Spool spool(folder / "a", file);
        std::array<Spool::Text, 3> texts;
        std::array<std::string, 3> expected;
        for (int i = 0; i < 9000; ++i) {
            spool.append(texts[i % 2], std::to_string(i));
            expected[i % 2] += std::to_string(i);
        }
        spool.read(texts[0], [&](std::string_view piece) { spool.append(texts[2], piece); });
        expected[2] = expected[0];
        for (std::size_t i = 0; i < texts.size(); ++i) {
            std::string text;
            spool.read(texts[i], [&](std::string_view piece) { text += piece; });
            QVERIFY(text == expected[i]);
        }
    }

    void csvHasARowForEachPose() {
        const ScratchFolder folder;
        const Pose first{0,
                         Activity::GivingWay,
                         {-0.000004, 5334000.123456},
                         {1.3456789, -0.00123456789},
                         {},
                         -179.9996,
                         7,
                         12.5};
        Pose second{1, Activity::Walking, {-0.05, 10}, {0, 1.23456789e-7}, {}, 90.25};
        const auto cast = std::make_shared<const Cast>(
            Cast{{1, "Zoë", {}, 0.2}, {2, "Bo", {}, 0.2, Likeness::Beast, true, "bull", "herd"}});
        std::vector<Frame> frames{{0, cast, {first, second}}};
        setScene(frames[0], {{7, "Bar, left", Goal{}}});
        second.activity = Activity::Injured;
        second.injuries = 3;
        frames.push_back({0, cast, {second}, frames[0].scene});
        frames.push_back(frameOf({"Zoë", "Bob"}, {second}));
        exportTo(folder / "a.CSV", frames);
        QCOMPARE(folder.read("a.CSV").c_str(),
                 "frame,time,id,name,x,y,vx,vy,heading,speed,walked,state,goal,injuries,kind,group,pinned,z,"
                 "level\n"
                 "0,0,1,Zoë,0,5334000.12346,1.345679,-0.001234568,-180,1.345679,12.5,giving_way,\"Bar, "
                 "left\",0,person,,0,0,\n"
                 "0,0,2,Bo,-0.05,10,0,1.23457e-07,90.25,0,0,walking,,0,bull,herd,1,0,\n"
                 "1,0.041667,2,Bo,-0.05,10,0,1.23457e-07,90.25,0,0,injured,,3,bull,herd,1,0,\n"
                 "2,0.083333,2,Bob,-0.05,10,0,1.23457e-07,90.25,0,0,injured,,3,person,,0,0,\n");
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
            QVERIFY2(folder.read("a.csv").ends_with("\n0,0,1," + cell +
                                                    ",0,0,0,0,0,0,0,standing,,0,person,,0,0,\n"),
                     name.c_str());
        }
    }

    void tablesFollowTheChoiceTheOriginAndTheUnit() {
        const ScratchFolder folder;
        const Frame frame =
            frameOf({"Ada", "Bo"}, {Pose{}, {1, Activity::Walking, {1001.5, 2002}, {0.3, 0.4}, {}, 0, 0, 2}});
        ExportOptions options{.fps = 25,
                              .only = [](const CastMember& member) { return member.name == "Bo"; },
                              .origin = {1000, 2000},
                              .unit = 1};
        QVERIFY(exportTo(folder / "a.csv", {frame}, options).empty());
        QVERIFY(folder.read("a.csv").ends_with(
            "level\n0,0,2,Bo,150,200,30,40,0,50,200,walking,,0,person,,0,0,\n"));
        exportTo(folder / "a.txt", {frame}, options);
        QCOMPARE(folder.read("a.txt").c_str(),
                 "# framerate: 25\n# id frame x/cm y/cm z/cm\n2\t0\t150\t200\t0\n");

        options.unit = 4; // PedPy has no feet
        exportTo(folder / "a.txt", {frame}, options);
        QVERIFY(folder.read("a.txt").ends_with("x/m y/m z/m\n2\t0\t1.5\t2\t0\n"));
        exportTo(folder / "a.sqlite", {frame}, options);
        QCOMPARE(rowsOf(folder / "a.sqlite", "select * from trajectory_data"), {"0|2|1.5|2|1|0"});
        QCOMPARE(rowsOf(folder / "a.sqlite", "select * from metadata order by key"),
                 (QStringList{"fps|25", "version|2", "xmax|3.5", "xmin|-0.5", "ymax|4", "ymin|0"}));
        QCOMPARE(exportTo(folder / "a.txt", {frameOf({"Ada"}, {Pose{}})}, options).size(), 1U);
    }

    void tablesHaveHeightsAndLevels() {
        const ScratchFolder folder;
        const auto columnsOf = [&](const char* file, char gap, int first, const ExportOptions& options) {
            exportTo(folder / file, climb(), options);
            QStringList cells;
            for (const QString& row : QString(folder.read(file).c_str()).split('\n', Qt::SkipEmptyParts))
                if (row[0].isDigit())
                    cells.append(row.section(gap, first));
            return cells.join(' ');
        };
        QCOMPARE(columnsOf("a.csv", ',', 17, {}),
                 "0,Ground 0,Ground 0.85,Ground 0,Ground 2.55,First 0,Ground 3.4,First 0,Ground");
        QCOMPARE(columnsOf("a.csv", ',', 17, {.unit = 1, .level = 2}), "255,First 340,First");
        QCOMPARE(columnsOf("a.txt", '\t', 4, {.unit = 1}), "0 0 85 0 255 0 340 0");
        QCOMPARE(columnsOf("a.txt", '\t', 4, {.level = 2}), "2.55 3.4");
        QCOMPARE(exportTo(folder / "a.txt", climb(), {.level = 3}).size(), 1U);
    }

    void theDatabaseHoldsOneLevel() {
        const ScratchFolder folder;
        exportTo(folder / "a.sqlite", climb());
        QCOMPARE(rowsOf(folder / "a.sqlite", "select frame from trajectory_data where id = 1"),
                 (QStringList{"0", "1"}));
        exportTo(folder / "a.sqlite", climb(), {.level = 2});
        QCOMPARE(rowsOf(folder / "a.sqlite", "select frame, id from trajectory_data"),
                 (QStringList{"2|1", "3|1"}));
        const QString floor = rowsOf(folder / "a.sqlite", "select wkt from geometry").at(0);
        QVERIFY2(floor.startsWith("POLYGON") && floor.contains("14 -1") && !floor.contains("-12 -8"),
                 qPrintable(floor));
    }

    void usdHasHeights() {
        const ScratchFolder folder;
        for (const UsdPeople layout : {UsdPeople::Prims, UsdPeople::Instancer}) {
            exportTo(folder / "a.usda", climb(), {.unit = 1, .usdPeople = layout});
            QVERIFY(folder.read("a.usda").find("(435, 255, 0)") != std::string::npos);
            exportTo(folder / "a.usda", climb(), {.up = UpAxis::Z, .usdPeople = layout});
            QVERIFY(folder.read("a.usda").find("(4.35, 0, 2.55)") != std::string::npos);
            QVERIFY(folder.read("a.usda").find("2: (11, 6, 2.55)") != std::string::npos); // the car
        }
    }

    void picturesShowOneLevel() {
        const ScratchFolder folder;
        ExportOptions options = smallPicture();
        options.view = Box{{7, -2}, {17, 2}};
        const auto isBlue = [&](const char* file, Vec2 place) {
            const QRgb colour = colourAt(folder / file, place - options.view->low);
            return qBlue(colour) > qRed(colour) + 100;
        };
        Frame frame = climb().back();
        frame.poses[0].position = {12, 0};
        for (const ActorId level : {1, 2}) {
            options.level = level;
            exportTo(folder / "a.png", {frame}, options);
            exportTo(folder / "b-##.png", {frame}, options);
            for (const char* file : {"a.png", "b-00.png"}) {
                QCOMPARE(isBlue(file, {8, 0}), level == 1);
                QCOMPARE(isBlue(file, {12, 0}), level == 2);
                QCOMPARE(colourAt(folder / file, {8, 2}) == paper, level == 1); // the kiosk
            }
        }
    }

    void theDatabaseHasAFloorForEachFrame() {
        const ScratchFolder folder;
        std::vector<Frame> frames = changingRoom();
        frames.push_back(frames[0]);
        exportTo(folder / "a.sqlite", frames);
        const QStringList floors =
            rowsOf(folder / "a.sqlite",
                   "select wkt from frame_data join geometry on hash = geometry_hash order by frame");
        QCOMPARE(floors.size(), 4);
        for (const auto& [frame, holes] : {std::pair{0, 1}, {1, 2}, {2, 0}, {3, 1}}) {
            QVERIFY(floors[frame].startsWith("POLYGON (("));
            QCOMPARE(floors[frame].count("), ("), holes);
        }
        QCOMPARE(rowsOf(folder / "a.sqlite", "select count(*) from geometry"), {"3"});
    }

    void theDatabaseLeavesOutRoomsThatNobodyIsIn() {
        const ScratchFolder folder;
        const std::string name = "x'); DROP TABLE people; --";
        for (const double east : {1, 8}) {
            Frame frame = frameOf({"Ada", name}, {{0, {}, {1, 1}, {}, {}}, {1, {}, {east, 3}, {}, {}}});
            setScene(frame, {{1, "", Area{rectangle({{0, 0}, {10, 4}})}},
                             {2, "", Obstacle{rectangle({{4, -1}, {5, 5}})}}});
            exportTo(folder / "a.sqlite", {frame});
            const QString floor = rowsOf(folder / "a.sqlite", "select wkt from geometry")[0];
            QVERIFY(floor.startsWith("POLYGON"));
            QCOMPARE(floor.contains("10 4"), east > 4);
            QCOMPARE(rowsOf(folder / "a.sqlite", "select name from people where id = 2"), {name.c_str()});
        }
    }

    void aFloorBecomesOneSimplePolygon() {
        const std::vector room{rectangle({{0, 0}, {10, 4}})};
        const std::vector<std::vector<Polygon>> cases{
            {rectangle({{2, 1}, {3, 2}}), rectangle({{3, 2}, {4, 3}})},     // corner to corner
            {Polygon{{{5, 0}, {6, 1}, {4, 1}}}},                            // a corner on the wall
            {Polygon{{{5, 0}, {7, 2}, {5, 4}, {3, 2}}}},                    // and on both walls
            {rectangle({{3, -1}, {4, 5}}), rectangle({{6, -1}, {6.1, 5}})}, // three rooms
            {Polygon{rectangle({{2, 1}, {8, 3}}).outline, {rectangle({{3, 1.5}, {7, 2.5}}).outline}}}};
        for (const std::vector<Polygon>& obstacles : cases) {
            const auto floor = asOnePolygon(subtracted(room, obstacles), [](const Polygon&) { return true; });
            QCOMPARE(floor.size(), 1U);
            double free = 40;
            for (const Polygon& solid : subtracted(merged(obstacles), subtracted(merged(obstacles), room)))
                free -= areaOf(solid);
            QVERIFY(std::abs(areaOf(floor[0]) - free) < 0.01);
            std::vector<Segment> sides;
            forEachSide(floor[0], [&](const Segment& side) { sides.push_back(side); });
            for (const Segment& side : sides) // it meets only itself and its two neighbours
                QCOMPARE(
                    std::ranges::count_if(sides, [&](auto& other) { return distance(side, other) < 1e-6; }),
                    3);
        }
    }

    void usdNamesArePrimNamesAndStayText() {
        const ScratchFolder folder;
        const std::vector<std::string> names{"Zoë", "Zoe", "2nd, \"a\\b\"\n", "日本"};
        std::vector<Pose> poses(names.size());
        for (std::uint32_t i = 0; i < poses.size(); ++i)
            poses[i].member = i;
        exportTo(folder / "a.usda", {frameOf(names, poses)});
        for (const char* prim : {R"("Zoe" (displayName = "Zoë"))", R"("Zoe__2" (displayName = "Zoe"))",
                                 "\"_2nd_a_b\" (displayName = \"2nd, \\\"a\\\\b\\\"\\012\")",
                                 R"("Unnamed" (displayName = "日本"))"})
            QVERIFY2(folder.read("a.usda").find(prim) != std::string::npos, prim);
    }

    void anInstancerSharesSlotsAmongThoseWhoComeAndGo() {
        // One is there throughout, and a stranger for two frames in every three.
        std::vector<std::string> names{"Ada"};
        std::vector<Frame> frames;
        for (std::uint32_t number = 0; number < 30; ++number) {
            if (number % 3 == 1)
                names.push_back("Guest " + std::to_string(names.size()));
            frames.push_back(frameOf(names, {Pose{}}));
            if (number % 3 != 0)
                frames.back().poses.push_back({number / 3 + 1, {}, {1.0 * number, 1}, {}, {}});
        }
        const ScratchFolder folder;
        exportTo(folder / "a.usda", frames, {.up = UpAxis::Z, .usdPeople = UsdPeople::Instancer});
        for (const char* sample :
             {" 0: [(0, 0, 0), (0, 0, 0)],", " 29: [(0, 0, 0), (29, 1, 0)],", " 28: [\"Ada\", \"Guest 10\"],",
              "invisibleIds.timeSamples = {\n            0: [1],\n            1: [],\n            3: [1],"})
            QVERIFY2(folder.read("a.usda").find(sample) != std::string::npos, sample);
    }

    void pinningASourcesPersonKeepsTheInstancerAsItWas() {
        const ScratchFolder folder;
        for (const bool isPinned : {false, true}) {
            const ActorId own = memberId(1, 1);
            std::vector<Actor> actors{{1, "Door", Source{}}};
            if (isPinned)
                actors.push_back({2, "Door #2", Agent{.position = {}, .standsFor = own}});
            const auto cast = std::make_shared<const Cast>(
                Cast{{memberId(1, 0), "Door #1", {}, 0.2}, {isPinned ? 2 : own, "Door #2", {}, 0.2}});
            std::vector<Frame> frames{
                {0, cast, {Pose{}}}, {0, cast, {}}, {0, cast, {{1, {}, {1, 1}, {}, {}}}}};
            for (Frame& frame : frames)
                setScene(frame, actors);
            exportTo(folder / (isPinned ? "pinned.usda" : "free.usda"), frames,
                     {.usdPeople = UsdPeople::Instancer});
        }
        QCOMPARE(folder.read("pinned.usda"), folder.read("free.usda"));
    }

    void svgHasANamedLineForEachPath() {
        const ScratchFolder folder;
        const std::vector<std::string> names{"<b>&\"Zoë\"\x01</title>"};
        exportTo(folder / "a.svg",
                 {frameOf(names, {{0, {}, {1, 1}, {}, {}}}), frameOf(names, {{0, {}, {2, 1}, {}, {}}}),
                  frameOf(names, {{0, {}, {3, 1}, {}, {}}}), frameOf(names, {{0, {}, {3, 3.5}, {}, {}}})},
                 smallPicture());
        QXmlStreamReader reader(QByteArray::fromStdString(folder.read("a.svg")));
        std::map<QString, QString> lines;
        for (QString steps; !reader.atEnd(); reader.readNext())
            if (reader.isStartElement() && reader.name() == u"path")
                steps = reader.attributes().value("d").toString();
            else if (reader.isStartElement() && reader.name() == u"title")
                lines[reader.readElementText()] = steps;
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        QCOMPARE(lines["<b>&\"Zoë\" </title>"], "M10 30L30 30L30 5");
    }

    void pngShowsThePathOverThePlan() {
        const ScratchFolder folder;
        std::vector<Frame> frames = changingRoom();
        frames.pop_back();
        frames[0].poses[0].position = {6, 2};
        exportTo(folder / "a.png", frames, smallPicture());
        QCOMPARE(QImage((folder / "a.png").c_str()).size(), QSize(100, 40));
        QCOMPARE(colourAt(folder / "a.png", {7, 3}), paper);
        QVERIFY(qRed(colourAt(folder / "a.png", {7, 2})) < 150);
        QCOMPARE(colourAt(folder / "a.png", {2, 2}), 0x9aa0a8U);
    }

    void svgAndPngShowOverlappingHolesAlike() {
        const ScratchFolder folder;
        Polygon block = rectangle({{0, 0}, {6, 4}});
        block.holes = {rectangle({{2, 1}, {5, 3}}).outline, rectangle({{3, 1}, {8, 3}}).outline};
        Frame frame = frameOf({}, {});
        setScene(frame, {{1, "Block", Obstacle{block}}});
        for (const char* name : {"a.png", "a.svg"}) {
            exportTo(folder / name, {frame}, smallPicture());
            QCOMPARE(colourAt(folder / name, {1, 2}), 0x9aa0a8U);
            QCOMPARE(colourAt(folder / name, {4, 2}), paper);
            QCOMPARE(colourAt(folder / name, {7, 2}), paper);
        }
        for (const std::string layer : {"floor", "goals", "obstacles", "doors", "paths", "people"})
            QVERIFY(folder.read("a.svg").find("<g id=\"" + layer + "\">") != std::string::npos);
    }

    void aSequenceShowsDoorsLayoutsAndStates() {
        const ScratchFolder folder;
        std::vector<Frame> frames = changingRoom();
        const std::array states{Activity::Chased, Activity::Injured, Activity::Dead};
        for (std::size_t i = 0; i < frames.size(); ++i)
            frames[i].poses[0].activity = states[i];
        QVERIFY(exportTo(folder / "take #2-###.png", frames, smallPicture()).empty());
        QCOMPARE(folder.names(),
                 (std::set<std::string>{"take #2-000.png", "take #2-001.png", "take #2-002.png"}));
        std::set<QRgb> bodies{paper};
        for (int frame = 0; frame < 3; ++frame) {
            const std::string path = folder / ("take #2-00" + std::to_string(frame) + ".png");
            QCOMPARE(colourAt(path, {5.1, 2}) != paper, frame == 1);
            QCOMPARE(colourAt(path, {2, 2}) != paper, frame < 2);
            QVERIFY(bodies.insert(colourAt(path, {8, 2})).second);
        }
        frames.pop_back();
        QCOMPARE(exportTo(folder / "take #2-%03d.png", frames, smallPicture()).size(), 1U);
        QCOMPARE(exportFormatOf("take #2.png").kind, ExportFormat::Kind::Still);
    }

    void videoHasEachFrameAtTheRate() {
        if (!hasFfmpeg())
            QSKIP("ffmpeg is not installed");
        const ScratchFolder folder;
        const ExportOptions options{.fps = 30000.0 / 1001, .size = PixelSize{101, 40}, .timeLapse = 10};
        QCOMPARE(Export(folder / "a.mp4", options).sampleRate(), options.fps / 10);
        QCOMPARE(Export(folder / "a.csv", options).sampleRate(), options.fps);
        exportTo(folder / "-a: b.mp4", changingRoom(), options);
        QProcess probe;
        probe.start("ffprobe",
                    {"-v", "error", "-show_entries", "stream=codec_name,width,height,r_frame_rate,nb_frames",
                     "-of", "csv=p=0", (folder / "-a: b.mp4").c_str()});
        QVERIFY(probe.waitForFinished());
        QCOMPARE(probe.readAllStandardOutput().trimmed(), "h264,102,40,30000/1001,3");
    }

    void saysHowToGetFfmpeg() {
        const ScratchFolder folder;
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", (folder / "").c_str());
        QVERIFY(failureOf(folder / "a.mp4", changingRoom()).contains("apt install ffmpeg"));
        QVERIFY(folder.names().empty());
    }

    void videoIsH264OrNothing() {
        const ScratchFolder programs;
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", (programs / "").c_str());
        const ScratchFolder folder;
        // It lists one encoder, and when asked to encode it fails with its arguments for a reason.
        const auto failureWith = [&](const std::string& encoder) {
            const std::string script = "#!/bin/sh\n[ \"$2\" = -encoders ] && echo ' V..... " + encoder +
                                       " words' && exit\necho \"$@\" >&2\nexit 1\n";
            std::filesystem::permissions(programs.write("ffmpeg", script), std::filesystem::perms::owner_all);
            return failureOf(folder / "a.mp4", changingRoom());
        };
        QVERIFY(failureWith("mpeg4").contains("lists neither libx264 nor libopenh264"));
        QVERIFY(failureWith("libopenh264").contains(" -c:v libopenh264 "));
        QVERIFY(folder.names().empty());
    }

    void aVideoWarnsOfThoseWhoLeaveItsView() {
        const ScratchFolder folder;
        std::vector<Frame> frames = changingRoom();
        ExportOptions options{.size = PixelSize{100, 40}};
        QVERIFY(exportTo(folder / "a-##.png", frames, options).empty());
        frames[1].poses[0].position = {30.5, 2};
        QVERIFY(exportTo(folder / "a-##.png", frames, options)
                    .at(0)
                    .ends_with("--view -1,-1,31,5 shows everyone"));
        options.view = Box{{0, 0}, {10, 4}};
        QVERIFY(exportTo(folder / "a-##.png", frames, options).empty());
    }

    void aCancelledOrFailedExportLeavesTheOldFile() {
        for (const ExportFormat& format : exportFormats()) {
            if (format.suffix == ".mp4" && !hasFfmpeg())
                continue;
            const ScratchFolder folder;
            std::string name = "a" + std::string(format.suffix);
            const std::string path = folder / name;
            std::ranges::replace(name, '#', '0');
            folder.write(name, "yesterday's work");
            Export(path, smallPicture()).add(motionAround({})[0]);
            QCOMPARE(folder.read(name), "yesterday's work");
            QCOMPARE(folder.names(), std::set{name});

            // A short file fails only when it is flushed, and a long one on its way.
            for (const std::size_t count : {format.kind == ExportFormat::Kind::Motion ? 40 : 20, 1000}) {
                std::vector<Frame> frames = motionAround({4, 2});
                frames.resize(count);
                const QString failure = failureOnAFullDisk(path, frames);
                QVERIFY2(failure.contains(path.c_str()) && failure.contains("File too large"),
                         qPrintable(failure));
                QCOMPARE(folder.read(name), "yesterday's work");
                QCOMPARE(folder.names(), std::set{name});
            }
        }
    }

    void aWorkbookIsNotCutShortWhereOnlyItsPackedFormFits() {
        const ScratchFolder folder;
        exportTo(folder / "a.xlsx", motionAround({}));
        const rlim_t room = 2 * folder.read("a.xlsx").size();
        QVERIFY(failureOnAFullDisk(folder / "a.xlsx", motionAround({}), room).contains("File too large"));
    }

    void anUnknownSuffixIsRefused() {
        const ScratchFolder folder;
        QVERIFY_THROWS_EXCEPTION(InputError, Export(folder / "a.fbx", {}));
        QVERIFY(folder.names().empty());
    }

private:
    static QString failureOf(const std::string& path, const std::vector<Frame>& frames) {
        try {
            exportTo(path, frames, smallPicture());
        } catch (const WriteError& error) {
            return error.what();
        }
        return {};
    }

    static QString failureOnAFullDisk(const std::string& path, const std::vector<Frame>& frames,
                                      rlim_t room = 128) {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small{room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        return failureOf(path, frames);
    }
};

QTEST_MAIN(ExportTest)
#include "export_test.moc"
