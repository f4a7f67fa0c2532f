#pragma once

#include "ui/results/measurer.h"

#include <QTreeWidget>

#include <map>

namespace throng::ui {

/// The figures of the present run and, if there is a baseline, that run's and the change.
class FigureTable : public QTreeWidget {
    Q_OBJECT

public:
    /// `goTo` is called with the worst overlap or the longest stall, when the user activates its row.
    explicit FigureTable(std::function<void(const Incident&)> goTo);

    /// Either may be null.
    void setResults(const Results* current, const Results* baseline);

    QSize sizeHint() const override { return {460, 200}; }

private:
    QTreeWidgetItem* addRow(const QString& label, std::optional<double> current,
                            std::optional<double> baseline);

    int _rows = 0;
    std::map<QTreeWidgetItem*, Incident> _incidents;
};

} // namespace throng::ui
