#include "tests/core/formats/import/imported.h"

#include "core/formats/errors.h"
#include "core/formats/import/outlines.h"
#include "core/formats/scene_file.h"
#include "geometry/contours.h"

#include <QScopeGuard>

#include <random>

using namespace throng;

namespace {

QString refusalOf(const std::string& suffix, const std::string& content, const std::stop_token& stop = {}) {
    try {
        planOf(suffix, content, stop);
    } catch (const InputError& error) {
        return QString(error.what()).section("/plan", 1).mid(std::ssize(suffix));
    }
    return "accepted";
}

/// Each of the groups uses the one before it twice.
std::string svgDoubling(const std::string& shape, int groups) {
    QString text = "<defs><g id='g0'>" + QString::fromStdString(shape) + "</g>";
    for (int i = 0; i < groups; ++i)
        text += QString("<g id='g%1'><use href='#g%2'/><use href='#g%2'/></g>").arg(i + 1).arg(i);
    return svgText((text + QString("</defs><use href='#g%1'/>").arg(groups)).toStdString());
}

std::mt19937 seeded(unsigned seed) {
    return std::mt19937(seed);
}

/// Makes a shell script the only ogr2ogr, or with an empty one leaves none, until the result goes.
auto pretendGdal(const ScratchFolder& folder, const std::string& script) {
    const QByteArray path = qgetenv("PATH");
    if (!script.empty())
        std::filesystem::permissions(
            folder.write("ogr2ogr", "#!/bin/sh\nPATH='" + path.toStdString() + "'\n" + script),
            std::filesystem::perms::owner_all);
    qputenv("PATH", QByteArray::fromStdString(folder / ""));
    return qScopeGuard([path] { qputenv("PATH", path); });
}

} // namespace

class PlanTest : public QObject {
    Q_OBJECT

private slots:
    void looseLinesJoinIntoWallsOrAnArea() {
        const Plan plan = planOf(".dxf", dxfText({R"(
            0 LINE 8 a 10 0 20 0 11 4 21 0 0 LINE 8 a 10 8 20 0 11 4.001 21 0 0 LINE 8 a 10 8 20 6 11 0 21 0
            0 LINE 8 a 10 8 20 0 11 8 21 6 0 LINE 8 a 10 8 20 6 11 8 21 0
            0 LWPOLYLINE 8 b 43 0.3 10 20 20 0 10 20 20 5)"}));
        const Imported walls(plan);
        QCOMPARE(walls.scene.actors.size(), 2);
        QCOMPARE(walls.wall(0).line.size(), 4);
        QCOMPARE(walls.wall(0).thickness, usualLineThickness);
        QCOMPARE(walls.wall(1).thickness, 0.3);
        QVERIFY(walls.isFree({6, 2}) && !walls.isFree({8, 2}));

        const Imported floor(plan, {{LayerRole::Area, LayerRole::Underlay}});
        VERIFY_NEAR(areaOf(*areaIn(floor.scene)), 24, 0.01);
        const Underlay& underlay = *floor.scene.actors.at(0).as<Underlay>();
        QVERIFY(underlay.position + underlay.lines.at(0).at(1) == (Vec2{20, 5}));
        QVERIFY(convertPlan(plan, {{LayerRole::Nothing, LayerRole::Area}}).fault);
    }

    void refusalsNameTheCause() {
        const std::string drawing = dxfText({dxfRectangle("a", 5, 5)});
        std::string blocks = "0 BLOCK 2 b0 0 LINE 11 1 0 ENDBLK";
        for (int i = 1; i < 4; ++i)
            blocks += " 0 BLOCK 2 b" + std::to_string(i) + " 0 INSERT 70 99 71 99 2 b" +
                      std::to_string(i - 1) + " 0 ENDBLK";
        const std::string longLine =
            "0 BLOCK 2 b 0 LWPOLYLINE" + QByteArray(" 10 1 20 2 10 3 20 4").repeated(500).toStdString();
        const std::string longPath =
            "<path d='M0 0" + QByteArray("h1v1").repeated(9999).toStdString() + "'/>";
        const std::vector<std::array<std::string, 3>> cases{
            {".dxf", " \n", ": the file is empty"},
            {".dxf", drawing.substr(0, drawing.size() - 20), "the file is cut off"},
            {".dxf", drawing.substr(0, 30), "the file is cut off"},
            {".dxf", "AutoCAD Binary DXF\r\n\x1a", "binary DXF file; save it as ASCII"},
            {".dwg", "AC1032", "binary DWG"},
            {".dxf", "Dear client,\nhere", ", line 1: this is no DXF"},
            {".dxf", dxfText({"0 LINE 10 1O"}), ", line 36: expected a number, not \"1O\""},
            {".dxf", dxfText({"0 TEXT 1 Hall"}),
             "the drawing is empty: it has no lines or shapes, only texts (1)"},
            {".dxf", dxfText({"0 INSERT 2 b3", blocks}), "more than two million shapes"},
            {".dxf", dxfText({"0 INSERT 70 999 71 999 2 b", longLine + " 0 ENDBLK"}), "more than 1 GB"},
            {".svg", svgDoubling("<rect/>", 99), "more than two million shapes"},
            {".svg", svgDoubling(longPath, 16), "more than 1 GB"},
            {".svg", svgText("<rect/>").substr(0, 99), "cut off"},
            {".svg", svgText("<g>"), ", line 3: this is no SVG, or is damaged"},
            {".svg", "<html/>", "begins with the element \"html\""},
            {".svg", svgText(QString("<g>").repeated(999).toStdString()), "too deep"},
            {".svg", svgText(QByteArray("<g/>").repeated(2'000'000).toStdString()),
             "more than two million shapes"},
            {".wkt", "POLYGON((0 0, 1 0,\n1 1 0 1, 0 0))",
             ", line 2: the corner \"1 1 0 1\" should have 2 numbers"},
            {".wkt", "POLYGON((0 0, 1,5 0, 1 1))", "decimals take a point"},
            {".wkt", "POLYGON((0 0, 1 0, 1", "cut off"},
            {".wkt", "\nPOLYGON(0 0, 1 0, 1 1)", ", line 2: the brackets"},
            {".wkt", "POLYGON EMPTY", "the drawing is empty"},
            {".geojson", geoJsonLine("[0, 1]"), "check the brackets"},
            {".geojson", "{\"format\": 1}", "this is no GeoJSON"},
            {".txt", "Hello", "it is no DXF, SVG, WKT or GeoJSON"},
        };
        for (const auto& row : cases) {
            const QString refusal = refusalOf(row[0], row[1]);
            QVERIFY2(refusal.contains(row[2].c_str()), qPrintable(refusal + " for " + row[2].c_str()));
        }
    }

    void gdalGetsNoneOfTheUsersWords() {
        const ScratchFolder folder;
        const auto restore = pretendGdal(folder, "for a; do [ -f \"$a\" ] && cat \"$a\" >'" +
                                                     folder / "seen" + "'; done; echo '[]'");
        refusalOf(".dxf", dxfText({"0 INSERT 8 private 2 private 999 private 0 HATCH 2 private 6 private",
                                   "0 BLOCK 2 private 1 private 0 CIRCLE 8 private 40 1 0 ENDBLK"}));
        QVERIFY(folder.read("seen").find("CIRCLE") != std::string::npos);
        QVERIFY(folder.read("seen").find("private") == std::string::npos);
    }

    void lettersThatWouldBeLostAreRefused() {
        const std::string plan = "<svg viewBox='0 0 9 9'>\n<rect id='Zo\xeb' width='5' height='5'/></svg>";
        QVERIFY(refusalOf(".svg", "\xef\xbb\xbf" + plan).contains("line 2 is not in the encoding"));
        QVERIFY(!refusalOf(".svg", plan).contains("encoding"));
    }

    void gdalMayBeMissingOrCancelled() {
        const ScratchFolder folder;
        const std::string drawing = dxfText({dxfRectangle("a", 5, 5)});
        {
            const auto restore = pretendGdal(folder, {});
            QVERIFY(refusalOf(".dxf", drawing).contains("apt-get install gdal-bin"));
            const std::string mercator = R"({"type": "LineString", "coordinates": [[0, 6e6], [10, 6e6]],
                                             "crs": {"type": "name", "properties": {"name": "EPSG:3857"}}})";
            QVERIFY(refusalOf(".geojson", mercator).contains("apt-get install gdal-bin"));
        }
        const auto restore = pretendGdal(folder, "exec sleep 999");
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(refusalOf(".dxf", drawing, stop.get_token()).contains("cancelled"));
    }

    void onlyAnUnknownReferenceSystemIsAWarning() {
        const std::string line = "[[0, 6e6], [10, 6e6]]";
        const Plan plan = planOf(".geojson", geoJsonLine(line, "EPSG:999999"));
        QVERIFY(!plan.unit && Imported(plan).remarks.contains("EPSG:999999 cannot be used"));
        QVERIFY(
            refusalOf(".geojson", geoJsonLine("[[1e9, 0], [2e9, 0]]", "EPSG:25832")).contains("GDAL cannot"));

        const ScratchFolder folder;
        const auto restore = pretendGdal(folder, "echo 'ERROR 1: PROJ: Cannot find proj.db' >&2; exit 1");
        QVERIFY(refusalOf(".geojson", geoJsonLine(line, "EPSG:3857")).contains("Cannot find proj.db"));
    }

    void joiningAndSimplifyingKeepTheShape() {
        std::mt19937 random = seeded(7);
        for (int round = 0; round < 50; ++round) {
            Ring ring = regularPolygon({}, 1 + round, 3 + static_cast<int>(random() % 400)).outline;
            std::vector<Stroke> pieces;
            forEachSide(ring, [&](const Segment& side) {
                pieces.push_back({random() % 2 == 0 ? Ring{side.from, side.to} : Ring{side.to, side.from}});
            });
            std::ranges::shuffle(pieces, random);
            const std::vector<Stroke> chains = joined(pieces, 0.002);
            QVERIFY(chains.size() == 1 && chains[0].isClosed() && chains[0].points.size() == ring.size() + 1);
            const Polygon fewer{simplified(chains[0].points, 0.01)};
            for (const Vec2 corner : ring)
                QVERIFY(distance(nearestPointOnBorder(fewer, corner), corner) <= 0.01);
        }
    }

    void damagedPlansAreRefusedOrGiveASceneThatReadsBack() {
        const std::vector<std::pair<std::string, std::string>> samples{
            {".svg", svgText("<g id='a' transform='scale(2)'><path d='M1 1h4v4z' stroke='red'/><circle "
                             "r='2'/></g><use href='#a' x='3'/>")},
            {".geojson",
             R"({"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 9.5]], [[5, 1], [8, 1], [8, 4]]]})"}};
        constexpr std::string_view letters = "0199e-.,[]( '";
        std::mt19937 random = seeded(3);
        int accepted = 0;
        for (int round = 0; round < 600; ++round) {
            const auto& sample = samples[round % samples.size()];
            std::string text = sample.second;
            text.replace(random() % text.size(), random() % 2, 1 + random() % 3,
                         letters[random() % letters.size()]);
            Plan plan;
            try {
                plan = planOf(sample.first, text);
            } catch (const InputError&) {
                continue;
            }
            const auto role = static_cast<LayerRole>(1 + random() % 4);
            const Imported imported(plan, {std::vector(plan.layers.size(), role)});
            QVERIFY2(parseScene(sceneText(imported.scene)).scene == imported.scene, text.c_str());
            ++accepted;
        }
        VERIFY_BETWEEN(accepted, 100, 500);
    }
};

QTEST_GUILESS_MAIN(PlanTest)
#include "plan_test.moc"
