#include "core/render/shapes.h"
#include "tests/ui/editor_driver.h"

#include "core/scene/shapes.h"
#include "ui/document/actor_kinds.h"

#include <QAbstractButton>
#include <QLabel>

using namespace throng;
using namespace throng::ui;

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void placesPeopleAndGoals() {
        EditorDriver editor;
        editor.key(Qt::Key_P);
        editor.click({-5.1, 2.1});
        editor.drag({-5, -2}, {-5, 3.5});
        editor.key(Qt::Key_G);
        editor.click({5, 0});
        editor.key(Qt::Key_X);
        editor.drag({8, -1}, {10, 2});
        QVERIFY(near(editor.actor("Person 1").as<Agent>()->position, {-5, 2}));
        QVERIFY(near(editor.actor("Person 2").as<Agent>()->velocity, {0, 1.34}));
        QVERIFY(near(circleOf(editor.actor("Goal 1"))->centre, {5, 0}));
        QVERIFY(!editor.actor("Goal 1").as<Goal>()->exit && editor.actor("Exit 1").as<Goal>()->exit);
        QVERIFY(near(boundsOf(editor.actor("Exit 1")), {{8, -1}, {10, 2}}));
        QCOMPARE(editor.undoSteps(), 4);
    }

    void dragsOutShapes() {
        EditorDriver editor;
        editor.key(Qt::Key_S);
        editor.drag({-9, -9}, {-6, -7});
        editor.drag({0, -9}, {3, -8}, Qt::ShiftModifier);
        editor.key(Qt::Key_T);
        editor.drag({2, 2}, {6, 5});
        editor.key(Qt::Key_C);
        editor.drag({-6, 4}, {-4, 4});
        QVERIFY(near(boundsOf(editor.actor("Square 1")), {{-9, -9}, {-6, -7}}));
        QVERIFY(near(boundsOf(editor.actor("Square 2")).size(), {3, 3}));
        QCOMPARE(areaOf(*polygonOf(editor.actor("Triangle 1"))), 6.0);
        QVERIFY(near(boundsOf(editor.actor("Circle 1")), {{-8, 2}, {-4, 6}}));
    }

    void aClickOnAShapeSelectsItRatherThanCoveringIt() {
        EditorDriver editor;
        editor.key(Qt::Key_S);
        editor.clickEach({{0, 0}, {4, 0}, {0, 0}});
        QCOMPARE(editor.scene().actors.size(), 2U);
        QCOMPARE(editor.selectedNames(), QStringList{"Square 1"});
    }

    void drawsCornerByCorner() {
        EditorDriver editor;
        editor.key(Qt::Key_Y);
        editor.clickEach({{0, 0}, {4, 0}, {9, 9}});
        editor.key(Qt::Key_Backspace);
        editor.click({4, 3});
        editor.key(Qt::Key_Return);
        QVERIFY(polygonOf(editor.lastActor())->outline == Ring({{0, 0}, {4, 0}, {4, 3}}));

        editor.clickEach({{-5, 0}, {-2, 0}, {-2, 3}});
        editor.key(Qt::Key_Escape);
        editor.clickEach({{-5, -5}, {-3, -5}, {-1, -5}});
        editor.key(Qt::Key_Return);
        QCOMPARE(editor.scene().actors.size(), 1U);
        editor.clickEach({{-1, -2}, {-5, -5}});
        QCOMPARE(polygonOf(editor.lastActor())->outline.size(), 4U);
    }

    void drawsWalls() {
        EditorDriver editor;
        editor.key(Qt::Key_W);
        editor.type(editor.find("wallThickness"), "0,3");
        editor.clickEach({{0, 0}, {6, 0}, {6, 4}, {0, 4}, {0, 0}});
        QVERIFY(isLoop(wallOf(editor.lastActor())->line));
        QCOMPARE(wallOf(editor.lastActor())->thickness, 0.3);
        editor.drag({-8, 0}, {-8, 5});
        QVERIFY(wallOf(editor.lastActor())->line == Ring({{-8, 0}, {-8, 5}}));
        editor.click({-4, -4});
        editor.doubleClick({2, -4});
        QVERIFY(wallOf(editor.lastActor())->line == Ring({{-4, -4}, {2, -4}}));
    }

    void snapsToCornersAnglesAndTheGrid() {
        EditorDriver editor(sceneFrom(R"("obstacles": [{"polygon": [[1.23, 1.17], [3, 1], [3, 3]]}])"));
        editor.key(Qt::Key_W);
        editor.drag({1.4, 1.3}, {-6.1, 1.1});
        QVERIFY(wallOf(editor.lastActor())->line == Ring({{1.23, 1.17}, {-6, 1.17}}));
        editor.drag({0, -8}, {7, -4.2}, Qt::ShiftModifier);
        const Vec2 along = unit(wallOf(editor.lastActor())->line[1] - Vec2{0, -8});
        QVERIFY(near(along, {std::sqrt(0.75), 0.5}));
        editor.drag({-9.2, 8.3}, {-5.3, 6.8}, Qt::ControlModifier);
        QVERIFY(distance(wallOf(editor.lastActor())->line[1], {-5.3, 6.8}) < 0.05);
    }

    void cutsDoors() {
        EditorDriver editor(sceneFrom(R"("obstacles": [
            {"name": "line", "wall": [[-9, 8], [9, 8]]},
            {"name": "room", "wall": [[0, 0], [6, 0], [6, 4], [0, 4], [0, 0]]},
            {"name": "slab", "polygon": [[-9, -6], [9, -6], [9, -5.5], [-9, -5.5]]}])"));
        editor.key(Qt::Key_D);
        editor.click({2, 8.1});
        QVERIFY(wallOf(editor.actor("line"))->line == Ring({{-9, 8}, {1.5, 8}}));
        QVERIFY(wallOf(editor.actor("line 2"))->line == Ring({{2.5, 8}, {9, 8}}));
        editor.drag({4, 0}, {2, 0});
        QVERIFY(wallOf(editor.actor("room"))->line == Ring({{4, 0}, {6, 0}, {6, 4}, {0, 4}, {0, 0}, {2, 0}}));
        editor.click({0, -6});
        QCOMPARE(areaOf(*polygonOf(editor.actor("slab"))), 4.25);
        QCOMPARE(areaOf(*polygonOf(editor.actor("slab 2"))), 4.25);
        editor.click({-5, 2});
        QCOMPARE(editor.undoSteps(), 3);
    }

    void aNewAreaReplacesTheOld() {
        EditorDriver editor;
        editor.key(Qt::Key_A);
        editor.drag({-9, -9}, {9, 9});
        editor.drag({-5, -4}, {5, 4});
        QCOMPARE(editor.scene().actors.size(), 1U);
        QCOMPARE(areaOf(*areaIn(editor.scene())), 80.0);
    }

    void fillsAndPaintsCrowds() {
        EditorDriver editor;
        editor.key(Qt::Key_K);
        editor.type(editor.find("crowdCount"), "25");
        editor.drag({-9, 2}, {-2, 8});
        editor.key(Qt::Key_B);
        editor.choose(editor.find("mix"), "child");
        editor.drag({0, -4}, {8, -4});
        editor.settle();
        const Crowd& painted = *editor.lastActor().as<Crowd>();
        QVERIFY(painted.mix == std::vector<ProfileShare>{{"child"}});
        QVERIFY(contains(painted.region, {4, -3}) && !contains(painted.region, {4, -2}));
        const Frame& frame = editor.canvas().stage().frame();
        QCOMPARE(frame.poses.size(), 50U);
        QVERIFY(contains(painted.region, frame.poses.back().position));
        QVERIFY((*frame.cast)[0].radius != (*frame.cast)[1].radius);
    }

    void aBrushClickFillsARoomUpToItsDoors() {
        EditorDriver editor(sceneFrom(R"("obstacles": [
            {"wall": [[-4, -4], [-8, -4], [-8, 4], [8, 4], [8, -4], [-2, -4]]},
            {"wall": [[2, -4], [2, 0]]}, {"wall": [[2, 1], [2, 4]]}, {"wall": [[3.7, -4], [3.7, 4]]},
            {"polygon": [[-7, -1], [-5, -1], [-5, 1], [-7, 1]]},
            {"polygon": [[-4, -1], [-2, -1], [-2, 1], [-4, 1]]},
            {"polygon": [[-1, -1], [1, -1], [1, 1], [-1, 1]]}],
            "goals": [{"name": "stage", "polygon": [[5, 0], [7, 0], [7, 3], [5, 3]]}])"));
        const auto fills = [&](Vec2 place, const Box& expected, std::size_t corners = 4) {
            editor.key(Qt::Key_B);
            editor.click(place);
            const Polygon region = editor.lastActor().as<Crowd>()->region;
            editor.key(Qt::Key_Z, Qt::ControlModifier);
            const Box box = boundsOf(region.outline);
            return distance(box.low, expected.low) < 0.01 && distance(box.high, expected.high) < 0.01 &&
                   region.outline.size() == corners && region.holes.empty();
        };
        QVERIFY(fills({-7.5, 3.5}, {{-7.9, -3.9}, {1.9, 3.9}}));
        QVERIFY(fills({3, -2}, {{2.1, -3.9}, {3.6, 3.9}}));
        QVERIFY(fills({6, -2}, {{3.8, -3.9}, {7.9, 3.9}}));
        QVERIFY(fills({6, 2}, {{5, 0}, {7, 3}}));
        QVERIFY(fills({0, -8}, boxAround({0, -8}, 1.5), 12));

        editor.document().replace(sceneFrom(R"("obstacles": [{"wall": [[99, 4], [-8, 4], [-8, -4], [99, -4]]},
            {"wall": [[80, 4], [80, -4]]}, {"wall": [[9, 4], [9, -4]], "layout": "unused"}])"));
        QVERIFY(fills({0, 0}, {{-7.9, -3.9}, {79.9, 3.9}}));
    }

    void aSlipOfTheHandIsAClick() {
        EditorDriver editor(sceneFrom(R"("obstacles": [{"name": "line", "wall": [[-9, 8], [9, 8]]}])"));
        editor.key(Qt::Key_D);
        editor.drag({1.85, 8}, {2.15, 8});
        QVERIFY(wallOf(editor.actor("line"))->line == Ring({{-9, 8}, {1.5, 8}}));
        double x = -8;
        for (const Qt::Key tool : {Qt::Key_S, Qt::Key_T, Qt::Key_C, Qt::Key_G, Qt::Key_X}) {
            editor.key(tool);
            x += 3;
            editor.drag({x - 0.15, 0}, {x + 0.15, 0});
            QVERIFY(near(boundsOf(editor.lastActor()), boxAround({x, 0}, 0.5)));
        }
    }

    void aRoundTableMovesByItsCentre() {
        EditorDriver editor;
        editor.key(Qt::Key_C);
        editor.drag({0, 0}, {2, 0});
        editor.key(Qt::Key_V);
        editor.drag({0.6, 0.6}, {4.7, 3.5});
        QVERIFY(near(boundsOf(editor.lastActor()).centre(), {4, 3}));
    }

    void drawsWithTheKeyboardAlone() {
        EditorDriver editor;
        editor.key(Qt::Key_P);
        editor.key(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(near(editor.actor("Person 1").as<Agent>()->position, {0, 0}));
        editor.key(Qt::Key_W);
        for (const Qt::Key pan : {Qt::Key_Up, Qt::Key_Right, Qt::Key_Down}) {
            editor.key(pan, Qt::ControlModifier);
            editor.key(Qt::Key_Return, Qt::ControlModifier);
        }
        editor.key(Qt::Key_Return);
        QVERIFY(wallOf(editor.actor("Wall 1"))->line == Ring({{0, 5}, {5, 5}, {5, 0}}));
        editor.key(Qt::Key_V);
        editor.key(Qt::Key_Left, Qt::ControlModifier);
        editor.key(Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(editor.selectedNames(), QStringList{"Wall 1"});
    }

    void breaksUpACrowd() {
        Scene scene = sceneFrom(R"("goals": [{"name": "bar", "position": [9, 9]}])");
        const Intent toTheBar{{{{scene.actors.front().id}}}};
        scene.actors.push_back({10, "guests", Crowd{rectangle(boxAround({}, 2)), 12, {}, 1, toTheBar}});
        scene.actors.push_back({11, "giant", Agent{.position = {}, .radius = 1.2}});
        EditorDriver editor(scene);
        editor.settle();
        const Frame before = editor.canvas().stage().frame();
        editor.document().select({10});
        editor.key(Qt::Key_PageDown);
        editor.key(Qt::Key_U);
        QVERIFY(editor.scene() == scene);

        editor.trigger("reset");
        editor.settle();
        editor.key(Qt::Key_U);
        QCOMPARE(editor.scene().actors.size(), 14U);
        QCOMPARE(editor.selectedNames().size(), 12);
        for (const Pose& pose : before.poses) {
            const CastMember& member = (*before.cast)[pose.member];
            const Agent& person = *editor.actor(member.name).as<Agent>();
            QVERIFY(near(person.position, pose.position));
            QCOMPARE(person.radius, member.radius);
            QVERIFY(member.name == "giant" || person.intent == toTheBar);
        }
        QVERIFY(editor.player().problems().empty());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.scene() == scene);
    }

    void measuresWithoutEditing() {
        EditorDriver editor;
        editor.key(Qt::Key_M);
        const QImage before = editor.canvas().grab().toImage();
        const QPoint middle = editor.canvas().stage().framing.toPixel({2, 0}).toPoint();
        editor.drag({-4, 0}, {4, 0});
        QVERIFY(editor.canvas().grab().toImage().pixel(middle) != before.pixel(middle));
        editor.key(Qt::Key_Escape);
        QCOMPARE(editor.canvas().grab().toImage().pixel(middle), before.pixel(middle));
        QCOMPARE(editor.undoSteps(), 0);
    }

    void scalesAPictureByTwoPoints() {
        const ScratchFolder folder;
        const QString file = QString::fromStdString(folder / "plan.png");
        QImage picture(200, 100, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QVERIFY(picture.save(file));
        EditorDriver editor;
        editor.expectDialog(file);
        editor.key(Qt::Key_I, Qt::ControlModifier);
        const double width = editor.lastActor().as<Underlay>()->width;
        editor.expectDialog("far");
        editor.expectDialog("2,5");
        editor.clickEach({{-5, 0}, {5, 0}});
        QVERIFY(near(boundsOf(editor.lastActor()).size(), {width / 4, width / 8}));
        const QColor shown = editor.canvas().grab().toImage().pixelColor(editor.canvas().rect().center());
        QVERIFY(shown.red() > shown.green() + 80);

        editor.expectDialog("Close");
        editor.window().open(QString::fromStdString(folder.write("text.png", "no picture")));
        QVERIFY(editor.messages().last().contains("text.png"));
        QCOMPARE(editor.scene().actors.size(), 1U);
    }

    void zoomsAtThePointerAndPans() {
        EditorDriver editor(sceneFrom(R"("goals": [{"name": "bar", "position": [9, 0]}])"));
        const Framing& framing = editor.canvas().stage().framing;
        const auto turnWheel = [&](QPointF pixel, QPoint pixels, Qt::ScrollPhase phase) {
            QWheelEvent wheel(pixel, pixel, pixels, {0, 120}, {}, {}, phase, false);
            QCoreApplication::sendEvent(editor.canvas().viewport(), &wheel);
        };
        const QPointF pixel = framing.toPixel({7, 3});
        turnWheel(pixel, {}, Qt::NoScrollPhase);
        QCOMPARE(framing.scale, 25.0);
        QVERIFY(near(framing.toPlace(pixel), {7, 3}));
        turnWheel(pixel, {25, 50}, Qt::ScrollUpdate);
        QVERIFY(near(framing.toPlace(pixel), {6, 5}));

        editor.canvas().look({}, 20);
        editor.press({0, 0}, {}, Qt::MiddleButton);
        editor.moveTo({3, 1});
        editor.release({0, 0}, {}, Qt::MiddleButton);
        QVERIFY(near(framing.centre, {-3, -1}));
        QVERIFY(editor.find<QLabel>("coordinates")->text().startsWith("x 0.0"));
    }

    void drawsAtSurveyCoordinates() {
        const Obstacle block{rectangle(boxAround({90000002, 5000002}, 2))};
        EditorDriver editor({{}, {}, {{1, "block", block, 0xff0000}}});
        editor.key(Qt::Key_F);
        QCOMPARE(editor.canvas().grab().toImage().pixelColor(editor.canvas().rect().center()),
                 QColor(Qt::red));
        editor.drag({90000002, 5000002}, {90000003, 5000002});
        QVERIFY(near(boundsOf(editor.lastActor()).low, {90000001, 5000000}));
    }

    void guidesANewcomer() {
        EditorDriver editor;
        editor.trigger("new");
        QCOMPARE(editor.canvas().stage().framing.scale, 10.0);
        QVERIFY(editor.find("welcome")->findChildren<QAbstractButton*>().size() >= 5);
        const auto nextStep = [&] { return editor.find<QLabel>("nextStep")->text(); };
        editor.key(Qt::Key_P);
        QVERIFY(editor.find<QLabel>("hint")->text().contains("Click to add someone"));
        editor.click({-5, 0});
        QVERIFY(nextStep().contains("Goal"));
        editor.key(Qt::Key_G);
        editor.click({5, 0});
        QVERIFY(nextStep().contains("Drag"));
        editor.drag({-5, 0}, {5, 0});
        QVERIFY(nextStep().contains("Start"));
        QCOMPARE(intentOf(editor.actor("Person 1"))->goals.size(), 1U);
    }
};

QTEST_MAIN(DrawingTest)
#include "drawing_test.moc"
