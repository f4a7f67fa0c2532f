// What later releases owe to the files of today: the schema, and a frozen scene.

#include "core/formats/scene/schema.h"
#include "core/formats/scene_file.h"
#include "core/formats/text_file.h"
#include "core/scene/crowd_members.h"
#include "tests/support/scratch_folder.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

using namespace throng;

namespace {

/// Together they use every key. A new key may be added to them, but nothing in them may change.
std::string frozenText(const QString& name = "version-1") {
    return readFile(QFINDTESTDATA("core/formats/scenes/" + name + ".throng").toStdString());
}

Polygon ring(Ring corners) {
    return {std::move(corners)};
}

std::vector<Profile> frozenProfiles() {
    Profile bull = *findProfile("bull", {});
    bull.behaviour.runSpeed = 5.5;
    bull.mass.reset();
    bull.behaviour.liveliness = 0.5;
    const Behaviour gull{Locomotion::Glides, "child", "bull", 12, 6, 0.2, 9, 0.7, 2.5, 5, 4, 1.5, 2.5, 0.5};
    return {{"gull", 4, 0.4, 0.11, 0.02, 0.8, Likeness::Bird, gull}, bull};
}

std::vector<Actor> frozenActors() {
    const std::vector<StackEntry> out{StackEntry{{14}}};
    const Intent zoe{
        {{.anyOf = {11, 12}, .wait = 2, .face = 270, .longestWait = 4},
         {.anyOf = {13, 16}, .wait = 1, .weights = {3, 1}, .longestWait = 6, .faceToward = 16, .until = 9}},
        Navigation::Reactive,
        EdgeChoice::Angle,
        1,
        true,
        2};
    const Intent bo{
        {{.anyOf = {13}, .face = 90, .faceToward = 15, .arriveAt = 25}, {.anyOf = {14}, .arriveAt = 60}}};
    const Path path({{-2, {2, 12}}, {4, {6, 12}, 0}, {10.5, {6, 18}, 90}});
    const Underlay furniture{.file = {}, .lines = {{{0, 0}, {1, 0}, {1, 1}}, {{2, 2}, {3, 2}}}};
    return {
        {3, "Hall", Area{{{{0, 0}, {40, 0}, {40, 20}, {0, 20}}, {{{30, 15}, {32, 15}, {32, 17}}}}}},
        {1, "Photo", Underlay{"plans/ground floor.png", {-1, -2}, 42, 0.25}, {}, false, true},
        {2, "Furniture", furniture, {}, false, false, true},
        {4, "Partition", Obstacle{Wall{{{20, 0}, {20, 9}}, 0.3}, 3}, {}, true},
        {5, "Stall", Obstacle{ring({{10, 14}, {12, 14}, {12, 16}}), 2.5, "fair"}, 0xe69f00},
        {6, "Gate", Door{{{20, 9}, {20, 11}}, 0.05, 2, false, {5, 60.5}}},
        {7, "Threshold", Gauge{Segment{{21, 9}, {21, 11}}}},
        {8, "Foyer", Gauge{ring({{14, 8}, {18, 8}, {18, 12}})}},
        {9, "Bell", Cue{20, 30}},
        {10, "Alarm", Cue{70, {}, out}},
        {11, "Desk A", Goal{Circle{{8, 3}, 0.3}, false, 2, 1, {}, false, {{8, 5}, {8, 8}, {11, 8}}}},
        {12, "Desk B", Goal{.shape = Circle{{10, 3}, 0.5}, .capacity = 2, .sharesQueueOf = 11}},
        {13, "Bench", Goal{Circle{{15, 17}, 1.5}, false, 1, {}, {{{14.5, 17}}, {{15.5, 17}, -90}}, true}},
        {14, "Way out", Goal{ring({{39, 8}, {40, 8}, {40, 12}, {39, 12}}), true}},
        {15, "Zoë", Agent{{2, 2}, {0.5, 0}, 0.22, 1.2, 60, 2, zoe, {{16, 0.8}}, "person", "pair"}},
        {16, "Bo", Agent{.position = {3, 2}, .radius = 0.2, .maxSpeed = 1.34, .intent = bo}},
        {17, "Scout", Agent{.position = {25, 5}, .radius = 0.11, .maxSpeed = 4, .kind = "gull"}},
        {18, "Guide",
         Agent{.position = {2, 12}, .path = path, .leavesAtEnd = true, .standsFor = memberId(19, 1)}},
        {21, "Sitter",
         Agent{.position = {14.5, 16},
               .path = Path({{0, {14.5, 16}, 90, Vec2{0, 1}}, {1, {14.5, 17}, 90, Vec2{}}},
                            {{0, Activity::Walking, 13}, {1, Activity::Seated, 13, 2, true, 0.25}})}},
        {19, "Tour",
         Crowd{ring({{1, 13}, {5, 13}, {5, 19}, {1, 19}}), 6, {{"adult", 3}, {"child", 1}}, 3, {out}, 2}},
        {22, "Gaps", Crowd{.region = ring({{30, 13}, {35, 13}, {35, 19}}), .count = 4, .omitted = {0, 2}}},
        {20, "Street",
         Source{ring({{1, 6}, {4, 6}, {4, 10}, {1, 10}}),
                0.2,
                2,
                40,
                {{"elderly", 1}},
                4,
                {.goals = out, .startTime = 3},
                3}}};
}

void collectKeys(const QJsonValue& schema, QSet<QString>& keys) {
    const QJsonObject object = schema.toObject();
    for (const QString& key : object["properties"].toObject().keys())
        keys.insert(key);
    for (const auto part : object)
        collectKeys(part, keys);
    for (const auto part : schema.toArray())
        collectKeys(part, keys);
}

struct Verdict {
    qsizetype valid;
    QByteArray faults;
};

/// That of the validator of python3-jsonschema.
Verdict validate(const std::vector<std::string>& scenes) {
    const ScratchFolder folder;
    QStringList arguments{"--output", "pretty", folder.write("schema.json", sceneSchema()).c_str()};
    for (std::size_t i = 0; i < scenes.size(); ++i)
        arguments << "--instance" << folder.write(std::to_string(i), scenes[i]).c_str();
    QProcess validator;
    validator.start("jsonschema", arguments);
    if (!validator.waitForFinished(120'000))
        return {-1, "jsonschema did not run: " + validator.errorString().toUtf8()};
    return {validator.readAllStandardOutput().count("[SUCCESS]"), validator.readAllStandardError()};
}

} // namespace

class SceneSchemaTest : public QObject {
    Q_OBJECT

private slots:
    void version1StillOpens() {
        const Settings settings{
            7, 5, 4.5, 0.03, 1.2, Side::Left, 90, 2, 24, "fair", CollisionEngine::Event, 0.9, 0.6, 2, 12, 40};
        const Scene expected{settings, frozenProfiles(), frozenActors()};
        const LoadedScene loaded = parseScene(frozenText());
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(sceneText(loaded.scene).c_str(), sceneText(expected).c_str());
        QVERIFY(loaded.scene == expected);
    }

    void charactersStillOpen() {
        const LoadedScene loaded = parseScene(frozenText("version-1-characters"));
        const Scene& scene = loaded.scene;
        QVERIFY(loaded.warnings.empty());
        const std::vector<Character> characters{{"guard", "rigs/guard.fbx"},
                                                {"woman",
                                                 "/rigs/woman.glb",
                                                 {{"chest", "Spine2"}, {"leftToes", ""}},
                                                 {{"Coat", {0xcc3333, 0x3366cc}}}}};
        QVERIFY(scene.characters == characters);
        QCOMPARE(scene.profiles.at(0).character, "guard");
        QCOMPARE(scene.actors.at(0).as<Agent>()->character, "woman");
        QVERIFY((scene.actors.at(1).as<Crowd>()->characters ==
                 std::vector<CharacterShare>{{"woman", 2}, {"", 1}}));
        QVERIFY((scene.actors.at(2).as<Source>()->characters == std::vector<CharacterShare>{{"guard", 1}}));
        QVERIFY(parseScene(sceneText(scene)).scene == scene);
    }

    void clipsStillOpen() {
        const LoadedScene loaded = parseScene(frozenText("version-1-clips"));
        QVERIFY(loaded.warnings.empty());
        const std::vector<ClipChoice> clips{{ClipState::Walk, "", "march.bvh"},
                                            {ClipState::Idle, "Idle"},
                                            {ClipState::Idle, "Yawn", "", 0.25},
                                            {ClipState::Sit, "", "", 0}};
        QVERIFY(loaded.scene.characters.at(0).clips == clips);
        QVERIFY(parseScene(sceneText(loaded.scene)).scene == loaded.scene);
    }

    void camerasStillOpen() {
        const LoadedScene loaded = parseScene(frozenText("version-1-cameras"));
        QVERIFY(loaded.warnings.empty());
        QVERIFY((*loaded.scene.actors.at(1).as<Camera>() == Camera{{{0, -12}, 4, {1, 2}, 0.5, 3, 24}, 2.39}));
        const Camera dolly{.view = {{3, -3}, 1, {}, 1.2},
                           .keys = {{0, {{3, -3}, 1, {}, 1.2, 0, 50}}, {4, {{5, -3}, 2, {}, 1.2, 0, 50}}},
                           .follows = 1,
                           .travels = true};
        QVERIFY(*loaded.scene.actors.at(2).as<Camera>() == dolly);
        QVERIFY(parseScene(sceneText(loaded.scene)).scene == loaded.scene);
    }

    void aDirectedShotStillOpens() {
        const LoadedScene loaded = parseScene(frozenText("version-1-directing"));
        QVERIFY(loaded.warnings.empty());
        const std::vector<Actor>& actors = loaded.scene.actors;
        QCOMPARE(loaded.scene.settings.loop, std::optional(8.0));
        QCOMPARE(actors.at(0).as<Zone>()->rule, Zone::Rule::Avoid);
        QVERIFY((*actors.at(1).as<Zone>() ==
                 Zone{ring({{0, 5}, {9, 5}, {9, 7}}), Zone::Rule::Lane, {{0, 6}, {9, 6}}}));
        const Intent& hero = actors.at(3).as<Agent>()->intent;
        QVERIFY(hero.waitsForShot && hero.goals.at(0).ownPace);
        const Agent& extra = *actors.at(4).as<Agent>();
        QVERIFY((extra.walksOn && extra.approved && extra.path.glanceAt(1.5) == Glance{1, 92, true, true}));
        const Camera& camera = *actors.at(5).as<Camera>();
        QVERIFY(camera.isMain && camera.keepClear == std::vector<ActorId>{4} && camera.clearFrom == 1 &&
                camera.clearUntil == 6);
        QVERIFY(parseScene(sceneText(loaded.scene)).scene == loaded.scene);
    }

    void aSetStillOpens() {
        const LoadedScene loaded = parseScene(frozenText("version-1-set"));
        QVERIFY(loaded.warnings.empty());
        const std::vector<MarkedObject> marks{
            {"Door", ObjectRole::Ignored}, {"Lawn", ObjectRole::Solid}, {"Bank", ObjectRole::Floor}};
        QVERIFY(
            (loaded.scene.set == Set{"hall.fbx", 0.01, UpAxis::Z, 0.2, 30, 2, marks, "0123456789abcdef"}));
        QVERIFY(parseScene(sceneText(loaded.scene)).scene == loaded.scene);
    }

    void theFrozenSceneUsesEveryKey() {
        QSet<QString> keys;
        collectKeys(QJsonDocument::fromJson(sceneSchema().c_str()).object(), keys);
        QVERIFY(keys.contains("arrive_at_frame") && keys.contains("kp"));
        const QString text =
            (frozenText() + frozenText("version-1-levels") + frozenText("version-1-characters") +
             frozenText("version-1-cameras") + frozenText("version-1-set") + frozenText("version-1-clips") +
             frozenText("version-1-directing"))
                .c_str();
        for (const QString& key : keys)
            QVERIFY2(text.contains('"' + key + "\":"), qPrintable(key));
    }

    void thePublishedSchemaIsCurrent() {
        const QString path = QFINDTESTDATA("../resources/throng-scene.schema.json");
        QVERIFY2(readFile(path.toStdString()) == sceneSchema(),
                 "run: build/throng schema > resources/throng-scene.schema.json");
    }

    void scenesAsWrittenAndAsSavedAreValid() {
        std::vector scenes{frozenText(),
                           frozenText("version-1-levels"),
                           frozenText("version-1-characters"),
                           frozenText("version-1-cameras"),
                           frozenText("version-1-set"),
                           frozenText("version-1-clips"),
                           frozenText("version-1-directing")};
        for (const QFileInfo& example : QDir(":/examples").entryInfoList())
            scenes.push_back(readFile(example.filePath().toStdString()));
        QVERIFY(scenes.size() > 6);
        for (std::size_t i = scenes.size(); i-- > 0;)
            scenes.push_back(sceneText(parseScene(scenes[i]).scene));
        const Verdict verdict = validate(scenes);
        QVERIFY2(verdict.valid == std::ssize(scenes), verdict.faults);
    }

    void mistakesAreInvalid() {
        std::vector scenes{frozenText()};
        for (const auto& change : std::initializer_list<std::pair<const char*, const char*>>{
                 {R"("version": 1)", R"("version": 2)"},
                 {R"("rate": 0.2)", R"("rate": -1)"},
                 {R"("count": 6)", R"("count": 6.5)"},
                 {R"("max_speed": 1.2)", R"("max_sped": 1.2)"},
                 {R"("door": [[20, 9], [20, 11]], )", ""},
                 {R"("line")", R"("polygon")"},
                 {R"("left")", R"("port")"},
                 {"#e69f00", "orange"},
                 {"[2, 4]", "[2, 4, 6]"},
                 {"[-2, 2, 12]", "[2, 12]"}})
            scenes.push_back(
                QString(frozenText().c_str()).replace(change.first, change.second).toStdString());
        QCOMPARE(validate(scenes).valid, 1);
    }
};

QTEST_APPLESS_MAIN(SceneSchemaTest)
#include "scene_schema_test.moc"
