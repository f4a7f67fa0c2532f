#include "ui/results/results.h"

#include "core/formats/heat_map_file.h"
#include "ui/canvas/canvas.h"
#include "ui/document/level_edits.h"
#include "ui/document/text.h"
#include "ui/exporting/export_commands.h"
#include "ui/results/curves.h"
#include "ui/results/figure_table.h"
#include "ui/results/heat_views.h"
#include "ui/timeline/player.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

namespace throng::ui {
namespace {

/// In pixels: room for the table beside three plots.
constexpr int leastForRows = 620;

QWidget* boxOf(QBoxLayout::Direction direction, const std::vector<QWidget*>& widgets) {
    auto* box = new QWidget;
    auto* layout = new QBoxLayout(direction, box);
    layout->setContentsMargins(2, 2, 2, 2);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    return box;
}

/// The figures, plots and maps of a comparison. Its buttons are the actions of the Results menu.
class ResultsPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::ResultsPanel)

public:
    ResultsPanel(const Workspace& workspace, Comparison& comparison)
        : _workspace(workspace), _comparison(comparison),
          _table(new FigureTable([this](const Incident& incident) { goTo(incident); })),
          _halves(new QSplitter) {
        auto* pages = new QTabWidget;
        pages->setObjectName("plots");
        pages->setAccessibleName(tr("Plots"));
        pages->addTab(runPage(), tr("Run"));
        pages->addTab(gaugePage(), tr("Lines and Regions"));
        pages->addTab(mapPair(comparison), tr("Maps"));
        _halves->addWidget(_table);
        _halves->addWidget(pages);
        _halves->setStretchFactor(1, 1);
        auto* content = new QWidget;
        auto* layout = new QVBoxLayout(content);
        layout->setContentsMargins(4, 0, 4, 2);
        layout->setSpacing(2);
        layout->addWidget(commandRow());
        layout->addWidget(_halves, 1);
        auto* scroller = new QScrollArea;
        scroller->setWidget(content);
        scroller->setWidgetResizable(true);
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        auto* frame = new QVBoxLayout(this);
        frame->setContentsMargins({});
        frame->addWidget(scroller);

        connect(&comparison, &Comparison::changed, this, &ResultsPanel::refresh);
        connect(&workspace.player, &Player::momentChanged, this, &ResultsPanel::moveMarks);
        connect(&workspace.document, &Document::selectionChanged, this, [this] {
            const Document& document = _workspace.document;
            if (document.selection().size() == 1)
                _gauge->setCurrentText(document.nameOf(document.selection().front()));
        });
    }

    QSize sizeHint() const override { return {900, 270}; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        const bool isNarrow = width() < leastForRows;
        _halves->setOrientation(isNarrow ? Qt::Vertical : Qt::Horizontal);
        _table->setMinimumHeight(isNarrow ? _table->sizeHint().height() : 0);
        for (QBoxLayout* row : _rows) {
            row->setDirection(isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
            // A page behind a tab does not pass its new size on by itself.
            for (QWidget* widget = row->parentWidget(); widget != this; widget = widget->parentWidget())
                widget->updateGeometry();
        }
    }

    void showEvent(QShowEvent* /*event*/) override { _comparison.setPanelVisible(true); }

    void hideEvent(QHideEvent* /*event*/) override { _comparison.setPanelVisible(false); }

private:
    QWidget* rowOf(const std::vector<QWidget*>& widgets) {
        QWidget* row = boxOf(QBoxLayout::LeftToRight, widgets);
        _rows.push_back(static_cast<QBoxLayout*>(row->layout()));
        return row;
    }

    QWidget* commandRow() {
        std::vector<QWidget*> widgets;
        for (const char* id : {"measureRun", "keepBaseline", "forgetBaseline"}) {
            auto* button = new QToolButton;
            button->setDefaultAction(_workspace.action(id));
            button->setAccessibleName(button->defaultAction()->iconText());
            button->setAutoRaise(!widgets.empty()); // the first stands out
            widgets.push_back(button);
        }
        _overlay = new QComboBox;
        _overlay->setAccessibleName(tr("Heat map"));
        _overlay->setFocusPolicy(Qt::TabFocus);
        _overlay->addItem(tr("No heat map"));
        for (const HeatKind& kind : heatKinds())
            _overlay->addItem(translated(kind.label));
        connect(_overlay, &QComboBox::activated, this, [this](int index) {
            _comparison.setOverlay(index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt);
        });
        _status = new QLabel;
        _status->setObjectName("resultsStatus");
        _status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QWidget* row = rowOf({boxOf(QBoxLayout::LeftToRight, {widgets[0], widgets[1]}),
                              boxOf(QBoxLayout::LeftToRight, {widgets[2], _overlay}), _status});
        _rows.back()->setStretchFactor(_status, 1);
        _rows.back()->setContentsMargins({});
        _rows.back()->setSpacing(0);
        return row;
    }

    QWidget* runPage() {
        const auto seeker = [this](double time) { seek(time); };
        _arrivals = new Plot(tr("Arrivals"), tr("Time (s)"), true, seeker);
        _travelTimes = new Plot(tr("People by travel time"), tr("Travel time (s)"), true);
        _impacts = new Plot(tr("Impacts"), tr("Time (s)"), true, seeker);
        return rowOf({_arrivals, _travelTimes, _impacts});
    }

    QWidget* gaugePage() {
        _gauge = new QComboBox;
        _gauge->setAccessibleName(tr("Line or region"));
        _gauge->setFocusPolicy(Qt::TabFocus);
        _gauge->setPlaceholderText(
            tr("Draw a counting line or a measuring region to see its flow, density and speed"));
        _gauge->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        _gauge->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(_gauge, &QComboBox::currentIndexChanged, this, &ResultsPanel::plotGauge);
        for (const GaugeSeries& series : gaugeSeries())
            _gaugePlots.push_back(new Plot(labelWithUnit(series.label, series.unit), tr("Time (s)"), false,
                                           [this](double time) { seek(time); }));
        return boxOf(QBoxLayout::TopToBottom, {_gauge, rowOf({_gaugePlots.begin(), _gaugePlots.end()})});
    }

    void seek(double time) { _workspace.player.seek(time); }

    void goTo(const Incident& incident) {
        _workspace.player.pause();
        seek(incident.time);
        turnToLevel(_workspace.document, _workspace.document.levelMeant(incident.level));
        _workspace.canvas.closeInOn(incident.place);
    }

    void refresh() {
        if (!isVisible())
            return;
        const Results* current = _comparison.current().get();
        const Results* baseline = _comparison.baseline().get();
        _status->setText(statusText());
        _status->setToolTip(_status->text()); // which may not fit
        _overlay->setCurrentIndex(_comparison.overlay() ? static_cast<int>(*_comparison.overlay()) + 1 : 0);
        _table->setResults(current, baseline);
        _arrivals->setCurves(arrivalCurve(current), arrivalCurve(baseline));
        _impacts->setCurves(impactCurve(current), impactCurve(baseline));
        auto travelTimes = travelTimeCurves(current, baseline);
        _travelTimes->setCurves(std::move(travelTimes.first), std::move(travelTimes.second));
        listGauges();
        plotGauge();
        moveMarks();
    }

    void listGauges() {
        QStringList names;
        for (const Actor& actor : _workspace.document.scene().actors)
            if (actor.as<Gauge>() && _workspace.document.isInHand(actor))
                names << toQt(actor.name);
        QStringList listed;
        for (int i = 0; i < _gauge->count(); ++i)
            listed << _gauge->itemText(i);
        if (names == listed)
            return;
        const auto fresh =
            std::ranges::find_if(names, [&](const QString& name) { return !listed.contains(name); });
        const QString chosen = fresh != names.end() ? *fresh : _gauge->currentText();
        _gauge->clear();
        _gauge->addItems(names);
        _gauge->setCurrentIndex(std::max(_gauge->findText(chosen), 0));
    }

    void plotGauge() {
        const std::string name = _gauge->currentText().toStdString();
        for (std::size_t i = 0; i < _gaugePlots.size(); ++i)
            _gaugePlots[i]->setCurves(gaugeCurve(_comparison.current().get(), name, gaugeSeries()[i]),
                                      gaugeCurve(_comparison.baseline().get(), name, gaugeSeries()[i]));
    }

    void moveMarks() {
        const double time = _workspace.player.time();
        for (Plot* plot : _gaugePlots)
            plot->setMark(time);
        _arrivals->setMark(time);
        _impacts->setMark(time);
        _travelTimes->setMark(latestTravelTime(_comparison.current().get(), time));
    }

    QString statusText() const {
        const auto rangeOf = [](const Results& results) {
            return tr("%1 to %2").arg(clockText(results.measures.from), clockText(results.measures.to));
        };
        const QString text = _comparison.current() ? tr("This run: %1.").arg(rangeOf(*_comparison.current()))
                             : _comparison.isUpToDate() ? tr("Press Run and Measure, or play the scene.")
                                                        : QString();
        return QStringList{text,
                           _comparison.baseline()
                               ? tr("Baseline, dashed: %1.").arg(rangeOf(*_comparison.baseline()))
                               : QString(),
                           _comparison.isUpToDate() ? QString() : tr("Measuring…")}
            .join(' ')
            .simplified();
    }

    const Workspace& _workspace;
    Comparison& _comparison;
    FigureTable* _table;
    QSplitter* _halves;
    std::vector<QBoxLayout*> _rows; ///< In a narrow panel, these and the halves are columns.
    QLabel* _status = nullptr;
    QComboBox* _overlay = nullptr;
    QComboBox* _gauge = nullptr;
    Plot* _arrivals = nullptr;
    Plot* _travelTimes = nullptr;
    Plot* _impacts = nullptr;
    std::vector<Plot*> _gaugePlots; ///< In the order of `gaugeSeries`.
};

void exportHeatMap(const Workspace& w, const Comparison& comparison) {
    const HeatKind& kind = heatKinds()[*comparison.overlay()];
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): they may be replaced behind the dialog
    const std::shared_ptr<const Results> results = comparison.current();
    const QString file = w.chooseFile(
        Workspace::FileUse::Write, Text::tr("Export Heat Map"),
        {Text::tr("Picture (*.png)"), Text::tr("Table (*.csv)"), Text::tr("Excel workbook (*.xlsx)")},
        w.document.title() + '-' + toQt(kind.key));
    if (file.isEmpty() || !mayWrite(w, file))
        return;
    w.player.start(Player::Task::Exporting, Text::tr("Exporting"),
                   [&w, &kind, results, file](Run& /*run*/, Progress& /*progress*/) {
                       HeatMapFile(toPath(file))
                           .write(results->measures, kind, *results->scene, {.level = results->level});
                       return [&w, file] { w.say(Text::tr("Exported %1").arg(file)); };
                   });
}

void addOverlayChoices(const Workspace& w, Comparison& comparison, QMenu* menu) {
    auto* group = new QActionGroup(&comparison);
    const auto add = [&](const char* id, const QString& text, std::optional<std::size_t> kind) {
        const auto digit = static_cast<Qt::Key>(Qt::Key_0 + group->actions().size());
        QAction* action =
            w.add(menu, {id, text, Qt::ALT | digit}, [&comparison, kind] { comparison.setOverlay(kind); });
        action->setCheckable(true);
        action->setChecked(!kind);
        group->addAction(action);
    };
    add("noHeatMap", Text::tr("&No Heat Map"), std::nullopt);
    for (std::size_t kind = 0; kind < heatKinds().size(); ++kind)
        add((std::string(heatKinds()[kind].key) + "Map").c_str(), translated(heatKinds()[kind].label), kind);
    QObject::connect(&comparison, &Comparison::changed, group, [&comparison, group] {
        group->actions()[comparison.overlay() ? static_cast<int>(*comparison.overlay()) + 1 : 0]->setChecked(
            true);
    });
}

} // namespace

void addResults(const Workspace& w, QMenu* menu) {
    QDockWidget* dock = w.addDock("results", Text::tr("Results"), nullptr, Qt::BottomDockWidgetArea);
    dock->hide();
    const auto showPanel = [dock] {
        dock->show();
        dock->raise();
    };
    auto* comparison = new Comparison(w.document, w.player);

    w.add(menu,
          {"measureRun", Text::tr("&Run and Measure"), Qt::Key_F5, nullptr,
           Text::tr("Simulate the scene afresh to its end, and show the results")},
          [&w, showPanel] {
              showPanel();
              w.player.reset();
              w.player.simulateAhead();
          });
    w.add(menu, {"showResults", Text::tr("Show Results &Panel"), Qt::Key_F7}, showPanel);
    QAction* keep = w.add(menu,
                          {"keepBaseline", Text::tr("&Keep as Baseline"), Qt::Key_F6, nullptr,
                           Text::tr("Keep these results to compare later runs with")},
                          [comparison, showPanel] {
                              comparison->setBaseline(comparison->current());
                              showPanel();
                          });
    QAction* forget = w.add(menu, {"forgetBaseline", Text::tr("Forget &Baseline")},
                            [comparison] { comparison->setBaseline(nullptr); });
    menu->addSeparator();
    addOverlayChoices(w, *comparison, menu);
    menu->addSeparator();
    QAction* save = w.add(menu, {"exportHeatMap", Text::tr("&Export Heat Map…")},
                          [&w, comparison] { exportHeatMap(w, *comparison); });

    const auto enable = [&w, comparison, keep, forget, save] {
        const bool isReady =
            comparison->current() && comparison->isUpToDate() && w.player.task() == Player::Task::None;
        keep->setEnabled(isReady);
        forget->setEnabled(comparison->baseline() != nullptr);
        save->setEnabled(isReady && comparison->overlay());
    };
    enable();
    QObject::connect(comparison, &Comparison::changed, comparison, enable);
    QObject::connect(&w.player, &Player::stateChanged, comparison, enable);

    addOverlay(w.canvas, *comparison);
    dock->setWidget(new ResultsPanel(w, *comparison));
    comparison->setParent(dock->widget());
}

} // namespace throng::ui
