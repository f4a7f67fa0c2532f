// Drawing and changing stairs, ramps, escalators, lifts, slopes and terraces.

#include "tests/ui/editor_driver.h"

#include "core/levels/building.h"
#include "tests/support/assertions.h"
#include "ui/document/links.h"
#include "ui/tools/handles.h"
#include "ui/widgets/widgets.h"

using namespace throng;
using namespace throng::ui;

namespace {

Scene hall() {
    return sceneFrom(R"("area": {"polygon": [[-12, -10], [12, -10], [12, 10], [-12, 10]]})");
}

const Link& linkOf(EditorDriver& editor) {
    return *editor.lastActor().as<Link>();
}

/// Throws unless people can use it.
const Linkway& wayOf(EditorDriver& editor) {
    const Building& building = editor.document().building();
    if (!building.faults().empty())
        throw std::runtime_error(building.faults().front().message);
    return building.links().back();
}

Vec2 handleOf(EditorDriver& editor, Handle::Role role, std::size_t index) {
    const Stage& stage = editor.canvas().stage();
    for (const Handle& handle : handlesOn(stage))
        if (handle.role == role && handle.corner == index)
            return stage.framing.toPlace(handle.pixel);
    throw std::runtime_error("There is no such handle");
}

/// Whether the canvas has a patch of the colour of trouble as large as a message.
bool warns(EditorDriver& editor) {
    const QImage picture = editor.canvas().viewport()->grab().toImage().convertToFormat(QImage::Format_RGB32);
    const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
    return std::count(pixels, pixels + picture.sizeInBytes() / 4, colours().trouble.rgb()) > 4000;
}

} // namespace

class LevelToolsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void theFirstStairMakesTheLevelAbove() {
        EditorDriver editor(hall());
        editor.key(Qt::Key_U, Qt::ShiftModifier);
        editor.drag({0, 0}, {5, 0});
        QCOMPARE(wayOf(editor).shape.rise(), 3);
        QVERIFY(near(boundsOf(editor.lastActor()), {{0, -0.6}, {5, 0.6}}));
        QVERIFY(editor.document().building().storeys()[1].area == *polygonOf(editor.actor("Area")));
        QCOMPARE(editor.selectedNames(), {"Stair 1"});

        editor.trigger("rampTool");
        editor.drag({-10, -5}, {10, -5});
        QVERIFY(wayOf(editor).kind == LinkKind::Ramp && editor.document().levels().size() == 2);
        editor.trigger("undo");
        editor.trigger("undo");
        QVERIFY(editor.scene() == hall());
    }

    void clicksMakeLandings() {
        EditorDriver editor(hall());
        editor.trigger("stairTool");
        editor.clickEach({{0, 0}, {3.5, 0}, {3.5, 1.5}, {0, 1.5}, {0, 1.5}});
        QCOMPARE(linkOf(editor).landings, (Ring{{3.5, 0}, {3.5, 1.5}}));
        VERIFY_NEAR(wayOf(editor).shape.rungAt(4.25).z(), 1.5, 1e-9);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void aDoubleClickFinishesHoweverFarItSnaps() {
        EditorDriver editor(hall());
        editor.canvas().look({}, 35);
        editor.trigger("stairTool");
        editor.clickEach({{0, 0}, {4, 0}});
        editor.doubleClick({4.22, 3.22});
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(linkOf(editor).landings.size(), 1);
    }

    void aSpiralIsOneDragAndWindsByItsEnd() {
        EditorDriver editor(hall());
        editor.trigger("stairTool");
        editor.clickOn(editor.find("stairIsSpiral"), QPoint(6, 10));
        editor.drag({0, 0}, {2, 0});
        QVERIFY(wayOf(editor).shape.rise() == 3 && linkOf(editor).spiral->sweep == 270);

        editor.trigger("selectTool");
        editor.drag(handleOf(editor, Handle::Role::Course, 1), {1.5, 0});
        QCOMPARE(linkOf(editor).spiral->sweep, 360);
        QVERIFY(near(middleOf(linkOf(editor).to.edge), {1.4, 0}));
        editor.type(editor.find("sweep"), "-450");
        QVERIFY(near(middleOf(linkOf(editor).to.edge), {0, -1.4}));
        VERIFY_NEAR(wayOf(editor).shape.length(), 1.4 * 2.5 * std::numbers::pi, 0.05);
    }

    void peopleGetOffACopiedSpiralAtAnyLevel() {
        EditorDriver editor(hall());
        editor.trigger("stairTool");
        editor.drag({-9, 0}, {-4, 0});
        editor.clickOn(editor.find("stairIsSpiral"), QPoint(6, 10));
        editor.drag({0, 0}, {1.5, 0});
        editor.trigger("levelAbove");
        editor.trigger("areaTool");
        editor.drag({-4, -10}, {12, 10});
        editor.trigger("goalTool");
        editor.click({5, -5});
        editor.trigger("copyLevel");
        editor.trigger("copyLevel");
        // The straight stair would start in the air.
        QVERIFY(editor.document().building().faults().empty());
        QCOMPARE(editor.document().building().links().size(), 4);

        editor.document().setLevel(0);
        editor.trigger("personTool");
        editor.click({3, -3});
        editor.drag({3, -3}, {5, -5}); // the badge of the nearest level
        Actor walker = editor.lastActor();
        QCOMPARE(walker.as<Agent>()->intent.goals.at(0).anyOf.at(0), editor.actor("Goal 1").id);
        walker.as<Agent>()->intent.goals.push_back({{editor.actor("Goal 2").id}});
        editor.document().apply("Give Goal", putting({walker}));
        editor.runFor(80);
        const Pose& pose = *editor.canvas().stage().poseOf(walker.id);
        QVERIFY(pose.arrived && pose.z == 6);
    }

    void aBadLinkSaysSoAsItIsDrawn() {
        EditorDriver editor(hall());
        editor.trigger("stairTool");
        editor.press({0, 0});
        editor.moveTo({1.5, 0});
        QVERIFY(warns(editor)); // too steep
        editor.moveTo({14, 0});
        QVERIFY(warns(editor)); // off its level
        editor.moveTo({5, 0});
        QVERIFY(!warns(editor));
        editor.release({5, 0});
        editor.clickEach({{0, 5}, {5, 5}});
        editor.hover({1, 5.5});
        QVERIFY(warns(editor)); // twisted
        editor.key(Qt::Key_Escape);

        editor.trigger("selectTool");
        editor.press({5, 0});
        editor.moveTo({1.5, 0});
        QVERIFY(warns(editor));
        editor.release({1.5, 0});
        QVERIFY(verdictOn(editor.document(), editor.lastActor()).fault.contains("too steep"));
    }

    void handlesReshapeALink() {
        EditorDriver editor(hall());
        editor.trigger("stairTool");
        editor.drag({0, 0}, {6, 0});
        editor.trigger("selectTool");
        editor.drag({6, 0}, {0, 6});
        QVERIFY(near(boundsOf(editor.lastActor()), {{-0.6, 0}, {0.6, 6}}));
        editor.drag({0.6, 6}, {1, 6});
        QVERIFY(near(boundsOf(editor.lastActor()), {{-1, 0}, {1, 6}}));
        const Link straight = linkOf(editor);
        editor.drag({0, 3}, {3, 3});
        QCOMPARE(linkOf(editor).landings, (Ring{{3, 3}}));
        QVERIFY(wayOf(editor).shape.rungs().size() > 2);
        editor.click({3, 3});
        editor.key(Qt::Key_Delete);
        QVERIFY(linkOf(editor).landings.empty() && near(linkOf(editor).to.edge.from, straight.to.edge.from));
        editor.drag({0.3, 1.5}, {-4.7, 1.5});
        QVERIFY(near(boundsOf(editor.lastActor()), {{-6, 0}, {-4, 6}}));
        QCOMPARE(editor.undoSteps(), 6);
    }

    void escalatorsRunTheWayTheyAreDrawn() {
        EditorDriver editor(hall());
        editor.trigger("escalatorTool");
        editor.clickOn(editor.find("linksLeadDown"), QPoint(6, 10));
        editor.drag({0, 0}, {6, 0});
        QVERIFY(wayOf(editor).kind == LinkKind::Escalator && wayOf(editor).shape.rise() == -3);
        editor.clickOn(editor.find("reverse"));
        QVERIFY(wayOf(editor).shape.rise() == 3 && near(middleOf(linkOf(editor).from.edge), {6, 0}));
        editor.choose(editor.find("kind", "properties"), "Stair");
        editor.type(editor.find("steps"), "20");
        editor.type(editor.find("width", "properties"), "2");
        QVERIFY(wayOf(editor).shape.riser() == 0.15 && length(linkOf(editor).to.edge) == 2);

        editor.clickOn(editor.find("escalatorIsWalkway"), QPoint(6, 10));
        editor.drag({-10, 5}, {10, 5});
        QVERIFY(wayOf(editor).kind == LinkKind::Walkway && wayOf(editor).shape.rise() == 0);
    }

    void aLiftKeepsItsDoorOnItsShaft() {
        EditorDriver editor(hall());
        const auto lift = [&] { return *editor.actor("Lift 1").as<Lift>(); };
        const auto stops = [&] {
            const Building& building = editor.document().building();
            return building.shafts().empty() ? 0 : building.shafts()[0].stops.size();
        };
        editor.trigger("liftTool");
        editor.drag({6, -2}, {10, 2});
        QVERIFY(stops() == 2 && near(middleOf(lift().door), {6, 0}));
        editor.trigger("selectTool");
        editor.drag({6, 0}, {8, 2});
        QVERIFY(near(middleOf(lift().door), {8, 2}));
        editor.drag({10, 2}, {10, 4});
        QCOMPARE(stops(), 2);

        editor.trigger("addLevel");
        QCOMPARE(stops(), 3);
        editor.click({8, 0});
        editor.clickOn(editor.find("stop", "properties", 1), QPoint(6, 10));
        QVERIFY(stops() == 2 && std::ranges::count(lift().levels, editor.actor("Level 1").id) == 0);
    }

    void aDragSlopesTheGround() {
        EditorDriver editor;
        const auto heightAt = [&](Vec2 place) { return editor.document().building().heightAt(0, place); };
        editor.trigger("slopeTool");
        editor.drag({0, 0}, {8, 0});
        QVERIFY(editor.undoSteps() == 1 && editor.document().levels().empty());
        QVERIFY(heightAt({-3, 4}) == 0 && heightAt({4, -6}) == 0.5 && heightAt({12, 0}) == 1);
        editor.trigger("selectTool");
        editor.drag({8, 0}, {4, 0});
        editor.type(editor.find("heights", "properties", 1), "2");
        QCOMPARE(heightAt({2, 3}), 1);

        editor.trigger("areaTool");
        editor.drag({-9, -9}, {9, 9});
        QCOMPARE(heightAt({2, 3}), 1);
    }

    void eachRowOfATerraceIsAStepHigher() {
        EditorDriver editor(hall());
        editor.trigger("terraceTool");
        for (const double side : {1, -1}) {
            editor.drag({-6, 3 * side}, {6, 3 * side});
            editor.click({0, 8 * side});
        }
        QCOMPARE(editor.undoSteps(), 2);
        const Building& building = editor.document().building();
        for (const char* name : {"Terrace 1", "Terrace 2"}) {
            const Goal& terrace = *editor.actor(name).as<Goal>();
            QVERIFY(terrace.seats);
            QCOMPARE(terrace.places.size(), 5 * 18);
            for (const Place& seat : terrace.places) {
                VERIFY_NEAR(building.footingAt(0, seat.position).tread,
                            0.3 * std::floor(std::abs(seat.position.y) - 3), 1e-9);
                QCOMPARE(*seat.face, seat.position.y > 0 ? -90 : 90);
            }
        }
        QCOMPARE(building.heightAt(0, {0, 0}), 0);
    }
};

QTEST_MAIN(LevelToolsTest)
#include "level_tools_test.moc"
