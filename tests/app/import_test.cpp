// `throng import`, and tables of people through it.

#include "app/command_line.h"
#include "core/formats/scene_file.h"
#include "core/scene/shapes.h"
#include "tests/support/plan_text.h"
#include "tests/support/scratch_folder.h"

#include <QLocale>
#include <QScopeGuard>
#include <QTest>

#include <clocale>

using namespace throng;

namespace {

/// Imports files into one scene.
struct Site {
    /// Returns the exit status.
    int import(const std::string& name, std::string_view content, std::vector<std::string> options = {}) {
        options.insert(options.begin(),
                       {"import", folder.write(name, content), "-o", folder / "site.throng"});
        std::ostringstream both;
        Console console(both, both, false);
        const int status = runCommandLine(options, console, {});
        said = QString::fromStdString(both.str());
        if (status == 0)
            scene = loadScene(folder / "site.throng").scene;
        return status;
    }

    const Actor& actor(const std::string& name) const {
        return scene.actors.at(std::ranges::find(scene.actors, name, &Actor::name) - scene.actors.begin());
    }

    const Agent& person(const std::string& name) const { return *actor(name).as<Agent>(); }

    QString names() const {
        QStringList all;
        for (const Actor& each : scene.actors)
            all.append(QString::fromStdString(each.name));
        return all.join(", ");
    }

    ScratchFolder folder;
    Scene scene;
    QString said;
};

std::string shop(double counterX = 4) {
    return dxfText({.entities = dxfRectangle("Floor", 20, 10) +
                                dxfRectangle("Counter", counterX + 1, 5, counterX, 4) +
                                dxfRectangle("Gates", 9, 2, 8, 1),
                    .layers = "0 LAYER 2 Gates 70 1",
                    .header = "9 $INSUNITS 70 4"});
}

const std::string sceneWithPeople = R"({"format": "throng-scene", "version": 1,
    "obstacles": [{"name": "Rope", "wall": [[1, 3], [2, 3]]}], "goals": [{"name": "till", "position": [8, 8]}],
    "agents": [{"name": "Ada", "position": [1, 1], "radius": 0.3, "goals": ["till"]}]})";

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void setChangesWhatIsSaved() {
        Site site;
        QCOMPARE(site.import("a.dxf", shop(),
                             {"--set", "settings.frame_rate=25", "--set", "Counter 1.height=1.2"}),
                 0);
        QCOMPARE(site.scene.settings.frameRate, 25);
        QCOMPARE(site.actor("Counter 1").as<Obstacle>()->height, 1.2);
        const std::string saved = site.folder.read("site.throng");
        QCOMPARE(site.import("a.dxf", shop(6), {"--set", "settings.frame_rate=0"}), 2);
        QVERIFY(site.said.contains("--set") && site.folder.read("site.throng") == saved);
    }

    void listsLayersAndPointsToUnits() {
        Site site;
        QCOMPARE(site.import("shop.dxf", shop(), {"--list"}), 0);
        for (const char* part : {"Declared unit: millimetres", "Size: 0.02 by 0.01 m", "\"Gates\" (hidden)",
                                 "--units", "--area-layer", "skipped 1 layer"})
            QVERIFY2(site.said.contains(part), part);
        QCOMPARE(site.names(), "Counter 1, Floor 1");
    }

    void optionsChooseLayersAndScale() {
        Site site;
        QCOMPARE(
            site.import("shop.dxf", shop(), {"--units", "ft", "--layer", "gates", "--area-layer", "Floor"}),
            0);
        QCOMPARE(site.names(), "Area, Gates 1");
        QVERIFY(boundsOf(areaIn(site.scene)->outline).high == (Vec2{6.096, 3.048}));
        QCOMPARE(site.said.count("warning"), 1);
        QVERIFY(site.said.contains("1 layer that no option names: \"Counter\""));

        site.import("shop.dxf", shop(),
                    {"--scale", "1:500", "--hollow", "--thickness", "0.3", "--underlay-layer", "C*"});
        QCOMPARE(site.names(), "Counter, Floor 1");
        const Wall& wall = std::get<Wall>(site.actor("Floor 1").as<Obstacle>()->shape);
        QVERIFY(wall.thickness == 0.3 && boundsOf(wall.line).high == (Vec2{10, 5}));

        site.import("shop.dxf", shop(), {"--units", "m", "--guess", "--skip-layer", "Counter"});
        QCOMPARE(site.names(), "Area");
    }

    void namesEveryLayerThatIsLeftWalkable() {
        std::string lines = dxfLine("Walls", 0, 0, 20, 0) + dxfDoor("Walls", 5, 0, 0.9);
        for (int i = 0; i < 12; ++i)
            lines += dxfLine("Route" + std::to_string(i), 0, i, 9, 9) +
                     dxfLine("Note" + std::to_string(i), 0, i, 9, 9);
        Site site;
        site.import("a.dxf", dxfText({lines}), {"--guess", "--underlay-layer", "Route0"});
        QVERIFY(site.said.contains("left 12 layers walkable") && site.said.contains("\"Walls/door swings\""));
        QCOMPARE(site.said.count("\"Route"), 11);
        QCOMPARE(site.said.count("\"Note"), 12);

        site.import("a.dxf", dxfText({lines}), {"--layer", "Walls"});
        QCOMPARE(site.names(), "Walls/door swings, Walls 1, Walls 2");
        site.import("a.dxf", dxfText({lines}), {"--layer", "Walls", "--layer", "door swings"});
        QCOMPARE(site.names(), "Walls 1, door swings 1");
    }

    void aMapHasLevels() {
        const std::string map = R"([
            {"type": "Feature", "properties": {"indoor": "wall"},
             "geometry": {"type": "LineString", "coordinates": [[0, 0], [9, 0]]}},
            {"type": "Feature", "properties": {"indoor": "wall", "level": "-1"},
             "geometry": {"type": "LineString", "coordinates": [[0, 5], [9, 5]]}}])";
        Site site;
        site.import("a.geojson", map, {"--level", "0"});
        QCOMPARE(site.names(), "Wall 1");
        QCOMPARE(site.import("a.geojson", map, {"--level", "-1"}), 0);
        QCOMPARE(site.names(), "Wall 1");
        QCOMPARE(site.import("a.geojson", map, {"--level", "2"}), 2);
        QVERIFY(site.said.contains("nothing is tagged with the level 2"));

        // A second import finds the levels of the first.
        for (int turn = 0; turn < 2; ++turn) {
            QCOMPARE(site.import("a.geojson", map), 0);
            QCOMPARE(site.names(), "Wall 1, Area, Wall 1 (Level -1), Ground, Level -1");
            QCOMPARE(site.actor("Wall 1 (Level -1)").level, site.actor("Level -1").id);
            QVERIFY(site.said.contains(R"("Ground" at 0 m, "Level -1" at -4 m)"));
        }
    }

    void aPlanGoesIntoTheLevelThatIsNamed() {
        Site site;
        const auto import = [&](double counterX, std::vector<std::string> options) {
            options.insert(options.end(), {"--units", "m", "--area-layer", "Floor"});
            return site.import("shop.dxf", shop(counterX), options);
        };
        const auto counterOn = [&](const std::string& level) {
            const std::vector<Polygon> pieces = obstaclePieces(site.scene, site.actor(level).id);
            return pieces.size() == 1 && areaIn(site.scene, site.actor(level).id)
                       ? boundsOf(pieces[0].outline).low.x
                       : -1;
        };
        const auto elevationOf = [&](const std::string& level) {
            return site.actor(level).as<Level>()->elevation;
        };
        import(4, {});
        QCOMPARE(import(6, {"--into", "First"}), 0);
        QCOMPARE(import(8, {"--into", "Cellar", "--elevation", "-2.5"}), 0);
        QCOMPARE(import(10, {"--into", "First"}), 0);
        QVERIFY(counterOn("Ground") == 4 && counterOn("First") == 10 && counterOn("Cellar") == 8);
        QVERIFY(elevationOf("Ground") == 0 && elevationOf("First") == 3 && elevationOf("Cellar") == -2.5);
        QCOMPARE(import(12, {}), 0);
        QVERIFY(counterOn("Ground") == 12 && counterOn("First") == 10 && counterOn("Cellar") == 8);

        // A table with no names finds its people by where they stand, which includes the level.
        for (const char* level : {"First", "Cellar", "First"})
            QCOMPARE(site.import("cast.csv", "x,y\n1,1\n", {"--into", level}), 0);
        QCOMPARE(site.actor("Person 1").level, site.actor("First").id);
        QCOMPARE(site.actor("Person 2").level, site.actor("Cellar").id);
        QVERIFY(!site.names().contains("Person 3"));
        QCOMPARE(site.import("cast.csv", "x,y\n1,1\n", {"--into", "Roof"}), 2);
        QVERIFY(site.said.contains(R"(has no level "Roof")"));
    }

    void aRevisionReplacesOnlyTheOldPlan() {
        Site site;
        site.folder.write("site.throng", sceneWithPeople);
        site.import("shop.dxf", shop(), {"--units", "m", "--area-layer", "Floor"});
        const Actor ada = site.actor("Ada");
        site.import("revised.dxf", shop(12), {"--units", "m", "--layer", "Counter"});
        QCOMPARE(site.names(), "Counter 1, Rope, till, Ada");
        QVERIFY(site.actor("Ada") == ada && site.said.contains("kept 3"));
        QCOMPARE(boundsOf(std::get<Polygon>(site.actor("Counter 1").as<Obstacle>()->shape).outline).low.x,
                 12);
        site.import("revised.dxf", shop(12), {"--units", "m", "--layer", "Counter", "--fresh"});
        QCOMPARE(site.names(), "Counter 1");
    }

    void badInputWritesNothing() {
        Site site;
        const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
            {{"--layer", "Countr"}, "did you mean \"Counter\""},
            {{"--units", "furlongs"}, "m, cm, mm, in or ft"},
            {{"--into", " "}, "needs the name of a level"},
            {{"--elevation", "3"}, "needs --into"},
            {{"--into", "First", "--elevation", "high"}, "--elevation must be from"},
            {{"--into", "First", "--elevation", "1e9"}, "--elevation must be from"},
            {{"--scale", "1:0"}, "--scale must be"},
            {{"--scale", "1e12"}, "larger than any on Earth"},
            {{"--thickness", "0"}, "--thickness must be"},
            {{"--origin", "11,48"}, "--origin is for"},
            {{"--skip-layer", "*"}, "no layer is"}};
        for (const auto& row : cases) {
            QCOMPARE(site.import("shop.dxf", shop(), row.first), 2);
            QVERIFY2(site.said.contains(row.second), qPrintable(site.said));
        }
        QVERIFY(!site.folder.names().contains("site.throng"));

        site.folder.write("site.throng", sceneWithPeople + '}');
        QCOMPARE(site.import("shop.dxf", shop()), 2);
        QVERIFY(site.said.contains("--fresh") && site.folder.read("site.throng") == sceneWithPeople + '}');
        site.folder.write("site.throng", "Notes from the site");
        site.import("shop.dxf", shop(12), {"--units", "m"});
        QVERIFY(site.said.contains("is no scene") &&
                site.folder.read("site.throng") == "Notes from the site");
    }

    void tablesReadAlikeHoweverTheyWereSaved() {
        Site clean;
        clean.import("people.csv", "name,x,y\nBjörn,1.5,-2.25\n\"Lee, \"\"Jo\"\"\",1204.5,3\n");
        QVERIFY(clean.person("Björn").position == (Vec2{1.5, -2.25}));
        QVERIFY(clean.person("Lee, \"Jo\"").position == (Vec2{1204.5, 3}));
        for (const char* table :
             {"\xef\xbb\xbfNAME;X;Y\r\nBjörn;1,5;-2,25\r\n\"Lee, \"\"Jo\"\"\";1.204,5;3\r\n;;\r\n",
              "sep=;\nCast, day 2;;\n\ny; Name ;x;\n−2,25;Björn;1,50;\n3;Lee, \"Jo\";1 204,5;\n",
              "Name\tX (cm)\tY [mm]\rBj\xf6rn\t150\t(2250)\rLee, \"Jo\"\t120450\t3e3",
              "name,x,y\n-,cm,m\nBjörn,150,\"-2,25\"\nname,x,y\n\"Lee, \"\"Jo\"\"\",\"120,450.0\",3\nSum,1,1",
              "Björn;1.5;-2.25\nLee, \"Jo\";1204.5;3\n"}) {
            Site site;
            QVERIFY2(site.import("people.CSV", table) == 0, qPrintable(site.said));
            QVERIFY2(site.scene == clean.scene, table);
        }
    }

    void optionalColumnsSetPropertiesAndGoals() {
        Site site;
        site.folder.write("site.throng", sceneWithPeople);
        QCOMPARE(site.import("people.csv",
                             "Name,x,y,Speed (km/h),Kind,Start Time,Navigation,Goals,goal_x,goal_y,Radios\n"
                             "Ada,2,2\n'=Bo,3,3,3.6,,5,Reactive,till > Cleo,9,9\n"
                             "Cleo,4,4,,Child,,,Till,9,9\nCleo,5,5\n,6,6\n"),
                 0);
        QCOMPARE(site.names(), "Rope, till, Ada, Goal 1, =Bo, Cleo, Cleo 2, Person 1");
        const Agent& ada = site.person("Ada");
        QVERIFY(ada.position == (Vec2{2, 2}) && ada.radius == 0.3 && ada.intent.goals.size() == 1);
        const Agent& bo = site.person("=Bo");
        QCOMPARE(bo.maxSpeed, 1);
        QVERIFY(bo.intent.startTime == 5 && bo.intent.navigation == Navigation::Reactive);
        QVERIFY(bo.intent.goals == (std::vector<StackEntry>{{{site.actor("till").id}},
                                                            {{site.actor("Cleo").id}},
                                                            {{site.actor("Goal 1").id}}}));
        QCOMPARE(site.person("Cleo").radius, findProfile("child", {})->radius);
        for (const char* part :
             {"did you mean \"radius\"", "line 4: the scene has no goal or person \"Till\"",
              "line 5: the name \"Cleo\" is taken", "added 4 people, updated 1"})
            QVERIFY2(site.said.contains(part), qPrintable(site.said));
    }

    void aTableFindsTheSamePeopleAgain() {
        Site site;
        site.folder.write("site.throng", sceneWithPeople);
        const std::string table =
            "name,x,y\nGuard,2,2\nGuard,4,2\nGuard 2,5,5\nGuard,6,2\ntill,7,7\n,8,1\n,9,1\n";
        site.import("people.csv", table);
        QCOMPARE(site.names(),
                 "Rope, till, Ada, Guard, Guard 3, Guard 2, Guard 4, till 2, Person 1, Person 2");
        const Scene first = site.scene;
        site.import("people.csv", table);
        QVERIFY(site.scene == first && site.said.contains("added 0 people, updated 7"));

        site.import("people.csv", "name,x,y\nGuard,2,3\nGuard 2,5,5\nGuard,4,3\n,8,2\n");
        QVERIFY(site.person("Guard 3").position == (Vec2{4, 3}) &&
                site.person("Person 3").position == (Vec2{8, 2}));
    }

    void anAccentMayBeApartFromItsLetter() {
        Site site;
        site.import("people.csv", "name,x,y\nZo\u00eb,1,1\n");
        site.import("people.csv", "name,x,y,goals\nZoe\u0308,2,2\nBo,3,3,Zoe\u0308\n");
        QCOMPARE(site.names(), "Zo\u00eb, Bo");
        QCOMPARE(site.person("Bo").intent.goals.size(), 1);
        site.import("people.csv", "name,x,y\nL\u00e9a,4,4\nLe\u0301a,5,5\n");
        QCOMPARE(site.names(), "Zo\u00eb, Bo, L\u00e9a, Le\u0301a 2");
        QCOMPARE(site.import("a.svg", svgText("<g id='Tu\u0308ren'><circle r='4'/></g>"),
                             {"--layer", "T\u00fcren"}),
                 0);
    }

    void doubtfulTablesAreRefusedByLine() {
        const std::vector<std::pair<std::string, const char*>> cases{
            {"x,y\n1,2" + std::string(16'383, ','), "line 2: the row has more than 16,384 cells"},
            {"name,x,y\nAda,1,5,2,5", "line 2: the row has 5 cells"},
            {"name,x,y\nAda,\"1,234\",2", "line 2: \"x\" is \"1,234\", which may be thousands"},
            {"name;x;y\nAda;1,5;2\nBo;1.234;2", "line 3: \"x\" is \"1.234\", which may be thousands"},
            {"name,x,y\n\"A\nda\",1,2\nBo,n/a,2", "line 4: \"x\" is \"n/a\", which is no number"},
            {"name,x,y\nAda,1", "line 2: \"y\" is missing"},
            {"name,x,y\n\"Ada,1,2\nBo,1,2", "line 2: a quote opens"},
            {"name,x,y,radius\nAda,1,2,20", "line 2: \"radius\" must be from"},
            {"name,x,y,kind\nAda,1,2,wizard", "but the kinds are person"},
            {"name,x (yards),y\nAda,1,2", "the unit of the column"},
            {"name,x,X,y\nAda,1,2,3", "two columns give \"x\""},
            {"name,y coord,x coord\nAda,1,2", "no row names the columns x and y"},
            {"name,x,y\n", "no people"},
            {"PK\x03\x04", "save the sheet as CSV"}};
        for (const auto& row : cases) {
            Site site;
            QCOMPARE(site.import("people.csv", row.first), 2);
            QVERIFY2(site.said.contains(row.second), qPrintable(site.said));
        }
    }

    void theLocaleMakesNoDifference() {
        const auto everything = [] {
            Site site;
            site.import("people.csv", "name,x,y\nAda,1.5,2.25\n");
            std::string all;
            for (const auto& plan : std::vector<std::pair<std::string, std::string>>{
                     {"a.dxf", shop(4.5)},
                     {"a.wkt", "POLYGON((0 0, 4.5 0, 4.5 3.25, 0 0))"},
                     {"a.svg", svgText("<rect x='0.5' width='4.5' height='2.25'/>")}}) {
                site.import(plan.first, plan.second, {"--scale", "1.5"});
                all += site.folder.read("site.throng");
            }
            return all;
        };
        const std::string plain = everything();
        QVERIFY(plain.find("6.75") != plain.npos);
        const auto restore = qScopeGuard([old = std::string(std::setlocale(LC_ALL, nullptr))] {
            QLocale::setDefault(QLocale::c());
            std::setlocale(LC_ALL, old.c_str());
        });
        QLocale::setDefault(QLocale::German);
        std::setlocale(LC_ALL, "de_DE.UTF-8"); // where it is installed
        QCOMPARE(everything(), plain);
    }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
