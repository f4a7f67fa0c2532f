#include "core/formats/errors.h"
#include "core/formats/import/conversion.h"
#include "core/formats/import/outlines.h"
#include "core/formats/scene_file.h"
#include "core/scene/shapes.h"
#include "tests/support/assertions.h"
#include "tests/support/plan_text.h"
#include "tests/support/scratch_folder.h"

#include <QScopeGuard>

#include <random>

using namespace throng;

#define VERIFY_BOX(box, west, south, east, north)                                                            \
    do {                                                                                                     \
        const Box checkedBox = (box);                                                                        \
        VERIFY_NEAR(checkedBox.low.x, west, 0.004);                                                          \
        VERIFY_NEAR(checkedBox.low.y, south, 0.004);                                                         \
        VERIFY_NEAR(checkedBox.high.x, east, 0.004);                                                         \
        VERIFY_NEAR(checkedBox.high.y, north, 0.004);                                                        \
    } while (false)

namespace {

Plan planOf(const std::string& suffix, const std::string& content, const std::stop_token& stop = {}) {
    return readPlan(ScratchFolder().write("plan" + suffix, content), stop);
}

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

const Layer& layerOf(const Plan& plan, const std::string& name) {
    return plan.layers.at(layersNamed(plan, name).at(0));
}

QString layersOf(const Plan& plan, const std::vector<LayerRole>& roles) {
    QStringList all;
    for (std::size_t i = 0; i < roles.size(); ++i)
        all.append(QString::fromStdString(plan.layers[i].name + ": " + std::string(roleName(roles[i]))));
    return all.join(", ");
}

/// What a plan becomes.
struct Imported {
    explicit Imported(const Plan& plan) : Imported(plan, {usualRoles(plan)}) {}

    Imported(const Plan& plan, const PlanChoices& choices) : converted(convertPlan(plan, choices)) {
        applyEdit(scene, replacingPlan(scene, converted.actors, 1));
        for (const Remark& remark : converted.remarks)
            remarks += QString::fromStdString(remark.text) + '\n';
    }

    bool isFree(Vec2 point) const {
        const std::vector<Polygon> pieces = obstaclePieces(scene);
        return (!areaIn(scene) || contains(*areaIn(scene), point)) &&
               std::ranges::none_of(pieces, [&](const Polygon& piece) { return contains(piece, point); });
    }

    const Wall& wall(std::size_t index) const {
        return std::get<Wall>(scene.actors.at(index).as<Obstacle>()->shape);
    }

    ConvertedPlan converted;
    Scene scene;
    QString remarks;
};

std::mt19937 seeded(unsigned seed) {
    return std::mt19937(seed);
}

std::string geoJsonLine(const std::string& coordinates, const std::string& system = {}) {
    const std::string crs = R"("crs": {"type": "name", "properties": {"name": ")" + system + R"("}}, )";
    return '{' + (system.empty() ? "" : crs) + R"("type": "LineString", "coordinates": )" + coordinates + '}';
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
    void dxfCurvesLieWhereTheyWereDrawn() {
        const Plan plan = planOf(".dxf", dxfText({R"(
            0 LWPOLYLINE 8 bulge 90 2 10 0 20 0 42 1 10 4 20 0
            0 LWPOLYLINE 8 wide 90 2 10 0 20 0 42 2 10 4 20 0
            0 POLYLINE 8 old 66 1 70 1 10 0 20 0 0 VERTEX 10 1 20 1 42 -1 0 VERTEX 10 3 20 1 0 SEQEND
            0 ARC 8 mirrored 10 3 20 1 40 2 50 0 51 90 210 0 220 0 230 -1
            0 CIRCLE 8 column 39 3 10 5 20 5 40 0,5
            0 ELLIPSE 8 oval 10 0 20 0 11 0 21 2 40 0.5 41 0 42 6.283185307179586
            0 SPLINE 8 bezier 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 0 20 0 10 1 20 2 10 2 20 0
            0 SPLINE 8 periodic 70 3 71 2 40 0 40 1 40 2 40 3 40 4 40 5 40 6 40 7 40 8
                10 2 20 0 10 0 20 2 10 -2 20 0 10 0 20 -2 10 2 20 0 10 0 20 2
            0 SPLINE 8 fit 71 3 11 0 21 0 11 2 21 3 11 4 21 0)"}));
        VERIFY_BOX(boundsOf(layerOf(plan, "bulge")), 0, -2, 4, 0);
        VERIFY_BOX(boundsOf(layerOf(plan, "wide")), -0.5, -4, 4.5, 0);
        VERIFY_BOX(boundsOf(layerOf(plan, "old")), 1, 1, 3, 2);
        VERIFY_BOX(boundsOf(layerOf(plan, "mirrored")), -5, 1, -3, 3);
        VERIFY_BOX(boundsOf(layerOf(plan, "column")), 4.5, 4.5, 5.5, 5.5);
        VERIFY_BOX(boundsOf(layerOf(plan, "oval")), -1, -2, 1, 2);
        VERIFY_BOX(boundsOf(layerOf(plan, "bezier")), 0, 0, 2, 1);
        VERIFY_BOX(boundsOf(layerOf(plan, "periodic")), -1.5, -1.5, 1.5, 1.5);
        VERIFY_BOX(boundsOf(layerOf(plan, "fit")), 0, 0, 4, 3);
        // With free ends and equal chords, y is 3 (1.5 t - 0.5 t³) at x = 2 t.
        const Polygon fit{layerOf(plan, "fit").strokes.at(0).points};
        VERIFY_NEAR(distance(nearestPointOnBorder(fit, {1, 2.0625}), {1, 2.0625}), 0, 0.002);
        for (const char* closed : {"old", "column", "oval", "periodic"})
            QVERIFY2(layerOf(plan, closed).strokes.at(0).isClosed(), closed);
    }

    void dxfBlocksNestMirrorAndRepeat() {
        const Plan plan = planOf(".dxf", dxfText({R"(
            0 INSERT 8 turned 2 DESK 10 10 20 0 50 90 41 -2 42 2
            0 INSERT 8 nested 2 pair 10 20 20 0
            0 INSERT 8 rows 2 desk 10 0 20 0 70 3 71 2 44 5 45 4
            0 INSERT 8 loop 2 self 0 INSERT 8 none 2 missing 0 INSERT 8 none 2 site)",
                                                  R"(
            0 BLOCK 2 Desk 10 1 20 1 0 LINE 8 0 10 1 20 1 11 3 21 2 0 ENDBLK
            0 BLOCK 2 pair 10 1 20 0 0 INSERT 8 0 2 Desk 10 4 20 0 210 0 220 0 230 -1 0 ENDBLK
            0 BLOCK 2 self 0 LINE 8 own 10 0 20 0 11 1 21 1 0 INSERT 2 self 0 ENDBLK
            0 BLOCK 2 site 70 4 1 site.dxf 0 ENDBLK)"}));
        VERIFY_BOX(boundsOf(layerOf(plan, "turned")), 8, -4, 10, 0);
        VERIFY_BOX(boundsOf(layerOf(plan, "nested")), 13, 0, 15, 1);
        VERIFY_BOX(boundsOf(layerOf(plan, "rows")), 0, 0, 12, 5);
        QCOMPARE(layerOf(plan, "own").strokes.size(), 1);
        QCOMPARE(skippedIn(plan), "inserts of blocks with no shapes (2), references to other drawings, which "
                                  "need binding first (1)");
    }

    void dxfHatchesHaveHolesAndSeveralParts() {
        const auto loop = [](const std::string& corners) {
            return " 92 2 72 0 73 1 93 4 " + corners + " 97 0";
        };
        const Imported hatch(planOf(
            ".dxf",
            dxfText({"0 HATCH 8 a 2 SOLID 70 1 71 0 91 3" + loop("10 0 20 0 10 6 20 0 10 6 20 6 10 0 20 6") +
                     loop("10 2 20 2 10 4 20 2 10 4 20 4 10 2 20 4") +
                     loop("10 8 20 0 10 9 20 0 10 9 20 1 10 8 20 1") + " 75 0 76 1"})));
        QVERIFY(!hatch.isFree({1, 1}) && hatch.isFree({3, 3}) && hatch.isFree({7, 0.5}) &&
                !hatch.isFree({8.5, 0.5}));
    }

    void dxfAnnotationIsCountedAndHiddenLayersAreLeftOut() {
        const Plan plan =
            planOf(".dxf", dxfText({dxfRectangle("walls", 9, 1) + dxfRectangle("Off", 1, 1) +
                                        dxfRectangle("A-DIMS", 1, 1) + R"(
            0 DIMENSION 8 Walls 2 *D1 0 MTEXT 8 Walls 1 Hall 0 TEXT 8 Walls 1 Bar 0 LINE 8 Walls 67 1 11 99 21 99
            0 3DSOLID 8 Walls 0 INSERT 8 Frozen 2 far 0 HATCH 8 Walls 91 0)",
                                    R"(
            0 BLOCK 2 *D1 0 LINE 8 Walls 11 50 21 50 0 TEXT 1 3.0 0 ENDBLK
            0 BLOCK 2 far 0 LINE 8 Walls 11 70 21 70 0 ENDBLK)",
                                    "0 LAYER 2 Walls 70 0 62 7 0 LAYER 2 Frozen 70 1 0 LAYER 2 Off 62 -7"}));
        QCOMPARE(layersOf(plan, usualRoles(plan)),
                 "A-DIMS: nothing, Frozen: nothing, Off: nothing, Walls: obstacles");
        VERIFY_BOX(Imported(plan).converted.bounds, 0, 0, 9, 1);
        QCOMPARE(skippedIn(plan),
                 "dimensions (1), empty or unreadable entities of the type \"HATCH\" (1), entities in "
                 "paper space (1), entities of the unsupported type \"3DSOLID\" (1), texts (2)");
    }

    void dxfLayersKeepTheirLetters() {
        const auto nameOf = [](const std::string& layer, const std::string& page) {
            return planOf(".dxf", dxfText({.entities = dxfRectangle(layer, 5, 5),
                                           .header = "9 $DWGCODEPAGE 3 " + page}))
                .layers.at(0)
                .name;
        };
        QCOMPARE(nameOf("W\xe4nde", "ANSI_1252"), "Wände");
        QCOMPARE(nameOf("Wände", "ANSI_1252"), "Wände");
        QCOMPARE(nameOf("W\\U+00E4nde", "ANSI_1252"), "Wände");
        QCOMPARE(nameOf("\xd1\xf2\xe5\xed\xfb", "ANSI_1251"), "Стены");
    }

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

    void roomsAreWarnedOfAndGuessed() {
        const Plan plan = planOf(
            ".dxf", dxfText({dxfRectangle("A-WALL", 20, 10) + dxfRectangle("A-WALL", 19.7, 9.7, 0.3, 0.3) +
                             dxfRectangle("A-DOOR", 6, 1, 5) + dxfRectangle("Ceiling", 4, 4, 2, 2)}));
        QVERIFY(!Imported(plan).isFree({10, 5}));
        QVERIFY(Imported(plan).remarks.contains("\"A-WALL\" is solid"));
        QCOMPARE(layersOf(plan, guessedRoles(plan)), "A-DOOR: underlay, A-WALL: walls, Ceiling: underlay");
        const Imported guessed(plan, {guessedRoles(plan)});
        QVERIFY(guessed.isFree({10, 5}) && !guessed.isFree({10, 0}) && guessed.remarks.isEmpty());
        const Imported floor(plan, {{LayerRole::Nothing, LayerRole::Area, LayerRole::Nothing}});
        QVERIFY(!floor.isFree({10, 5}) && floor.isFree({10, 0.1}));
    }

    void doubtfulSizesAreWarnedOf() {
        const auto remarksOn = [](double width, int unitCode, std::optional<double> unit = {}) {
            const Plan plan =
                planOf(".dxf", dxfText({.entities = "0 LINE 11 " + std::to_string(static_cast<int>(width)),
                                        .header = "9 $INSUNITS 70 " + std::to_string(unitCode)}));
            return Imported(plan, {usualRoles(plan), unit}).remarks;
        };
        QCOMPARE(remarksOn(20'000, 4), "");
        QCOMPARE(remarksOn(700, 6), "");
        QVERIFY(
            remarksOn(800, 4).contains("implausibly small (it would be 8 by 0 m in centimetres, or 20.3"));
        QCOMPARE(remarksOn(800, 4, 0.0254), "");
        QVERIFY(remarksOn(20'000, 1).contains("implausibly large"));
        QVERIFY(remarksOn(20'000, 0).contains("declares no unit; in millimetres the plan is 20 by 0 m"));
    }

    void doorsTellOfAWrongUnit() {
        const auto remarksOn = [](const std::string& leaves, double unit) {
            const Plan plan =
                planOf(".dxf", dxfText({"0 LINE 8 a 11 1200 21 0 0 ARC 8 a 10 100 20 100 40 90 50 0 51 90 "
                                        "0 ARC 8 a 10 500 20 100 40 80 50 200 51 290 " +
                                        leaves}));
            return Imported(plan, {usualRoles(plan), unit}).remarks;
        };
        const std::string leaves =
            "0 LINE 8 a 10 100 20 100 11 190 21 100 0 LINE 8 a 10 500 20 100 11 500 21 180";
        QCOMPARE(remarksOn(leaves, 0.01), "");
        QVERIFY(remarksOn(leaves, 0.0254)
                    .contains("its doors are 2.29 m wide (they would be 0.90 m in centimetres)"));
        QCOMPARE(remarksOn("", 0.0254), ""); // rounded corners
    }

    void svgPagesGiveTheScaleAndTheOrigin() {
        const auto boundsOn = [](const std::string& page) {
            const Plan plan = planOf(".svg", svgText("<rect x='2' y='1' width='4' height='2'/>", page));
            return Imported(plan).converted.bounds;
        };
        VERIFY_BOX(boundsOn("width='20000mm' height='10000mm' viewBox='0 0 20 10'"), 2, 7, 6, 9);
        VERIFY_BOX(boundsOn("width='1000in' viewBox='1,-1,25.4,12'"), 1, 8, 5, 10);
        VERIFY_BOX(boundsOn("width='1000cm' height='1000cm' viewBox='0 0 20 10'"), 1, 6, 3, 7);
        VERIFY_BOX(boundsOn("width='2000cm' height='2000cm' viewBox='0 0 20 10' preserveAspectRatio='none'"),
                   2, 14, 6, 18);
        VERIFY_BOX(boundsOn("width='100%' height='100%' viewBox='0 0 20 10'"), 2, 7, 6, 9);
        VERIFY_BOX(boundsOn(""), 2, -3, 6, -1);
    }

    void svgUsesSymbolsAndTransformsAreApplied() {
        const Plan plan = planOf(".svg", svgText(R"svg(
            <defs><symbol id='s' viewBox='0 0 1 2'><rect width='1' height='2'/></symbol><circle id='c' r='1'/></defs>
            <g id='symbol'><use href='#s' x='4' y='2' width='4' height='4'/></g>
            <g id='use' transform='translate(10 5)'><use xlink:href='#c' x='1' transform='rotate(90)'/></g>
            <g id='page'><svg x='12' width='4' height='2' viewBox='0 0 2 1'><rect width='50%' height='1'/></svg></g>
            <g id='css' style='transform: translate(1px, 8px)'><path d='M0 0a1 1 0 012 0z'/></g>
            <g id='loop'><use href='#loop'/><text>Hall</text><path id='text1' aria-label='A' d='M0 0h9v9z'/></g>)svg"));
        VERIFY_BOX(boundsOf(layerOf(plan, "symbol")), 5, 4, 7, 8);
        VERIFY_BOX(boundsOf(layerOf(plan, "use")), 9, 3, 11, 5);
        VERIFY_BOX(boundsOf(layerOf(plan, "page")), 12, 8, 14, 10);
        VERIFY_BOX(boundsOf(layerOf(plan, "css")), 1, 2, 3, 3);
        QCOMPARE(skippedIn(plan), "links to other files or to nothing (1), texts (2)");
    }

    void svgStylesSayWhatIsSolid() {
        const Imported styled(planOf(".svg", svgText(R"svg(
            <style>@font-face {font-family: a} /* } */ g .thick, #x {fill: none; stroke: #000; stroke-width: 0.1}</style>
            <g transform='scale(4)'><path class='thick' stroke-width='9' d='M0 2H1'/></g>
            <path d='M5 0h4v4h-4zM6 1h2v2h-2z' fill-rule='evenodd' stroke='red'/>
            <path d='M10 0h4v4h-4zM11 1h2v2h-2z'/><path d='M15 0h4v4h-4zM16 1v2h2v-2z'/>)svg")));
        QCOMPARE(styled.scene.actors.size(), 4);
        QCOMPARE(styled.wall(3).thickness, 0.4);
        QVERIFY(styled.isFree({7, 8}) && !styled.isFree({5.5, 8}) && !styled.isFree({12, 8}) &&
                styled.isFree({17, 8}));
    }

    void svgClippingCutsShapes() {
        const Plan plan = planOf(".svg", svgText(R"svg(
            <clipPath id='Page'><rect width='20' height='10'/></clipPath>
            <clipPath id='piers' transform='translate(1)'><rect width='2' height='9'/><use href='#pier' x='6'/></clipPath>
            <clipPath id='ring' clip-path='url(#top)'><path clip-rule='evenodd' d='M0 0h6v6h-6zM2 2h2v2h-2z'/></clipPath>
            <defs><rect id='pier' width='2' height='9' fill='none'/><clipPath id='top'><path d='M0 0h9v5h-9z'/></clipPath></defs>
            <g clip-path='url(#Page)' fill='none' stroke='red'>
            <g id='frame'><rect width='20' height='10'/></g>
            <g id='hatch' style='clip-path: url(&quot;#piers&quot;)'><path d='M0 1H19'/><path d='M4 2H6'/></g>
            <g id='fill' transform='translate(10)'><path clip-path='url(#ring)' fill='red' d='M-5-5h30v30h-30z'/></g>
            <g id='masked' mask='url(#m)'><path d='M4 8H6'/></g></g>)svg"));
        QVERIFY(layerOf(plan, "frame").strokes.at(0).isClosed());
        const std::vector<Stroke>& hatch = layerOf(plan, "hatch").strokes;
        QCOMPARE(hatch.size(), 2);
        VERIFY_BOX(boundsOf(hatch[0].points), 1, 9, 3, 9);
        VERIFY_BOX(boundsOf(hatch[1].points), 7, 9, 9, 9);
        VERIFY_BOX(boundsOf(layerOf(plan, "fill")), 10, 5, 16, 10);
        VERIFY_NEAR(areaOf(layerOf(plan, "fill").fills.at(0)), 6 * 5 - 2 * 2, 0.001);
        QCOMPARE(skippedIn(plan), "shapes that are clipped away (1)");
        QVERIFY(Imported(plan).remarks.contains("a mask or an unusual clipping path (1)"));
    }

    void svgGroupsAndColoursAreLayers() {
        const Plan plan = planOf(".svg", svgText(R"svg(<rect width='20' height='10' fill='white'/>
            <g id='layer1' inkscape:label='Ground'><g id='g12'><circle r='1'/></g><g id='Desks'><circle r='2'/></g></g>
            <g id='Upstairs' style='display:none'><circle r='3'/></g>
            <path d='M0 0H5' stroke='red' fill='none'/><circle r='1' fill='#00f'/><circle cx='40' r='1'/>)svg"));
        QCOMPARE(layersOf(plan, usualRoles(plan)),
                 "Ground: obstacles, Ground/Desks: obstacles, Upstairs: nothing, off the page: nothing, "
                 "page background: nothing, ungrouped/#0000ff: obstacles, ungrouped/#ff0000: obstacles");
        QCOMPARE(layersNamed(plan, "ground").size(), 2);
        QCOMPARE(layersNamed(plan, "Desks").size(), 1);
        QCOMPARE(layersNamed(plan, "*").size(), 4);
    }

    void longSvgPathsAreReadWholeOrWarnedOf() {
        std::string strokes;
        std::string zigzag = "M0 0";
        for (int i = 0; i < 20'000; ++i) {
            strokes += "M1 1v1";
            zigzag += "h1v1";
        }
        const auto read = [](const std::string& data) {
            return planOf(".svg", svgText("<path fill='none' stroke='red' d='" + data + "'/>"));
        };
        QCOMPARE(read(strokes).layers.at(0).strokes.size(), 20'000);
        QCOMPARE(skippedIn(read("M0 0H5L NaN 2")), "damaged ends of paths (1)");
        for (const char* damaged : {"M0 0H5V2L NaN 2", "M0 0L5 0 5e0,2 7 NaN 8 8", "M0 0 5 0v2c1 1 2 2?"})
            QCOMPARE(read(damaged).layers.at(0).strokes.at(0).points.size(), 3);
        QCOMPARE(read("M0 0H5V2z?").layers.at(0).strokes.at(0).points.size(), 4);
        const Plan one = read(zigzag);
        QVERIFY(one.layers.at(0).strokes.at(0).points.size() == 40'001 || !one.skipped.empty());
    }

    void svgReadsNoOtherFile() {
        const ScratchFolder folder;
        const std::string sheet = folder.write("hide.css", "rect {display: none; fill: none}");
        const std::string other = folder.write("other.svg", svgText("<circle id='c' r='9'/>"));
        const std::string prologue = "<?xml-stylesheet type='text/css' href='" + sheet + "'?>";
        const Plan plan =
            planOf(".svg", prologue + svgText("<style>@import url(" + sheet + ");</style><image href='" +
                                              other + "' width='9' height='9'/><use href='" + other +
                                              "#c'/><rect width='4' height='2'/>"));
        VERIFY_BOX(Imported(plan).converted.bounds, 0, 8, 4, 10);
        QCOMPARE(skippedIn(plan), "links to other files or to nothing (1), pictures (1)");
    }

    void wktIsTheArea() {
        const Imported floor(planOf(".wkt",
                                    "\xef\xbb\xbf-- two rooms\r\nGeometryCollection(MULTIPOLYGON Z (((0 0 1, "
                                    "1e1 0 1, 10 +10 1, 0 10 1),\r\n"
                                    "(4 4 1, 6 4 1, 6 6 1, 4 6 1, 4 4 1)), EMPTY), POINT (1 1), LINESTRING(0 "
                                    "2, 3 2))\nCURVEPOLYGON(CIRCULARSTRING(12 5, 18 5, 12 5))"));
        QVERIFY(floor.isFree({1, 1}) && floor.isFree({15, 7.9}));
        QVERIFY(!floor.isFree({5, 5}) && !floor.isFree({11, 5}) && !floor.isFree({17.5, 7.5}) &&
                !floor.isFree({1, 2}));
        QVERIFY(floor.remarks.contains("points (1)"));
    }

    void degreesAreProjectedAboutTheCentre() {
        // At 60° north a degree of longitude is 55,800 m, and one of latitude 111,412 m.
        const Plan plan = planOf(".geojson", geoJsonLine("[[10, 59.999, 5], [10.002, 60.001, 5]]"));
        VERIFY_NEAR(Imported(plan).wall(0).line.at(1).x, 55.8, 0.01);
        VERIFY_NEAR(Imported(plan).wall(0).line.at(1).y, 111.41, 0.01);
        const Imported moved(plan, {.roles = usualRoles(plan), .origin = Vec2{10, 59.999}});
        VERIFY_NEAR(length(moved.wall(0).line.at(0)), 0, 0.01);
        VERIFY_NEAR(boundsOf(planOf(".json", geoJsonLine("[[179.999, 60], [-179.999, 60]]"))).size().x, 111.6,
                    0.01);
        VERIFY_NEAR(boundsOf(planOf(".wkt", "SRID=4326;LINESTRING(10 60, 10.002 60)")).size().x, 111.6, 0.01);
    }

    void surveyCoordinatesStayAndMercatorIsCorrected() {
        const auto boundsIn = [](const std::string& coordinates, const std::string& system) {
            return Imported(planOf(".geojson", geoJsonLine(coordinates, system))).converted.bounds;
        };
        VERIFY_BOX(boundsIn("[[0, 0], [20, \"10\"]]", ""), 0, 0, 20, 10);
        VERIFY_BOX(boundsIn("[[691000, 5335000], [691020, 5335010]]", "urn:ogc:def:crs:EPSG::25832"), 691000,
                   5335000, 691020, 5335010);
        VERIFY_NEAR(boundsIn("[[988000, 210000], [988100, 210000]]", "EPSG:2263").size().x, 30.48, 0.01);
        VERIFY_NEAR(boundsIn("[[0, 8399738], [100, 8399738]]", "EPSG:3857").size().x, 50.13, 0.01);
        VERIFY_NEAR(boundsIn("[[10, 60], [10.002, 60]]", "EPSG:4258").size().x, 111.6, 0.01);
    }

    void geoJsonPropertiesGiveLayers() {
        const std::string line = R"(, "geometry": )" + geoJsonLine("[[0, 0], [9, 9]]") + '}';
        const Plan plan = planOf(".geojson", R"({"type": "FeatureCollection", "features": [
            {"type": "Feature", "properties": {"layer": "Fence"})" +
                                                 line + R"(,
            {"type": "Feature", "properties": {"layer": "-1", "highway": "footway"})" +
                                                 line + R"(,
            {"type": "Feature", "properties": null)" +
                                                 line + R"(, {"type": "Feature", "geometry": null}]})");
        QCOMPARE(layersOf(plan, guessedRoles(plan)), "Fence: obstacles, highway: underlay, lines: obstacles");
        QCOMPARE(skippedIn(plan), "features with no geometry (1)");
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

    void gdalMayBeMissingOrCancelled() {
        const ScratchFolder folder;
        const std::string drawing = dxfText({dxfRectangle("a", 5, 5)});
        {
            const auto restore = pretendGdal(folder, {});
            QVERIFY(refusalOf(".dxf", drawing).contains("apt-get install gdal-bin"));
        }
        const auto restore = pretendGdal(folder, "exec sleep 999");
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(refusalOf(".dxf", drawing, stop.get_token()).contains("cancelled"));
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
