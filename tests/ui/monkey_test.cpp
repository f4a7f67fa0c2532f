// Random gestures against a running simulation. For a longer trial, or to repeat one seed, set
// THRONG_MONKEY_SEEDS (how many), THRONG_MONKEY_FIRST_SEED and THRONG_MONKEY_GESTURES (for each seed).

#include "tests/ui/monkey.h"

#include "core/formats/scene_file.h"
#include "core/recording/take.h"
#include "core/scene/actor_parts.h"
#include "core/scene/crowd_members.h"
#include "tests/support/watching.h"

#include <QScopeGuard>

using namespace throng;
using namespace throng::ui;

namespace {

int setting(const char* variable, int usual) {
    return qEnvironmentVariableIsSet(variable) ? qEnvironmentVariableIntValue(variable) : usual;
}

/// Something of each kind, for the gestures to act on.
Scene fair(bool hasLevels) {
    const std::string levels = R"("levels": [{"name": "Ground"},
            {"name": "Gallery", "elevation": 3, "area": {"polygon": [[-2, -12], [16, -12], [16, -1], [-2, -1]]}}],
        "links": [{"name": "steps", "from": {"edge": [[-6, -6], [-6, -4]]}, "to": {"level": "Gallery", "edge": [[-1, -6], [-1, -4]]}}],
        "lifts": [{"name": "hoist", "polygon": [[12, -7], [14, -7], [14, -5], [12, -5]], "door": [[12, -6.5], [12, -5.5]]}],)";
    return sceneFrom((hasLevels ? levels : "") + R"("settings": {"duration": 20, "layout": "day"},
        "area": {"polygon": [[-16, -12], [16, -12], [16, 12], [-16, 12]]},
        "obstacles": [{"name": "fence", "wall": [[2, -12], [2, -1]]}, {"name": "hedge", "wall": [[2, 1], [2, 9]]},
                      {"name": "stall", "polygon": [[-6, 2], [-3, 2], [-3, 4], [-6, 4]], "layout": "day"},
                      {"name": "stage", "polygon": [[6, -6], [9, -6], [8, -3]], "layout": "night"}],
        "doors": [{"name": "gate", "door": [[2, -1], [2, 1]], "switches": [3, 5]}],
        "cues": [{"name": "bell", "time": 8}],
        "gauges": [{"name": "count", "line": [[4, -2], [4, 2]]}],
        "cameras": [{"name": "dolly", "follows": "Ada", "keys": [{"time": 1, "position": [-8, -3]}, {"time": 6, "position": [0, 3]}]}],
        "goals": [{"name": "till", "position": [-1, 6], "capacity": 1, "queue": [[-2, 6], [-7, 6]]},
                  {"name": "bench", "position": [8, 6], "places": [[7, 6], [9, 6]], "seats": true},
                  {"name": "way out", "polygon": [[13, -2], [15, -2], [15, 2], [13, 2]], "exit": true}],
        "agents": [{"name": "Ada", "position": [-10, 0], "goals": [{"goal": "till", "wait": 2}, "way out"], "knows": {"Bo": 1}},
                   {"name": "Bo", "position": [-10, 3], "navigation": "reactive", "goals": [{"goal": "bench", "until": "bell"}, "Ada"]},
                   {"name": "Hero", "path": [[0, 0, -9], [6, -6, -3]]},
                   {"name": "Ball", "kind": "ball", "position": [10, -9], "velocity": [2, 3]}],
        "crowds": [{"name": "tour", "polygon": [[-14, -10], [-9, -10], [-9, -6], [-14, -6]], "count": 8,
                    "group_size": 2, "goals": [{"any": ["till", "bench"]}, "way out"]}],
        "sources": [{"name": "bus", "polygon": [[-15, 8], [-12, 8], [-12, 11], [-15, 11]], "goals": ["way out"]}])");
}

/// A file does not say whom someone stood for in a crowd that has been deleted.
Scene asSaved(const Document& document) {
    Scene scene = document.scene();
    for (Actor& actor : scene.actors)
        if (auto* agent = actor.as<Agent>(); agent && !document.find(crowdOf(agent->standsFor)))
            agent->standsFor = 0;
    return scene;
}

/// The file's reader checks every range, name and reference, so this also shows that the scene is valid.
void checkThatItReloads(const Document& document) {
    const Scene scene = asSaved(document);
    const std::string text = sceneText(scene);
    const Scene loaded = parseScene(text).scene;
    const auto differing = std::ranges::mismatch(scene.actors, loaded.actors).in1;
    QVERIFY2(differing == scene.actors.end(),
             differing == scene.actors.end() ? "" : (differing->name + " in " + text).c_str());
    QVERIFY2(loaded == scene, text.c_str());
}

/// Without what only the editor cares for.
Scene asRun(Scene scene) {
    std::erase_if(scene.actors, [](const Actor& actor) {
        return actor.as<Gauge>() || actor.as<Underlay>() || actor.as<Camera>();
    });
    for (Actor& actor : scene.actors)
        actor.hidden = actor.locked = actor.imported = false;
    std::ranges::sort(scene.actors, {}, &Actor::id);
    scene.settings.frameRate = 1;
    return scene;
}

/// The run has heard of every edit, and an export would hold what was watched.
void checkTheRun(EditorDriver& editor) {
    Player& player = editor.player();
    player.seek(player.recorded());
    editor.settle();
    const Simulation replayed = player.take()->simulationAt(player.take()->steps());
    QVERIFY(asRun(replayed.scene()) == asRun(editor.scene()));
    if (replayed.steps() > 0)
        QVERIFY(replayed.frameAt(replayed.time()).poses == player.moment().frame->poses);
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void survives_data() {
        QTest::addColumn<int>("seed");
        const int first = setting("THRONG_MONKEY_FIRST_SEED", 1);
        for (int seed = first; seed < first + setting("THRONG_MONKEY_SEEDS", 4); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    /// A hang ends in the deadline of the driver, and a failure of the worker in a dialog that nobody
    /// expects.
    void survives() {
        QFETCH(int, seed);
        const Scene first = fair(seed % 4 >= 2);
        EditorDriver editor(first);
        Document& document = editor.document();
        Player& player = editor.player();
        Monkey monkey(editor, seed, seed % 2 == 1 ? Monkey::Temper::Patient : Monkey::Temper::Hasty);
        const auto tellGestures = qScopeGuard([&] {
            if (QTest::currentTestFailed() || std::uncaught_exceptions() > 0)
                qInfo().noquote() << "The last gestures:"
                                  << monkey.log().mid(monkey.log().size() - 30).join("; ");
        });
        const QObject listener;
        connect(&player, &Player::momentChanged, &listener,
                [&] { QVERIFY(std::ranges::all_of(player.moment().frame->poses, isFinite)); });
        connect(&document, &Document::edited, &listener,
                [&] { ++(player.time() > 0 ? _liveEdits : _otherEdits); });

        for (int gesture = 1; gesture <= setting("THRONG_MONKEY_GESTURES", 250); ++gesture) {
            // Painting is most of the cost.
            editor.window().setUpdatesEnabled(gesture % 10 == 0);
            monkey.makeGesture();
            checkThatItReloads(document);
            if (gesture % 25 == 0) {
                monkey.rest();
                checkTheRun(editor);
            }
            if (QTest::currentTestFailed())
                return;
        }

        monkey.rest();
        const Scene last = document.scene();
        document.commit();
        const int steps = editor.undoSteps();
        for (int step = 0; step < steps; ++step)
            document.undo();
        QVERIFY(document.scene() == first && !document.isModified());
        checkTheRun(editor);
        for (int step = 0; step < steps; ++step)
            document.redo();
        QVERIFY(document.scene() == last);
        checkTheRun(editor);
    }

    void cleanupTestCase() {
        qInfo("%d edits in mid-run, and %d at time 0", _liveEdits, _otherEdits);
        QVERIFY(_liveEdits > _otherEdits / 10);
    }

private:
    int _liveEdits = 0;
    int _otherEdits = 0;
};

QTEST_MAIN(MonkeyTest)
#include "monkey_test.moc"
