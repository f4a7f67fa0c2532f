#include "tests/support/assertions.h"
#include "tests/ui/editor_driver.h"
#include "ui/results/comparison.h"
#include "ui/results/figure_table.h"
#include "ui/results/plot.h"

#include <QAction>
#include <QTabWidget>

using namespace throng;
using namespace throng::ui;

namespace {

/// Ada walks 10 m east at 1 m/s, over a line.
Scene stroll() {
    return sceneFrom(R"(
        "goals": [{"name": "out", "polygon": [[5, -8], [6, -8], [6, 8], [5, 8]], "exit": true}],
        "agents": [{"name": "Ada", "position": [-5, 0.25], "max_speed": 1, "goals": ["out"]}],
        "gauges": [{"name": "<b>gate", "line": [[0, -1], [0, 1]]}])");
}

struct ResultsDriver : EditorDriver {
    using EditorDriver::EditorDriver;

    Comparison& comparison() { return *window().findChild<Comparison*>(); }

    void catchUp() {
        settle();
        waitUntil([this] { return player().task() == Player::Task::None && comparison().isUpToDate(); });
    }

    void measure() {
        trigger("measureRun");
        catchUp();
    }

    /// Empty if there is no such row.
    QString cell(const QString& label, int column = 1) {
        const auto rows = find<FigureTable>("figures")->findItems(label, Qt::MatchExactly);
        return rows.empty() ? QString() : rows.front()->text(column);
    }

    QColor colourAt(Vec2 place) {
        return canvas().viewport()->grab().toImage().pixelColor(
            canvas().stage().framing.toPixel(place).toPoint());
    }
};

} // namespace

class ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { EditorDriver::startAfresh(); }

    void aBaselineStandsBesideTheChangedLayout() {
        ResultsDriver editor(stroll());
        QVERIFY(!editor.window().workspace().action("keepBaseline")->isEnabled());
        editor.measure();
        const QString straight = editor.cell("Last arrival (s)");
        VERIFY_BETWEEN(straight.toDouble(), 10, 10.7);
        editor.trigger("keepBaseline");

        editor.document().apply(
            "Wall", putting({{editor.document().freshId(), "wall", Obstacle{Wall{{{0, -4}, {0, 4}}}}}}));
        editor.catchUp();
        QVERIFY(!editor.comparison().current());
        editor.measure();
        QCOMPARE(editor.cell("Last arrival (s)", 2), straight);
        VERIFY_BETWEEN(editor.cell("Last arrival (s)", 3).toDouble(), 1, 3);
        QVERIFY(editor.cell("<b>gate: Count") == "0" && editor.cell("<b>gate: Count", 2) == "1");
        const Plot* arrivals = editor.find<Plot>("Arrivals");
        QVERIFY(arrivals->current().back().x() > arrivals->baseline().back().x() + 1);
        QCOMPARE(arrivals->current().back().y(), 1.0);

        editor.trigger("forgetBaseline");
        QVERIFY(arrivals->baseline().empty() && editor.find<FigureTable>("figures")->isColumnHidden(2));
    }

    void plotsAndTheTimelineFollowEachOther() {
        ResultsDriver editor(stroll());
        editor.measure();
        editor.player().seek(3);
        editor.settle();
        QCOMPARE(editor.find<Plot>("Impacts")->mark(), std::optional(3.0));
        editor.find<QTabWidget>("plots")->setCurrentIndex(1);
        Plot* speed = editor.find<Plot>("Speed (m/s)");
        VERIFY_NEAR(speed->current().at(6).y(), 1, 0.03);
        QVERIFY(std::isnan(speed->current().front().y()));
        QApplication::processEvents();
        editor.clickOn(speed, QPoint(speed->width() - 2, 40));
        QCOMPARE(editor.player().time(), editor.player().recorded());
    }

    void theRangeAndGaugesApplyToWhatIsRecorded() {
        ResultsDriver editor(stroll());
        editor.measure();
        const auto take = editor.player().take();
        editor.document().apply(
            "Line", putting({{editor.document().freshId(), "late", Gauge{Segment{{3, -1}, {3, 1}}}}}));
        editor.catchUp();
        QCOMPARE(editor.cell("late: Count"), "1");
        editor.player().setRange(2, 7);
        editor.catchUp();
        QVERIFY(editor.comparison().current()->measures.from == 2 &&
                editor.comparison().current()->measures.to == 7);
        QVERIFY(editor.cell("late: Count") == "0" && editor.cell("<b>gate: Count") == "1");
        editor.document().undo();
        editor.catchUp();
        QCOMPARE(editor.cell("late: Count"), "");
        QVERIFY(editor.player().take() == take);
    }

    void aLiveEditIsMeasuredAnew() {
        ResultsDriver editor(stroll());
        editor.measure();
        editor.player().seek(2);
        editor.settle();
        Actor ada = editor.actor("Ada");
        ada.as<Agent>()->maxSpeed = 2;
        editor.document().apply("Hurry", putting({ada}));
        editor.player().simulateAhead();
        editor.catchUp();
        VERIFY_BETWEEN(editor.cell("Last arrival (s)").toDouble(), 6, 7);
    }

    void anOverlayShowsAndExports() {
        ResultsDriver editor(stroll());
        editor.player().simulateAhead();
        editor.settle();
        QVERIFY(!editor.comparison().current()); // nobody is looking, so nothing is measured
        const QColor bare = editor.colourAt({2.25, 0.25});
        const QColor aside = editor.colourAt({2.25, 3.25});
        editor.trigger("speedMap");
        editor.catchUp();
        const QColor fast = editor.colourAt({2.25, 0.25});
        QVERIFY(fast != bare && fast.green() > fast.blue() + 30);
        QCOMPARE(editor.colourAt({2.25, 3.25}), aside);

        const ScratchFolder folder;
        for (const char* name : {"map.csv", "map.png"}) {
            editor.expectDialog(QString::fromStdString(folder / name));
            editor.trigger("exportHeatMap");
            editor.catchUp();
        }
        QVERIFY(folder.read("map.csv").starts_with("x,y,speed\n-4.75,0.25,"));
        const QImage picture(QString::fromStdString(folder / "map.png"));
        int fastest = 0; // far more than the legend has
        for (int y = 0; y < picture.height(); y += 4)
            for (int x = 0; x < picture.width(); x += 4)
                fastest += (picture.pixel(x, y) & 0xffffffU) == heatColour(1) ? 1 : 0;
        QVERIFY(fastest > 500);
        editor.trigger("noHeatMap");
        QCOMPARE(editor.colourAt({2.25, 0.25}), bare);
    }
};

QTEST_MAIN(ResultsTest)
#include "results_test.moc"
