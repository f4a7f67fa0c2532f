#include "core/formats/scene_file.h"
#include "core/scene/random_stream.h"
#include "tests/support/scratch_folder.h"

#include <QStringEncoder>
#include <QTest>

using namespace throng;

namespace {

/// Scenes and messages here have apostrophes for quotes, which would each need an escape.
std::string json(std::string text) {
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
}

std::string sceneWith(const std::string& members) {
    return json("{'format': 'throng-scene', 'version': 1,\n" + members + "}");
}

std::string agentWith(const std::string& members) {
    return sceneWith("'goals': [{'name': 'bar', 'position': [1, 1]}],\n"
                     "'agents': [{'name': 'Ada', 'position': [0, 0],\n" +
                     members + "}]");
}

std::string sample() {
    return sceneWith(
        "'settings': {'seed': 3, 'kp': 5, 'keep_to': 'left'},\n"
        "'agents': [{'name': 'Zoë', 'position': [1, 1.5], 'knows': {'Bo': 0.8},\n"
        "            'goals': [{'goal': 'bar', 'wait': 5}, {'any': ['bar', 'a // door']}]},\n"
        "           {'name': 'Bo', 'position': [2, 5], 'max_speed': 1.1, 'goals': 'Zoë'}],\n"
        "'obstacles': [{'wall': [[14, 0], [14, 7]], 'colour': '#f80'}],\n"
        "'goals': [{'name': 'bar', 'position': [5, 8], 'radius': null},\n"
        "          {'name': 'a // door', 'polygon': [[0, 0], [1, 0], [1, 1], [0, 0]], 'exit': true}]\n");
}

Scene sceneOfEverything() {
    RandomStream random(5);
    const auto point = [&] { return Vec2{random.uniform(-1e8, 1e8), random.uniform(-1e-7, 1e-7)}; };
    const auto polygon = [&] { return Polygon{{point(), point(), point()}, {{point(), point(), point()}}}; };
    const Intent intent{
        {{{9}}, {{9, 2}, 0.1 + 0.2}, {{2}, 0, -90}}, Navigation::Reactive, EdgeChoice::Angle, 1.0 / 3};
    return {{4'000'000'000, 1, 2, 0.5, 0, Side::Left, 12.5},
            {{"porter", 1, 0.1, 0.3, 0.02}},
            {{12, "\"Zoë\"\n\\ 人", Agent{point(), {-0.5, 2}, 0.25, 6, 80, 2, intent, {{3, -0.7}}}, 0x000001,
              true, true},
             {2, "door", Goal{polygon(), true, 3}},
             {30, "door", Obstacle{Wall{{point(), point()}, 0.01}, 1.1}},
             {3, "Bo", Agent{}},
             {5, "", Obstacle{Polygon{{{0, 0}, {1, 0}, {1, 1}, {0, 0}}}}},
             {6, "Fans", Crowd{polygon(), 500, {{"porter", 2}, {"child", 0.5}}, 9, intent}},
             {7, "Hall", Area{polygon()}},
             {9, "bar", Goal{Circle{point(), 0.1}}},
             {8, "Plan", Underlay{"plans/ground floor.png", point(), 33.3, 0.25}}}};
}

QString refusalOf(const std::string& content) {
    try {
        parseScene(content, "a.throng");
    } catch (const InputError& error) {
        return error.what();
    }
    return "no refusal";
}

void addRow(const char* name, const std::string& content, const std::string& message) {
    QTest::newRow(name) << QByteArray::fromStdString(content) << QString::fromStdString(json(message));
}

void addColumns() {
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("message");
}

} // namespace

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsAFileWrittenByHand() {
        const LoadedScene loaded = parseScene(sample());
        QVERIFY(loaded.warnings.empty());
        const Scene expected{
            {.seed = 3, .kp = 5, .keepTo = Side::Left},
            {},
            {{5, "Wall 1", Obstacle{Wall{{{14, 0}, {14, 7}}}}, 0xff8800},
             {3, "bar", Goal{Circle{{5, 8}}}},
             {4, "a // door", Goal{Polygon{{{0, 0}, {1, 0}, {1, 1}}}, true}},
             {1, "Zoë", Agent{.position = {1, 1.5}, .intent = {{{{3}, 5}, {{3, 4}}}}, .knows = {{2, 0.8}}}},
             {2, "Bo", Agent{.position = {2, 5}, .maxSpeed = 1.1, .intent = {{StackEntry{{1}}}}}}}};
        QCOMPARE(sceneText(loaded.scene).c_str(), sceneText(expected).c_str());
        QVERIFY(loaded.scene == expected);
    }

    void everythingSurvivesARoundTrip() {
        const ScratchFolder folder;
        saveScene(sceneOfEverything(), folder / "Café.throng");
        const LoadedScene loaded = loadScene(folder / "Café.throng");
        QVERIFY(loaded.warnings.empty());
        QVERIFY(loaded.scene == sceneOfEverything());
        QVERIFY(parseScene(sceneText({})).scene == Scene{});
    }

    void whatIsSavedCanBeOpened() {
        Scene scene;
        scene.actors = {{1, "Ada", Goal{}},
                        {2, "Ada", Agent{.position = {}, .intent = {{{{99}}, {{1, 2}}}}, .knows = {{99, 1}}}},
                        {3, "", Agent{}},
                        {4, "Ada 2", Agent{}}};
        const Scene read = parseScene(sceneText(scene)).scene;
        QVERIFY(read.actors[1] == (Actor{2, "Ada 3", Agent{.position = {}, .intent = {{StackEntry{{1}}}}}}));
        QCOMPARE(read.actors[2].name, "Person 1");
    }

    void givesFreeNamesAndIds() {
        const Scene scene =
            parseScene(sceneWith("'agents': [{'position': [0, 0]}, {'id': 1, 'name': 'Person 1', "
                                 "'position': [1, 0]}, {'id': 1, 'position': [2, 0]}]"))
                .scene;
        QCOMPARE(scene.actors[0].name, "Person 2");
        QCOMPARE(scene.actors[2].name, "Person 3");
        QCOMPARE((std::vector{scene.actors[0].id, scene.actors[1].id, scene.actors[2].id}),
                 (std::vector<ActorId>{2, 1, 3}));
    }

    void readsAsEditorsSaveIt() {
        const QString text = QString::fromStdString(sample());
        const Scene clean = parseScene(sample()).scene;
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE,
                                    QStringEncoder::Utf32LE})
            for (const auto mark : {QStringEncoder::Flag::Default, QStringEncoder::Flag::WriteBom})
                QVERIFY(parseScene(QByteArray(QStringEncoder(encoding, mark)(text)).toStdString()).scene ==
                        clean);
        for (const char* lineEnd : {"\r\n", "\r", " // \"it\n", "/* a\n, ] */"})
            QVERIFY(parseScene(QString(text).replace("\n", lineEnd).toStdString()).scene == clean);
        QVERIFY(parseScene(QString(text).replace("]", ",]").replace("}", ", }").toStdString()).scene ==
                clean);

        const LoadedScene western = parseScene(text.toLatin1().toStdString());
        QVERIFY(western.scene == clean);
        QCOMPARE(western.warnings.size(), 1U);
    }

    void refusalsNameThePlaceAndTheCause_data() {
        addColumns();
        addRow("empty", " \n", "line 1: the file is empty");
        addRow("cut off", sample().substr(0, 120), "line 3: the file ends too soon");
        addRow("nesting", std::string(100'000, '['), "line 1: the nesting of brackets is too deep");
        addRow("no comma", agentWith("'radius': 1 'mass': 2"),
               "line 4: not valid JSON near `'radius': 1 'mass': 2");
        addRow("overflow", agentWith("'radius': 1e999"), "line 4: not valid JSON");
        addRow("open comment", agentWith("/* 'radius': 1"), "line 4: a comment opens here and never closes");
        addRow("other JSON", json("{'goals': [1]}"), "line 1: this is no Throng scene");
        addRow("a list", "[[1], [2]]", "line 1: this is no Throng scene");
        addRow("later version", json("{'agents': [7], 'format': 'throng-scene', 'version': 2}"),
               "line 1: the file has 'version' 2 and needs a newer Throng");
        addRow("range", agentWith("'radius': -1\n"),
               "line 4: agent 'Ada': 'radius' must be from 0.01 to 10 m, not -1");
        addRow("word", agentWith("'mass': 'big'"),
               "line 4: agent 'Ada': 'mass' must be a number, not the text 'big'");
        addRow("list for a number", agentWith("'mass': [1]"),
               "line 4: agent 'Ada': 'mass' must be a number, not a list");
        addRow("colour", agentWith("'colour': 'red'"),
               "line 4: agent 'Ada': 'colour' must be a colour such as");
        addRow("choice", agentWith("'navigation': 'x'"),
               "line 4: agent 'Ada': 'navigation' must be 'planned' or 'reactive'");
        addRow("key twice", agentWith("'position': [1, 1]"),
               "line 4: agent 'Ada': 'position' is given twice; the first is on line 3");
        addRow("ball", agentWith("'kind': 'ball'"),
               "line 4: agent 'Ada': this version supports only the 'kind' 'person'");
        addRow("no such goal", agentWith("'goals': ['Bar']"),
               "line 4: agent 'Ada': 'goals' names 'Bar', but no goal or person has that name; did you mean "
               "'bar'?");
        addRow("own goal", agentWith("'goals': ['Ada']"),
               "line 4: agent 'Ada': 'goals' names 'Ada', which is its own name");
        addRow("knows a goal", agentWith("'knows': {'bar': 1}"),
               "line 4: agent 'Ada': 'knows' names 'bar', which is a goal");
        addRow("wait", agentWith("'goals': [{'goal': 'bar', 'wait': -1}]"),
               "line 4: agent 'Ada': 'wait' must be from 0");
        addRow("name twice", agentWith("'mass': 1}, {'name': 'bar', 'position': [0, 0]"),
               "line 4: agent 'bar': the goal on line 2 has the same name");
        addRow("no position", sceneWith("'agents': [{'postion': [0, 0]}]"),
               "line 2: agent 1: 'position' is missing; is 'postion' misspelt?");
        addRow("far", sceneWith("'agents': [{'position': [0, 2e8]}]"),
               "line 2: agent 1: 'position' must be from");
        addRow("two corners", sceneWith("'area': {'polygon': [[0, 0], [1, 1]]}"),
               "line 2: area: 'polygon' needs at least 3");
        addRow("flat list", sceneWith("'obstacles': [{'wall': [0, 0, 1, 1]}]"),
               "line 2: obstacle 1: 'wall' needs corners");
        addRow("no shape", sceneWith("'obstacles': [{}]"),
               "line 2: obstacle 1: 'wall' or 'polygon' is missing");
        addRow("no list", sceneWith("'goals': {'name': 'bar'}"), "line 2: 'goals' needs a list");
        addRow("profile", sceneWith("'crowds': [{'polygon': [[0, 0], [1, 0], [0, 1]], 'mix': {'kid': 1}}]"),
               "line 2: crowd 'Crowd 1': 'mix' names 'kid', but the profiles are 'adult', 'child'");
    }

    void refusalsNameThePlaceAndTheCause() {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        message.prepend("a.throng, ");
        QCOMPARE(refusalOf(content.toStdString()).left(message.size()), message);
    }

    void nothingIsIgnoredInSilence_data() {
        addColumns();
        addRow(
            "misspelt", agentWith("'max_sped': 2}, {'position': [1, 1], 'max_sped': 2"),
            "unknown key 'max_sped' is ignored; the nearest known one is 'max_speed' (and 1 more like it)");
        addRow("at the top", sceneWith("'Agents': [{}]"),
               "'Agents' is ignored; the nearest known one is 'agents'");
        addRow("in a stack", agentWith("'goals': [{'goal': 'bar', 'wiat': 1}]"),
               "the nearest known one is 'wait'");
        addRow("group", agentWith("'group': 'a'"), "agent 'Ada': this version does not support 'group'");
        addRow("cue", agentWith("'goals': [{'goal': 'bar', 'arrive_at': 1}]"),
               "does not support 'arrive_at'");
        addRow("capacity", sceneWith("'goals': [{'position': [0, 0], 'capacity': 1}]"),
               "does not support 'capacity'");
        addRow("engine", sceneWith("'settings': {'collisions': 'event'}"), "does not support 'collisions'");
    }

    void nothingIsIgnoredInSilence() {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const std::vector<Problem> warnings = parseScene(content.toStdString()).warnings;
        QCOMPARE(warnings.size(), 1U);
        QVERIFY2(QString::fromStdString(warnings[0].message).contains(message), warnings[0].message.c_str());
    }

    void damagedFilesAreReadOrRefused() {
        const std::string whole = sceneText(sceneOfEverything());
        for (std::size_t size = 0; size + 2 < whole.size(); ++size)
            QVERIFY(refusalOf(whole.substr(0, size)).startsWith("a.throng, line"));
        RandomStream random(1);
        for (int round = 0; round < 3000; ++round) {
            std::string damaged = whole;
            damaged[random.bits() % damaged.size()] =
                std::string_view("\"[]{},:/0-e\\ \xff")[random.bits() % 14];
            if (refusalOf(damaged) == "no refusal") {
                const Scene scene = parseScene(damaged).scene;
                QVERIFY(parseScene(sceneText(scene)).scene == scene);
            }
        }
    }

    void saysWhyAFileCannotBeUsed() {
        const ScratchFolder folder;
        QVERIFY_THROWS_EXCEPTION(InputError, loadScene(folder / "missing.throng"));
        QVERIFY_THROWS_EXCEPTION(InputError, loadScene(folder / ""));
        QVERIFY_THROWS_EXCEPTION(WriteError, saveScene({}, folder / "missing/a.throng"));
        QVERIFY(folder.names().empty());
    }
};

QTEST_APPLESS_MAIN(SceneFileTest)
#include "scene_file_test.moc"
