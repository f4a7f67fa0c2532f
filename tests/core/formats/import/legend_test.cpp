#include "tests/core/formats/import/imported.h"

using namespace throng;

namespace {

QString obstaclesIn(const Scene& scene) {
    QStringList all;
    for (const Actor& actor : scene.actors)
        if (const auto* obstacle = actor.as<Obstacle>())
            all.append(QString("%1: %2").arg(QString::fromStdString(actor.name)).arg(obstacle->height));
    return all.join(", ");
}

Plan planWithBoxOn(const std::string& layer) {
    return {{{layer, {strokeRound(rectangle({{2, 2}, {6, 6}}).outline)}}}, 1};
}

/// A square of about 11 m on the equator.
std::string featureAt(int place, const std::string& properties) {
    return QString(R"({"type": "Feature", "properties": {%1}, "geometry": {"type": "Polygon", "coordinates":
        [[[%2, 0], [%3, 0], [%3, 0.0001], [%2, 0.0001], [%2, 0]]]}})")
        .arg(properties.c_str())
        .arg(place * 1e-4)
        .arg((place + 1) * 1e-4)
        .toStdString();
}

} // namespace

class LegendTest : public QObject {
    Q_OBJECT

private slots:
    void aLayerGivesItsObstaclesTheirNameAndHeight() {
        const std::vector<std::pair<std::string, QString>> cases{
            {"Worktops", "Worktops 1: 0.9"},
            {"xref-House$0$A-CASE-1", "Cabinet 1: 0.9"},
            {"A-WALL", "Wall 1: 2.5"},
            {"A-WALL-PRHT", "Low wall 1: 1.1"},
            {"A-FLOR-HRAL", "Railing 1: 1.1"},
            {"Walls and desks", "Walls and desks 1: 2.5"},
            {"Ground/Möbel/#ff0000", "Möbel 1: 0.75"},
            {"Furniture/Lobby", "Lobby 1: 0.75"},
            {"Furniture/bookShelves", "bookShelves 1: 1.8"},
            {"Staircase", "Staircase 1: 2.5"},
            {"Bed room", "Bed room 1: 2.5"},
            {"Building", "Building 1: 2.5"},
            {"ungrouped/#000000", "Obstacle 1: 2.5"},
            {"g1659", "Obstacle 1: 2.5"},
            {"0", "Obstacle 1: 2.5"}};
        for (const auto& [layer, expected] : cases)
            QCOMPARE(obstaclesIn(Imported(planWithBoxOn(layer)).scene), expected);
    }

    void aBlockSaysMoreThanItsLayer() {
        const auto block = [](const std::string& name, const std::string& entities) {
            return "0 BLOCK 2 " + name + ' ' + entities + " 0 ENDBLK ";
        };
        const std::string blocks = block("P-Toilet", dxfRectangle("0", 0.4, 0.7)) +
                                   block("Fridge_60", dxfRectangle("0", 0.6, 0.6)) +
                                   block("Worktop", dxfRectangle("0", 3, 0.6) + dxfLine("Walls", 0, 1, 3, 1) +
                                                        "0 INSERT 8 0 2 Fridge_60 10 1 20 0");
        const Plan plan = planOf(".dxf", dxfText({"0 INSERT 8 Furniture 2 Worktop 10 0 20 0 "
                                                  "0 INSERT 8 Furniture 2 P-Toilet 10 8 20 2 50 90 "
                                                  "0 INSERT 8 Furniture 2 P-Toilet 10 8 20 4 41 -1 " +
                                                      dxfRectangle("Furniture", 5, 5, 4, 4),
                                                  blocks}));
        QCOMPARE(obstaclesIn(Imported(plan).scene), "Counter 1: 0.9, Fridge 1: 1.8, Toilet 1: 0.45, "
                                                    "Toilet 2: 0.45, Furniture 1: 0.75, Walls 1: 2.5");
    }

    void aMapGivesNamesAndHeightsByItsTags() {
        std::string features;
        int place = 0;
        for (
            const char* properties :
            {R"("building": "yes", "name": "Town hall", "height": "21,5 m")",
             R"("building": "yes", "addr:street": "High Street", "addr:housenumber": "4", "building:levels": 2)",
             R"("building": "yes", "name": "Town hall", "height": "50 ft")",
             R"("building": "yes", "height": "tall")", R"("building": "garage", "height": 9999)",
             R"("natural": "water")", R"("amenity": "bench")"})
            features += (features.empty() ? "" : ",") + featureAt(place++, properties);
        const Plan map =
            planOf(".geojson", R"({"type": "FeatureCollection", "features": [)" + features + "]}");
        QCOMPARE(obstaclesIn(Imported(map).scene),
                 "Bench 1: 0.45, Town hall: 21.5, High Street 4: 6, "
                 "Town hall 2: 15.24, Building 1: 10, Garage 1: 3, Water 1: 0.05");
    }

    void storeysWithTheSameLayersDifferInTheirNames() {
        const Plan plan = planWithBoxOn("Desks");
        Scene scene;
        for (const char* level : {"Ground", "First", "Ground", "First"}) {
            const std::vector<Actor> actors =
                onLevel(Imported(plan).converted.actors, levelNamed(scene, level, {}, unusedId(scene)));
            applyEdit(scene, replacingPlan(scene, actors, unusedId(scene) + 1));
        }
        QCOMPARE(obstaclesIn(scene), "Desks 1 (First): 0.75, Desks 1: 0.75");
    }
};

QTEST_GUILESS_MAIN(LegendTest)
#include "legend_test.moc"
