// Levels, links and lifts in scene files.

#include "core/formats/scene_file.h"
#include "core/formats/text_file.h"
#include "core/levels/building.h"
#include "core/scene/validation.h"

#include <QTest>

using namespace throng;

namespace {

/// A new key may be added to it, but nothing in it may change.
QString frozenText() {
    return readFile(QFINDTESTDATA("core/formats/scenes/version-1-levels.throng").toStdString()).c_str();
}

/// The texts have apostrophes for quotes.
std::string changed(QString before, QString after) {
    QString text = frozenText();
    const qsizetype place = text.indexOf(before.replace('\'', '"'));
    return place < 0 ? "no such text"
                     : text.replace(place, before.size(), after.replace('\'', '"')).toStdString();
}

Actor on(ActorId level, Actor actor) {
    actor.level = level;
    return actor;
}

Scene frozenScene() {
    const auto floorFrom = [](double west) { return Polygon{{{west, -8}, {18, -8}, {18, 8}, {west, 8}}}; };
    const Path path({{.time = 0, .position = {-2, 0}, .z = 0}, {10, {5.8, 0}, 0, Vec2{0.5, 0}, 3.4}});
    Profile porter{"porter"};
    porter.behaviour.avoidsStairs = true;
    return {{},
            {porter},
            {{1, "Ground", Level{}},
             {2, "First", Level{3.4}},
             {3, "Café", Level{6.8}},
             on(2, {5, "Gallery", Area{floorFrom(-4)}}),
             on(3, {6, "Area", Area{floorFrom(8), {{{13, 0}, 0}, {{17, 0}, 1.6}}, 0.2}}),
             {4, "Area", Area{floorFrom(-12)}},
             on(2, {7, "Kiosk", Obstacle{Polygon{{{14, -1}, {16, -1}, {16, 1}, {14, 1}}}}}),
             {8, "Stair", Link{{0, {{0, -1}, {0, 1}}}, {2, {{5.8, -1}, {5.8, 1}}}, LinkKind::Stair, 20}},
             {9, "Escalator",
              Link{{2, {{6, 2.5}, {6, 3.5}}}, {1, {{0, 2.5}, {0, 3.5}}}, LinkKind::Escalator, {}, 0.65}},
             {10, "Back stair",
              Link{.from = {2, {{8, -7.2}, {8, -5.8}}},
                   .to = {3, {{8, -4.3}, {8, -5.7}}},
                   .landings = {{4, -6.5}, {4, -5}}}},
             {11, "Spiral",
              Link{.from = {1, {{-3.6, 5}, {-2, 5}}},
                   .to = {2, {{-4, 5.4}, {-4, 7}}},
                   .spiral = Spiral{{-4, 5}, -270}}},
             {12, "Walkway", Link{{0, {{-10, -7}, {-10, -6}}}, {0, {{-2, -7}, {-2, -6}}}, LinkKind::Walkway}},
             {13, "Lift",
              Lift{{{{10, 5}, {12, 5}, {12, 7}, {10, 7}}}, {{10, 5.5}, {10, 6.5}}, {1, 2, 3}, 6, 1.6}},
             on(3, {14, "Counter", Goal{Circle{{16, 3}}}}),
             {15, "Ada", Agent{.position = {-8, 0}, .intent = {{StackEntry{{14}}}}}},
             {16, "Guide", Agent{.position = {-2, 0}, .path = path}}}};
}

/// Why the file is refused, or else its warnings and the faults of its building.
QString complaintsOf(const std::string& content) {
    try {
        const LoadedScene loaded = parseScene(content, "a");
        const Building building(loaded.scene);
        QStringList complaints;
        for (const auto* problems : {&loaded.warnings, &building.faults()})
            for (const Problem& problem : *problems)
                complaints.append(problem.message.c_str());
        return complaints.join('\n');
    } catch (const InputError& error) {
        return QString("refused: ") + error.what();
    }
}

} // namespace

class LevelsFileTest : public QObject {
    Q_OBJECT

private slots:
    void theFrozenSceneOpens() {
        const Scene scene = parseScene(frozenText().toStdString()).scene;
        QCOMPARE(sceneText(scene).c_str(), sceneText(frozenScene()).c_str());
        QVERIFY(scene == frozenScene());
        QCOMPARE(complaintsOf(frozenText().toStdString()), "");
        validate(scene);
    }

    void everyOrderSurvivesARoundTrip() {
        Scene scene = frozenScene();
        for (std::size_t turn = 0; turn < 2 * scene.actors.size(); ++turn) {
            std::ranges::rotate(scene.actors, scene.actors.begin() + 1);
            if (turn == scene.actors.size())
                std::ranges::reverse(scene.actors);
            std::ranges::find(scene.actors, 4U, &Actor::id)->level = 1;
            const LoadedScene read = parseScene(sceneText(scene));
            QVERIFY(read.warnings.empty());
            QVERIFY2(read.scene == scene, sceneText(scene).c_str());
        }
    }

    void anOrderLeavesTheLevelsAsTheyAreListed() {
        const Scene scene = parseScene(changed("'version': 1,", "'version': 1, 'order': [3, 7, 2],")).scene;
        const auto ids = {1U, 7U, 2U, 3U};
        QVERIFY(std::ranges::equal(std::span(scene.actors).first(4), ids, {}, &Actor::id));
    }

    void aSceneWithoutLevelsIsSavedWithoutThem() {
        const Scene flat =
            loadScene(QFINDTESTDATA("core/formats/scenes/version-1.throng").toStdString()).scene;
        const QString text = sceneText(flat).c_str();
        QVERIFY(text.contains(R"("version": 1,)"));
        for (const char* key : {"level", "links", "lifts", "riser", "heights", "avoids_stairs"})
            QVERIFY2(!text.contains(key), key);
    }

    void looseEndsAreMendedOnSaving() {
        Scene scene = frozenScene();
        scene.actors[2].name = "First";
        scene.actors.push_back(on(1, {20, "Second area", Area{rectangle({{0, 0}, {1, 1}})}}));
        const LoadedScene read = parseScene(sceneText(scene));
        QVERIFY(read.warnings.empty());
        scene = frozenScene();
        scene.actors[2].name = "First 2";
        QVERIFY(read.scene == scene);
    }

    void commentsAndOwnKeysStayInALevelsArea() {
        const LoadedScene loaded =
            parseScene(changed("'name': 'Gallery',", "'name': 'Gallery', /* oak */ 'finish': [1, 2],"));
        const QString saved = sceneText(loaded.scene, loaded.annotation).c_str();
        QVERIFY2(saved.contains("/* oak */") && saved.contains(R"("finish": [1, 2])"), qPrintable(saved));
        QVERIFY(parseScene(saved.toStdString()).scene == frozenScene());
    }

    void aThirdNumberPicksTheLevel_data() {
        QTest::addColumn<QString>("position");
        QTest::addColumn<int>("level");
        QTest::newRow("on the ground") << "[12, 0, 0.1]" << 1;
        QTest::newRow("at head height") << "[12, 0, 5]" << 2;
        QTest::newRow("under the slope") << "[17, 0, 5.5]" << 2;
        QTest::newRow("on the slope") << "[17, 0, 8]" << 3;
        QTest::newRow("where only one has ground") << "[-10, 0, 7]" << 1;
        QTest::newRow("low on the stair") << "[1, 0, 0.6]" << 1;
        QTest::newRow("high on the stair") << "[5, 0, 2.9]" << 2;
        QTest::newRow("in the lift") << "[11, 6, 6]" << 3;
        QTest::newRow("a name comes first") << "[12, 0, 0], 'level': 'First'" << 2;
    }

    void aThirdNumberPicksTheLevel() {
        QFETCH(const QString, position);
        QFETCH(const int, level);
        QCOMPARE(parseScene(changed("[-8, 0]", position)).scene.actors[14].level,
                 static_cast<ActorId>(level));
    }

    void badInputGetsANamedCause_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* name, const char* before, const char* after, QString complaint) {
            QTest::newRow(name) << before << after << complaint.replace('\'', '"').replace('`', '\'');
        };
        row("unknown level", "'level': 'First', 'polygon'", "'level': 'Frist', 'polygon'",
            "refused: a, line 14: obstacle 'Kiosk': 'level' names 'Frist', but no level has that name; did "
            "you mean 'First'?");
        row("unknown level of a link", "'to': {'level': 'First'", "'to': {'level': 'Attic'",
            "refused: a, line 17: link 'Stair': 'level' names 'Attic', but no level has that name");
        row("unknown stop", "'First', 'Café']", "'Counter']",
            "refused: a, line 28: lift 'Lift': 'levels' names 'Counter', but no level has that name");
        row("level by number", "'level': 'First', 'polygon'", "'level': 1, 'polygon'",
            "refused: a, line 14: obstacle 'Kiosk': 'level' needs text in quotes, not 1");
        row("name twice", "'name': 'First'", "'name': 'Ground'",
            "refused: a, line 7: level 'Ground': the level on line 6 has the same name");
        row("two areas", "'name': 'Ground'",
            "'name': 'Ground', 'area': {'polygon': [[0, 0], [1, 0], [0, 1]]}",
            "refused: a, line 13: 'area' is the first level`s, which has one already");
        row("no edge", "'from': {'edge'", "'from': {'egde'",
            "refused: a, line 17: link 'Stair': 'edge' is missing; is 'egde' misspelt?");
        row("kind", "'escalator'", "'ladder'", "refused: a, line 18: link 'Escalator': 'kind' must be");
        row("no steps", "'steps': 20", "'steps': 0", "refused: a, line 16: link 'Stair': 'steps' must be");
        row("spiral with landings", "'spiral': {", "'landings': [], 'spiral': {",
            "refused: a, line 22: link 'Spiral': give either");
        row("height", "[13, 0, 0]", "[13, 0]",
            "refused: a, line 11: level 'Café': 'heights' needs points of [x, y, height]");
        row("four numbers", "[16, 3, 8]", "[16, 3, 8, 1]",
            "refused: a, line 30: goal 'Counter': 'position' must be");
        row("half a velocity", "0, 0.5, 0, 3.4]", "0, null, 0, 3.4]",
            "refused: a, line 33: agent 'Guide': 'path' must be");
        row("off its level", "[[0, -1], [0, 1]]", "[[-15, -1], [-15, 1]]",
            "nobody can use the stair 'Stair', which has its edge at (-15.0, 0.0) off the level 'Ground'");
        row("steep", "[[5.8, -1], [5.8, 1]]", "[[2, -1], [2, 1]]",
            "nobody can use the stair 'Stair', which is too steep: it rises 3.40 m at 60°");
        row("twisted", "[[5.8, -1], [5.8, 1]]", "[[5.8, 1], [5.8, -1]]",
            "nobody can use the stair 'Stair', which is twisted");
        row("too close", "'elevation': 3.4", "'elevation': 1.5",
            "the levels 'Ground' and 'First' are too close to stand between: they are 1.50 m apart");
        row("door off the shaft", "[[10, 5.5], [10, 6.5]]", "[[9, 5.5], [9, 6.5]]",
            "the lift 'Lift' cannot be used, as its door does not lie");
        row("one stop", "'Ground', 'First', 'Café'", "'First'",
            "the lift 'Lift' cannot be used, as it has no two levels");
    }

    void badInputGetsANamedCause() {
        QFETCH(const QString, before);
        QFETCH(const QString, after);
        QFETCH(const QString, complaint);
        const QString complaints = complaintsOf(changed(before, after));
        QVERIFY2(complaints.startsWith(complaint), qPrintable(complaints));
    }

    void tooManyLevelsAreRefused() {
        const QString complaints =
            complaintsOf(changed("'levels': [", "'levels': [" + QString("{},").repeated(500)));
        QVERIFY2(complaints == "refused: a, line 6: the scene has too many levels: the limit is 500",
                 qPrintable(complaints));
    }
};

QTEST_APPLESS_MAIN(LevelsFileTest)
#include "levels_file_test.moc"
