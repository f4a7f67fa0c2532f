#include "ui/results/figure_table.h"

#include "core/analysis/figures.h"
#include "ui/document/text.h"
#include "ui/results/comparison.h"

#include <QHeaderView>

#include <numeric>

namespace throng::ui {
namespace {

enum Column : std::uint8_t { Label, Current, Baseline, Change };

constexpr std::size_t mostNames = 20;

QString namesText(std::span<const std::string> names) {
    QStringList texts;
    for (const std::string& name : names.first(std::min(names.size(), mostNames)))
        texts << toQt(name);
    return texts.join(", ") + (names.size() > mostNames ? ", …" : "");
}

QString valueText(std::optional<double> value) {
    return value ? numberText(*value, std::abs(*value) < 0.1 ? 3 : std::abs(*value) < 10 ? 2 : 1) : "–";
}

std::uint64_t impactsIn(const Measures& measures) {
    return std::accumulate(measures.impactsBySecond.begin(), measures.impactsBySecond.end(),
                           std::uint64_t{0});
}

} // namespace

FigureTable::FigureTable(std::function<void(const Incident&)> goTo) {
    setObjectName("figures");
    setAccessibleName(tr("Figures"));
    setHeaderLabels({tr("Figure"), tr("This run"), tr("Baseline"), tr("Change")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Label, QHeaderView::Stretch);
    connect(this, &QTreeWidget::itemActivated, this, [this, goTo = std::move(goTo)](QTreeWidgetItem* item) {
        if (const auto found = _incidents.find(item); found != _incidents.end())
            goTo(Incident(found->second));
    });
}

void FigureTable::setResults(const Results* current, const Results* baseline) {
    // Rows are reused, so that the selection and the scroll bar stay put while the figures change.
    _rows = 0;
    _incidents.clear();
    const auto add = [&](const QString& label, const auto& valueFor) {
        const auto of = [&](const Results* results) -> std::optional<double> {
            return results ? std::optional<double>(valueFor(results->measures)) : std::nullopt;
        };
        return addRow(label, of(current), of(baseline));
    };
    add(tr("People"), [](const Measures& run) { return run.outcomes.people; });
    add(tr("Arrived"), [](const Measures& run) { return run.outcomes.arrivals.size(); });
    QTreeWidgetItem* stuck = add(tr("Stuck"), [](const Measures& run) { return run.outcomes.stuck.size(); });
    if (current && !current->measures.outcomes.stuck.empty())
        stuck->setToolTip(Label, plainTip(namesText(current->measures.outcomes.stuck)));
    add(tr("Impacts"), impactsIn);
    const auto hasInjuries = [](const Results* results) {
        return results && results->measures.outcomes.injuries > 0;
    };
    const bool showsInjuries = hasInjuries(current) || hasInjuries(baseline);
    if (showsInjuries) {
        add(tr("Injured"), [](const Measures& run) { return run.outcomes.injured; });
        add(tr("Dead"), [](const Measures& run) { return run.outcomes.dead; });
    }
    for (const auto& figure : runFigures()) {
        if (figure.key == "injuries" && !showsInjuries)
            continue;
        QTreeWidgetItem* row = add(labelWithUnit(figure.label, figure.unit), figure.valueFor);
        if (!current || !figure.incidentOf || figure.incidentOf(current->measures).size == 0)
            continue;
        const Incident& incident = _incidents[row] = figure.incidentOf(current->measures);
        row->setToolTip(Label, plainTip(tr("%1, at %2. Double-click to go there.")
                                            .arg(namesText(incident.who), clockText(incident.time))));
    }

    if (const Results* leading = current ? current : baseline)
        for (const GaugeReading& gauge : leading->measures.gauges)
            for (const auto& figure : gaugeFigures()) {
                const auto of = [&](const Results* results) {
                    const GaugeReading* reading = gaugeNamed(results, gauge.name);
                    return reading ? figure.valueFor(*reading) : std::nullopt;
                };
                addRow(tr("%1: %2").arg(toQt(gauge.name), labelWithUnit(figure.label, figure.unit)),
                       of(current), of(baseline));
            }
    while (topLevelItemCount() > _rows)
        delete topLevelItem(_rows);
    setColumnHidden(Baseline, !baseline);
    setColumnHidden(Change, !baseline);
}

QTreeWidgetItem* FigureTable::addRow(const QString& label, std::optional<double> current,
                                     std::optional<double> baseline) {
    QTreeWidgetItem* row = _rows < topLevelItemCount() ? topLevelItem(_rows) : new QTreeWidgetItem(this);
    ++_rows;
    row->setText(Label, label);
    row->setToolTip(Label, plainTip(label));
    row->setText(Current, valueText(current));
    row->setText(Baseline, valueText(baseline));
    const bool differs = current && baseline && valueText(current) != valueText(baseline);
    row->setText(Change, differs
                             ? (*current > *baseline ? "+" : "−") + valueText(std::abs(*current - *baseline))
                             : "");
    for (const Column column : {Current, Baseline, Change})
        row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    return row;
}

} // namespace throng::ui
