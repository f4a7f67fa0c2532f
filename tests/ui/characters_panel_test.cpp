// The Characters panel, and casting in Properties.

#include "core/formats/scene_file.h"
#include "core/scene/clip_states.h"
#include "tests/support/wardrobe.h"
#include "tests/ui/editor_driver.h"
#include "ui/document/character_shelf.h"
#include "ui/exporting/export_commands.h"

#include <QComboBox>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>
#include <QTest>

using namespace throng;
using namespace throng::ui;

namespace {

Scene townScene(std::vector<Character> characters = {}) {
    Scene scene;
    scene.actors = {{1, "Ada", Agent{.position = {0, 0}}},
                    {2, "Tour", Crowd{.region = rectangle({{2, 0}, {6, 4}}), .count = 4}}};
    scene.characters = std::move(characters);
    scene.settings.duration = 1;
    return scene;
}

/// An editor with the panel open.
struct Studio : EditorDriver {
    explicit Studio(const Scene& scene) : EditorDriver(scene) {
        trigger("openCharacters");
        catchUp();
    }

    void catchUp() {
        waitUntil([this] { return window().findChild<CharacterShelf*>()->isCurrent(); });
        settle();
    }

    void press(const QString& name) {
        clickOn(find(name, "characters"));
        catchUp();
    }

    void pick(const QString& name, const QString& entry) {
        choose(find(name, "characters"), entry);
        catchUp();
    }

    void turnTo(int page) {
        find<QTabBar>("characterPages")->setCurrentIndex(page);
        catchUp();
    }

    void select(ActorId id) {
        document().select({id});
        trigger("openProperties");
        catchUp();
    }

    const Character& character() { return scene().characters.at(0); }
    QString firstProblem() { return find("problems")->findChild<QListWidget*>()->item(0)->text(); }
    QImage preview() { return find("characterPreview")->grab().toImage(); }
};

Character characterIn(const Wardrobe& wardrobe) {
    return {"own", wardrobe / "own/rig.gltf"};
}

int pixelsLike(const QImage& image, const std::function<bool(QRgb)>& test) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += test(image.pixel(x, y)) ? 1 : 0;
    return count;
}

} // namespace

class CharactersPanelTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void aCharacterIsAddedCastRenamedAndRemoved() {
        const Wardrobe wardrobe;
        Studio editor(townScene());
        editor.expectDialog((wardrobe / "own/rig.gltf").c_str());
        editor.press("addCharacter");
        QCOMPARE(editor.character().name, "rig");
        editor.document().select({1, 2});
        editor.catchUp();
        editor.press("castSelection");
        editor.type(editor.find("characterName"), "guard");
        QCOMPARE(editor.actor("Ada").as<Agent>()->character, "guard");
        QVERIFY((editor.actor("Tour").as<Crowd>()->characters == std::vector<CharacterShare>{{"guard"}}));
        const Scene cast = editor.scene();
        editor.press("removeCharacter");
        QVERIFY(editor.scene() == townScene());
        QCOMPARE(editor.undoSteps(), 4);
        editor.document().undo();
        QVERIFY(editor.scene() == cast);
    }

    void thePreviewWalksInItsTint() {
        const Wardrobe wardrobe;
        Studio editor(townScene({characterIn(wardrobe)}));
        const auto isGreen = [](QRgb pixel) { return qGreen(pixel) > 30 && qRed(pixel) < 5; };
        const QImage first = editor.preview();
        QVERIFY(pixelsLike(first, [](QRgb pixel) { return qBlue(pixel) > qGreen(pixel) + 40; }) > 500);
        QCOMPARE(pixelsLike(first, isGreen), 0);
        QTRY_VERIFY(editor.preview() != first);

        editor.turnTo(1);
        editor.find<QPushButton>("tint.Coat.0")->menu()->actions().at(3)->trigger();
        editor.catchUp();
        QVERIFY((editor.character().tints == std::vector<Tint>{{"Coat", {0x009e73}}}));
        QVERIFY(pixelsLike(editor.preview(), isGreen) > 500);
        editor.press("addTint.Coat.0");
        editor.press("removeTint.Coat.0");
        QVERIFY((editor.character().tints == std::vector<Tint>{{"Coat", {0xffffff}}}));
    }

    void clipsAreListedOnceTheyAreChanged() {
        const Wardrobe wardrobe({.clips = {"Walk", "Idle", "Strut"}});
        Studio editor(townScene({characterIn(wardrobe)}));
        QCOMPARE(editor.find<QComboBox>("clip.walk.0")->currentText(), "Walk");
        editor.press("removeClip.idle.0");
        editor.pick("addClip.walk", "Strut");
        editor.type(editor.find("weight.walk.1"), "2.5");
        editor.catchUp();
        editor.expectDialog(wardrobe.write("own/talk.gltf", wardrobe.read("own/rig.gltf")).c_str());
        editor.press("addClipFile.talk");
        editor.pick("clip.talk.0", "Idle");
        const std::vector<ClipChoice> clips{{ClipState::Walk, "Walk"},
                                            {ClipState::Walk, "Strut", "", 2.5},
                                            noClipFor(ClipState::Idle),
                                            {ClipState::Talk, "Idle", "talk.gltf"}};
        QVERIFY(editor.character().clips == clips);
        QCOMPARE(editor.undoSteps(), 5);
        QVERIFY(parseScene(sceneText(editor.scene())).scene == editor.scene());
    }

    void aWrongBoneIsAProblemUntilItIsReset() {
        const Wardrobe wardrobe({{"Root"}});
        Studio editor(townScene({characterIn(wardrobe)}));
        editor.turnTo(2);
        QCOMPARE(editor.find<QComboBox>("hips")->currentText(), "Root");
        editor.pick("hips", "None");
        QVERIFY2(editor.firstProblem().contains("no humanoid"), qPrintable(editor.firstProblem()));
        editor.pick("hips", "Root");
        QCOMPARE(editor.firstProblem(), "No problems.");
        editor.press("reset.hips");
        QVERIFY(editor.character().bones.empty());
    }

    void propertiesCastPeopleCrowdsAndProfiles() {
        Studio editor(townScene({{"guard", "/lost/guard.glb"}, {"cook", "/lost/cook.glb"}}));
        QVERIFY(editor.firstProblem().contains("the file is missing"));
        editor.select(1);
        editor.choose(editor.find("character", "properties"), "cook");
        QCOMPARE(editor.actor("Ada").as<Agent>()->character, "cook");
        editor.select(2);
        editor.type(editor.find("cast.guard"), "3");
        editor.type(editor.find("cast."), "1");
        QVERIFY((editor.actor("Tour").as<Crowd>()->characters ==
                 std::vector<CharacterShare>{{"guard", 3}, {"", 1}}));
        editor.select(0);
        editor.clickOn(editor.find("profiles"));
        editor.choose(editor.find("character", "properties"), "guard");
        QCOMPARE(editor.scene().profiles.at(0).character, "guard");
    }

    void pasteBringsTheCharactersThatAreUsed() {
        Scene scene =
            townScene({{"guard", "/rigs/guard.glb"}, {"cook", "/rigs/cook.glb"}, {"nun", "/rigs/nun.glb"}});
        scene.profiles = {profileNamed("adult", {})};
        scene.profiles[0].name = scene.actors[0].as<Agent>()->kind = "sister";
        scene.profiles[0].character = "nun";
        scene.actors[1].as<Crowd>()->characters = {{"guard"}};
        EditorDriver editor(scene);
        editor.document().select({1, 2});
        editor.trigger("copy");
        editor.document().replace({});
        editor.trigger("paste");
        QVERIFY((editor.scene().characters == std::vector{scene.characters[0], scene.characters[2]}));
    }

    void saveAsKeepsTheFilesFound() {
        const Wardrobe wardrobe({.clips = {"Strut"}});
        Character character = characterIn(wardrobe);
        character.clips = {{ClipState::Walk, "", "rig.gltf"}};
        EditorDriver editor(townScene({character}));
        std::filesystem::create_directory(wardrobe / "shots");
        editor.expectDialog((wardrobe / "shots/a.throng").c_str());
        editor.trigger("saveAs");
        const Scene saved = loadScene(wardrobe / "shots/a.throng").scene;
        QCOMPARE(saved.characters.at(0).file, "../own/rig.gltf");
        QVERIFY(problemsOfCharacters(saved, wardrobe / "shots").empty());
    }

    void anExportHasWhatWasChangedDuringTheRun() {
        const Wardrobe wardrobe({{"Root"}});
        Studio editor(townScene({characterIn(wardrobe)}));
        editor.runFor(0.5);
        editor.document().select({1});
        editor.catchUp();
        editor.press("castSelection");
        editor.runFor(0.5);
        Character character = editor.character();
        character.tints = {{"Coat", {0xff0000}}};
        editor.document().apply("Tint", {.characters = std::vector{character}});
        exportTo(editor.window().workspace(), (wardrobe / "a.glb").c_str(), {});
        editor.settle();
        QVERIFY(wardrobe.read("a.glb").find("Coat #ff0000") != std::string::npos);
    }
};

QTEST_MAIN(CharactersPanelTest)
#include "characters_panel_test.moc"
