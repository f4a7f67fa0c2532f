#include "tests/ui/editor_driver.h"

#include "ui/document/actor_kinds.h"
#include "ui/tools/handles.h"

#include <QMenu>
#include <QStatusBar>

using namespace throng;
using namespace throng::ui;

namespace {

Scene yard() {
    return sceneFrom(R"(
        "obstacles": [{"name": "a", "polygon": [[0, 0], [4, 0], [4, 2], [0, 2]]},
                      {"name": "b", "polygon": [[3, 1], [5, 1], [5, 3], [3, 3]]},
                      {"name": "c", "polygon": [[10, 6], [12, 6], [12, 8], [10, 8]]}],
        "goals": [{"name": "bar", "position": [8, -6]}, {"name": "door", "position": [0, -8]}],
        "agents": [{"name": "Ada", "position": [-8, 0]}, {"name": "Bo", "position": [-8, -4]}])");
}

/// Where the first handle of this role and side, or corner, is.
Vec2 handle(EditorDriver& editor, Handle::Role role, Vec2 side = {}, std::size_t corner = 0) {
    for (const Handle& found : handlesOn(editor.canvas().stage()))
        if (found.role == role && found.corner == corner &&
            (role != Handle::Role::Resize || found.side == side))
            return editor.canvas().stage().framing.toPlace(found.pixel);
    throw std::out_of_range("there is no such handle");
}

QStringList goalsOf(EditorDriver& editor, const std::string& name) {
    QStringList goals;
    for (const StackEntry& entry : intentOf(editor.actor(name))->goals)
        goals.append(editor.document().nameOf(entry.anyOf.front()));
    return goals;
}

} // namespace

class SelectingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void selectsByClickBandAndKind() {
        EditorDriver editor(yard());
        editor.click({1, 1});
        editor.click({11, 7}, Qt::ShiftModifier);
        QCOMPARE(editor.selectedNames(), QStringList({"a", "c"}));
        editor.click({1, 1}, Qt::ShiftModifier);
        QCOMPARE(editor.selectedNames(), QStringList{"c"});
        editor.drag({-10, 5}, {4.5, -5});
        QCOMPARE(editor.selectedNames().size(), 3);
        editor.click({-8, 0});
        QCOMPARE(editor.selectedNames(), QStringList{"Ada"});
        editor.key(Qt::Key_A, Qt::ShiftModifier);
        QCOMPARE(editor.selectedNames(), QStringList({"Ada", "Bo"}));
        editor.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(editor.selectedNames().size(), 7);
        editor.key(Qt::Key_Escape);
        QVERIFY(editor.selectedNames().isEmpty());
        QCOMPARE(editor.undoSteps(), 0);
    }

    void aBandWithShiftStartsInsideARegion() {
        Scene scene = yard();
        scene.actors.push_back({99, "lawn", Goal{rectangle({{-12, -7}, {-4, 4}})}});
        EditorDriver editor(scene);
        editor.drag({-10, 2}, {-6, -5}, Qt::ShiftModifier);
        QCOMPARE(editor.selectedNames(), QStringList({"Ada", "Bo"}));
        editor.drag({-8, 0}, {-6, 1});
        QVERIFY(near(editor.actor("Bo").as<Agent>()->position, {-6, -3}));
    }

    void aDragIsOneStepAndEscTakesItBack() {
        EditorDriver editor(yard());
        editor.drag({11, 7}, {7.1, 8.9});
        QVERIFY(near(boundsOf(editor.actor("c")).low, {6, 8}));
        QCOMPARE(editor.undoSteps(), 1);
        editor.press({7, 9});
        editor.moveTo({-3, 9});
        QVERIFY(near(boundsOf(editor.actor("c")).low, {-4, 8}));
        editor.key(Qt::Key_Delete);
        editor.key(Qt::Key_Escape);
        editor.release({-3, 9});
        QVERIFY(near(boundsOf(editor.actor("c")).low, {6, 8}));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.scene() == yard() && !editor.document().isModified());
    }

    void resizesAndRotates() {
        EditorDriver editor(yard());
        editor.click({11, 7});
        const Vec2 corner = handle(editor, Handle::Role::Resize, {1, 1});
        editor.drag(corner, corner + Vec2{2, 0});
        QVERIFY(near(boundsOf(editor.actor("c")), {{10, 6}, {14, 8}}));
        editor.drag(handle(editor, Handle::Role::Turn), {10, 10.3});
        const OrientedBox frame = frameOf({&editor.actor("c"), 1});
        QVERIFY(near(frame.axis, {std::sqrt(0.75), 0.5}) && near(frame.box.size(), {4, 2}));

        editor.click({8, -6});
        const Vec2 rim = handle(editor, Handle::Role::Resize, {1, 0});
        editor.drag(rim, rim + Vec2{1, 0});
        QCOMPARE(circleOf(editor.actor("bar"))->radius, 1.0);
        editor.click({-8, 0});
        const Vec2 grip = handle(editor, Handle::Role::Radius);
        editor.drag(grip, grip + unit(grip - Vec2{-8, 0}) * 0.5);
        QVERIFY(std::abs(editor.actor("Ada").as<Agent>()->radius - 0.7) < 0.06);
    }

    void movesInsertsAndDeletesCorners() {
        EditorDriver editor(yard());
        const auto outline = [&] { return polygonOf(editor.actor("a"))->outline; };
        editor.click({1, 1});
        editor.drag({0, 0}, {-2, 0});
        editor.drag(handle(editor, Handle::Role::NewCorner, {}, 1), {1, -3});
        QVERIFY(outline() == Ring({{-2, 0}, {1, -3}, {4, 0}, {4, 2}, {0, 2}}));
        for (const Vec2 corner : {Vec2{4, 0}, {4, 2}, {0, 2}}) {
            editor.click(corner);
            editor.key(Qt::Key_Delete);
        }
        QVERIFY(outline() == Ring({{-2, 0}, {1, -3}, {0, 2}}));
    }

    void turnsAndStretchesAVelocity() {
        EditorDriver editor(yard());
        editor.click({-8, 0});
        editor.drag(handle(editor, Handle::Role::Velocity), {-8, 5});
        QVERIFY(near(editor.actor("Ada").as<Agent>()->velocity, {0, 1.34}));
        const Vec2 tip = handle(editor, Handle::Role::Velocity);
        editor.key(Qt::Key_Escape);
        editor.drag(tip, {-8.6, 0});
        const Vec2 velocity = editor.actor("Ada").as<Agent>()->velocity;
        QVERIFY(near(unit(velocity), {-1, 0}) && length(velocity) < 0.7);
    }

    void givesGoalsByDragging() {
        EditorDriver editor(yard());
        editor.drag({-8, 0}, {8, -6});
        editor.drag({-8, 0}, {-8, -4});
        editor.drag({-8, 0}, {0, -8}, Qt::ShiftModifier);
        QCOMPARE(goalsOf(editor, "Ada"), QStringList({"Bo", "bar", "door"}));
        QVERIFY(near(editor.actor("Ada").as<Agent>()->position, {-8, 0}));
        QCOMPARE(editor.undoSteps(), 3);

        editor.drag({-11, 3}, {-6, -6});
        editor.drag({-8, -4}, {0, -8});
        QCOMPARE(goalsOf(editor, "Ada").first(), "door");
        QCOMPARE(goalsOf(editor, "Bo"), QStringList{"door"});
        editor.key(Qt::Key_I);
        QCOMPARE(editor.actor("Ada").as<Agent>()->knows.at(0).person, editor.actor("Bo").id);
        QCOMPARE(editor.actor("Bo").as<Agent>()->knows.at(0).person, editor.actor("Ada").id);
        editor.drag({-8, -4}, {8, -6}, Qt::ControlModifier);
        QVERIFY(near(editor.actor("Bo").as<Agent>()->position, {8, -6}));
    }

    void mergesAndSubtracts() {
        EditorDriver editor(yard());
        editor.drag({-2, 5}, {7, -2});
        editor.key(Qt::Key_M, Qt::ControlModifier);
        QCOMPARE(areaOf(*polygonOf(editor.actor("a"))), 11.0);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.drag({-2, 5}, {7, -2});
        editor.key(Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(areaOf(*polygonOf(editor.actor("a"))), 7.0);
        QCOMPARE(editor.scene().actors.size(), 6U);
    }

    void nudgesAlignsAndDistributes() {
        EditorDriver editor(yard());
        editor.drag({-2, 10}, {14, -2});
        editor.key(Qt::Key_Right);
        editor.key(Qt::Key_Up, Qt::ShiftModifier);
        QVERIFY(near(boundsOf(editor.actor("a")).low, {0.1, 1}));
        QCOMPARE(editor.undoSteps(), 2);
        editor.key(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        editor.trigger("distributeX");
        QVERIFY(near(boundsOf(editor.actor("b")), {{5.6, 7}, {7.6, 9}}));
    }

    void aNudgeFromTheMenuIsAStepOfItsOwn() {
        EditorDriver editor(yard());
        editor.click({1, 1});
        QAction* nudge = editor.window().workspace().action("nudge");
        auto* menu = qobject_cast<QMenu*>(nudge->associatedObjects().first());
        menu->popup({});
        menu->setActiveAction(nudge);
        QTest::keyClick(menu, Qt::Key_Return);
        editor.settle();
        QCOMPARE(editor.document().history().undoText(), "Nudge");
    }

    void leavesWhatIsLockedOrHidden() {
        EditorDriver editor(yard());
        editor.click({11, 7});
        editor.key(Qt::Key_L);
        editor.key(Qt::Key_Delete);
        editor.click({8, -6});
        editor.key(Qt::Key_H);
        editor.drag({11, 7}, {9, 4});
        editor.drag({8, -6}, {9, -4});
        QVERIFY(editor.selectedNames().isEmpty());
        QCOMPARE(editor.undoSteps(), 2);
    }

    void copiesKeepTheirReferences() {
        EditorDriver editor(yard());
        editor.drag({-8, 0}, {8, -6});
        editor.drag({-8, 0}, {0, -8});
        editor.drag({-8, 0}, {-8, -4});
        editor.drag({-11, 3}, {-6, -6});
        editor.key(Qt::Key_C, Qt::ControlModifier);
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.selectedNames(), QStringList({"Ada 2", "Bo 2"}));
        QCOMPARE(goalsOf(editor, "Ada 2"), QStringList({"Bo 2", "door", "bar"}));

        EditorDriver other(sceneFrom(R"("goals": [{"name": "bar", "position": [0, 9]}])"));
        other.hover({3, 3});
        other.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(goalsOf(other, "Ada"), QStringList({"Bo", "bar"}));
        QVERIFY(distance(other.actor("Ada").as<Agent>()->position, {3, 5}) < 0.11);
        QCOMPARE(other.scene().actors.size(), 3U);
        QVERIFY(other.window().statusBar()->currentMessage().endsWith(": door"));
    }
};

QTEST_MAIN(SelectingTest)
#include "selecting_test.moc"
