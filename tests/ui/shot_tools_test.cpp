// Filling a shot, approving it, taking notes and looping it in the editor.

#include "tests/ui/editor_driver.h"

#include "tests/support/assertions.h"
#include "ui/document/actor_kinds.h"
#include "ui/timeline/time_ruler.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QSlider>
#include <QTreeView>

using namespace throng;
using namespace throng::ui;

namespace {

Scene twoStreams() {
    return sceneFrom(R"(
        "settings": {"duration": 8, "pre_roll": 15},
        "goals": [{"name": "east", "polygon": [[11, -3], [12, -3], [12, 3], [11, 3]], "exit": true},
                  {"name": "west", "polygon": [[-12, -3], [-11, -3], [-11, 3], [-12, 3]], "exit": true}],
        "sources": [{"name": "A", "polygon": [[-10, -3], [-9, -3], [-9, 3], [-10, 3]], "rate": 0.8, "goals": ["east"]},
                    {"name": "B", "polygon": [[9, -3], [10, -3], [10, 3], [9, 3]], "rate": 0.8, "goals": ["west"]}],
        "cameras": [{"name": "Shot", "position": [0, -8, 1.6]}])");
}

const Frame& shown(EditorDriver& editor) {
    return editor.canvas().stage().frame();
}

void approveAndGoTo(EditorDriver& editor, double time) {
    editor.trigger("approve");
    EditorDriver::waitUntil([&] { return std::ranges::any_of(editor.scene().actors, isApproved); });
    editor.player().seek(time);
    editor.settle();
}

std::vector<Vec2> placesNearest(EditorDriver& editor, std::size_t count) {
    std::vector<Vec2> places;
    std::ranges::transform(shown(editor).poses, std::back_inserter(places), &Pose::position);
    std::ranges::sort(places, {}, [](Vec2 place) { return length(place); });
    places.resize(count);
    return places;
}

} // namespace

class ShotToolsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void oneClickFillsARoomAndTheSliderFillsItAnew() {
        EditorDriver editor(sceneFrom(R"("area": {"polygon": [[-12, -8], [12, -8], [12, 8], [-12, 8]]})"));
        editor.key(Qt::Key_B, Qt::ShiftModifier);
        editor.click({0, 0});
        editor.settle();
        const std::size_t people = shown(editor).poses.size();
        VERIFY_BETWEEN(people, 20U, 60U);
        editor.find<QSlider>("busyness")->setValue(16);
        editor.choose(editor.find("preset"), "Party");
        editor.settle();
        QVERIFY(shown(editor).poses.size() > 2 * people);
        QVERIFY(editor.actor("Party knots").as<Crowd>());
        QCOMPARE(editor.undoSteps(), 1);
        editor.document().undo();
        QCOMPARE(editor.scene().actors.size(), 1U);
    }

    void aLaneRunsTheWayThatItIsPainted() {
        EditorDriver editor;
        editor.key(Qt::Key_Z, Qt::ShiftModifier);
        editor.choose(editor.find("zoneRule"), "Lane");
        editor.drag({4, 0}, {-4, 0});
        const Zone& zone = *editor.lastActor().as<Zone>();
        QCOMPARE(zone.rule, Zone::Rule::Lane);
        QVERIFY(zone.way.front().x > zone.way.back().x && contains(zone.region, {0, 1}));
    }

    void anApprovedTakeIsOneRowAndLosingSomeoneKeepsTheMoment() {
        EditorDriver editor(twoStreams());
        approveAndGoTo(editor, 4);
        const QAbstractItemModel* outline = editor.find<QTreeView>({}, "outline")->model();
        QCOMPARE(outline->rowCount(), 6);
        QVERIFY(outline->index(0, 0).data().toString().startsWith("Approved take ("));

        const std::vector before = placesNearest(editor, 10);
        editor.click(before.front());
        editor.key(Qt::Key_Delete);
        QCOMPARE(editor.player().time(), 4.0);
        QVERIFY(std::ranges::equal(placesNearest(editor, 9), std::span(before).subspan(1),
                                   [](Vec2 a, Vec2 b) { return distance(a, b) < 0.02; }));
    }

    void typingPlusOneShiftsEachAndOneUndoTakesBackTheMendingToo() {
        EditorDriver editor(twoStreams());
        approveAndGoTo(editor, 4);
        const Scene take = editor.scene();
        for (const Vec2 place : placesNearest(editor, 3))
            editor.click(place, Qt::ShiftModifier);
        const std::vector<Actor> three = editor.document().selectedActors();
        QCOMPARE(three.size(), 3U);
        editor.type(editor.find("path_start", "properties"), "+1");
        for (const Actor& was : three)
            VERIFY_BETWEEN(distance(pathOf(*editor.document().find(was.id))->at(5).position,
                                    pathOf(was)->at(4).position),
                           0, 0.05);
        for (const Actor& actor : take.actors)
            if (!editor.document().isSelected(actor.id))
                QCOMPARE(*editor.document().find(actor.id) != actor, editor.document().isMended(actor.id));
        editor.document().undo();
        QVERIFY(editor.scene() == take);
    }

    void aShiftThatWouldLeaveTheRangeIsRefused() {
        EditorDriver editor(twoStreams());
        editor.document().select({editor.actor("A").id, editor.actor("B").id});
        editor.type(editor.find("rate", "properties"), "+-1");
        QCOMPARE(editor.actor("A").as<Source>()->rate, 0.8);
        editor.type(editor.find("rate", "properties"), "+-0.5");
        QCOMPARE(editor.actor("B").as<Source>()->rate, 0.3);
    }

    void theLoopSwitchPlaysRoundAndRound() {
        EditorDriver editor(twoStreams());
        editor.trigger("loop");
        QCOMPARE(editor.scene().settings.loop, std::optional(8.0));
        editor.player().seek(7.9);
        editor.settle();
        editor.player().play();
        EditorDriver::waitUntil([&] { return editor.player().time() < 4; });
        QVERIFY(editor.player().isPlaying());
    }

    void theTimelineIsAsLongAsTheShot() {
        EditorDriver editor(twoStreams());
        const auto* ruler = static_cast<TimeRuler*>(editor.find("ruler"));
        QVERIFY(ruler->xOf(8) > ruler->width() - 20 && ruler->xOf(8) <= ruler->width());
    }

    void theContactSheetPicksATake() {
        EditorDriver editor(twoStreams());
        editor.leaveDialogsToTheTest();
        QTimer picker;
        connect(&picker, &QTimer::timeout, this, [&] {
            auto* takes = editor.window().findChild<QListWidget*>("takes");
            if (!takes || !takes->item(2)->text().contains("Problems"))
                return;
            const auto pictureOf = [&](int row) {
                return takes->item(row)->icon().pixmap(takes->iconSize()).toImage();
            };
            takes->setCurrentRow(pictureOf(1) != pictureOf(2) ? 2 : 0);
            takes->window()->findChild<QPushButton*>("accept")->click();
        });
        picker.start(20);
        editor.trigger("contactSheet");
        QCOMPARE(editor.scene().settings.seed, 3U);
    }

    void aHeroIsKeptClearWithOneCommand() {
        EditorDriver editor(twoStreams());
        editor.key(Qt::Key_P);
        editor.click({0, 5});
        editor.trigger("keepClear");
        QCOMPARE(editor.actor("Shot").as<Camera>()->keepClear, std::vector{editor.lastActor().id});
    }

    void anEmptySceneShowsTheShotFirstAndFoldsTheRestAway() {
        EditorDriver editor;
        QCOMPARE(editor.find<QLineEdit>({}, "properties")->objectName(), "duration");
        QVERIFY(!editor.window().findChild<QWidget*>("fatal_injury"));
        editor.clickOn(editor.find("impacts", "properties"));
        QVERIFY(editor.find("fatal_injury", "properties"));
    }

    void theWelcomePageOffersRecentFilesAndPicturesOfTheExamples() {
        QSettings().setValue("recent", QStringList{"one.throng"});
        EditorDriver editor;
        QCOMPARE(editor.find<QListWidget>("recentFiles")->count(), 1);
        auto* examples = editor.find<QListWidget>("examples");
        QVERIFY(examples->count() > 10);
        for (int row = 0; row < examples->count(); ++row)
            QVERIFY2(!examples->item(row)->icon().pixmap(64).isNull(),
                     qPrintable(examples->item(row)->text()));
        editor.clickOn(examples->viewport(), examples->visualItemRect(examples->item(4)).center());
        QCOMPARE(editor.document().title(), "first-steps");
    }
};

QTEST_MAIN(ShotToolsTest)
#include "shot_tools_test.moc"
