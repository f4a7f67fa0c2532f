#include "tests/core/formats/import/imported.h"

#include "core/levels/building.h"
#include "core/scene/actor_parts.h"

using namespace throng;

namespace {

/// In metres, as features with these properties and geometries.
Plan mapOf(const std::vector<std::pair<QString, QString>>& features) {
    QStringList all;
    for (const auto& feature : features)
        all.append(QString(R"({"type": "Feature", "properties": {%1}, "geometry": %2})")
                       .arg(feature.first, feature.second)
                       .replace('\'', '"'));
    return planOf(".geojson",
                  (R"({"type": "FeatureCollection", "features": [)" + all.join(',') + "]}").toStdString());
}

QString box(int west, int south, int east, int north) {
    return QString("{'type': 'Polygon', 'coordinates': [[[%1, %2], [%3, %2], [%3, %4], [%1, %4], [%1, %2]]]}")
        .arg(west)
        .arg(south)
        .arg(east)
        .arg(north);
}

QString line(const std::string& coordinates) {
    return QString::fromStdString(geoJsonLine(coordinates));
}

QString point(const QString& coordinates) {
    return "{'type': 'Point', 'coordinates': " + coordinates + '}';
}

} // namespace

class MapPlanTest : public QObject {
    Q_OBJECT

private slots:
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
        QCOMPARE(layersOf(plan, guessedRoles(plan)),
                 "Fence: obstacles, highway=footway: underlay, lines: obstacles");
        QCOMPARE(skippedIn(plan), "features with no geometry (1)");
    }

    void aCrsMayBeCompoundOrWithinAGeometry() {
        const std::string survey = "[[691000, 5335000], [691020, 5335010]]";
        for (const char* name :
             {"urn:ogc:def:crs,crs:EPSG::25832,crs:EPSG::5783", "EPSG:25832+5783",
              "urn:ogc:def:crs:EPSG:6.9:25832", "http://www.opengis.net/def/crs/EPSG/0/25832"}) {
            const Imported map(planOf(".geojson", geoJsonLine(survey, name)));
            VERIFY_BOX(map.converted.bounds, 691000, 5335000, 691020, 5335010);
            QCOMPARE(map.remarks, "");
        }
        const std::string degrees = "[[0, 60], [0.002, 60]]";
        VERIFY_NEAR(boundsOf(planOf(".geojson",
                                    geoJsonLine(degrees, "urn:ogc:def:crs,crs:OGC::CRS84,crs:EPSG::5773")))
                        .size()
                        .x,
                    111.6, 0.01);
        QVERIFY(Imported(planOf(".geojson", geoJsonLine(survey, "site grid")))
                    .remarks.contains("has no EPSG code"));

        const QString mercator =
            QString::fromStdString(geoJsonLine("[[-100, 8399738], [0, 8399738]]", "EPSG:3857"));
        VERIFY_NEAR(boundsOf(mapOf({{"", mercator}})).size().x, 50.13, 0.01);
        VERIFY_NEAR(boundsOf(mapOf({{"", mercator}, {"", line(degrees)}})).size().x, 161.73, 0.02);
    }

    void tagsSayWhatIsInTheWay() {
        const Plan plan =
            mapOf({{"'leisure': 'park', 'barrier': 'fence'", box(0, 0, 100, 100)},
                   {"'natural': 'water'", box(10, 10, 90, 60)},
                   {"'tags': {'natural': 'grassland'}", box(10, 70, 30, 90)},
                   {"'building': 'roof'", box(40, 70, 50, 90)},
                   {"'building': 'yes', 'amenity': 'cafe'", box(60, 70, 70, 90)},
                   {"'highway': 'footway', 'bridge': 'yes'", line("[[50, 9], [50, 61]]")},
                   {"'highway': 'footway', 'tunnel': 'building_passage'", line("[[60, 80], [70, 80]]")},
                   {"'waterway': 'stream', 'tunnel': 'culvert'", line("[[0, 65], [99, 65]]")},
                   {"'barrier': 'gate'", point("[50, 0]")},
                   {"'barrier': 'bollard'", point("[20, 0]")}});
        QCOMPARE(
            layersOf(plan, guessedRoles(plan)),
            "barrier=fence: walls, barrier=gate: underlay, building: obstacles, building=roof: underlay, "
            "highway=footway: underlay, natural=grassland: underlay, natural=water: obstacles, "
            "waterway=stream/level -1: nothing");
        QVERIFY(guessedRoles(plan) == usualRoles(plan));
        QCOMPARE(layersNamed(plan, "natural").size(), 2);
        const Imported park(plan);
        QVERIFY(park.isFree({50, -5}, {50, 95}) && park.isFree({5, 80}, {95, 80}));
        QVERIFY(!park.isFree({20, -5}, {20, 5}) && !park.isFree({40, 30}) && !park.isFree({65, 75}));
    }

    void oneLevelIsShownIndoors() {
        Plan plan = mapOf({{"'building': 'mall'", box(0, 0, 40, 20)},
                           {"'indoor': 'corridor', 'level': '0'", box(0, 0, 40, 20)},
                           {"'indoor': 'room', 'level': 0", box(10, 5, 20, 15)},
                           {"'indoor': 'room', 'level': '-2--1'", box(25, 5, 28, 15)},
                           {R"('other_tags': '\'indoor\'=>\'room\',\'level\'=>\'0;1\'')", box(30, 5, 35, 15)},
                           {"'door': 'hinged', 'level': '0'", point("[10, 10]")},
                           {"'entrance': 'main'", point("[0, 10]")}});
        const Imported ground(plan);
        QVERIFY(ground.isFree({-5, 10}, {15, 10}) && ground.isFree({22, 10}, {29, 10}));
        QVERIFY(!ground.isFree({0, 5}) && !ground.isFree({20, 10}) && !ground.isFree({30, 10}));
        QVERIFY(showLevel(plan, -1));
        const Imported cellar(plan);
        QVERIFY(cellar.isFree({20, 10}) && cellar.isFree({30, 10}) && !cellar.isFree({25, 10}) &&
                !cellar.isFree({0, 10}));
        QVERIFY(!showLevel(plan, 7));
        QVERIFY(!mapOf({{"'indoor': 'room', 'level': '3'", box(0, 0, 9, 9)}}).layers.at(0).hidden);
    }

    void eachStoreyBecomesALevel() {
        Plan plan = mapOf({{"'building': 'mall'", box(0, 0, 40, 20)},
                           {"'indoor': 'room', 'level': '0'", box(10, 5, 20, 15)},
                           {"'indoor': 'room', 'level': '1-3'", box(10, 5, 20, 15)},
                           {"'door': 'hinged', 'level': '2'", point("[10, 10]")},
                           {"'indoor': 'room', 'level': '1990'", box(1, 1, 3, 3)},
                           {"'railway': 'platform', 'level': -2", box(30, 0, 90, 8)},
                           {"'waterway': 'stream', 'tunnel': 'culvert'", line("[[0, 30], [50, 30]]")}});
        QVERIFY(showAllLevels(plan));
        QCOMPARE(plan.storeys, (std::vector<double>{-2, 0, 1, 2, 3}));
        Imported mall(plan);
        const auto turnTo = [&](const std::string& name) {
            const Actor& level = *std::ranges::find(mall.scene.actors, name, &Actor::name);
            mall.level = level.id;
            return level.as<Level>()->elevation;
        };
        QVERIFY(mall.isFree({-50, 0}) && mall.isFree({20, 25}, {20, 35}));
        QCOMPARE(turnTo("Ground"), 0);
        QCOMPARE(mall.level, firstLevelOf(mall.scene));
        QCOMPARE(turnTo("Level 1"), 4);
        QVERIFY(mall.isFree({5, 10}) && !mall.isFree({5, 10}, {15, 10}) && !mall.isFree({45, 10}));
        QCOMPARE(turnTo("Level 2"), 8);
        QVERIFY(mall.isFree({5, 10}, {15, 10}));
        QCOMPARE(turnTo("Level -2"), -8);
        QVERIFY(mall.isFree({80, 4}) && !mall.isFree({80, 15}));
        QVERIFY(Building(mall.scene).faults().empty());
    }

    void levelsMayBeTypedByHand() {
        for (const auto& [text, storey] :
             {std::pair("\u22121", -1.0), {"0,5", 0.5}, {"-1,5", -1.5}, {" +2", 2.0}}) {
            const Plan plan =
                mapOf({{QString("'indoor': 'room', 'level': '%1'").arg(text), box(0, 0, 9, 9)}});
            QVERIFY2(plan.layers[0].levels->lowest == storey && plan.layers[0].levels->highest == storey,
                     text);
        }
    }

    void tunnelsAndBridgesMakeNoLevels() {
        Plan plan = mapOf({{"'building': 'yes'", box(0, 0, 9, 9)},
                           {"'railway': 'rail', 'bridge': 'yes'", line("[[0, 20], [50, 20]]")},
                           {"'highway': 'primary', 'tunnel': 'yes'", line("[[0, 30], [50, 30]]")}});
        QVERIFY(!showAllLevels(plan));
    }
};

QTEST_GUILESS_MAIN(MapPlanTest)
#include "map_plan_test.moc"
