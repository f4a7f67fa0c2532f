// Cameras and the 3-D view, on an X server of the test's own. xdotool moves its real pointer.

#include "core/formats/export.h"
#include "tests/support/assertions.h"
#include "tests/ui/editor_driver.h"
#include "ui/view/navigation.h"
#include "ui/view/shot_view.h"

#include <QApplication>
#include <QProcess>
#include <QSettings>

using namespace throng;
using namespace throng::ui;

namespace {

constexpr int left = 1;
constexpr int middle = 2;
constexpr int wheelUp = 4;

Scene yard(const std::string& more = {}) {
    return sceneFrom(more + R"("area": {"polygon": [[-6, -4], [6, -4], [6, 4], [-6, 4]]},
        "goals": [{"name": "End", "position": [4, 2], "radius": 0.7}, {"name": "Other", "position": [3, -2]}],
        "agents": [{"name": "Ada", "position": [-4, 0], "goals": ["End"]}, {"name": "Bo", "position": [-1, -2]}])");
}

/// An editor with its 3-D view open.
class Desk : public EditorDriver {
public:
    explicit Desk(const Scene& scene) : EditorDriver(scene) {
        key(Qt::Key_F3);
        rest();
    }

    ShotView& view() { return *find<ShotView>("shotView"); }
    Viewpoint viewpoint() { return view().vantage().viewpoint(); }

    /// Runs xdotool, and waits until the editor has had its events.
    void send(const QString& commands) {
        if (QProcess::execute("xdotool", commands.split(' ', Qt::SkipEmptyParts)) != 0)
            throw std::runtime_error("xdotool failed");
        QGuiApplication::sync();
    }

    void rest() {
        settle();
        waitUntil([this] { return view().isSettled(); });
    }

    QPoint pixelOf(const Vec3d& point) {
        const Vec2 pixel = view().shownShot().pixelOf(point).value();
        return QPointF(pixel.x, pixel.y).toPoint();
    }

    QString pointing(QPoint pixel) {
        const QPoint place = view().mapToGlobal(pixel);
        return QString(" mousemove %1 %2 ").arg(place.x()).arg(place.y());
    }

    void clickAt(const Vec3d& point) {
        send(pointing(pixelOf(point)) + "click 1");
        rest();
    }

    void dragPixels(int button, QPoint from, QPoint to, const QString& held = {}) {
        send((held.isEmpty() ? "" : "keydown " + held) + pointing(from) +
             QString("mousedown %1").arg(button) + pointing((from + to) / 2) + pointing(to));
        send(QString("mouseup %1").arg(button) + (held.isEmpty() ? "" : " keyup " + held));
        rest();
    }

    ActorId ownerAt(const Vec3d& point) {
        const QPointF pixel = pixelOf(point);
        return view().rendering().picks.at(pixel.x() / view().width(), pixel.y() / view().height()).owner;
    }

    Camera camera() { return *lastActor().as<Camera>(); }
};

} // namespace

class ShotViewTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void theMiddleButtonOrbitsAndPansAndTheWheelZooms() {
        Desk desk(yard());
        const Viewpoint start = desk.viewpoint();
        const QPoint front = desk.pixelOf({{0, -4}});
        desk.dragPixels(middle, {200, 200}, {260, 220});
        QVERIFY(desk.viewpoint().aim == start.aim && desk.viewpoint().height > start.height);
        VERIFY_NEAR(reachOf(desk.viewpoint()), reachOf(start), 1e-6);
        QVERIFY(desk.pixelOf({{0, -4}}).x() > front.x() + 20); // the near side goes with the pointer

        const Vec3d aim{start.aim, start.aimHeight};
        const QPoint before = desk.pixelOf(aim);
        desk.dragPixels(middle, {200, 200}, {150, 230}, "shift");
        VERIFY_BETWEEN((desk.pixelOf(aim) - before - QPoint(-50, 30)).manhattanLength(), 0, 2);

        desk.send(QString("click %1").arg(wheelUp));
        VERIFY_NEAR(reachOf(desk.viewpoint()), reachOf(start) / 1.2, 1e-6);
        desk.send("key Home");
        QVERIFY(near(desk.viewpoint().aim, start.aim));
        QCOMPARE(desk.undoSteps(), 0);
    }

    void aClickSelectsInBothViews() {
        Desk desk(yard());
        desk.clickAt({{-4, 0}, 1.1});
        QCOMPARE(desk.selectedNames(), QStringList{"Ada"});
        desk.send("key shift+f");
        desk.rest();
        QVERIFY(near(desk.viewpoint().aim, {-4, 0}));
        desk.clickAt({{-3.2, -0.5}});
        QVERIFY(desk.selectedNames().isEmpty());
    }

    void peopleAndGoalsAreDraggedOverTheGround() {
        Desk desk(yard());
        const QPoint chest = desk.pixelOf({{-1, -2}, 1.1});
        desk.dragPixels(left, chest, chest + desk.pixelOf({{0, 1}}) - desk.pixelOf({{-1, -2}}));
        VERIFY_BETWEEN(distance(desk.actor("Bo").as<Agent>()->position, {0, 1}), 0, 0.12);
        QCOMPARE(desk.ownerAt({{0, 1}, 1.1}), desk.actor("Bo").id);

        desk.dragPixels(left, desk.pixelOf({{4, 2}}), desk.pixelOf({{2, 3}}));
        VERIFY_BETWEEN(distance(circleOf(desk.actor("End"))->centre, {2, 3}), 0, 0.12);
        QCOMPARE(desk.undoSteps(), 2);

        const QPoint again = desk.pixelOf({{0, 1}, 1.1});
        desk.dragPixels(left, again, again + desk.pixelOf({{3, -2}}) - desk.pixelOf({{0, 1}}));
        QCOMPARE(desk.actor("Bo").as<Agent>()->intent.goals.at(0).anyOf.at(0), desk.actor("Other").id);
    }

    void itFollowsThePlayheadAndAPerson() {
        Desk desk(yard());
        const ActorId ada = desk.actor("Ada").id;
        desk.clickAt({{-4, 0}, 1.1});
        desk.trigger("followInShot");
        desk.runFor(3);
        desk.rest();
        const Vec2 place = desk.canvas().stage().poseOf(ada)->position;
        QVERIFY(place.x > -2 && near(desk.viewpoint().aim, place));
        QCOMPARE(desk.ownerAt({place, 1.1}), ada);
        QVERIFY(desk.view().rendering().shot.quality == raster::Quality::Final);

        desk.trigger("lookThroughEyes");
        desk.rest();
        QVERIFY(near(desk.viewpoint().position, place));
        VERIFY_BETWEEN(desk.viewpoint().height, 1.55, 1.7);
        QCOMPARE(desk.ownerAt({{4, 2}}), desk.actor("End").id);
    }

    void theLevelsAboveAreCutAway() {
        Desk desk(yard(R"("levels": [{"name": "Ground"}, {"name": "Roof", "elevation": 3,
                                      "area": {"polygon": [[-8, -8], [8, -8], [8, 4], [-8, 4]]}}],)"));
        QCOMPARE(desk.ownerAt({{-4, 0}, 1.1}), desk.actor("Ada").id);
        desk.trigger("cutAway");
        desk.rest();
        QVERIFY(desk.document().find(desk.ownerAt({{-4, 0}, 1.1}))->as<Area>());
    }

    void walkingGoesAheadAndEscTakesItBack() {
        Desk desk(yard());
        const Viewpoint start = desk.viewpoint();
        desk.trigger("walk");
        desk.send("keydown w");
        desk.waitUntil([&] { return distance(desk.viewpoint().position, start.position) > 0.5; });
        desk.send("keyup w");
        QCOMPARE(desk.viewpoint().height, start.height);
        QVERIFY(distance(desk.viewpoint().position, start.aim) < distance(start.position, start.aim));
        QVERIFY(desk.window().workspace().action("selectTool")->isChecked());
        desk.send("key Escape");
        QVERIFY(desk.viewpoint() == start);
    }

    void aCameraIsMadeFromTheViewAndMovedWithIt() {
        Desk desk(yard());
        const QPoint goal = desk.pixelOf({{4, 2}});
        desk.trigger("cameraFromView");
        desk.rest();
        QVERIFY(desk.view().vantage().camera());
        VERIFY_BETWEEN((desk.pixelOf({{4, 2}}) - goal).manhattanLength(), 0, 4);

        const Camera made = desk.camera();
        desk.dragPixels(middle, {200, 200}, {240, 200});
        QVERIFY(!desk.view().vantage().camera() && desk.camera() == made);
        desk.trigger("lookThroughCamera");
        desk.trigger("moveCameraWithView");
        desk.dragPixels(middle, {200, 200}, {240, 200});
        QVERIFY(desk.view().vantage().camera() && desk.camera() != made);
        QCOMPARE(desk.undoSteps(), 2);
        desk.document().undo();
        desk.document().undo();
        desk.rest();
        QVERIFY(desk.view().vantage().mode() == Vantage::Mode::Free);
    }

    void aCameraIsPlacedKeyedAndExportedFromThePlan() {
        EditorDriver editor(yard());
        editor.trigger("cameraTool");
        editor.drag({0, -8}, {0, -3});
        editor.key(Qt::Key_V);
        editor.drag({-2.5, -3}, {-5, -3}); // the lens's handle
        const auto camera = [&] { return *editor.lastActor().as<Camera>(); };
        QVERIFY((camera().view == Viewpoint{{0, -8}, 1.6, {0, -3}, 1.3, 0, 18}));

        editor.trigger("keyCamera");
        editor.runFor(2);
        editor.drag({0, -8}, {5, -8});
        QCOMPARE(camera().keys.size(), 2);
        QVERIFY((camera().keys[1] == CameraKey{2, {{5, -8}, 1.6, {0, -3}, 1.3, 0, 18}}));
        QCOMPARE(editor.player().recorded(), 2); // the run is as it was
        editor.choose(editor.find("follows"), "Ada");
        QCOMPARE(camera().follows, editor.actor("Ada").id);

        const ScratchFolder folder;
        QSettings().setValue("export/format",
                             static_cast<int>(&exportFormatOf("a.png") - exportFormats().data()));
        QSettings().setValue("export/size", "160x90");
        editor.expectDialog("Export…");
        editor.expectDialog((folder / "a.png").c_str());
        editor.trigger("export");
        editor.settle();
        const QColor sky = QImage((folder / "a.png").c_str()).pixelColor(80, 0);
        QVERIFY(sky.blue() > sky.red() + 30);
    }
};

QTEST_MAIN(ShotViewTest)
#include "shot_view_test.moc"
